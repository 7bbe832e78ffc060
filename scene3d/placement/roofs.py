"""Where the ridges of two roofs meet."""

from dataclasses import replace

import numpy as np

from scene3d.level import Tile
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch, only
from scene3d.placement.sides import EAST_SIDE, SOUTH_SIDE, STEPS
from scene3d.placement.walls import Walls


def cross_gables(walls: Walls, roofs: Batch) -> Batch:
    """The same roofs once more, turned a quarter, wherever a neighbour's ridge runs into their side."""
    runs_east = roofs.yaw[:, None] % 180 == 0
    along = np.where(runs_east, STEPS[EAST_SIDE], STEPS[SOUTH_SIDE])
    across = along[:, ::-1]
    is_met = _has_a_ridge(walls, roofs.cells + across, along) | _has_a_ridge(walls, roofs.cells - across, along)
    return only(replace(roofs, yaw=(roofs.yaw + 90) % 360), is_met)


def _has_a_ridge(walls: Walls, cells: Cells, to_the_street: Cells) -> Mask:
    """Whether each is a house with floor at plus or minus `to_the_street`. Its ridge runs along that street."""
    patch = walls.patch
    is_a_house = (patch.tiles[patch.in_window(cells)] == Tile.WALL) & ~walls.are_recurring(cells)
    ahead, behind = (patch.tiles[patch.in_window(cells + step)] for step in (to_the_street, -to_the_street))
    return is_a_house & ((ahead == Tile.FLOOR) | (behind == Tile.FLOOR))
