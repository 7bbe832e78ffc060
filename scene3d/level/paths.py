"""Shortest walks for a running game, where many ask the way to the same cell.

A search spreads from the target, only as far as it has been asked, and is cached for the next question.
"""

from array import array
from collections.abc import Callable
from math import prod

import numpy as np

from scene3d.level.frontier import NO_LIMIT, PERIOD, REACHED, FrontierSearch
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Cells, Grid

Window = Callable[[Region], Grid]  # a copy of the tiles in a region, as `Level.window` gives

CACHED_SEARCHES = 8
CACHED_CELLS = 16_000_000  # in all of them together; the newest is kept whatever its size
FIRST_RADIUS, GROWTH = 32, 4  # a search copies only the cells within its radius, and more when it gets there
COPIED_WHOLE = 200 * 200  # cells; so small a level is copied in no more time than a part of it
# Paths are cached in legs, so that those which meet share the rest. A leg ends where the flat index is a multiple of
# this. It is a prime, so that few columns have no such cell.
LEG_END_SPACING = 13
CELL_BYTES = 8  # a row and a column of 32 bits each
OUTSIDE = 0  # the index given to any cell outside the copy: that of its corner, which is never reached
# For a cell's mark, the mark of a cell that is one step nearer to the target.
NEARER = {REACHED + phase: REACHED + (phase - 1) % PERIOD for phase in range(PERIOD)}


class Paths:
    """The latest searches of one level."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._searches: dict[Cell, _TargetSearch] = {}  # by target, the oldest first

    def find(self, window: Window, source: Cell, target: Cell) -> Cells | None:
        """Both cells are floor. Of several shortest walks, that which prefers north, then east, south and west."""
        # It is taken out while it is in use, so neither another thread nor Ctrl-C can leave a broken one here.
        search = self._searches.pop(target, None) or _TargetSearch(window, self._region, target)
        size_before = search.size
        path = search.path_from(source, window)
        self._searches[target] = search
        if search.size != size_before or len(self._searches) > CACHED_SEARCHES:
            self._trim_cache()
        return path

    def _trim_cache(self) -> None:
        cells = 0
        for age, (target, search) in enumerate(reversed(list(self._searches.items()))):
            cells += search.size
            if age >= CACHED_SEARCHES or (age and cells > CACHED_CELLS):
                self._searches.pop(target, None)


class _TargetSearch:
    """A search from one target, on a copy of the tiles around it."""

    def __init__(self, window: Window, level: Region, target: Cell) -> None:
        self._target, self._bounds = target, level.grown(1)  # a rim of EMPTY spares all checks of bounds
        self._target_bytes = array("i", target).tobytes()
        marks = self._copy_tiles(window, NO_LIMIT if prod(level.shape) <= COPIED_WHOLE else FIRST_RADIUS)
        self._search = FrontierSearch(marks, [self._end], distance=0)
        self._search.marks[self._end] = REACHED

    def path_from(self, source: Cell, window: Window) -> Cells | None:
        while self._search.marks.item(cell := self._index(source)) < REACHED:
            if not len(self._search.frontier):
                return None
            if self._search.distance == self._reach:
                self._grow(window)
            else:
                self._search.advance(cell, self._reach)
        legs, leg_ends, end = self._legs, self._leg_ends, self._end
        trail = bytearray()
        while cell != end:
            trail += legs.get(cell) or self._descend(cell)
            cell = leg_ends[cell]
        trail += self._target_bytes
        return np.ndarray((len(trail) // CELL_BYTES, 2), np.int32, trail)

    def _copy_tiles(self, window: Window, radius: int) -> Grid:
        self._radius, self._region = radius, Region.around(self._target, radius).clipped(self._bounds)
        self._reach = NO_LIMIT if self._region == self._bounds else radius  # how far the search may go
        self._end = self._index(self._target)
        # By a leg's first cell. Bytes and numbers, unlike tuples and arrays, never set off the garbage collector.
        self._legs: dict[int, bytes] = {}
        self._leg_ends: dict[int, int] = {}  # the cell at which the next leg begins
        tiles = window(self._region)
        self.size = tiles.size
        return tiles

    def _grow(self, window: Window) -> None:
        """Go on with the search on a larger copy."""
        region, search = self._region, self._search
        marks = self._copy_tiles(window, self._radius * GROWTH)
        marks[region.within(self._region)] = search.marks.reshape(region.shape)
        rows, cols = np.divmod(search.frontier, search.stride)
        frontier = rows * marks.shape[1] + cols + self._index((region.top, region.left))
        self._search = FrontierSearch(marks, frontier, search.distance)

    def _descend(self, first: int) -> bytes:
        """The rows and columns of one leg towards the target, which is also cached."""
        marks, stride, end = self._search.marks.data, self._search.stride, self._end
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
            if cell == end or not cell % LEG_END_SPACING:
                self._legs[first], self._leg_ends[first] = array("i", leg).tobytes(), cell
                return self._legs[first]

    def _index(self, cell: Cell) -> int:
        """Into the flattened copy."""
        (row, col), (top, left, bottom, right) = cell, self._region
        is_inside = top <= row < bottom and left <= col < right
        return (row - top) * (right - left) + col - left if is_inside else OUTSIDE
