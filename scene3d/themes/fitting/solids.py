"""Shapes that are made rather than read: for pictures used as prefabs, for closing walls, and for lighting torches."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from scene3d.assets.geometry import unit
from scene3d.assets.mesh import Material, Mesh, area_vectors
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

# The ways that faces look.
UP, DOWN, FRONT = (0, 1, 0), (0, -1, 0), (0, 0, -1)
DIAGONAL = (1, 0, 1)  # for seeing two sides of a model at once
SIDES = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))  # north, east, south, west


def box(low: ArrayLike, high: ArrayLike, material: Material, faces: Iterable[ArrayLike] = (*SIDES, UP)) -> Shape:
    """The faces of a box that look in the given directions. A texture repeats once in the box's width."""
    bounds = np.array([low, high], float)
    normals = np.repeat(np.array(list(faces), float), 4, axis=0)
    right, up = _picture_axes(normals)
    across, along = np.tile([[-1, 1, 1, -1], [-1, -1, 1, 1]], len(normals) // 4)[..., None]
    positions = bounds.mean(axis=0) + (normals + across * right + along * up) * (bounds[1] - bounds[0]) / 2
    triangles = quad_triangles(len(normals) // 4)
    uvs = projected_uvs(positions, normals, bounds, material)
    mesh = Mesh(positions.astype(np.float32), normals.astype(np.float32), triangles, material, uvs)
    return Shape((mesh,))


def solid(low: ArrayLike, high: ArrayLike, material: Material) -> Shape:
    """A box with all six faces."""
    return box(low, high, material, (*SIDES, UP, DOWN))


def faceted(corners: Floats, material: Material, colors: Floats | None = None) -> Shape:
    """Flat triangles from their (n, 3, 3) corners, each in its own linear colour if those are given."""
    positions, normals = corners.reshape(-1, 3).astype(np.float32), unit(area_vectors(corners)).repeat(3, axis=0)
    opaque = None if colors is None else np.insert(colors, 3, 1, axis=1).repeat(3, axis=0).astype(np.float32)
    triangles = np.arange(len(positions), dtype=np.uint32).reshape(-1, 3)
    return Shape((Mesh(positions, normals, triangles, material, colors=opaque),))


def ball(radius: float, material: Material) -> Shape:
    """The roughest that looks round: an icosahedron about the origin."""
    spokes = 5
    angles = np.arange(2 * spokes + 2) * np.pi / spokes
    belt = np.column_stack([np.cos(angles), np.resize([0.5, -0.5], len(angles)), np.sin(angles)])
    first, second, third = belt[:-2], belt[1:-1], belt[2:]
    poles = np.sign(first) * UP
    corners = unit(np.concatenate([np.stack(it, axis=1) for it in ((first, second, third), (first, poles, third))]))
    faces_in = (area_vectors(corners) * corners[:, 0]).sum(axis=1) < 0
    corners[faces_in] = corners[faces_in, ::-1]
    return faceted(radius * corners, material)


def quad_triangles(count: int) -> Floats:
    """(2 * count, 3), for quads that have four vertices each."""
    return (4 * np.arange(count)[:, None, None] + [[0, 1, 2], [0, 2, 3]]).reshape(-1, 3).astype(np.uint32)


def projected_uvs(positions: Floats, normals: Floats, bounds: Floats, material: Material) -> np.ndarray | None:
    """Coordinates that show the material's picture upright and unstretched from each side, starting at the foot."""
    if material.texture is None:
        return None
    rows, columns = material.texture.picture.pixels.shape[:2]
    width = (bounds[1] - bounds[0])[[X, Z]].max()
    right, up = _picture_axes(normals)
    u = ((positions - bounds.mean(axis=0)) * right).sum(axis=1) / width + 0.5
    rise = ((positions - bounds[0]) * up).sum(axis=1) / width
    uvs = np.stack([u, 1 - rise * columns / rows], axis=1)
    # On a floor, a part of a picture would leave a seam, so it is stretched to fit a whole number of times each way.
    is_level, repeats = up[:, Y] == 0, (max(round(rows / columns), 1), max(round(columns / rows), 1))
    uvs[is_level] = np.stack([u, 1 - rise], axis=1)[is_level] * repeats
    return uvs.astype(np.float32)


def _picture_axes(normals: Floats) -> tuple[Floats, Floats]:
    """Which way is right, and which is up, for somebody who looks at each surface. On level ones, north is up."""
    axis = np.abs(normals).argmax(axis=1)
    facing = np.eye(3)[axis] * np.sign(normals)
    up = np.eye(3)[np.where(axis == Y, Z, Y)]
    return np.cross(facing, up), up


def flame(height: float) -> Shape:
    """A glowing drop that stands on the origin: yellow below, and red at its tip."""
    heights, radii = np.array([[0, 0.12, 0.32, 0.6, 1], [0, 0.17, 0.23, 0.14, 0]]) * height
    shades = np.array(
        [(1, 0.85, 0.3, 1), (1, 0.8, 0.2, 1), (1, 0.55, 0.06, 1), (1, 0.3, 0.02, 1), (0.9, 0.12, 0.01, 1)]
    )
    spokes = 6
    count = len(heights) * spokes
    ring, spoke = np.divmod(np.arange(count), spokes)
    angles = (spoke + ring / 2) * 2 * np.pi / spokes  # each ring is half a spoke on from the last
    normals = np.stack([np.cos(angles), np.zeros(count), np.sin(angles)], axis=1)
    positions = normals * radii[ring, None] + heights[ring, None] * UP
    here = np.arange(count - spokes)  # the vertices that have a ring above them
    beside = (ring * spokes + (spoke + 1) % spokes)[here]
    above, above_beside = here + spokes, beside + spokes
    triangles = np.concatenate([np.stack([here, beside, above], 1), np.stack([beside, above_beside, above], 1)])
    points, directions, colors = (array.astype(np.float32) for array in (positions, normals, shades[ring]))
    return Shape((Mesh(points, directions, triangles.astype(np.uint32), Material("flame", unlit=True), colors=colors),))
