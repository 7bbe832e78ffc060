"""The cells of open ground that a tree or a boulder may fill. They lie on a lattice, so there is always a way round."""

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.tile import WALL, Mask, count_around
from scene3d.placement.sides import INNER, dilated

# In cells.
SPACING, SPACING_ON_A_PLAIN = 2, 4  # on a plain nothing hides them, so as many would slow every frame
NEAR_A_WALL = 4
FIRST_VIEW = 2  # round the start


def clearings(level: Level, region: Region, is_open: Mask) -> Mask:
    """`is_open` has a ring of cells around the region. A clearing has open floor on all eight sides."""
    is_clearing = (count_around(is_open) == 9)[INNER]
    if not is_clearing.any():
        return is_clearing
    spacing = np.where(_is_near_a_wall(level, region), SPACING, SPACING_ON_A_PLAIN)
    rows, cols = np.ogrid[region.top : region.bottom, region.left : region.right]
    is_clearing &= (rows % spacing == 0) & (cols % spacing == 0)
    is_clearing[Region.around(level.start, FIRST_VIEW).clipped(region).within(region)] = False
    return is_clearing


def _is_near_a_wall(level: Level, region: Region) -> Mask:
    return dilated(level.window(region.grown(NEAR_A_WALL)) == WALL, NEAR_A_WALL)
