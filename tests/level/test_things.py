import random

import numpy as np
import pytest
from support.levels import assert_solves, can_finish, level, typed

from scene3d import Level, Scene3DError, Thing, Tile

HALL = level("####### #S...G# #######")


def test_a_thing_has_a_name_a_cell_a_facing_and_properties():
    chest = Thing("chest", np.array([1, 2]), facing="south", gold=np.int64(3), loot=("map", {"torn": True}))
    assert (chest.name, chest.cell, chest.facing) == ("chest", (1, 2), "south")
    chest.properties.clear()
    assert chest.properties == {"gold": 3, "loot": ["map", {"torn": True}]}
    assert {chest} == {eval(repr(chest))} and chest != Thing("chest", (1, 2))


def test_a_level_with_things_leaves_the_first_as_it_was():
    key, door = Thing("key", (1, 2), key="gold"), Thing("door", (1, 3), key="gold")
    both = HALL.with_things([door]).with_things([key])
    assert (list(HALL.things), list(both.things)) == ([], [key, door])
    assert both.things == Level(HALL.tiles, things=[door, key]).things
    assert list(both.without_thing(key).things) == list(both.with_tile((1, 2), Tile.WALL).things) == [door]
    assert np.array_equal(both.route, HALL.route)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Thing("", (1, 1)), "name"),
        (lambda: Thing("a", (1.5, 1)), "whole numbers"),
        (lambda: Thing("a", (1, 1), facing="nort"), 'did you mean "north"'),
        (lambda: Thing("a", (1, 1), scale=0), "scale"),
        (lambda: Thing("a", (1, 1), offset=(1, 2)), "x, y, z"),
        (lambda: Thing("a", (1, 1), owner=HALL), '"owner" must be text'),
        (lambda: Thing("a", (1, 1), size=float("nan")), '"size" must be text'),
        (lambda: Thing("a", (1, 1), wall="brick"), "maps use that word"),
        (lambda: Thing("door", (1, 1), key=3), "key must be a name"),
        (lambda: HALL.with_things([Thing("coin", (0, 0))]), "coin at 0,0 is in a wall"),
        (lambda: HALL.with_things([Thing("coin", (-1, 2))]), "outside the level"),
        (lambda: HALL.with_things([Thing("door", (1, 2))] * 2), "two doors"),
        (lambda: HALL.with_things(["coin"]), "expected a Thing"),
        (lambda: HALL.with_things(Thing("coin", (1, 2))), "must be a list"),
        (lambda: HALL.without_thing(Thing("coin", (1, 2))), "not in the level"),
    ],
)
def test_what_is_wrong_with_a_thing_is_named(make, cause):
    with pytest.raises(Scene3DError, match=cause):
        make()


def test_the_solution_fetches_the_key_unless_the_way_round_is_shorter(tmp_path):
    legend = '\n[legend]\nk = { thing = "key", key = "gold" }\nD = { thing = "door", key = "gold" }'
    assert typed("k.SDG" + legend, tmp_path).solution[:, 1].tolist() == [2, 1, 0, 1, 2, 3, 4]
    assert len(typed("k..SDG\n###..." + legend, tmp_path).solution) == 5
    assert typed("SDkG" + legend, tmp_path).solution is None
    assert HALL.solution is HALL.route


def shortest_by_brute_force(made):
    things = {thing.cell: (thing.name, thing.properties["key"]) for thing in made.things}
    steps = {(made.start, frozenset()): 0}
    queue = list(steps)
    for (row, col), keys in queue:
        if (row, col) == made.goal:
            return steps[(row, col), keys]
        for cell in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            name, key = things.get(cell, (None, None))
            after = cell, keys | {key} if name == "key" else keys
            if made.tile(cell) == Tile.FLOOR and (name != "door" or key in keys) and after not in steps:
                steps[after] = steps[(row, col), keys] + 1
                queue.append(after)
    return None


def test_the_solution_is_the_shortest_with_doors_and_keys_anywhere():
    solved = 0
    for seed in range(200):
        made = Level(np.random.default_rng(seed).random((9, 9)) < 0.3, seed=seed)
        chance = random.Random(seed)
        made = made.with_things(
            Thing(chance.choice(["door", "door", "key"]), cell, key=chance.choice("abc"))
            for cell in made.random_cells(14)
        )
        shortest = shortest_by_brute_force(made)
        assert (made.solution is not None) == can_finish(made) == (shortest is not None)
        if shortest is not None:
            solved += shortest >= len(made.route)
            assert len(made.solution) - 1 == shortest
            assert_solves(made, made.solution)
    assert solved > 20


def test_many_keys_that_can_be_fetched_in_any_order_are_solved():
    yard = np.zeros((9, 40), int)
    yard[1:, 9:] = 1
    things = [Thing("key", divmod(3 * number + 1, 9), key=str(number)) for number in range(25)]
    things += [Thing("door", (0, 10 + number), key=str(number)) for number in range(25)]
    made = Level(yard, (0, 0), (0, 39), things=things)
    assert_solves(made, made.solution)


def test_a_field_of_hundreds_of_locked_doors_and_keys_is_solved():
    field = np.zeros((60, 60), int)
    field[:, 50] = 1
    field[30, 50] = 0
    things = [Thing("door", (row, col), key="iron") for row in range(2, 60, 2) for col in range(2, 48, 2)]
    things += [Thing("key", (row, col), key="gold") for row in range(41, 60, 2) for col in range(1, 48, 2)]
    things += [Thing("key", (1, 1), key="iron"), Thing("door", (30, 50), key="gold")]
    made = Level(field, (0, 0), (59, 59), things=things)
    assert_solves(made, made.solution)
    assert made.with_things([Thing("door", (59, 59), key="lost")]).solution is None


def test_a_key_or_a_goal_in_a_pit_cannot_be_walked_to():
    room = level("####### #S...G# #.##### #######")
    locked = room.with_things([Thing("key", (2, 1), key="gold"), Thing("door", (1, 3), key="gold")])
    assert locked.solution is not None
    assert locked.with_things([Thing("pit", (2, 1))]).solution is None
    assert room.with_things([Thing("pit", room.goal)]).solution is None
