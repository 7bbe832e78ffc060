"""Which straight runs a body has room for. Points are (n, 2): x and z in the World's own space."""

from collections.abc import Collection, Hashable

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.scene.blockers import Blocker, Point, Points, distances
from scene3d.scene.collision import Size
from scene3d.scene.scene import Scene

PREFETCH = 3  # cells beyond a query whose obstacles are fetched too, as the next query will be near
LEEWAY = 0.9  # of a body's radii, so that it may brush past, and stand where a wall has stopped it
# A box's four edges, as indices into (low x, low z, high x, high z).
_BOX_EDGES = [[(0, 1), (2, 1)], [(2, 1), (2, 3)], [(2, 3), (0, 3)], [(0, 3), (0, 1)]]


class Clearance:
    """Doors that need no key count as open, and the blockers of the owners `ignored` as not there."""

    def __init__(self, scene: Scene, size: Size, ignored: Collection[Hashable]) -> None:
        self._scene, self._size, self._ignored = scene, size, ignored
        self._region = Region(0, 0, 0, 0)
        self._edges, self._margins = np.empty((0, 2, 2)), np.empty(0)

    def around(self, points: Points, margin: int) -> Region:
        (west, south), (east, north) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        (top, left), (bottom, right) = self._scene.layout.to_cell(west, north), self._scene.layout.to_cell(east, south)
        return Region(top, left, bottom + 1, right + 1).grown(margin)

    def doors(self, region: Region) -> set[Cell]:
        """The cells of the doors that need no key."""
        return {cell for cell, spec in self._scene.level.things.doors.within(region) if not spec.key}

    def blockers(self, region: Region) -> list[Blocker]:
        return self._scene.blockers.within(region, self._ignored)

    def allows(self, starts: Points, ends: Points) -> NDArray[np.bool_]:
        """Whether the body fits along each run from a start to an end. Starts count as clear; one may serve for all."""
        edges, margins = self._near(np.concatenate([starts, ends]))
        runs = np.stack(np.broadcast_arrays(starts, ends), axis=1)
        # Each edge begins where another ends, so these are all the corners.
        gaps = np.minimum(distances(edges[:, 0], runs).T, distances(ends, edges))
        is_hit = (gaps < margins) | _crossings(runs, edges)
        return is_hit.sum(axis=1) == 0

    def has_line_of_sight(self, start: Point, end: Point) -> bool:
        """Whether a mere point could go straight there."""
        run = np.array([[start, end]])
        edges, _ = self._near(run[0])
        return not _crossings(run, edges).any()

    def _near(self, points: Points) -> tuple[Points, Points]:
        """The edges near those points, and the distance to keep from each."""
        if not self._region.contains(needed := self.around(points, 1)):
            self._fetch(needed.grown(PREFETCH))
        reach = max(self._size)
        is_near = (self._highs > points.min(axis=0) - reach) & (self._lows < points.max(axis=0) + reach)
        chosen = is_near[:, 0] & is_near[:, 1]
        return self._edges[chosen], self._margins[chosen]

    def _fetch(self, region: Region) -> None:
        groups = self._scene.obstacles.within(region, self.doors(region))
        edges = [np.reshape(boxes, (-1, 4))[:, _BOX_EDGES].reshape(-1, 2, 2) for boxes in groups]
        edges.append(np.concatenate([np.empty((0, 2, 2)), *(each.edges for each in self.blockers(region))]))
        self._region, self._edges = region, np.concatenate(edges)
        self._margins = LEEWAY * np.repeat([*self._size, self._size.door_radius], list(map(len, edges)))
        self._lows, self._highs = self._edges.min(axis=1), self._edges.max(axis=1)


def _crossings(runs: Points, edges: Points) -> NDArray[np.bool_]:
    """(n, m): whether each run crosses each edge."""
    return _straddled_by(runs, edges) & _straddled_by(edges, runs).T


def _straddled_by(lines: Points, others: Points) -> NDArray[np.bool_]:
    """(n, m): whether the two ends of each of the others lie on opposite sides of each line."""
    along_x, along_z = (lines[:, 1] - lines[:, 0]).T[..., None]
    start_x, start_z = lines[:, 0].T[..., None]
    at_the_start = along_x * start_z - along_z * start_x
    # The sign of a cross product tells the side.
    first, second = (along_x * z - along_z * x - at_the_start for x, z in others.transpose(1, 2, 0))
    return first * second < 0
