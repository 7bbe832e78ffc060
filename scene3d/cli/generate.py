"""`scene3d generate`: print or save a level, and report on it."""

import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scene3d.cli.inputs import level_from, named_files, note_obstacle, theme_from
from scene3d.cli.printing import note
from scene3d.errors import MachineError, Scene3DError
from scene3d.files import check_not_an_input, check_writable
from scene3d.level import Building, Level
from scene3d.level.flights import describe_cell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save as .txt, .png, .csv, .json or .tmx")
    parser.add_argument("--theme", metavar="NAME|PATH", help="whose pieces a .tmx map gets as its tileset")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the text")
    parser.add_argument("--route", action="store_true", help="mark the route from start to goal with +")


def run(args: Namespace) -> None:
    from scene3d.maps.report import to_json

    output: Path | None = args.output
    is_tiled = output is not None and output.suffix.lower() == ".tmx" and not args.route
    if args.theme and not is_tiled:
        raise Scene3DError("--theme gives a Tiled map its tileset; add -o FILE.tmx without --route, or leave it out")
    if output:
        check_writable(output)
        check_not_an_input(output, named_files(args))
    level = level_from(args)
    if output and is_tiled:
        _save_for_tiled(level, output, args)
    elif output:
        with warnings.catch_warnings(record=True, action="always") as losses:
            level.save(output, route=args.route)
        for loss in losses:
            note(str(loss.message))
    if args.json:
        print(to_json(level, args.route), flush=True)
    elif not output:
        # Row by row: unbuffered, one long write would raise no error if the pipe closed or the disk filled.
        print(*level.text(route=args.route).split("\n")[:-1], sep="\n", flush=True)
    note_obstacle(level)
    note(_summary(level))


def _summary(level: Level | Building) -> str:
    from scene3d.maps.report import figures

    parts = (f"{name.replace('_', ' ')} {value}" for name, value in figures(level).items() if value is not None)
    ends = f", start {describe_cell(level.start)}, goal {describe_cell(level.goal)}" if level.source else ""
    storeys = f", {len(level.storeys)} storeys" if isinstance(level, Building) else ""
    return f"{level.width}x{level.height}{storeys}, seed {level.seed}: {', '.join(parts)}{ends}"


def _save_for_tiled(level: Level | Building, output: Path, args: Namespace) -> None:
    from scene3d.capture.tileset import draw, paintable
    from scene3d.maps.tiled.writing import check_savable, save_tmx

    picture = check_savable(output)
    theme = theme_from(args)
    check_not_an_input(picture, named_files(args))
    pieces = paintable(theme)
    try:
        pictures = draw(pieces)
    except MachineError as error:
        note(f"the tileset shows names in place of pictures: {error}")
        pictures = dict.fromkeys(pieces)
    save_tmx(level, output, pictures)
    note(f"{picture.name} is its tileset, with {len(pieces)} pieces of {theme.name}; keep the two files together")
    if args.theme:
        note("a map names no theme, so give the same --theme when you play it")
