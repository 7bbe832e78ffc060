"""Coordinates, and the boxes that block a player."""

import numpy as np
import pytest
from support.levels import level as drawn

from scene3d import Level, Tile, load_theme
from scene3d.placement import Layout, blocking_boxes, floor_boxes, start_heading, wall_boxes


@pytest.fixture(scope="module")
def theme():
    return load_theme("classic", cell_size=3)


def test_cells_go_to_world_space_and_back(theme):
    layout = Layout(drawn("..... ....."), theme)
    assert layout.to_world((0, 0)).tolist() == [-6, 0, 1.5]
    assert [layout.to_cell(x, z) for x, z in ((-6, 1.5), (7.4, -2.9), (7.6, 3.1))] == [(0, 0), (1, 4), (-1, 5)]


@pytest.mark.parametrize(
    ("boxes_of", "tiles"),
    [(wall_boxes, [Tile.WALL]), (floor_boxes, [Tile.FLOOR, Tile.WALL]), (blocking_boxes, [Tile.WALL, Tile.EMPTY])],
)
def test_boxes_cover_each_of_their_cells_once(theme, boxes_of, tiles):
    level = Level(np.random.default_rng(1).integers(0, 3, (9, 13)))
    region = level.region.grown(2)
    boxes = boxes_of(level, theme, region)
    centres = Layout(level, theme).to_world(np.indices(region.shape).transpose(1, 2, 0) - 2)[..., None, ::2]
    counts = ((boxes[:, :2] < centres) & (centres < boxes[:, 2:])).all(axis=-1).sum(axis=-1)
    assert np.array_equal(counts, np.isin(level.window(region), tiles))


def test_a_straight_wall_is_one_box(theme):
    level = drawn("##. ##. ##.")
    assert wall_boxes(level, theme, level.region).tolist() == [[-4.5, -4.5, 1.5, 4.5]]


def test_the_player_starts_facing_down_the_longest_corridor():
    tiles = drawn("###.# ....# ###.#").tiles
    assert start_heading(Level(tiles, start=(1, 3))) == 270
