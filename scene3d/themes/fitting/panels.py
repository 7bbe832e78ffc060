"""Panels, which stand on the faces of a wall cell, and the core that closes the cell behind them.

A panel's ends meet the cell's corners, so its trim runs on round them and the panels beside it hide its cut edges.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np

from scene3d.assets.geometry import with_only
from scene3d.assets.mesh import Material, Mesh
from scene3d.color import to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material, solid_corners, triangle_colors
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, first_hits, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import DOWN, FRONT, SIDES, UP, box
from scene3d.themes.fitting.surfaces import as_a_slab, plain_material
from scene3d.themes.prefab import Prefab, Structure

# All in cells.
CLEARANCE = 0.003  # between surfaces that would flicker if they met
MAX_TRIM = 0.08  # how far a panel's body may reach into the corridor; less than a player's radius
RECESSED = 0.004  # a panel whose ends stand back so far
MAX_NICHE = 0.4
COPING = 0.015  # how far the panels' tops stand above the core's
PROTRUDING = 0.03  # a panel whose middle stands out so much more than the plain one's holds no props
COPING_DEPTHS = 0.05, 0.4  # a panel that reaches so far behind its face has a top of its own
PANE_WIDTH = 0.9
NEAR_THE_ENDS = 0.47  # from a panel's middle: where its ends are measured

# Shares of the height.
UNDERFOOT = 0.09  # what is lower is stepped over
PANE_HEIGHT = 0.95
TILT_FROM = 0.03  # the foot stays on the floor
TOP_LAYER = 0.15  # that gives the core its colour

NICHE_MARGIN, NICHE_QUANTILE = 1.3, 0.995  # rays miss the very bottom of a groove
OPEN_PANEL = 0.5  # of its front: a panel with more of it open is a fence
OPEN_FENCE = 0.2  # the same, for one that has bars
FENCE_GAPS = 3  # in a line, between bars
RECESSED_SHARE = 0.2  # of the rays at a panel's ends
TWO_TONES = 0.3  # linear: how far the colours above and below a dado differ
GLASS = Material("pane", (0.04, 0.09, 0.16, 1.0))
SHEEN = 0.16, 0.34, 0.7  # linear: the sky, as a window's own glass reflects it
SUNKEN = 0.55  # the shade of a lid between copings, which sets the walls' plan off from the floor
WHERE_PROPS_HANG = slice(9, 19), slice(9, 15)  # of the 24 x 24 rays that measure a panel: its middle, at eye level


class _Panel(NamedTuple):
    prefab: Prefab
    front: Floats  # [up, along]: how far behind the cell's face each ray meets it, or NaN


def fit_panels(panels: Sequence[tuple[Asset, float]], cell: float, height: float) -> list[Prefab]:
    """The panels, and the cores that go with them. Each comes with the length that is to span a cell.

    The first is the most common.
    """
    if not panels:
        return []
    lead = panels[0][0]
    fitted: list[_Panel] = []
    insets: dict[float, float] = {}  # by thickness: a kit's panels line up, whatever each has on its front
    for asset, module in panels:
        shape = _spanning(asset, module, lead, cell, height)
        thickness = asset.size[Z] * (cell / module)
        inset = insets.setdefault(round(thickness / cell, 2), _inset(shape, thickness, cell, height))
        shape = asset.corrected(_tilted(shape, cell, height))
        front = inset + cast(solid_corners(shape), Z, -1, spread(-cell / 2, cell / 2), spread(0, height))
        is_plain = asset.entry.role == "wall" and not (asset.entry.every or asset.entry.glazed)
        is_flat = not fitted or _foremost(front, cell) > _foremost(fitted[0].front, cell) - PROTRUDING * cell
        structure = Structure("panel", inset, holds_props=is_plain and is_flat)
        fitted.append(_Panel(asset.prefab(shape, structure=structure), front))
    if lead.entry.freestanding:
        return [panel.prefab.with_structure(on_floor=True, is_freestanding=True) for panel in fitted]
    return _with_cores(fitted, cell, height, lead.entry)


def _spanning(asset: Asset, module: float, lead: Asset, cell: float, height: float) -> Shape:
    """Scaled to a cell's face. A decorated wall is scaled as the plain one is, so that its finials stand out."""
    is_decorated = asset.entry.every and asset.entry.role == "wall"
    own_height = max((lead if is_decorated else asset).size[Y], 1e-3 * module)
    shape = asset.shape.fitted(base_centre(asset.body), (cell / module, height / own_height, cell / module))
    if asset.entry.glazed:
        half = PANE_WIDTH / 2 * cell
        shape = shape.joined(box((-half, 0, 0), (half, PANE_HEIGHT * height, 0), GLASS, [FRONT]))
    if asset.entry.role == "window":
        shape = replace(shape, meshes=tuple(map(_catching_the_light, shape.meshes)))
    if module > asset.width:
        shape = shape.scaled((module / asset.width / 2, 1, 1))
        shape = shape.moved((-cell / 4, 0, 0)).joined(shape.moved((cell / 4, 0, 0))).noted("doubled to span a cell")
    return shape


def _catching_the_light(mesh: Mesh) -> Mesh:
    """Clear glass before a dark wall would look like the door of a cupboard."""
    material = mesh.material
    is_glass = material.alpha == "blend" and material.texture is None and not any(material.emission)
    return replace(mesh, material=replace(material, emission=SHEEN)) if is_glass else mesh


def _foremost(front: Floats, cell: float) -> float:
    return float(np.nan_to_num(front[WHERE_PROPS_HANG], nan=cell).min())


def _with_cores(panels: Sequence[_Panel], cell: float, height: float, lead_entry: Entry) -> list[Prefab]:
    """Adds a copy of the first for the faces that look outwards and, unless it is a fence, what closes the cell."""
    prefabs, (lead, lead_front) = [panel.prefab for panel in panels], panels[0]
    outer = replace(lead, role="core", name=f"{lead.name} outside", corrections=("faces the outside",))
    if _is_fence(lead_front):
        return [*(prefab.with_structure(on_floor=True) for prefab in prefabs), outer]
    walls = [panel for panel in panels if panel.prefab.role == "wall"]
    fronts = np.array([wall.front for wall in walls])
    top = min(height, max(prefab.bounds[1, Y] for prefab in prefabs))
    recess = _recess(fronts, cell)
    core = _core(lead, fronts, cell, top, recess, lead_entry)
    made = [core]
    if any(panel.prefab.role == "window" and not _is_fence(panel.front) for panel in panels):
        made.append(hollow_core(core, cell).with_structure(fit="lid"))
    if recess:
        first_of_each_style = {wall.prefab.style: wall.prefab for wall in reversed(walls)}
        made += [_post(wall, recess, core.structure.cover) for wall in first_of_each_style.values()]
    return [*(prefab.with_structure(cover=core.structure.cover) for prefab in (*prefabs, outer)), *made]


def hollow_core(core: Prefab, cell: float) -> Prefab:
    """For behind a window: the lid alone, which is also seen from below."""
    top, half, mesh = float(core.bounds[1, Y]), cell / 2, core.meshes[0]
    is_on_top = (mesh.positions[mesh.triangles, Y] == top).all(axis=1)
    lid = Shape((with_only(mesh, mesh.triangles[is_on_top]),))
    lid = lid.joined(box((-half, top, -half), (half, top, half), mesh.material, [DOWN]))
    return Prefab("lid", "core", lid.meshes, corrections=("made to close the top of an open wall",))


def reach_into_corridor(panel: Asset) -> float:
    """In cells, decoration included."""
    shape = panel.shape.moved(-base_centre(panel.body))
    return float(_reach(shape, panel.size[Y]) - _inset(shape, panel.size[Z], panel.width, panel.size[Y])) / panel.width


def _is_fence(front: Floats) -> bool:
    """Bars and pickets are meant to be seen through, so they get no core. A wall with a window or two does."""
    is_open = np.isnan(front)
    gaps = max((lines[:, 1:] & ~lines[:, :-1]).sum(axis=1).max() for lines in (is_open, is_open.T))
    return bool(is_open.mean() > (OPEN_FENCE if gaps >= FENCE_GAPS else OPEN_PANEL))


def _inset(shape: Shape, thickness: float, cell: float, height: float) -> float:
    """How far behind the cell's face its origin goes, so that its ends meet the cell's corners."""
    ends = cast(shape.corners, Z, -1, np.array([-NEAR_THE_ENDS, NEAR_THE_ENDS]) * cell, spread(0, height))
    front = -float(np.nanmedian(ends)) if share_hit(ends) else thickness / 2
    trim = min(thickness / 2, _reach(shape, height))
    return float(max(min(front, thickness / 2) - CLEARANCE * cell, trim - MAX_TRIM * cell))


def _reach(shape: Shape, height: float) -> float:
    """How far it stands out in front of its origin, but for what one steps over."""
    points = shape.corners.reshape(-1, 3)
    return -float(points[points[:, Y] > UNDERFOOT * height, Z].min(initial=0))


def _tilted(shape: Shape, cell: float, height: float) -> Shape:
    """A hair lower at its right end. At every corner a right end crosses a left one, and level ledges would flicker."""
    meshes = []
    for mesh in shape.meshes:
        positions = mesh.positions.copy()
        rightness = (positions[:, X] / cell + 0.5).clip(0, 1)
        lift = (positions[:, Y] / (TILT_FROM * height)).clip(0, 1)
        positions[:, Y] -= CLEARANCE * min(cell, height) * rightness * lift
        meshes.append(replace(mesh, positions=positions))
    return replace(shape, meshes=tuple(meshes))


def _recess(fronts: Floats, cell: float) -> float:
    """How wide a post has to be to close a corner, if the panels' ends stand back from the face; else 0."""
    reach = ceil(min(NICHE_MARGIN * np.nanquantile(fronts, NICHE_QUANTILE) / cell, MAX_NICHE) * fronts.shape[2])
    end_columns = [*range(max(reach, 1)), *range(-reach, 0)]
    ends = np.nan_to_num(fronts[:, :-2, end_columns])  # the top rows may pass over it
    if (ends > RECESSED * cell).mean() <= RECESSED_SHARE:
        return 0.0
    return float(min(ends.max() + CLEARANCE * cell, MAX_NICHE * cell))


def _post(panel: Prefab, width: float, height: float) -> Prefab:
    half = 0.51 * width
    post = box((-half, 0, -half), (half, height, half), mean_material(Shape(panel.meshes), FRONT))
    return Prefab(
        "post",
        "pillar",
        post.meshes,
        style=panel.style,
        structure=Structure(inset=width / 2),
        corrections=("made to close corners",),
    )


def _core(panel: Prefab, fronts: Floats, cell: float, height: float, recess: float, entry: Entry) -> Prefab:
    """A box that keeps behind the panels' niches, with posts that meet the next cell's and a lid over it all.

    Where the panels' ends are recessed, posts would show all along a wall, so they stand at its corners alone.
    """
    half = cell / 2
    least, most = np.multiply(COPING_DEPTHS, cell)
    is_turfed = entry.color is not None and not entry.capped  # which runs on over the panels' tops
    has_coping = least < panel.structure.inset + panel.bounds[1, Z] < most and not is_turfed
    material = mean_material(Shape(panel.meshes), UP, depth=TOP_LAYER, shade=SUNKEN if has_coping else 1)
    top = float(height - COPING * min(cell, height) if has_coping else height + CLEARANCE / 3 * cell)
    deepest = max(np.nanquantile(fronts, NICHE_QUANTILE), recess)
    niche = float(min(deepest * NICHE_MARGIN + CLEARANCE * cell, MAX_NICHE * cell))
    level = plain_material(entry.color) if entry.color else material
    lid = box((-half, 0, -half), (half, top, half), level, [UP])
    boxes = [as_a_slab(lid) if entry.capped else lid]
    if niche <= CLEARANCE / 2 * cell:
        boxes.append(box((-half, 0, -half), (half, top, half), material, SIDES))
    else:
        boxes.append(box((-half, 0, -half), (half, 0, half), level, [UP]))  # the niches' floor
        inner = half - niche - CLEARANCE * cell
        boxes.append(box((niche - half, 0, niche - half), (half - niche, top, half - niche), material, SIDES))
        bands = _two_tones(Shape(panel.meshes), top) or [(0.0, top, material)]
        post_spans = [] if recess else [(-half, -inner), (inner, half)]
        for (x0, x1), (z0, z1) in product(post_spans, repeat=2):
            boxes += [box((x0, low, z0), (x1, high, z1), paint, SIDES) for low, high, paint in bands]
    return Prefab(
        "core",
        "core",
        Shape.joined(*boxes).meshes,
        structure=Structure(cover=top),
        corrections=("made to close corners and tops",),
    )


def _two_tones(panel: Shape, top: float) -> list[tuple[float, float, Material]]:
    """For what shows in the joints of a wall that is painted in two colours: the foot, top and material of each."""
    heights, off_the_middle = spread(0, top), np.array([0.3 * panel.bounds[1, X]])
    _, triangles = first_hits(panel.corners, Z, -1, off_the_middle, heights)
    colors = triangle_colors(panel)[triangles.ravel()]
    split = 1 + int(np.linalg.norm(np.diff(colors, axis=0), axis=1).argmax())
    below, above = np.median(colors[:split], axis=0), np.median(colors[split:], axis=0)
    if np.linalg.norm(below - above) < TWO_TONES or not len(heights) / 4 < split < 3 * len(heights) / 4:
        return []
    dado = top * split / len(heights)
    lower, upper = (plain_material(tuple(to_srgb(SUNKEN * color).tolist())) for color in (below, above))
    return [(0.0, dado, lower), (dado, top, upper)]
