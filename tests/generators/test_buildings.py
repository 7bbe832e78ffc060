"""The `storeys` option."""

from unittest.mock import Mock

import numpy as np
import pytest
from support.levels import MAZES, check_walk, facts

from scene3d import Scene3DError, Tile, generate
from scene3d.generators import GENERATORS
from scene3d.generators.storeys import BUILDING_TRIES
from scene3d.level import stacking
from scene3d.level.finishing import check_finishable
from scene3d.level.tile import count_sides


def named(building, name):
    return [(n, thing) for n, storey in enumerate(building.storeys) for thing in storey.things if thing.name == name]


@pytest.mark.parametrize("name", GENERATORS)
def test_every_generator_builds_upwards_and_leaves_no_floor_out_of_reach(name):
    for seed in range(3):
        building = generate(name, seed=seed, storeys=2 + seed)
        assert (building.start[0], building.goal[0], building.seed) == (0, 1 + seed, seed)
        assert building.text() == generate(name, seed=seed, storeys=2 + seed).text()
        check_walk(building)
        for number, storey in enumerate(building.storeys):
            assert set(map(tuple, storey.history.tolist())) == set(map(tuple, np.argwhere(storey.tiles == 0).tolist()))
            for cell in storey.random_cells(2).tolist():
                assert building.path(building.start, (number, *cell)) is not None


@pytest.mark.parametrize("name", GENERATORS)
def test_one_storey_is_the_level_itself(name):
    assert facts(generate(name, seed=4, storeys=1)) == facts(generate(name, seed=4))


@pytest.mark.parametrize("name", MAZES)
def test_a_perfect_maze_stays_perfect(name):
    for seed, (width, height) in enumerate([(21, 21), (18, 16), (9, 7), (31, 15)]):
        building = generate(name, width=width, height=height, seed=seed, storeys=3)
        floors = [storey.tiles == Tile.FLOOR for storey in building.storeys]
        ways = sum(count_sides(floor)[floor].sum() // 2 for floor in floors) + len(building.flights)
        assert ways == sum(floor.sum() for floor in floors) - 1
        check_walk(building)


def test_the_way_through_a_maze_may_lead_down():
    routes = (generate("backtracker", seed=seed, storeys=3).route for seed in range(5))
    assert any((np.diff(route[:, 0]) < 0).any() for route in routes)


@pytest.mark.parametrize("name", ["quest", "prim", "rooms"])
def test_locks_span_the_storeys_and_each_key_is_needed(name):
    for seed in range(3):
        building = generate(name, seed=seed, storeys=3, locks=4, coins=7)
        keys = {thing.properties["key"]: (number, *thing.cell) for number, thing in named(building, "key")}
        doors = {thing.properties.get("key"): number for number, thing in named(building, "door")}
        assert len(keys) == 4 and len(named(building, "coin")) == 7
        assert any(place[0] < doors[key] for key, place in keys.items())
        assert all(building.walk(building.start, taken=[place]) is None for place in keys.values())
        assert not any(building.flight_at((number, *thing.cell)) for number, thing in named(building, "coin"))
        check_walk(building)


@pytest.mark.parametrize("name", ["prim", "quest", "wilson"])
def test_the_start_is_given_for_the_bottom_and_the_goal_for_the_top(name):
    building = generate(name, width=31, height=25, seed=2, start=(3, 3), goal=(21, 27), storeys=3)
    assert (building.start, building.goal) == ((0, 3, 3), (2, 21, 27))
    check_walk(building)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"storeys": 0}, "from 1 to 100"),
        ({"storeys": 2, "width": 3, "height": 3}, "no room for stairs"),
        ({"storeys": 2, "width": 3, "height": 41}, "no room for stairs"),
        ({"storeys": 100, "width": 2001, "height": 2001}, "on 100 storeys is too large"),
    ],
)
def test_what_cannot_be_built_is_refused(keywords, message):
    with pytest.raises(Scene3DError, match=message):
        generate(seed=1, **keywords)


@pytest.mark.parametrize(
    ("keywords", "message", "flights_tried"),
    [
        ({"width": 3, "height": 10001}, "no room for stairs", 0),
        ({"width": 10001, "height": 4}, "no room for stairs", 0),
        ({"goal": (0, 0)}, "in the outer wall", 0),
        ({"coins": 10**6, "locks": 50}, "storey 0 has no room", BUILDING_TRIES),
    ],
)
def test_a_refusal_does_not_wait_for_all_the_stairs(monkeypatch, keywords, message, flights_tried):
    search = Mock(wraps=stacking.find_flight)
    monkeypatch.setattr(stacking, "find_flight", search)
    with pytest.raises(Scene3DError, match=message):
        generate("wilson", seed=1, storeys=50, **keywords)
    assert search.call_count == flights_tried


def test_a_storey_whose_key_lies_on_another_is_refused_on_its_own():
    ground, first = generate("bsp", seed=1, storeys=2, locks=2).storeys
    check_finishable(ground)
    with pytest.raises(Scene3DError, match='needs the key "blue"'):
        check_finishable(first)


@pytest.mark.parametrize("seed", [14, 15, 16])  # 15 needs a second attempt
def test_a_building_tells_the_seed_that_makes_it_again(seed):
    assert generate("prim", seed=seed, storeys=2, locks=4).seed == seed
