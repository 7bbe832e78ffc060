"""Carpets and marked bays are put together from tiles, to fit what stands on them."""

from itertools import product

import numpy as np
import pytest
from support.furniture import faults, pieces, rooms_table, write_furnished_kit
from support.levels import level as drawn

import scene3d
from scene3d.level import Region
from scene3d.themes.supplies import MAT_TILES

HALL = "########## #......### #.......SG #......### ##########"
DOOR_IN_A_CORNER = "########## #.......SG #......### #......### ##########"


def theme_with(folder, at, margin=1, before=""):
    tables = f"""
        [supplies]
        pieces = "mat"
        mat = "blue"
        trim = "white"
        [arrangements.shown]
        main = "statue"
        at = "{at}"
        mat = {margin}
        most = 1
        [uses.test]
        holds = {{ {before} shown = 1 }}
    """ + rooms_table("test")
    return scene3d.load_theme(write_furnished_kit(folder, tables=tables))


def mat_and_statue(level, theme):
    found = [piece for piece in pieces(level, theme) if level.room_at(piece.cell)]
    [statue] = [piece for piece in found if piece.name == "statue"]
    return [piece for piece in found if piece.name in MAT_TILES], statue


def extent(tiles):
    return np.min([tile.low[::2] for tile in tiles], axis=0), np.max([tile.high[::2] for tile in tiles], axis=0)


def test_the_tiles_fill_a_rectangle_round_the_group_and_only_its_rim_has_a_border(tmp_path):
    tiles, statue = mat_and_statue(drawn(HALL), theme_with(tmp_path, "centre"))
    low, high = extent(tiles)
    assert (low < statue.low[::2] - 1).all() and (high > statue.high[::2] + 1).all()
    assert sum(np.prod((tile.high - tile.low)[::2]) for tile in tiles) == pytest.approx(np.prod(high - low), rel=0.01)
    for tile in tiles:
        for mesh in (mesh for mesh in tile.prefab.meshes if mesh.material.color[0] > 0.5):
            x, _, z = mesh.positions.T
            points = tile.position[::2] + np.outer(x, (-tile.front[2], tile.front[0])) - np.outer(z, tile.front[::2])
            assert np.minimum(points - low, high - points).min(axis=1).max() < 0.3
    assert sum(tile.name == "rug_corner" for tile in tiles) == 4


@pytest.mark.parametrize(("plan", "is_a_runner"), [(HALL, True), (DOOR_IN_A_CORNER, False)])
def test_a_mat_runs_down_the_room_only_to_a_door(tmp_path, plan, is_a_runner):
    theme = theme_with(tmp_path, "head")
    low, high = extent(mat_and_statue(drawn(plan), theme)[0])
    assert ((high - low).max() > 4 * theme.cell_size) == is_a_runner


@pytest.mark.parametrize("at", ["centre", "head", "rows"])
def test_no_mat_lies_on_an_end_or_a_thing_and_a_region_has_the_same_mats(tmp_path, at):
    level, theme = scene3d.generate("quest", seed=3), theme_with(tmp_path, at)
    cells = sorted(piece.cell for piece in pieces(level, theme) if piece.name in MAT_TILES)
    assert cells and not set(cells) & {level.start, level.goal, *(thing.cell for thing in level.things)}
    assert faults(level, theme) == {}
    halves = (Region(0, 0, level.height, 15), Region(0, 15, level.height, level.width))
    batches = [
        batch for half in halves for batch in scene3d.place(level, theme, half) if batch.prefab.name in MAT_TILES
    ]
    assert sorted(tuple(cell) for batch in batches for cell in batch.cells.tolist()) == cells


@pytest.mark.parametrize("at", ["head", "wall", "corner", "centre"])
def test_a_small_group_gets_the_smallest_mat_wherever_it_stands(tmp_path, at):
    tiles, statue = mat_and_statue(drawn(DOOR_IN_A_CORNER), theme_with(tmp_path, at, margin=0.05))
    low, high = extent(tiles)
    assert len(tiles) == 4 and (low < statue.position[::2]).all() and (high > statue.position[::2]).all()


def test_no_piece_stands_half_on_a_mat(tmp_path):
    theme = theme_with(tmp_path, "centre", margin=1.5, before="pillars = 1,")
    level, checked = scene3d.generate("quest", width=41, height=31, seed=3), 0
    found = pieces(level, theme)
    for room in level.rooms:
        own = [piece for piece in found if room.mask(Region.around(piece.cell)).any()]
        if tiles := [piece for piece in own if piece.name in MAT_TILES]:
            for pillar in (piece for piece in own if piece.name == "pillar"):
                corners = product(*np.array([pillar.low[::2] + 0.01, pillar.high[::2] - 0.01]).T)
                is_on = [
                    any((it.low[::2] <= at).all() and (it.high[::2] >= at).all() for it in tiles) for at in corners
                ]
                assert len(set(is_on)) == 1
                checked += 1
    assert checked > 3


def test_the_focus_of_a_hall_faces_its_door_down_a_runner_between_the_pillars(tmp_path):
    theme_with(tmp_path, "head", margin=0.5)
    file = tmp_path / "theme.toml"
    text = file.read_text().replace("most = 1", "most = 1\nfocus = true")
    file.write_text(text.replace("shown = 1 }", "shown = 1, pillars = 1 }\nsymmetric = true"))
    level = drawn("########## #......### #.......SG #......### #......### #......### #......### ##########")
    theme = scene3d.load_theme(tmp_path)
    tiles, statue = mat_and_statue(level, theme)
    (_, south), (_, north) = extent(tiles)
    axis = statue.position[2]
    sides = [piece.position[2] - axis for piece in pieces(level, theme) if piece.name == "pillar"]
    assert statue.cell == (2, 1) and (south + north) / 2 == pytest.approx(axis)
    assert len(sides) >= 4 and sorted(sides) == pytest.approx(sorted(-side for side in sides))
