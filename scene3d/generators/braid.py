"""The `braid` modifier: dead ends opened into loops."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below
from scene3d.level.tile import FLOOR, WALL, count_sides


def braid(draft: Draft, share: float) -> None:
    """Open this share of the dead ends, through one wall each."""
    floor = draft.grid == FLOOR
    exits = count_sides(floor)
    ends = np.flatnonzero(floor & (exits == 1)).astype(np.int32)
    draft.run(_open, ends, round(share * len(ends)), exits, total=len(ends))


@Kernel
def _open(grid: Array, log: Array, width: int, rng: Array, ends: Array, remaining: int, exits: Array) -> KernelRun:
    """Takes the dead ends in a random order, until `remaining` have been opened. `exits` is kept up to date."""
    steps = (-width, 1, width, -1)
    for done in range(len(ends)):
        if remaining <= 0:
            break
        pick = done + random_below(rng, len(ends) - done)
        end, ends[pick] = ends[pick], ends[done]
        if done % YIELD_EVERY == 0:
            yield done
        if exits[end] != 1:
            continue
        first = random_below(rng, 4)
        for attempt in range(4):
            step = steps[(first + attempt) % 4]
            wall = end + step
            if grid[wall] == WALL and grid[wall + step] == FLOOR:
                dig(grid, log, wall)
                for beside in (wall - width, wall + 1, wall + width, wall - 1):
                    if grid[beside] == FLOOR and exits[beside] == 1:  # one opening can end two dead ends
                        remaining -= 1
                    exits[beside] += 1
                break
