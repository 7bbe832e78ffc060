"""What a cell can be, and what can be said of a cell from its neighbours."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Tile(IntEnum):
    FLOOR = 0
    WALL = 1
    EMPTY = 2


# Plain numbers for arrays and kernels: NumPy widens a uint8 array to int64 before comparing it with an enum.
FLOOR, WALL, EMPTY = (tile.value for tile in Tile)

Grid = NDArray[np.uint8]  # [row, col]
Mask = NDArray[np.bool_]  # [row, col]
Cells = NDArray[np.int32]  # (n, 2) row, col


def count_sides(mask: Mask) -> Grid:
    """For each cell, how many of its four side neighbours are in the mask."""
    count = np.zeros(mask.shape, np.uint8)
    count[1:] += mask[:-1]
    count[:-1] += mask[1:]
    count[:, 1:] += mask[:, :-1]
    count[:, :-1] += mask[:, 1:]
    return count


def count_around(mask: Mask) -> Grid:
    """For each cell, how many of the nine cells around it, itself included, are in the mask."""
    padded = np.pad(mask, 1).view(np.uint8)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    return columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]


def to_cells(indices: NDArray[np.integer], width: int) -> Cells:
    """Rows and columns from indices into a flattened grid."""
    cells = np.empty((len(indices), 2), np.int32)
    np.divmod(indices, width, out=(cells[:, 0], cells[:, 1]), casting="unsafe")
    return cells


def cells_of(mask: Mask) -> Cells:
    """The cells of a mask, in reading order."""
    return to_cells(np.flatnonzero(mask), mask.shape[1])
