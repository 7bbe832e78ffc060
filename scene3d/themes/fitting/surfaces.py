"""Surfaces of one colour. On a wall or a floor, a faint chequer lets the eye judge distance and speed."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from scene3d.assets.mesh import Material
from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.solids import quad_triangles

EDGES = 0, 0.25, 0.75, 1  # of the squares on a face; the halves at its edges join the next face's, however it is turned
DARKER = 0.92  # linear
SLAB_RINGS = (1.0, 0.5), (0.95, 1.0), (0.8, 1.0), (0.76, 0.82)  # from its edge inwards: the size, and the linear shade


def paint(color: ArrayLike, name: str = "plain") -> Material:
    """From a linear colour."""
    red, green, blue = np.clip(color, 0, 1)[:3].tolist()
    return Material(name, (red, green, blue, 1.0))


def plain_material(color: RGB) -> Material:
    """From an sRGB colour."""
    return paint(to_linear(color))


def chequered(box: Shape) -> Shape:
    """A shape from `solids.box`, with its faces cut into light and dark squares. One with a picture stays as it is."""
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
    triangles = quad_triangles(len(positions) // 4)
    normals = mesh.normals.repeat(count**2, axis=0)
    return Shape((replace(mesh, positions=positions, normals=normals, triangles=triangles, colors=colors),))


def as_a_slab(square: Shape) -> Shape:
    """A level quad from `solids.box`, painted as a slab with a joint and a raised rim round it. It stays flat."""
    mesh = square.meshes[0]
    sizes, shades = np.array(SLAB_RINGS).T
    middle = mesh.positions.mean(axis=0)
    positions = (middle + sizes[:, None, None] * (mesh.positions - middle)).reshape(-1, 3).astype(np.float32)
    outer = np.arange(len(positions) - 4)  # the corners of every ring but the innermost; each ring has four
    ring, corner = np.divmod(outer, 4)
    following = 4 * ring + (corner + 1) % 4
    bands, centre = np.column_stack([outer, following, following + 4, outer + 4]), len(outer) + np.arange(4)
    quads = np.vstack([bands, centre])
    triangles = quads.ravel()[quad_triangles(len(quads))].astype(np.uint32)
    colors = np.insert(shades.repeat(4)[:, None].repeat(3, axis=1), 3, 1, axis=1).astype(np.float32)
    normals = mesh.normals[:1].repeat(len(positions), axis=0)
    return Shape((replace(mesh, positions=positions, normals=normals, triangles=triangles, colors=colors),))
