"""What a cell can be, and what can be said of a cell from its neighbours."""

from enum import IntEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from scene3d.level.region import Cell


class Tile(IntEnum):
    FLOOR = 0
    WALL = 1
    EMPTY = 2


# Plain numbers for arrays and kernels: NumPy widens a uint8 array to int64 before comparing it with an enum.
FLOOR, WALL, EMPTY = (tile.value for tile in Tile)

Grid = NDArray[np.uint8]  # [row, col]
Mask = NDArray[np.bool_]  # [row, col]
Cells = NDArray[np.signedinteger[Any]]  # (n, 2) row, col
_Array = TypeVar("_Array", bound=np.ndarray)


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


def full_squares(mask: Mask) -> Mask:
    """For each square of 2x2 cells, by its top left cell, whether all of it is in the mask. One row and column less."""
    return mask[:-1, :-1] & mask[1:, :-1] & mask[:-1, 1:] & mask[1:, 1:]


def quads(mask: Mask) -> tuple[Mask, ...]:
    """Views of the four cells round each point where cells meet."""
    return mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]


def wide_cells(mask: Mask) -> Mask:
    """Those that are part of a square of two by two."""
    is_wide, is_square = np.zeros_like(mask), full_squares(mask)
    for part in quads(is_wide):
        part |= is_square
    return is_wide


def rim(grid: np.ndarray) -> np.ndarray:
    """The values along the four edges."""
    return np.concatenate([grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]])


def bounding_box(mask: Mask) -> tuple[slice, slice]:
    """The rows and the columns that hold the mask's cells; all of them if it has none."""

    def extent(is_used: Mask) -> slice:
        return slice(int(is_used.argmax()), len(is_used) - int(is_used[::-1].argmax()))

    return extent(np.asarray(mask.any(axis=1))), extent(np.asarray(mask.any(axis=0)))


def highest_cell(values: np.ndarray) -> Cell:
    """The first cell, in reading order, that has the highest value. Of a mask, that is its first cell."""
    return divmod(int(values.argmax()), values.shape[1])


def to_cells(indices: NDArray[np.integer], width: int) -> Cells:
    """Rows and columns from indices into a flattened grid."""
    cells = np.empty((len(indices), 2), np.int32)
    np.divmod(indices, width, out=(cells[:, 0], cells[:, 1]), casting="unsafe")
    return cells


def cells_of(mask: Mask) -> Cells:
    """The cells of a mask, in reading order."""
    return to_cells(np.flatnonzero(mask), mask.shape[1])


def read_only(array: _Array) -> _Array:
    array.flags.writeable = False
    return array


def rectangles(mask: Mask) -> NDArray[np.intp]:
    """(n, 4) top, left, bottom, right: the runs of each row, joined to equal runs in the rows below."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    rows, cols = np.nonzero(padded[:, 1:] != padded[:, :-1])
    runs = np.stack([rows[::2], cols[::2], rows[::2] + 1, cols[1::2]], axis=1)  # each run has two edges
    tops, lefts, _, rights = runs.T
    runs = runs[np.lexsort((tops, rights, lefts))]  # so that the runs of one rectangle follow each other
    one_row_down = (1, 0, 1, 0)
    is_first = np.ones(len(runs) + 1, bool)
    is_first[1:-1] = (np.diff(runs, axis=0) != one_row_down).any(axis=1)
    joined, last_runs = runs[is_first[:-1]], runs[is_first[1:]]
    joined[:, 2] = last_runs[:, 2]  # the bottom
    return joined
