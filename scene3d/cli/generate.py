"""`scene3d generate`: print or save a level, and report on it."""

import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scene3d.cli import note
from scene3d.cli.inputs import level_from, named_files, note_obstacle
from scene3d.files import check_not_an_input, check_writable
from scene3d.maps.report import figures, to_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save as .txt, .png, .csv or .json instead")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the text")
    parser.add_argument("--route", action="store_true", help="mark the route from start to goal with +")


def run(args: Namespace) -> None:
    output: Path | None = args.output
    if output:
        check_writable(output)
        check_not_an_input(output, named_files(args))
    level = level_from(args)
    if output:
        with warnings.catch_warnings(record=True, action="always") as losses:
            level.save(output, route=args.route)
        for loss in losses:
            note(str(loss.message))
    if args.json:
        print(to_json(level, args.route), flush=True)
    elif not output:
        # Row by row: unbuffered output takes one long write for done even if the pipe closed or the disk filled.
        print(*level.text(route=args.route).split("\n")[:-1], sep="\n", flush=True)
    note_obstacle(level)
    report = ", ".join(
        f"{name.replace('_', ' ')} {value}" for name, value in figures(level).items() if value is not None
    )
    note(f"{level.width}x{level.height}, seed {level.seed}: {report}")
