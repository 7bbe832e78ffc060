"""Cells to world space and back: the one place that converts coordinates."""

from math import floor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level import Cell, Level
from scene3d.themes.theme import Theme

Numbers = TypeVar("Numbers", float, NDArray[Any])
Footprints = NDArray[np.float64]  # (n, 4): low x, low z, high x, high z


class Layout:
    """The level is centred on the origin, with row 0 at the north (+z) and column 0 at the west (-x).

    Grid coordinates are fractions of cells from the north-west corner: cell (0, 0) spans 0 to 1 both ways.
    """

    def __init__(self, level: Level, theme: Theme) -> None:
        self.cell_size, self.shape = theme.cell_size, level.region.shape
        self._half_height, self._half_width = level.height / 2, level.width / 2  # the offset correction

    def from_grid(self, row: Numbers, col: Numbers) -> tuple[Numbers, Numbers]:
        """x, z."""
        return (col - self._half_width) * self.cell_size, (self._half_height - row) * self.cell_size

    def to_grid(self, x: Numbers, z: Numbers) -> tuple[Numbers, Numbers]:
        """row, col."""
        return self._half_height - z / self.cell_size, x / self.cell_size + self._half_width

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(..., 2) row, col -> (..., 3): the cells' centres, on the floor."""
        centres = np.asarray(cells) + 0.5  # the centring correction
        positions = np.zeros((*centres.shape[:-1], 3))
        positions[..., 0], positions[..., 2] = self.from_grid(centres[..., 0], centres[..., 1])
        return positions

    def to_cell(self, x: float, z: float) -> Cell:
        row, col = self.to_grid(x, z)
        return floor(row), floor(col)
