"""Panels, which stand on the faces of a wall cell, and the core that closes the cell behind them.

A panel's ends meet the cell's corners, so its trim runs on round them and the panels beside it hide its cut edges.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import ceil

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.color import RGB
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material, solid_corners
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import SIDES, UP, box
from scene3d.themes.fitting.surfaces import plain_material
from scene3d.themes.prefab import Prefab, Structure

# All in cells.
CLEARANCE = 0.003  # between surfaces that would flicker if they met
MAX_TRIM = 0.08  # how far a panel's body may reach into the corridor; less than a player's radius
RECESSED = 0.004  # a panel whose ends stand back so far
NICHE_MARGIN = 1.3  # rays miss the very bottom of a groove
MAX_NICHE = 0.4
COPING = 0.015  # how far the panels' tops stand above the core's

UNDERFOOT = 0.09  # of the height
GLASS = Material("pane", (0.04, 0.09, 0.16, 1.0))
SUNKEN = 0.55  # the shade of a lid between copings, which sets the walls' plan off from the floor
WHERE_PROPS_HANG = slice(9, 19), slice(9, 15)  # of the 24 x 24 rays that measure a panel: its middle, at eye level


def fit_panels(panels: Sequence[tuple[Asset, float]], cell: float, height: float) -> list[Prefab]:
    """Each asset comes with the length that is to span a cell. The first is the most common."""
    prefabs, fronts = [], []
    insets: dict[float, float] = {}  # by thickness: a kit's panels line up, whatever each has on its front
    for asset, module in panels:
        own_height = (panels[0][0] if asset.entry.every and asset.entry.role == "wall" else asset).size[
            Y
        ]  # finials stand out
        scale = np.array([cell / module, height / max(own_height, 1e-3 * module), cell / module])
        shape, thickness = asset.shape.fitted(base_centre(asset.body), scale), asset.size[Z] * scale[Z]
        if asset.entry.glazed:
            shape = shape.joined(box((-0.45 * cell, 0, 0), (0.45 * cell, 0.95 * height, 0), GLASS, [(0, 0, -1)]))
        if module > asset.width:
            shape = shape.scaled((module / asset.width / 2, 1, 1))
            shape = shape.moved((-cell / 4, 0, 0)).joined(shape.moved((cell / 4, 0, 0))).noted("doubled to span a cell")
        inset = insets.setdefault(round(thickness / cell, 2), _inset(shape, thickness, cell, height))
        shape = asset.corrected(_tilted(shape, cell, height))
        prefabs.append(asset.prefab(shape, structure=Structure("panel", inset)))
        fronts.append(inset + cast(solid_corners(shape), Z, -1, spread(-cell / 2, cell / 2), spread(0, height)))
    if not prefabs:
        return []
    rows, cols = WHERE_PROPS_HANG
    foremost = np.nan_to_num(np.array(fronts)[:, rows, cols], nan=cell).min(axis=(1, 2))
    for index, (prefab, (asset, _)) in enumerate(zip(prefabs, panels, strict=True)):
        is_as_flat_as_the_first = foremost[index] > foremost[0] - 0.03 * cell
        is_plain = prefab.role == "wall" and not (prefab.every or asset.entry.glazed)
        prefabs[index] = prefab.with_structure(holds_props=bool(is_as_flat_as_the_first and is_plain))
    facing = replace(prefabs[0], role="core", name=f"{prefabs[0].name} outside", corrections=("faces the outside",))
    if _is_fence(fronts[0]):
        return [*(prefab.with_structure(on_floor=True) for prefab in prefabs), facing]
    closed = np.array([front for front, prefab in zip(fronts, prefabs, strict=True) if prefab.role == "wall"])
    top = min(height, max(prefab.bounds[1, Y] for prefab in prefabs))
    recess = _recess(closed, cell)
    core = _core(prefabs[0], closed, cell, top, recess, panels[0][0].entry.color)
    styles = {prefab.style: prefab for prefab in reversed(prefabs) if prefab.role == "wall" and recess}
    posts = [_post(prefab, recess, core.structure.cover) for prefab in styles.values()]
    has_windows = any(prefab.role == "window" and not _is_fence(it) for prefab, it in zip(prefabs, fronts, strict=True))
    lids = [hollow_core(core, cell).with_structure(fit="lid")] if has_windows else []
    return [*(prefab.with_structure(cover=core.structure.cover) for prefab in (*prefabs, facing)), core, *lids, *posts]


def hollow_core(core: Prefab, cell: float) -> Prefab:
    """For behind a window: the lid alone, which is also seen from below."""
    top, half, material = float(core.bounds[1, Y]), cell / 2, core.meshes[0].material
    lid = box((-half, top, -half), (half, top, half), material, [UP, (0, -1, 0)])
    return Prefab("lid", "core", lid.meshes, corrections=("made to close the top of an open wall",))


def reach_into_corridor(panel: Asset) -> float:
    """In cells, decoration included."""
    shape = panel.shape.moved(-base_centre(panel.body))
    return float(_reach(shape, panel.size[Y]) - _inset(shape, panel.size[Z], panel.width, panel.size[Y])) / panel.width


def _is_fence(front: Floats) -> bool:
    """Bars and pickets are meant to be seen through, so they get no core. A wall with a window or two does."""
    is_open = np.isnan(front)
    gaps = max((lines[:, 1:] & ~lines[:, :-1]).sum(axis=1).max() for lines in (is_open, is_open.T))
    return bool(is_open.mean() > (0.2 if gaps >= 3 else 0.5))


def _inset(shape: Shape, thickness: float, cell: float, height: float) -> float:
    ends = cast(shape.corners, Z, -1, np.array([-0.47, 0.47]) * cell, spread(0, height))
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
        rightness, lift = (positions[:, X] / cell + 0.5).clip(0, 1), (positions[:, Y] / (0.03 * height)).clip(0, 1)
        positions[:, Y] -= CLEARANCE * min(cell, height) * rightness * lift
        meshes.append(replace(mesh, positions=positions))
    return replace(shape, meshes=tuple(meshes))


def _recess(fronts: Floats, cell: float) -> float:
    """How wide a post has to be to close a corner, if the panels' ends stand back from the face; else 0."""
    reach = ceil(min(NICHE_MARGIN * np.nanquantile(fronts, 0.995) / cell, MAX_NICHE) * fronts.shape[2])
    ends = np.nan_to_num(fronts[:, :-2, [*range(max(reach, 1)), *range(-reach, 0)]])
    is_recessed = (ends > RECESSED * cell).mean() > 0.2
    return float(min(ends.max() + CLEARANCE * cell, MAX_NICHE * cell)) * bool(is_recessed)


def _post(panel: Prefab, width: float, height: float) -> Prefab:
    half = 0.51 * width
    post = box((-half, 0, -half), (half, height, half), mean_material(Shape(panel.meshes), (0, 0, -1)))
    return Prefab(
        "post",
        "pillar",
        post.meshes,
        style=panel.style,
        structure=Structure(inset=width / 2),
        corrections=("made to close corners",),
    )


def _core(panel: Prefab, fronts: Floats, cell: float, height: float, recess: float, lid: RGB | None) -> Prefab:
    """A box that keeps behind the panels' niches, with posts that meet the next cell's and a lid over it all.

    Where the panels' ends are recessed, posts would show all along a wall, so they stand at its corners alone.
    """
    has_coping = 0.05 * cell < panel.structure.inset + panel.bounds[1, Z] < 0.4 * cell
    material, half = mean_material(Shape(panel.meshes), UP, depth=0.15, shade=SUNKEN if has_coping else 1), cell / 2
    top = float(height - COPING * min(cell, height) if has_coping else height + CLEARANCE / 3 * cell)
    niche = float(min(max(np.nanquantile(fronts, 0.995), recess) * NICHE_MARGIN + CLEARANCE * cell, MAX_NICHE * cell))
    level = plain_material(lid) if lid else material
    boxes = [box((-half, 0, -half), (half, top, half), level, [UP])]
    if niche <= CLEARANCE / 2 * cell:
        boxes.append(box((-half, 0, -half), (half, top, half), material, SIDES))
    else:
        boxes.append(box((-half, 0, -half), (half, 0, half), level, [UP]))  # the niches' floor
        inner = half - niche - CLEARANCE * cell
        boxes.append(box((niche - half, 0, niche - half), (half - niche, top, half - niche), material, SIDES))
        for (x0, x1), (z0, z1) in product([] if recess else [(-half, -inner), (inner, half)], repeat=2):
            boxes.append(box((x0, 0, z0), (x1, top, z1), material, SIDES))
    return Prefab(
        "core",
        "core",
        Shape.joined(*boxes).meshes,
        structure=Structure(cover=top),
        corrections=("made to close corners and tops",),
    )
