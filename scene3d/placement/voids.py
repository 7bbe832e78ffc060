"""The empty cells that a player can look across."""

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.tile import EMPTY, FLOOR, WALL, Mask, count_sides

FARTHEST = 16  # steps from the floor; farther off, a gap in the ceiling is lost in the fog


def open_voids(level: Level, region: Region) -> Mask:
    """[row, col] for a region: the level's empty cells that no wall separates from a floor nearby."""
    is_empty = level.window(region) == EMPTY
    if level.is_as_generated or not is_empty.any():  # a generated level is closed by walls
        return np.zeros_like(is_empty)
    window = region.grown(FARTHEST).clipped(level.region)
    tiles = level.window(window)
    is_reached, is_open = tiles == FLOOR, tiles != WALL
    for _ in range(FARTHEST):
        frontier = is_open & ~is_reached & (count_sides(is_reached) > 0)
        if not frontier.any():
            break
        is_reached |= frontier
    return is_empty & is_reached[region.within(window)]
