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
    rays, _, depths = _hits(corners, axis, columns, rows)
    return _nearest(rays, depths, side, len(rows) * len(columns)).reshape(len(rows), len(columns))


def first_hits(corners: Floats, axis: int, side: int, columns: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """As `cast`, and which triangle each ray meets."""
    rays, triangles, depths = _hits(corners, axis, columns, rows)
    nearest = _nearest(rays, depths, side, len(rows) * len(columns))
    met = np.zeros(len(nearest), np.intp)
    is_first = depths == nearest[rays]
    met[rays[is_first]] = triangles[is_first]
    return nearest.reshape(len(rows), len(columns)), met.reshape(len(rows), len(columns))


def _nearest(rays: Floats, depths: Floats, side: int, count: int) -> Floats:
    nearest = np.full(count, -np.inf)
    np.maximum.at(nearest, rays, side * depths)
    return np.where(np.isfinite(nearest), side * nearest, np.nan)


def _hits(corners: Floats, axis: int, columns: Floats, rows: Floats) -> tuple[Floats, Floats, Floats]:
    """Wherever a ray meets a triangle: the number of the ray, that of the triangle, and where along `axis`."""
    u, v = (corners[:, :, index].T.copy() for index in ACROSS[axis])
    # Each triangle is paired with the rays within its bounds, and all pairs are tested at once.
    area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0])
    left, bottom = columns.searchsorted(u.min(axis=0)), rows.searchsorted(v.min(axis=0))
    widths, heights = columns.searchsorted(u.max(axis=0)) - left, rows.searchsorted(v.max(axis=0)) - bottom
    counts = widths * heights * (area != 0)
    tested = counts.nonzero()[0][:: 1 + counts.sum() // MAX_TESTS]
    counts = counts[tested]

    triangle = tested.repeat(counts)
    nth = np.arange(len(triangle)) - (counts.cumsum() - counts).repeat(counts)
    row, column = np.divmod(nth, widths[triangle])
    row += bottom[triangle]
    column += left[triangle]
    (u0, u1, u2), (v0, v1, v2) = u.take(triangle, axis=1) - columns[column], v.take(triangle, axis=1) - rows[row]
    # The barycentric weights of the point where the ray meets the triangle's plane.
    weights = np.array([u1 * v2 - u2 * v1, u2 * v0 - u0 * v2, u0 * v1 - u1 * v0])
    weights /= area[triangle]
    (inside,) = (weights.min(axis=0) > -1e-6).nonzero()
    triangle = triangle[inside]
    depths = (weights.take(inside, axis=1) * corners[:, :, axis].T.take(triangle, axis=1)).sum(axis=0)
    return (row * len(columns) + column)[inside], triangle, depths
