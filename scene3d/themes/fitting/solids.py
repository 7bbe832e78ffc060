"""Boxes and tiles that are made rather than read: for pictures used as prefabs, and for closing walls."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.mesh import Material, Mesh

UP, DOWN = (0, 1, 0), (0, -1, 0)
SIDES = ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))  # north, east, south, west


def box(low: ArrayLike, high: ArrayLike, material: Material, faces: Iterable[ArrayLike] = (*SIDES, UP)) -> Shape:
    """The faces of a box that look in the given directions. A texture repeats once in the box's width."""
    bounds = np.array([low, high], float)
    normals = np.repeat(np.array(list(faces), float), 4, axis=0)
    right, up = _picture_axes(normals)
    across, along = np.tile([[-1, 1, 1, -1], [-1, -1, 1, 1]], len(normals) // 4)[..., None]
    positions = bounds.mean(axis=0) + (normals + across * right + along * up) * (bounds[1] - bounds[0]) / 2
    triangles = (np.arange(0, len(normals), 4)[:, None, None] + [[0, 1, 2], [0, 2, 3]]).reshape(-1, 3)
    uvs = projected_uvs(positions, normals, bounds, material)
    mesh = Mesh(positions.astype(np.float32), normals.astype(np.float32), triangles.astype(np.uint32), material, uvs)
    return Shape((mesh,))


def projected_uvs(positions: Floats, normals: Floats, bounds: Floats, material: Material) -> np.ndarray | None:
    """Coordinates that show the material's picture upright and unstretched from each side, starting at the foot."""
    if material.texture is None:
        return None
    rows, columns = material.texture.picture.pixels.shape[:2]
    width = (bounds[1] - bounds[0])[[X, Z]].max()
    right, up = _picture_axes(normals)
    u = ((positions - bounds.mean(axis=0)) * right).sum(axis=1) / width + 0.5
    v = 1 - ((positions - bounds[0]) * up).sum(axis=1) / width * columns / rows
    return np.stack([u, v], axis=1).astype(np.float32)


def _picture_axes(normals: Floats) -> tuple[Floats, Floats]:
    """Which way is right, and which is up, for somebody who looks at each surface. On level ones, north is up."""
    axis = np.abs(normals).argmax(axis=1)
    facing = np.eye(3)[axis] * np.sign(normals)
    up = np.eye(3)[np.where(axis == Y, Z, Y)]
    return np.cross(facing, up), up


def merged(boxes: Iterable[Shape]) -> Shape:
    """Plain boxes of one material as one mesh, which is drawn in one call."""
    meshes = [mesh for each in boxes for mesh in each.meshes]
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes[:-1]], dtype=np.uint32)
    positions, normals = np.concatenate([(mesh.positions, mesh.normals) for mesh in meshes], axis=1)
    triangles = np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)])
    return Shape((Mesh(positions, normals, triangles, meshes[0].material),))
