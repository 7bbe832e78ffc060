"""scene3d export"""

import argparse
from pathlib import Path

import scene3d
from scene3d.cli import inputs
from scene3d.cli.printing import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.glb")
    parser.add_argument("--for", dest="target", choices=("godot",), help="add collision boxes for that engine")


def run(args: argparse.Namespace) -> None:
    level, theme = inputs.inputs_for(args.output, args)
    scene3d.export(level, theme, args.output, target=args.target)
    for text in theme.export_notes:
        note(text)
    inputs.show_drawn_seed(args, level)
