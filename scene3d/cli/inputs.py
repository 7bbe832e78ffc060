"""SOURCE, LEVEL and LOOK: the options that say which level, in which theme."""

import argparse
import re
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import scene3d
from scene3d.arguments import check_path
from scene3d.cli import values
from scene3d.cli.printing import note
from scene3d.errors import Scene3DError, nearest
from scene3d.files import check_writable
from scene3d.generators import GENERATORS, parse_settings
from scene3d.level import Building, Level
from scene3d.level.finishing import why_unfinishable

if TYPE_CHECKING:
    from scene3d.themes import Theme

THEME_OPTIONS = "wall", "floor", "cell_size", "wall_height", "furniture"


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", default="prim", metavar="SOURCE", help="a generator (prim) or a map file")
    group = parser.add_argument_group("level")
    group.add_argument("--size", type=values.size, metavar="WxH", help="in cells, walls included; shrinks a picture")
    group.add_argument(
        "--seed", type=values.whole_number, metavar="N", help="the same seed gives the same level (default: a new one)"
    )
    group.add_argument("--start", type=values.cell, metavar="ROW,COL", help="counted from 0 at the top left")
    group.add_argument("--goal", type=values.cell, metavar="ROW,COL")
    group.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a generator's option")
    text = "what a sign of the map means, such as W=wall or T=table; repeat it, or give a .toml file"
    group.add_argument("--legend", action="append", default=[], metavar="SIGN=MEANING", help=text)


def add_look(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("look")
    group.add_argument("--theme", metavar="NAME|PATH", help="see `scene3d theme list`; or a kit's folder or zip file")
    for role in "wall", "floor":
        text = f"a model, a picture or a texture set for the {role}s; give it again for variants"
        group.add_argument(f"--{role}", action="append", default=[], metavar="FILE", help=text)
    group.add_argument("--cell-size", type=values.number, metavar="N", help="in world units")
    group.add_argument("--wall-height", type=values.number, metavar="N", help="in world units")
    group.add_argument("--furniture", type=values.number, metavar="AMOUNT", help="0 is bare, 1 the default, 2 crowded")


def level_from(args: argparse.Namespace, seed: int | None = None) -> Level | Building:
    level = _level(args, seed)
    for text in level.notes:
        note(text)
    return level


def _level(args: argparse.Namespace, seed: int | None) -> Level | Building:
    shared = {"start": args.start, "goal": args.goal, "seed": args.seed if seed is None else seed}
    if not _is_map(args.source):
        if args.legend:
            raise Scene3DError(f"--legend is for map files, and {args.source} is not one; leave it out")
        width, height = args.size or (None, None)
        name = args.source.lower()
        return scene3d.generate(name, width=width, height=height, **shared, **parse_settings(name, args.set))
    if args.set:
        raise Scene3DError(f"--set is for generators, and {args.source} is a map file; leave it out")
    from scene3d.maps.legends import from_options

    return scene3d.load_map(args.source, **shared, legend=from_options(args.legend), size=args.size)


def theme_from(args: argparse.Namespace, name: str | None = None) -> "Theme":
    from scene3d.cli.stored_themes import stored_theme
    from scene3d.themes import DEFAULT_THEME, builtin_themes

    chosen = name or (DEFAULT_THEME if args.theme is None else args.theme)
    changes = {option: value for option in THEME_OPTIONS if (value := getattr(args, option, None)) not in (None, [])}
    is_stored = args.is_program and chosen in builtin_themes() and not changes
    theme = stored_theme(chosen) if is_stored else scene3d.load_theme(chosen, **changes)
    for text in theme.notes:
        note(text)
    return theme


def inputs_for(
    output: Path, args: argparse.Namespace, before_theme: Callable[[], None] = lambda: None
) -> tuple[Level | Building, "Theme"]:
    """The level and the theme, once it is clear that `output` can be written and is none of their files."""
    check_writable(output)
    level = level_from(args)
    before_theme()
    from scene3d.placement.arguments import check_not_a_source

    theme = theme_from(args)
    check_not_a_source(output, level, theme, named_files(args))
    note_obstacle(level)
    note_missing_models(level, theme)
    return level, theme


def named_files(args: argparse.Namespace) -> list[Path]:
    """The map and its legends, or the files that a generator's options name."""
    named = [args.source] if _is_map(args.source) else [setting.partition("=")[2] for setting in args.set]
    return [check_path(name, "file") for name in (*named, *args.legend) if name]


def note_missing_models(level: Level | Building, theme: "Theme") -> None:
    from scene3d.placement.things import missing_models

    for text in missing_models(level, theme):
        note(text)


def note_obstacle(level: Level | Building) -> None:
    if obstacle := why_unfinishable(level):
        note(obstacle)


def show_drawn_seed(args: argparse.Namespace, level: Level | Building) -> None:
    if args.seed is None and level.source is None:
        note(f"seed {level.seed}")


def command_for(args: argparse.Namespace, level: Level | Building, verb: str, theme: str | None) -> str:
    """The command line that gives this level again."""
    import shlex
    import subprocess

    words = ["scene3d", verb, args.source]
    if args.size:
        words += ["--size", "{}x{}".format(*args.size)]
    if level.source is None or args.seed is not None:
        words += ["--seed", str(level.seed)]
    options = {name: getattr(args, name, None) for name in ("start", "goal", "set", "theme", *THEME_OPTIONS)}
    if theme:
        options["theme"] = theme
    for name, value in options.items():
        words += _option_words(name, value)
    words += [f"--legend={option}" for option in args.legend]  # with =, as a sign may begin with a dash
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _option_words(name: str, value: object) -> list[str]:
    """A parsed option as it is typed. A list repeats the option, and a tuple is a cell."""
    if value is None:
        return []
    if isinstance(value, list):
        return [word for item in value for word in _option_words(name, item)]
    text = "{},{}".format(*value) if isinstance(value, tuple) else str(value)
    return [f"--{name.replace('_', '-')}", text]


def refuse_mistyped_command(arguments: Sequence[str], commands: Collection[str]) -> None:
    """A first word that is no command is taken for a SOURCE, unless it is nearer to a command."""
    if not arguments or arguments[0].startswith("-") or _is_map(arguments[0]):
        return
    meant = nearest(arguments[0], [*commands, *GENERATORS])
    if meant in commands:
        raise Scene3DError(f'unknown command "{arguments[0]}"; did you mean "{meant}"?')


def _is_map(source: str) -> bool:
    """A bare word that names no file is taken for a generator, so that a mistyped one gets a suggestion."""
    if source.lower() in GENERATORS:
        return False
    is_bare_word = re.fullmatch(r"[\w-]{0,99}", source)
    return not is_bare_word or Path(source).exists()
