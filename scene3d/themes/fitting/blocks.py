"""What blocks hide, and the links that close the gaps between those that do not quite meet."""

from collections.abc import Sequence

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.crags import with_crags
from scene3d.themes.fitting.facades import with_fronts_all_round
from scene3d.themes.fitting.measure import SIGHT_MARGIN, cover_height, share_hit
from scene3d.themes.fitting.panels import CLEARANCE
from scene3d.themes.fitting.patterns import patterned
from scene3d.themes.fitting.rays import cast, is_opaque
from scene3d.themes.fitting.shape import Shape, Y
from scene3d.themes.fitting.solids import DIAGONAL, box
from scene3d.themes.prefab import Prefab, Structure

# All in cells.
SETBACKS = SIGHT_MARGIN, 0.25, 0.42  # of a link from the cell's faces; the first that suits every block is taken
LOWEST_LINK = 0.3  # a lower one would be seen over
LINK_DROP = 0.02  # below the lowest block's top
NEAR_THE_GROUND = 0.1


def fit_blocks(blocks: Sequence[tuple[Asset, Shape]], cell: float) -> list[Prefab]:
    """Each asset comes with its shape that fills a cell. The first is the most common."""
    prefabs = [_block(asset, asset.corrected(_dressed(asset, shape)), cell) for asset, shape in blocks]
    are_closed = all(prefab.structure.cover > LOWEST_LINK * cell for prefab in prefabs)
    if are_closed or any(asset.is_as_authored for asset, _ in blocks):
        return prefabs
    shapes = [Shape(prefab.meshes) for prefab in prefabs]
    for setback in SETBACKS:
        half, depth = (0.5 - setback - CLEARANCE) * cell, (setback + CLEARANCE) * cell
        height = min(cover_height(shape, half, depth=0.0) for shape in shapes) - LINK_DROP * cell
        if height > LOWEST_LINK * cell:
            link = box((-half, 0, -depth), (half, height, depth), mean_material(shapes[0], DIAGONAL))
            if blocks[0][0].entry.rotate == "facing":  # between houses, it is a garden wall
                link = patterned(link, "masonry", is_wall=True)
            made = ("made to close the gaps between blocks",)
            if setback == SIGHT_MARGIN:
                prefabs = [prefab.with_structure(cover=height) for prefab in prefabs]
            else:  # the links leave gaps, so only a block that is closed by itself hides anything
                prefabs = [
                    it if it.structure.cover > LOWEST_LINK * cell else it.with_structure(cover=0.0) for it in prefabs
                ]
            return [
                *prefabs,
                Prefab("link", "core", link.meshes, structure=Structure("panel", is_link=True), corrections=made),
            ]
    return prefabs


def _dressed(asset: Asset, shape: Shape) -> Shape:
    if asset.entry.rugged:
        if not shape.size.all():
            raise Scene3DError(f"{asset.entry.source}: is a flat sheet, so it cannot be rugged; give a block")
        shape = with_crags(shape, asset.entry.color)
    return with_fronts_all_round(shape, is_in_a_row=asset.entry.on != "corner") if asset.entry.all_round else shape


def _block(asset: Asset, shape: Shape, cell: float) -> Prefab:
    edges = np.linspace(-0.499 * cell, 0.499 * cell, 13)
    foot = cast(shape.corners, Y, -1, edges, edges)
    is_see_through = not all(map(is_opaque, shape.meshes))
    cover = cover_height(shape, cell / 2, SIGHT_MARGIN * cell)
    is_low = share_hit(foot) == 1 and np.nanmax(foot) < NEAR_THE_GROUND * cell
    is_grounded = share_hit(foot) == 1 and (cover > 0 or (is_low and not is_see_through))
    return asset.prefab(
        shape,
        rotate="quarter" if not asset.is_as_authored and asset.is_square else "none",
        on=asset.entry.on,
        structure=Structure(cover=cover, on_floor=not is_grounded, is_rugged=asset.entry.rugged),
    )
