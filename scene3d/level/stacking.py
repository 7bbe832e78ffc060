"""Joins a list of levels by stairs, one pair of storeys at a time."""

from collections.abc import Iterable, Sequence

from scene3d.errors import Scene3DError
from scene3d.level.flights import Flight, Place
from scene3d.level.level import Level
from scene3d.level.region import Cell
from scene3d.level.search import Flood, label_regions
from scene3d.level.stair_search import find_flight
from scene3d.level.stair_site import StairSite
from scene3d.level.stated_stairs import stated_flights


class Stack:
    """`levels` and `flights` grow and change as stairs are added. Each of `ends` is kept free."""

    def __init__(self, levels: Iterable[Level], flights: Iterable[Flight], ends: Sequence[Place]) -> None:
        self.levels, self.flights, self.ends = list(levels), list(flights), ends

    def site(self, number: int) -> StairSite:
        return StairSite(self.levels[number], number, self.flights, [end[1:] for end in self.ends if end[0] == number])

    def add_flight(self, number: int, near: Cell, below: Cell | None, above: Cell | None) -> Flight | None:
        """From the zone of `below` on this storey to that of `above` on the next, if there is room."""
        lower, upper = self.site(number), self.site(number + 1)
        zones = ((below and int(lower.zones[below])) or None), ((above and int(upper.zones[above])) or None)
        if not (found := find_flight(number, lower, upper, near, zones)):
            return None
        self.levels[number : number + 2] = found.lower, found.upper
        self.flights.append(found.flight)
        return found.flight

    def farthest(self, number: int, cell: Cell) -> Cell:
        return Flood(self.site(number).walkable, cell).last

    def complete(self) -> None:
        """Takes the flights that the levels state, and adds one, with its thing, to each storey that has none."""
        self.flights = stated_flights(self.levels, self.ends)
        for number in sorted(set(range(len(self.levels) - 1)) - {flight.storey for flight in self.flights}):
            thing = self._join(number).thing
            self.levels[number] = self.levels[number].with_things([thing])

    def off_the_stairs(self, number: int, end: Cell) -> Cell:
        """A start or a goal that nobody chose. If the stairs cut it off, it is the farthest from them."""
        entries = [it.landing if number else it.approach for it in self.flights if number - it.storey in (0, 1)]
        if not entries:
            return end
        site = self.site(number)
        parts = label_regions(site.walkable | site.level.things.doors.mask(site.level.region))[0]
        return end if any(parts[entry] == parts[end] for entry in entries) else self.farthest(number, entries[0])

    def _join(self, number: int) -> Flight:
        """From near this level's goal to where the next one begins, so that their locks all stay on the way."""
        goal, start = self.levels[number].goal, self.levels[number + 1].start
        flight = self.add_flight(number, goal, goal, start) or self.add_flight(number, goal, None, start)
        if flight := flight or self.add_flight(number, goal, goal, None):
            return flight
        raise Scene3DError(
            f"there is no room for stairs from storey {number} to storey {number + 1}; "
            "give them some floor in the same place, or make them larger"
        )
