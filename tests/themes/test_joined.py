"""Joined walls: each cell gets the piece and the turn that its neighbours call for."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import TILE, distances, instances, world_triangles, write_kit, write_model

from scene3d import Scene3DError, load_theme
from scene3d.placement import wall_boxes

PLAN = """
    ..#..#.
    ..#....
    #####..
    ..#.#..
    .####..
"""
RUN, SOUTH, NORTH = ((-2, 0, -0.5), (2, 3, 0.5)), ((-0.5, 0, 0.5), (0.5, 3, 2)), ((-0.5, 0, -2), (0.5, 3, -0.5))
WEST = ((-2, 0, -0.5), (0.5, 3, 0.5))
PIECES = {
    "straight": [RUN],
    "corner": [WEST, SOUTH],
    "t": [RUN, SOUTH],
    "crossing": [RUN, SOUTH, NORTH],
    "end": [WEST],
    "lone": [((-0.5, 0, -0.5), (0.5, 3, 0.5))],
}


def joined_theme(folder, pieces, **oddity):
    for index, piece in enumerate(pieces):
        write_model(folder / f"{piece}.obj", PIECES[piece], quarters=index + 1, **oddity)
    toml = "".join(f'[[wall]]\nmodel = "{piece}.obj"\npiece = "{piece}"\n' for piece in pieces)
    return load_theme(write_kit(folder, {"floor": TILE}, toml), cell_size=1)


@pytest.mark.parametrize(
    ("pieces", "oddity"),
    [(PIECES, {}), (PIECES, {"unit": 100, "pivot": (700, 50, -300)}), (PIECES, {"z_up": True}), (["straight"], {})],
)
def test_the_models_stand_exactly_where_collision_says_that_walls_are(tmp_path, pieces, oddity):
    level, theme = drawn(PLAN), joined_theme(tmp_path, pieces, **oddity)
    triangles, boxes = world_triangles(level, theme), wall_boxes(level, theme, level.region)
    assert (theme.wall_width, theme.wall_height) == pytest.approx((0.25, 0.75))
    for x in np.arange(7).repeat(3) - 3 + np.tile([-0.47, 0.013, 0.47], 7):
        for z in np.arange(5).repeat(3) - 2 + np.tile([-0.47, 0.029, 0.47], 5):
            blocks = ((boxes[:, :2] < (x, z)) & (boxes[:, 2:] > (x, z))).all(axis=1).any()
            assert bool(len(distances(triangles, np.array([x, 2, z]), np.array([0, -1, 0])))) == blocks, (x, z)


def test_each_cell_gets_its_piece_and_a_floor(tmp_path):
    level, theme = drawn(PLAN), joined_theme(tmp_path, PIECES)
    pieces = {(row, col): name for _, name, row, col, *_ in instances(level, theme, role="wall")}
    cells = (1, 2), (2, 4), (4, 2), (2, 2), (2, 0), (0, 5)
    assert [pieces[cell] for cell in cells] == list(PIECES)
    assert len(instances(level, theme, role="floor")) == level.tiles.size


def test_joined_walls_need_a_straight_piece(tmp_path):
    with pytest.raises(Scene3DError, match='piece = "straight"'):
        joined_theme(tmp_path, ["corner"])
