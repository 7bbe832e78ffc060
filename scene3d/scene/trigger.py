"""Areas of the level that notice something coming in and going out."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import floor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.arguments import check_callback
from scene3d.errors import Scene3DError
from scene3d.level import Cell, Region
from scene3d.level.checks import check_cell
from scene3d.placement import Layout

Cells = ArrayLike | Iterable[Cell] | Region | tuple[slice, slice]
GridPoint = tuple[float, float]  # row, col; a cell reaches from its own numbers to the next

FAR = 2**31  # where a slice with no end stops


class Trigger:
    """Calls `on_enter` and `on_exit` once for each time that `target` comes into `cells` and leaves them.

    `cells` is one cell, a list of cells, or a rectangle: a Region or a pair of slices, such as `np.s_[2:5, 3:9]`.
    """

    def __init__(
        self,
        layout: Layout,
        cells: Cells,
        target: Any = None,
        on_enter: Callable[[], object] | None = None,
        on_exit: Callable[[], object] | None = None,
    ) -> None:
        self.layout = layout
        self.cells = cells
        self.target = target
        self.on_enter = on_enter
        self.on_exit = on_exit
        self.inside = False
        self._last: GridPoint | None = None  # on the grid, so that a new cell size is not taken for a step

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, check_callback(value, name) if name in ("on_enter", "on_exit") else value)

    @property
    def cells(self) -> Cells:
        return self._cells

    @cells.setter
    def cells(self, cells: Cells) -> None:
        bounds, members = _area(cells)
        for cell in members or (
            [] if 0 in bounds.shape else [(max(bounds.top, 0), max(bounds.left, 0))]
        ):  # a rectangle may run on past the edge
            check_cell(cell, self.layout.shape, "a trigger's cell")
        self._bounds, self._members = bounds, members
        self._cells = cells

    def reset(self) -> None:
        """After a teleport: the next point is not joined to the last one."""
        self._last = None

    def advance(self, points: Iterable[Sequence[float]]) -> None:
        """Go on from the last point through these (x, z) points of the World's own space, in straight lines."""
        for x, z in points:
            end = self.layout.to_grid(x, z)
            start, self._last = self._last or end, end
            for point in (*self._samples(start, end), end):
                self._visit(point)
                if self._last is None:  # a callback teleported the target, so the rest of its way never happened
                    return

    def _visit(self, point: GridPoint) -> None:
        row, col = floor(point[0]), floor(point[1])
        top, left, bottom, right = self._bounds
        inside = top <= row < bottom and left <= col < right and (self._members is None or (row, col) in self._members)
        if inside != self.inside:
            self.inside = inside
            callback = self.on_enter if inside else self.on_exit
            if callback:
                callback()

    def _samples(self, start: GridPoint, end: GridPoint) -> list[GridPoint]:
        """A point between each two grid lines at which the step could enter or leave the area."""
        if (floor(start[0]), floor(start[1])) == (floor(end[0]), floor(end[1])):
            return []
        top, left, bottom, right = self._bounds
        shares: set[float] = set()
        for a, b, low, high in ((start[0], end[0], top, bottom), (start[1], end[1], left, right)):
            crossed = range(max(floor(min(a, b)) + 1, low), min(floor(max(a, b)), high) + 1)
            lines = [edge for edge in (low, high) if edge in crossed] if self._members is None else crossed
            shares.update((line - a) / (b - a) for line in lines)
        middles = [(before + after) / 2 for before, after in pairwise(sorted(shares))]
        return [(start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t) for t in middles]


def _area(cells: Any) -> tuple[Region, frozenset[Cell] | None]:
    """The rectangle around the cells and, unless they were given as a rectangle, the cells themselves."""
    if isinstance(cells, Region):
        return cells, None
    try:
        items = list(cells)
        if len(items) == 2 and all(map(_is_plain_slice, items)):
            rows, cols = (range(FAR)[item] for item in items)
            return Region(rows.start, cols.start, rows.stop, cols.stop), None
        if not items:
            return Region(0, 0, 0, 0), None
        listed = np.atleast_2d(items).astype(np.int64, casting="same_kind").tolist()
        members = frozenset((int(row), int(col)) for row, col in listed)
    except (TypeError, ValueError):
        raise Scene3DError(
            f"a trigger's cells must be (row, col), a list of them, a Region or a pair of slices; got {cells!r:.60}"
        ) from None
    all_rows, all_cols = zip(*members, strict=True)
    return Region(min(all_rows), min(all_cols), max(all_rows) + 1, max(all_cols) + 1), members


def _is_plain_slice(item: Any) -> bool:
    return isinstance(item, slice) and item.step in (None, 1) and min(item.start or 0, item.stop or 0) >= 0
