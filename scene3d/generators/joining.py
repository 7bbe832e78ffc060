"""Tunnels that make one region of several."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig, find_root
from scene3d.level.rng import random_below
from scene3d.level.search import label_regions
from scene3d.level.tile import FLOOR, WALL, count_sides

# In reading order, every door would be at a top left corner. Shuffling over more cells than this would miss the cache.
_SHUFFLED = 8192


def join_regions(draft: Draft) -> None:
    """Dig short tunnels. There are no more than it takes, so a maze gains no loop."""
    floor = draft.grid == FLOOR
    labels, sizes = label_regions(floor)
    if len(sizes) <= 2:
        return
    diggable = draft.grid == WALL
    if draft.lattice:
        diggable[::2, ::2] = False
    owners = np.where(diggable, np.int32(-1), labels)
    shore = np.flatnonzero(floor & (count_sides(diggable) > 0))
    queue = np.empty(floor.size, np.int32)
    queue[: len(shore)] = shore
    parents = np.arange(len(sizes), dtype=np.int32)
    draft.run(_tunnel, owners, np.zeros(floor.size, np.uint8), parents, queue, len(shore), total=floor.size)


@Kernel
def _tunnel(
    grid: Array,
    log: Array,
    width: int,
    rng: Array,
    owners: Array,
    came: Array,
    parents: Array,
    queue: Array,
    tail: int,
) -> KernelRun:
    """All regions spread through the rock at once. Where two that are still apart meet, both dig their way back.

    `owners` is -1 on rock that nobody has claimed, and 0 on rock that cannot be dug.
    """
    steps = (-width, 1, width, -1)
    apart = len(parents) - 2
    head, wave_end = 0, tail
    while head < tail and apart:
        if head == wave_end:
            wave_end = tail
        pick = head + random_below(rng, min(wave_end - head, _SHUFFLED))
        cell, queue[pick] = queue[pick], queue[head]
        head += 1
        for direction in range(4):
            beside = cell + steps[direction]
            if owners[beside] < 0:
                owners[beside], came[beside] = owners[cell], direction
                queue[tail] = beside
                tail += 1
            elif owners[beside] and owners[beside] != owners[cell]:
                ours, theirs = find_root(parents, owners[cell]), find_root(parents, owners[beside])
                if ours != theirs:
                    parents[ours] = theirs
                    apart -= 1
                    for rock in (cell + 0, beside):
                        while grid[rock] == WALL:
                            dig(grid, log, rock)
                            rock -= steps[came[rock]]
        if head % YIELD_EVERY == 0:
            yield head
