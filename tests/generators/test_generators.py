from collections import Counter

import numpy as np
import pytest
from support.levels import MAZES, assert_sound, facts, loops, steps_from

from scene3d import Scene3DError, Tile, generate
from scene3d.generators import GENERATORS, parse_settings

SIZES = [(3, 3), (4, 3), (3, 20), (5, 6), (10, 10), (30, 20), (21, 33), (60, 7)]


@pytest.mark.parametrize("name", GENERATORS)
def test_every_level_is_connected_and_closed_and_every_maze_perfect(name):
    for width, height in {"walker": SIZES[4:], "quest": SIZES[5:7]}.get(name, SIZES):
        for seed in range(8):
            level = generate(name, width=width, height=height, seed=seed)
            assert level.tiles.shape == (height, width)
            assert_sound(level)
            if name in MAZES:
                assert loops(level) == 0
                assert (level.tiles[1:-1:2, 1:-1:2] == Tile.FLOOR).all()


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_decides_the_level_and_one_is_drawn_if_none_is_given(name):
    level = generate(name)
    assert facts(generate(name, seed=level.seed)) == facts(level)
    assert not np.array_equal(generate(name, seed=1).tiles, generate(name, seed=2).tiles)


def test_prim_grows_from_a_random_odd_goal_and_starts_farthest_from_it():
    levels = [generate(seed=seed) for seed in range(20)]
    assert len({level.goal for level in levels}) > 10
    for level in levels:
        steps = steps_from(level.tiles, level.goal)
        assert (level.tiles.shape, level.goal[0] % 2, level.goal[1] % 2) == ((21, 21), 1, 1)
        assert tuple(level.history[0]) == level.goal
        assert steps[level.start] == max(steps.values())


@pytest.mark.parametrize("name", MAZES)
@pytest.mark.parametrize("end", ["start", "goal"])
def test_an_end_of_a_maze_may_be_any_cell_inside_the_border(name, end):
    for row, col in np.ndindex(5, 6):
        level = generate(name, width=8, height=7, seed=row, **{end: (row + 1, col + 1)})
        assert getattr(level, end) == (row + 1, col + 1)
        assert level.start != level.goal
        assert_sound(level)


@pytest.mark.parametrize("name", MAZES)
def test_without_a_border_paths_and_the_goal_lie_on_the_edge(name):
    assert (generate(name, seed=1, border=False).tiles[::2, ::2] == Tile.FLOOR).all()
    for goal in [(0, 0), (9, 9), (0, 5), (4, 9)]:
        level = generate(name, width=10, height=10, seed=1, goal=goal, border=False)
        assert (level.goal, loops(level)) == (goal, 0)
        assert len(steps_from(level.tiles, goal)) == len(level.history) == 49


def test_wilson_is_uniform_over_the_fifteen_mazes_of_two_by_three_rooms():
    counts = Counter(generate("wilson", width=7, height=5, seed=seed).tiles.tobytes() for seed in range(3000))
    assert len(counts) == 15
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36.1  # chi-squared, 14 degrees, p = 0.001


def test_growing_tree_lies_between_few_and_many_dead_ends():
    ends = [len(generate("growing-tree", width=61, height=61, seed=1, newest=n).dead_ends) for n in (1, 0.8, 0)]
    assert ends == sorted(set(ends))


@pytest.mark.parametrize("seed", range(10))
def test_walkers_dig_from_the_centre_until_the_fill_is_passed(seed):
    level = generate("walker", seed=seed, remove_lone_walls=False)
    floor = level.tiles == Tile.FLOOR
    assert level.start == tuple(level.history[0]) == (15, 15)
    assert 360 < floor.sum() <= 370
    touches_floor = np.lib.stride_tricks.sliding_window_view(np.pad(floor, 1), (3, 3)).any(axis=(2, 3))
    assert np.array_equal(level.tiles != Tile.EMPTY, touches_floor)
    assert (level.before_carving, len(level.removed_walls)) == (Tile.EMPTY, 0)


def test_walls_with_floor_on_all_four_sides_are_removed_last():
    before, after = (generate("walker", seed=1, remove_lone_walls=remove) for remove in (False, True))
    floor = before.tiles == Tile.FLOOR
    lone = np.argwhere(~floor[1:-1, 1:-1] & floor[2:, 1:-1] & floor[:-2, 1:-1] & floor[1:-1, 2:] & floor[1:-1, :-2]) + 1
    assert len(lone)
    assert np.argwhere(before.tiles != after.tiles).tolist() == lone.tolist() == after.removed_walls.tolist()
    assert after.history.tolist() == before.history.tolist() + lone.tolist()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(("walker", {key: value}) for key in ("destroy", "spawn") for value in (0, 1)),
        *(
            ("walker", options)
            for options in ({"fill": 0}, {"fill": 0.87}, {"turn": 0}, {"turn": 1}, {"max_walkers": 1})
        ),
        *(("rooms", {key: value}) for key in ("fill", "doors", "trim") for value in (0, 1)),
        *(
            (name, {"min_room": low, "max_room": high})
            for name in ("rooms", "bsp")
            for low, high in ((1, 1), (4, 4), (3, 99), (99, 99))
        ),
        *(("caves", options) for options in ({"fill": 0}, {"fill": 1}, {"fill": 0.4}, {"smoothing": 0})),
    ],
    ids=str,
)
def test_options_at_their_extremes_still_give_a_sound_level(name, options):
    for seed in range(3):
        assert_sound(generate(name, seed=seed, **options))


def test_rooms_can_be_trimmed_of_all_dead_ends():
    assert len(generate("rooms", seed=1, trim=1).dead_ends) == 0 < len(generate("rooms", seed=1, trim=0).dead_ends)


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        *(("prim", {"width": width}, "at least 3x3") for width in (0, 1, 2, -5, 7.5, "9", True)),
        ("prim", {"width": 10**9, "height": 10**9}, "too large"),
        ("prim", {"width": np.int32(70_000), "height": np.int32(70_000)}, "too large"),
        ("prim", {"seed": 1.5}, "seed must be"),
        ("prim", {"goal": (0, 3)}, "outer wall.*border=false"),
        ("prim", {"goal": (21, 3)}, "outside the level"),
        ("prim", {"start": (2, 2), "goal": (1, 1)}, "start 2,2 is in a wall"),
        ("primm", {}, 'did you mean "prim"'),
        ("prim", {"brade": 1}, 'did you mean "braid"'),
        ("prim", {"braid": float("nan")}, "braid must be a number from 0 to 1"),
        ("prim", {"border": "false"}, "true or false"),
        ("prim", {"corridor": 20}, "at most 19"),
        ("bsp", {"min_room": 12}, "at most max_room"),
        ("walker", {"fill": 0.95}, "fill must be at most 0.87 on a 30x30 level"),
        ("walker", {"turn": 0, "spawn": 0}, "turn must be above 0"),
        ("walker", {"max_walkers": 0}, "from 1"),
    ],
)
def test_bad_input_is_named(name, keywords, message):
    with pytest.raises(Scene3DError, match=message):
        generate(name, **keywords)


def test_settings_are_read_by_their_types():
    settings = parse_settings("walker", ["fill = .3", "max-walkers=4", "remove_lone_walls=False"])
    assert settings == {"fill": 0.3, "max_walkers": 4, "remove_lone_walls": False}


@pytest.mark.parametrize("setting", ["fill", "fill=lots", "fill=2", "max_walkers=1.5", "remove_lone_walls=maybe"])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(Scene3DError, match=setting.partition("=")[0]):
        parse_settings("walker", [setting])
