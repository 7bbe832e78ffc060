"""The commands and their options."""

import argparse
import re
import textwrap
from collections.abc import Sequence
from typing import Any, NoReturn

from scene3d.cli import export, generate, inputs, play, render, theme
from scene3d.errors import Scene3DError, suggest
from scene3d.generators import GENERATORS

_EXAMPLES = """examples:
  scene3d                                  walk a maze
  scene3d caves --size 60x40 --seed 7      walk another kind of level
  scene3d level.txt --theme kit.zip        your own map, with your own models
  scene3d render --view top -o plan.png    a picture, with no display

`scene3d COMMAND --help` lists a command's options. With no command, it is `play`."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # so that `--size -5x5` is told what is wrong with it

    def error(self, message: str) -> NoReturn:
        raise Scene3DError(message.removeprefix("argument "))

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        args, unknown = super().parse_known_args(*arguments, **options)
        if unknown and unknown[0].startswith("-"):
            known = [name for name in self._option_string_actions if name.startswith("--")]
            self.error(f"unknown option {unknown[0]}; {suggest(unknown[0].partition('=')[0], known)}")
        if unknown:
            self.error(f'"{unknown[0]}" is one word too many; see {self.prog} --help')
        return args, unknown


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The options, with the command's function as `run`."""
    generators = _generators_help()
    parser = _Parser(prog="scene3d", description="Any grid and any set of models become a 3D level that you can walk.")
    parser.epilog = f"{generators}\n\n{_EXAMPLES}"
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary, module, groups in (
        ("play", "walk a level in a window", play, (inputs.add_level, inputs.add_look)),
        ("generate", "print or save a level", generate, (inputs.add_level,)),
        ("render", "draw a picture or an animation, with no display", render, (inputs.add_level, inputs.add_look)),
        ("export", "write a level as one glTF file", export, (inputs.add_level, inputs.add_look)),
        ("theme", "list, inspect and start themes", theme, ()),
    ):
        command = commands.add_parser(name, help=summary, description=summary, epilog=generators if groups else None)
        for add_group in (*groups, module.add_arguments):
            add_group(command)
        command.set_defaults(run=module.run)
    if not arguments or arguments[0] not in (*commands.choices, "-h", "--help", "--version"):
        inputs.refuse_mistyped_command(arguments, commands.choices)
        arguments = ["play", *arguments]
    return parser.parse_args(arguments)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version

        print("scene3d", version("scene3d"))
        parser.exit()


def _generators_help() -> str:
    """Each generator with its own options. Those that several share are explained once."""
    generators_with: dict[tuple[str, str], list[str]] = {}  # by an option's default setting and its help
    for name, generator in GENERATORS.items():
        for option in generator.options:
            generators_with.setdefault((str(option), option.help), []).append(name)
    lines = ["generators, and their options for --set with the defaults:"]
    for name, generator in GENERATORS.items():
        lines.append(f"  {name:<14}{generator.description} ({generator.size[0]}x{generator.size[1]})")
        lines += [_option_help(*option) for option, names in generators_with.items() if names == [name]]
    lines.append("  shared options:")
    for (setting, text), names in generators_with.items():
        if len(names) > 1:
            is_for_all = len(names) == len(GENERATORS)
            lines.append(_option_help(setting, text if is_for_all else f"{text} ({', '.join(names)})"))
    return "\n".join(lines)


def _option_help(setting: str, text: str) -> str:
    return textwrap.fill(text, 100, initial_indent=f"      {setting:<24}", subsequent_indent=" " * 30)
