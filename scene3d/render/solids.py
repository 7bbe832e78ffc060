"""The ground that walls take up, as a picture finer than the grid."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement.footprint import part_edges, wall_parts
from scene3d.themes.theme import Theme


def solid_texels(
    level: Level, theme: Theme, region: Region, texels: int, only: NDArray[np.bool_] | None = None
) -> NDArray[np.bool_]:
    """`texels` x `texels` for each cell of the region. `only` masks the cells that count."""
    parts, edges = wall_parts(level, theme, region), part_edges(theme)
    if only is not None:
        parts = parts & only.repeat(len(edges), axis=0).repeat(len(edges), axis=1)
    sizes = np.diff(np.rint(edges * texels).astype(int), append=texels)
    rows, cols = region.shape
    return parts.repeat(np.tile(sizes, cols), axis=1).repeat(np.tile(sizes, rows), axis=0)
