"""What every reader of a map file returns."""

from typing import NamedTuple

import numpy as np

from scene3d.level.tile import Cells, Grid

_NO_CELLS = np.empty((0, 2), np.int32)


class Sketch(NamedTuple):
    """A map as its file gives it: the tiles, and however many starts and goals are marked."""

    tiles: Grid
    starts: Cells = _NO_CELLS
    goals: Cells = _NO_CELLS
    seed: int = 0
