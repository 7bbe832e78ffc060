"""Walls: telling blocks from panels, and making blocks fill their cells."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.blocks import fit_blocks
from scene3d.themes.fitting.joined import fit_joined
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.panels import fit_panels
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import box
from scene3d.themes.fitting.surfaces import chequered, plain_material
from scene3d.themes.fitting.upright import PANEL, THIN
from scene3d.themes.prefab import Prefab

PICTURE_HEIGHT = 1.5  # cells, where neither a model nor the theme gives the walls a height
SLAB = 0.25  # of its width: a lower block is a tile
FOOT = 0.25  # of a tile's height: the part that is stretched when it is raised into a wall
HEIGHTS = 0.01, 50  # cells: the least and the most that a model can give the walls
SAME_SIZE = 0.03
SAME_KIT = 0.7, 1.45  # of a block's module: others in this range keep their heights beside it
INSET_BLOCK = 0.55, 0.97  # of another block's width: one in this range is made to stand within the other's module
CLOSED, BOX = 0.85, 0.98  # shares of a side that rays meet: on a thick panel, and on a plain box
USUAL_CELL = 2.0
KIT_CELLS = 0.5, 10.0  # a kit whose pieces are this wide keeps its own units


def cell_for(module: float) -> float:
    """The cell size for a kit whose pieces are this wide."""
    return module if KIT_CELLS[0] <= round(module, 4) <= KIT_CELLS[1] else USUAL_CELL


class WallSet:
    """A theme's wall variants, sorted by how they stand on a cell."""

    def __init__(self, assets: Sequence[Asset], *, is_height_set: bool) -> None:
        """Where the height is set, each plain box takes it. Otherwise blocks keep their heights beside each other."""
        self.is_height_set = is_height_set
        self.is_joined = any(asset.entry.piece for asset in assets)
        self.panels: list[Asset] = []
        self.blocks: list[Asset] = []
        self.lead: Asset | None = None  # the commonest model, which the kit's scale is taken from
        for asset in sorted(assets, key=lambda asset: (bool(asset.entry.every), -asset.entry.weight)):
            if not self.is_joined and is_panel(asset):
                asset = asset.as_panel()
                self.panels.append(asset)
            else:
                self.blocks.append(asset)
            if self.lead is None and not asset.is_picture and asset.entry.piece in (None, "straight"):
                self.lead = asset

    def own_height(self, cell: float) -> float:
        """What the height comes to when each wall is scaled evenly."""
        if self.lead is None:
            return PICTURE_HEIGHT * cell
        if self.is_joined:
            return float(self.lead.size[Y] * (1 if self.lead.is_as_authored else cell / self.lead.width))
        plain_panels = [panel for panel in self.panels if not panel.entry.every]
        models = plain_panels or self.panels or [block for block in self.blocks if not block.is_picture]
        heights = [it.body[1, Y] if it.is_as_authored else it.size[Y] * cell / self.module(it) for it in models]
        return float(np.clip(max(heights), *np.multiply(HEIGHTS, cell)))

    def fit(self, cell: float, height: float, stretch: float, windows: Sequence[Asset] = ()) -> list[Prefab]:
        """`stretch` is for walls that are used as authored: the height over the one that they were made for."""
        if self.is_joined:
            return fit_joined(self.blocks, cell, height, stretch)
        blocks = fit_blocks([(asset, self._filling(asset, cell, height, stretch)) for asset in self.blocks], cell)
        panels = [(panel, self.module(panel)) for panel in self.panels]
        if panels and not blocks:
            panels += [(panel, panel.width) for panel in map(Asset.as_panel, windows)]
        fitted_panels = fit_panels(panels, cell, height)
        are_blocks_rare = all(block.entry.every for block in self.blocks)  # the plain wall comes first
        return fitted_panels + blocks if are_blocks_rare else blocks + fitted_panels

    def _filling(self, asset: Asset, cell: float, height: float, stretch: float) -> Shape:
        """A block's shape, scaled to fill a cell."""
        if asset.is_picture:
            entry, corners = asset.entry, ((-cell / 2, 0, -cell / 2), (cell / 2, height, cell / 2))
            if entry.rugged and entry.plain_color:  # crags cover its sides
                return box(*corners, plain_material(entry.turf or entry.plain_color))
            return chequered(box(*corners, asset.shape.meshes[0].material))
        if asset.is_as_authored:
            return asset.shape.scaled((1, stretch, 1))
        module = self.module(asset)
        if asset.size[Y] < SLAB * module and height > 2 * SLAB * cell:
            return _raised(asset.shape.fitted(base_centre(asset.body), cell / asset.size[[X, X, Z]]), height)
        least, most = SAME_KIT
        models = [other for other in self.blocks if not other.is_picture]
        tallest = max(other.size[Y] for other in models if least < self.module(other) / module < most)
        if self.is_height_set and tallest != asset.size[Y] and _is_box(asset):
            tallest = asset.size[Y]
        span = np.array([asset.size[X], tallest, asset.size[Z]] if module == asset.width else [module, tallest, module])
        return asset.shape.fitted(base_centre(asset.body), np.array([cell, height, cell]) / span.clip(1e-3 * module))

    def module(self, asset: Asset) -> float:
        """The length, in the model's own units, that becomes a cell: its width, or that of the kit it is from."""
        if asset in self.panels:
            doubles = [other for other in self.panels if _is_same(other.width, 2 * asset.width)]
            return next((it.width for it in doubles if _is_same(it.size[Y], asset.size[Y])), asset.width)
        least, most = INSET_BLOCK
        wider = [it.width for it in self.blocks if it.entry.model and least * it.width < asset.width < most * it.width]
        return max(wider) if wider and not _is_box(asset) else asset.width


def _raised(slab: Shape, height: float) -> Shape:
    """Only its foot is stretched, so that the turf on a tile stays thin."""
    top = slab.bounds[1, Y]
    lifts = [(mesh.positions[:, [Y]] > FOOT * top) * np.array([0, height - top, 0], np.float32) for mesh in slab.meshes]
    meshes = tuple(
        replace(mesh, positions=mesh.positions + lift) for mesh, lift in zip(slab.meshes, lifts, strict=True)
    )
    return Shape(meshes, slab.corrections).noted("raised")


def _is_same(length: float, other: float) -> bool:
    return abs(length - other) <= SAME_SIZE * other


def is_panel(asset: Asset) -> bool:
    if asset.is_picture:
        return asset.entry.is_a_plain_panel
    if asset.entry.fit:
        return asset.entry.fit == "panel"
    axis = X if asset.size[X] < asset.size[Z] else Z
    thickness = asset.size[axis] / asset.width
    return bool(
        thickness <= THIN or (thickness <= PANEL and share_hit(view(asset.shape, axis, -1, asset.body)) > CLOSED)
    )


def _is_box(asset: Asset) -> bool:
    return all(share_hit(view(asset.shape, axis, 1, asset.body)) > BOX for axis in (X, Y, Z))
