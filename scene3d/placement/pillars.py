"""Pillars, at the corners of walls."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.level.tile import Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import OUTWARD, STEPS, each_side
from scene3d.placement.walls import Walls


def place_pillars(walls: Walls) -> Iterator[Batch]:
    """Each belongs to the wall cell whose corner it is on or, in a room's corner, to the one behind it."""
    patch = walls.patch
    pillars = patch.theme.of_role("pillar")
    if not pillars or patch.theme.has_joined_walls:
        return
    owners, corners = each_side(wall_corners(patch)[patch.is_wall])
    cells = patch.cells(patch.is_wall).take(owners, axis=0)
    next_sides = (corners + 1) % 4  # corner n lies between side n and the next
    across = cells + STEPS[corners] + STEPS[next_sides]  # the floor whose style the pillar has
    picked = patch.pick(pillars, CellHash(patch.level.seed, "pillar", cells, corners), across)
    for pillar, own_cells, outwards in split_by_prefab(pillars, picked, cells, OUTWARD[corners] + OUTWARD[next_sides]):
        positions = patch.layout.to_world(own_cells) + outwards * (patch.theme.cell_size / 2 - pillar.structure.inset)
        yield Batch(pillar, own_cells, positions, np.zeros(len(own_cells)))


def wall_corners(patch: Patch) -> NDArray[np.uint8]:
    """For each cell, a bit for each corner where two faces meet. Bit 0 is the north-east one."""
    bits = np.zeros(patch.region.shape, np.uint8)
    top, left, bottom, right = patch.region

    def is_floor(step: NDArray[np.intp]) -> Mask:
        """For each cell of the region, whether there is floor one such step away."""
        row, col = np.subtract(step, patch.window[:2]).tolist()
        return patch.tiles[top + row : bottom + row, left + col : right + col] == Tile.FLOOR

    for corner in range(4):
        first, second = STEPS[corner], STEPS[(corner + 1) % 4]
        # With floor across the corner, it juts out if both sides have floor, and is a room's corner if neither has.
        is_corner = is_floor(first + second) & (is_floor(first) == is_floor(second))
        bits |= is_corner.astype(np.uint8) << corner
    return bits
