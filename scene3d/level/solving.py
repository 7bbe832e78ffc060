"""The shortest walk to the goal that fetches each key before its door.

Keys, locked doors and the goal are the *stops*. A flood from a stop gives the steps to those that it reaches without
passing a lock. The search then runs over the stops alone, with the keys in hand as part of its state.

Each key doubles the number of states, and each stop takes a flood. Where that is too much work, the walk goes to the
nearest new key each time instead. It may then not be the shortest.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.contents import LevelContents
from scene3d.level.dijkstra import shortest_way
from scene3d.level.region import SIDE_STEPS, Cell
from scene3d.level.search import Flood, shortest_path
from scene3d.level.things import KEY
from scene3d.level.tile import FLOOR, Cells, Mask

# The work that the search for the shortest walk may do.
MAX_MOVES = 200_000
MAX_FLOODED_CELLS = 3_000_000
MIN_FLOODS = 20  # of the whole level, however large it is

Keys = frozenset[str]


class Progress(NamedTuple):
    """How far a player has come."""

    keys: Keys = frozenset()
    unlocked: frozenset[Cell] = frozenset()  # locked doors that let the player through without their key
    taken: frozenset[Cell] = frozenset()  # where keys lay that are gone


class State(NamedTuple):
    cell: Cell
    keys: Keys  # those fetched on the way, the cell's own included


class _TooMuchWorkError(Exception):
    pass


class Solver:
    def __init__(self, level: LevelContents, progress: Progress) -> None:
        self._level = level
        self._locks = {
            cell: spec.key
            for cell, spec in level.things.locked_doors
            if spec.key not in progress.keys and cell not in progress.unlocked
        }
        needed = set(self._locks.values())
        self._keys: dict[Cell, Keys] = {}
        for cell, spec in level.things.pickups.where(lambda spec: spec.name == KEY and spec.key in needed):
            if spec.key and cell not in progress.taken and not level.things.pits.at(cell):
                self._keys[cell] = self._keys.get(cell, frozenset()) | {spec.key}
        self._waypoints = {level.goal}  # the stops other than keys and doors
        self._flooded_cells = 0

    def walk(self, origin: Cell) -> Cells | None:
        """(n, 2) from `origin` to the goal, both included; None if there is no such walk."""
        if not (states := self._plan(origin)):
            return None
        legs = [self._leg(a, b.cell) for a, b in pairwise(states)]
        return np.concatenate([np.array([origin], np.int32), *legs])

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
        if not (states := self._plan(origin)):
            return None
        return next((cell for cell, _ in states if cell in self._keys), self._level.goal)

    def walkable(self, keys: Keys = frozenset(), standing_on: Cell | None = None) -> Mask:
        """The floor without its pits, and without the locked doors that these keys do not open."""
        floor = self._level.tiles == FLOOR
        floor[tuple(self._level.things.pits.cells.T)] = False
        for cell, key in self._locks.items():
            if key not in keys and cell != standing_on:
                floor[cell] = False
        return floor

    def _leg(self, state: State, stop: Cell) -> Cells:
        """The cells after that of `state`, up to the next stop of a plan."""
        path = shortest_path(self.walkable(state.keys, state.cell), state.cell, stop)
        return np.empty((0, 2), np.int32) if path is None else path[1:]

    def _plan(self, origin: Cell) -> list[State]:
        """The state at each stop of the walk; none if there is no walk."""
        level = self._level
        if level.tile(origin) != FLOOR or level.tile(level.goal) != FLOOR or level.things.pits.at(level.goal):
            return []
        first = self._arrive(origin, frozenset())
        if self._keys:
            with suppress(_TooMuchWorkError):
                return self._shortest_plan(first)
        return self._nearest_key_plan(first)

    def _shortest_plan(self, first: State) -> list[State]:
        stops = sorted({*self._waypoints, *self._locks, *self._keys})
        reach = cache(lambda source: self._reach(State(source, frozenset()), stops))
        flood_limit = self._flooded_cells + max(MAX_FLOODED_CELLS, MIN_FLOODS * self._level.tiles.size)
        move_numbers = count()

        def moves(state: State) -> Iterator[tuple[State, int]]:
            for stop, steps in reach(state.cell):
                if next(move_numbers) > MAX_MOVES or self._flooded_cells > flood_limit:
                    raise _TooMuchWorkError
                if self._can_enter(stop, state.keys):
                    yield self._arrive(stop, state.keys), steps

        return shortest_way(first, moves, lambda state: state.cell == self._level.goal)

    def _nearest_key_plan(self, first: State) -> list[State]:
        plan = [first]
        while plan[-1].cell != self._level.goal:
            if not (onward := self._to_nearest_key_or_goal(plan[-1])):
                return []
            plan += onward[1:]
        return plan

    def _to_nearest_key_or_goal(self, first: State) -> list[State]:
        new_keys = [cell for cell, keys in self._keys.items() if not keys <= first.keys]
        stops = sorted({*self._waypoints, *new_keys})

        def moves(state: State) -> Iterator[tuple[State, int]]:
            for stop, steps in self._reach(state, stops):
                if self._can_enter(stop, state.keys):
                    yield self._arrive(stop, state.keys), steps

        return shortest_way(first, moves, lambda state: state.cell == self._level.goal or state.keys != first.keys)

    def _can_enter(self, cell: Cell, keys: Keys) -> bool:
        return cell not in self._locks or self._locks[cell] in keys

    def _arrive(self, cell: Cell, keys: Keys) -> State:
        return State(cell, keys | self._keys.get(cell, frozenset()))

    def _reach(self, state: State, stops: list[Cell]) -> list[tuple[Cell, int]]:
        """The stops that can be walked up to from this state, and the steps onto each. A locked door can be one."""
        distances = Flood(self.walkable(state.keys, state.cell), state.cell).distances()
        self._flooded_cells += int(np.count_nonzero(distances >= 0))
        padded = np.pad(distances, 1, constant_values=-1)
        beside = np.array(stops).reshape(-1, 1, 2) + SIDE_STEPS + 1  # (stops, 4, 2) in the padded grid
        around = padded[beside[..., 0], beside[..., 1]]
        nearest = around.min(axis=1, where=around >= 0, initial=distances.size)
        reached = np.flatnonzero((around >= 0).any(axis=1)).tolist()
        return [(stops[number], int(nearest[number]) + 1) for number in reached if stops[number] != state.cell]
