"""Floors and ceilings: each spans its cell, with the surface that faces the player at y = 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.patterns import patterned
from scene3d.themes.fitting.paving import narrowed, paved
from scene3d.themes.fitting.rays import cast, spread, view
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import SIDES, UP, box
from scene3d.themes.fitting.surfaces import chequered, plain_material
from scene3d.themes.fitting.tufts import with_tufts
from scene3d.themes.prefab import EAST, SIDE_NAMES, WEST, Prefab, Structure

# In cells.
GROOVE = 0.004  # a shallower one does not show under a wall
DEEPEST_TRAY = 0.1
SAME_SIZE = 0.02
SQUARE = 0.95  # a tile's short side over its long one
ROUNDED_RIM = 0.25  # of a tile's rim: with more of it below the surface, one sees under the walls
TRAY_SHADE = 0.6


def fit_floors(assets: Sequence[Asset], cell: float, module: float = 0.0, stretch: float = 1.0) -> list[Prefab]:
    """`module` is the width of the same kit's walls, in its own units.

    `stretch` scales the height of those that are used as authored, so that a vault keeps meeting its walls.
    """
    widths = [slab_width(asset) for asset in assets if not asset.is_picture and not asset.is_as_authored]
    span = module if np.isclose(widths, module, rtol=SAME_SIZE, atol=0).any() else max([module, *widths])
    floors = [replace(_floor(asset, cell, stretch, span), **_as_road_or_brook(asset)) for asset in assets]
    return [_finished(floor, asset.entry, cell) for floor, asset in zip(floors, assets, strict=True)]


def _finished(floor: Prefab, entry: Entry, cell: float) -> Prefab:
    shape = Shape(floor.meshes, floor.corrections)
    if entry.narrowed != 1 and entry.joins:
        shape = narrowed(shape, entry.narrowed, cell)
    if entry.tufts:
        shape = with_tufts(shape, entry.tufts, cell, has_a_road=bool(entry.joins))
    if entry.paving and entry.joins:
        shape = paved(shape, floor.structure.arms, entry.paving, cell)
    return replace(floor, meshes=shape.meshes, corrections=shape.corrections)


def _as_road_or_brook(asset: Asset) -> dict[str, Any]:
    arms = sum({SIDE_NAMES[side] for side in asset.entry.joins})
    if asset.entry.on == "brook":
        return {"on": "brook", "chance": asset.entry.chance, "structure": Structure(arms=arms or EAST | WEST)}
    return {"structure": Structure(arms=arms), "rotate": "none"} if arms else {}


def _has_verges(asset: Asset) -> bool:
    return bool(asset.entry.joins) or asset.entry.on == "brook"


def slab_width(asset: Asset) -> float:
    return float(np.ptp(slab_bounds(asset.shape), axis=0)[[X, Z]].max())


def slab_bounds(shape: Shape) -> Floats:
    """The bounds without tufts and stones that hang over a square edge."""
    bounds = shape.bounds.copy()
    if share_hit(view(shape, Y, 1)) < 1:
        for axis, across in (X, Z), (Z, X):
            lines = spread(*shape.bounds[:, across])
            for end, reach in enumerate(_reach(shape.corners, axis, across, lines)):
                if np.isclose(reach, np.median(reach), rtol=0, atol=1e-3 * shape.size.max()).mean() > 0.5:
                    bounds[end, axis] = np.median(reach)
    return np.where(bounds[1] - bounds[0] > shape.size / 2, bounds, shape.bounds)


def _reach(corners: Floats, axis: int, across: int, lines: Floats) -> Floats:
    """(2, lines): where the model begins and ends along each line. Rays would miss a tile with no thickness."""
    starts, ends = corners.reshape(-1, 3), np.roll(corners, -1, axis=1).reshape(-1, 3)  # of every edge
    u0, u1, v0, v1 = starts[:, axis], ends[:, axis], starts[:, across], ends[:, across]
    reach = []
    for line in lines:
        edges = np.flatnonzero((v0 < line) != (v1 < line))
        places = u0[edges] + (line - v0[edges]) / (v1[edges] - v0[edges]) * (u1[edges] - u0[edges])
        reach.append((places.min(initial=1e30), places.max(initial=-1e30)))
    return np.array(reach).T


def _floor(asset: Asset, cell: float, stretch: float, span: float) -> Prefab:
    """`span` is the width of a whole tile of its kit."""
    side = 1 if asset.entry.role == "floor" else -1  # from which it is seen
    low, high = (-cell / 2, 0, -cell / 2), (cell / 2, 0, cell / 2)
    if asset.is_picture:
        tile = _plain_tile(box(low, high, asset.shape.meshes[0].material, [(0, side, 0)]), asset)
        return asset.prefab(asset.corrected(tile), rotate="none" if asset.entry.pattern else "quarter")
    if asset.is_as_authored:
        shape = asset.shape.scaled((1, stretch, 1))
        return asset.prefab(asset.corrected(patterned(shape, asset.entry.pattern) if asset.entry.pattern else shape))
    if asset.entry.color:  # loose stones, on plain ground
        ground = _plain_tile(box(low, high, plain_material(asset.entry.color), [(0, side, 0)]), asset)
        stones = asset.shape.fitted(base_centre(asset.shape.bounds), cell / span).moved((0, -GROOVE * cell, 0))
        return asset.prefab(asset.corrected(stones).joined(ground))
    slab = slab_bounds(asset.shape)
    shape = _spanning(asset, slab, side, cell, span)
    if side == 1 and not _has_verges(asset):
        shape = _sealed(shape, cell)
    if asset.entry.pattern:
        return asset.prefab(asset.corrected(patterned(shape, asset.entry.pattern)), rotate="none")
    short, long = sorted(np.ptp(slab, axis=0)[[X, Z]])
    return asset.prefab(asset.corrected(shape), rotate="quarter" if short > SQUARE * long else "none")


def _spanning(asset: Asset, slab: Floats, side: int, cell: float, span: float) -> Shape:
    """Scaled to a cell, with its surface at y = 0. A tile of half its kit's size is laid 2 x 2."""
    size = (slab[1] - slab[0]).clip(1e-3 * asset.shape.size.max())
    width = size[[X, Z]].max()
    depths = view(asset.shape, Y, side, slab)
    origin = slab.mean(axis=0)
    origin[Y] = main_surface(depths, FLAT * size.max()) if share_hit(depths) else slab[1 if side > 0 else 0, Y]
    if _has_verges(asset):  # they are level with the floors beside it
        corners = depths[[0, 0, -1, -1], [0, -1, 0, -1]]
        origin[Y] = np.median(np.nan_to_num(corners, nan=origin[Y]))
    repeats = 2 if np.isclose(span, 2 * width, rtol=SAME_SIZE, atol=0) else 1
    shape = asset.shape.fitted(origin, cell / repeats / np.array([size[X], width, size[Z]]))
    if repeats == 1:
        return shape
    first, *others = (shape.moved((x * cell / 4, 0, z * cell / 4)) for x in (-1, 1) for z in (-1, 1))
    return first.joined(*others).noted("laid 2 x 2")


def _plain_tile(tile: Shape, asset: Asset) -> Shape:
    return patterned(tile, asset.entry.pattern) if asset.entry.pattern else chequered(tile)


def _sealed(tile: Shape, cell: float) -> Shape:
    """In a tray, if one would see the sky through its gaps, or past its rounded edges and under a wall."""
    half, edges = cell / 2, np.linspace(-0.499 * cell, 0.499 * cell, 17)
    heights = cast(tile.corners, Y, 1, edges, edges)
    rim = np.concatenate([heights[[0, -1]], heights[:, [0, -1]].T])
    has_holes = share_hit(heights) < 1
    if not has_holes and (rim < -GROOVE * cell).mean() < ROUNDED_RIM:
        return tile
    material = mean_material(tile, UP, shade=TRAY_SHADE)
    bottom = max(tile.bounds[0, Y], -DEEPEST_TRAY * cell) - GROOVE * cell
    tray = [box((half, 0, half), (-half, bottom, -half), material, SIDES)]  # its corners swapped, so facing inwards
    if has_holes:
        tray.append(box((-half, bottom, -half), (half, bottom, half), material, [UP]))
    return tile.joined(*tray).noted("gaps closed from below")
