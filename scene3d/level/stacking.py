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
    """A building under construction. `levels` and `flights` change as stairs are added, which keep clear of `ends`."""

    def __init__(self, levels: Iterable[Level], flights: Iterable[Flight], ends: Sequence[Place]) -> None:
        self.levels, self.flights, self.ends = list(levels), list(flights), ends

    def site(self, number: int) -> StairSite:
        return StairSite(self.levels[number], number, self.flights, [end[1:] for end in self.ends if end[0] == number])

    def add_flight(self, number: int, near: Cell, below: Cell | None, above: Cell | None) -> Flight | None:
        """Add one from the zone of the cell `below` to that of `above` on the next storey, if there is room."""
        lower, upper = self.site(number), self.site(number + 1)
        zones = _zone_at(lower, below), _zone_at(upper, above)
        if not (found := find_flight(number, lower, upper, near, zones)):
            return None
        self.levels[number : number + 2] = found.lower, found.upper
        self.flights.append(found.flight)
        return found.flight

    def farthest(self, number: int, cell: Cell) -> Cell:
        return Flood(self.site(number).walkable, cell).last

    def join_storeys(self) -> None:
        """Takes the flights that the levels state, and adds one, with its thing, to each storey that has none."""
        self.flights = stated_flights(self.levels, self.ends)
        for number in sorted(set(range(len(self.levels) - 1)) - {flight.storey for flight in self.flights}):
            thing = self._join(number).thing
            self.levels[number] = self.levels[number].with_things([thing])

    def off_the_stairs(self, number: int, end: Cell) -> Cell:
        """A default start or goal as it is, or the cell farthest from the stairs if they have cut it off."""
        entries = [flight.entry_on(number) for flight in self.flights if flight.touches(number)]
        if not entries:
            return end
        site = self.site(number)
        parts = label_regions(site.walkable | site.level.things.doors.mask(site.level.region))[0]
        return end if any(parts[entry] == parts[end] for entry in entries) else self.farthest(number, entries[0])

    def _join(self, number: int) -> Flight:
        """From near this level's goal to where the next one begins, so that their locks all stay on the way."""
        goal, start = self.levels[number].goal, self.levels[number + 1].start
        for below, above in (goal, start), (None, start), (goal, None):
            if flight := self.add_flight(number, goal, below, above):
                return flight
        raise Scene3DError(
            f"there is no room for stairs from storey {number} to storey {number + 1}; "
            "give them some floor in the same place, or make them larger"
        )


def _zone_at(site: StairSite, cell: Cell | None) -> int | None:
    """None, which stands for any zone, if no cell is given or it cannot be walked on."""
    return int(site.zones[cell]) if cell and site.zones[cell] else None
