"""Prints the table of docs/performance.md. It needs a display; `xvfb-run -s "-screen 0 1400x900x24"` will do."""

import argparse
import os
from collections.abc import Iterator

from benchmarks import chasers, commands, crowds, generators, paths, window
from benchmarks.report import HEADER, Row


def older_rows(args: argparse.Namespace) -> Iterator[Row]:
    if args.older:
        yield from window.rows_beside_older(args)
        yield from commands.rows_beside_older(args)


GROUPS = {
    "frames": window.frame_rows,
    "kit": window.kit_rows,
    "quest": window.quest_rows,
    "first-frames": window.first_frame_rows,
    "commands": commands.rows,
    "generators": generators.rows,
    "older": older_rows,
}
ON_REQUEST = {"storeys": window.storey_rows, "crowds": crowds.rows, "paths": paths.rows, "chasers": chasers.rows}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", choices=GROUPS | ON_REQUEST, action="append", help="one group of cases")
parser.add_argument("--card", action="store_true", help="walk as on a graphics card's screen: multisampled, at 60 Hz")
parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many runs")
parser.add_argument("--kit", type=os.path.abspath, help="a kit's folder, to furnish a quest with")
parser.add_argument("--city", type=os.path.abspath, help="the folder of a kit of houses, for another quest")
parser.add_argument("--wall", type=os.path.abspath, help="a kit's wall; with --floor, it builds a maze and the map")
parser.add_argument("--floor", type=os.path.abspath)
parser.add_argument("--map", type=os.path.abspath, help="an open map to walk")
parser.add_argument("--older", type=os.path.abspath, metavar="FOLDER", help="a checkout of an older release")
args = parser.parse_args()
os.environ.update(vblank_mode="0", __GL_SYNC_TO_VBLANK="0")  # for Mesa and NVIDIA: no frame waits for the screen

print(HEADER)
for name in args.only or GROUPS:
    for row in (GROUPS | ON_REQUEST)[name](args):
        print(row, flush=True)
