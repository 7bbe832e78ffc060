"""Pillars, which stand in the walls' corners."""

from collections.abc import Sequence

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.bends import fit_bend
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import FRONT
from scene3d.themes.prefab import Prefab, Structure

# In cells.
PROUD = 0.1  # how far a pillar's shaft stands out from the faces: more than a panel's trim
MOST_PROUD = 0.15  # and its foot: less than a player's radius
WIDEST_PILLAR = 0.4
SLIVER = 0.06  # a column that shows less of its shaft in a room's corner is left out there

ANOTHER_STONE = 0.25  # between linear colours
PILLAR_HEIGHTS = 1.03, 1.35  # of the walls'


def fit_pillars(
    assets: Sequence[Asset], walls: Sequence[Prefab], cell: float, height: float, kit_scale: float
) -> list[Prefab]:
    """Bends take the inner corners. The plain posts that came with the walls stay only where nothing else stands."""
    posts = [prefab for prefab in walls if prefab.role == "pillar"]
    bends = [fit_bend(asset, walls, cell, height) for asset in assets if asset.entry.fit == "bend"]
    pillars = [_fit_pillar(it, walls[0], cell, height, kit_scale) for it in assets if it.entry.fit != "bend"]
    if bends:
        return bends + [pillar.with_structure(corners="outer") for pillar in pillars or posts]
    if all(pillar.structure.corners == "outer" for pillar in pillars):
        return pillars + [post.with_structure(corners="inner") for post in posts]
    return pillars


def _fit_pillar(asset: Asset, wall: Prefab, cell: float, height: float, kit_scale: float) -> Prefab:
    if asset.is_as_authored:
        return asset.prefab(asset.corrected(asset.shape))
    size = asset.shape.size
    if not size[Y]:
        raise Scene3DError(f'{asset.entry.source}: lies flat, so it cannot be a pillar; try up = "z"')
    across = min(kit_scale, WIDEST_PILLAR * cell / size[[X, Z]].max())
    tall = np.clip(size[Y] * kit_scale, *np.multiply(PILLAR_HEIGHTS, height))
    shape = asset.shape.fitted(base_centre(asset.shape.bounds), (across, tall / size[Y], across))
    waist = cast(shape.corners, Z, 1, spread(*shape.bounds[:, X]), np.array([tall / 2]))
    shaft = np.nanmax(waist) if share_hit(waist) else 0.0
    inset = max(0.0, shaft - PROUD * cell, float(shape.size[[X, Z]].max()) / 2 - MOST_PROUD * cell)
    own_color, wall_color = (mean_material(each, FRONT).color for each in (shape, Shape(wall.meshes)))
    is_a_column = np.abs(np.subtract(own_color, wall_color)).max() > ANOTHER_STONE  # and no part of the wall
    is_hidden_in_rooms = is_a_column and inset > 0 and shaft - inset - _trim(wall) < SLIVER * cell
    structure = Structure(inset=float(inset), corners="outer" if is_hidden_in_rooms else "all")
    return asset.prefab(asset.corrected(shape), structure=structure)


def _trim(wall: Prefab) -> float:
    """How far the top of a panel stands out of its cell's face."""
    if wall.structure.fit != "panel":
        return 0.0
    points = Shape(wall.meshes).corners.reshape(-1, 3)
    return float(-points[points[:, Y] > wall.bounds[1, Y] / 2, Z].min() - wall.structure.inset)
