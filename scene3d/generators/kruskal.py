"""Randomized Kruskal: open the walls in a random order, where they separate two nodes that are not yet connected."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig, find_root
from scene3d.level.rng import random_below
from scene3d.level.tile import WALL

# The next wall is drawn from a band that moves down the level, as jumping all over a large one would miss the cache.
# Up to about 500x500 cells the band holds every wall.
_BAND_WALLS, _BAND_ROWS = 1 << 17, 64


def carve(draft: Draft) -> None:
    draft.dig(np.array([draft.random_node()]))  # a lattice of one node has no wall to open
    walls = np.arange(2 * draft.nodes, dtype=np.int32)
    draft.run(_merge, walls, np.arange(draft.nodes, dtype=np.int32), total=3 * len(walls))


@Kernel
def _merge(grid: Array, log: Array, width: int, rng: Array, walls: Array, parents: Array) -> KernelRun:
    """Nodes are numbered in reading order. Wall 2n is east of node n, and wall 2n + 1 south of it.

    Shuffling, choosing and digging are three loops, so that each jumps about in few arrays and stays in the cache.
    """
    nodes_per_row = width // 2
    count = len(walls)
    chosen = 0  # the walls to open are gathered at the front of `walls`
    band = max(_BAND_WALLS, _BAND_ROWS * width)
    for done in range(count):
        pick = done + random_below(rng, min(count - done, band))
        walls[done], walls[pick] = walls[pick], walls[done]
        if done % YIELD_EVERY == 0:
            yield done
    for done in range(count):
        node = walls[done] >> 1
        southwards = walls[done] & 1
        other = node + (nodes_per_row if southwards else 1)
        wraps_to_next_row = not southwards and other % nodes_per_row == 0
        if other < len(parents) and not wraps_to_next_row:
            ours, theirs = find_root(parents, node), find_root(parents, other)
            if ours != theirs:
                parents[max(ours, theirs)] = min(ours, theirs)
                walls[chosen] = walls[done]
                chosen += 1
        if done % YIELD_EVERY == 0:
            yield count + done
    for done in range(chosen):
        row, col = divmod(walls[done] >> 1, nodes_per_row)
        cell = (2 * row + 1) * width + 2 * col + 1
        step = width if walls[done] & 1 else 1
        for place in (cell, cell + step, cell + 2 * step):
            if grid[place] == WALL:
                dig(grid, log, place)
        if done % YIELD_EVERY == 0:
            yield 2 * (count + done)


KRUSKAL = Generator("a maze that grows everywhere at once, with many short dead ends", carve)
