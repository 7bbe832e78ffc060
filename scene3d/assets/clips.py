"""Clips, and the poses that they give.

A pose is (rows, 4): each node's translation, rotation and scale in three rows, and then a row for each morph weight.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pose = NDArray[np.float64]
ROWS = {"translation": 0, "rotation": 1, "scale": 2}  # of a node's three


class Track(NamedTuple):
    """The keys of one row of the pose."""

    row: int
    times: NDArray[np.float64]
    values: NDArray[np.float64]  # (keys, 4)
    is_rotation: bool
    is_stepped: bool


class Clip:
    """All of its tracks lie end to end on one line of time, so that one search finds the keys of each."""

    def __init__(self, tracks: Sequence[Track], still: Pose) -> None:
        self._still = still
        self.seconds = max((float(track.times[-1]) for track in tracks), default=0.0)
        self._starts = np.arange(len(tracks)) * (self.seconds + 1)
        self._times = np.concatenate([[], *(t.times + start for t, start in zip(tracks, self._starts, strict=True))])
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
        shares = (now - self._times[before]) / np.maximum(self._times[after] - self._times[before], 1e-9)
        shares = shares.clip(0, 1) * self._is_smooth
        pose = self._still.copy()
        pose[self._rows] = between(self._values[before], self._values[after], shares, self._is_rotation)
        return pose


def between(first: Pose, second: Pose, share: float | NDArray[np.float64], is_rotation: NDArray[np.bool_]) -> Pose:
    """Rotations are unit quaternions, and turn evenly the short way round. All else moves in a straight line."""
    cosines = (first * second).sum(axis=1)
    # Along a tiny arc, the shares below are those of a straight line.
    arcs = np.maximum(np.arccos(np.minimum(np.abs(cosines), 1)) * is_rotation, 1e-6)
    signs = np.where(is_rotation & (cosines < 0), -1, 1)
    of_first, of_second = np.sin((1 - share) * arcs), np.sin(share * arcs) * signs
    return (first * of_first[:, None] + second * of_second[:, None]) / np.sin(arcs)[:, None]


def node_matrices(rows: Pose) -> NDArray[np.float64]:
    """(nodes, 4, 4) from three rows for each node."""
    translations, rotations, scales = rows.reshape(-1, 3, 4).transpose(1, 0, 2)
    cross = np.zeros((len(rotations), 3, 3))
    cross[:, (2, 0, 1), (1, 2, 0)] = rotations[:, :3]
    cross -= cross.mT
    turns = np.eye(3) + 2 * rotations[:, 3, None, None] * cross + 2 * cross @ cross
    matrices = np.zeros((len(rotations), 4, 4))
    matrices[:, :3, :3] = turns * scales[:, None, :3]
    matrices[:, :3, 3], matrices[:, 3, 3] = translations[:, :3], 1
    return matrices
