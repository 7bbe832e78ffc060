"""Which joined piece, turned which way, meets the neighbours of a wall or a road."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Cells
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import ALL_SIDES
from scene3d.themes.prefab import Prefab, rotated_sides

RotatedPiece = tuple[Prefab, int]  # by so many quarter turns


def place_joined(
    patch: Patch, pieces: tuple[Prefab, ...], cells: Cells, neighbours: NDArray[np.uint8], purpose: str
) -> Iterator[Batch]:
    """`neighbours` has for each cell the sides that its piece has to reach."""
    picked, yaw = np.zeros(len(cells), np.intp), np.zeros(len(cells))
    for mask in np.flatnonzero(np.bincount(neighbours)).tolist():
        alike = np.flatnonzero(neighbours == mask)
        fitting = pieces_for(pieces, mask)
        hashes = CellHash(patch.level.seed, purpose, cells.take(alike, axis=0))
        choice = hashes.by_weight([piece.weight for piece, _ in fitting])
        picked[alike] = np.array([pieces.index(piece) for piece, _ in fitting])[choice]
        yaw[alike] = np.array([90.0 * quarters for _, quarters in fitting])[choice]
    for piece, own_cells, own_yaw in split_by_prefab(pieces, picked, cells, yaw):
        yield Batch(piece, own_cells, patch.layout.to_world(own_cells), own_yaw)


def pieces_for(walls: tuple[Prefab, ...], neighbours: int) -> list[RotatedPiece]:
    """The pieces that reach the most of these sides, with the fewest arms to spare. All have the same arms."""
    arms = arms_table(tuple(wall.structure.arms for wall in walls))[neighbours]
    return [
        (wall, quarters)
        for wall in walls
        for quarters in range(4)
        if rotated_sides(wall.structure.arms, quarters) == arms
    ]


@lru_cache(maxsize=16)
def arms_table(available: tuple[int, ...]) -> tuple[int, ...]:
    """For each mask of neighbouring walls, the arms of the piece that stands there."""
    shapes = sorted({rotated_sides(arms, quarters) for arms in available for quarters in range(4)})

    def best(wanted: int) -> int:
        return min(shapes, key=lambda arms: ((wanted & ~arms).bit_count(), arms.bit_count()))

    return tuple(best(wanted) for wanted in range(ALL_SIDES + 1))
