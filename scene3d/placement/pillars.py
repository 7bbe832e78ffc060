"""Pillars, at the corners of walls."""

from collections.abc import Iterator, Sequence

import numpy as np

from scene3d.level.tile import Cells
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Indices, Patch, split_by_prefab
from scene3d.placement.sides import FACING_YAW, OUTWARD, STEPS, clockwise, each_side
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab


def place_pillars(walls: Walls) -> Iterator[Batch]:
    """Each belongs to the wall cell whose corner it is on or, in a room's corner, to the one behind it."""
    patch = walls.patch
    pillars = patch.theme.of_role("pillar")
    if not pillars or patch.theme.has_joined_walls:
        return
    has_pillars = patch.is_wall & ~walls.is_block_among_panels
    owners, corners = each_side(patch.corners[has_pillars])
    cells = patch.cells(has_pillars).take(owners, axis=0)
    is_inner = (patch.floor_sides[has_pillars][owners] & (1 << corners)) == 0
    for kind, is_of_kind in ("inner", is_inner), ("outer", ~is_inner):
        suited = [pillar for pillar in pillars if pillar.structure.corners in (kind, "all")]
        yield from _at_corners(patch, suited, cells[is_of_kind], corners[is_of_kind])


def _at_corners(patch: Patch, pillars: Sequence[Prefab], cells: Cells, corners: Indices) -> Iterator[Batch]:
    if not pillars:
        return
    next_sides = clockwise(corners)
    across = cells + STEPS[corners] + STEPS[next_sides]  # the floor whose style the pillar has
    picked = patch.pick(pillars, CellHash(patch.level.seed, "pillar", cells, corners), across)
    columns = cells, corners, OUTWARD[corners] + OUTWARD[next_sides]
    for pillar, own_cells, own_corners, outwards in split_by_prefab(pillars, picked, *columns):
        positions = patch.layout.to_world(own_cells) + outwards * (patch.theme.cell_size / 2 - pillar.structure.inset)
        yaw = FACING_YAW[own_corners] if pillar.structure.fit == "bend" else np.zeros(len(own_cells))
        yield Batch(pillar, own_cells, positions, yaw)
