import numpy as np
import pytest
from support.levels import MAZES, level, room_facts, typed

import scene3d
from scene3d import Level, Thing, Tile, generate

HOUSE = """
    #################
    #S..#...#...#..G#
    #.......D.......#
    #...#...#...#...#
    ######.##########
    ~~~#...##########
    ~~~#...#~~~~~~~~~
    ~~~#####~~~~~~~~~
"""


def house(**door):
    return level(HOUSE.replace("D", ".")).with_things([Thing("door", (2, 8), **door)])


def test_a_typed_maps_rooms_have_cells_doorways_and_kinds():
    made = house(key="gold")
    assert [(room.kind, len(room.cells), room.doorways.tolist()) for room in made.rooms] == [
        ("entrance", 9, [[2, 4]]),
        ("hall", 9, [[2, 4], [2, 8], [4, 6]]),
        ("locked", 9, [[2, 8], [2, 12]]),
        ("last", 9, [[2, 12]]),
        ("side", 6, [[4, 6]]),
    ]
    assert house().room_at((1, 9)).kind == "passage"
    assert made.room_at((6, 4)) is made.rooms[4] and made.room_at((2, 4)) is made.room_at((0, 0)) is None


@pytest.mark.parametrize(
    ("drawn", "sizes"),
    [
        ("...... ......", [12]),
        ("..### ..### ..... .....", [14]),
        (".......... ..#.#.#... .......... .......... ..#.#.#... ..........", [54]),
        ("....#.... ......... ......... ....#....", [16, 16]),
        ("...#########... ............... ............... ...#########...", [12, 12]),
        ("............ ............", []),
    ],
    ids=["plain", "L", "pillars", "wide doorway", "wide corridor between", "corridor"],
)
def test_a_wide_space_of_any_shape_is_a_room_and_a_corridor_is_not(drawn, sizes):
    assert [len(room.cells) for room in level(drawn).rooms] == sizes


@pytest.mark.parametrize("name", MAZES)
def test_a_maze_has_none_however_wide_its_corridors(name):
    for corridor, braid in (1, 0), (1, 1), (2, 0), (2, 1), (3, 0.5), (6, 0):
        assert len(generate(name, width=43, height=31, seed=1, corridor=corridor, braid=braid).rooms) == 0


@pytest.mark.parametrize("name", ["rooms", "bsp"])
def test_generators_keep_the_rooms_that_they_made(name):
    for seed in range(8):
        made = generate(name, seed=seed)
        assert len(made.rooms) > 3 and all(set(room.bounds.shape) <= {5, 7, 9} for room in made.rooms)
        assert room_facts(Level(made.tiles, made.start, made.goal)) == room_facts(made)
    assert min(len(room.cells) for room in generate(name, seed=1, min_room=1, max_room=3).rooms) < 4


@pytest.mark.parametrize("name", ["caves", "walker"])
def test_rooms_found_near_a_cell_are_those_of_the_whole_level(name):
    whole, near = (generate(name, width=330, height=200, seed=4) for _ in range(2))
    cells = np.concatenate([room.cells for room in whole.rooms])
    assert len(whole.rooms) > 15 and len(np.unique(cells, axis=0)) == len(cells)
    assert (whole.tiles[tuple(cells.T)] == Tile.FLOOR).all()
    for room in whole.rooms:
        assert np.array_equal(near.room_at(room.cells[-1]).cells, room.cells)


def test_one_room_of_a_huge_level_is_found_from_its_surroundings(monkeypatch):
    searched = []
    find = scene3d.level.rooms.find_rooms
    monkeypatch.setattr("scene3d.level.rooms.find_rooms", lambda floor: searched.append(floor.size) or find(floor))
    huge = Level(np.tile(house().tiles, (400, 200)), start=(1, 1), goal=(1, 15))
    assert huge.room_at((1605, 1704)).kind == "side"
    assert sum(searched) < 400**2


def test_a_map_sets_kinds_and_may_list_the_rooms(tmp_path):
    rows = "#########\n#SL.#..G#\n#.......#\n#########\n"
    found = typed(f'{rows}[legend]\nL = {{ room = "library", bare = true }}', tmp_path)
    assert [(room.kind, room.is_bare) for room in found.rooms] == [("library", True), ("last", False)]
    listed = typed(f"{rows.replace('L', '.')}[[room]]\nareas = [0, 0, 4, 9]", tmp_path)
    assert [len(room.cells) for room in listed.rooms] == [13]
