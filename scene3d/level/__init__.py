"""Levels: a grid of tiles with a start, a goal, rooms and things, and the searches on it."""

from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.rooms import Room
from scene3d.level.things import Thing
from scene3d.level.tile import Tile

__all__ = ["Cell", "Level", "Region", "Room", "Thing", "Tile"]
