"""Generators beside labmaze and mazelib, and how generating, saving and reading grow with the level."""

import json
import os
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

# The first time includes importing the library, but not NumPy, which both need.
TIME_AGAIN_AND_AGAIN = "import sys, timeit, numpy; print(timeit.repeat(sys.argv[1], number=1, repeat=4))"
OURS = "import scene3d; scene3d.generate({0!r}, width={1}, height={1}, seed=1)"
LABMAZE = "import labmaze; labmaze.RandomMaze(height=1001, width=1001, max_rooms=0, simplify=False, random_seed=1)"


def rows() -> Iterator[Row]:
    for name in GENERATORS:
        _ = _make(name, SMALL).route  # the one warm-up call
    if find_spec("labmaze"):  # it has no wheel for Python 3.13
        yield from _beside_labmaze()
    yield from _beside_mazelib()
    yield from _quest_beside_bsp()
    yield from _growth_of_generators()
    yield from _growth_of_maps()


def _beside_labmaze() -> Iterator[Row]:
    peer_cold, peer_warm = _cold_and_warm(LABMAZE)
    cases = {
        "prim, 1001x1001": OURS.format("prim", 1001),
        "backtracker, 1001x1001": OURS.format("backtracker", 1001),
        "prim, 1001x1001, with start and route": OURS.format("prim", 1001) + ".route",
    }
    for case, work in cases.items():
        cold, warm = _cold_and_warm(work)
        yield Row(f"{case}, cold", cold, "labmaze", peer_cold, "ms", at_least=1)
        yield Row(f"{case}, warm", warm, "labmaze", peer_warm, "ms", at_least=4)
    with TemporaryDirectory() as empty:
        caches = dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), empty)
        first, _ = _cold_and_warm(OURS.format("prim", 1001), processes=1, **caches)
    yield Row("prim, 1001x1001, the first time on a machine, which compiles", first, "labmaze", peer_cold, "ms")


def _cold_and_warm(work: str, processes: int = 3, **environment: str) -> tuple[float, float]:
    """Milliseconds for the first time in a fresh process, and for a later time. Each is the best of a few."""
    command = [sys.executable, "-c", TIME_AGAIN_AND_AGAIN, work]
    runs = [json.loads(subprocess.check_output(command, env=os.environ | environment)) for _ in range(processes)]
    return 1000 * min(run[0] for run in runs), 1000 * min(min(run[1:]) for run in runs)


def _beside_mazelib() -> Iterator[Row]:
    for name, (namesake, side) in MAZELIB.items():
        algorithm = getattr(import_module(f"mazelib.generate.{namesake}"), namesake)
        peer = _milliseconds(algorithm(side // 2, side // 2).generate, 1)
        ours = _milliseconds(partial(_make, name, side), 5)
        cold, _ = _cold_and_warm(OURS.format(name, side))
        yield Row(f"{name}, {side}x{side}, cold", cold, "mazelib", peer, "ms", at_least=1)
        yield Row(f"{name}, {side}x{side}, warm", ours, "mazelib", peer, "ms", at_least=20)


def _quest_beside_bsp() -> Iterator[Row]:
    quest, bsp = (_milliseconds(partial(_make, name, 1001)) for name in ("quest", "bsp"))
    yield Row("quest, 1001x1001", quest, "bsp", bsp, "ms", at_most=3)
    quest, bsp = (_cold_and_warm(OURS.format(name, 1001))[0] for name in ("quest", "bsp"))
    yield Row("the same, cold", quest, "bsp", bsp, "ms", at_most=3)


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
