"""The Building."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell, check_floor_cell, check_size
from scene3d.level.common import Savable, copy_without_caches
from scene3d.level.flat_building import FlatBuilding, Places
from scene3d.level.flights import Flight, Links, Place, flight_table
from scene3d.level.level import Level
from scene3d.level.pits import find_drops
from scene3d.level.region import Region
from scene3d.level.stacking import Stack
from scene3d.level.tile import read_only


class Building(Savable):
    """Levels of one size, stacked from the bottom and joined by flights of stairs. It never changes.

    A `stairs` thing is the foot of a flight. Between two storeys that have none, a place is found for one.
    `start` and `goal` are (storey, row, col): unless given, the bottom storey's start and the top one's goal.
    The keywords after them are for generators and map readers.

    Each of `storeys` is a Level whose `links` tell of its stairs, stairwells and pits, so it can be placed alone.
    Its own `start` and `goal` are the building's where those are on it, and otherwise the ends of its stairs.
    """

    def __init__(
        self,
        storeys: Iterable[Level],
        start: Place | None = None,
        goal: Place | None = None,
        *,
        source: Path | None = None,
        read_with: Mapping[str, Any] | None = None,
        notes: tuple[str, ...] | None = None,
        is_as_generated: bool = False,
    ) -> None:
        levels = _check_storeys(storeys)
        top = len(levels) - 1
        own_start, _ = levels[0].given_ends
        _, own_goal = levels[top].given_ends
        if start is not None:
            start = _check_end(start, levels, "start")
        elif own_start:
            start = 0, *own_start
        if goal is not None:
            goal = _check_end(goal, levels, "goal")
        elif own_goal:
            goal = top, *own_goal
        stack = Stack(levels, [], [end for end in (start, goal) if end])
        stack.join_storeys()
        levels = stack.levels
        self.start: Place = start or (0, *stack.off_the_stairs(0, levels[0].start))
        self.goal: Place = goal or (top, *stack.off_the_stairs(top, levels[top].goal))
        self.flights: tuple[Flight, ...] = tuple(sorted(stack.flights))
        self.source = source
        self.read_with = dict(read_with or {})
        self.is_as_generated = is_as_generated
        storey_notes = dict.fromkeys(note for level in levels for note in level.notes)
        self.notes = tuple(storey_notes) if notes is None else notes
        self.drops: frozenset[Place] = frozenset()
        """The pits through which one falls to the same cell of the storey below.

        Any other pit leads nowhere, and puts a player back at its edge: one on the bottom storey, one over anything
        but free floor, and one from whose bottom the goal could not be reached.
        """
        levels = [self._with_ends(level, number) for number, level in enumerate(levels)]
        self.storeys: tuple[Level, ...] = self._linked(levels)

    @property
    def width(self) -> int:
        return self.storeys[0].width

    @property
    def height(self) -> int:
        """The number of rows, as for a Level."""
        return self.storeys[0].height

    @property
    def region(self) -> Region:
        return self.storeys[0].region

    @property
    def seed(self) -> int:
        return self.storeys[0].seed

    def flight_at(self, place: Place) -> Flight | None:
        """The flight that stands on this cell, or whose stairwell it is."""
        place = _check_place(place, self.storeys, "place")
        links, cell = self.storeys[place[0]].links, place[1:]
        return next(iter(links.up.at(cell) + links.wells.at(cell)), None)

    @cached_property
    def solution(self) -> Places | None:
        """(n, 3) storey, row, col: a shortest walk from start to goal that fetches each key before its door.

        Each step changes one of the three by one, and none is into a pit. None if there is no such walk.
        """
        walk = self.walk(self.start)
        return None if walk is None else read_only(walk)

    @cached_property
    def route(self) -> Places | None:
        """(n, 3) a shortest walk from start to goal, which knows of stairs but of no other thing."""
        route = self.path(self.start, self.goal)
        return None if route is None else read_only(route)

    def path(self, a: Place, b: Place) -> Places | None:
        """(n, 3) a shortest walk from `a` to `b`, as `route` is one; None if there is none."""
        a, b = (_check_place(place, self.storeys, "place") for place in (a, b))
        return self._flat.walk(a, b, ignoring_things=True)

    def walk(
        self, origin: Place, keys: Iterable[str] = (), unlocked: Iterable[Place] = (), taken: Iterable[Place] = ()
    ) -> Places | None:
        """The solution from any place, also one on stairs. It searches every storey, so keep the answer.

        The player holds `keys`, the locked doors on `unlocked` let it through, and the keys on `taken` are gone.
        """
        return self._flat.walk(_check_place(origin, self.storeys, "origin"), self.goal, keys, unlocked, taken)

    def with_storey(self, number: int, level: Level) -> "Building":
        """This building with one storey replaced by an edited copy of it. The flights stay as they are."""
        edited = copy_without_caches(self)
        edited.is_as_generated = False
        storeys = list(self.storeys)
        storeys[number] = level
        edited.storeys = edited._linked(storeys)
        return edited

    def __repr__(self) -> str:
        return f"<Building {self.width}x{self.height}, {len(self.storeys)} storeys, seed {self.seed}>"

    @cached_property
    def _flat(self) -> FlatBuilding:
        return FlatBuilding(self.storeys, self.flights)

    def _with_ends(self, level: Level, number: int) -> Level:
        """A storey that lacks the building's start or goal has the end of a flight in its place."""
        if not self.flights and self.start == (0, *level.start) and self.goal == (0, *level.goal):
            return level
        landings = [flight.landing for flight in self.flights if flight.storey == number - 1]
        approaches = [flight.approach for flight in self.flights if flight.storey == number]
        start = self.start[1:] if self.start[0] == number else (landings + approaches)[0]
        goal = self.goal[1:] if self.goal[0] == number else (approaches + landings)[0]
        return level.with_ends(start, goal)

    def _linked(self, levels: list[Level]) -> tuple[Level, ...]:
        """The levels with their `links`. It also finds `drops`, which those need."""
        if len(levels) == 1:
            return (levels[0] if levels[0].links == Links() else levels[0].with_links(Links()),)
        self.drops = frozenset()
        if any(len(level.things.pits) for level in levels[1:]):
            self.drops = find_drops(levels, FlatBuilding(levels, self.flights), self.start, self.goal)
        # Links point to levels without links, or each edit would keep all earlier versions alive.
        bare = [level.with_links(Links()) for level in levels]
        return tuple(level.with_links(self._links(number, bare)) for number, level in enumerate(bare))

    def _links(self, number: int, levels: list[Level]) -> Links:
        up = [flight for flight in self.flights if flight.storey == number]
        down = [flight for flight in self.flights if flight.storey == number - 1]
        return Links(
            number=number,
            above=levels[number + 1] if number + 1 < len(levels) else None,
            below=levels[number - 1] if number else None,
            up=flight_table(up),
            wells=flight_table(down),
            drops=CellTable.filled([(row, col) for storey, row, col in self.drops if storey == number], True),
            holes=CellTable.filled([(row, col) for storey, row, col in self.drops if storey == number + 1], True),
            landings=CellTable.filled([flight.entry_on(number) for flight in up + down], True),
        )


def as_building(level: Level | Building) -> Building:
    """A Level is a building of one storey."""
    return level if isinstance(level, Building) else Building([level], source=level.source, read_with=level.read_with)


def _check_storeys(storeys: object) -> list[Level]:
    levels = list(storeys) if isinstance(storeys, Iterable) else []
    if not levels or not all(isinstance(level, Level) for level in levels):
        raise Scene3DError(f"storeys must be a list of Levels, from the bottom up; got {shown(storeys)}")
    check_size(levels[0].width, levels[0].height, len(levels))
    for number, level in enumerate(levels):
        if level.region != levels[0].region:
            raise Scene3DError(
                f"storey {number} is {level.width}x{level.height}, and storey 0 is "
                f"{levels[0].width}x{levels[0].height}; give them all one size"
            )
    return levels


def _check_place(place: Any, levels: Sequence[Level], label: str) -> Place:
    is_triple = hasattr(place, "__len__") and len(place) == 3 and all(map(is_whole, place))
    if not (is_triple and 0 <= place[0] < len(levels)):
        raise Scene3DError(
            f"{label} must be (storey, row, col), with a storey from 0 to {len(levels) - 1}; got {shown(place)}"
        )
    return int(place[0]), *check_cell(tuple(place[1:]), levels[0].region.shape, label)


def _check_end(place: Any, levels: Sequence[Level], label: str) -> Place:
    storey, row, col = _check_place(place, levels, label)
    if (row, col) not in levels[storey].given_ends:  # a level keeps its own ends even if an edit walls them in
        check_floor_cell((row, col), levels[storey].tiles, f"on storey {storey}, the {label}")
    return storey, row, col


def levels_of(whole: Level | Building) -> tuple[Level, ...]:
    return whole.storeys if isinstance(whole, Building) else (whole,)


def ends_of(whole: Level | Building) -> tuple[Place, Place]:
    """The start and the goal."""
    return (whole.start, whole.goal) if isinstance(whole, Building) else ((0, *whole.start), (0, *whole.goal))
