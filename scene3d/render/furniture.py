"""The furniture around the camera. It is dear to work out, so that is done only for what is seen, or soon may be."""

from collections.abc import Iterator
from itertools import groupby
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import one_for_each_prefab
from scene3d.render.contents import Contents
from scene3d.render.shadows.casters import Casters
from scene3d.render.table import Boxes, Table
from scene3d.themes.prefab import Prefab

# In cells.
BLOCK = 4  # across what is fetched at once as it comes into sight
OVERHANG = 2  # how far a piece and its shadow are expected to reach out of its cell
STEP = 2  # across what is worked out ahead at once: seldom more than one room
BEYOND_SIGHT = 6  # that is worked out too, for the sake of its lamps
REPLAN = 4  # that the camera moves before the nearest are sorted out again

BUDGET = 0.002  # seconds of a frame after which nothing more is begun


class Furniture:
    """Of one region. Its table grows by a block whenever another comes into sight."""

    def __init__(self, contents: Contents, region: Region, anchor: NDArray[np.float64], is_covered: bool) -> None:
        self._contents, theme = contents, contents.theme
        self._blocks = _squares(region.clipped(contents.level.region), BLOCK)
        top = theme.wall_height if is_covered else theme.tallest_furniture
        half = (BLOCK / 2 + OVERHANG) * theme.cell_size
        centres = Layout(contents.level, theme).to_world(self._blocks + (BLOCK - 1) / 2) - anchor + (0, top / 2, 0)
        halves = np.broadcast_to((half, top / 2, half), centres.shape)
        self.missing = Boxes(np.hstack([centres, halves]).T, self._blocks, anchor)
        self.table = Table([], theme, anchor)
        self.casters = Casters(self.table, theme)

    def parts(self, region: Region) -> dict[Boxes, Region]:
        """What is to be tested for sight, to draw the furniture of that region."""
        corners = Region(region.top - BLOCK + 1, region.left - BLOCK + 1, region.bottom, region.right)
        return {self.missing: corners, self.table: region, self.casters: region}

    def fetch(self, new: NDArray[np.intp]) -> None:
        """Takes in these of the blocks that are missing."""
        self.missing.is_there[new] = False
        batches: list[Batch] = list(self.table.batches)
        # Neighbours in a row are fetched together.
        for _, run in groupby(enumerate(self._blocks[new].tolist()), lambda it: (it[1][0], it[1][1] - BLOCK * it[0])):
            (_, (top, left)), *rest = run
            batches += self._contents.furniture(Region(top, left, top + BLOCK, left + BLOCK * (1 + len(rest))))
        self.table = Table(one_for_each_prefab(batches), self.table.theme, self.table.anchor)
        self.casters = Casters(self.table, self._contents.theme)


class LookAhead:
    """Has the rooms in range furnished a little at a time, the nearest first, so that none has to be in a hurry."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._done: set[Cell] = set()
        self._square: Cell | None = None  # that the camera is in
        self._waiting: Iterator[Cell] = iter(())

    def step(self, cell: Cell) -> list[Prefab]:
        """Gives the prefabs that it came upon."""
        if (square := (cell[0] // REPLAN, cell[1] // REPLAN)) != self._square:
            self._square, self._waiting = square, self._nearest(cell)
        prefabs, end = [], perf_counter() + BUDGET
        for top, left in self._waiting:
            self._done.add((top, left))
            prefabs += [batch.prefab for batch in self._contents.furniture(Region(top, left, top + STEP, left + STEP))]
            if perf_counter() > end:
                break
        return prefabs

    def _nearest(self, cell: Cell) -> Iterator[Cell]:
        reach = int(self._contents.theme.look.sight) + BEYOND_SIGHT
        corners = _squares(Region.around(cell, reach).clipped(self._contents.level.region), STEP)
        distances = np.hypot(*(corners + STEP / 2 - cell).T)
        nearest = [(row, col) for row, col in corners[distances.argsort()[: (distances <= reach).sum()]].tolist()]
        self._done.intersection_update(nearest)
        return (corner for corner in nearest if corner not in self._done)


def _squares(region: Region, side: int) -> NDArray[np.intp]:
    """(n, 2) in reading order: the first cells of the squares of a fixed grid that hold the region."""
    top, left = region.top // side * side, region.left // side * side
    return np.mgrid[top : region.bottom : side, left : region.right : side].reshape(2, -1).T
