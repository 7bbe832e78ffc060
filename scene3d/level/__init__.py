"""Levels: a grid of tiles with a start and a goal, the searches on it, and its map files."""

from scene3d.level.level import Level
from scene3d.level.maps.loading import load_map
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Tile

__all__ = ["Cell", "Level", "Region", "Tile", "load_map"]
