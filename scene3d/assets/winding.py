"""Turning faces outwards, for formats whose programs show both sides and so let wrong winding go unnoticed."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import check_positions, equal_rows, face_normals, unwelded
from scene3d.assets.mesh import Mesh

_SHEET_VOLUME = 1e-6  # share of its faces' summed volumes; a shell that encloses no more is a sheet with two sides


def outward(parts: list[Mesh]) -> list[Mesh]:
    """Each closed shell faces outwards. A surface that is not closed has no outside, so it gets two sides."""
    parts = [unwelded(part) for part in parts]
    corners = np.concatenate([part.positions for part in parts])
    check_positions(corners)
    inward, closed = _inward_faces(corners.reshape(-1, 3, 3), equal_rows(corners)[1].reshape(-1, 3))
    ends = np.cumsum([len(part.triangles) for part in parts])[:-1]
    two_sided = {
        part.material: replace(part.material, double_sided=True)
        for part, is_closed in zip(parts, np.split(closed, ends), strict=True)
        if not is_closed.all()
    }
    return [
        replace(_flipped(part, flip, is_closed), material=two_sided.get(part.material, part.material))
        for part, flip, is_closed in zip(parts, np.split(inward, ends), np.split(closed, ends), strict=True)
    ]


def _flipped(part: Mesh, inward: NDArray[np.bool_], closed: NDArray[np.bool_]) -> Mesh:
    """Makes winding and normals agree. On a closed shell its shape decides; elsewhere the normals do."""
    normals = part.normals.reshape(-1, 3, 3)
    opposed = np.einsum("fcx,fx->f", normals, face_normals(part)) < 0
    flip = np.where(closed, inward, opposed)
    return replace(
        part,
        triangles=np.where(flip[:, None], part.triangles[:, ::-1], part.triangles),
        normals=np.where((flip != opposed)[:, None, None], -normals, normals).reshape(-1, 3),
    )


def _inward_faces(corners: NDArray[np.float32], faces: NDArray[np.intp]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each face: whether it looks into its shell, and whether that shell is closed."""
    count = len(faces)
    one, other, same_way, loose = _neighbours(faces)
    # Face f has the sides f and f + count. Joined along the edges, a shell's sides fall into an inside and an outside.
    # Two faces that are wound alike run along their edge in opposite ways. Then front joins front, and back back.
    joins_front, joins_back = np.where(same_way, other + count, other), np.where(same_way, other, other + count)
    sides = _components(2 * count, np.r_[one, one + count], np.r_[joins_front, joins_back])
    front, back = sides[:count], sides[count:]
    shell = np.minimum(front, back)
    is_flaw = loose | (front == back)  # the second is a surface with one side, like a Moebius strip
    closed = (np.bincount(shell, is_flaw) == 0)[shell]

    # The signed volumes between each face and the middle add up to what a side encloses, which is negative inside.
    volumes = np.linalg.det((corners - corners.mean(axis=(0, 1))).astype(np.float64))
    enclosed = np.bincount(np.r_[front, back], np.r_[volumes, -volumes])[front]
    closed &= np.abs(enclosed) > _SHEET_VOLUME * np.bincount(shell, np.abs(volumes))[shell]
    return enclosed < 0, closed


def _neighbours(
    faces: NDArray[np.intp],
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_], NDArray[np.bool_]]:
    """The pairs of faces that alone share an edge; whether both run along it the same way; and for each face,
    whether it has an edge that is not paired.
    """
    starts, ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    has_three_corners = (starts != ends).reshape(-1, 3).all(axis=1)
    edges = np.flatnonzero(has_three_corners.repeat(3))
    keys = (np.minimum(starts, ends) * len(starts) + np.maximum(starts, ends))[edges]
    _, which, sharers = np.unique(keys, return_inverse=True, return_counts=True)
    paired = sharers[which] == 2
    one, other = edges[paired][np.argsort(keys[paired])].reshape(-1, 2).T
    loose = np.bincount(edges[~paired] // 3, minlength=len(faces)) > 0
    return one // 3, other // 3, starts[one] == starts[other], loose


def _components(count: int, one: NDArray[np.intp], other: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of `count` items, the lowest item that a chain of the pairs (one, other) links it to."""
    lowest = np.arange(count)
    while (apart := lowest[one] != lowest[other]).any():
        one, other = lowest[one[apart]], lowest[other[apart]]
        np.minimum.at(lowest, np.maximum(one, other), np.minimum(one, other))
        while (lowest != lowest[lowest]).any():
            lowest = lowest[lowest]
    return lowest
