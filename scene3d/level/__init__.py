"""Levels: a grid of tiles with a start, a goal, rooms and things, and the searches on it."""

from scene3d.level.building import Building, as_building
from scene3d.level.flights import Flight, Place
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.rooms import Room
from scene3d.level.things import Thing
from scene3d.level.tile import Tile

__all__ = ["Building", "Cell", "Flight", "Level", "Place", "Region", "Room", "Thing", "Tile", "as_building"]
