"""The `storeys` option: a level for each storey, joined by stairs, with the locks and the coins shared out."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.generators.detours import add_detour, is_perfect
from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.generators.one_storey import generate_level, with_added_things
from scene3d.generators.rewards import lock_and_key
from scene3d.level import Building, Cell, Level, Thing
from scene3d.level.cell_table import CellTable
from scene3d.level.rng import make_rng
from scene3d.level.stacking import Stack
from scene3d.level.things import KEY, as_table
from scene3d.level.tile import FLOOR, WALL, count_sides

TRIES = 40  # for a storey that stairs can lead to
TRIES_OF_ALL = 4  # for a building in which every storey has room for its locks
SHARED_OUT = "locks", "coins"
ADDED_LAST = "locks", "hang_doors", "coins"  # modifiers that have to know where the stairs are


def generate_building(
    generator: Generator, shape: tuple[int, int], seed: int, given: dict[str, Cell], settings: dict[str, Any]
) -> Building:
    for attempt in range(TRIES_OF_ALL - 1):
        with suppress(_Unlucky):
            return _Builder(generator, shape, seed, given, settings, attempt).build()
    return _Builder(generator, shape, seed, given, settings, TRIES_OF_ALL - 1).build()


class _Unlucky(Scene3DError):
    """Other storeys of the same size might do."""


class _Builder:
    def __init__(
        self,
        generator: Generator,
        shape: tuple[int, int],
        seed: int,
        given: dict[str, Cell],
        settings: dict[str, Any],
        attempt: int,
    ) -> None:
        self._generator, self._shape, self._seed, self._given, self._settings = generator, shape, seed, given, settings
        self._attempt, self._top = attempt, settings["storeys"] - 1
        self._added = [option.name for option in generator.modifiers if option.name in ADDED_LAST]
        self._rng = Draft((3, 3), self._seed_of(-1), lattice=False, goal=None)
        ground = self._level(0, 0, given.get("start"))
        self._stack = Stack([ground], [], [(0, *ground.start)])
        self._arrivals, self._exits = [ground.start], list[Cell]()

    def build(self) -> Building:
        for number in range(self._top):
            self._add_storey(number + 1)
        stack, top = self._stack, self._top
        is_goal_set = self._generator.sets_ends or "goal" in self._given
        self._exits.append(stack.levels[top].goal if is_goal_set else stack.farthest(top, self._arrivals[top]))
        levels = _with_keys_across([self._finished(number) for number in range(top + 1)], self._as_walls)
        for flight in stack.flights:
            levels[flight.storey] = levels[flight.storey].with_generated(as_table([flight.thing]))
        return Building(levels, (0, *self._arrivals[0]), (top, *self._exits[top]), is_as_generated=True)

    def _seed_of(self, number: int, attempt: int = 0) -> int:
        """Unrelated to the storeys of the next seed's building."""
        if not (number or attempt or self._attempt):
            return self._seed
        seed = self._seed
        for part in number + 1, attempt, self._attempt:
            seed = int(make_rng(seed)[0]) + part
        return seed

    def _share(self, number: int) -> dict[str, Any]:
        """The settings for one storey. What cannot be shared out evenly goes to the upper ones."""
        totals = {name: total for name in SHARED_OUT if (total := self._settings.get(name))}
        count = self._top + 1
        return self._settings | {name: n * (number + 1) // count - n * number // count for name, n in totals.items()}

    def _level(self, number: int, attempt: int, start: Cell | None) -> Level:
        ends = {"goal": self._given.get("goal") if number == self._top else None, "start": start}
        settings = self._share(number) | dict.fromkeys(self._added, 0)
        given = {end: cell for end, cell in ends.items() if cell}
        return generate_level(self._generator, self._shape, self._seed_of(number, attempt), given, settings)

    def _add_storey(self, number: int) -> None:
        """A quest goes on over its last room. Any other level is left where it is farthest from the arrival."""
        stack, is_quest, arrival = self._stack, self._generator.sets_ends, self._arrivals[-1]
        near = stack.levels[-1].goal if is_quest else stack.farthest(number - 1, arrival)
        for attempt in range(TRIES):
            try:
                level = self._level(number, attempt, near if is_quest else None)
            except Scene3DError as error:
                raise _Unlucky(f"on storey {number}, {error}") from None
            stack.levels[number:] = [level]
            if number == self._top and (is_quest or "goal" in self._given):
                stack.ends = [stack.ends[0], (number, *level.goal)]
            if flight := stack.add_flight(number - 1, near, near, near if is_quest else None):
                break
        else:
            height, width = self._shape
            raise _Unlucky(f"a {width}x{height} level has no room for stairs; raise the size, or set storeys=1")
        self._exits.append(flight.approach)
        if not self._settings.get("locks") and is_perfect(level):
            flight = add_detour(stack, flight, arrival, self._rng) or flight
        self._arrivals.append(flight.landing)

    def _as_walls(self, number: int, level: Level) -> Level:
        """With walls in place of its stairs, so that nothing is put on them."""
        cells = [cell for it in self._stack.flights if number - it.storey in (0, 1) for cell in it.cells]
        return level.recarved(dict.fromkeys(cells, WALL))

    def _finished(self, number: int) -> Level:
        level = self._stack.levels[number].with_ends(self._arrivals[number], self._exits[number])
        modifiers = {name: self._share(number)[name] for name in self._added}
        if not any(modifiers.values()):
            return level
        walled = self._as_walls(number, level)
        try:
            things = with_added_things(walled, self._rng, modifiers).things
        except Scene3DError as error:
            raise _Unlucky(f"storey {number} has no room for its share: {error}") from None
        by_stairs = count_sides(walled.tiles != level.tiles) > 0
        doors = things.doors.take(by_stairs[tuple(things.doors.cells.T)])  # such a door would have no wall to hang in
        if any(spec.key for spec in doors.values) and self._attempt < TRIES_OF_ALL - 1:
            raise _Unlucky
        loose = {Thing.of(cell, spec) for cell, spec in doors if not spec.key}
        return level.with_generated(as_table(it for it in things if it not in loose) if loose else things.table)


def _with_keys_across(levels: list[Level], as_walls: Callable[[int, Level], Level]) -> list[Level]:
    """The locks are named in turn through the building, and each storey's first key lies on the storey below."""
    count = 0
    for number, level in enumerate(levels):
        table, held = level.things.table, {spec.key for spec in level.things.locked_doors.values}
        own = [pair for pair in map(lock_and_key, range(len(held))) if pair[0].key in held]
        renamed = {
            old: new for n, pair in enumerate(own) for old, new in zip(pair, lock_and_key(count + n), strict=True)
        }
        table = CellTable(table.cells, table.which, [renamed.get(spec, spec) for spec in table.values])
        if number and own and (spot := _hiding_place(as_walls(number - 1, levels[number - 1]))):
            key = lock_and_key(count)[1]
            table = table.where(key.__ne__)
            levels[number - 1] = levels[number - 1].with_generated(CellTable.filled(spot, key))
        levels[number] = level.with_only_things(table)
        count += len(own)
    return levels


def _hiding_place(level: Level) -> Cell | None:
    """The free cell that takes the longest detour, or the one nearest to the middle of that cell's room."""
    free = (level.tiles == FLOOR) & ~level.things.table.mask(level.region) & (level.distances(level.start) > 0)
    free[level.goal] = False
    for cell, _ in level.things.pickups.where(lambda spec: spec.name == KEY):
        if room := level.room_at(cell):
            free &= ~room.mask(level.region)
    if not free.any():
        return None
    row, col = divmod(int(((level.distances(level.start) + level.distances(level.goal)) * free).argmax()), level.width)
    if room := level.room_at((row, col)):
        cells = room.cells[free[tuple(room.cells.T)]]
        row, col = cells[np.square(cells - room.cells.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col
