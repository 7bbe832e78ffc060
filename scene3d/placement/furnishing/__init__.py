"""Furniture: what stands in a region, and the boxes of it that are solid."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement.batch import Batch
from scene3d.themes.theme import Theme


def place_furniture(level: Level, theme: Theme, region: Region) -> list[Batch]:
    return []


def furniture_solids(level: Level, theme: Theme, region: Region) -> NDArray[np.float64]:
    """(n, 2, 3): the low and the high corner of each solid piece that reaches into the region."""
    return np.empty((0, 2, 3))
