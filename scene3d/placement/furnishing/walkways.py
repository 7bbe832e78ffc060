"""Where a player can still walk, as furniture is added.

The ground is a lattice of points, and a set of points is the bits of one integer, so a flood takes a few shifts a step.
Obstacles are grown by more than the lattice's spacing, so none lies between two free neighbours.
"""

from collections.abc import Iterable
from math import ceil, floor

from scene3d.placement.furnishing.spots import Rectangle, grown

POINTS_PER_CELL = 8  # each way
PLAYER_RADIUS = 0.16  # cells: a player's radius against furniture, and a little to spare
WALL_RADIUS = 0.3  # cells: and against walls


class Walkways:
    def __init__(self, columns: int, rows: int, outside: Iterable[Rectangle]) -> None:
        """The ground is so many cells across, less what is `outside`, which must include its edge."""
        self._last_x, self._last_z = columns * POINTS_PER_CELL, rows * POINTS_PER_CELL
        self._stride = self._last_x + 1
        self._first_column = sum(1 << row * self._stride for row in range(self._last_z + 1))
        self._free = self._points([(0, 0, columns, rows)], 0) & ~self._points(outside, WALL_RADIUS)
        self._kept = 0  # points that must stay free
        self._wanted = 0  # middles of cells that must stay in reach
        self._starts = 0  # where floods begin: one point of each separate part of the floor

    def keep(self, way: Rectangle) -> None:
        """This line or point must stay free, and connected to all that it is connected to now."""
        self._kept |= self._points([way], 0)

    def begin(self, cells: Iterable[tuple[int, int]]) -> None:
        """Call it after the last `keep`. The middles of these cells stay in reach until furniture stands there."""
        reached = 0
        while left := self._kept & self._free & ~reached:
            self._starts |= left & -left  # its lowest bit
            reached = self._flood(self._starts, self._free)
        self._free = reached
        self._wanted = self._middles(cells) & reached

    def block(self, solids: Iterable[Rectangle], cells: Iterable[tuple[int, int]]) -> bool:
        """Add furniture that stands on these cells, unless it would cut anything off."""
        blocked, wanted = self._points(solids, PLAYER_RADIUS), self._wanted & ~self._middles(cells)
        if blocked & (self._kept | wanted):
            return False
        if blocked & self._free:
            reached = self._flood(self._starts, self._free & ~blocked)
            if (self._kept | wanted) & self._free & ~reached:
                return False
            self._free = reached
        self._wanted = wanted
        return True

    def _bit(self, x: int, z: int) -> int:
        return z * self._stride + x

    def _middles(self, cells: Iterable[tuple[int, int]]) -> int:
        points = 0
        for x, z in cells:
            points |= 1 << self._bit(
                x * POINTS_PER_CELL + POINTS_PER_CELL // 2, z * POINTS_PER_CELL + POINTS_PER_CELL // 2
            )
        return points

    def _points(self, areas: Iterable[Rectangle], margin: float) -> int:
        points = 0
        for area in areas:
            low_x, low_z, high_x, high_z = grown(area, margin)
            first, last = max(ceil(low_x * POINTS_PER_CELL), 0), min(floor(high_x * POINTS_PER_CELL), self._last_x)
            bottom, top = max(ceil(low_z * POINTS_PER_CELL), 0), min(floor(high_z * POINTS_PER_CELL), self._last_z)
            if first <= last and bottom <= top:
                column = self._first_column >> self._bit(0, self._last_z - (top - bottom))
                block = (column << (last - first + 1)) - column  # each bit becomes a row of bits
                points |= block << self._bit(first, bottom)
        return points

    def _flood(self, reached: int, free: int) -> int:
        stride, before = self._stride, 0
        while reached != before:
            before = reached
            reached |= (free ^ (free + reached)) & free  # a carry runs east along a whole row at once
            reached |= (reached >> 1 | reached << stride | reached >> stride | reached << 1) & free
        return reached
