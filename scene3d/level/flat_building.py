"""Walks through a building. Its storeys are laid out on one flat grid, on which each flight joins two distant cells."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scene3d.level.cell_table import CellTable
from scene3d.level.contents import LevelContents
from scene3d.level.flights import Flight, Place
from scene3d.level.level import Level
from scene3d.level.region import Cell
from scene3d.level.solving import Progress, Solver, State
from scene3d.level.things import DOOR, KEY, PIT, Things, ThingSpec
from scene3d.level.tile import FLOOR, WALL

Places = NDArray[np.int32]  # (n, 3) storey, row, col


class FlatBuilding:
    """The storeys one under another, with a row of wall after each, and walls where the flights and stairwells are."""

    def __init__(self, storeys: Sequence[Level], flights: Sequence[Flight]) -> None:
        self.rows_per_storey = storeys[0].height + 1
        padded = [np.pad(level.tiles, ((0, 1), (0, 0)), constant_values=WALL) for level in storeys]
        self.tiles = np.concatenate(padded)
        self.flight_at: dict[Place, Flight] = {}
        self.climbs: dict[Cell, list[list[Place]]] = {}  # from an approach or a landing: the walk to the other
        for flight in flights:
            self.flight_at |= dict.fromkeys(flight.places, flight)
            lower, upper = storeys[flight.storey], storeys[flight.storey + 1]
            if _is_open(lower, flight.approach) and _is_open(upper, flight.landing):
                for walk in flight.walk, flight.walk[::-1]:
                    self.climbs.setdefault(self.cell(walk[0]), []).append(walk)
        for place in self.flight_at:
            self.tiles[self.cell(place)] = WALL
        tables = [level.things.table.where(lambda spec: spec.name in (DOOR, KEY, PIT)) for level in storeys]
        self.things: CellTable[ThingSpec] = CellTable.joined(
            CellTable(table.cells + np.array([number * self.rows_per_storey, 0]), table.indices, table.values)
            for number, table in enumerate(tables)
        )

    def cell(self, place: Sequence[int]) -> Cell:
        """Where a (storey, row, col) lies on the flat grid."""
        return place[0] * self.rows_per_storey + place[1], place[2]

    def places(self, cells: NDArray[np.int32]) -> Places:
        """The inverse of `cell`, for (n, 2) cells."""
        return np.column_stack([*np.divmod(cells[:, 0], self.rows_per_storey), cells[:, 1]]).astype(np.int32)

    def ways_off(self, place: Place) -> list[list[Place]]:
        """From a place on a flight or in a stairwell, the walks to its two ends. Any other place is its own end."""
        if (flight := self.flight_at.get(place)) is None:
            return [[place]]
        walk = flight.walk
        number = walk.index(place if place in walk else (flight.storey, place[1], place[2]))
        return [walk[number::-1], walk[number:]]

    def walk(
        self,
        origin: Place,
        target: Place,
        keys: Iterable[str] = (),
        unlocked: Iterable[Place] = (),
        taken: Iterable[Place] = (),
        ignoring_things: bool = False,
    ) -> Places | None:
        """See `Building.walk`."""
        flight = self.flight_at.get(origin)
        ways_from_origin, ways_from_target = self.ways_off(origin), self.ways_off(target)
        if flight and flight == self.flight_at.get(target):
            end = ways_from_target[0][0]  # the target, as the flight's walk lists it
            way = next(way for way in ways_from_origin if end in way)
            return np.array(way[: way.index(end) + 1], np.int32)
        progress = Progress(frozenset(keys), frozenset(map(self.cell, unlocked)), frozenset(map(self.cell, taken)))
        things = Things(CellTable() if ignoring_things else self.things)
        walks = []
        for from_target in ways_from_target:
            goal = self.cell(from_target[-1])
            if self.tiles[goal] == FLOOR:
                solver = _StairSolver(LevelContents(self.tiles, goal, goal, things, None), progress, self)
                for from_origin in ways_from_origin:
                    middle = solver.walk_with_stairs(self.cell(from_origin[-1]))
                    if middle is not None:
                        head, tail = np.array(from_origin), np.array(from_target[::-1])
                        walks.append(np.concatenate([head[:-1], middle, tail[1:]]))
        return min(walks, key=len).astype(np.int32) if walks else None


def _is_open(level: Level, end: Cell) -> bool:
    """An edit may have shut a flight's end."""
    return level.tile(end) == FLOOR and not level.things.pits.at(end)


class _StairSolver(Solver):
    """A Solver that also stops at the ends of the flights, and can step from one end to the other."""

    def __init__(self, level: LevelContents, progress: Progress, flat: FlatBuilding) -> None:
        super().__init__(level, progress)
        self._flat = flat
        self._waypoints.update(flat.climbs)

    def walk_with_stairs(self, origin: Cell) -> Places | None:
        if not (states := self._plan(origin)):
            return None
        legs = [self._flat.places(np.array([origin], np.int32))]
        for a, b in pairwise(states):
            climbs = [walk for walk in self._flat.climbs.get(a.cell, ()) if self._flat.cell(walk[-1]) == b.cell]
            legs.append(np.array(climbs[0][1:], np.int32) if climbs else self._flat.places(self._leg(a, b.cell)))
        return np.concatenate(legs)

    def _reach(self, state: State, stops: list[Cell]) -> list[tuple[Cell, int]]:
        climbs = [(self._flat.cell(walk[-1]), len(walk) - 1) for walk in self._flat.climbs.get(state.cell, ())]
        return super()._reach(state, stops) + climbs
