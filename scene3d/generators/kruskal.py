"""Randomized Kruskal: open the walls in a random order, wherever they part two nodes that are not yet connected."""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.level.kernel import SLICE, Flat, Kernel, Steps, dig, find_root, roll
from scene3d.level.tile import WALL


def carve(draft: Draft) -> None:
    draft.dig(np.array([draft.random_node()]))  # a lattice of one node has no wall to open
    draft.run(_merge, np.arange(2 * draft.nodes, dtype=np.int32), np.arange(draft.nodes, dtype=np.int32))


@Kernel
def _merge(grid: Flat, log: Flat, width: int, dice: Flat, walls: Flat, parents: Flat) -> Steps:
    """Nodes are numbered in reading order. Wall 2n is east of node n, and wall 2n + 1 south of it."""
    across = width // 2
    for done in range(len(walls)):  # shuffled first, as the processor then overlaps its waits for memory
        pick = done + roll(dice, len(walls) - done)
        walls[done], walls[pick] = walls[pick], walls[done]
        if done % SLICE == 0:
            yield 0
    for done in range(len(walls)):
        if done % SLICE == 0:
            yield done
        node, southwards = walls[done] >> 1, walls[done] & 1
        row, col = divmod(node, across)
        cell = (2 * row + 1) * width + 2 * col + 1
        step, other = (width, node + across) if southwards else (1, node + 1)
        if grid[cell + step] != WALL:
            continue
        ours, theirs = find_root(parents, node), find_root(parents, other)
        if ours != theirs:
            parents[max(ours, theirs)] = min(ours, theirs)
            for place in (cell, cell + step, cell + 2 * step):
                if grid[place] == WALL:
                    dig(grid, log, place)


KRUSKAL = Generator("a maze that grows everywhere at once, with many short dead ends", carve)
