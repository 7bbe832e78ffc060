"""Bridges, which cross straight corridors from the top of one wall to the top of the other."""

from collections.abc import Sequence

import numpy as np

from scene3d.level import Tile
from scene3d.level.tile import Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import EAST_SIDE, INNER, SOUTH_SIDE, diagonal_of, sides_with
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab

APART = 4  # cells along a corridor, at least


def place_bridges(patch: Patch, bridges: Sequence[Prefab]) -> tuple[list[Batch], Mask]:
    """The bridges, and the region's cells that must stay free, as a bridge of this region or the next may end there."""
    ring, tiles = patch.region.grown(1), patch.tiles[patch.region.grown(2).within(patch.window)]
    walls, floors = sides_with(tiles == Tile.WALL), sides_with(tiles == Tile.FLOOR)
    runs_east = (walls == EAST | WEST) & (floors == NORTH | SOUTH)
    runs_north = (walls == NORTH | SOUTH) & (floors == EAST | WEST)
    is_suited = (runs_east | runs_north) & (tiles[INNER] == Tile.FLOOR) & ~patch.level.things.doors.mask(ring)
    cells = np.argwhere(is_suited) + ring[:2]
    from_the_start = np.abs(cells - patch.level.start).sum(axis=1)  # a bridge would fill the first view
    cells = cells[(diagonal_of(cells) % APART == 1) & (from_the_start >= APART)]
    picks = np.full(ring.shape, len(bridges))
    hashes = CellHash(patch.level.seed, "bridge", cells)
    picks[ring.at(cells)] = hashes.by_chance([bridge.chance for bridge in bridges])

    is_built = (picks[INNER] < len(bridges)) & ~patch.near_cover(1)
    sides = np.where(runs_east[INNER][is_built], SOUTH_SIDE, EAST_SIDE)
    split = split_by_prefab(bridges, picks[INNER][is_built], patch.cells(is_built), sides)
    batches = [patch.facing(bridge, own_cells, own_sides, 0.0) for bridge, own_cells, own_sides in split]
    return batches, sides_with(picks < len(bridges)) > 0
