"""A breadth-first search that can stop and go on, and is quick without a compiler.

It moves a front at a time: the front is all the cells at one distance from where it began. There are three ways to
move it, which give the same marks. Which is quickest depends on the front's width and the grid's size.
"""

from typing import Any

import numpy as np

from scene3d.level.kernel import Array, Kernel, KernelRun
from scene3d.level.machine_code import has_compiler
from scene3d.level.tile import FLOOR, Grid, Mask, Tile

# A reached cell's tile is overwritten with REACHED + its distance % LAP. That tells which neighbours are nearer.
REACHED, LAP = len(Tile), 3
NO_LIMIT = 2**31 - 1

# What moving a front costs, in the time that the plain loop takes for one cell.
ARRAY_COST = 60
BITS_FOR_ONE_CELL = 1000  # each cell of the grid is a bit

SHORT_SEARCH = 250  # cells reached; until then no other way is worth setting up
LONG_LOOP = 150_000  # cells that the plain loop takes in the time that it takes to load the compiled one
LONG_SEARCH = 3_000_000  # cells reached; after so many, waiting for the compiler is the lesser evil
BITS_BUDGET = 1800  # spent at a go, as it takes a while to turn cells into bits and back
FRONTS_IN_A_SLICE = 1024


class FrontierSearch:
    """Cells are indices into the flattened grid. The front must stay off the grid's rim, unless that is not floor."""

    def __init__(self, marks: Grid, front: Array | list[int], distance: int) -> None:
        self.marks, self.stride, self.distance = marks.reshape(-1), marks.shape[1], distance
        self._queue = np.empty(marks.size, np.int32)  # the front lies from `_head` to `_tail`
        self._head = self._tail = 0
        self._looped = 0  # cells
        self._take_front(front)

    @property
    def front(self) -> Array:
        """It is empty once all that can be reached has been."""
        return self._queue[self._head : self._tail]

    def advance(self, wanted: int, reach: int) -> None:
        """By at least one front towards the cell `wanted`, and to no greater distance than `reach`."""
        bits_cost = self.marks.size // BITS_FOR_ONE_CELL + 1
        wide = min(bits_cost, ARRAY_COST)
        if _spread.is_loaded or self._should_load_compiled_loop():
            self._by_loop(wanted, reach, NO_LIMIT, NO_LIMIT, compiled=True)
        elif self._tail <= SHORT_SEARCH:
            self._by_loop(wanted, reach, NO_LIMIT, SHORT_SEARCH)
        elif len(self.front) < wide:
            self._by_loop(wanted, reach, wide, self._tail + LONG_LOOP)
        elif bits_cost < ARRAY_COST:
            self._by_bits(min(reach, self.distance + BITS_BUDGET // bits_cost))
        else:
            self._by_arrays(wanted, reach)

    def _should_load_compiled_loop(self) -> bool:
        if self._looped > LONG_LOOP:
            self._looped = 0
            if _spread.is_kept(*self._loop_arguments(0, 0, 0, 0)):
                return True
        return self._tail > LONG_SEARCH and has_compiler()

    def _loop_arguments(self, *limits: int) -> tuple[Any, ...]:
        return np.array([self._head, self._tail, self.distance]), self.marks, self.stride, self._queue, *limits

    def _by_loop(self, wanted: int, reach: int, wide: int, most: int, compiled: bool = False) -> None:
        state, *others = self._loop_arguments(wanted, reach, wide, most)
        _spread.run(state, *others, cells=self.marks.size, label="searching", compiled=compiled)
        self._looped += int(state[1]) - self._tail
        self._head, self._tail, self.distance = state.tolist()

    def _by_arrays(self, wanted: int, reach: int) -> None:
        marks, front = self.marks, self.front.astype(np.intp)
        while len(front) >= ARRAY_COST // 2 and self.distance < reach and marks[wanted] < REACHED:
            self.distance += 1
            mark, parts = REACHED + self.distance % LAP, []
            for step in -self.stride, 1, self.stride, -1:  # one at a time, so that no cell is taken twice
                beside = front + step
                parts.append(beside.compress(marks.take(beside) == FLOOR))
                marks[parts[-1]] = mark
            front = np.concatenate(parts)
            self._take_front(front)

    def _by_bits(self, reach: int) -> None:
        """The grid is one of Python's long numbers, and a shift moves every cell of the front at once."""
        in_front = np.zeros(self.marks.size, bool)
        in_front[self.front] = True
        front, free, stride = _to_bits(in_front), _to_bits(self.marks == FLOOR), self.stride
        by_mark = [0] * LAP
        while front and self.distance < reach:
            self.distance += 1
            north_and_west = front >> stride | front >> 1
            front = (north_and_west | north_and_west << stride + 1) & free  # shifted, those are east and south
            free ^= front
            by_mark[self.distance % LAP] |= front
        for mark, bits in enumerate(by_mark, REACHED):
            self.marks += _from_bits(bits, self.marks.size) * np.uint8(mark)
        self._take_front(np.flatnonzero(_from_bits(front, self.marks.size)))

    def _take_front(self, front: Array | list[int]) -> None:
        self._head, self._tail = self._tail, self._tail + len(front)
        self._queue[self._head : self._tail] = front


def load_compiled_loop() -> None:
    """For a moment when the compiler is loaded anyway and no game runs yet. No short search ever waits for it."""
    if not _spread.is_loaded:
        FrontierSearch(np.zeros((1, 1), np.uint8), [], 0)._by_loop(0, 0, 0, 0, compiled=True)


def _to_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").data, "little")


def _from_bits(bits: int, count: int) -> Array:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")


@Kernel
def _spread(
    state: Array, marks: Array, stride: int, queue: Array, wanted: int, reach: int, wide: int, most: int
) -> KernelRun:
    """Until `wanted` is reached, the distance is `reach`, the front is `wide`, or over `most` cells were reached."""
    head, tail, distance = state[0], state[1], state[2]
    while 0 < tail - head < wide and distance < reach and tail <= most and marks[wanted] < REACHED:
        distance += 1
        mark, front, head = REACHED + distance % LAP, queue[head:tail], tail
        for cell in front:
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if not marks[beside]:
                    marks[beside] = mark
                    queue[tail] = beside
                    tail += 1
        if distance % FRONTS_IN_A_SLICE == 0:
            yield tail
    state[0], state[1], state[2] = head, tail, distance
    yield tail
