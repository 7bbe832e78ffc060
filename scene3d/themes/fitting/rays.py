"""A grid of parallel rays through a model: how its shape is judged, whatever its triangles are like."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

ACROSS = {X: (Z, Y), Y: (X, Z), Z: (X, Y)}  # for rays along an axis: the axes of the grid's columns and rows
TESTS_AT_ONCE = 2**18


def spread(low: float, high: float, count: int = 24) -> Floats:
    """Evenly spaced, but off the round numbers on which models have their edges."""
    return low + (np.arange(count) + 0.5137) / count * (high - low)


def hiding(shape: Shape, axis: int, side: int) -> Floats:
    """The corners of those triangles that hide what is behind them, when drawn from this side."""
    kept = [np.zeros((0, 3, 3))]
    for mesh in shape.meshes:
        if mesh.material.alpha == "opaque":
            corners = mesh.positions[mesh.triangles]
            kept.append(corners[mesh.material.double_sided | (area_vectors(corners)[:, axis] * side > 0)])
    return np.concatenate(kept, dtype=float)


def area_vectors(corners: Floats) -> Floats:
    """(triangles, 3): out of each triangle's front, and as long as its area."""
    return np.cross(corners[:, 2] - corners[:, 0], corners[:, 1] - corners[:, 0]) / 2


def view(shape: Shape, axis: int, side: int, bounds: Floats | None = None) -> Floats:
    """`cast` over all of `bounds`, which are the shape's own unless given."""
    extent = shape.bounds if bounds is None else bounds
    columns, rows = (spread(*extent[:, other]) for other in ACROSS[axis])
    return cast(shape.corners, axis, side, columns, rows)


def cast(corners: Floats, axis: int, side: int, columns: Floats, rows: Floats) -> Floats:
    """(rows, columns): where along `axis` each ray first meets a triangle, or NaN.

    The rays come from the high end of the axis if `side` is 1, and from the low end if it is -1.
    """
    u, v, depth = (corners[:, :, index].T for index in (*ACROSS[axis], axis))
    area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0])
    left, right = np.searchsorted(columns, [u.min(axis=0), u.max(axis=0)])
    bottom, top = np.searchsorted(rows, [v.min(axis=0), v.max(axis=0)])
    counts = (right - left) * (top - bottom) * (area != 0)

    nearest = np.full((len(rows), len(columns)), -np.inf)
    for triangle, nth in _pairs(counts):
        row, column = np.divmod(nth, (right - left)[triangle])
        row, column = row + bottom[triangle], column + left[triangle]
        du, dv = u[:, triangle] - columns[column], v[:, triangle] - rows[row]
        weights = (du[[1, 2, 0]] * dv[[2, 0, 1]] - du[[2, 0, 1]] * dv[[1, 2, 0]]) / area[triangle]
        hit = (weights > -1e-6).all(axis=0)
        np.maximum.at(nearest, (row[hit], column[hit]), side * (weights * depth[:, triangle]).sum(axis=0)[hit])
    return np.where(np.isfinite(nearest), side * nearest, np.nan)


def _pairs(counts: NDArray[np.intp]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Each triangle's index as often as its count, beside 0, 1, 2..., in portions that bound the memory used."""
    ends = np.cumsum(counts)
    for start in range(0, int(counts.sum()), TESTS_AT_ONCE):
        test = np.arange(start, min(start + TESTS_AT_ONCE, ends[-1]))
        triangle = np.searchsorted(ends, test, side="right")
        yield triangle, test - (ends - counts)[triangle]
