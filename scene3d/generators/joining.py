"""Tunnels that make one region of several."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig, find_root
from scene3d.level.rng import random_below
from scene3d.level.search import label_regions
from scene3d.level.tile import FLOOR, WALL, count_sides

# The frontier is shuffled, or every tunnel would be at a top left corner. A wider shuffle would miss the CPU's cache.
_SHUFFLE_WINDOW = 8192


def join_regions(draft: Draft) -> None:
    """Dig short tunnels. There are no more than it takes, so a maze gains no loop."""
    floor = draft.grid == FLOOR
    labels, sizes = label_regions(floor)
    region_count = len(sizes) - 1
    if region_count <= 1:
        return
    diggable = draft.grid == WALL
    if draft.lattice:
        diggable[::2, ::2] = False  # the posts
    owners = np.where(diggable, np.int32(-1), labels)
    floor_by_rock = np.flatnonzero(floor & (count_sides(diggable) > 0))
    queue = np.empty(floor.size, np.int32)
    queue[: len(floor_by_rock)] = floor_by_rock
    parents = np.arange(len(sizes), dtype=np.int32)
    draft.run(_tunnel, owners, np.zeros(floor.size, np.uint8), parents, queue, len(floor_by_rock), total=floor.size)


@Kernel
def _tunnel(
    grid: Array,
    log: Array,
    width: int,
    rng: Array,
    owners: Array,
    directions: Array,
    parents: Array,
    queue: Array,
    tail: int,
) -> KernelRun:
    """All regions spread through the rock at once. Where two that are still apart meet, both dig their way back.

    `owners` is -1 on rock that nobody has claimed, and 0 on rock that cannot be dug. `directions` has the step by
    which each cell was claimed, and `parents` is a union-find forest of the regions.
    """
    steps = (-width, 1, width, -1)
    joins_needed = len(parents) - 2  # one fewer than the regions, which are numbered from 1
    head, frontier_end = 0, tail
    while head < tail and joins_needed:
        if head == frontier_end:
            frontier_end = tail
        pick = head + random_below(rng, min(frontier_end - head, _SHUFFLE_WINDOW))
        cell, queue[pick] = queue[pick], queue[head]
        head += 1
        for direction in range(4):
            beside = cell + steps[direction]
            if owners[beside] < 0:
                owners[beside], directions[beside] = owners[cell], direction
                queue[tail] = beside
                tail += 1
            elif owners[beside] and owners[beside] != owners[cell]:
                ours, theirs = find_root(parents, owners[cell]), find_root(parents, owners[beside])
                if ours != theirs:
                    parents[ours] = theirs
                    joins_needed -= 1
                    for rock in (cell + 0, beside):  # + 0 widens it to 64 bits, as numba wants one type in a tuple
                        while grid[rock] == WALL:
                            dig(grid, log, rock)
                            rock -= steps[directions[rock]]
        if head % YIELD_EVERY == 0:
            yield head
