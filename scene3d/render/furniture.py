"""The furniture around the camera. It is dear to work out, so that is done only for what is seen, or soon may be."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import one_for_each_prefab
from scene3d.render.contents import Contents
from scene3d.render.instances import Boxes, Instances
from scene3d.render.shadows.casters import Casters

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
        self.missing = Boxes(np.hstack([centres, halves]).T, self._blocks, anchor)
        self.table = Instances([], theme, anchor)
        self.casters = Casters(self.table, theme)

    def parts(self, region: Region) -> dict[Boxes, Region]:
        """What is to be tested for sight, to draw the furniture of that region."""
        corners = Region(region.top - BLOCK + 1, region.left - BLOCK + 1, region.bottom, region.right)
        return {self.missing: corners, self.table: region, self.casters: region}

    def fetch(self, new: NDArray[np.intp]) -> None:
        """Takes in these of the blocks that are missing."""
        self.missing.is_present[new] = False
        batches: list[Batch] = list(self.table.batches)
        # Neighbours in a row are fetched together.
        for _, run in groupby(enumerate(self._blocks[new].tolist()), lambda it: (it[1][0], it[1][1] - BLOCK * it[0])):
            (_, (top, left)), *rest = run
            batches += self._contents.furniture(Region(top, left, top + BLOCK, left + BLOCK * (1 + len(rest))))
        self.table = Instances(one_for_each_prefab(batches), self.table.theme, self.table.anchor)
        self.casters = Casters(self.table, self._contents.theme)


def squares(region: Region, side: int) -> NDArray[np.intp]:
    """(n, 2) in reading order: the first cells of the squares of a fixed grid that hold the region."""
    top, left = region.top // side * side, region.left // side * side
    return np.mgrid[top : region.bottom : side, left : region.right : side].reshape(2, -1).T
