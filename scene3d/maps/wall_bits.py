"""Mazes that are stored as one number for each room, with a bit for each of its four walls."""

from collections.abc import Sequence

import numpy as np

from scene3d.level.tile import Grid, Mask

WALL_BITS = 1, 2, 4, 8  # north, east, south and west, in their usual order
_MIN_SHAPES = 5  # distinct numbers; with fewer, the bits could agree by chance


def are_wall_bits(numbers: Grid, bits: Sequence[int] = WALL_BITS) -> bool:
    """Whether each room agrees with its neighbours on the walls between them."""
    north, east, south, west = _walls(numbers, bits)
    agree = (east[:, :-1] == west[:, 1:]).all() and (south[:-1] == north[1:]).all()
    return bool(agree) and len(np.unique(numbers)) >= _MIN_SHAPES


def to_tiles(numbers: Grid) -> Grid:
    """Each post, wall and room becomes a cell."""
    north, east, south, west = _walls(numbers, WALL_BITS)
    height, width = numbers.shape
    tiles = np.ones((2 * height + 1, 2 * width + 1), np.uint8)
    tiles[1::2, 1::2] = north & east & south & west  # a room with no way in is rock
    tiles[:-1:2, 1::2] = north
    tiles[1::2, :-1:2] = west
    tiles[-1, 1::2] = south[-1]
    tiles[1::2, -1] = east[:, -1]
    return tiles


def _walls(numbers: Grid, bits: Sequence[int]) -> list[Mask]:
    return [(numbers & bit) > 0 for bit in bits]
