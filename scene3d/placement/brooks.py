"""Brooks: a row of water tiles along one side of a room, from wall to wall."""

from collections.abc import Iterator

import numpy as np

from scene3d.level import Level, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import EAST_SIDE, SOUTH_SIDE, STEPS
from scene3d.themes.prefab import Prefab

NARROWEST, LONGEST = 3, 9  # cells, of a room that has one


def place_brooks(patch: Patch, brook: Prefab, is_free: Mask) -> Iterator[Batch]:
    """On those of the region's cells that are free. A waterfall may stand in the first cell of each."""
    falls = [prop for prop in patch.theme.of_role("prop") if prop.on == "brook"]
    for room in patch.style_map.rooms[0]:
        if course := _course(patch.level, room, brook.chance):
            cells, side = course
            is_placed = np.array([patch.region.contains(Region.around(cell)) for cell in cells.tolist()])
            is_placed[is_placed] = is_free[patch.at(cells[is_placed])]
            yield patch.facing(brook, cells[is_placed], np.full(is_placed.sum(), side), 0.0)
            source, downstream = cells[:1][is_placed[:1]], SOUTH_SIDE if side % 2 else EAST_SIDE
            picked = CellHash(patch.level.seed, "waterfall", source).by_chance([fall.chance for fall in falls] or [0])
            for fall, own_cells in split_by_prefab(falls, picked, source):
                yield patch.facing(fall, own_cells, np.array([downstream]), 0.0)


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
