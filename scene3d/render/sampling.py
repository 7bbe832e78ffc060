"""Points spread evenly over a model's surface, and the average colours that they give."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh, area_vectors
from scene3d.themes.fitting.colors import base_colors, mean_color
from scene3d.themes.prefab import Prefab

_SAMPLES = 512  # points on a mesh whose colours are averaged
_LEAST_WEIGHT = 1e-12  # more than rounding leaves to a face that is seen edge-on
_R2_STEPS = 0.7548777, 0.5698403  # of the R2 low-discrepancy sequence


class AverageColors(NamedTuple):
    """Linear RGB."""

    top: NDArray[np.float32]  # as seen from above
    side: NDArray[np.float32]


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
