"""The shortest walk to the goal that fetches each key before its door.

Keys, locked doors and the goal are the *stops*. A flood from a stop gives the steps to those that it reaches without
passing a lock. The search then runs over the stops alone, with the keys in hand as part of its state.
"""

from functools import cache
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.contents import LevelContents
from scene3d.level.region import Cell, neighbours
from scene3d.level.search import Flood, shortest_path
from scene3d.level.things import KEY
from scene3d.level.tile import FLOOR, Cells, Mask

# Each key doubles the number of states. Past this many, the search turns greedy, and the walk may not be the shortest.
MAX_STATES = 20_000

_State = tuple[Cell, frozenset[str]]  # a stop, and the keys fetched so far


class Progress(NamedTuple):
    """How far a player has come."""

    keys: frozenset[str] = frozenset()
    unlocked: frozenset[Cell] = frozenset()  # locked doors that let the player through without their key
    taken: frozenset[Cell] = frozenset()  # where keys lay that are gone


class Solver:
    def __init__(self, level: LevelContents, progress: Progress) -> None:
        self._level, self._held = level, progress.keys
        self._locks = {
            cell: spec.key
            for cell, spec in level.things.locked_doors
            if spec.key not in progress.keys and cell not in progress.unlocked
        }
        needed = set(self._locks.values())
        self._keys: dict[Cell, frozenset[str]] = {}
        for cell, spec in level.things.pickups.where(lambda spec: spec.name == KEY and spec.key in needed):
            if spec.key and cell not in progress.taken:
                self._keys[cell] = self._keys.get(cell, frozenset()) | {spec.key}
        self._stops = list({level.goal, *self._locks, *self._keys})

    def walk(self, origin: Cell) -> Cells | None:
        """(n, 2) from `origin` to the goal, both included; None if there is no such walk."""
        if not (stops := self._order_of_stops(origin)):
            return None
        legs = [shortest_path(self.walkable(a, b), a, b) for a, b in pairwise(stops)]
        return np.concatenate([np.array([origin], np.int32), *(leg[1:] for leg in legs if leg is not None)])

    def first_leg(self, origin: Cell) -> Cells | None:
        """The walk as far as the next key that it fetches, or else to the goal."""
        errand = self.next_errand(origin)
        return None if errand is None else shortest_path(self.walkable(), origin, errand)

    def steps_to_errand(self, origin: Cell) -> NDArray[np.int32]:
        """[row, col] steps to where the first leg ends; -1 where no walk leads there."""
        errand = self.next_errand(origin)
        if errand is None or self._level.tile(errand) != FLOOR:
            return np.full(self._level.region.shape, -1, np.int32)
        return Flood(self.walkable(), errand).distances()

    def next_errand(self, origin: Cell) -> Cell | None:
        """The next key to fetch, or else the goal; None if no way leads to the goal."""
        if not self._locks:
            return self._level.goal
        stops = self._order_of_stops(origin)
        return next((stop for stop in stops if stop in self._keys), self._level.goal) if stops else None

    def walkable(self, *open_doors: Cell) -> Mask:
        """The floor without its pits and its locked doors, except for `open_doors`."""
        floor = self._level.tiles == FLOOR
        floor[tuple(self._level.things.pits.cells.T)] = False
        for cell in self._locks.keys() - open_doors:
            floor[cell] = False
        return floor

    def _order_of_stops(self, origin: Cell) -> list[Cell]:
        """Dijkstra's search over the states: the stops of the shortest walk, or none if there is no walk."""
        if self._level.tile(origin) != FLOOR or self._level.tile(self._level.goal) != FLOOR:
            return []
        reach, tiebreak = cache(self._reach), count()
        first = origin, self._keys.get(origin, frozenset())
        came_from: dict[_State, _State | None] = {}
        queue: list[tuple[int, int, int, _State, _State | None]] = [(0, 0, next(tiebreak), first, None)]
        while queue:
            _, steps, _, state, before = heappop(queue)
            if state in came_from:
                continue
            came_from[state] = before
            cell, keys = state
            if cell == self._level.goal:
                stops = [state]
                while earlier := came_from[stops[-1]]:
                    stops.append(earlier)
                return [stop for stop, _ in reversed(stops)]
            for stop, distance in reach(cell):
                keys_after = keys | self._keys.get(stop, frozenset())
                after = stop, keys_after
                if after not in came_from and (stop not in self._locks or self._locks[stop] in keys):
                    gains = len(keys_after) + int(stop == self._level.goal)
                    priority = -gains if len(came_from) > MAX_STATES else 0
                    heappush(queue, (priority, steps + distance, next(tiebreak), after, state))
        return []

    def _reach(self, source: Cell) -> list[tuple[Cell, int]]:
        """The stops that a walk leads to with no locked door on the way, and their distances."""
        steps = np.pad(Flood(self.walkable(source), source).distances(), 1, constant_values=-1)
        reached = []
        for row, col in sorted(self._stops):
            around = np.array([steps[cell] for cell in neighbours((row + 1, col + 1))])  # + 1 for the padding
            if (row, col) != source and around.max() >= 0:
                reached.append(((row, col), int(around[around >= 0].min()) + 1))
        return reached
