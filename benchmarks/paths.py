"""`level.path` beside python-tcod's A*: fifty chasers anywhere in the level ask the way to one cell.

Cold is the first fifty calls of a fresh process that was handed the tiles, and has loaded no compiled code. Warm
is a process that has generated a large level, as a game does, and has asked before.
Each timed run starts with no search kept.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.report import Row
from scene3d import Level, generate

CHASERS = 50
MOVES = 10  # of a target that walks
SHORT = 12  # steps
CASES = [("prim", side) for side in (101, 201, 301, 385, 501, 1001, 2001)]
CASES += [(name, side) for name in ("backtracker", "rooms", "caves") for side in (101, 1001)]
WALKING = [("prim", 301), ("prim", 2001)]


def rows(runs: int) -> Iterator[Row]:
    _ = generate(width=501, height=501).start
    for name, side in CASES:
        tiles = generate(name, width=side, height=side, seed=1).tiles
        peer = median(_theirs(tiles) for _ in range(runs))
        colds = [_in_a_fresh_process(tiles) for _ in range(runs)]
        warms = [_ours(tiles) for _ in range(runs)]
        for state, times in ("cold", colds), ("warm", warms):
            case = f"{name}, {side}x{side}, {state}"
            yield Row(case, median(each["all"] for each in times), "tcod", peer, "ms", at_least=2)
            if (name, side) in WALKING:
                slowest, moved = (median(each[figure] for each in times) for figure in ("slowest", "moved"))
                yield Row(f"{case}: the slowest call", slowest, "tcod, all fifty", peer, "ms")
                yield Row(f"{case}: all fifty after the target's step", moved, "tcod", peer, "ms")
    small, large = (_short_path(side) for side in (101, 2001))
    yield Row(f"a path of {SHORT} steps to a new target, 2001x2001", large, "101x101", small, "ms", at_most=1.5)


def _cells(tiles: np.ndarray) -> list[tuple[int, int]]:
    """The target, and then the chasers."""
    floor = np.argwhere(tiles == 0)
    return [(row, col) for row, col in np.random.default_rng(1).choice(floor, CHASERS + 1).tolist()]


def _theirs(tiles: np.ndarray) -> float:
    from tcod.path import AStar

    (target, *chasers), finder = _cells(tiles), AStar((tiles == 0).astype(np.int8), diagonal=0)
    return sum(_milliseconds(finder.get_path, *chaser, *target) for chaser in chasers)


def _ours(tiles: np.ndarray) -> dict[str, float]:
    target, *chasers = _cells(tiles)
    level = Level(tiles, target, target)
    calls = [_milliseconds(level.path, chaser, target) for chaser in chasers]
    steps = level.path(chasers[0], target)[::-1][1 : MOVES + 1]
    moved = [sum(_milliseconds(level.path, chaser, step) for chaser in chasers) for step in steps]
    return {"all": sum(calls), "slowest": max(calls), "moved": median(moved)}


def _in_a_fresh_process(tiles: np.ndarray) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        np.save(file := Path(folder, "tiles.npy"), tiles)
        return json.loads(subprocess.check_output([sys.executable, "-m", __name__, file]))


def _short_path(side: int) -> float:
    level = generate(width=side, height=side, seed=1)
    route = level.route[: 8 * SHORT]
    return median(_milliseconds(level.path, a, b) for a, b in zip(route, route[SHORT:], strict=False))


def _milliseconds(function: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    print(json.dumps(_ours(np.load(sys.argv[1]))))
