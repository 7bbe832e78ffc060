"""The two loops of `Level.path` as machine code: spreading a search, and following it back to its origin.

They are written for the processor, and would be slow as plain Python. So they are used only once they are loaded.
Cells are flat indices into `marks`. numba checks a signed index for being negative, so theirs are cast to unsigned.
"""

from math import prod

import numpy as np

from scene3d.level.kernel import COMPILE_ABOVE, Array, Kernel, KernelRun
from scene3d.level.machine_code import has_compiler
from scene3d.level.region import Cell, Region
from scene3d.level.tile import FLOOR, Cells, Tile

# A reached cell's tile is overwritten with REACHED + its distance % PERIOD. That tells which neighbours are nearer.
# PERIOD is even, so that all the cells with one mark are of one colour of a chequerboard.
REACHED, PERIOD = len(Tile), 4
CELLS_PER_RUN = 1_000_000  # Python notices Ctrl-C between two runs


def load_if_large(level: Region) -> None:
    """Call it before a game runs, so that no frame waits for the compiler. A small level never loads the code."""
    if prod(level.shape) > COMPILE_ABOVE:
        load()


def load() -> None:
    if has_compiler() and not is_loaded():
        marks = np.zeros(1, np.uint8)
        spread(marks, 1, [], 0, 0, 0)
        descend(marks, 1, 0, (0, 0), 0, 0)


def is_loaded() -> bool:
    return _spread.is_loaded and _descend.is_loaded


def is_cached() -> bool:
    """Whether loading it needs no compiler."""
    marks, numbers = np.zeros(1, np.uint8), np.zeros(1, np.int32)
    return _spread.is_cached(marks, 0, numbers, numbers, 0, 0) and _descend.is_cached(marks, 0, 0, 0, numbers)


def spread(
    marks: Array, stride: int, frontier: Array | list[int], distance: int, wanted: int, reach: int
) -> tuple[Array, int]:
    """The frontier and its distance after one run, which ends at the cell `wanted` or the distance `reach`."""
    queue, state = np.empty(marks.size + 1, np.int32), np.array([len(frontier), distance], np.int32)
    queue[: len(frontier)] = frontier
    _spread.run(marks, stride, queue, state, wanted, reach, cells=1, label="searching", compiled=True)
    width, distance = state.tolist()
    return queue[:width].copy(), distance


def descend(marks: Array, stride: int, first: int, first_cell: Cell, origin: int, max_steps: int) -> Cells:
    """(n, 2) the walk from `first` towards the origin. `first_cell` is its row and column in the level."""
    trail = np.empty((max_steps + 1, 2), np.int32)
    trail[0] = first_cell
    count = _descend.run(marks, stride, first, origin, trail, cells=1, label="tracing", compiled=True)
    return trail[:count].copy()


@Kernel
def _spread(marks: Array, stride: int, queue: Array, state: Array, wanted: int, reach: int) -> KernelRun:
    """`state` is the frontier's width and its distance. The frontier is at the front of `queue`."""
    width, distance, done = state[0], state[1], 0
    while width and distance < reach and marks[wanted] < REACHED and done < CELLS_PER_RUN:
        distance += 1
        mark, tail = REACHED + distance % PERIOD, width
        for cell in queue[:width]:
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                # With an `if` it would take twice as long, as the processor cannot predict walls.
                before = marks[np.uint64(beside)]
                is_new = before == FLOOR
                marks[np.uint64(beside)] = mark if is_new else before
                queue[np.uint64(tail)] = beside
                tail += is_new
        for place in range(width, tail):
            queue[np.uint64(place - width)] = queue[np.uint64(place)]
        width, done = tail - width, done + width
    state[0], state[1] = width, distance
    yield done


@Kernel
def _descend(marks: Array, stride: int, cell: int, origin: int, trail: Array) -> KernelRun:
    """`trail` holds a row and a column for each cell, and the first is filled in. The result is their number."""
    row, col, mark, count = trail[0], trail[1], marks[cell], 1
    while cell != origin and 2 * count < len(trail):
        mark = mark - 1 if mark > REACHED else REACHED + PERIOD - 1
        if marks[np.uint64(cell - stride)] == mark:
            cell, row = cell - stride, row - 1
        elif marks[np.uint64(cell + 1)] == mark:
            cell, col = cell + 1, col + 1
        elif marks[np.uint64(cell + stride)] == mark:
            cell, row = cell + stride, row + 1
        else:
            cell, col = cell - 1, col - 1
        trail[2 * count], trail[2 * count + 1] = row, col
        count += 1
    yield count
