"""The furniture around the camera. It is slow to work out, so that is done only for what is seen, or soon may be."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import one_for_each_prefab
from scene3d.render.contents import Contents
from scene3d.render.culling import Boxes
from scene3d.render.instances import Instances
from scene3d.render.shadows.casters import Casters
from scene3d.render.squares import runs_in_rows, squares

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
        if not len(blocks) or 0 in region.shape:
            return blocks[:0]
        corners = Region(region.top - BLOCK + 1, region.left - BLOCK + 1, region.bottom, region.right)
        return blocks[self.missing.are_within(blocks, corners)]

    def fetch_all(self, region: Region) -> bool:
        """Fetches the blocks of a region, seen or not. True if any were missing."""
        new = self.blocks_in(np.flatnonzero(self.missing.is_present), region)
        if len(new):
            self.fetch(new)
        return bool(len(new))

    def fetch(self, new: NDArray[np.intp]) -> None:
        """Adds these missing blocks to the table."""
        self.missing.is_present[new] = False
        batches: list[Batch] = list(self.table.batches)
        for top, left, count in runs_in_rows((self._blocks[new] // BLOCK).tolist()):
            batches += self._contents.furniture(Region(top, left, top + 1, left + count).scaled(BLOCK))
        self.table = Instances(one_for_each_prefab(batches), self.table.theme, self.table.anchor)
        self.casters = Casters(self.table, self._contents.theme)
