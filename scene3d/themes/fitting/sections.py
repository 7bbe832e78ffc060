"""Cuts a shape along a plane."""

import numpy as np

from scene3d.assets.geometry import rebuilt, with_only
from scene3d.assets.mesh import Material, Mesh, area_vectors
from scene3d.themes.fitting.shape import Floats, Shape, Y
from scene3d.themes.fitting.solids import faceted


def sliced(shape: Shape, axis: int, limit: float, side: int) -> Shape:
    """The part that is below the limit on this axis if `side` is -1, or above it if that is 1. The cut stays open."""
    meshes = (_sliced(mesh, side * (mesh.positions[:, axis] - limit)) for mesh in shape.meshes)
    return Shape(tuple(mesh for mesh in meshes if len(mesh.triangles)), shape.corrections)


def cut_down(shape: Shape, height: float, material: Material) -> Shape:
    """Its lower part. The cut is closed by what faced upwards above it, pressed flat and drawn in to its size."""
    lower, upper = (sliced(shape, Y, height, side) for side in (-1, 1))
    if not (lower.meshes and upper.meshes):
        return lower
    points = lower.corners.reshape(-1, 3)
    at_the_cut = points[np.isclose(points[:, Y], lower.bounds[1, Y])]
    lid = upper.corners.clip(at_the_cut.min(axis=0), at_the_cut.max(axis=0))
    lid = lid[area_vectors(lid)[:, Y] > 0]
    return lower.joined(faceted(lid, material)) if len(lid) else lower


def _sliced(mesh: Mesh, depths: Floats) -> Mesh:
    """The part whose depths are not negative. There is one for each vertex."""
    is_kept = depths[mesh.triangles] >= 0
    is_crossed = is_kept.any(axis=1) & ~is_kept.all(axis=1)
    # Each triangle that crosses has one corner, its tip, alone on its side of the plane.
    keeps_its_tip = is_kept[is_crossed].sum(axis=1) == 1
    tip_first = ((is_kept[is_crossed] == keeps_its_tip[:, None]).argmax(axis=1)[:, None] + np.arange(3)) % 3
    tip, second, third = np.take_along_axis(mesh.triangles[is_crossed], tip_first, 1).T.astype(np.intp)
    starts, ends = np.tile(tip, 2), np.concatenate([second, third])
    shares = (depths[starts] / (depths[starts] - depths[ends])).astype(np.float32)[:, None]
    to_second, to_third = len(depths) + np.arange(len(starts)).reshape(2, -1)  # the new vertices, on those edges
    triangles = [
        mesh.triangles[is_kept.all(axis=1)],
        np.column_stack([tip, to_second, to_third])[keeps_its_tip],
        np.column_stack([to_second, second, third])[~keeps_its_tip],
        np.column_stack([to_second, third, to_third])[~keeps_its_tip],
    ]

    def with_new_vertices(column: Floats) -> Floats:
        return np.concatenate([column, column[starts] + shares * (column[ends] - column[starts])])

    whole = rebuilt(mesh, np.concatenate(triangles), with_new_vertices)
    return with_only(whole, whole.triangles)
