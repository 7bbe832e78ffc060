"""A search that spreads from one target, only as far as it has been asked, and the walks that lead back to it."""

from collections.abc import Callable
from math import prod
from struct import pack

import numpy as np

from scene3d.level import compiled_search
from scene3d.level.compiled_search import PERIOD, REACHED
from scene3d.level.frontier import NO_LIMIT, FrontierSearch
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Cells, Grid

Window = Callable[[Region], Grid]  # a copy of the tiles in a region, as `Level.window` gives

FIRST_RADIUS, GROWTH = 32, 4  # a search copies only the cells within its radius, and more when it gets there
COPIED_WHOLE = 200 * 200  # cells; so small a level is copied in no more time than a part of it
LONG_WALK = 100  # steps; for fewer, calling machine code takes longer than plain Python does
# Plain Python keeps the legs that it has walked, so that walks which meet share the rest. A leg can be joined where the
# flat index is a multiple of this. It is a prime, so that few columns have no such cell.
JOIN_SPACING = 7
CELL_BYTES = 8  # a row and a column of 32 bits each
OUTSIDE = 0  # the index given to any cell outside the copy: that of its corner, which is never reached
# For a cell's mark, the mark of a cell that is one step nearer to the target.
NEARER = [REACHED + (mark - REACHED - 1) % PERIOD for mark in range(REACHED + PERIOD)]


class TargetSearch:
    """It works on a copy of the tiles around the target. It is handed `window` anew, so as not to hold its level."""

    def __init__(self, window: Window, level: Region, target: Cell) -> None:
        self._target, self._bounds = target, level.grown(1)  # a rim of EMPTY spares all checks of bounds
        self._target_bytes = pack("2i", *target)
        marks = self._copy_tiles(window, NO_LIMIT if prod(level.shape) <= COPIED_WHOLE else FIRST_RADIUS)
        self._search = FrontierSearch(marks, [self._end], distance=0)
        self._marks[self._end] = REACHED

    @property
    def distance(self) -> int:
        """The steps that it has spread."""
        return self._search.distance

    def has_reached(self, cell: Cell) -> bool:
        return self._marks[self._index(cell)] >= REACHED

    def spread(self, window: Window, wanted: Cell | None = None, distance: int = NO_LIMIT) -> bool:
        """Goes on until it has reached the cell `wanted`, or spread that distance. True if the cell is reached."""
        while self._marks[cell := self._index(wanted) if wanted else OUTSIDE] < REACHED:
            if not len(self._search.frontier) or self._search.distance >= distance:
                return False
            if self._search.distance == self._reach:
                self._grow(window)
            else:
                self._search.advance(cell, min(distance, self._reach))
        return True

    def walk_from(self, source: Cell, max_steps: int = NO_LIMIT) -> Cells:
        """From a cell that is reached. Of several shortest walks, that which prefers north, east, south and west."""
        cell, end, search = self._index(source), self._end, self._search
        steps = min(max_steps, search.distance)
        if steps > LONG_WALK and compiled_search.is_loaded():
            return compiled_search.descend(search.marks, search.stride, cell, source, end, steps)
        trail, size = bytearray(), (steps + 1) * CELL_BYTES
        while cell != end and len(trail) < size:
            if cell not in self._leg_numbers:
                self._add_leg(cell, steps)
            offset, (leg, cell) = self._offsets[cell], self._legs[self._leg_numbers[cell]]
            trail += leg[offset : offset + size]
        trail += self._target_bytes
        del trail[size:]
        return np.ndarray((len(trail) // CELL_BYTES, 2), np.int32, trail)

    def _copy_tiles(self, window: Window, radius: int) -> Grid:
        top, left, bottom, right = region = Region.around(self._target, radius).clipped(self._bounds)
        self._reach = NO_LIMIT if region == self._bounds else radius  # how far the search may go
        self._region = Region(top, left - left % 2, bottom, right + 1 - right % 2)  # from even to odd: of odd width
        self._end = self._index(self._target)
        self._legs: list[tuple[memoryview, int]] = []  # each one's rows and columns, and the cell that follows it
        # By the cell at which a leg can be joined. Numbers, unlike tuples, never set off the garbage collector.
        self._leg_numbers: dict[int, int] = {}
        self._offsets: dict[int, int] = {}  # in bytes
        tiles = window(self._region)
        self.size, self._marks = tiles.size, tiles.reshape(-1).data  # a memoryview is quicker to index than an array
        return tiles

    def _grow(self, window: Window) -> None:
        """Go on with the search on a larger copy."""
        region, search = self._region, self._search
        marks = self._copy_tiles(window, self._reach * GROWTH)
        marks[region.within(self._region)] = search.marks.reshape(region.shape)
        rows, cols = np.divmod(search.frontier, search.stride)
        frontier = rows * marks.shape[1] + cols + self._index((region.top, region.left))
        self._search = FrontierSearch(marks, frontier, search.distance)

    def _add_leg(self, first: int, max_steps: int) -> None:
        """Walks on until it meets the target or another leg, or is long enough."""
        marks, stride, end = self._marks, self._search.stride, self._end
        numbers, offsets, number = self._leg_numbers, self._offsets, len(self._legs)
        row, col = first // stride + self._region.top, first % stride + self._region.left
        cell, mark, leg = first, marks[first], []
        numbers[first], offsets[first] = number, 0
        while cell != end:
            leg.append(row)
            leg.append(col)
            mark = NEARER[mark]
            if marks[beside := cell - stride] == mark:
                row -= 1
            elif marks[beside := cell + 1] == mark:
                col += 1
            elif marks[beside := cell + stride] == mark:
                row += 1
            else:
                beside, col = cell - 1, col - 1
            cell = beside
            if not cell % JOIN_SPACING:
                if cell in numbers or (steps := len(leg) // 2) > max_steps:
                    break
                numbers[cell], offsets[cell] = number, steps * CELL_BYTES
        self._legs.append((memoryview(pack(f"{len(leg)}i", *leg)), cell))

    def _index(self, cell: Cell) -> int:
        """Into the flattened copy."""
        (row, col), (top, left, bottom, right) = cell, self._region
        is_inside = top <= row < bottom and left <= col < right
        return (row - top) * (right - left) + col - left if is_inside else OUTSIDE
