"""A panelled cell is filled by a core: a box behind the panels' niches, with a lid and, mostly, posts at its corners.

Nearly all of the box is hidden, yet it is as large in the picture as the walls, so it is left out where it can be.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh
from scene3d.level import Region
from scene3d.level.tile import count_sides
from scene3d.placement import Batch
from scene3d.remembered import weakly_cached
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, Y, Z
from scene3d.themes.prefab import Prefab

RAYS = 48  # across and up a panel, to find its holes
AT_THE_EDGE = 0.499  # cells from the middle
STRIP_FROM = 0.98  # of the height; about where the highest of those rays is


def is_core(prefab: Prefab) -> bool:
    """Lids, links and the panels that face outwards have that role too."""
    return prefab.role == "core" and prefab.structure.fit == "block"


def has_posts(prefab: Prefab, cell_size: float) -> bool:
    """Whether it is a core that is solid out to the corners of its cell."""
    if not is_core(prefab):
        return False
    return bool(np.abs(_side_vertices(prefab)[:, ::2]).min(axis=1).max(initial=0) > AT_THE_EDGE * cell_size)


def niche_depth(core: Prefab, cell_size: float) -> float:
    """How far its box stands back from the faces of its cell. The innermost vertex of its sides gives that."""
    return cell_size / 2 - float(np.abs(_side_vertices(core)[:, Z]).min())


def _side_vertices(core: Prefab) -> NDArray[np.float32]:
    """(n, 3) positions."""
    return np.concatenate([mesh.positions[mesh.normals[:, Y] == 0] for mesh in core.meshes])


def without_box(core: Prefab, cell_size: float) -> list[Mesh]:
    """Of its box, only a strip at the top is left. It shows in the slit between the panels and a ceiling."""
    meshes = []
    for mesh in core.meshes:
        positions = mesh.positions.copy()
        is_of_the_box = np.abs(positions[:, ::2]).max(axis=1) < AT_THE_EDGE * cell_size
        positions[is_of_the_box, Y] = positions[is_of_the_box, Y].clip(STRIP_FROM * core.structure.cover)
        meshes.append(replace(mesh, positions=positions))
    return meshes


def hidden_boxes(batches: Sequence[Batch], region: Region, cell_size: float) -> NDArray[np.bool_]:
    """For each instance: whether it is a core with posts, and has a closed panel or such a core on each side."""
    is_hidden = [np.zeros(len(batch), bool) for batch in batches]
    for cores, hidden_in_batch in zip(batches, is_hidden, strict=True):
        if has_posts(cores.prefab, cell_size):
            cells, has_core = region.at(cores.cells), np.zeros(region.shape, bool)
            has_core[cells] = True
            closed_sides, niche = count_sides(has_core), niche_depth(cores.prefab, cell_size)
            for panels in batches:
                if stands_on_a_core(panels.prefab) and deepest_niche(panels.prefab, cell_size) < niche:
                    np.add.at(closed_sides, region.at(panels.cells), 1)
            hidden_in_batch[:] = closed_sides[cells] == 4
    return np.concatenate([np.empty(0, bool), *is_hidden])


def stands_on_a_core(prefab: Prefab) -> bool:
    return prefab.structure.fit == "panel" and prefab.structure.cover > 0 and prefab.role != "window"


@weakly_cached
def deepest_niche(panel: Prefab, cell_size: float) -> float:
    """How far behind its cell's face one can look into it. Infinite if it has a hole."""
    columns, rows = spread(-cell_size / 2, cell_size / 2, RAYS), spread(0, panel.structure.cover, RAYS)
    front = cast(hiding(Shape(panel.meshes), Z, -1), Z, -1, columns, rows)
    return float(np.nan_to_num(front, nan=np.inf).max()) + panel.structure.inset
