"""A cell's four sides, numbered north, east, south, west. A set of sides is a mask with bit `1 << side`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.level.tile import count_around
from scene3d.themes.prefab import ALL_SIDES as ALL_SIDES

NORTH_SIDE, EAST_SIDE, SOUTH_SIDE, WEST_SIDE = range(4)
STEPS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])  # row, col
OUTWARD = np.array([(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)], float)  # x, y, z
FACING_YAW = np.array([180.0, 270.0, 0.0, 90.0])  # turns a prefab's front, which is south, to each side

INNER = np.s_[1:-1, 1:-1]  # of an array that has a ring of cells around a region: the region itself


def opposite(sides: NDArray[np.intp]) -> NDArray[np.intp]:
    return (sides + 2) % 4


def clockwise(sides: NDArray[np.intp]) -> NDArray[np.intp]:
    return (sides + 1) % 4


def sides_with(mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each cell but the outer ring, the sides on which its neighbour is in `mask`."""
    bits: NDArray[Any] = mask.view(np.uint8)
    north, east, south, west = bits[:-2, 1:-1], bits[1:-1, 2:], bits[2:, 1:-1], bits[1:-1, :-2]
    return north | east << 1 | south << 2 | west << 3


def each_side(masks: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For every bit that is set: the index of its mask, and its side."""
    bits = np.flatnonzero(np.unpackbits(masks, bitorder="little").view(bool))
    return bits >> 3, bits & 7  # divmod by the 8 bits of a mask, but faster


def beside(values: NDArray[Any], window: Region, cells: NDArray[Any]) -> NDArray[Any]:
    """(n, 4): of an array for this window, the values to the north, east, south and west of each cell."""
    rows, cols = np.moveaxis(cells[:, None] - window[:2] + STEPS, -1, 0)
    return values[rows, cols]


def diagonal_of(cells: NDArray[Any]) -> NDArray[Any]:
    """(n,) row + col. It changes by one with each step, so a rhythm in it is kept along a wall of either direction."""
    return cells.sum(axis=1)


def dilated(mask: NDArray[np.bool_], reach: int) -> NDArray[np.bool_]:
    """For each cell but the outer `reach` rings, whether one within so many cells is in `mask`."""
    for _ in range(reach):
        mask = count_around(mask)[INNER] > 0
    return mask
