"""A low-poly model often has a mesh for each of its colours. With those in its vertices, it takes one draw call."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Material, Mesh
from scene3d.color import to_linear
from scene3d.render.palettes import palette_colors


def merged(meshes: Sequence[Mesh]) -> list[Mesh]:
    if len(meshes) <= 1:
        return list(meshes)
    apart: list[Mesh] = []
    groups: dict[bool, list[tuple[Mesh, NDArray[np.float32]]]] = {}  # by whether they are double-sided
    for mesh in meshes:
        if (colors := _plain_colors(mesh)) is None:
            apart.append(mesh)
        else:
            groups.setdefault(mesh.material.double_sided, []).append((mesh, colors))
    return [_joined(group, double_sided) for double_sided, group in groups.items()] + apart


def _plain_colors(mesh: Mesh) -> NDArray[np.float32] | None:
    """(n, 4) linear, if colours at its vertices are all that there is to its look."""
    material = mesh.material
    if material.alpha != "opaque" or material.unlit or material.relief or any(material.emission):
        return None
    colors = np.full((len(mesh.positions), 4), material.color, np.float32)
    if material.texture:
        if (swatches := palette_colors(mesh)) is None:
            return None
        colors[:, :3] *= to_linear(swatches[:, :3])
    return colors if mesh.colors is None else colors * mesh.colors


def _joined(group: list[tuple[Mesh, NDArray[np.float32]]], double_sided: bool) -> Mesh:
    meshes = [mesh for mesh, _ in group]
    firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])], dtype=np.uint32)
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.triangles + first for mesh, first in zip(meshes, firsts, strict=True)]),
        Material(double_sided=double_sided),
        colors=np.concatenate([colors for _, colors in group]),
    )
