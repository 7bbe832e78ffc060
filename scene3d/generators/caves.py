"""Caves from a cellular automaton: noise, smoothed until it forms chambers, which tunnels then join."""

import numpy as np

from scene3d.generators.draft import RIM, Draft
from scene3d.generators.generator import COMMON, Generator
from scene3d.generators.joining import join_regions
from scene3d.generators.options import Option
from scene3d.level.search import Flood, label_regions
from scene3d.level.tile import FLOOR, WALL, count_around, count_sides
from scene3d.progress import progress

_SMALLEST_CHAMBER = 12  # cells; a smaller one is not worth a tunnel
_MAJORITY = 5  # of nine cells


def carve(draft: Draft, *, fill: float, smoothing: int) -> None:
    inside = draft.grid != RIM
    floor = draft.random_mask(fill) & inside
    for _ in progress(range(smoothing), "smoothing"):
        floor = (count_around(floor) >= _MAJORITY) & inside
    labels, sizes = label_regions(floor)
    floor &= (sizes >= _SMALLEST_CHAMBER)[labels]
    if not floor.any():  # then one small chamber in the middle
        floor[draft.height // 2, draft.width // 2] = True
        floor = (count_around(floor) > 0) & inside
    draft.dig(np.flatnonzero(floor))
    join_regions(draft)
    tunnels = (draft.grid == FLOOR) & ~floor
    draft.dig(np.flatnonzero((count_sides(tunnels) > 0) & (draft.grid == WALL)))  # widens them
    # The automaton works everywhere at once, so the history is that of a flood through the finished caves.
    cells = Flood(draft.grid == FLOOR, divmod(int(draft.order[0]), draft.width)).cells()
    draft.order[:] = cells[:, 0] * draft.width + cells[:, 1]


CAVES = Generator(
    "caves grown by a cellular automaton",
    carve,
    (
        Option("fill", 0.53, "share of the cells that are floor before smoothing"),
        Option("smoothing", 4, "rounds in which each cell becomes what most of the nine around it are", high=100),
    ),
    modifiers=COMMON,
    size=(49, 41),
    lattice=False,
)
