"""`scene3d generate`: print or save a level, and report on it."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scene3d.cli import note
from scene3d.cli.inputs import check_not_an_input, level_from
from scene3d.files import check_writable, replacing
from scene3d.level import Level


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save as .txt, .png, .csv or .json instead")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the text")
    parser.add_argument("--route", action="store_true", help="mark the route from start to goal with +")


def run(args: Namespace) -> None:
    output: Path | None = args.output
    if output:
        check_not_an_input(output, args)
        check_writable(output)
    level = level_from(args)
    if output and output.suffix.lower() == ".json":
        with replacing(output) as file:
            file.write(f"{_to_json(level, args.route)}\n".encode())
    else:
        if output:
            level.save(output, route=args.route)
        if args.json:
            print(_to_json(level, args.route), flush=True)
        elif not output:
            # Row by row: unbuffered output takes one long write for done even if the pipe closed or the disk filled.
            print(*level.text(route=args.route).splitlines(), sep="\n", flush=True)
    report = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in _report(level).items())
    note(f"{level.width}x{level.height}, seed {level.seed}: {report}")


def _report(level: Level) -> dict[str, int | None]:
    steps = None if level.route is None else len(level.route) - 1
    return {"route_length": steps, "dead_ends": len(level.dead_ends), "junctions": len(level.junctions)}


def _to_json(level: Level, route: bool) -> str:
    facts = {name: getattr(level, name) for name in ("width", "height", "seed", "start", "goal")}
    return json.dumps({**facts, **_report(level), "rows": level.text(route=route).splitlines()[1:]})
