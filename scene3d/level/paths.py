"""Shortest walks for a running game, where many ask the way to the same cell.

A search spreads from the target, only as far as it has been asked, and is kept for the next question.
"""

from array import array
from collections.abc import Callable
from math import prod

import numpy as np

from scene3d.level.frontier import LAP, NO_LIMIT, REACHED, FrontierSearch
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Cells, Grid

Window = Callable[[Region], Grid]  # a copy of the tiles in a region, as `Level.window` gives

KEPT_SEARCHES = 8
KEPT_CELLS = 16_000_000  # in all of them together; the newest is kept whatever its size
FIRST_RADIUS, GROWTH = 32, 4  # a search copies only the cells within its radius, and more when it gets there
COPIED_WHOLE = 200 * 200  # cells; so small a level is copied in no more time than a part of it
LEG_ENDS = 13  # one cell in so many ends a leg; a prime, so that few columns are without one
CORNER = 0  # of a copy: the one cell that is never reached
NEARER = {REACHED + lap: REACHED + (lap - 1) % LAP for lap in range(LAP)}  # by a cell's mark, the next cell's


class Paths:
    """The latest searches of one level."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._searches: dict[Cell, _Search] = {}  # by target, the oldest first

    def find(self, window: Window, source: Cell, target: Cell) -> Cells | None:
        """Both cells are floor. Of several shortest walks, that which prefers north, then east, south and west."""
        # It is taken out while it is in use, so neither another thread nor Ctrl-C can leave a broken one here.
        search = self._searches.pop(target, None) or _Search(window, self._region, target)
        size_before = search.size
        path = search.path_from(source, window)
        self._searches[target] = search
        if search.size != size_before or len(self._searches) > KEPT_SEARCHES:
            self._forget_the_oldest()
        return path

    def _forget_the_oldest(self) -> None:
        cells = 0
        for age, (target, search) in enumerate(reversed(list(self._searches.items()))):
            cells += search.size
            if age >= KEPT_SEARCHES or (age and cells > KEPT_CELLS):
                self._searches.pop(target, None)


class _Search:
    """A wave from the target, on a copy of the tiles around it."""

    def __init__(self, window: Window, level: Region, target: Cell) -> None:
        self._target, self._bounds = target, level.grown(1)  # a rim of EMPTY spares all checks of bounds
        marks = self._copy_tiles(window, NO_LIMIT if prod(level.shape) <= COPIED_WHOLE else FIRST_RADIUS)
        self._wave = FrontierSearch(marks, [self._end], distance=0)
        self._wave.marks[self._end] = REACHED

    def path_from(self, source: Cell, window: Window) -> Cells | None:
        while self._wave.marks[cell := self._index(source)] < REACHED:
            if not len(self._wave.front):
                return None
            if self._wave.distance == self._reach:
                self._grow(window)
            else:
                self._wave.advance(cell, self._reach)
        trail, legs, end = array("i"), self._legs, self._end
        while cell != end:
            leg, cell = legs.get(cell) or self._descend(cell)
            trail += leg
        trail.extend(self._target)
        return np.ndarray((len(trail) // 2, 2), np.int32, trail)

    def _copy_tiles(self, window: Window, radius: int) -> Grid:
        self._radius, self._region = radius, Region.around(self._target, radius).clipped(self._bounds)
        self._reach = NO_LIMIT if self._region == self._bounds else radius  # the distance that the wave can go to
        self._end = self._index(self._target)
        self._legs: dict[int, tuple[array, int]] = {}  # what `_descend` gave for each cell
        tiles = window(self._region)
        self.size = tiles.size
        return tiles

    def _grow(self, window: Window) -> None:
        region, wave = self._region, self._wave
        marks = self._copy_tiles(window, self._radius * GROWTH)
        marks[region.within(self._region)] = wave.marks.reshape(region.shape)
        rows, cols = np.divmod(wave.front, wave.stride)
        front = rows * marks.shape[1] + cols + self._index((region.top, region.left))
        self._wave = FrontierSearch(marks, front, wave.distance)

    def _descend(self, first: int) -> tuple[array, int]:
        """Some rows and columns of the way, and the cell to go on from. Walks that meet share their later legs."""
        marks, stride, end = self._wave.marks.data, self._wave.stride, self._end
        row, col = first // stride + self._region.top, first % stride + self._region.left
        cell, mark = first, marks[first]
        leg: list[int] = []
        while True:
            leg += row, col
            mark = NEARER[mark]
            if marks[cell - stride] == mark:
                cell, row = cell - stride, row - 1
            elif marks[cell + 1] == mark:
                cell, col = cell + 1, col + 1
            elif marks[cell + stride] == mark:
                cell, row = cell + stride, row + 1
            else:
                cell, col = cell - 1, col - 1
            if cell == end or not cell % LEG_ENDS:
                self._legs[first] = found = array("i", leg), cell
                return found

    def _index(self, cell: Cell) -> int:
        """Into the flattened copy."""
        (row, col), (top, left, bottom, right) = cell, self._region
        is_inside = top <= row < bottom and left <= col < right
        return (row - top) * (right - left) + col - left if is_inside else CORNER
