"""A sparse table of values on cells. As arrays, a million cost little, and those of a region are found quickly."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level.region import Cell, Region

Value = TypeVar("Value", bound=Hashable)
_ROW_STRIDE = 1 << 32  # a cell's sort key is row * _ROW_STRIDE + col


class CellTable(Generic[Value]):
    """Entry i is `values[indices[i]]` on `cells[i]`. They stand in reading order, and a cell may have several."""

    def __init__(self, cells: ArrayLike = (), indices: ArrayLike = (), values: Sequence[Value] = ()) -> None:
        pairs = np.asarray(cells, np.int64).reshape(-1, 2)
        keys = pairs[:, 0] * _ROW_STRIDE + pairs[:, 1]
        order = keys.argsort(kind="stable")
        self.cells: NDArray[np.int64] = pairs[order]
        self.indices: NDArray[np.intp] = np.asarray(indices, np.intp)[order]
        self.values = tuple(values)
        self._keys = keys[order]

    @classmethod
    def of(cls, entries: Iterable[tuple[Cell, Value]]) -> "CellTable[Value]":
        numbers: dict[Value, int] = {}
        rows = [(*cell, numbers.setdefault(value, len(numbers))) for cell, value in entries]
        table = np.array(rows, np.int64).reshape(-1, 3)
        return cls(table[:, :2], table[:, 2], list(numbers))

    @classmethod
    def filled(cls, cells: ArrayLike, value: Value) -> "CellTable[Value]":
        pairs = np.asarray(cells).reshape(-1, 2)
        return cls(pairs, np.zeros(len(pairs), np.intp), [value])

    @classmethod
    def joined(cls, tables: Iterable["CellTable[Value]"]) -> "CellTable[Value]":
        """All the entries of these tables, with equal values merged. On one cell, an earlier table's come first."""
        numbers: dict[Value, int] = {}
        cells, indices = [np.empty((0, 2), np.int64)], [np.empty(0, np.intp)]
        for table in tables:
            renumbered = np.array([numbers.setdefault(value, len(numbers)) for value in table.values], np.intp)
            cells.append(table.cells)
            indices.append(renumbered[table.indices])
        return cls(np.concatenate(cells), np.concatenate(indices), list(numbers))

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[tuple[Cell, Value]]:
        for (row, col), number in zip(self.cells.tolist(), self.indices.tolist(), strict=True):
            yield (row, col), self.values[number]

    def at(self, cell: Cell) -> list[Value]:
        return [self.values[number] for number in self.indices[self.span(cell)].tolist()]

    def span(self, cell: Cell) -> slice:
        """The entries of one cell."""
        key = cell[0] * _ROW_STRIDE + cell[1]
        return slice(*self._keys.searchsorted((key, key + 1)).tolist())

    def within(self, region: Region) -> "CellTable[Value]":
        if not len(self):
            return self
        rows = np.arange(max(region.top, 0), region.bottom, dtype=np.int64) * _ROW_STRIDE
        firsts, ends = (self._keys.searchsorted(rows + max(col, 0)) for col in (region.left, region.right))
        counts = ends - firsts
        return self.take(concatenated_ranges(firsts, counts))

    def matches(self, predicate: Callable[[Value], object]) -> NDArray[np.bool_]:
        """For each entry, whether its value passes. Each distinct value is tested once."""
        return np.array([bool(predicate(value)) for value in self.values], bool)[self.indices]

    def where(self, is_wanted: Callable[[Value], object]) -> "CellTable[Value]":
        return self.take(self.matches(is_wanted))

    def without(self, entries: slice | int) -> "CellTable[Value]":
        return self.take(np.delete(np.arange(len(self)), entries))

    def without_cell(self, cell: Cell) -> "CellTable[Value]":
        return self.without(self.span(cell)) if self.at(cell) else self

    def take(self, entries: Any) -> "CellTable[Value]":
        """The entries that a mask, a slice or an array of positions picks. Unused values are dropped."""
        used, indices = np.unique(self.indices[entries], return_inverse=True)
        return CellTable(self.cells[entries], indices, [self.values[number] for number in used.tolist()])

    def groups(self) -> Iterator[tuple[Value, NDArray[np.int64]]]:
        """Each value with its (n, 2) cells."""
        order = self.indices.argsort(kind="stable")
        ends = np.bincount(self.indices, minlength=len(self.values)).cumsum()
        for value, entries in zip(self.values, np.split(order, ends[:-1]), strict=False):
            if len(entries):
                yield value, self.cells[entries]

    def mask(self, region: Region) -> NDArray[np.bool_]:
        """[row, col] for a region: whether each cell has an entry."""
        marked = np.zeros(region.shape, bool)
        if len(self):
            rows, cols = (self.within(region).cells - region[:2]).T
            marked[rows, cols] = True
        return marked


def concatenated_ranges(firsts: NDArray[np.intp], counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """`range(first, first + count)` for each pair, one after another."""
    offsets = counts.cumsum() - counts  # of each range in the result
    return np.arange(counts.sum()) + (firsts - offsets).repeat(counts)
