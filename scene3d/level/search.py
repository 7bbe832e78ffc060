"""Breadth-first searches over a mask of walkable cells, with moves to the four side neighbours."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun
from scene3d.level.region import Cell
from scene3d.level.tile import Cells, Mask, highest_cell, to_cells

# One byte a cell. A cell that has been reached holds _REACHED plus the direction of the step that reached it.
_BLOCKED, _OPEN, _TARGET, _SOURCE, _REACHED = range(5)


class Flood:
    """A search that spreads from `source` until it meets one of `targets`, or else has reached all that it can."""

    def __init__(self, walkable: Mask, source: Cell, targets: Cells | None = None) -> None:
        self._marks = np.pad(walkable, 1).view(np.uint8)  # the rim spares the kernels all checks of bounds
        self._stride = self._marks.shape[1]
        if targets is not None:
            self._marks[targets[:, 0] + 1, targets[:, 1] + 1] *= _TARGET  # _OPEN is 1, and _BLOCKED stays 0
        queue = np.empty(np.count_nonzero(walkable) + 1, np.int32)
        queue[0] = (source[0] + 1) * self._stride + source[1] + 1
        count = _spread.run(self._marks, self._stride, queue, cells=walkable.size, label="searching", total=len(queue))
        self._order = queue[:count]

    @property
    def last(self) -> Cell:
        """The nearest target, or else the farthest cell."""
        row, col = divmod(int(self._order[-1]), self._stride)
        return row - 1, col - 1

    def path(self) -> Cells:
        """A shortest walk from the source to `last`, both included."""
        trail = np.empty_like(self._order)
        end = int(self._order[-1])
        count = _trace.run(self._marks, self._stride, end, trail, cells=self._marks.size, label="tracing")
        return to_cells(trail[:count][::-1] - self._stride - 1, self._stride)

    def cells(self) -> Cells:
        """Every cell that was reached, nearest first."""
        return to_cells(self._order - self._stride - 1, self._stride)

    def distances(self) -> NDArray[np.int32]:
        """[row, col] steps from the source; -1 where the search did not reach."""
        steps = np.full(self._marks.shape, -1, np.int32)
        _measure.run(self._marks, self._stride, self._order, steps, cells=steps.size, label="measuring")
        return steps[1:-1, 1:-1]


def shortest_path(walkable: Mask, source: Cell, target: Cell) -> Cells | None:
    if not (walkable[source] and walkable[target]):
        return None
    flood = Flood(walkable, source, np.array([target]))
    return flood.path() if flood.last == target else None


def label_regions(walkable: Mask) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """[row, col] numbers of the connected regions, from 1 in reading order and 0 elsewhere; and each number's size."""
    labels = np.negative(np.pad(walkable, 1), dtype=np.int32)  # -1 where a label is still to come
    queue = np.empty(np.count_nonzero(walkable) + 1, np.int32)
    sizes = np.zeros_like(queue, shape=walkable.size // 2 + 2)  # a chequerboard has the most regions
    count = _label.run(labels, labels.shape[1], queue, sizes, cells=walkable.size, label="finding regions")
    return labels[1:-1, 1:-1], sizes[: count + 1]


def count_regions(walkable: Mask) -> int:
    return len(label_regions(walkable)[1]) - 1


def cell_in_largest_region(walkable: Mask) -> Cell:
    labels, sizes = label_regions(walkable)
    return highest_cell(labels == sizes.argmax())


@Kernel
def _spread(marks: Array, stride: int, queue: Array) -> KernelRun:
    steps = (-stride, 1, stride, -1)
    found = marks[queue[0]] == _TARGET
    marks[queue[0]] = _SOURCE
    head, tail = 0, 1
    while head < tail and not found:
        cell = queue[head]
        head += 1
        for direction in range(4):
            beside = cell + steps[direction]
            mark = marks[beside]
            if mark == _OPEN or mark == _TARGET:  # noqa: SIM109 (`in` compiles to slower code)
                marks[beside] = _REACHED + direction
                queue[tail] = beside
                tail += 1
                if mark == _TARGET:
                    found = True
                    break
        if head % YIELD_EVERY == 0:
            yield head
    yield tail


@Kernel
def _trace(marks: Array, stride: int, cell: int, trail: Array) -> KernelRun:
    steps = (-stride, 1, stride, -1)
    trail[0] = cell
    count = 1
    while marks[cell] != _SOURCE:
        cell -= steps[marks[cell] - _REACHED]
        trail[count] = cell
        count += 1
        if count % YIELD_EVERY == 0:
            yield count
    yield count


@Kernel
def _measure(marks: Array, stride: int, order: Array, distances: Array) -> KernelRun:
    steps = (-stride, 1, stride, -1)
    distances[order[0]] = 0
    for place in range(1, len(order)):
        cell = order[place]
        distances[cell] = distances[cell - steps[marks[cell] - _REACHED]] + 1
        if place % YIELD_EVERY == 0:
            yield place


@Kernel
def _label(labels: Array, stride: int, queue: Array, sizes: Array) -> KernelRun:
    """Replaces each -1 in `labels`."""
    regions = done = 0
    for first in range(len(labels)):
        if labels[first] >= 0:
            continue
        regions += 1
        labels[first] = regions
        queue[0] = first
        head, tail = 0, 1
        while head < tail:
            cell = queue[head]
            head += 1
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if labels[beside] < 0:
                    labels[beside] = regions
                    queue[tail] = beside
                    tail += 1
            done += 1
            if done % YIELD_EVERY == 0:
                yield done
        sizes[regions] = tail
    yield regions
