import pickle
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from support.levels import facts, level, rows, steps_from
from support.memory import memory_for

from scene3d import Level, Scene3DError, Tile, generate
from scene3d.level import Region

HOOK = """
    #######
    #S..#.#
    ###.#.#
    #G..###
    #######
"""


@pytest.mark.parametrize("kind", [bool, np.int8, np.uint64, np.float32])
def test_any_array_of_walls_is_a_grid(kind):
    made = Level(np.asfortranarray([[1, 0, 0], [1, 1, 0]], kind))
    assert made.tiles.tolist() == [[1, 0, 0], [1, 1, 0]]
    assert (made.tiles.dtype, made.width, made.height, made.seed, made.history) == (np.uint8, 3, 2, 0, None)


def test_a_level_cannot_be_changed_through_its_grid_or_its_arrays():
    grid = np.zeros((2, 2), np.uint8)
    made = Level(grid)
    grid[0, 0] = 1
    assert made.tiles[0, 0] == Tile.FLOOR
    for array in (made.tiles, made.route):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 1


@pytest.mark.parametrize(
    ("grid", "keywords", "message"),
    [
        ([[0, 1], [0]], {}, "same length"),
        ([0, 1], {}, "2-D"),
        ([[]], {}, "at least one cell"),
        (["#.", ".."], {}, "numbers or booleans"),
        ([[0, 255]], {}, "cell 0,1 of the grid is 255"),
        ([[0, 0.5]], {}, "is 0.5"),
        ([[0, np.nan]], {}, "is nan"),
        ([[1, 1]], {}, "no floor"),
        (np.broadcast_to(0, (20_000, 20_000)), {}, "too large"),
        ([[0, 1]], {"start": (0, 1)}, "start 0,1 is in a wall; choose a floor cell, such as 0,0"),
        ([[0, 2]], {"goal": (0, 1)}, "goal 0,1 is on an empty cell"),
        ([[0, 0]], {"goal": (0, -1)}, "outside the level"),
        ([[0, 0]], {"start": (0, 0.5)}, "two whole numbers"),
        ([[0, 0]], {"seed": -1}, "seed must be"),
    ],
)
def test_what_is_not_a_level_is_refused(grid, keywords, message):
    with pytest.raises(Scene3DError, match=message):
        Level(grid, **keywords)


def test_the_route_runs_from_start_to_goal():
    assert level(HOOK).route.tolist() == [[1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [3, 2], [3, 1]]


def test_a_missing_end_is_the_farthest_cell():
    assert level(HOOK, goal=None).goal == (3, 1)
    assert level(HOOK, start=None).start == (1, 1)
    assert level(HOOK, start=None).route.tolist() == level(HOOK).route.tolist()


def test_with_no_ends_they_lie_far_apart_in_the_largest_region():
    made = level("..#.....")
    assert {made.start, made.goal} == {(0, 3), (0, 7)}


def test_there_is_no_way_between_regions_or_through_a_corner():
    assert level("S# #G").route is None
    assert level(HOOK).path((1, 1), (1, 5)) is None
    assert level(HOOK).path((0, 0), (1, 1)) is None
    assert (level(HOOK).distances((0, 0)) == -1).all()


@pytest.mark.parametrize("seed", range(10))
def test_paths_and_distances_are_the_shortest(seed):
    made = Level(np.random.default_rng(seed).random((9, 14)) < 0.3)
    steps = steps_from(made.tiles, made.start)
    assert {cell: int(n) for cell, n in np.ndenumerate(made.distances(made.start)) if n >= 0} == steps
    for cell, count in steps.items():
        path = made.path(made.start, cell)
        assert (len(path), tuple(path[0]), tuple(path[-1])) == (count + 1, made.start, cell)
        assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
        assert (made.tiles[tuple(path.T)] == Tile.FLOOR).all()


def test_dead_ends_and_junctions():
    made = level("""
        S..
        #.#
        #G#
    """)
    assert made.dead_ends.tolist() == [[0, 0], [0, 2], [2, 1]]
    assert made.junctions.tolist() == [[0, 1]]


def test_random_cells_are_seeded_distinct_and_free():
    made = level(HOOK)
    assert sorted(made.random_cells(7).tolist()) == [[1, 2], [1, 3], [1, 5], [2, 3], [2, 5], [3, 2], [3, 3]]
    assert made.random_cells(5).tolist() == made.random_cells(5, seed=0).tolist() != made.random_cells(5, 1).tolist()
    with pytest.raises(Scene3DError, match="from 0 to 7"):
        made.random_cells(8)


def test_a_window_is_empty_outside_the_level():
    made = level("S# .G")
    assert made.window(Region(-1, 1, 2, 3)).tolist() == [[2, 2], [1, 2], [0, 2]]
    assert made.window(Region(-9, 5, -8, 7)).tolist() == [[2, 2]]
    assert (made.tile((0, 1)), made.tile((-1, 0))) == (Tile.WALL, Tile.EMPTY)


def test_an_edit_makes_another_level_with_the_same_ends_and_a_new_route():
    before = level(HOOK, goal=None, seed=4)
    after = before.with_tile((2, 1), Tile.FLOOR)
    assert (after.tile((2, 1)), before.tile((2, 1))) == (Tile.FLOOR, Tile.WALL)
    assert (after.start, after.goal, after.seed) == ((1, 1), (3, 1), 4)
    assert (len(before.route), len(after.route)) == (7, 3)
    walled_in = after.with_tile(after.start, Tile.WALL)
    assert (walled_in.start, walled_in.route, rows(walled_in)[1]) == ((1, 1), None, "##..#.#")


def test_any_number_of_edits_add_up():
    made, expected = Level(np.zeros((40, 40))), np.zeros((40, 40))
    for cell in np.ndindex(40, 30):
        expected[cell] = sum(cell) % 3
        made = made.with_tile(cell, Tile(sum(cell) % 3))
    assert made.window(made.region).tolist() == made.tiles.tolist() == expected.tolist()


def test_an_edit_neither_copies_nor_searches_the_level():
    large = Level(np.zeros((2000, 2000), bool))
    most, _ = memory_for(lambda: large.with_tile((5, 5), Tile.WALL).tile((5, 5)))
    assert most < 100_000 and large.with_tile((5, 5), Tile.WALL).tile((5, 5)) == Tile.WALL


@pytest.mark.parametrize(
    ("cell", "tile", "cause"),
    [((9, 9), Tile.WALL, "outside the level"), ((1, 1), 3, "tile must be"), ((1, 1), "wall", "tile must be")],
)
def test_a_bad_edit_is_refused(cell, tile, cause):
    with pytest.raises(Scene3DError, match=cause):
        level(HOOK).with_tile(cell, tile)


def test_a_level_can_be_sent_to_another_process():
    made = generate("walker", seed=1)
    assert facts(pickle.loads(pickle.dumps(made))) == facts(made)


def test_a_level_shows_as_a_plan_in_a_notebook():
    plan = Image.open(BytesIO(level(HOOK)._repr_png_()))
    assert plan.width > 100
    cells = np.asarray(plan.resize((7, 5), Image.Resampling.NEAREST))
    assert ((cells.sum(axis=2) == 0) == level(HOOK).tiles).all()
