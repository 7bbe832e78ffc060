"""Wilson's algorithm: random walks with their loops erased, which makes every possible maze equally likely."""

import numpy as np

from scene3d.generators.draft import RIM, Draft
from scene3d.generators.generator import Generator
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below
from scene3d.level.tile import WALL


def carve(draft: Draft) -> None:
    draft.dig(np.array([draft.random_node()]))
    if min(draft.grid.shape) == 3:  # one row of nodes makes only one maze, and the walks would take longest to find it
        draft.dig(np.flatnonzero(draft.grid == WALL))
        return
    # However thin the level, a random walk needs about n * n steps to get n nodes away.
    nodes_along = max(draft.grid.shape) // 2
    draft.run(_walk, np.zeros(draft.grid.size, np.uint8), steps=nodes_along**2)


@Kernel
def _walk(grid: Array, log: Array, width: int, rng: Array, exits: Array) -> KernelRun:
    """Each node keeps only the way by which the walk last left it. Following those skips every loop."""
    steps = (-width, 1, width, -1)
    walked = 0
    for row in range(1, len(grid) // width, 2):
        for first in range(row * width + 1, (row + 1) * width, 2):
            cell = first
            while grid[cell] == WALL:
                direction = random_below(rng, 4)
                if grid[cell + steps[direction]] != RIM:
                    exits[cell] = direction
                    cell += 2 * steps[direction]
                walked += 1
                if walked % YIELD_EVERY == 0:
                    yield log[0]
            cell = first
            while grid[cell] == WALL:
                step = steps[exits[cell]]
                dig(grid, log, cell)
                dig(grid, log, cell + step)
                cell += 2 * step


WILSON = Generator("a maze with no bias: every possible one is equally likely", carve)
