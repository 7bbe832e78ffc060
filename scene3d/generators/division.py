"""Recursive division: split a chamber by a wall with one door, and go on with both halves."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below


def carve(draft: Draft) -> None:
    draft.run(_divide, np.empty(3 * (draft.height + draft.width), np.int64))


@Kernel
def _divide(grid: Array, log: Array, width: int, rng: Array, stack: Array) -> KernelRun:
    """The stack has three numbers for each chamber: its top left node, and its numbers of rows and columns of nodes.

    The walls are what is left standing: only the doors are dug, and the chambers that are too narrow to split.
    """
    height = len(grid) // width
    stack[0], stack[1], stack[2] = width + 1, height // 2, width // 2
    top, done = 3, 0
    while top:
        top -= 3
        corner, rows, cols = stack[top], stack[top + 1], stack[top + 2]
        while rows > 1 and cols > 1:
            if rows > cols or (rows == cols and random_below(rng, 2)):
                kept = 1 + random_below(rng, rows - 1)
                dig(grid, log, corner + (2 * kept - 1) * width + 2 * random_below(rng, cols))
                stack[top], stack[top + 1], stack[top + 2] = corner + 2 * kept * width, rows - kept, cols
                rows = kept
            else:
                kept = 1 + random_below(rng, cols - 1)
                dig(grid, log, corner + 2 * kept - 1 + 2 * random_below(rng, rows) * width)
                stack[top], stack[top + 1], stack[top + 2] = corner + 2 * kept, rows, cols - kept
                cols = kept
            top += 3
        step = 1 if rows == 1 else width
        for place in range(2 * rows * cols - 1):
            dig(grid, log, corner + place * step)
        done += 1
        if done % YIELD_EVERY == 0:
            yield log[0]


DIVISION = Generator("a maze of long, straight walls and nested chambers", carve)
