"""Vertices that follow bones. A part that a node moves whole is a skin with one bone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import equal_rows
from scene3d.assets.mesh import Mesh

Floats = NDArray[np.float32]


class Morph(NamedTuple):
    row: int  # of the pose, which holds its weight
    vertices: NDArray[np.intp]
    deltas: Floats  # (2, 3, vertices): of the positions and of the normals, at a weight of 1


class Skin:
    """Arrays have their vertices along the last axis, along which NumPy is quickest."""

    def __init__(self, mesh: Mesh, bones: NDArray[np.intp], weights: Floats, morphs: list[Morph]) -> None:
        """`mesh` is as it was bound to the (n, influences) bones."""
        self.mesh, self._morphs = mesh, morphs
        self._bound = np.array([mesh.positions.T, mesh.normals.T], np.float32, order="C")
        # Most vertices share their bones and weights with others, so each blend is worked out once.
        first, self._blend_of_vertex = equal_rows(np.hstack([bones, weights], dtype=np.float32))
        self._bones, self._weights = bones[first].T.copy(), weights[first].T.copy()

    def posed(self, bones: Floats, pose: NDArray[np.float64]) -> Floats:
        """(2, 3, n) positions and normals, for (bones, 3, 4) matrices. The normals are of any length."""
        bound = self._bound.copy() if self._morphs else self._bound
        for row, vertices, deltas in self._morphs:
            if weight := float(pose[row, 0]):
                bound[..., vertices] += weight * deltas
        blends = (bones.T.take(self._bones, axis=2) * self._weights).sum(axis=2)
        x_axis, y_axis, z_axis, origin = blends.take(self._blend_of_vertex, axis=2)
        posed = x_axis * bound[:, :1] + y_axis * bound[:, 1:2] + z_axis * bound[:, 2:]
        posed[0] += origin
        return posed
