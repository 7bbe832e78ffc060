"""A model's own colours, for the parts that are made to match it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.assets.mesh import Material, Mesh, Texture, area_vectors
from scene3d.color import to_linear
from scene3d.themes.fitting.shape import Floats, Shape, Y

Reduce = Callable[..., Floats]
Triangles = NDArray[np.uint32]  # (n, 3) rows of Mesh.triangles

# Points within a triangle, as weights of its corners. One alone could land on a line of mortar.
_SAMPLES = np.array([(4, 1, 1), (1, 4, 1), (1, 1, 4), (2, 2, 2), (2.7, 2.3, 1), (1, 2.7, 2.3), (2.3, 1, 2.7)]) / 6


def mean_color(colors: Floats, weights: Floats) -> Floats:
    """Of (n, 3) linear colours. If all the weights are 0, as when no face looks the right way, all count alike."""
    return np.average(colors, axis=0, weights=weights + 1e-30)


def mean_material(shape: Shape, seen_from: ArrayLike, depth: float = 1.0, shade: float = 1.0) -> Material:
    """Plain, in the mean colour of the faces that look this way, within a share of the height from the top."""
    areas = area_vectors(shape.corners)
    is_high = shape.corners[:, :, Y].mean(axis=1) >= shape.bounds[1, Y] - depth * shape.size[Y]
    weights = (areas @ np.asarray(seen_from)).clip(0) * is_high + 1e-6 * np.linalg.norm(areas, axis=1)
    red, green, blue = (shade * mean_color(triangle_colors(shape), weights)).tolist()
    return Material("core", (red, green, blue, 1.0))


def triangle_colors(shape: Shape) -> Floats:
    """(triangles, 3), linear."""
    return np.concatenate([base_colors(mesh, mesh.triangles)[:, :3] for mesh in shape.meshes])


def sampled_colors(shape: Shape, triangles: NDArray[np.intp]) -> Floats:
    """(n, 3) linear, at several points in each of these triangles. They are numbered through all its meshes."""
    colors, first = [], 0
    for mesh in shape.meshes:
        own = mesh.triangles[triangles[(triangles >= first) & (triangles < first + len(mesh.triangles))] - first]
        colors += [base_colors(mesh, own, point[None])[:, :3] for point in _SAMPLES]
        first += len(mesh.triangles)
    return np.concatenate(colors)


def vertex_colors(mesh: Mesh) -> Floats:
    """(vertices, 4), linear. That is all there is to a mesh whose texture is a palette."""
    colors = np.ones((len(mesh.positions), 4)) if mesh.colors is None else mesh.colors
    if mesh.material.texture and mesh.uvs is not None:
        colors = colors * to_linear(_texels_at(mesh.material.texture, mesh.uvs))
    return colors * mesh.material.color


def palest_colors(shape: Shape) -> Floats:
    """As `triangle_colors`, from the palest of each one's texels that were looked at."""
    return np.concatenate([base_colors(mesh, mesh.triangles, reduce=np.max)[:, :3] for mesh in shape.meshes])


def glowing_point(shape: Shape) -> Floats | None:
    """The middle of the part that gives off light, if there is one."""
    glow = np.concatenate([_emission(mesh).max(axis=1) for mesh in shape.meshes])
    weights = glow * np.linalg.norm(area_vectors(shape.corners), axis=1)
    return np.average(shape.corners.mean(axis=1), axis=0, weights=weights) if weights.any() else None


def solid_corners(shape: Shape) -> Floats:
    """The corners of the triangles that look solid. One atlas may hold a kit's stone and its leaves too."""
    is_solid = [
        (base_colors(mesh, mesh.triangles)[:, 3] > 0.99) | (mesh.material.alpha == "opaque") for mesh in shape.meshes
    ]
    return shape.corners[np.concatenate(is_solid)]


def base_colors(mesh: Mesh, triangles: Triangles, points: Floats = _SAMPLES, reduce: Reduce = np.mean) -> Floats:
    """(n, 4) linear, for n of its triangles. The texture is read at (k, 3) points in each, or at (n, k, 3)."""
    colors = _texels(mesh.material.texture, mesh.uvs, triangles, points, reduce) * mesh.material.color
    return colors if mesh.colors is None else colors * mesh.colors[triangles].mean(axis=1)


def _emission(mesh: Mesh) -> Floats:
    uvs = mesh.uvs if mesh.emission_uvs is None else mesh.emission_uvs
    return _texels(mesh.material.emission_texture, uvs, mesh.triangles)[:, :3] * mesh.material.emission


def _texels(
    texture: Texture | None,
    uvs: Floats | None,
    triangles: Triangles,
    points: Floats = _SAMPLES,
    reduce: Reduce = np.mean,
) -> Floats:
    """(triangles, 4), linear."""
    if texture is None or uvs is None:
        return np.ones((len(triangles), 4))
    return reduce(to_linear(_texels_at(texture, points @ uvs[triangles])), axis=1)


def _texels_at(texture: Texture, uvs: Floats) -> Floats:
    """(..., 4) sRGB from 0 to 1, for (..., 2) texture coordinates."""
    pixels = texture.picture.pixels
    places = (np.nan_to_num(uvs) % 1 * (np.array(pixels.shape[1::-1]) - 1e-6)).astype(int)
    return pixels[places[..., 1], places[..., 0]] / 255
