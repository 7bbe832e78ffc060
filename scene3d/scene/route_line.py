"""A route of cells, as the line that a body can walk: from centre to centre, and round any furniture between."""

from bisect import bisect_left
from itertools import product
from math import dist

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.placement.furnishing import furniture_solids
from scene3d.scene.body import Body
from scene3d.scene.detours import CLEARANCES, LONGEST_STRETCH, MARGINS, SQUEEZES, detour
from scene3d.scene.trigger import GridPoint

STRETCH = 7  # cells of the route that one search goes past, at the least


class RouteLine:
    """Lengths are in cells. It is worked out a stretch at a time, as far as it is asked for."""

    def __init__(self, body: Body, route: NDArray[np.integer], beyond: Cell | None = None) -> None:
        """The route starts where the body is. If it ends with a flight, `beyond` is the cell that this leads to."""
        self._body, self._route, self._beyond = body, route, beyond
        self._reached = 0  # the index in the route of the cell that the last point is on
        is_furnished = self._has_furniture(route[:2])
        self._points = [body.scene.layout.to_grid(body.x, body.z) if is_furnished else self._centre(0)]
        self._lengths, self._is_detour = [0.0], [is_furnished]  # up to each point
        if is_furnished:
            self._go_round()

    def at(self, length: float) -> GridPoint:
        """The point so far along it. Past its end, that is its end."""
        index = self._index(length)
        if index == 0 or length >= self._lengths[index]:
            return self._points[index]
        (row, col), (next_row, next_col) = self._points[index - 1 : index + 1]
        fraction = (length - self._lengths[index - 1]) / (self._lengths[index] - self._lengths[index - 1])
        return row + (next_row - row) * fraction, col + (next_col - col) * fraction

    def goes_on(self, length: float) -> bool:
        return self._lengths[self._index(length + 1e-9)] > length

    def is_detour(self, length: float) -> bool:
        return self._is_detour[self._index(length)]

    def _index(self, length: float) -> int:
        """The index of the first point that is at least so far along, or of the last. It extends the line as needed."""
        while self._lengths[-1] < length and self._reached < len(self._route) - 1:
            if self._has_furniture(self._route[self._reached : self._reached + 2]):
                self._go_round()
            else:
                self._add(self._reached + 1, [self._centre(self._reached + 1)], False)
        if self._lengths[-1] < length and self._beyond:
            self._add(self._reached, [(self._beyond[0] + 0.5, self._beyond[1] + 0.5)], False)
            self._beyond = None
        return min(bisect_left(self._lengths, length), len(self._lengths) - 1)

    def _go_round(self) -> None:
        """Adds a detour to a later cell whose centre is free. The first such cell may be shut in, behind a counter."""
        body, here, last = self._body, self._points[-1], len(self._route) - 1
        obstacles, layout = body.scene.obstacles, body.scene.layout
        ends = range(min(self._reached + STRETCH, last), min(self._reached + LONGEST_STRETCH, last) + 1)
        for clearances, end in product((CLEARANCES, SQUEEZES), ends):
            if end < last and not obstacles.is_clear(*layout.from_grid(*self._centre(end)), body.size):
                continue
            cells = self._route[self._reached : end + 1]
            passed = {(row, col) for row, col in cells.tolist()}
            for margin in MARGINS:
                region = Region.bounding(cells).grown(margin)
                blockers = body.scene.blockers.within(region)
                if way := detour(obstacles, body.size, region, here, self._centre(end), passed, blockers, clearances):
                    self._add(end, way, True)
                    return
        self._add(ends[0], [self._centre(index) for index in range(self._reached, ends[0] + 1)], True)

    def _add(self, reached: int, points: list[GridPoint], is_detour: bool) -> None:
        self._reached = reached
        for point in points:
            self._lengths.append(self._lengths[-1] + dist(self._points[-1], point))
            self._points.append(point)
            self._is_detour.append(is_detour)

    def _centre(self, index: int) -> GridPoint:
        row, col = self._route[index].tolist()
        return row + 0.5, col + 0.5

    def _has_furniture(self, cells: NDArray[np.integer]) -> bool:
        """Whether furniture, or one of the program's own solid objects, stands among those cells."""
        scene, region = self._body.scene, Region.bounding(cells)
        return bool(len(furniture_solids(scene.level, scene.theme, region)) or scene.blockers.within(region))
