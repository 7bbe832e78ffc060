"""Roads and streets that are laid from a kit's tiles."""

import numpy as np
import pytest
from support.kits import STEPS, TREE, quest, road_pieces
from support.levels import level as drawn
from support.themes import (
    PANEL,
    TILE,
    distances,
    instances,
    world_triangles,
    write_kit,
)

import scene3d
from scene3d import Tile, load_theme
from scene3d.level.tile import wide_cells
from scene3d.placement import Layout


def road_cells(level, theme):
    return {(row, col) for _, name, row, col, *_ in instances(level, theme, role="floor") if "road" in name}


@pytest.mark.parametrize("generator", ["prim", "quest"])
def test_roads_join_up(outdoors, generator):
    level, theme = scene3d.generate(generator, width=21, height=15, seed=2), load_theme(outdoors, furniture=0)
    triangles, layout = world_triangles(level, theme, roles=("floor",)), Layout(level, theme)
    roads = road_cells(level, theme)

    def is_sunken(cell, step):
        x, _, z = layout.to_world(np.add(cell, 0.45 * np.array(step)))
        return distances(triangles, np.array([x + 0.01, 1, z + 0.02]), np.array([0, -1.0, 0]))[0] > 1.1

    pairs = [(cell, step) for cell in sorted(roads)[:60] for step in STEPS.values()]
    assert len(roads) > 20 and all(is_sunken(c, step) for c, step in pairs if tuple(np.add(c, step)) in roads)


def test_among_houses_a_street_runs_round_a_block_of_more_houses(city):
    level, theme = drawn("######## #......# #......# #......# #......# #.###### #SG#####"), load_theme(city)
    roads = road_cells(level, theme)
    island = {(row, col) for row in (2, 3) for col in range(2, 6)}
    assert roads == set(map(tuple, np.argwhere(level.tiles == Tile.FLOOR).tolist())) - island
    houses = {(row, col) for _, name, row, col, *_ in instances(level, theme, role="furniture") if name == "house"}
    assert len(houses) >= 4 and houses <= island


def test_a_street_runs_round_the_largest_rectangle_and_straight_out_through_a_bay(city):
    level = drawn("######## #.....## #.....## #.....## #.....## ##..#### ##..#### ###.#### ###SG### ########")
    roads = road_cells(level, load_theme(city))
    ring = {(row, col) for row in range(1, 5) for col in range(1, 6) if row in (1, 4) or col in (1, 5)}
    assert {cell for cell in roads if cell[0] < 7} == ring | {(5, 3), (6, 3)}


def test_in_rooms_of_any_shape_a_road_comes_to_each_doorway_and_none_makes_a_knot(outdoors):
    theme = load_theme(outdoors, furniture=0)
    for level in map(quest, range(12)):
        roads = road_cells(level, theme)
        crossed = [room for room in level.rooms if len(room.doorways) > 1]
        assert crossed
        for room in crossed:
            own = roads & set(map(tuple, room.cells.tolist()))
            assert all(own & {tuple(np.add(door, step)) for step in STEPS.values()} for door in room.doorways)
            assert not any({(row + 1, col), (row, col + 1), (row + 1, col + 1)} <= own for row, col in own)


def test_no_road_stops_in_the_open_floor_of_a_cave(outdoors):
    level, theme = scene3d.generate("caves", seed=20), load_theme(outdoors, furniture=0)
    roads = road_cells(level, theme)
    is_wide = wide_cells(level.tiles == Tile.FLOOR)
    mouths = [door for room in level.rooms if is_wide[tuple(room.doorways.T)].all() for door in room.doorways]
    assert roads and mouths and not roads & {tuple(np.add(door, step)) for door in mouths for step in STEPS.values()}


def test_where_a_kit_has_roads_the_edges_of_a_cave_are_dressed_all_the_same(tmp_path):
    kit = {"cliff": PANEL, "ground_grass": TILE, "tree_oak": TREE, "flower": [((-0.1, 0, -0.1), (0.1, 0.4, 0.1))]}
    level, theme = scene3d.generate("caves", seed=20), load_theme(write_kit(tmp_path, road_pieces() | kit))
    cells = {(row, col) for _, name, row, col, *_ in instances(level, theme, role="furniture") if name == "flower"}
    assert sum(not level.room_at(cell) and (cell[0] % 2 or cell[1] % 2) for cell in cells) > 50


def test_a_third_doorway_joins_the_nearest_road(outdoors):
    level = drawn("#S##### #.##### #...### #...### #...### #...### #...### #.#.### #.#G### #######")
    roads = road_cells(level, load_theme(outdoors))
    assert {(2, 1), (6, 1), (6, 3)} <= roads and sum(2 <= row <= 6 for row, _ in roads) <= 9


def test_no_two_roads_run_side_by_side_from_neighbouring_doorways(outdoors):
    level = drawn("""
        ###################
        #S...............G#
        ###.............###
        ###.............###
        ###.............###
        ###.............###
        ########.#.########
        ########.#.########
        ###################
    """)
    floors = instances(level, load_theme(outdoors), role="floor")
    roads = {(row, col) for _, name, row, col, *_ in floors if "road" in name and 2 <= row <= 5}
    assert roads == {(2, 8), (3, 8), (4, 8), (5, 8), (5, 9), (5, 10)}


@pytest.mark.parametrize("seed", range(4))
def test_paths_join_through_every_room_and_make_no_knots(outdoors, seed):
    level = quest(seed)
    paved = np.zeros(level.tiles.shape, bool)
    for _, name, row, col, *_ in instances(level, load_theme(outdoors), role="floor"):
        paved[row, col] = "road" in name
    assert not (paved[1:, 1:] & paved[1:, :-1] & paved[:-1, 1:] & paved[:-1, :-1]).any()
    rectangles = [room for room in level.rooms if len(room.cells) == np.prod(room.bounds.shape)]
    crossed = [room for room in rectangles if len(room.doorways) > 1]
    assert crossed
    for room in crossed:
        in_room = set(map(tuple, room.cells.tolist()))
        for row, col in room.doorways.tolist():
            assert any(paved[cell] for cell in in_room if abs(cell[0] - row) + abs(cell[1] - col) == 1)
