"""The `storeys` option: a level for each storey, joined by stairs, with the locks and the coins shared out."""

from collections.abc import Callable
from contextlib import suppress
from math import prod
from typing import Any

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.generators.detours import add_detour, is_perfect
from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator
from scene3d.generators.one_storey import generate_level, with_added_things
from scene3d.generators.rewards import lock_and_key
from scene3d.level import Building, Cell, Flight, Level, Thing
from scene3d.level.cell_table import CellTable
from scene3d.level.rng import make_rng
from scene3d.level.stacking import Stack
from scene3d.level.things import KEY, ThingSpec, as_table
from scene3d.level.tile import FLOOR, WALL, count_sides, highest_cell

# Tries at a storey that stairs can lead to. A large one gets few: it has room at once, unless it is too thin.
MIN_STOREY_TRIES, MAX_STOREY_TRIES = 4, 40
CELLS_IN_ALL_TRIES = 30_000
BUILDING_TRIES = 4  # for a building in which every storey has room for its locks
NARROW = 4  # cells across a level, with its outer walls, in which no flight fits beside a corridor
LONG_CORRIDOR = 10  # cells that two corridors share: too many for a flight to lead from the end of one to the other
SHARED_OUT = "locks", "coins"
ADDED_LAST = "locks", "hang_doors", "coins"  # modifiers that have to know where the stairs are


def generate_building(
    generator: Generator, shape: tuple[int, int], seed: int, given: dict[str, Cell], settings: dict[str, Any]
) -> Building:
    for attempt in range(BUILDING_TRIES - 1):
        with suppress(_NoRoomError):
            return _Builder(generator, shape, seed, given, settings, attempt).build()
    return _Builder(generator, shape, seed, given, settings, BUILDING_TRIES - 1).build()


class _NoRoomError(Scene3DError):
    """Another attempt, with other storeys of the same size, may succeed."""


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
        self._generator = generator
        self._shape = shape
        self._seed = seed
        self._given = given
        self._settings = settings
        self._attempt = attempt
        self._will_retry = attempt < BUILDING_TRIES - 1
        self._top = settings["storeys"] - 1
        self._late_modifiers = [option.name for option in generator.modifiers if option.name in ADDED_LAST]
        # Drafts that serve only for their random numbers. Their seed is that of no storey.
        self._stairs_rng, self._things_rng = (Draft((3, 3), self._seed_of(-1), lattice=False) for _ in range(2))
        ground = self._generate_storey(0, 0, given.get("start"))
        self._stack = Stack([ground], [], [(0, *ground.start)])
        self._arrivals = [ground.start]  # where a player enters each storey
        self._exits: list[Cell] = []

    def build(self) -> Building:
        """Each storey gets its things as soon as it has its stairs, so that an attempt fails early."""
        stack, top, levels = self._stack, self._top, []
        for number in range(top):
            self._add_storey(number + 1)
            levels.append(self._with_things(number))
        is_goal_set = self._generator.sets_ends or "goal" in self._given
        self._exits.append(stack.levels[top].goal if is_goal_set else stack.farthest(top, self._arrivals[top]))
        levels = _with_keys_a_storey_early([*levels, self._with_things(top)], self._with_stairs_walled_up)
        for flight in stack.flights:
            levels[flight.storey] = levels[flight.storey].with_generated_things(as_table([flight.thing]))
        levels[0] = levels[0].with_seed(self._seed)  # the building's own, also if this is not the first attempt
        return Building(levels, (0, *self._arrivals[0]), (top, *self._exits[top]), is_as_generated=True)

    def _seed_of(self, number: int, attempt: int = 0) -> int:
        """The seed of one attempt at one storey. It is hashed, so that neighbouring seeds share no storeys."""
        is_first_ground_storey = number == attempt == self._attempt == 0
        if is_first_ground_storey:
            return self._seed
        seed = self._seed
        for part in number + 1, attempt, self._attempt:
            seed = int(make_rng(seed)[0]) + part
        return seed

    def _settings_for(self, number: int) -> dict[str, Any]:
        """The settings for one storey. What cannot be shared out evenly goes to the upper ones."""
        totals = {name: total for name in SHARED_OUT if (total := self._settings.get(name))}
        count = self._top + 1
        shares = {name: total * (number + 1) // count - total * number // count for name, total in totals.items()}
        return self._settings | shares

    def _generate_storey(self, number: int, attempt: int, start: Cell | None) -> Level:
        ends = {"goal": self._given.get("goal") if number == self._top else None, "start": start}
        settings = self._settings_for(number) | dict.fromkeys(self._late_modifiers, 0)
        given = {end: cell for end, cell in ends.items() if cell}
        seed = self._seed_of(number, attempt)
        return generate_level(self._generator, self._shape, seed, given, settings, failed_tries=self._attempt)

    def _add_storey(self, number: int) -> None:
        arrival = self._arrivals[-1]
        level, flight = self._storey_with_stairs(number, arrival)
        self._exits.append(flight.approach)
        if not self._settings.get("locks") and is_perfect(level):
            flight = add_detour(self._stack, flight, arrival, self._stairs_rng) or flight
        self._arrivals.append(flight.landing)

    def _storey_with_stairs(self, number: int, arrival: Cell) -> tuple[Level, Flight]:
        """Generates storeys until stairs can lead up to one, and puts that on the stack.

        In a quest, the stairs are in the last room. In any other level, they are farthest from the arrival.
        """
        stack = self._stack
        is_quest = self._generator.sets_ends
        near = stack.levels[-1].goal if is_quest else stack.farthest(number - 1, arrival)
        tries = min(max(CELLS_IN_ALL_TRIES // prod(self._shape), MIN_STOREY_TRIES), MAX_STOREY_TRIES)
        tried: set[bytes] = set()  # on a thin strip every attempt gives the same tiles, so trying on is no use
        for attempt in range(tries):
            try:
                level = self._generate_storey(number, attempt, near if is_quest else None)
            except Scene3DError as error:
                raise _NoRoomError(f"on storey {number}, {error}") from None
            if level.tiles.tobytes() in tried:
                if len(tried) == 1 and attempt >= MIN_STOREY_TRIES:
                    break
                continue
            tried.add(level.tiles.tobytes())
            if _are_long_corridors(stack.levels[number - 1], level):
                continue
            stack.levels[number:] = [level]
            if number == self._top and (is_quest or "goal" in self._given):
                stack.ends = [stack.ends[0], (number, *level.goal)]
            if flight := stack.add_flight(number - 1, near, near, near if is_quest else None):
                return level, flight
        height, width = self._shape
        raise _NoRoomError(f"a {width}x{height} level has no room for stairs; raise the size, or set storeys=1")

    def _with_stairs_walled_up(self, number: int, level: Level) -> Level:
        """With walls in place of its stairs, so that nothing is put on them."""
        cells = [cell for flight in self._stack.flights if flight.touches(number) for cell in flight.cells]
        return level.recarved(dict.fromkeys(cells, WALL))

    def _with_things(self, number: int) -> Level:
        level = self._stack.levels[number].with_ends(self._arrivals[number], self._exits[number])
        modifiers = {name: self._settings_for(number)[name] for name in self._late_modifiers}
        if not any(modifiers.values()):
            return level
        walled = self._with_stairs_walled_up(number, level)
        try:
            things = with_added_things(walled, self._things_rng, modifiers, self._will_retry).things
        except Scene3DError as error:
            raise _NoRoomError(f"storey {number} has no room for its share: {error}") from None
        by_stairs = count_sides(walled.tiles != level.tiles) > 0
        doors = things.doors.take(by_stairs[tuple(things.doors.cells.T)])  # such a door would have no wall to hang in
        if any(spec.key for spec in doors.values) and self._will_retry:
            raise _NoRoomError
        dropped = {Thing.of(cell, spec) for cell, spec in doors if not spec.key}
        table = as_table(thing for thing in things if thing not in dropped) if dropped else things.table
        return level.with_generated_things(table)


def _are_long_corridors(lower: Level, upper: Level) -> bool:
    """Whether each is one straight corridor in a narrow level, so that any flight would cut one of them in two."""
    if min(lower.tiles.shape) > NARROW:
        return False
    across = int(np.argmin(lower.tiles.shape))
    along = 1 - across
    lower_floor, upper_floor = lower.tiles == FLOOR, upper.tiles == FLOOR
    if any(np.count_nonzero(floor.any(axis=along)) > 1 for floor in (lower_floor, upper_floor)):
        return False
    shared_length = np.count_nonzero(lower_floor.any(axis=across) & upper_floor.any(axis=across))
    return bool(shared_length > LONG_CORRIDOR)


def _with_keys_a_storey_early(levels: list[Level], with_stairs_walled_up: Callable[[int, Level], Level]) -> list[Level]:
    """The locks are named in turn through the building, and each storey's first key lies on the storey below."""
    locks_below = 0
    for number, level in enumerate(levels):
        key_names = {door.key for door in level.things.locked_doors.values}
        renamed: dict[ThingSpec, ThingSpec] = {}
        for lock in range(len(key_names)):
            renamed.update(zip(lock_and_key(lock), lock_and_key(locks_below + lock), strict=True))
        table = level.things.table
        table = CellTable(table.cells, table.indices, [renamed.get(spec, spec) for spec in table.values])
        if number and key_names and (spot := _hiding_place(with_stairs_walled_up(number - 1, levels[number - 1]))):
            _, first_key = lock_and_key(locks_below)
            table = _without_spec(table, first_key)
            levels[number - 1] = levels[number - 1].with_generated_things(CellTable.filled(spot, first_key))
        levels[number] = level.with_generated_things(table, replace=True)
        locks_below += len(key_names)
    return levels


def _without_spec(table: CellTable[ThingSpec], unwanted: ThingSpec) -> CellTable[ThingSpec]:
    return table.where(lambda spec: spec != unwanted)


def _hiding_place(level: Level) -> Cell | None:
    """The free cell that takes the longest detour, or the one nearest to the middle of that cell's room."""
    from_start = level.distances(level.start)
    free = (from_start > 0) & ~level.things.table.mask(level.region)
    free[level.goal] = False
    for cell, _ in level.things.pickups.where(lambda spec: spec.name == KEY):
        if room := level.room_at(cell):
            free &= ~room.mask(level.region)
    if not free.any():
        return None
    row, col = highest_cell((from_start + level.distances(level.goal)) * free)
    if room := level.room_at((row, col)):
        cells = room.cells[free[tuple(room.cells.T)]]
        row, col = cells[np.square(cells - room.cells.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col
