"""Cells and rectangles of cells."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Any, NamedTuple

Cell = tuple[int, int]  # row, col

SIDE_STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)  # row, col: north, east, south and west


def neighbours(cell: Cell) -> list[Cell]:
    """The four cells that share a side with it."""
    return [(cell[0] + rows, cell[1] + cols) for rows, cols in SIDE_STEPS]


class Region(NamedTuple):
    """Rows from `top` up to but not including `bottom`, and columns likewise. It may reach outside a level."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, cell: Cell, reach: int = 0) -> "Region":
        return cls(cell[0], cell[1], cell[0] + 1, cell[1] + 1).grown(reach)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def is_empty(self) -> bool:
        return self.top == self.bottom or self.left == self.right

    def grown(self, cells: int) -> "Region":
        return Region(self.top - cells, self.left - cells, self.bottom + cells, self.right + cells)

    def scaled(self, factor: int) -> "Region":
        return Region(*(edge * factor for edge in self))

    def split(self, side: int) -> Iterator["Region"]:
        """Into squares of at most this side."""
        for top, left in product(range(self.top, self.bottom, side), range(self.left, self.right, side)):
            yield Region(top, left, top + side, left + side).clipped(self)

    def chunks(self, side: int) -> Iterator[Cell]:
        """The squares of a fixed grid that hold this region. Their rows and columns count in squares of that side."""
        rows = range(self.top // side, ceil(self.bottom / side))
        cols = range(self.left // side, ceil(self.right / side))
        return product(rows, cols)

    @classmethod
    def bounding(cls, cells: Any) -> "Region":
        """The smallest that holds these (n, 2) cells."""
        return cls(*cells.min(axis=0).tolist(), *(cells.max(axis=0) + 1).tolist())

    def clipped(self, other: "Region") -> "Region":
        """The part that lies in `other`. It may be empty."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        return Region(top, left, max(top, min(self.bottom, other.bottom)), max(left, min(self.right, other.right)))

    def contains(self, other: "Region") -> bool:
        return other.clipped(self) == other

    def holds(self, cells: Any) -> Any:
        """For each of these (n, 2) cells, whether it lies in this region."""
        rows, cols = cells.T
        return (rows >= self.top) & (rows < self.bottom) & (cols >= self.left) & (cols < self.right)

    def at(self, cells: Any) -> tuple[Any, ...]:
        """Where these (n, 2) cells lie in an array that holds this region."""
        return tuple((cells - (self.top, self.left)).T)

    def at_cell(self, cell: Cell) -> tuple[slice, slice]:
        """As `at`, for one cell. It selects nothing if that lies outside."""
        return Region.around(cell).clipped(self).within(self)

    def within(self, outer: "Region") -> tuple[slice, slice]:
        """Where this region lies in an array that holds `outer`."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )
