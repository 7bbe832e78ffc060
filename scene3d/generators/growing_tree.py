"""The growing tree: dig on from one of the nodes that still have a neighbour to reach."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.generators.options import Option
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import CERTAIN, random_below, threshold
from scene3d.level.tile import WALL


def carve(draft: Draft, *, newest: float) -> None:
    """Fill all the rock with mazes: one from a random node, and one more for each pocket that it cannot reach."""
    first = draft.between(0, draft.nodes - 1)
    draft.run(_grow, first, threshold(newest), np.empty(draft.nodes, np.int32), np.empty(4, np.int64))


@Kernel
def _grow(
    grid: Array,
    log: Array,
    width: int,
    rng: Array,
    first: int,
    newest: int,
    active: Array,
    ways: Array,
) -> KernelRun:
    """`active[oldest:end]` holds the nodes that may still have rock beside them. `newest` is a threshold."""
    nodes_per_row = width // 2
    oldest = end = steps = 0
    for offset in range(len(active)):
        row, col = divmod((first + offset) % len(active), nodes_per_row)
        root = (2 * row + 1) * width + 2 * col + 1
        if grid[root] == WALL:
            dig(grid, log, root)
            active[0] = root
            oldest, end = 0, 1
        while oldest < end:
            pick = end - 1
            if newest < CERTAIN and random_below(rng, CERTAIN) >= newest:
                pick = oldest + random_below(rng, end - oldest)
            cell = active[pick]
            count = 0
            for step in (-width, 1, width, -1):
                if grid[cell + step] == WALL and grid[cell + 2 * step] == WALL:
                    ways[count] = step
                    count += 1
            if count:
                step = ways[random_below(rng, count)]
                dig(grid, log, cell + step)
                dig(grid, log, cell + 2 * step)
                active[end] = cell + 2 * step
                end += 1
            elif pick == end - 1:
                end -= 1
            else:  # the oldest fills the gap, so that the newest stays last
                active[pick] = active[oldest]
                oldest += 1
            steps += 1
            if steps % YIELD_EVERY == 0:
                yield log[0]


GROWING_TREE = Generator(
    "a maze anywhere between the backtracker's long corridors and Prim's short ones",
    carve,
    (Option("newest", 0.5, "chance of digging on from the newest cell rather than from a random one"),),
)
