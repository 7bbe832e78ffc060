"""Cliffs lean back, so where two meet at a corner their tops would cross and their feet leave a notch."""

from dataclasses import replace
from itertools import product

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import Mask
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import only
from scene3d.remembered import weakly_cached
from scene3d.render.contents import cells_ahead
from scene3d.themes.fitting.shape import X, Z
from scene3d.themes.prefab import Prefab

BEHIND = -0.3  # cells from a panel into its own cell
SHEER = 0.35  # of how far a cliff stands before its cell


def with_mitres(layout: Layout, window: Region, is_wall: Mask, batches: list[Batch]) -> list[Batch]:
    """Panels are mitred at the ends where their wall stops. `is_wall` covers `window`."""
    parts = []
    for batch in batches:
        if batch.prefab.structure.fit != "panel" or batch.role not in ("wall", "core"):
            parts.append(batch)
            continue
        stops_left, stops_right = (~is_wall[window.at(cells_ahead(batch, layout, BEHIND, aside))] for aside in (-1, 1))
        for left, right in product((False, True), repeat=2):
            mitred = replace(batch, prefab=_mitred(batch.prefab, left, right, layout.cell_size))
            parts.append(only(mitred, (stops_left == left) & (stops_right == right)))
    return parts


@weakly_cached
def _mitred(panel: Prefab, left: bool, right: bool, cell: float) -> Prefab:
    """Longer where it stands before its cell's face, and shorter where it is behind that."""
    meshes = []
    for mesh in panel.meshes:
        positions = mesh.positions.copy()
        depths = positions[:, Z] + panel.structure.inset
        drawn_in = np.where(depths < 0, SHEER * depths, depths)
        positions[:, X] *= 1 - np.where(positions[:, X] < 0, left, right) * 2 * drawn_in / cell
        if panel.role == "core":  # it faces the outside, and would hang over the plinth
            positions[:, Z] = drawn_in - panel.structure.inset
        meshes.append(replace(mesh, positions=positions))
    return replace(panel, meshes=tuple(meshes))
