"""What every reader of a map file returns."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.region import Cell
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.tile import FLOOR, Cells, Grid, cells_of
from scene3d.maps.meanings import GOAL, START, Meaning

MAX_FILE_BYTES = 512 * 2**20

_NO_CELLS = np.empty((0, 2), np.int32)


class Sketch(NamedTuple):
    """A map as its file gives it: the tiles, however many starts and goals are marked, and what else it says."""

    tiles: Grid
    starts: Cells = _NO_CELLS
    goals: Cells = _NO_CELLS
    seed: int = 0
    has_entrances: bool = True  # False for a format in which a gap in the outer wall means nothing
    placed: tuple[CellTable[Meaning], ...] = ()  # things and styles; on one cell, those of an earlier table come first
    notes: tuple[str, ...] = ()  # what was assumed or left out
    unused_signs: tuple[str, ...] = ()  # those of the user's legend that the map does not have
    rooms: GivenRooms | None = None
    ends: Mapping[str, Cell] = MappingProxyType({})  # a "start" or "goal" that is given by its cell, on any tile
    above: tuple["Sketch", ...] = ()  # the further storeys of a building

    def with_notes_first(self, *notes: str) -> "Sketch":
        return self._replace(notes=(*notes, *self.notes))

    @classmethod
    def from_marks(cls, marks: Grid) -> "Sketch":
        """From a grid of tiles and marks. Any number from ROUTE up is plain floor."""
        return cls(np.where(marks < START, marks, FLOOR), cells_of(marks == START), cells_of(marks == GOAL))
