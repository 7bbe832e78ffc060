"""Joined walls: pieces whose post stands on a cell's centre, with arms that reach the cell's edges."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, hiding, spread, view
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.prefab import EAST, NORTH, PIECES, SOUTH, WEST, Prefab, Structure, rotated_sides

_ENDS = {NORTH: (1, Z), EAST: (1, X), SOUTH: (0, Z), WEST: (0, X)}  # where each side lies in (2, 3) bounds
_YAW_FROM_EAST = {EAST: 0, SOUTH: 90, WEST: 180, NORTH: 270}

LOWEST = 0.01  # of the straight piece's width: a lower one lies flat
THICKNESSES = 0.04, 0.96  # cells
SOLID_FROM = 0.3  # of a piece's height: what is lower is rubble or a plinth, and no arm
LONGEST_LINES = 0.8  # of the longest line across a piece's plan: those that run along an arm
SNAP = 0.1  # modules
BRANCH_HEIGHT = 0.996  # of the piece that it meets, so that their tops do not flicker


def fit_joined(assets: Sequence[Asset], cell: float, height: float, stretch: float) -> list[Prefab]:
    """A wall that names no piece is a straight one. Pieces that the theme lacks are made from its straight one."""
    straights = [asset for asset in assets if asset.entry.piece in (None, "straight")]
    if not straights or any(asset.is_picture for asset in assets):
        raise Scene3DError(f'{assets[0].entry.source}: joined walls need models, one of them with piece = "straight"')
    lead = straights[0]
    if lead.size[Y] < LOWEST * lead.width:
        raise Scene3DError(f'{lead.entry.source}: lies flat, so it cannot be a joined wall; try up = "z"')
    module, thickness = lead.width, float(lead.size[[X, Z]].min())
    scale = np.array([cell / module, height / lead.size[Y], cell / module])
    if lead.is_as_authored:
        module, scale = cell, np.array([1, stretch, 1])
    joint = float(np.clip(thickness * scale[X], *np.multiply(THICKNESSES, cell)))

    prefabs = []
    for asset in assets:
        shape, arms = _on_its_post(asset, module, thickness)
        shape = asset.corrected(shape.scaled((1, stretch, 1)) if asset.is_as_authored else shape.fitted(0, scale))
        arms = rotated_sides(arms, round(asset.entry.yaw / 90) % 4)
        prefabs.append(asset.prefab(shape, structure=Structure("joined", arms=arms, thickness=joint, on_floor=True)))
    straight = prefabs[assets.index(lead)]
    named = {asset.entry.piece or "straight" for asset in assets}
    prefabs += [_made_from_straight(piece, straight, cell) for piece in PIECES if piece not in named]
    return [prefab.with_structure(cover=_cover(prefab, cell)) for prefab in prefabs]


def _on_its_post(asset: Asset, module: float, thickness: float) -> tuple[Shape, int]:
    """The shape with its post on the origin, and the sides that it reaches."""
    piece = asset.entry.piece or "straight"
    shape: Shape = asset.shape
    count = PIECES[piece].bit_count()
    if asset.is_as_authored:
        return shape, _farthest_sides(shape.bounds, count)
    if piece == "straight":
        asset = asset.as_panel()
        return asset.shape.fitted(base_centre(asset.body), (module / asset.width, 1, 1)), PIECES[piece]
    if piece == "end":
        return _end(asset, module, thickness)
    post = base_centre(asset.body)
    if piece != "lone":
        is_solid = view(shape, Y, 1) > shape.bounds[0, Y] + SOLID_FROM * shape.size[Y]
        for axis, lengths in (X, is_solid.sum(axis=0)), (Z, is_solid.sum(axis=1)):
            arm = spread(*shape.bounds[:, axis])[lengths >= LONGEST_LINES * lengths.max()]
            post[axis] = _snapped(arm, asset, axis, module)
    shape = shape.fitted(post, 1)
    return shape, _farthest_sides(shape.bounds, count)


def _snapped(run: Floats, asset: Asset, axis: int, module: float) -> float:
    """The middle of an arm as the rays found it, or exactly half a cell from the model's edge if that is close."""
    middle = float(run.mean()) if len(run) else float(asset.body[:, axis].mean())
    exact = min(asset.shape.bounds[:, axis] + (module / 2, -module / 2), key=lambda place: abs(place - middle))
    return float(exact) if abs(exact - middle) < SNAP * module else middle


def _end(asset: Asset, module: float, thickness: float) -> tuple[Shape, int]:
    """Kits make ends of any length, so it is stretched from the cell's edge to the far side of the post."""
    bounds = asset.shape.bounds
    axis = X if abs(asset.size[Z] - thickness) <= abs(asset.size[X] - thickness) else Z
    sides = [side for side, (_, along) in _ENDS.items() if along == axis]
    # The cut end is the flatter one; where both are alike, it is the one that reaches farther from the pivot.
    arm = min(sides, key=lambda side: (_roughness(asset.shape, side), -abs(bounds[_ENDS[side]])))
    shape = asset.shape.rotated(-_YAW_FROM_EAST[arm])
    length = max(shape.size[X], (module + thickness) / 2)
    origin = np.array([shape.bounds[1, X], *base_centre(shape.bounds)[[Y, Z]]])
    return shape.fitted(origin, (length / shape.size[X], 1, 1)).moved((module / 2, 0, 0)), EAST


def _roughness(shape: Shape, side: int) -> float:
    end, axis = _ENDS[side]
    depths = view(shape, axis, 2 * end - 1)
    if not share_hit(depths):
        return 0.0
    return round(float(np.nanmean(abs(depths - shape.bounds[end, axis])) / shape.size.max()), 3)


def _farthest_sides(bounds: Floats, count: int) -> int:
    """The `count` sides towards which these bounds reach farthest from the origin."""
    reach = {side: (2 * end - 1) * bounds[end, axis] for side, (end, axis) in _ENDS.items()}
    return sum(sorted(reach, key=lambda side: -reach[side])[:count])


def _made_from_straight(piece: str, straight: Prefab, cell: float) -> Prefab:
    """A shortened straight piece through the post, and another for each arm that branches off it."""
    arms, post = PIECES[piece], straight.structure.thickness / 2
    whole = Shape(straight.meshes).rotated(straight.structure.yaw_along_x)

    def span(start: float, stop: float) -> Shape:
        return whole.scaled(((stop - start) / cell, 1, 1)).moved(((start + stop) / 2, 0, 0))

    branch = span(post / 4, cell / 2).scaled((1, BRANCH_HEIGHT, 1))
    shape = span(-cell / 2 if arms & WEST else -post, cell / 2 if arms & EAST else post)
    shape = shape.joined(*(branch.rotated(_YAW_FROM_EAST[side]) for side in (NORTH, SOUTH) if arms & side))
    corrections = (f"made from {straight.name}",)
    made = replace(straight, name=f"{straight.name} {piece}", meshes=shape.meshes, corrections=corrections)
    return made.with_structure(arms=arms)


def _cover(prefab: Prefab, cell: float) -> float:
    """A piece hides its post and arms only if it is as thick as they are; the least dent would let sight past."""
    shape, post = Shape(prefab.meshes), prefab.structure.thickness / 2
    height = float(prefab.bounds[1, Y])
    for axis in X, Z:
        ground = np.array([[-post] * 3, [post] * 3])
        for side, (end, along) in _ENDS.items():
            if along == axis and prefab.structure.arms & side:
                ground[end, axis] = (2 * end - 1) * cell / 2
        across = Z if axis == X else X
        columns, rows = spread(*ground[:, axis]), spread(0, height)
        for end, side in (0, -1), (1, 1):
            depths = cast(hiding(shape, across, side), across, side, columns, rows)
            if not (side * depths >= side * ground[end, across] - 1e-3 * cell).all():
                return 0.0
    return height
