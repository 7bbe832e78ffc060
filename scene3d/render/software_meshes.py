"""Meshes as a software renderer draws them best from inside the level, where it pays for each vertex and each pixel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

LONGEST_EDGE = 0.27  # cells: about two texels of the light maps, which are blurred over as many
MOST_GROWTH = 2.0  # in triangles; a mesh that needs more has large faces, which are cheaper to light in each pixel

Column = NDArray[np.float32]


def without_buried(mesh: Mesh, prefab: Prefab, theme: Theme) -> Mesh:
    """Kits model both sides of a wall. Of a panel, one side lies inside the core that fills its cell."""
    cores = [core for core in theme.of_role("core") if core.structure.fit == "block"]
    is_closed_panel = prefab.structure.fit == "panel" and prefab.structure.cover and prefab.role != "window"
    if not (cores and is_closed_panel and prefab in theme.prefabs):
        return mesh
    # A core is narrower than its cell, to leave room for niches in the panels. Its innermost vertex gives that width.
    half_width = min(np.abs(part.positions[:, 2]).min() for part in cores[0].meshes)
    _, y, z = mesh.positions.T
    is_buried = (z + prefab.structure.inset > theme.cell_size / 2 - half_width) & (y < cores[0].structure.cover)
    shown = mesh.triangles[~is_buried[mesh.triangles].all(axis=1)]
    used, triangles = np.unique(shown, return_inverse=True)
    return _rebuilt(mesh, triangles, lambda column: column[used]) if len(shown) else mesh


def subdivided(mesh: Mesh, cell_size: float) -> Mesh | None:
    """With triangles so small that they can be lit at their corners alone. None if they cannot, or it does not pay.

    Every long edge is halved, in both of its triangles alike, so no crack opens.
    """
    if mesh.material.relief or mesh.material.unlit:
        return None
    room = MOST_GROWTH * len(mesh.triangles)  # for triangles
    finished = []
    while len(mesh.triangles) <= room:
        corners = mesh.positions.take(mesh.triangles, axis=0)
        edges = corners - corners[:, [1, 2, 0]]
        squares = np.einsum("ijk,ijk->ij", edges, edges)
        is_long = (squares > (LONGEST_EDGE * cell_size) ** 2).any(axis=1)
        finished.append(mesh.triangles[~is_long])
        if not is_long.any():
            return replace(mesh, triangles=np.concatenate(finished))
        room -= len(finished[-1])
        longest_first = (squares[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        mesh = _halved(mesh, np.take_along_axis(mesh.triangles[is_long], longest_first, 1))
    return None


def _halved(mesh: Mesh, cut: NDArray[np.uint32]) -> Mesh:
    """A mesh of these triangles alone, each split in the middle of its first edge."""
    count = len(mesh.positions)
    start, end, tip = cut.T.astype(np.int64)
    edges, edge_of = np.unique(np.minimum(start, end) * count + np.maximum(start, end), return_inverse=True)
    (one_end, other_end), middle = np.divmod(edges, count), count + edge_of
    triangles = np.column_stack([start, middle, tip, middle, end, tip])
    return _rebuilt(mesh, triangles, lambda column: np.concatenate([column, (column[one_end] + column[other_end]) / 2]))


def _rebuilt(mesh: Mesh, triangles: NDArray[np.integer], change: Callable[[Column], Column]) -> Mesh:
    """`change` is applied to everything that the mesh has for each vertex."""
    columns = {name: getattr(mesh, name) for name in ("positions", "normals", "uvs", "colors", "emission_uvs")}
    changed: dict[str, Any] = {name: change(column) for name, column in columns.items() if column is not None}
    undrawn_uvs = tuple(map(change, mesh.undrawn_uvs))
    return replace(mesh, triangles=triangles.reshape(-1, 3).astype(np.uint32), undrawn_uvs=undrawn_uvs, **changed)
