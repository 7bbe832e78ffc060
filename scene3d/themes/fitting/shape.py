"""Meshes on their way to becoming a prefab, with a record of what was done to them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.assets.geometry import merged, rotated_points, transformed
from scene3d.assets.mesh import Mesh

X, Y, Z = 0, 1, 2
Floats = NDArray[Any]  # of single or double precision


@dataclass(frozen=True, eq=False)
class Shape:
    meshes: tuple[Mesh, ...]
    corrections: tuple[str, ...] = ()

    @cached_property
    def bounds(self) -> Floats:
        """(2, 3): the low and the high corner."""
        points = np.concatenate([mesh.positions.T for mesh in self.meshes], axis=1, dtype=float)
        return np.array([[row.min() for row in points], [row.max() for row in points]])

    @property
    def size(self) -> Floats:
        return self.bounds[1] - self.bounds[0]

    @property
    def triangle_count(self) -> int:
        return sum(len(mesh.triangles) for mesh in self.meshes)

    @cached_property
    def corners(self) -> Floats:
        """(triangles, 3, 3): the corners of every triangle."""
        return np.concatenate([mesh.positions[mesh.triangles] for mesh in self.meshes], dtype=float)

    def noted(self, correction: str) -> "Shape":
        """With one more line in its record."""
        return Shape(self.meshes, (*self.corrections, correction))

    def joined(self, *others: "Shape") -> "Shape":
        """Meshes of one material become one mesh, which is drawn in one call."""
        groups = defaultdict(list)
        for mesh in (mesh for shape in (self, *others) for mesh in shape.meshes):
            groups[mesh.material, mesh.uvs is None].append(mesh)
        return Shape(tuple(map(merged, groups.values())), self.corrections)

    def moved(self, by: ArrayLike) -> "Shape":
        step = np.asarray(by, float)
        if not step.any():
            return self
        meshes = tuple(replace(mesh, positions=(mesh.positions + step).astype(np.float32)) for mesh in self.meshes)
        return Shape(meshes, self.corrections)

    def scaled(self, by: ArrayLike) -> "Shape":
        return self.transformed(np.eye(3) * np.asarray(by, float))

    def rotated(self, yaw: float) -> "Shape":
        """Clockwise seen from above, in degrees, as ursina's rotation_y."""
        return self.transformed(rotated_points(np.eye(3), yaw).T)

    def transformed(self, matrix: Floats) -> "Shape":
        if np.array_equal(matrix, np.eye(3)):
            return self
        whole = np.eye(4)
        whole[:3, :3] = matrix
        return Shape(tuple(transformed(mesh, whole) for mesh in self.meshes), self.corrections)

    def fitted(self, origin: ArrayLike, scale: ArrayLike) -> "Shape":
        """With `origin` as its pivot, then scaled; both are noted."""
        pivot, factors = np.asarray(origin, float), np.broadcast_to(np.asarray(scale, float), 3)
        shape = self.moved(-pivot).scaled(factors)
        if np.abs(pivot).max() > 1e-3 * self.size.max():
            shape = shape.noted(f"pivot moved to {_listed(pivot.round(4) + 0.0, ', ')}")
        if not np.allclose(factors, factors[X], rtol=1e-3, atol=0):
            return shape.noted(f"scaled by {_listed(factors, ' x ')}")
        return shape if abs(factors[X] - 1) < 1e-3 else shape.noted(f"scaled by {factors[X]:.3g}")


def base_centre(bounds: Floats) -> Floats:
    return np.array([bounds[:, X].mean(), bounds[0, Y], bounds[:, Z].mean()])


def _listed(numbers: Floats, between: str) -> str:
    return between.join(f"{value:.3g}" for value in numbers)
