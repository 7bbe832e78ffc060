"""Walls and floors of one colour. Faint facets let the eye judge distance and speed on them."""

from dataclasses import replace
from random import Random

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.shape import Shape

FACETS = 3  # each way on a face
DARKEST = 0.88  # linear
SKEW = 0.1  # of a face: how far the inner corners of its facets stray


def plain_material(color: RGB) -> Material:
    red, green, blue = to_linear(color).tolist()
    return Material("plain", (red, green, blue, 1.0))


def faceted(box: Shape) -> Shape:
    """Of `solids.box`. One with a picture on it stays as it is."""
    mesh, chance = box.meshes[0], Random(1)
    if mesh.material.texture:
        return box
    shares = np.mgrid[: FACETS + 1, : FACETS + 1] / FACETS
    shares[:, 1:-1, 1:-1] += np.reshape(
        [chance.uniform(-SKEW, SKEW) for _ in range(2 * (FACETS - 1) ** 2)], (2, FACETS - 1, -1)
    )
    first, right, _, above = mesh.positions.reshape(-1, 4, 1, 1, 3).swapaxes(0, 1)
    grid = first + shares[0, ..., None] * (right - first) + shares[1, ..., None] * (above - first)
    quads = np.stack([grid[:, :-1, :-1], grid[:, 1:, :-1], grid[:, 1:, 1:], grid[:, :-1, 1:]], axis=3)
    positions = quads.reshape(-1, 3).astype(np.float32)
    colors = np.ones((len(positions), 4), np.float32)
    colors[:, :3] = np.repeat([chance.uniform(DARKEST, 1) for _ in range(len(positions) // 4)], 4)[:, None]
    triangles = (np.arange(0, len(positions), 4)[:, None, None] + mesh.triangles[:2]).reshape(-1, 3).astype(np.uint32)
    normals = mesh.normals.repeat(FACETS**2, axis=0)
    return Shape((replace(mesh, positions=positions, normals=normals, triangles=triangles, colors=colors),))
