"""A wall or a floor that a map picks for one cell. A kit's piece keeps the kit's scale."""

from dataclasses import replace

import numpy as np

from scene3d.themes.fitting.asset import Asset, Model
from scene3d.themes.fitting.floors import fit_floors, slab_bounds
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.panels import fit_panels, hollow_core
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.walls import WallSet, is_panel
from scene3d.themes.prefab import PIECES, Prefab, Structure
from scene3d.themes.theme import Theme

MOST_REPEATS = 4  # of a small tile, each way
SMALL = 0.6  # of a cell or of the walls' height: a kit's panel that is smaller is not stretched to it


def fit_picked_wall(asset: Asset, theme: Theme, kit_scale: float | None) -> list[Prefab]:
    """Its block, or its panel with the cores that go with it. `kit_scale` is None for a model from elsewhere."""
    cell, height = theme.cell_size, theme.wall_height
    if not is_panel(asset):
        return WallSet([asset], is_height_set=True).fit(cell, height, 1.0)[:1]
    asset = asset.as_panel()
    module = asset.width
    if kit_scale:
        module = max(module, cell / kit_scale) if asset.width * kit_scale < SMALL * cell else module
        own_height = asset.size[Y] * cell / module
        height = own_height if own_height < SMALL * height else height  # a low wall stays low
    if theme.has_joined_walls:
        shape = asset.shape.fitted(base_centre(asset.body), (cell / asset.width, height / asset.size[Y], cell / module))
        structure = Structure("joined", arms=PIECES["straight"], thickness=theme.wall_width * cell, on_floor=True)
        return [asset.prefab(shape, structure=structure)]
    panel, outside, *cores = (p for p in fit_panels([(asset, module)], cell, height) if p.role != "pillar")
    if cores and _has_an_opening(panel, cell, height):
        return [
            panel.with_structure(cover=0.0, on_floor=True),
            outside.with_structure(cover=0.0),
            hollow_core(cores[0], cell),
        ]
    return [panel, outside, *cores]


def _has_an_opening(panel: Prefab, cell: float, height: float) -> bool:
    columns, rows = spread(-0.4 * cell, 0.4 * cell), spread(0, 0.9 * height)  # clear of its edges
    return share_hit(cast(hiding(Shape(panel.meshes), Z, -1), Z, -1, columns, rows)) < 1


def fit_picked_floor(asset: Asset, cell: float, kit_scale: float | None) -> Prefab:
    """A tile that is smaller than a cell is repeated to fill it."""
    if kit_scale and not asset.is_picture:
        size = np.ptp(slab_bounds(asset.shape), axis=0)[[X, Z]]
        across, along = np.rint(cell / kit_scale / size.clip(1e-9)).clip(1, MOST_REPEATS).astype(int)
        copies = [asset.shape.moved((x * size[0], 0, z * size[1])) for x in range(across) for z in range(along)]
        asset = Asset(asset.entry, Model(Shape.joined(*copies).meshes, asset.shape.corrections))
    return replace(fit_floors([asset], cell)[0], rotate="none")
