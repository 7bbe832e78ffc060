"""Areas of the level that notice something coming in and going out."""

from collections.abc import Callable, Iterable, Sequence
from inspect import Parameter, signature
from itertools import pairwise
from math import floor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.arguments import check_callback, check_switch
from scene3d.errors import Scene3DError
from scene3d.level import Cell, Place, Region
from scene3d.level.checks import check_cell
from scene3d.placement import Layout

Area = ArrayLike | Iterable[Cell] | Region | tuple[slice, slice]
GridPoint = tuple[float, float]  # row, col; a cell reaches from its own numbers to the next
Callback = Callable[..., object]

FAR = 2**31  # where a slice with no end stops
NOWHERE = -FAR, -FAR  # outside every area
CALLBACK_ARGUMENTS = "cell", "target"  # what a callback may ask for


class Trigger:
    """Calls `on_enter` and `on_exit` once for each time that `target` comes into `cells` and leaves them.

    `cells` is one cell, a list of cells, or a rectangle: a Region or a pair of slices, such as `np.s_[2:5, 3:9]`.
    A callback takes nothing, the cell, or the cell and the target.
    """

    def __init__(
        self,
        layout: Layout,
        cells: Area,
        target: Any = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
        storey: int = 0,
    ) -> None:
        self.on_new_target: Callable[[Trigger], None] = lambda trigger: None
        self.layout, self.storey = layout, storey
        self.cells = cells
        self.target = target
        self.on_enter = on_enter
        self.on_exit = on_exit
        self.enabled = True
        self.inside = False
        self.cell: Cell | None = None  # the last of its cells that the target was on
        self._last: GridPoint | None = None  # on the grid, so that a new cell size is not taken for a step

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("on_enter", "on_exit"):
            _arguments_for(check_callback(value, name), name)
        super().__setattr__(name, check_switch(value, name) if name in ("enabled", "visible") else value)
        if name == "target":
            self.on_new_target(self)

    @property
    def cells(self) -> Area:
        return self._cells

    @cells.setter
    def cells(self, cells: Area) -> None:
        bounds, members = _bounds_and_cells(cells)
        must_exist = list(members or ())
        if members is None and not bounds.is_empty:  # a rectangle may run on past the level's edge
            must_exist = [(max(bounds.top, 0), max(bounds.left, 0))]
        for cell in must_exist:
            check_cell(cell, self.layout.shape, "a trigger's cell")
        self._bounds, self._members = bounds, members
        self._cells = cells

    def reset(self) -> None:
        """After a teleport: the next point is not joined to the last one."""
        self._last = None

    def advance(self, points: Iterable[Sequence[float]], target: Any = None, storey: int = 0) -> None:
        """Go on from the last point through these (x, z) points of the World's own space, in straight lines."""
        if not self.enabled:
            self.inside, self._last = False, None
            return
        if storey != self.storey:
            self._last = None
            self._visit(NOWHERE, target)
            return
        for x, z in points:
            end = self.layout.to_grid(x, z)
            start, self._last = self._last or end, end
            for point in (*self._samples(start, end), end):
                self._visit(point, target)
                # After a callback that teleported the target, the rest of its way never happened.
                if self._last is None or not self.enabled:
                    return

    def _visit(self, point: GridPoint, target: Any) -> None:
        row, col = floor(point[0]), floor(point[1])
        top, left, bottom, right = self._bounds
        inside = top <= row < bottom and left <= col < right and (self._members is None or (row, col) in self._members)
        if inside and (row, col) != self.cell:
            self.cell = row, col
        if inside != self.inside:
            self.inside = inside
            self._fire(target)

    def _fire(self, target: Any) -> None:
        callback = self.on_enter if self.inside else self.on_exit
        if callback:
            values = dict(zip(CALLBACK_ARGUMENTS, (self.cell, target), strict=True))
            callback(*(values[name] for name in _arguments_for(callback, "a callback")))

    def _samples(self, start: GridPoint, end: GridPoint) -> list[GridPoint]:
        """A point between each two grid lines at which the step could enter or leave the area."""
        if (floor(start[0]), floor(start[1])) == (floor(end[0]), floor(end[1])):
            return []
        top, left, bottom, right = self._bounds
        fractions: set[float] = set()
        for a, b, low, high in ((start[0], end[0], top, bottom), (start[1], end[1], left, right)):
            crossed = range(max(floor(min(a, b)) + 1, low), min(floor(max(a, b)), high) + 1)
            lines = [edge for edge in (low, high) if edge in crossed] if self._members is None else crossed
            fractions.update((line - a) / (b - a) for line in lines)
        middles = [(before + after) / 2 for before, after in pairwise(sorted(fractions))]
        return [(start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t) for t in middles]


class Destination(Trigger):
    """The goal's trigger. `visible` shows its beacon, for as long as it is enabled."""

    def __init__(self, layout: Layout, goal: Place, on_arrival: Callback) -> None:
        super().__init__(layout, goal[1:], storey=goal[0])
        self.visible = True
        self._on_arrival = on_arrival  # leaves `on_enter` to the program

    def _fire(self, target: Any) -> None:
        if self.inside:
            self._on_arrival()
        super()._fire(target)


def _arguments_for(callback: Callback | None, label: str) -> Sequence[str]:
    """Which arguments to pass to a callback. A parameter with a default gets none, as in `lambda coin=coin: ...`."""
    try:
        parameters = signature(callback).parameters.values() if callback else ()
    except (TypeError, ValueError):  # some built-in functions do not tell
        return ()
    positional = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
    names = [each.name for each in parameters if each.default is each.empty and each.kind in positional]
    if len(names) > len(CALLBACK_ARGUMENTS):
        raise Scene3DError(f"{label} must take nothing, (cell) or (cell, target); it takes ({', '.join(names)})")
    return names if set(names) <= set(CALLBACK_ARGUMENTS) else CALLBACK_ARGUMENTS[: len(names)]


def _bounds_and_cells(cells: Any) -> tuple[Region, frozenset[Cell] | None]:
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
