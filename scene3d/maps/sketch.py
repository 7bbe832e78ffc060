"""What every reader of a map file returns."""

from typing import NamedTuple

import numpy as np

from scene3d.level.tile import FLOOR, Cells, Grid, cells_of

MAX_FILE_BYTES = 512 * 2**20
START, GOAL, ROUTE = 3, 4, 5  # marks on floor cells, numbered on from the tiles

_NO_CELLS = np.empty((0, 2), np.int32)


class Sketch(NamedTuple):
    """A map as its file gives it: the tiles, and however many starts and goals are marked."""

    tiles: Grid
    starts: Cells = _NO_CELLS
    goals: Cells = _NO_CELLS
    seed: int = 0
    has_entrances: bool = True  # False for a format in which a gap in the outer wall means nothing

    @classmethod
    def from_marks(cls, marks: Grid) -> "Sketch":
        """From a grid of tiles and marks. Any number from ROUTE up is plain floor."""
        return cls(np.where(marks < START, marks, FLOOR), cells_of(marks == START), cells_of(marks == GOAL))
