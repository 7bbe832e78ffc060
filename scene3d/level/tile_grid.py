"""The part of a Level that knows only tiles: reading them, and the ways through them."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level.checks import check_cell, check_grid, check_max_steps, check_pair
from scene3d.level.paths import Paths
from scene3d.level.region import Cell, Region
from scene3d.level.search import Flood
from scene3d.level.tile import EMPTY, FLOOR, Cells, Grid, Tile, cells_of, count_sides, read_only


class TileGrid:
    """An edited copy shares the original's array, `_base`, and keeps the few cells that differ in `_edits`."""

    def __init__(self, grid: ArrayLike) -> None:
        self._base = check_grid(grid)
        self._edits: dict[Cell, int] = {}

    @property
    def tiles(self) -> Grid:
        """Read-only [row, col] values of `Tile`."""
        self._apply_edits()
        return self._base

    @property
    def width(self) -> int:
        return self._base.shape[1]

    @property
    def height(self) -> int:
        return self._base.shape[0]

    @property
    def region(self) -> Region:
        return Region(0, 0, self.height, self.width)

    def tile(self, cell: Cell) -> Tile:
        """The tile on one cell; EMPTY outside the level."""
        row, col = check_pair(cell, "cell")
        if not (0 <= row < self.height and 0 <= col < self.width):
            return Tile.EMPTY
        return Tile(self._edits.get((row, col), self._base[row, col]))

    def window(self, region: Region) -> Grid:
        """A copy of the tiles in a region, EMPTY outside the level, at a cost that does not grow with the level."""
        tiles = np.full(region.shape, EMPTY, np.uint8)
        inside = region.clipped(self.region)
        tiles[inside.within(region)] = self._base[inside.within(self.region)]
        top, left, bottom, right = region
        for (row, col), tile in self._edits.items():
            if top <= row < bottom and left <= col < right:
                tiles[row - top, col - left] = tile
        return tiles

    def path(self, a: Cell, b: Cell, *, max_steps: int | None = None) -> Cells | None:
        """(n, 2) a shortest walk from `a` to `b`, both included; None if there is none.

        Walks to the same `b` share one search, and a short one costs the same on a level of any size.
        `max_steps` is for chasers: it gives only the first steps, and from far away they may lead to where `b` was a
        moment ago. That spares a whole search each time that `b` moves.
        """
        a, b = check_cell(a, self._base.shape, "cell"), check_cell(b, self._base.shape, "cell")
        if max_steps is not None:
            max_steps = check_max_steps(max_steps)
        if self._edits.get(a, self._base.item(a)) != FLOOR or self._edits.get(b, self._base.item(b)) != FLOOR:
            return None
        if max_steps is None:
            return self._paths.shortest(self.window, a, b)
        return self._paths.next_steps(self.window, a, b, max_steps)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self.region)

    def distances(self, cell: Cell) -> NDArray[np.int32]:
        """[row, col] steps from `cell`; -1 where no walk leads."""
        cell = check_cell(cell, self._base.shape, "cell")
        if self.tiles[cell] != FLOOR:
            return np.full(self._base.shape, -1, np.int32)
        return Flood(self.tiles == FLOOR, cell).distances()

    @cached_property
    def dead_ends(self) -> Cells:
        """(n, 2) floor cells with one way out, in reading order."""
        floor = self.tiles == FLOOR
        return read_only(cells_of(floor & (count_sides(floor) == 1)))

    @cached_property
    def junctions(self) -> Cells:
        """(n, 2) floor cells with three or four ways out, in reading order."""
        floor = self.tiles == FLOOR
        return read_only(cells_of(floor & (count_sides(floor) >= 3)))

    def _apply_edits(self) -> None:
        if self._edits:
            self._base, self._edits = read_only(self.window(self.region)), {}
