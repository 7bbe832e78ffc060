"""A breadth-first search that can pause and resume, and is quick without a compiler.

The frontier is all the cells at one distance from the origin. There are three ways to advance it, with the same
result: a loop, NumPy arrays, and the bits of a long integer. Its width and the grid's size decide which is quickest.
"""

from typing import Any

import numpy as np

from scene3d.level.kernel import Array, Kernel, KernelRun
from scene3d.level.machine_code import has_compiler
from scene3d.level.tile import FLOOR, Grid, Mask, Tile

# A reached cell's tile is overwritten with REACHED + its distance % PERIOD. That tells which neighbours are nearer.
REACHED, PERIOD = len(Tile), 3
NO_LIMIT = 2**31 - 1

# What moving a frontier costs, in the time that the plain loop takes for one cell.
ARRAY_COST = 60
GRID_CELLS_PER_COST = 1000  # as bits, a step costs more the larger the whole grid is

SHORT_SEARCH = 250  # cells reached; until then no other way is worth setting up
LONG_LOOP = 150_000  # cells that the plain loop takes in the time that it takes to load the compiled one
LONG_SEARCH = 3_000_000  # cells reached; after so many, it is quicker to wait for the compiler
BITS_BUDGET = 1800  # the cost of one batch of steps as bits; converting to bits and back is too slow to do for each
FRONTIERS_PER_YIELD = 1024


class FrontierSearch:
    """Cells are flat indices. The frontier must stay off the grid's rim, unless the rim has no floor."""

    def __init__(self, marks: Grid, frontier: Array | list[int], distance: int) -> None:
        self.marks, self.stride, self.distance = marks.reshape(-1), marks.shape[1], distance
        self._queue = np.empty(marks.size, np.int32)  # the frontier lies from `_head` to `_tail`
        self._head = self._tail = 0
        self._cells_by_loop = 0
        self._set_frontier(frontier)

    @property
    def frontier(self) -> Array:
        """It is empty once all that can be reached has been."""
        return self._queue[self._head : self._tail]

    def advance(self, wanted: int, reach: int) -> None:
        """Take at least one step. It may stop early at the cell `wanted`, and never passes the distance `reach`."""
        bits_cost = self.marks.size // GRID_CELLS_PER_COST + 1
        max_width = min(bits_cost, ARRAY_COST)
        if _spread.is_loaded or self._should_load_compiled_loop():
            self._by_loop(wanted, reach, NO_LIMIT, NO_LIMIT, compiled=True)
        elif self._tail <= SHORT_SEARCH:
            self._by_loop(wanted, reach, NO_LIMIT, SHORT_SEARCH)
        elif len(self.frontier) < max_width:
            self._by_loop(wanted, reach, max_width, self._tail + LONG_LOOP)
        elif bits_cost < ARRAY_COST:
            self._by_bits(min(reach, self.distance + BITS_BUDGET // bits_cost))
        else:
            self._by_arrays(wanted, reach)

    def _should_load_compiled_loop(self) -> bool:
        if self._cells_by_loop > LONG_LOOP:
            self._cells_by_loop = 0
            if _spread.is_cached(*self._loop_arguments(0, 0, 0, 0)):
                return True
        return self._tail > LONG_SEARCH and has_compiler()

    def _loop_arguments(self, *limits: int) -> tuple[Any, ...]:
        return np.array([self._head, self._tail, self.distance]), self.marks, self.stride, self._queue, *limits

    def _by_loop(self, wanted: int, reach: int, max_width: int, max_cells: int, compiled: bool = False) -> None:
        state, *others = self._loop_arguments(wanted, reach, max_width, max_cells)
        _spread.run(state, *others, cells=self.marks.size, label="searching", compiled=compiled)
        tail_before = self._tail
        self._head, self._tail, self.distance = state.tolist()
        self._cells_by_loop += self._tail - tail_before

    def _by_arrays(self, wanted: int, reach: int) -> None:
        marks, frontier = self.marks, self.frontier.astype(np.intp)
        while len(frontier) >= ARRAY_COST // 2 and self.distance < reach and marks[wanted] < REACHED:
            self.distance += 1
            mark, parts = REACHED + self.distance % PERIOD, []
            for step in -self.stride, 1, self.stride, -1:  # one at a time, so that no cell is taken twice
                beside = frontier + step
                parts.append(beside.compress(marks.take(beside) == FLOOR))
                marks[parts[-1]] = mark
            frontier = np.concatenate(parts)
            self._set_frontier(frontier)

    def _by_bits(self, reach: int) -> None:
        """The grid is one long integer, and a shift moves every cell of the frontier at once."""
        in_frontier = np.zeros(self.marks.size, bool)
        in_frontier[self.frontier] = True
        frontier, free, stride = _to_bits(in_frontier), _to_bits(self.marks == FLOOR), self.stride
        by_mark = [0] * PERIOD
        while frontier and self.distance < reach:
            self.distance += 1
            north_and_west = (frontier >> stride) | (frontier >> 1)
            east_and_south = north_and_west << (stride + 1)
            frontier = (north_and_west | east_and_south) & free
            free ^= frontier
            by_mark[self.distance % PERIOD] |= frontier
        for mark, bits in enumerate(by_mark, REACHED):
            self.marks += _from_bits(bits, self.marks.size) * np.uint8(mark)
        self._set_frontier(np.flatnonzero(_from_bits(frontier, self.marks.size)))

    def _set_frontier(self, frontier: Array | list[int]) -> None:
        self._head, self._tail = self._tail, self._tail + len(frontier)
        self._queue[self._head : self._tail] = frontier


def load_compiled_loop() -> None:
    """Load it now, before a game runs, so that `Level.path` is quick and never has to wait for it."""
    if not _spread.is_loaded:
        FrontierSearch(np.zeros((1, 1), np.uint8), [], 0)._by_loop(0, 0, 0, 0, compiled=True)


def _to_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").data, "little")


def _from_bits(bits: int, count: int) -> Array:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")


@Kernel
def _spread(
    state: Array, marks: Array, stride: int, queue: Array, wanted: int, reach: int, max_width: int, max_cells: int
) -> KernelRun:
    """Advance until `wanted` or one of the three limits is reached. `state` is head, tail and distance."""
    head, tail, distance = state[0], state[1], state[2]
    while 0 < tail - head < max_width and distance < reach and tail <= max_cells and marks[wanted] < REACHED:
        distance += 1
        mark = REACHED + distance % PERIOD
        frontier = queue[head:tail]
        head = tail
        for cell in frontier:
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if not marks[beside]:
                    marks[beside] = mark
                    queue[tail] = beside
                    tail += 1
        if distance % FRONTIERS_PER_YIELD == 0:
            yield tail
    state[0], state[1], state[2] = head, tail, distance
    yield tail
