"""Levels: a grid of tiles with a start and a goal, and the searches on it."""

from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Tile

__all__ = ["Cell", "Level", "Region", "Tile"]
