"""A way between two points of a building: across storeys by `Paths`, and straight along the flights between."""

from collections.abc import Collection, Hashable, Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Flight
from scene3d.level.dijkstra import shortest_way
from scene3d.placement.heights import Stairway
from scene3d.scene.blockers import Point
from scene3d.scene.paths import Paths
from scene3d.scene.scene import Storeys

Position = tuple[float, float, float]
REACHED = 1e-3  # cells; a corner that is this near to the start is left out
IN_LINE = 0.15  # cells from the middle of a flight, within which a straight walk clears its rails


class _Waypoint(NamedTuple):
    storey: int
    point: Point
    flight: Flight | None = None  # the one that it is on, or is the entry to
    is_on_flight: bool = False


Hop = tuple[_Waypoint, _Waypoint]


class BuildingPaths:
    def __init__(self, storeys: Storeys) -> None:
        self._storeys = storeys
        self._paths: dict[int, Paths] = {}

    def between(self, a: Position, b: Position, ignored: Collection[Hashable] = ()) -> NDArray[np.float64] | None:
        """(n, 3) in the World's own space. The ground is even from each to the next."""
        start, end = self._waypoint_at(a), self._waypoint_at(b)
        if _share_a_floor(start, end):
            line = self._line((start, end), ignored)
            if line or len(self._storeys) == 1:
                return np.array(line) if line else None
        blocked = set() if start.is_on_flight or end.is_on_flight else {(start, end)}
        while hops := self._hops(start, end, blocked):
            lines = [self._line(hop, ignored) for hop in hops]
            if all(lines):
                return self._joined(hops, lines)
            blocked |= {hop for hop, line in zip(hops, lines, strict=True) if not line}
        return None

    def next_steps(
        self, a: Position, b: Position, max_steps: int, ignored: Collection[Hashable] = ()
    ) -> NDArray[np.float64] | None:
        """As `between` for an end within so many steps. For one that is farther, the beginning of a rough way."""
        start, end = self._waypoint_at(a), self._waypoint_at(b)
        if _share_a_floor(start, end):
            line, is_whole = self._rough_line((start, end), max_steps)
            if is_whole:
                return self.between(a, b, ignored)
            if line or len(self._storeys) == 1:
                return np.array(line) if line else None
        if not (hops := self._hops(start, end, set())):
            return None
        if sum(self._length(hop) or 0 for hop in hops) - len(hops) <= max_steps:  # a length counts both its ends
            return self.between(a, b, ignored)
        lines: list[list[Position]] = []
        for hop in hops:
            line, is_whole = self._rough_line(hop, max_steps)
            lines.append(line)
            if not is_whole:
                break
        return self._joined(hops[: len(lines)], lines) if all(lines) else None

    def _waypoint_at(self, position: Position) -> _Waypoint:
        x, y, z = position
        scene = self._storeys[self._storeys.number_at(y)]
        stairway = scene.terrain.stairway_at(x, z) if len(self._storeys) > 1 else None
        return _Waypoint(scene.number, (x, z), stairway.flight if stairway else None, stairway is not None)

    def _hops(self, start: _Waypoint, end: _Waypoint, blocked: set[Hop]) -> list[Hop]:
        """The shortest chain of hops by the grid's lengths, which ignore furniture. Empty if there is none."""
        visited: set[_Waypoint] = set()  # measuring a hop takes a search, so none is measured back to these

        def moves(stop: _Waypoint) -> Iterator[tuple[_Waypoint, float]]:
            visited.add(stop)
            for other in self._neighbours(stop, end):
                if other not in visited and (stop, other) not in blocked and (length := self._length((stop, other))):
                    yield other, length

        if start == end:
            return [(start, end)]
        return list(pairwise(shortest_way(start, moves, lambda stop: stop == end)))

    def _neighbours(self, stop: _Waypoint, end: _Waypoint) -> Iterator[_Waypoint]:
        if stop.flight:
            yield from self._entries(stop.flight)
        if end.is_on_flight:
            if stop.flight == end.flight:
                yield end
        elif stop.storey == end.storey and not stop.is_on_flight:
            yield end
        if not stop.is_on_flight:
            links = self._storeys.levels[stop.storey].links
            for flight in *links.up.values, *links.wells.values:
                yield self._entries(flight)[stop.storey - flight.storey]

    def _entries(self, flight: Flight) -> list[_Waypoint]:
        """The middles of the cells before its foot and after its head."""
        points = self._storeys[0].layout.to_world([flight.approach, flight.landing])[:, ::2].tolist()
        return [_Waypoint(flight.storey + up, (x, z), flight) for up, (x, z) in enumerate(points)]

    def _length(self, hop: Hop) -> float | None:
        a, b = hop
        if _flight_of(hop):
            return 1 + dist(a.point, b.point) / self._storeys.theme.cell_size
        return self._paths_on(a.storey).cells_between(a.point, b.point)

    def _line(self, hop: Hop, ignored: Collection[Hashable]) -> list[Position]:
        a, b = hop
        if flight := _flight_of(hop):
            return _along(self._stairway(flight), a.point, b.point)
        corners, y = self._paths_on(a.storey).between(a.point, b.point, ignored), self._storeys.floor_of(a.storey)
        return [] if corners is None else [(x, y, z) for x, z in corners.tolist()]

    def _rough_line(self, hop: Hop, max_steps: int) -> tuple[list[Position], bool]:
        """The line, and whether it arrives."""
        a, b = hop
        if _flight_of(hop):
            return self._line(hop, ()), True
        line, y = self._paths_on(a.storey).rough_line(a.point, b.point, max_steps), self._storeys.floor_of(a.storey)
        return ([(x, y, z) for x, z in line.points], line.is_whole) if line else ([], False)

    def _joined(self, hops: list[Hop], lines: list[list[Position]]) -> NDArray[np.float64]:
        """The hops' lines as one. An end that is lined up with a flight is not led back to that flight's entry."""
        (start, first), (last, end) = hops[0], hops[-1]
        if self._is_lined_up(start, first):
            lines[:2] = [[lines[0][0], *lines[1][1:]]]
        if self._is_lined_up(end, last):
            lines[-2:] = [[*lines[-2][:-1], lines[-1][-1]]]
        first_corner, *corners, last_corner = lines[0][0], *(corner for line in lines for corner in line[1:])
        near = REACHED * self._storeys.theme.cell_size
        return np.array([first_corner, *(it for it in corners if dist(it, first_corner) > near), last_corner])

    def _is_lined_up(self, stop: _Waypoint, entry: _Waypoint) -> bool:
        """Whether `stop` is on the entry's cell, and in line with the middle of its flight."""
        if stop.is_on_flight or entry.is_on_flight or entry.flight is None:
            return False
        stairway, cell = self._stairway(entry.flight), self._storeys.theme.cell_size
        along, middle = stairway.along(*stop.point), stairway.along(*entry.point)
        aside_squared = dist(stop.point, entry.point) ** 2 - (along - middle) ** 2
        is_in_line = aside_squared <= (IN_LINE * cell) ** 2
        return is_in_line and -cell / 2 <= along <= stairway.length + cell / 2 and abs(along - middle) <= cell / 2

    def _stairway(self, flight: Flight) -> Stairway:
        return self._storeys[flight.storey].terrain.stairway(flight)

    def _paths_on(self, number: int) -> Paths:
        scene = self._storeys[number]
        if number not in self._paths or self._paths[number].scene is not scene:
            self._paths[number] = Paths(scene)
        return self._paths[number]


def _share_a_floor(a: _Waypoint, b: _Waypoint) -> bool:
    return a.storey == b.storey and not (a.is_on_flight or b.is_on_flight)


def _flight_of(hop: Hop) -> Flight | None:
    a, b = hop
    return a.flight if a.flight == b.flight else None


def _along(stairway: Stairway, a: Point, b: Point) -> list[Position]:
    """A straight walk on a flight, with a corner where the steps begin and one where they end."""
    first, last = stairway.along(*a), stairway.along(*b)
    bends = stairway.length - stairway.run, stairway.length
    fractions = sorted((bend - first) / (last - first) for bend in bends if min(first, last) < bend < max(first, last))
    points = [(a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction) for fraction in (0, *fractions, 1)]
    return [(x, stairway.height_at(x, z), z) for x, z in points]
