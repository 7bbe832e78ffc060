"""Meshes as a software renderer draws them best from inside the level, where it pays for each vertex and each pixel."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rebuilt, with_only
from scene3d.assets.mesh import Mesh
from scene3d.render.cores import AT_THE_EDGE, deepest_niche, has_posts, is_core, niche_depth, stands_on_a_core
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

LONGEST_EDGE = 0.27  # cells: about two texels of the light maps, which are blurred over as many
MOST_GROWTH = 2.0  # in triangles; a mesh that needs more has large faces, which are cheaper to light in each pixel
THICK = 0.1  # cells behind its face; the ends of a thinner panel cover too few pixels to matter


def without_buried(mesh: Mesh, prefab: Prefab, theme: Theme) -> Mesh:
    """Kits model both sides of a wall. Of a panel, one side lies inside the core that fills its cell."""
    core = next(filter(is_core, theme.of_role("core")), None)
    if not (core and stands_on_a_core(prefab) and prefab in theme.prefabs):
        return mesh
    _, y, z = mesh.positions.T
    is_buried = (z + prefab.structure.inset > niche_depth(core, theme.cell_size)) & (y < core.structure.cover)
    shown = mesh.triangles[~is_buried[mesh.triangles].all(axis=1)]
    if not len(shown):
        return mesh
    mesh = replace(mesh, triangles=shown)
    is_thick = prefab.bounds[1, 2] + prefab.structure.inset > THICK * theme.cell_size
    if is_thick and has_posts(core, theme.cell_size) and deepest_niche(prefab, theme.cell_size) <= 0:
        mesh = _with_narrow_ends(mesh, -prefab.structure.inset, core.structure.cover, theme.cell_size)
    return with_only(mesh, mesh.triangles)


def _with_narrow_ends(mesh: Mesh, face: float, core_height: float, cell_size: float) -> Mesh:
    """Behind `face`, the z of its cell's face, a panel's ends are hidden by the next panel and the core's posts."""
    x, y, _ = mesh.positions.T
    is_end = ((np.abs(x) > AT_THE_EDGE * cell_size) & (y < core_height))[mesh.triangles].all(axis=1)
    # They get vertices of their own, which can be moved.
    count = len(mesh.positions)
    mesh = rebuilt(mesh, mesh.triangles + count * is_end[:, None], lambda column: np.concatenate([column, column]))
    np.minimum(mesh.positions[count:, 2], face, out=mesh.positions[count:, 2])
    return mesh


def subdivided(mesh: Mesh, cell_size: float) -> Mesh | None:
    """With triangles so small that they can be lit at their corners alone. None if they cannot, or it does not pay.

    Every long edge is halved, in both of its triangles alike, so no crack opens.
    """
    if mesh.material.relief or mesh.material.unlit:
        return None
    triangle_budget = MOST_GROWTH * len(mesh.triangles)
    finished = []
    while len(mesh.triangles) <= triangle_budget:
        corners = mesh.positions.take(mesh.triangles, axis=0)
        edges = corners - corners[:, [1, 2, 0]]
        squared_lengths = np.einsum("ijk,ijk->ij", edges, edges)
        is_long = (squared_lengths > (LONGEST_EDGE * cell_size) ** 2).any(axis=1)
        finished.append(mesh.triangles[~is_long])
        if not is_long.any():
            return replace(mesh, triangles=np.concatenate(finished))
        triangle_budget -= len(finished[-1])
        longest_first = (squared_lengths[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        mesh = _halved(mesh, np.take_along_axis(mesh.triangles[is_long], longest_first, 1))
    return None


def _halved(mesh: Mesh, cut: NDArray[np.uint32]) -> Mesh:
    """A mesh of these triangles alone, each split in the middle of its first edge."""
    count = len(mesh.positions)
    start, end, tip = cut.T.astype(np.int64)
    edges, edge_of = np.unique(np.minimum(start, end) * count + np.maximum(start, end), return_inverse=True)
    (one_end, other_end), middle = np.divmod(edges, count), count + edge_of
    triangles = np.column_stack([start, middle, tip, middle, end, tip])
    return rebuilt(mesh, triangles, lambda column: np.concatenate([column, (column[one_end] + column[other_end]) / 2]))
