"""Faint patterns for surfaces that would be of one flat colour. Each is a grey picture that repeats without a seam."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from scene3d.assets.mesh import Material, Mesh, Picture, Texture, area_vectors
from scene3d.color import to_linear
from scene3d.themes.fitting.colors import triangle_colors, vertex_colors
from scene3d.themes.fitting.rays import is_opaque
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.fitting.solids import projected_uvs

SIDE = 256  # pixels
JOINT = 0.008  # of the picture's side
ANOTHER_HUE, ANOTHER_SHADE = 0.2, 0.4  # linear
WALK_SHADE = 0.55  # linear
PARAPET = 0.02  # of a wall's height, at least
LEVEL = 0.99  # the upward part of a normal
JOINT_SHADE = 0.84  # shades are sRGB factors

# (SIDE, SIDE) each, from 0 to 1.
_DOWN, _ACROSS = (np.indices((SIDE, SIDE), np.float32) + 0.5) / SIDE


def patterned(shape: Shape, pattern: str, *, is_wall: bool = False) -> Shape:
    """Its colours stay, on its vertices. On a wall, the pattern is stretched from the foot to the top."""
    material = Material(pattern, texture=_texture(pattern), double_sided=shape.meshes[0].material.double_sided)
    shades = _texture(pattern).picture.pixels[..., 0]
    darkening = to_linear(shades[::4, ::4] / 255).mean()
    row, col = np.unravel_index(shades.argmax(), shades.shape)
    palest_texel = (np.array([col, row]) + 0.5) / SIDE
    to_a_square = np.array([1, shape.size[[X, Z]].max() / shape.size[Y] if is_wall else 1, 1])
    meshes = []
    for mesh in shape.meshes:
        if is_opaque(mesh) and not any(mesh.material.emission):
            own_colors = vertex_colors(mesh)
            colors = np.minimum(own_colors / (darkening, darkening, darkening, 1), 1).astype(np.float32)
            if is_wall:
                colors[_is_walk(mesh, shape), :3] *= WALK_SHADE
            uvs = projected_uvs(mesh.positions * to_a_square, mesh.normals, shape.bounds * to_a_square, material)
            if uvs is not None:
                stays_plain = _is_trim(own_colors, shape) if is_wall else _is_loose(mesh, shape)
                uvs[stays_plain] = palest_texel
            mesh = Mesh(mesh.positions, mesh.normals, mesh.triangles, material, uvs, colors)
        meshes.append(mesh)
    return Shape(tuple(meshes), shape.corrections).joined().noted(f"given a pattern of {pattern}")


def _is_loose(mesh: Mesh, floor: Shape) -> Floats:
    """The vertices of stones that lie on a floor."""
    return (np.abs(mesh.normals[:, Y]) < LEVEL) | (mesh.positions[:, Y] > JOINT * floor.size[X])


def _is_trim(colors: Floats, wall: Shape) -> Floats:
    """The vertices that have another colour than most of a wall's front, as a window's frame has."""
    facing_us = (area_vectors(wall.corners) @ (0, 0, -1)).clip(0) + 1e-30
    main = np.quantile(triangle_colors(wall), 0.5, axis=0, weights=facing_us, method="inverted_cdf")
    hues = colors[:, :3] / (colors[:, :3].max(axis=1, keepdims=True) + 1e-6)
    has_another_hue = np.abs(hues - main / (main.max() + 1e-6)).max(axis=1) > ANOTHER_HUE
    return has_another_hue | (np.abs(colors[:, :3] - main).max(axis=1) > ANOTHER_SHADE)


def _is_walk(mesh: Mesh, rampart: Shape) -> Floats:
    """The level vertices behind its parapets. In the colour of those, its top would be one blank slab from above."""
    depths = (rampart.bounds[1, Y] - mesh.positions[:, Y]) / rampart.size[Y]
    return (mesh.normals[:, Y] > LEVEL) & (depths > PARAPET) & (depths < 0.5)


@cache
def _texture(pattern: str) -> Texture:
    grey = np.rint(255 * PATTERNS[pattern]()).astype(np.uint8)
    return Texture(Picture(pattern, np.dstack([grey, grey, grey, np.full_like(grey, 255)])))


def _paving() -> Floats:
    stones, to_edge = _patches(5, stray=0.55)
    return _jointed(_shades(stones, 0.05), to_edge)


def _earth() -> Floats:
    return _shades(_patches(4, stray=0.95)[0], 0.045)


def _planks() -> Floats:
    row, down = np.divmod(_DOWN * 8, 1)
    along = (_ACROSS + hash_to_unit(row)) % 1
    to_edge = np.minimum(np.minimum(down, 1 - down) / 8, np.minimum(along, 1 - along))
    return _jointed(_shades(row + 8, 0.06), 2 * to_edge)


def _tiles() -> Floats:
    (row, down), (col, across) = np.divmod(_DOWN * 4, 1), np.divmod(_ACROSS * 4, 1)
    to_edge = np.minimum.reduce([down, 1 - down, across, 1 - across]) / 4
    return _jointed(_shades(4 * row + col, 0.025), 2 * to_edge)


def _masonry() -> Floats:
    course, down = np.divmod(_DOWN * 7, 1)
    stone, across = np.divmod((_ACROSS * 4 + course / 2) % 4, 1)
    to_edge = np.minimum(np.minimum(down, 1 - down) / 7, np.minimum(across, 1 - across) / 4)
    return _jointed(_shades(4 * course + stone, 0.06), 1.5 * to_edge)


def _wainscot() -> Floats:
    """A skirting board, and boards up to a rail."""
    height, across = 1 - _DOWN, _ACROSS * 8 % 1
    boards = np.where(np.minimum(across, 1 - across) < 0.05, 0.78, 0.86)
    return np.select([height < 0.05, height < 0.31, height < 0.335], [0.68, boards, 0.72], 1.0)


PATTERNS: Mapping[str, Callable[[], Floats]] = {
    "earth": _earth,
    "masonry": _masonry,
    "paving": _paving,
    "planks": _planks,
    "tiles": _tiles,
    "wainscot": _wainscot,
}


def _patches(count: int, stray: float) -> tuple[Floats, Floats]:
    """Voronoi cells round `count` x `count` points: each pixel's cell, and about how far it is from the cell's edge."""
    numbers = np.arange(count**2)
    rows, cols = np.divmod(numbers, count)
    points = rows + stray * hash_to_unit(numbers), cols + rows % 2 / 2 + stray * hash_to_unit(numbers + count**2)
    # The short way round, as the picture repeats.
    down, across = ((_ACROSS[0] - (along / count)[:, None] + 0.5) % 1 - 0.5 for along in points)
    distances = np.hypot(down[:, :, None], across[:, None, :], dtype=np.float32)
    nearest, second = np.partition(distances, 1, axis=0)[:2]
    return distances.argmin(axis=0), (second - nearest) / 2


def _shades(numbers: Floats, spread: float) -> Floats:
    return 1 - spread * hash_to_unit(numbers)


def _jointed(shades: Floats, to_edge: Floats) -> Floats:
    is_clear = (2 * to_edge / JOINT - 1).clip(0, 1)
    return JOINT_SHADE + is_clear * (shades - JOINT_SHADE)


def hash_to_unit(numbers: Floats) -> Floats:
    """A number from 0 to 1 for each whole number, the same on every platform."""
    whole = numbers.astype(np.int64) + 1
    return whole**3 * 7919 % 251 / 251
