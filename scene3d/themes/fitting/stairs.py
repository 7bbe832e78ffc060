"""Stairs and railings: a model is turned to climb northwards and fitted to the rise, or a plain one is made."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scene3d.assets.mesh import Material, Mesh
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.rays import cast, spread, view
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import SIDES, box, solid
from scene3d.themes.fitting.storeys import HAIR, RAIL_HEIGHT, RAIL_WIDTH, climbing_cells
from scene3d.themes.fitting.surfaces import paint
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

STEP = 0.15  # of the eyes' height: how high a step should be
MOST_COPIES = 4  # of a model with few steps, one after another
LINES, RAYS = (0.3, 0.5, 0.7), 96  # along which the treads are measured, as shares of the width
LEAST_STEP = 0.02  # of the whole climb
LOW_SIDE = 0.25  # of a railing's height: sides that stand less above the treads get a banister
CLOSED = 0.35  # of its bounds that a flight fills from the side, unless one sees through under its treads
OFF_SEAM = 0.0013  # of the width, so that no line of rays runs along a seam of the mesh
FOOT_SHADE, RISER_SHADE = 0.6, 0.62
BALUSTERS = 6  # to a cell
MOST_STEPS = MOST_BALUSTERS = 200  # whatever the sizes of the storey, the cell and the person


class Treads(NamedTuple):
    yaw: int  # that turns the model to climb northwards
    climb: float  # from its base to its highest tread
    steps: int
    unevenness: float  # how far its treads stray from one straight slope, as a share of the climb


def measure_treads(shape: Shape) -> Treads:
    return min((_treads(shape.rotated(yaw), yaw) for yaw in (0, 90, 180, 270)), key=lambda it: round(it.unevenness, 3))


def _treads(shape: Shape, yaw: int) -> Treads:
    low, high = shape.bounds
    columns = low[X] + np.add(LINES, OFF_SEAM) * shape.size[X]
    heights = np.nan_to_num(cast(shape.corners, Y, 1, columns, spread(low[Z], high[Z], RAYS)) - low[Y])
    climb = max(float(np.median(heights, axis=1).max()), 1e-9)
    deviations = np.abs(heights / climb - spread(0, 1, RAYS)[:, None])
    steps = 1 + int((np.diff(heights[:, 1]) > LEAST_STEP * climb).sum())
    return Treads(yaw, climb, steps, float(np.quantile(deviations, 0.9)))


def fit_stairs(asset: Asset, theme: Theme) -> Prefab:
    """A cell wide, over as many cells as the rise needs. Its origin is the middle of its base."""
    cell, rise, run = theme.cell_size, theme.storey_height, climbing_cells(theme) * theme.cell_size
    treads = measure_treads(asset.shape)
    if asset.is_picture:
        return asset.prefab(asset.corrected(plain_stairs(theme, asset.shape.meshes[0].material)))
    if treads.steps < 2:
        raise Scene3DError(f"{asset.entry.source}: has no steps, so it cannot be the stairs; name another model")
    shape = asset.shape.rotated(treads.yaw).noted(f"turned by {treads.yaw}") if treads.yaw else asset.shape
    is_closed = np.isfinite(view(shape, X, 1)).mean() * shape.size[Y] / treads.climb > CLOSED
    wanted = round(rise / (STEP * theme.eye_height) / treads.steps)
    copies = 1 if asset.is_as_authored else min(max(wanted, 1), MOST_COPIES)
    scale = cell / shape.size[X], rise / copies / treads.climb, run / copies / shape.size[Z]
    shape = shape.fitted(base_centre(shape.bounds), scale)
    if not asset.is_as_authored:
        side = mean_material(shape, (1, 0, 0))
        sides_height = shape.size[Y] - rise / copies
        shape = _repeated(shape, copies, rise / copies, side if is_closed else None)
        shape = Shape(tuple(_shaded(mesh, rise) for mesh in shape.meshes), shape.corrections)
        if sides_height < LOW_SIDE * RAIL_HEIGHT * theme.eye_height:
            shape = shape.joined(_banisters(theme, side)).noted("given banisters")
    return asset.prefab(asset.corrected(shape))


def _repeated(shape: Shape, copies: int, rise: float, filling: Material | None) -> Shape:
    """With a `filling`, each copy stands on a block, and the last has a back, as many models lack one."""
    half, run = shape.size[X] / 2, shape.size[Z]
    places = [(number * rise, (number + 0.5 - copies / 2) * run) for number in range(copies)]
    first, *parts = (shape.moved((0, y, z)) for y, z in places)
    if filling:
        inset = HAIR * 2 * half
        parts += [box((-half, 0, z - run / 2), (half, y, z + run / 2), filling, SIDES) for y, z in places[1:]]
        top_corner = half - inset, copies * rise - inset, copies * run / 2 - inset
        parts.append(box((inset - half, 0, 0), top_corner, filling, SIDES[:1]))
    return first.joined(*parts).noted(f"repeated {copies} times") if copies > 1 else first.joined(*parts)


def _shaded(mesh: Mesh, rise: float) -> Mesh:
    """Darker risers, and darker towards the foot, so that steps of one colour can be told apart in any light."""
    colors = np.ones((len(mesh.positions), 4), np.float32) if mesh.colors is None else mesh.colors.copy()
    colors[:, :3] *= np.interp(mesh.positions[:, Y, None], (0, rise), (FOOT_SHADE, 1))
    colors[:, :3] *= np.interp(mesh.normals[:, Z, None], (-1, 0), (RISER_SHADE, 1))
    return replace(mesh, colors=colors)


def plain_stairs(theme: Theme, material: Material) -> Shape:
    """Solid steps under paler treads, between two banisters."""
    half, rise, run = theme.cell_size / 2, theme.storey_height, climbing_cells(theme) * theme.cell_size
    count = min(max(round(rise / (STEP * theme.eye_height)), 2), MOST_STEPS)
    depth, board = run / count, 0.22 * rise / count
    tread = paint(1.35 * np.array(material.color[:3]) + 0.02, "tread") if material.texture is None else material
    inner, parts = half * (1 - 2 * HAIR), []
    for number in range(count):
        front, top = number * depth - run / 2, (number + 1) * rise / count
        nose = front - 0.1 * depth if number else front
        parts.append(box((-inner, 0, front), (inner, top - board, front + depth), material, SIDES))
        parts.append(solid((-half, top - board, nose), (half, top, front + depth), tread))
    return Shape.joined(*parts, _banisters(theme, material)).noted("made plain")


def plain_railing(theme: Theme, material: Material) -> Shape:
    """A cell long, along x."""
    return _balustrade(theme, theme.cell_size, 0.0, material).rotated(90).noted("made plain")


def fit_railing(asset: Asset, theme: Theme) -> Prefab:
    if asset.is_picture:
        return asset.prefab(asset.corrected(plain_railing(theme, asset.shape.meshes[0].material)))
    shape = asset.shape if asset.is_as_authored else asset.as_panel().shape
    along, high = theme.cell_size / shape.size[X], RAIL_HEIGHT * theme.eye_height / shape.size[Y]
    scale = along if asset.is_as_authored else (along, high, min(along, high))
    return asset.prefab(asset.corrected(shape.fitted(base_centre(shape.bounds), scale)))


def _banisters(theme: Theme, material: Material) -> Shape:
    one = _balustrade(theme, climbing_cells(theme) * theme.cell_size, theme.storey_height, material)
    aside = (1 - RAIL_WIDTH) * theme.cell_size / 2
    return one.moved((aside, 0, 0)).joined(one.moved((-aside, 0, 0)))


def _balustrade(theme: Theme, length: float, rise: float, material: Material) -> Shape:
    """Along z and about the origin, climbing by `rise`: a post at each end, a handrail, and balusters on a sill."""
    height, half = RAIL_HEIGHT * theme.eye_height, length / 2
    post = min(0.07 * height, 0.45 * RAIL_WIDTH * theme.cell_size)
    color = np.array(material.color[:3]) * (1.0 if material.texture is None else 0.3)
    dark, pale = paint(0.4 * color, "rail"), paint(0.9 * color, "baluster")
    sill = 0.1 * height
    if rise:  # it has to hide the ends of the steps
        sill += STEP * theme.eye_height
    inside = half - post
    sloping = [
        solid((-0.8 * post, 0.9 * height, -inside), (0.8 * post, height, inside), dark),
        solid((-0.7 * post, 0, -inside), (0.7 * post, sill, inside), dark),
    ]
    gaps = min(round(BALUSTERS * length / theme.cell_size), MOST_BALUSTERS)
    for z in np.linspace(-half, half, gaps + 1)[1:-1].tolist():
        sloping.append(
            box((-0.4 * post, sill, z - 0.4 * post), (0.4 * post, 0.9 * height, z + 0.4 * post), pale, SIDES)
        )
    sloping += [solid((-post, 0, z - post), (post, 1.08 * height, z + post), dark) for z in (-inside, inside)]
    shear = np.array([(1, 0, 0), (0, 1, rise / length), (0, 0, 1)])
    return Shape.joined(*sloping).transformed(shear).moved((0, rise / 2, 0))
