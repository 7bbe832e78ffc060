"""Bends: curved pieces of wall that round off the inner corners of panelled walls."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scene3d.assets.geometry import with_only
from scene3d.assets.mesh import Material
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.fitting.solids import faceted
from scene3d.themes.prefab import Prefab, Structure

RADIUS = 0.5  # cells. Walls collide by their cells, and a player in the corner just stays clear of such a curve
WAIST = 0.55  # of its height
MOSTLY = 0.7  # of the rays along it
ROUND, LEAST_RADIUS = 0.04, 0.6  # of its length: how far its face may be from a circle, and that circle's size
FLOOR = 0.01  # of its height
LID, TOP = 1.005, 1.02  # of the walls' height: the lid covers the straight walls' tops, and the bend shows above it
LID_POINTS, UNDER_THE_TOP = 7, 1.04  # along the curve, and how far from its centre, in radii


class Curve(NamedTuple):
    shape: Shape  # hollow towards the south-west, with the curve's centre at its origin
    radius: float
    height: float


def find_curve(model: Shape) -> Curve | None:
    """None unless its face is a quarter of a circle round one corner of its bounds."""
    for yaw in 0, 90, 180, 270:
        shape = model.rotated(yaw)
        shape = shape.moved(-shape.bounds[0])
        length, columns = shape.size[X], spread(0, MOSTLY * shape.size[X])
        depths = cast(shape.corners, Z, -1, columns, np.array([WAIST * shape.size[Y]]))
        if share_hit(depths) > MOSTLY:
            radii = np.hypot(columns, depths)
            radius = float(np.nanmedian(radii))
            if radius > LEAST_RADIUS * length and np.nanquantile(np.abs(radii - radius), MOSTLY) < ROUND * length:
                at_its_end = cast(shape.corners, Y, 1, columns[:1], spread(0, shape.size[Z]))
                return Curve(shape, radius, float(np.nanmax(at_its_end, initial=WAIST * shape.size[Y])))
    return None


def fit_bend(asset: Asset, walls: Sequence[Prefab], cell: float, height: float) -> Prefab:
    """Its origin is the room's corner, and the room is to its south-west."""
    curve = find_curve(asset.shape)
    if curve is None:
        raise Scene3DError(f'{asset.entry.source}: is no quarter circle of wall, so it cannot have fit = "bend"')
    radius = RADIUS * cell
    across = radius / curve.radius
    shape = _without_floor(curve.shape).fitted((0, 0, 0), (across, TOP * height / curve.height, across))
    if core := next((wall for wall in walls if wall.role == "core" and wall.structure.fit == "block"), None):
        depth = max(walls[0].structure.inset + float(walls[0].bounds[1, Z]), 0.0)  # of a straight wall's top
        shape = shape.joined(_lid(radius, radius + min(depth, cell / 2), LID * height, core.meshes[0].material))
    return asset.prefab(
        asset.corrected(shape.moved((-radius, 0, -radius))), structure=Structure("bend", corners="inner")
    )


def _without_floor(shape: Shape) -> Shape:
    meshes = []
    for mesh in shape.meshes:
        is_raised = mesh.positions[mesh.triangles, Y].max(axis=1) > FLOOR * shape.size[Y]
        if is_raised.any():
            meshes.append(with_only(mesh, mesh.triangles[is_raised]))
    return Shape(tuple(meshes), shape.corrections)


def _lid(radius: float, far: float, height: float, material: Material) -> Shape:
    """A fan from the far corner to the curve, which covers the gap behind it."""
    angles = np.linspace(0, np.pi / 2, LID_POINTS)
    curve = UNDER_THE_TOP * radius * np.column_stack([np.sin(angles), np.cos(angles)])
    rim: Floats = np.array([(0, far), *curve, (far, 0)])
    fan = np.stack([rim[:-1], rim[1:], np.full_like(rim[1:], far)], axis=1)
    return faceted(np.insert(fan, Y, height, axis=2), material)
