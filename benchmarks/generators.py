"""Generators beside labmaze and mazelib, and how generating, saving and reading grow with the level."""

import subprocess
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.report import Row
from scene3d import generate, load_map
from scene3d.generators import GENERATORS

# Each namesake, at a size that it finishes in some seconds. Ours is timed at the same size.
MAZELIB = {
    "prim": ("Prims", 501),
    "backtracker": ("BacktrackingGenerator", 501),
    "kruskal": ("Kruskal", 131),
    "wilson": ("Wilsons", 401),
    "growing-tree": ("GrowingTree", 301),
    "division": ("Division", 1001),
}
SMALL, LARGE = 633, 2001  # sides; the second has ten times the cells


def rows() -> Iterator[Row]:
    for name in GENERATORS:
        _make(name, SMALL)  # the one warm-up call
    if find_spec("labmaze"):  # it has no wheel for Python 3.13
        yield from _beside_labmaze()
    yield from _beside_mazelib()
    yield from _quest_beside_bsp()
    yield from _growth_of_generators()
    yield from _growth_of_maps()


def _beside_labmaze() -> Iterator[Row]:
    from labmaze import RandomMaze

    peer = _milliseconds(lambda: RandomMaze(height=1001, width=1001, max_rooms=0, simplify=False, random_seed=1))
    cases = {
        "prim, 1001x1001": lambda: _make("prim", 1001),
        "backtracker, 1001x1001": lambda: _make("backtracker", 1001),
        "prim, 1001x1001, with start and route": lambda: _make("prim", 1001).route,
    }
    for case, work in cases.items():
        yield Row(case, _milliseconds(work, 5), "labmaze", peer, "ms", at_least=4)


def _beside_mazelib() -> Iterator[Row]:
    for name, (namesake, side) in MAZELIB.items():
        algorithm = getattr(import_module(f"mazelib.generate.{namesake}"), namesake)
        peer = _milliseconds(algorithm(side // 2, side // 2).generate, 1)
        ours = _milliseconds(partial(_make, name, side), 5)
        yield Row(f"{name}, {side}x{side}", ours, "mazelib", peer, "ms", at_least=20)


def _quest_beside_bsp() -> Iterator[Row]:
    quest, bsp = (_milliseconds(partial(_make, name, 1001)) for name in ("quest", "bsp"))
    yield Row("quest, 1001x1001", quest, "bsp", bsp, "ms", at_most=3)
    program = "import scene3d; scene3d.generate('{}', width=1001, height=1001, seed=1)"
    commands = ([sys.executable, "-c", program.format(name)] for name in ("quest", "bsp"))
    quest, bsp = (_milliseconds(partial(subprocess.run, command, check=True)) for command in commands)
    yield Row("the same, in a fresh process", quest, "bsp", bsp, "ms", at_most=3)


def _growth_of_generators() -> Iterator[Row]:
    for name in GENERATORS:
        small, large = (_milliseconds(partial(_make, name, side)) for side in (SMALL, LARGE))
        yield _growth(f"{name}, time", small, large, "ms", at_most=20)


def _growth_of_maps() -> Iterator[Row]:
    warnings.filterwarnings("ignore", ".*CSV holds only tiles")
    levels = [_make("prim", side) for side in (SMALL, LARGE)]
    with TemporaryDirectory() as folder:
        for ending in ("txt", "png", "csv", "npy"):
            paths = [Path(folder, f"{level.width}.{ending}") for level in levels]
            jobs = {
                "saving": [partial(level.save, path) for level, path in zip(levels, paths, strict=True)],
                "reading": [partial(_read, path) for path in paths],
            }
            if ending == "npy":  # read, but not written by us
                del jobs["saving"]
                for level, path in zip(levels, paths, strict=True):
                    np.save(path, level.tiles)
            for verb, pair in jobs.items():
                yield _growth(f"{verb} .{ending}, time", *map(_milliseconds, pair), "ms", at_most=12)
                yield _growth(f"{verb} .{ending}, memory", *map(_megabytes, pair), "MB", at_most=12)


def _growth(case: str, small: float, large: float, unit: str, at_most: float) -> Row:
    return Row(f"{case}, {LARGE}x{LARGE}", large, "a tenth of the cells", small, unit, at_most=at_most)


def _make(name: str, side: int):
    return generate(name, width=side, height=side, seed=1)


def _read(path: Path) -> object:
    return load_map(path).route


def _milliseconds(work: Callable[[], object], runs: int = 3) -> float:
    """The best of some runs."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * min(times)


def _megabytes(work: Callable[[], object]) -> float:
    """The most that the work holds at one time."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()
