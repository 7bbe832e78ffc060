"""A breadth-first search that can pause and resume, and is quick without a compiler.

The frontier is all the cells at one distance from the origin. Machine code advances it, if that is loaded. Else there
are three ways, with the same result: a loop, NumPy arrays, and the bits of a long integer. The frontier's width and
the grid's size decide which is quickest.
"""

import numpy as np

from scene3d.level import compiled_search
from scene3d.level.bits import from_bits, to_bits
from scene3d.level.compiled_search import PERIOD, REACHED
from scene3d.level.kernel import Array
from scene3d.level.tile import FLOOR, Grid

NO_LIMIT = 2**31 - 1

# What one step of a frontier costs, in the time that the plain loop takes for one cell.
ARRAY_COST = 60  # with NumPy, whatever its width
GRID_CELLS_PER_COST = 2800  # as bits, a step costs more the larger the whole grid is

SHORT_SEARCH = 100  # cells reached; until then no other way is worth setting up
LONG_LOOP = 150_000  # cells that the plain loop takes in the time that it takes to load the machine code
LONG_SEARCH = 3_000_000  # cells reached; after so many, it is quicker to wait for the compiler
BITS_BATCH = 200  # steps; converting to bits and back is too slow to do for each


class FrontierSearch:
    """Cells are flat indices into a grid of odd width. The frontier must stay off its rim, unless that has no floor."""

    def __init__(self, marks: Grid, frontier: Array | list[int], distance: int) -> None:
        self.marks, self.stride, self.distance = marks.reshape(-1), marks.shape[1], distance
        self.frontier = frontier  # empty once all that can be reached has been
        self._cells_reached = self._cells_by_loop = 0

    def advance(self, wanted: int, reach: int) -> None:
        """Take at least one step. It may stop early at the cell `wanted`, and never passes the distance `reach`."""
        bits_cost = self.marks.size // GRID_CELLS_PER_COST + 1
        widest_for_loop = min(bits_cost, ARRAY_COST)
        if self._should_load_machine_code():
            compiled_search.load()
        if compiled_search.is_loaded():
            search = self.marks, self.stride, self.frontier, self.distance
            self.frontier, self.distance = compiled_search.spread(*search, wanted, reach)
        elif self._cells_reached < SHORT_SEARCH:
            self._by_loop(wanted, reach, NO_LIMIT, SHORT_SEARCH)
        elif len(self.frontier) < widest_for_loop:
            self._by_loop(wanted, reach, widest_for_loop, LONG_LOOP)
        elif bits_cost < ARRAY_COST:
            self._by_bits(min(reach, self.distance + BITS_BATCH))
        else:
            self._by_arrays(wanted, reach)

    def _should_load_machine_code(self) -> bool:
        if self._cells_by_loop >= LONG_LOOP:
            self._cells_by_loop = 0
            if compiled_search.is_cached():
                return True
        return self._cells_reached > LONG_SEARCH

    def _by_loop(self, wanted: int, reach: int, max_width: int, max_cells: int) -> None:
        marks, stride, distance, cells = self.marks.data, self.stride, self.distance, 0
        frontier = self.frontier if isinstance(self.frontier, list) else self.frontier.tolist()
        while 0 < len(frontier) < max_width and distance < reach and cells < max_cells and marks[wanted] < REACHED:
            distance += 1
            mark, farther = REACHED + distance % PERIOD, []
            for cell in frontier:
                for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                    if not marks[beside]:  # FLOOR is 0, and this is quicker than comparing
                        marks[beside] = mark
                        farther.append(beside)
            frontier = farther
            cells += len(frontier)
        self.frontier, self.distance = frontier, distance
        self._cells_reached += cells
        self._cells_by_loop += cells

    def _by_arrays(self, wanted: int, reach: int) -> None:
        marks, frontier = self.marks, np.asarray(self.frontier, np.intp)
        while len(frontier) >= ARRAY_COST // 2 and self.distance < reach and marks[wanted] < REACHED:
            self.distance += 1
            mark, parts = REACHED + self.distance % PERIOD, []
            for step in -self.stride, 1, self.stride, -1:  # one at a time, so that no cell is taken twice
                beside = frontier + step
                parts.append(beside.compress(marks.take(beside) == FLOOR))
                marks[parts[-1]] = mark
            frontier = np.concatenate(parts)
            self._cells_reached += len(frontier)
        self.frontier = frontier

    def _by_bits(self, reach: int) -> None:
        """A set of cells is one long integer, and a shift moves every cell of the frontier at once.

        Each step goes to the other colour of a chequerboard, so each colour has an integer of its own, half as long.
        They are lined up so that the neighbours of bit 0 are the other colour's bits 0, half, half + 1 and stride.
        """
        half, parity = self.stride // 2, int(self.frontier[0]) % 2
        colours = self.marks[parity::2], self.marks[1 - parity :: 2]  # the frontier's, and the other
        offsets = 0, half + 1 - parity
        free = [to_bits(cells == FLOOR) << offset for cells, offset in zip(colours, offsets, strict=True)]
        in_frontier = np.zeros(self.marks.size, bool)
        in_frontier[self.frontier] = True
        frontier, colour = to_bits(in_frontier[parity::2]), 0
        by_phase, distance = [0] * PERIOD, self.distance  # the cells reached, by their distance modulo PERIOD
        while frontier and distance < reach:
            distance, colour = distance + 1, 1 - colour
            if colour:
                frontier |= frontier << half
                frontier |= frontier << (half + 1)
            else:
                frontier |= frontier >> half
                frontier |= frontier >> (half + 1)
            frontier &= free[colour]
            free[colour] ^= frontier
            by_phase[distance % PERIOD] |= frontier
        self.frontier = []
        if frontier:
            places = np.flatnonzero(from_bits(frontier >> offsets[colour], len(colours[colour])))
            self.frontier = 2 * places + (parity + colour) % 2
        for phase, bits in enumerate(by_phase):
            colour = (phase - self.distance) % 2
            cells = colours[colour]
            cells += from_bits(bits >> offsets[colour], len(cells)) * np.uint8(REACHED + phase)
        self.distance = distance
