"""Prints the table of docs/performance.md. It needs a display; `xvfb-run -s "-screen 0 1400x900x24"` will do."""

import argparse
import os

from benchmarks import commands, crowds, generators, paths, window
from benchmarks.report import HEADER

GROUPS = {
    "window": window.rows,
    "kit": window.kit_rows,
    "furnished": window.furnished_rows,
    "storeys": window.storey_rows,
    "commands": commands.rows,
    "generators": lambda _: generators.rows(),
    "paths": lambda args: paths.rows(args.runs),
    "crowds": lambda args: crowds.rows(args.runs),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", choices=GROUPS, action="append", help="one group of cases")
parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many runs")
parser.add_argument("--kit", type=os.path.abspath, help="a kit's folder, to load and to furnish with")
parser.add_argument("--wall", help="a kit's wall; with --floor, it adds the kit's cases")
parser.add_argument("--floor")
parser.add_argument("--map", action="append", default=[], help="an open map to walk with the kit")
args = parser.parse_args()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program does not compile itself at each start

for name in args.only or GROUPS:
    print(f"\n### {name.capitalize()}\n\n{HEADER}")
    for row in GROUPS[name](args):
        print(row, flush=True)
