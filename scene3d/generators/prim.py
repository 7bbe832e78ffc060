"""Randomized Prim over a list of walls."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below
from scene3d.level.tile import WALL


def carve(draft: Draft) -> None:
    origin = draft.flat_index(draft.goal) if draft.goal else draft.random_node()
    draft.run(_grow, origin, np.empty(2 * draft.nodes + 4, np.int32))


@Kernel
def _grow(grid: Array, log: Array, width: int, rng: Array, cell: int, walls: Array) -> KernelRun:
    """An entry of `walls` has the direction in which the wall was met in its two low bits, and its cell above them.

    A wall with nothing to open beyond it would only be drawn and dropped, so it is not listed.
    """
    steps = (-width, 1, width, -1)
    listed = 0
    while True:
        dig(grid, log, cell)
        for direction in range(4):
            wall = cell + steps[direction]
            if grid[wall] == WALL and grid[wall + steps[direction]] == WALL:
                walls[listed] = (wall << 2) | direction
                listed += 1
        while grid[cell] != WALL:
            if listed == 0:
                return
            pick = random_below(rng, listed)
            wall = walls[pick] >> 2
            cell = wall + steps[walls[pick] & 0b11]
            listed -= 1
            walls[pick] = walls[listed]
        dig(grid, log, wall)
        if log[0] % YIELD_EVERY == 0:
            yield log[0]


PRIM = Generator("a maze that grows out from the goal, with many short dead ends", carve, origin="goal")
