"""How high the roofs, towers and trees on the walls reach. They stand so close that their shadows have to merge."""

from collections.abc import Sequence
from math import radians, tan

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.level import Region
from scene3d.placement import Batch, Layout
from scene3d.remembered import weakly_cached
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

LONGEST_SCENERY_SHADOW = 3  # cells; what is taller throws this, as the light of a chunk looks no farther
RAYS_A_CELL = 12  # more than the light maps have texels, so that a turned piece leaves none out
MOST_RAYS = 32  # along a piece
ON_THE_TOP = 0.3, 1.05  # of the walls' height: where the foot of such a piece is
OVER_THE_FLOOR = "bridge", "front"  # the places of scenery that has air under it


def stands_on_a_wall(prefab: Prefab, theme: Theme) -> bool:
    lowest, highest = ON_THE_TOP
    is_on_the_top = lowest < prefab.bounds.item(0, Y) / theme.wall_height < highest
    return prefab.role == "scenery" and prefab.on not in OVER_THE_FLOOR and is_on_the_top


def scenery_heights(
    batches: Sequence[Batch], layout: Layout, theme: Theme, region: Region, texels: int
) -> NDArray[np.float32] | None:
    """For each texel of the region, as a share of the walls' height. None if no scenery stands on its walls."""
    parts = []
    for batch in batches:
        if stands_on_a_wall(batch.prefab, theme) and (is_near := region.holds(batch.cells)).any():
            turned = rotated_points(_top_of(batch.prefab, theme.cell_size), batch.yaw[is_near, None])
            parts.append((batch.positions[is_near, None] + turned).reshape(-1, 3))
    if not parts:
        return None
    x, y, z = np.concatenate(parts).T
    heights = np.zeros(region.scaled(texels).shape, np.float32)
    rows, cols = (
        ((along - first) * texels).astype(np.intp)
        for along, first in zip(layout.to_grid(x, z), region[:2], strict=True)
    )
    highest = LONGEST_SCENERY_SHADOW * theme.cell_size * tan(radians(theme.look.sun_elevation))
    shares = (np.minimum(y, highest) / theme.wall_height).astype(np.float32)
    np.maximum.at(heights.ravel(), np.ravel_multi_index((rows, cols), heights.shape, mode="clip"), shares)
    return heights


@weakly_cached
def _top_of(prefab: Prefab, cell: float) -> NDArray[np.float64]:
    """(n, 3) points of its surface, as seen from above."""
    xs, zs = (
        spread(low, high, min(int((high - low) / cell * RAYS_A_CELL) + 1, MOST_RAYS))
        for low, high in prefab.bounds.T[[X, Z]]
    )
    x, z = np.meshgrid(xs, zs)
    y = cast(Shape(prefab.meshes).corners, Y, 1, xs, zs)
    return np.stack([x, y, z], axis=-1)[np.isfinite(y)]
