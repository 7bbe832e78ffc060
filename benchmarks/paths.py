"""`level.path` beside python-tcod's A*: fifty chasers anywhere in the level ask the way to one cell.

Ours are the first calls of a fresh process that was handed the tiles, so no search is kept and no compiled code loaded.
"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import Figures, figures_in, in_turns, milliseconds, python
from benchmarks.report import Row
from scene3d import Level, Tile, generate

CHASERS = 50
GENERATORS = "prim", "backtracker", "rooms", "caves"


def rows(args: Namespace) -> Iterator[Row]:
    """For each size, the kind of level on which ours does worst."""
    for side in 101, 1001:
        yield max((_row(name, side, args.runs) for name in GENERATORS), key=lambda row: row.ours / row.peer)


def _row(name: str, side: int, runs: int) -> Row:
    tiles = generate(name, width=side, height=side, seed=1).tiles
    with TemporaryDirectory() as folder:
        np.save(file := Path(folder, "tiles.npy"), tiles)
        ours, peer = in_turns(runs, lambda: figures_in(python("-m", __name__, str(file))), partial(_theirs, tiles))
    return Row(f"{CHASERS} paths to one cell, `{name}`, {side}x{side}, cold", ours["time"], "tcod's A*", peer["time"])


def _cells(tiles: np.ndarray) -> list[tuple[int, int]]:
    """The target, and then the chasers."""
    floor = np.argwhere(tiles == Tile.FLOOR)
    return [(row, col) for row, col in np.random.default_rng(1).choice(floor, CHASERS + 1).tolist()]


def _theirs(tiles: np.ndarray) -> Figures:
    from tcod.path import AStar

    target, *chasers = _cells(tiles)
    finder = AStar((tiles == Tile.FLOOR).astype(np.int8), diagonal=0)
    return {"time": sum(milliseconds(finder.get_path, *chaser, *target) for chaser in chasers)}


def _ours(tiles: np.ndarray) -> Figures:
    target, *chasers = _cells(tiles)
    level = Level(tiles, target, target)
    return {"time": sum(milliseconds(level.path, chaser, target) for chaser in chasers)}


if __name__ == "__main__":
    print(json.dumps(_ours(np.load(sys.argv[1]))))
