"""The program's own solid objects, as convex outlines on the ground. Points are (x, z) in the World's own space."""

from collections.abc import Callable, Collection, Hashable
from math import hypot, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region

Point = tuple[float, float]
Points = NDArray[np.float64]
Ground = Callable[[float, float], float]  # the y of a storey's floor or stairs at an x and a z

# An outline has the outermost point in each of these directions, which run anticlockwise.
# None lies along an axis, where the two ends of a box's side would tie.
_ANGLES = (np.arange(16) + 0.5) * np.pi / 8
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


class Blocker(NamedTuple):
    owner: Hashable  # the same from frame to frame; one object may have many outlines
    corners: list[Point]  # anticlockwise; two make a thin wall

    @property
    def edges(self) -> Points:
        """(n, 2, 2): the two ends of each."""
        return np.array([self.corners, [*self.corners[1:], self.corners[0]]]).swapaxes(0, 1)

    def gap(self, x: float, z: float) -> tuple[float, float, float]:
        """The distance from its outline, which is negative inside; and the direction that leads away from it."""
        nearest, is_inside = (inf, 0.0, 0.0), len(self.corners) > 2
        last_x, last_z = self.corners[-1]
        for next_x, next_z in self.corners:
            along_x, along_z, off_x, off_z = next_x - last_x, next_z - last_z, x - last_x, z - last_z
            fraction = min(max((off_x * along_x + off_z * along_z) / (along_x**2 + along_z**2 or 1), 0), 1)
            away = off_x - fraction * along_x, off_z - fraction * along_z
            nearest = min(nearest, (hypot(*away), *away))
            is_inside &= along_x * off_z >= along_z * off_x  # to the left of every edge
            last_x, last_z = next_x, next_z
        length, away_x, away_z = nearest
        distance = -length if is_inside else length
        return distance, away_x / (distance or 1), away_z / (distance or 1)


class Blockers:
    """The source of a scene's Blockers. This one has none; a World puts its Entities in its place."""

    def refresh(self) -> None:
        """Notes where the objects are now."""

    def within(self, region: Region, ignored: Collection[Hashable] = ()) -> list[Blocker]:
        """The outlines that reach into a region, except those of the owners `ignored`."""
        return []

    def on_storey(self, ground: Ground) -> "Blockers":
        """The same objects, as seen from the storey with that ground."""
        return self


def outline(points: Points, low: float, high: float) -> list[Point]:
    """The ground outline of the part of a convex solid, given as (n, 3) points, between two heights. May be empty."""
    heights = points[:, 1]
    parts = [points[(heights >= low) & (heights <= high)]]
    for height in low, high:
        below, above = points[heights < height][:, None], points[heights > height]
        fractions = (height - below[..., 1:2]) / (above - below)[..., 1:2]
        parts.append((below + fractions * (above - below)).reshape(-1, 3))
    ground = np.concatenate(parts)[:, ::2]
    if not len(ground):
        return []
    outermost = ground[(ground @ _DIRECTIONS).argmax(axis=0)].round(6)
    return list(dict.fromkeys((x, z) for x, z in outermost.tolist()))


def distances(points: Points, edges: Points) -> Points:
    """(n, m): from each of (n, 2) points to each of (m, 2, 2) edges."""
    along_x, along_z = (edges[:, 1] - edges[:, 0]).T
    off_x, off_z = points[:, :1] - edges[:, 0, 0], points[:, 1:] - edges[:, 0, 1]
    fractions = (off_x * along_x + off_z * along_z) / (along_x**2 + along_z**2 + 1e-30)
    fractions = np.minimum(np.maximum(fractions, 0), 1)
    return np.sqrt((off_x - fractions * along_x) ** 2 + (off_z - fractions * along_z) ** 2)
