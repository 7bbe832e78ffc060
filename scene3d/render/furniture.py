"""The furniture around the camera. It is slow to work out, so that is done only for what is seen, or soon may be."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.level.tile import rectangles
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import one_for_each_prefab
from scene3d.render.box_rows import Boxes
from scene3d.render.contents import Contents
from scene3d.render.instances import Instances
from scene3d.render.shadows.casters import Casters
from scene3d.render.squares import squares

# In cells.
BLOCK = 4  # across what is fetched at once as it comes into sight
OVERHANG = 2  # how far a piece and its shadow are expected to reach out of its cell


class Furniture:
    """Of one region. Its table grows by a block whenever another comes into sight."""

    def __init__(self, contents: Contents, region: Region, anchor: NDArray[np.float64], is_covered: bool) -> None:
        self._contents, theme = contents, contents.theme
        self._blocks = squares(region.clipped(contents.level.region), BLOCK)
        top = theme.wall_height if is_covered else theme.tallest_furniture
        half = (BLOCK / 2 + OVERHANG) * theme.cell_size
        centres = Layout(contents.level, theme).to_world(self._blocks + (BLOCK - 1) / 2) - anchor + (0, top / 2, 0)
        halves = np.broadcast_to((half, top / 2, half), centres.shape)
        self.missing = Boxes(np.hstack([centres, halves]).T, self._blocks)
        self.table = Instances([], theme, anchor)
        self.casters = Casters(self.table, theme)

    def blocks_in(self, blocks: NDArray[np.intp], region: Region) -> NDArray[np.intp]:
        """Those of these blocks that hold a cell of the region."""
        if not len(blocks) or region.is_empty:
            return blocks[:0]
        corners = Region(region.top - BLOCK + 1, region.left - BLOCK + 1, region.bottom, region.right)
        return blocks[self.missing.are_within(blocks, corners)]

    @property
    def fetched(self) -> set[Cell]:
        """The first cells of the blocks that are in the table."""
        return {(row, col) for row, col in self._blocks[~self.missing.is_present].tolist()}

    def fetch_squares(self, corners: set[Cell], side: int = BLOCK) -> bool:
        """Fetches the blocks in the squares that have these first cells, seen or not. True if any were missing."""
        is_wanted = np.array([(row, col) in corners for row, col in (self._blocks // side * side).tolist()], bool)
        if len(new := np.flatnonzero(is_wanted & self.missing.is_present)):
            self.fetch(new)
        return bool(len(new))

    def fetch(self, new: NDArray[np.intp]) -> None:
        """Adds these missing blocks to the table."""
        self.missing.is_present[new] = False
        batches: list[Batch] = list(self.table.batches)
        for region in _joined(self._blocks[new]):
            batches += self._contents.furniture(region)
        self.table = Instances(one_for_each_prefab(batches), self.table.theme, self.table.anchor)
        self.casters = Casters(self.table, self._contents.theme)


def _joined(blocks: NDArray[np.intp]) -> list[Region]:
    """These blocks as a few rectangles of cells, since one costs about the same at any size."""
    first = blocks.min(axis=0)
    places = (blocks - first) // BLOCK
    is_block = np.zeros(places.max(axis=0) + 1, bool)
    is_block[tuple(places.T)] = True
    return [Region(*edges) for edges in (rectangles(is_block) * BLOCK + np.tile(first, 2)).tolist()]
