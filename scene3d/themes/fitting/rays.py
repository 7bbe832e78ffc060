"""A grid of parallel rays through a model: how its shape is judged, whatever its triangles are like."""

import numpy as np

from scene3d.assets.mesh import Mesh, area_vectors
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

ACROSS = {X: (Z, Y), Y: (X, Z), Z: (X, Y)}  # for rays along an axis: the axes of the grid's columns and rows
MAX_TESTS = 2**18  # where each ray crosses hundreds of triangles, a sample of them tells the shape as well


def spread(low: float, high: float, count: int = 24) -> Floats:
    """Evenly spaced, but off the round numbers on which models have their edges."""
    return low + (np.arange(count) + 0.5137) / count * (high - low)


def hiding(shape: Shape, axis: int, side: int) -> Floats:
    """The corners of those triangles that hide what is behind them, when drawn from this side."""
    kept: list[Floats] = [np.zeros((0, 3, 3))]
    for mesh in shape.meshes:
        if is_opaque(mesh):
            corners = mesh.positions[mesh.triangles]
            kept.append(corners[mesh.material.double_sided | (area_vectors(corners)[:, axis] * side > 0)])
    return np.concatenate(kept, dtype=float)


def is_opaque(mesh: Mesh) -> bool:
    """Exporters often mark a material as blended although nothing in it is clear."""
    material = mesh.material
    if material.alpha == "opaque":
        return True
    alpha = material.color[3] * (1.0 if mesh.colors is None else mesh.colors[:, 3].min())
    return bool(alpha > 0.999 and (material.texture is None or material.texture.picture.pixels[..., 3].min() == 255))


def view(shape: Shape, axis: int, side: int, bounds: Floats | None = None) -> Floats:
    """`cast` over all of `bounds`, which are the shape's own unless given."""
    extent = shape.bounds if bounds is None else bounds
    columns, rows = (spread(*extent[:, other]) for other in ACROSS[axis])
    return cast(shape.corners, axis, side, columns, rows)


def cast(corners: Floats, axis: int, side: int, columns: Floats, rows: Floats) -> Floats:
    """(rows, columns): where along `axis` each ray first meets a triangle, or NaN.

    The rays come from the high end of the axis if `side` is 1, and from the low end if it is -1.
    """
    return first_hits(corners, axis, side, columns, rows)[0]


def first_hits(corners: Floats, axis: int, side: int, columns: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """As `cast`, and which triangle each ray meets."""
    u, v = (corners[:, :, index].T.copy() for index in ACROSS[axis])
    # Each triangle is paired with the rays within its bounds, and all pairs are tested at once.
    area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0])
    left, right = np.searchsorted(columns, [u.min(axis=0), u.max(axis=0)])
    bottom, top = np.searchsorted(rows, [v.min(axis=0), v.max(axis=0)])
    counts = (right - left) * (top - bottom) * (area != 0)  # of the rays within each triangle's bounds
    tested = np.flatnonzero(counts)[:: 1 + counts.sum() // MAX_TESTS]
    counts = counts[tested]

    triangle = tested.repeat(counts)
    nth = np.arange(len(triangle)) - (counts.cumsum() - counts).repeat(counts)
    row, column = np.divmod(nth, (right - left)[triangle])
    row, column = row + bottom[triangle], column + left[triangle]
    du, dv = u.take(triangle, axis=1) - columns[column], v.take(triangle, axis=1) - rows[row]
    # The barycentric weights of the point where the ray meets the triangle's plane.
    weights = (du[[1, 2, 0]] * dv[[2, 0, 1]] - du[[2, 0, 1]] * dv[[1, 2, 0]]) / area[triangle]
    hit = weights.min(axis=0) > -1e-6
    depths = (weights[:, hit] * corners[triangle[hit], :, axis].T).sum(axis=0)
    nearest = np.full(len(rows) * len(columns), -np.inf)
    rays = (row * len(columns) + column)[hit]
    met = np.zeros(len(nearest), np.intp)
    np.maximum.at(nearest, rays, side * depths)
    is_first = side * depths == nearest[rays]
    met[rays[is_first]] = triangle[hit][is_first]
    shape = len(rows), len(columns)
    return np.where(np.isfinite(nearest), side * nearest, np.nan).reshape(shape), met.reshape(shape)
