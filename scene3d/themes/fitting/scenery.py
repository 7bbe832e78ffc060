"""Scenery, which stands on the walls, and the tiers and storeys that raise some of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scene3d.themes.fitting import plain, water
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.crags import with_crags
from scene3d.themes.fitting.measure import main_surface, share_hit
from scene3d.themes.fitting.panels import fit_panels
from scene3d.themes.fitting.rays import cast, spread, view
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import FRONT
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.prefab import OVER_THE_RIDGE, Prefab, Structure

SUNK = 0.01  # cells, so that no gap shows under it
SET_BACK = 0.004  # cells, or a tier's foot would flicker in the wall that it is sunk into
END_LENGTH = 0.92  # of a tier's end panels, whose cut edges would flicker in its front
CLOSED = 0.75  # of a storey's outline; an open frame fills less
SAME_SHADE = 0.12  # linear
BRIDGE_LENGTH, BRIDGE_WIDTH = 1.4, 0.66  # cells
TALLEST_CHIMNEY = 0.8  # cells
CHIMNEY_SPOT = 0.22, 0, 0.2  # cells: off the middle of its roof, and behind the ridge
WIDEST_SAILS = 2.4  # cells
SAILS_GAP = 0.5  # cells before the middle of their own
HUB_HEIGHT = -0.1  # cells over the eaves
RAILINGS = [0, 1, 2, -3, -2, -1]  # the rows of rays along two opposite edges
RAILED = 0.1  # of a bridge's height: by so much, railings raise those edges over the others
PLAIN_SCENERY = {"spring": water.spring, "verge": plain.shrub}  # for a colour with no model


def fit_scenery(asset: Asset, walls: Sequence[Prefab], cell: float, kit_scale: float) -> Prefab:
    style = asset.entry.style if any(wall.scenery_style == asset.entry.style for wall in walls) else ""
    under = [wall for wall in walls if wall.scenery_style == style] or walls
    base = 0.0 if asset.entry.on in ("outside", "roof") else _top(under, cell) - SUNK * cell
    if asset.entry.on == "tier" or (asset.entry.on == "storey" and is_panel(asset)):
        return _fit_tier(asset, walls, cell, base)
    shape = asset.shape if asset.is_as_authored else asset.shape.fitted(base_centre(asset.shape.bounds), kit_scale)
    if asset.entry.on in PLAIN_SCENERY and asset.entry.plain_color:
        shape = PLAIN_SCENERY[asset.entry.on](asset.entry.plain_color, cell)
    if asset.entry.on in _FOR_ITS_PLACE and not asset.is_as_authored:
        shape = _FOR_ITS_PLACE[asset.entry.on](shape, cell)
    shape = asset.corrected(shape)
    structure = _as_a_storey(shape, cell) if asset.entry.on == "storey" else Structure()
    facts = {"on": asset.entry.on, "chance": asset.entry.chance, "structure": structure}
    return asset.prefab(shape.moved((0, base, 0)), rotate="quarter", **facts)


def _as_a_storey(shape: Shape, cell: float) -> Structure:
    top = float(shape.bounds[1, Y])
    is_closed = share_hit(view(shape, Z, -1, shape.bounds)) > CLOSED
    return Structure(rise=top - SUNK * cell, cover=top if is_closed else 0.0)


def _spanning(shape: Shape, cell: float) -> Shape:
    """From west to east, and a cell long."""
    shape = shape if shape.size[X] >= shape.size[Z] else shape.rotated(90)
    return shape.scaled((cell / shape.size[X], 1, 1))


def _bridging(shape: Shape, cell: float) -> Shape:
    """From west to east and onto both walls. It is walked along its railings or, if it has none, its length."""
    heights = np.nan_to_num(view(shape, Y, 1, shape.bounds))
    railed_along_x, railed_along_z = heights[RAILINGS].mean(), heights[:, RAILINGS].mean()
    if abs(railed_along_x - railed_along_z) > RAILED * shape.size[Y]:
        runs_along_x = railed_along_x > railed_along_z
    else:
        runs_along_x = shape.size[X] >= shape.size[Z]
    shape = shape if runs_along_x else shape.rotated(90)
    across = min(1.0, BRIDGE_WIDTH * cell / shape.size[Z])
    return shape.scaled((BRIDGE_LENGTH * cell / shape.size[X], across, across))


def _through_a_roof(chimney: Shape, cell: float) -> Shape:
    """For a roof whose ridge is at y = 0."""
    chimney = chimney.scaled(min(1.0, TALLEST_CHIMNEY * cell / chimney.size[Y]))
    return chimney.moved(np.multiply(CHIMNEY_SPOT, cell) + np.array([0, OVER_THE_RIDGE * cell - chimney.size[Y], 0]))


def _before_a_front(sails: Shape, cell: float) -> Shape:
    """Facing south, with their axle towards the wall. That lies on the side to which they reach out farthest."""
    sails = sails if sails.size[X] >= sails.size[Z] else sails.rotated(90)
    sails = sails.rotated(180) if np.median(sails.corners[..., Z]) > 0 else sails
    sails = sails.scaled(min(1.0, WIDEST_SAILS * cell / sails.size[X]))
    return sails.moved((0, HUB_HEIGHT * cell - sails.size[Y] / 2, -SAILS_GAP * cell - sails.bounds[1, Z] / 2))


_FOR_ITS_PLACE = {"span": _spanning, "bridge": _bridging, "roof": _through_a_roof, "front": _before_a_front}


def _fit_tier(asset: Asset, walls: Sequence[Prefab], cell: float, base: float) -> Prefab:
    """A block that fills a cell, at its own proportions: an upper floor of a house, or a terrace of a cliff."""
    is_built = is_panel(asset)
    if is_built:
        shape = _boxed(asset.as_panel(), walls, cell)
    elif asset.is_as_authored:
        shape = asset.shape
    else:
        shape = asset.shape.fitted(base_centre(asset.body), cell / asset.width)
    if asset.entry.rugged and shape.size.all():
        shape = with_crags(shape)
    shape = asset.corrected(shape)
    rise = (_surface(shape, cell) or float(shape.bounds[1, Y])) - SUNK * cell
    facts = {"on": asset.entry.on, "chance": asset.entry.chance, "structure": Structure(rise=rise)}
    return asset.prefab(shape.moved((0, base, 0)), rotate="facing" if is_built else "quarter", **facts)


def _boxed(asset: Asset, walls: Sequence[Prefab], cell: float) -> Shape:
    """The panel in front and behind, round a core. Its ends mostly meet the next tier, so they get no windows."""
    height = asset.size[Y] * cell / asset.width
    as_a_wall = Asset(replace(asset.entry, role="wall", scale=(1, 1, 1), yaw=0, offset=None), asset.shape)
    front, *others = fit_panels([(as_a_wall, asset.width)], cell, height)
    end = _plainest_like(front, walls) if asset.entry.glazed else front
    faces = []
    for quarters, panel in enumerate([front, end, front, end]):
        length = END_LENGTH if quarters % 2 else 1.0
        face = Shape(panel.meshes).scaled((length, height / panel.bounds[1, Y], 1))
        faces.append(face.moved((0, 0, panel.structure.inset + (SET_BACK - 0.5) * cell)).rotated(90 * quarters))
    cores = [Shape(core.meshes) for core in others if core.role == "core" and core.structure.fit == "block"]
    return faces[0].joined(*faces[1:], *cores).noted("made into a block")


def _plainest_like(panel: Prefab, walls: Sequence[Prefab]) -> Prefab:
    """Of the panels in about its colour, the one with the fewest triangles."""
    panels = [panel, *(wall for wall in walls if wall.role == "wall" and wall.structure.fit == "panel")]
    colors = np.array([mean_material(Shape(each.meshes), FRONT).color for each in panels])
    is_alike = np.abs(colors - colors[0]).max(axis=1) < SAME_SHADE
    return min(compress(panels, is_alike), key=lambda each: each.triangle_count)


def _top(walls: Sequence[Prefab], cell: float) -> float:
    """What is under the middle of a wall cell: the lowest block or core, or the ground behind a fence."""
    tops = [_surface(Shape(wall.meshes), cell) for wall in walls if wall.structure.fit != "panel"]
    return min((top for top in tops if top is not None), default=0.0)


def _surface(shape: Shape, cell: float) -> float | None:
    across = spread(-cell / 4, cell / 4, 6)
    top = cast(shape.corners, Y, 1, across, across)
    return main_surface(top, SUNK * cell) if share_hit(top) else None
