"""`Level.path` keeps its searches, and has several ways to advance one. None of that may show in its answers."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support.levels import steps_from
from support.memory import memory_for

import scene3d
from scene3d import Level, Scene3DError, Tile
from scene3d.level import compiled_search
from scene3d.level.frontier import FrontierSearch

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


def cells(walk):
    return [tuple(cell) for cell in walk.tolist()]


def is_a_walk(grid, walk):
    return (np.abs(np.diff(walk, axis=0)).sum(axis=1) == 1).all() and not grid[tuple(walk.T)].any()


@pytest.fixture(params=["plain", "compiled"])
def either_way(request, monkeypatch):
    if request.param == "compiled":
        compiled_search.load()
    else:
        monkeypatch.setattr(compiled_search, "is_loaded", lambda: False)


def a_grid(kind, chance):
    if kind == "rubble":  # it has loops, and places that nothing leads to
        return (chance.random((60, 700)) < 0.3).astype(np.uint8)
    return scene3d.generate(kind, width=101, height=81, seed=int(chance.integers(99))).tiles


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("seed", "kind"), list(enumerate(["rubble", "backtracker", "rooms", "caves"])))
def test_the_next_steps_lead_to_the_target_or_from_afar_to_where_it_just_was(seed, kind):
    chance = np.random.default_rng(seed)
    grid = a_grid(kind, chance)
    level, floor = Level(grid), cells(np.argwhere(grid == 0))
    route, place, been, walked = cells(level.route), 0, {}, 0
    for _ in range(40):
        place = (place + chance.choice([0, 1, 1, 1, 1, 2, 7, 20, -3, 60])) % len(route)
        target = route[place]
        steps = been[target] = been.get(target) or steps_from(grid, target)
        for index in chance.integers(len(floor), size=12):
            source, most = floor[index], int(chance.choice([1, 5, 40, 150]))
            walk = level.path(source, target, max_steps=most)
            assert (walk is None) == (source not in steps)
            if walk is not None:
                last, distance = cells(walk)[-1], steps[source]
                assert cells(walk)[0] == source and len(walk) == min(most, distance) + 1 and is_a_walk(grid, walk)
                # Steps towards a cell that is a third of the distance off can waste twice that third.
                wasted = len(walk) - 1 + steps[last] - distance
                assert wasted <= (0 if distance <= max(most, 32) else distance * 2 / 3)
                walked += 1
    assert walked > 100


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("seed", "kind"), list(enumerate(["rubble", "prim", "rooms", "caves"])))
def test_chasers_catch_a_target_that_has_stopped(seed, kind):
    chance = np.random.default_rng(seed)
    grid = a_grid(kind, chance)
    level = Level(grid)
    route = cells(level.route)[:150]
    steps = steps_from(grid, route[-1])
    chasers = [list(steps)[index] for index in chance.integers(len(steps), size=10)]
    for target in route:
        level.path(chasers[0], target, max_steps=1)
    for chaser in chasers:
        for _ in range(steps[chaser] * 3 // 2):
            chaser = cells(level.path(chaser, route[-1], max_steps=1))[-1]
        assert chaser == route[-1]


@pytest.mark.usefixtures("either_way")
def test_no_step_of_two_targets_searches_much_of_the_level(monkeypatch):
    level, reached, advance = Level(np.zeros((1001, 1001)), (0, 0), (0, 1)), [0], FrontierSearch.advance

    def counted(search, *limits):
        before = np.count_nonzero(search.marks)
        advance(search, *limits)
        reached[-1] += np.count_nonzero(search.marks) - before

    monkeypatch.setattr(FrontierSearch, "advance", counted)
    for col in range(140):
        for row in 0, 9:
            assert len(level.path((1000, 1000), (row, col), max_steps=3)) == 4
            reached.append(0)
    assert reached[0] > 900_000 and max(reached[2:]) < 100_000


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("shape", [(150, 300), (151, 301), (40, 40), (300, 150)])
def test_a_whole_walk_is_a_shortest_one_wherever_its_target_is(shape):
    chance = np.random.default_rng(shape)
    grid = (chance.random(shape) < 0.25).astype(np.uint8)
    level, floor = Level(grid), cells(np.argwhere(grid == 0))
    walked = 0
    for target in floor[0], floor[-1], *(floor[index] for index in chance.integers(len(floor), size=3)):
        steps = steps_from(grid, target)
        for source in (floor[index] for index in chance.integers(len(floor), size=20)):
            walk = level.path(source, target)
            assert (walk is None) == (source not in steps)
            if walk is not None:
                assert cells(walk[[0, -1]]) == [source, target] and is_a_walk(grid, walk)
                assert len(walk) == steps[source] + 1
                walked += 1
    assert walked > 20


@pytest.mark.parametrize("max_steps", [0, -1, 2.5, "3", True])
def test_max_steps_is_a_count(max_steps):
    with pytest.raises(Scene3DError, match="max_steps must be a whole number, at least 1"):
        Level(np.zeros((3, 3))).path((0, 0), (2, 2), max_steps=max_steps)
