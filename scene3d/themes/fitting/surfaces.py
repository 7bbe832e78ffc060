"""Walls and floors of one colour. A faint check lets the eye judge distance and speed on them."""

from dataclasses import replace

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.shape import Shape

EDGES = 0, 0.25, 0.75, 1  # of the squares on a face; the halves at its edges join the next face's, however it is turned
DARKER = 0.92  # linear


def plain_material(color: RGB) -> Material:
    red, green, blue = to_linear(color).tolist()
    return Material("plain", (red, green, blue, 1.0))


def checked(box: Shape) -> Shape:
    """Of `solids.box`. One with a picture on it stays as it is."""
    mesh, count = box.meshes[0], len(EDGES) - 1
    if mesh.material.texture:
        return box
    shares = np.array(np.meshgrid(EDGES, EDGES, indexing="ij"))
    first, right, _, above = mesh.positions.reshape(-1, 4, 1, 1, 3).swapaxes(0, 1)
    grid = first + shares[0, ..., None] * (right - first) + shares[1, ..., None] * (above - first)
    quads = np.stack([grid[:, :-1, :-1], grid[:, 1:, :-1], grid[:, 1:, 1:], grid[:, :-1, 1:]], axis=3)
    positions = quads.reshape(-1, 3).astype(np.float32)
    colors = np.ones((len(positions), 4), np.float32)
    is_darker = np.indices((count, count)).sum(axis=0) % 2 == 1
    colors[np.resize(is_darker, len(positions) // 4).repeat(4), :3] = DARKER
    triangles = (np.arange(0, len(positions), 4)[:, None, None] + mesh.triangles[:2]).reshape(-1, 3).astype(np.uint32)
    normals = mesh.normals.repeat(count**2, axis=0)
    return Shape((replace(mesh, positions=positions, normals=normals, triangles=triangles, colors=colors),))
