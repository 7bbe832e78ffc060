"""A cell's four sides, numbered north, east, south, west. A set of sides is a mask with bit `1 << side`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

STEPS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])  # row, col
OUTWARD = np.array([(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)], float)  # x, y, z
FACING_YAW = np.array([180.0, 270.0, 0.0, 90.0])  # turns a prefab's front, which is south, to each side

ALL_SIDES = 0b1111


def opposite(sides: NDArray[np.intp]) -> NDArray[np.intp]:
    return (sides + 2) % 4


def sides_with(mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each cell but the outer ring, the sides on which its neighbour is in `mask`."""
    bits: NDArray[Any] = mask.view(np.uint8)
    return bits[:-2, 1:-1] | bits[1:-1, 2:] << 1 | bits[2:, 1:-1] << 2 | bits[1:-1, :-2] << 3


def each_side(masks: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For every bit that is set: the index of its mask, and its side."""
    bits = np.flatnonzero(np.unpackbits(masks, bitorder="little").view(bool))
    return bits >> 3, bits & 7
