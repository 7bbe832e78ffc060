"""Levels stacked into a building: its stairs, its walks and its pits."""

import numpy as np
import pytest
from support.levels import check_walk, level

from scene3d import Building, Level, Scene3DError, Thing, Tile, generate
from scene3d.level.finishing import why_unfinishable

HALL = """
    #########
    #S......#
    #.......#
    #......G#
    #########
"""
UP = Thing("stairs", (1, 3), "east")


def hall(*things):
    return level(HALL, things=things)


def test_a_stairs_thing_is_the_foot_of_a_flight_that_the_solution_climbs():
    building = Building([hall(UP), hall()])
    [flight] = building.flights
    assert (flight.approach, flight.cells, flight.landing) == ((1, 2), [(1, 3), (1, 4)], (1, 5))
    assert building.solution[:6].tolist() == [[0, 1, 1], [0, 1, 2], [0, 1, 3], [0, 1, 4], [1, 1, 4], [1, 1, 5]]
    check_walk(building)


def test_a_flight_is_entered_only_at_its_ends():
    building = Building([hall(UP), hall()])
    assert building.path((0, 2, 4), (0, 1, 4)).tolist() == [
        [0, 2, 4],
        [0, 2, 3],
        [0, 2, 2],
        [0, 1, 2],
        [0, 1, 3],
        [0, 1, 4],
    ]
    assert len(building.path((1, 1, 2), (1, 1, 5))) == 6  # round the stairwell
    assert building.walk((0, 1, 3))[1].tolist() == [0, 1, 4]


def test_stairs_with_no_facing_go_the_way_that_fits_and_may_be_marked_on_both_storeys():
    mark = Thing("stairs", (3, 5))
    [flight] = Building([hall(mark), hall(mark)]).flights
    assert (3, 5) in flight.cells and flight.facing in ("east", "west")


def test_a_row_of_like_stairs_is_one_long_flight():
    [flight] = Building([hall(*(Thing("stairs", (2, col), "west") for col in (3, 4, 5))), hall()]).flights
    assert flight.cells == [(2, 5), (2, 4), (2, 3)]


@pytest.mark.parametrize(
    ("storeys", "message"),
    [
        ([hall(UP), hall().with_tile((1, 5), Tile.WALL)], "at 1,3 on storey 0 lead into a wall at 1,5 on storey 1"),
        ([hall(UP).with_tile((1, 2), Tile.WALL), hall()], "begin at a wall at 1,2 on storey 0"),
        ([hall(UP), hall(Thing("door", (1, 4)))], "run into the door at 1,4 on storey 1"),
        ([hall(UP, Thing("stairs", (1, 5), "east")), hall()], "run into other stairs"),
        ([hall(Thing("stairs", (1, 3), length=0)), hall()], "length must be from 1"),
        ([hall(), Level(np.zeros((4, 4)))], "storey 1 is 4x4, and storey 0 is 9x5"),
        ([level("### #S# ###")] * 2, "no room for stairs from storey 0 to storey 1"),
        ([hall()] * 101, "at most 100 storeys"),
        ([], "a list of Levels"),
        (hall(), "a list of Levels"),
    ],
)
def test_what_cannot_be_stacked_is_named(storeys, message):
    with pytest.raises(Scene3DError, match=message):
        Building(storeys)


def test_stairs_are_found_without_moving_a_wall_where_there_is_room():
    building = Building([hall(), hall(), hall()])
    assert all((storey.tiles == hall().tiles).all() for storey in building.storeys)
    assert Building(building.storeys).flights == building.flights
    check_walk(building)


@pytest.mark.parametrize("seed", range(6))
def test_any_levels_of_one_size_are_joined_and_keep_their_locks_on_the_way(seed):
    names = "quest", "prim", "caves", "quest"
    building = Building(generate(name, width=25, height=21, seed=seed + n) for n, name in enumerate(names))
    check_walk(building)


def test_ends_that_nobody_chose_give_way_to_stairs():
    corridor = level("####### #.....# #######")
    foot = Thing("stairs", (1, 3), "east")
    building = Building([level("####### #....## #######", things=[foot]), corridor])
    assert (building.start, building.goal) == ((0, 1, 1), (1, 1, 5))


CELLAR = """
    #########
    #S....#.#
    #.......#
    #.....#.#
    #########
"""
LOCK, KEY = Thing("door", (2, 6), key="gold"), Thing("key", (3, 1), key="gold")


def test_a_pit_drops_only_onto_free_floor():
    pits = [Thing("pit", cell) for cell in ((3, 2), (3, 6), (3, 4))]
    building = Building([level(CELLAR, things=[UP, Thing("pit", (3, 4))]), hall(*pits)])
    assert building.drops == {(1, 3, 2)}
    check_walk(building)


def test_no_pit_drops_a_player_behind_a_door_whose_key_may_be_missing():
    upper = hall(Thing("pit", (1, 7)))
    assert Building([level(CELLAR, things=[UP, LOCK, KEY]), upper]).drops == set()
    assert Building([level(CELLAR, things=[UP, LOCK, Thing("key", (3, 7), key="gold")]), upper]).drops == {(1, 1, 7)}
    on_the_way = Thing("door", (1, 2), key="gold")  # so whoever is upstairs has the key
    assert Building([level(CELLAR, things=[UP, LOCK, KEY, on_the_way]), upper]).drops == {(1, 1, 7)}


def test_a_pit_that_bars_the_way_is_named():
    barred = level("##### #S.G# #####", things=[Thing("pit", (1, 2))])
    assert barred.solution is None and "the pit at 1,2" in why_unfinishable(barred)
    walled = Building([hall(UP), hall(*(Thing("pit", (row, 6)) for row in (1, 2, 3)))])
    assert "on storey 1 is in the way" in why_unfinishable(walled)


@pytest.mark.parametrize("place", [(1, 2), (2, 1, 1), (-1, 1, 1)])
def test_flight_at_takes_only_a_place_in_the_building(place):
    with pytest.raises(Scene3DError, match="storey, row, col"):
        generate("prim", seed=1, storeys=2).flight_at(place)
