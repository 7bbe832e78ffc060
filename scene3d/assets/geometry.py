"""Operations on meshes and vectors, and the steps from the parts of a model file to meshes that are ready to draw.

A part is a Mesh that is still in glTF's space, and whose normals are zero where the file gave none.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.assets.limits import ModelError
from scene3d.assets.mesh import Material, Mesh, area_vectors, cross

PLAIN_COLOR = (0.42, 0.36, 0.29, 1.0)  # linear; sandstone, for a surface whose file gives it no colour
NEGATE_Z = np.array([1, 1, -1], np.float32)  # between glTF's space and ours, either way
NO_TRIANGLES = "has no triangles; export it with its faces, not only points, lines or empty objects"
TWIN_TOLERANCE = 1.1e-4  # of a mesh's size; not a round number, so that few centres lie where rounding tips
_LARGEST_VALUE = 1e18  # its square still fits a float32
_ATTRIBUTES = "positions", "normals", "uvs", "colors", "emission_uvs", "vertex_numbers"  # and then `undrawn_uvs`
_IDENTITY = np.eye(4)
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)  # odd, with its bits well mixed


def transformed(part: Mesh, matrix: NDArray[np.float64]) -> Mesh:
    """Moved by a (4, 4) matrix. One that mirrors must not turn the faces inside out."""
    linear = matrix[:3, :3]
    if (matrix == _IDENTITY).all():
        return part
    mirrored = np.linalg.det(linear) < 0
    cofactors = cross(linear[[1, 2, 0]], linear[[2, 0, 1]])  # unlike the inverse, these exist for a flat scale too
    return replace(
        part,
        positions=(part.positions @ linear.T + matrix[:3, 3]).astype(np.float32),
        normals=unit(part.normals @ cofactors.T * (-1 if mirrored else 1)),
        triangles=part.triangles[:, ::-1] if mirrored else part.triangles,
    )


def finished(parts: Iterable[Mesh]) -> tuple[Mesh, ...]:
    """One welded mesh for each material, in our space."""
    groups: dict[tuple[Material, bool], list[Mesh]] = defaultdict(list)
    for part in parts:
        if len(part.triangles):
            _check(part)
            groups[part.material, part.uvs is None].append(_with_normals(part))
    meshes = [_without_needless_backs(_welded(merged(group))) for group in groups.values()]
    if not any(map(_has_area, meshes)):
        raise ModelError(NO_TRIANGLES)
    return tuple(replace(mesh, positions=mesh.positions * NEGATE_Z, normals=mesh.normals * NEGATE_Z) for mesh in meshes)


def _has_area(mesh: Mesh) -> bool:
    """Nearly always, the first triangle tells."""
    return any(area_vectors(mesh.positions[some].astype(float)).any() for some in (mesh.triangles[:1], mesh.triangles))


def _without_needless_backs(mesh: Mesh) -> Mesh:
    """Where each triangle has a twin that faces the other way, drawing the backs too would make them flicker."""
    if not mesh.material.double_sided or len(mesh.triangles) % 2:
        return mesh
    corners = mesh.positions[mesh.triangles].astype(np.float64)
    centres = np.rint(corners.sum(axis=1) / (TWIN_TOLERANCE * np.ptp(corners) or 1))
    order = np.lexsort(centres.T)
    first, second = order[::2], order[1::2]
    normals = face_normals(mesh)
    are_twins = (centres[first] == centres[second]).all(axis=1) & ((normals[first] * normals[second]).sum(axis=1) <= 0)
    return replace(mesh, material=replace(mesh.material, double_sided=False)) if are_twins.all() else mesh


def unit(vectors: NDArray[np.floating]) -> NDArray[np.float32]:
    """(..., 3) of length 1, or zero where there is no direction."""
    squares = vectors * vectors
    lengths = np.sqrt(squares[..., 0] + squares[..., 1] + squares[..., 2])
    return _finite(vectors / lengths[..., None]).astype(np.float32, copy=False)


def _finite(values: NDArray[Any]) -> NDArray[Any]:
    """With zero for NaN and for infinity."""
    is_finite = np.isfinite(values)
    return values if is_finite.all() else np.where(is_finite, values, 0)


def rotated_points(point: ArrayLike, yaw: ArrayLike) -> NDArray[np.float64]:
    """(..., 3) x, y, z after a turn of so many degrees, clockwise from above."""
    points, angle = np.asarray(point, float), np.radians(yaw)
    x, z, cos, sin = points[..., 0], points[..., 2], np.cos(angle).round(12), np.sin(angle).round(12)
    turned = np.empty((*np.broadcast(x, cos).shape, 3))  # np.stack would take longer than all the rest
    turned[..., 0], turned[..., 1], turned[..., 2] = x * cos + z * sin, points[..., 1], z * cos - x * sin
    return turned


def face_normals(part: Mesh) -> NDArray[np.float64]:
    """(m, 3), each as long as its triangle's area. glTF's space mirrors ours, so the sign is the other."""
    return -area_vectors(part.positions[part.triangles].astype(np.float64))


def unwelded(part: Mesh) -> Mesh:
    """A copy in which each triangle has three vertices of its own."""
    corners = part.triangles.ravel()
    return rebuilt(part, np.arange(len(corners)), lambda column: column.take(corners, axis=0))


def with_only(mesh: Mesh, triangles: NDArray[np.integer]) -> Mesh:
    """A copy with just these of its triangles, and the vertices that they use."""
    used, corners = np.unique(triangles, return_inverse=True)
    return rebuilt(mesh, corners, lambda column: column[used])


def equal_rows(rows: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each distinct row first occurs, and for each row, which of the distinct ones it equals."""
    packed = np.ascontiguousarray(rows + np.float32(0))  # adding zero makes -0.0 into 0.0
    bits = packed.view(np.uint32)
    mixed = bits ^ (bits >> 16)  # round numbers differ only in their high bits
    hashes = mixed @ np.full(bits.shape[1], _HASH_FACTOR).cumprod()  # much quicker to sort than rows
    in_order = np.sort(hashes)
    if (in_order[1:] != in_order[:-1]).all():
        return np.arange(len(rows)), np.arange(len(rows))
    _, first, which = np.unique(hashes, return_index=True, return_inverse=True)
    if not np.array_equal(bits.take(first[which], axis=0), bits):  # rows that differ have the same hash
        _, first, which = np.unique(packed.view(f"V{packed[0].nbytes}").ravel(), return_index=True, return_inverse=True)
    order = np.argsort(first)  # the author's order suits the graphics card's cache
    return first[order], np.argsort(order)[which]


def check_positions(positions: NDArray[np.floating]) -> None:
    if not (np.abs(positions) < _LARGEST_VALUE).all():
        raise ModelError("has vertices that are NaN or infinite; delete them and export it again")


def _check(part: Mesh) -> None:
    if any(len(array) != len(part.positions) for array in _attributes(part)):
        raise ValueError("a mesh's attributes differ in length")
    if part.triangles.max() >= len(part.positions):
        raise ValueError("a face names a vertex that is not there")
    check_positions(part.positions)


def _attributes(mesh: Mesh) -> list[NDArray[np.float32]]:
    arrays = (getattr(mesh, name) for name in _ATTRIBUTES)
    return [array for array in (*arrays, *mesh.undrawn_uvs) if array is not None]


def rebuilt(mesh: Mesh, corners: NDArray[np.integer], change: Callable[[Any], Any]) -> Mesh:
    """With these triangles, and with `change` applied to each array that has a row for each vertex."""
    return _combined([mesh], corners, lambda columns: change(columns[0]))


def _combined(parts: Sequence[Mesh], corners: NDArray[np.integer], combine: Callable[[Sequence[Any]], Any]) -> Mesh:
    """Each attribute of the result is `combine` of the parts' arrays for it."""
    changes = {
        name: combine([getattr(part, name) for part in parts])
        for name in _ATTRIBUTES
        if getattr(parts[0], name) is not None
    }
    changes["undrawn_uvs"] = tuple(map(combine, zip(*(part.undrawn_uvs for part in parts), strict=True)))
    return replace(parts[0], triangles=corners.astype(np.uint32).reshape(-1, 3), **changes)


def _with_normals(part: Mesh) -> Mesh:
    """Flat normals wherever there are none."""
    part = replace(part, normals=unit(part.normals))
    if (np.abs(part.normals) @ np.ones(3, np.float32)).all():  # none is zero; `any` is slow along so short an axis
        return part
    part = unwelded(part)
    flat = unit(unit(face_normals(part)).round(5))  # rounded, so that faces in one plane weld again
    flat[~flat.any(axis=1)] = (0, 1, 0)
    return replace(part, normals=np.where(part.normals.any(axis=1, keepdims=True), part.normals, flat.repeat(3, 0)))


def merged(parts: Sequence[Mesh]) -> Mesh:
    """One mesh from several that have the same material."""
    if any(part.colors is not None for part in parts):
        parts = [
            replace(part, colors=np.ones((len(part.positions), 4), np.float32)) if part.colors is None else part
            for part in parts
        ]
    starts = accumulate((len(part.positions) for part in parts[:-1]), initial=0)
    corners = np.concatenate([part.triangles + np.intp(start) for part, start in zip(parts, starts, strict=True)])
    return _combined(parts, corners, lambda columns: _finite(np.concatenate(columns)))


def _welded(mesh: Mesh) -> Mesh:
    """Without repeated vertices, and without those that no triangle uses."""
    used = np.flatnonzero(np.bincount(mesh.triangles.ravel()))
    first, which = equal_rows(np.concatenate(_attributes(mesh), axis=1).take(used, axis=0))
    if len(first) == len(mesh.positions):
        return mesh
    kept, new_numbers = used[first], np.zeros(len(mesh.positions), np.uint32)
    new_numbers[used] = which
    return rebuilt(mesh, new_numbers.take(mesh.triangles), lambda column: column.take(kept, axis=0))
