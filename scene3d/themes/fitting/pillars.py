"""Pillars, which stand in the walls' corners."""

import numpy as np

from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import X, Y, Z, base_centre
from scene3d.themes.prefab import Prefab, Structure

# In cells.
PROUD = 0.1  # how far a pillar's shaft stands out from the faces: more than a panel's trim
MOST_PROUD = 0.15  # and its foot: less than a player's radius
WIDEST_PILLAR = 0.4

PILLAR_HEIGHTS = 1.03, 1.35  # of the walls'


def fit_pillar(asset: Asset, cell: float, height: float, kit_scale: float) -> Prefab:
    if asset.is_as_authored:
        return asset.prefab(asset.corrected(asset.shape))
    size = asset.shape.size
    across = min(kit_scale, WIDEST_PILLAR * cell / size[[X, Z]].max())
    tall = np.clip(size[Y] * kit_scale, *np.multiply(PILLAR_HEIGHTS, height))
    shape = asset.shape.fitted(base_centre(asset.shape.bounds), (across, tall / size[Y], across))
    waist = cast(shape.corners, Z, 1, spread(*shape.bounds[:, X]), np.array([tall / 2]))
    shaft = np.nanmax(waist) if share_hit(waist) else 0.0
    inset = max(0.0, shaft - PROUD * cell, float(shape.size[[X, Z]].max()) / 2 - MOST_PROUD * cell)
    return asset.prefab(asset.corrected(shape), structure=Structure(inset=float(inset)))
