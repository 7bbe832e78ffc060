"""`Level.path` keeps its searches, and has several ways to advance one. None of that may show in its answers."""

import copy
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import scene3d
from scene3d import Level, Tile

# It runs in a process of its own, as a loop that was once compiled is always used.
COMPARE_WITH_ROUTES = """
import sys, numpy as np, scene3d, scene3d.level.kernel
if sys.argv[1] == "compiled":
    scene3d.generate(width=401, height=401).start
scene3d.level.kernel.COMPILE_ABOVE = 10**9  # only to keep the rest of this program from loading compiled code
chance = np.random.default_rng(1)
grids = [scene3d.generate(name, width=side, height=side, seed=1).tiles
         for name, side in [("prim", 101), ("backtracker", 61), ("caves", 301), ("prim", 301)]]
grids += [chance.random(shape) < walls for shape, walls in [((40, 90), 0.35), ((280, 330), 0.1), ((2, 21000), 0)]]
for grid in grids:
    level, floor = scene3d.Level(grid), np.argwhere(grid == 0)
    for target in floor[0], chance.choice(floor):
        near = floor[np.abs(floor - target).sum(axis=1).argsort()[:2000:400]]
        for source in *near, *chance.choice(floor, 5), floor[-1]:
            expected, path = scene3d.Level(grid, source, target).route, level.path(source, target)
            assert path is None if expected is None else np.array_equal(path, expected), (grid.shape, source, target)
print("llvmlite" in sys.modules)
"""


@pytest.mark.parametrize("way", ["plain", "compiled"])
def test_a_path_is_the_route_between_its_ends_whatever_was_asked_before(way):
    has_compiler = subprocess.check_output([sys.executable, "-c", COMPARE_WITH_ROUTES, way], text=True)
    assert has_compiler.strip() == str(way == "compiled")


def test_crossing_a_large_level_waits_for_no_compiler():
    program = """
import sys, numpy, scene3d
print(len(scene3d.Level(numpy.zeros((1001, 1001)), (0, 0), (0, 1)).path((0, 0), (1000, 1000))), "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["2001", "False"]


def memory_for(work):
    """The most bytes at one time, and those that are still held afterwards."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[::-1]
    finally:
        tracemalloc.stop()


def test_a_short_path_touches_little_of_a_large_level_even_after_an_edit():
    level = Level(np.zeros((3000, 3000), np.uint8), (0, 0), (0, 1))
    assert len(level.path((1500, 1500), (1500, 1504))) == 5
    edited = level.with_tile((1500, 1502), Tile.WALL)
    most, _ = memory_for(lambda: edited.path((1500, 1500), (1500, 1504)))
    assert most < 100_000
    assert len(edited.path((1500, 1500), (1500, 1504))) == 7 and edited.path((1500, 1502), (1500, 1504)) is None
    assert len(level.path((1500, 1500), (1500, 1504))) == 5


def test_a_target_that_moves_leaves_only_its_latest_searches_behind():
    level = Level(np.zeros((150, 150), np.uint8), (0, 0), (0, 1))
    _, kept = memory_for(lambda: [len(level.path((0, 0), (149, col))) for col in range(100)])
    assert kept < 2_000_000


def test_a_path_is_the_callers_own_and_a_level_can_still_be_copied():
    level = scene3d.generate(seed=1)
    level.path(level.start, level.goal)[:] = 0
    for same in level, copy.deepcopy(level), pickle.loads(pickle.dumps(level)):
        assert np.array_equal(same.path(level.start, level.goal), level.route)
    assert level.path(level.goal, level.goal).tolist() == [list(level.goal)]


def test_threads_may_ask_at_once():
    level = scene3d.generate("backtracker", width=151, height=151, seed=1)
    cells, steps = level.random_cells(40), level.distances(level.goal)
    with ThreadPoolExecutor(4) as threads:
        lengths = list(threads.map(lambda cell: len(level.path(cell, level.goal)), cells))
    assert lengths == (steps[tuple(cells.T)] + 1).tolist()
