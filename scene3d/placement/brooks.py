"""Brooks: a row of water tiles along one side of a room, from wall to wall."""

import numpy as np

from scene3d.level import Level, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch
from scene3d.placement.sides import STEPS
from scene3d.themes.prefab import Prefab

NARROWEST, LONGEST = 3, 9  # cells, of a room that has one


def place_brooks(patch: Patch, brook: Prefab, is_free: Mask) -> list[Batch]:
    """On those of the region's cells that are free."""
    batches = []
    for room in patch.style_map.rooms[0]:
        if course := _course(patch.level, room, brook.chance):
            cells, side = course
            is_brook = np.zeros_like(is_free)
            is_brook[patch.at(cells[((cells >= patch.region[:2]) & (cells < patch.region[2:])).all(axis=1)])] = True
            cells = patch.cells(is_brook & is_free)
            batches.append(patch.facing(brook, cells, np.full(len(cells), side), 0.0))
    return batches


def _course(level: Level, room: Room, chance: float) -> tuple[Cells, int] | None:
    """Its cells and its side of the room. It has only walls behind it and at its ends, so no way crosses it."""
    hashes = CellHash(level.seed, "brook", room.cells[:1])
    if hashes.choice[0] >= chance or min(room.bounds.shape) < NARROWEST or max(room.bounds.shape) > LONGEST:
        return None
    window = room.bounds.grown(1)
    is_wall = level.window(window) == Tile.WALL
    for side in (np.arange(4) + int(4 * hashes.rotation[0])) % 4:
        depths = room.cells @ STEPS[side]
        cells, along = room.cells[depths == depths.max()], np.abs(STEPS[side][::-1])
        around = np.vstack([cells + STEPS[side], cells[0] - along, cells[-1] + along])
        is_unbroken = len(cells) == (cells[-1] - cells[0]).sum() + 1 >= NARROWEST
        has_an_end = any(end in map(tuple, cells.tolist()) for end in (level.start, level.goal))
        if is_unbroken and not has_an_end and is_wall[tuple((around - window[:2]).T)].all():
            return cells, int(side)
    return None
