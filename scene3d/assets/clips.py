"""Clips, and the poses that they give.

A pose is (rows, 4): each node's translation, rotation and scale in three rows, and then a row for each morph weight.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pose = NDArray[np.float64]
ROWS = {"translation": 0, "rotation": 1, "scale": 2}  # within a node's rows
ROWS_PER_NODE = len(ROWS)


class Track(NamedTuple):
    """The keys of one row of the pose."""

    row: int
    times: NDArray[np.float64]
    values: NDArray[np.float64]  # (keys, 4)
    is_rotation: bool
    is_stepped: bool


class Clip:
    """Its tracks lie end to end on one timeline, so that one search finds the keys of them all."""

    def __init__(self, tracks: Sequence[Track], still: Pose) -> None:
        self._still = still
        self.seconds = max((float(track.times[-1]) for track in tracks), default=0.0)
        self._starts = np.arange(len(tracks)) * (self.seconds + 1)
        shifted = [track.times + start for track, start in zip(tracks, self._starts, strict=True)]
        self._times = np.concatenate([np.empty(0), *shifted])
        self._values = np.concatenate([np.empty((0, 4)), *(track.values for track in tracks)])
        counts = np.array([len(track.times) for track in tracks], np.intp)
        self._firsts, self._lasts = counts.cumsum() - counts, counts.cumsum() - 1
        self._rows = np.array([track.row for track in tracks], np.intp)
        self._is_rotation = np.array([track.is_rotation for track in tracks], bool)
        self._is_smooth = np.array([not track.is_stepped for track in tracks], bool)

    def pose(self, seconds: float) -> Pose:
        now = self._starts + min(seconds, self.seconds)
        before = np.maximum(self._times.searchsorted(now, "right") - 1, self._firsts)
        after = np.minimum(before + 1, self._lasts)
        fractions = (now - self._times[before]) / np.maximum(self._times[after] - self._times[before], 1e-9)
        fractions = fractions.clip(0, 1) * self._is_smooth
        pose = self._still.copy()
        pose[self._rows] = between(self._values[before], self._values[after], fractions, self._is_rotation)
        return pose


def between(first: Pose, second: Pose, fraction: float | NDArray[np.float64], is_rotation: NDArray[np.bool_]) -> Pose:
    """Rotations are unit quaternions, and turn evenly the short way round. All else moves in a straight line."""
    cosines = (first * second).sum(axis=1)
    # Along a tiny arc, the weights below are those of a straight line.
    arcs = np.maximum(np.arccos(np.minimum(np.abs(cosines), 1)) * is_rotation, 1e-6)
    signs = np.where(is_rotation & (cosines < 0), -1, 1)
    of_first, of_second = np.sin((1 - fraction) * arcs), np.sin(fraction * arcs) * signs
    return (first * of_first[:, None] + second * of_second[:, None]) / np.sin(arcs)[:, None]


def quaternion_product(second: ArrayLike, first: ArrayLike) -> NDArray[np.float64]:
    """The rotation by `first` and then by `second`. Each is x, y, z, w."""
    a, b = np.asarray(second, float), np.asarray(first, float)
    return np.append(a[3] * b[:3] + b[3] * a[:3] + np.cross(a[:3], b[:3]), a[3] * b[3] - a[:3] @ b[:3])


def quaternion_about(axis: ArrayLike, degrees: float) -> NDArray[np.float64]:
    """`axis` has length 1."""
    half = np.radians(degrees) / 2
    return np.append(np.multiply(axis, np.sin(half)), np.cos(half))


def node_matrices(rows: Pose) -> NDArray[np.float64]:
    """(nodes, 4, 4) from three rows for each node."""
    translations, rotations, scales = rows.reshape(-1, ROWS_PER_NODE, 4).transpose(1, 0, 2)
    skew = np.zeros((len(rotations), 3, 3))  # times a vector, it gives the cross product with the quaternion's x, y, z
    skew[:, (2, 0, 1), (1, 2, 0)] = rotations[:, :3]
    skew -= skew.mT
    rotated = np.eye(3) + 2 * rotations[:, 3, None, None] * skew + 2 * skew @ skew
    matrices = np.zeros((len(rotations), 4, 4))
    matrices[:, :3, :3] = rotated * scales[:, None, :3]
    matrices[:, :3, 3], matrices[:, 3, 3] = translations[:, :3], 1
    return matrices
