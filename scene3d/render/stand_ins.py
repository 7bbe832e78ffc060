"""Plain boxes in a prefab's average colours, for cells too small on screen to show more."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Material, Mesh, area_vectors
from scene3d.render.geometry import QUAD
from scene3d.themes.fitting.colors import base_colors, mean_color
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

# A box's faces but the bottom: each one's normal, and its corners as 0 for low and 1 for high in x, y and z.
_NORMALS = np.array([(0, 1, 0), (0, 0, -1), (1, 0, 0), (0, 0, 1), (-1, 0, 0)], np.float32)
_CORNERS = np.array(
    [
        [(0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)],
        [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)],
        [(1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0)],
        [(1, 0, 1), (0, 0, 1), (0, 1, 1), (1, 1, 1)],
        [(0, 0, 1), (0, 0, 0), (0, 1, 0), (0, 1, 1)],
    ],
    np.float32,
)
_SAMPLES = 512  # points on a mesh whose colours are averaged
_LEAST_WEIGHT = 1e-12  # more than rounding leaves to a face that is seen edge-on
_PANEL_FACES = 2  # the top and the front
_R2_STEPS = 0.7548777, 0.5698403  # of the R2 low-discrepancy sequence


class AverageColors(NamedTuple):
    """Linear RGB."""

    top: NDArray[np.float32]  # as seen from above
    side: NDArray[np.float32]


def stand_in(prefab: Prefab, theme: Theme) -> tuple[Mesh, ...]:
    """Nothing for props and ceilings, and only the faces that can be seen for floors and panels."""
    if not (faces := ROLES[prefab.role].stand_in_faces):
        return ()
    half = theme.cell_size / 2
    low, high = prefab.bounds.clip((-half, 0, -half), (half, 0 if prefab.role == "floor" else np.inf, half))
    boxes = [(low, high)]
    if prefab.structure.fit == "joined":
        arms = np.array([(half * theme.wall_width, np.inf, half), (half, np.inf, half * theme.wall_width)])
        boxes = [(np.maximum(low, -arm), np.minimum(high, arm)) for arm in arms]
    faces = _PANEL_FACES if prefab.structure.fit == "panel" else faces
    top, side = average_colors(prefab)
    colors = np.ones((4 * faces, 4), np.float32)
    colors[:4, :3], colors[4:, :3] = top, side
    triangles = (np.arange(faces)[:, None, None] * 4 + QUAD).reshape(-1, 3).astype(np.uint32)
    normals = _NORMALS[:faces].repeat(4, axis=0)
    corners = _CORNERS[:faces].reshape(-1, 3)
    return tuple(
        Mesh(low + corners * (high - low), normals, triangles, Material(), None, colors) for low, high in boxes
    )


def average_colors(prefab: Prefab) -> AverageColors:
    colors, areas, heights = (np.concatenate(parts) for parts in zip(*map(_sample, prefab.meshes), strict=True))
    exposed = 1.0 if prefab.role == "floor" else (heights.clip(0) / max(heights.max(), 1e-9)) ** 8  # favours the top
    from_above, from_the_side = areas[:, 1].clip(0) * exposed, np.hypot(areas[:, 0], areas[:, 2])
    top, side = (mean_color(colors, seen + _LEAST_WEIGHT).astype(np.float32) for seen in (from_above, from_the_side))
    return AverageColors(top, side)


def sample_surface(
    corners: NDArray[np.float32], count: int
) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
    """Points spread evenly over (n, 3, 3) triangles.

    For each point: its triangle, the weights of that triangle's corners, and its share of the area times its normal.
    """
    normals = area_vectors(corners)
    areas, steps = np.linalg.norm(normals, axis=1) + 1e-20, np.arange(count) + 0.5
    triangles = np.searchsorted(areas.cumsum(), steps / count * areas.cumsum()[-1])
    shares = normals / areas[:, None] * (areas.sum() / count)
    return triangles, _corner_weights(count), shares.take(triangles, axis=0)


@cache
def _corner_weights(count: int) -> NDArray[np.float64]:
    """(count, 3): points that are spread evenly over a triangle."""
    cuts = np.sort((np.arange(count)[:, None] + 0.5) * _R2_STEPS % 1, axis=1)
    return np.diff(cuts, prepend=0, append=1)


def _sample(mesh: Mesh) -> tuple[NDArray[np.floating], ...]:
    """Evenly spread points' linear colours, the area that each stands for times its normal, and their heights."""
    triangles, weights, areas = sample_surface(mesh.positions[mesh.triangles], _SAMPLES)
    vertices = mesh.triangles[triangles]
    colors = base_colors(mesh, vertices, weights[:, None])[:, :3]
    normals = mesh.normals[vertices[:, 0]] * np.linalg.norm(areas, axis=1, keepdims=True)
    return colors, normals, mesh.positions[vertices, 1].mean(axis=1)
