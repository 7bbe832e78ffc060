"""Joins a list of levels by stairs, one pair of storeys at a time."""

from collections.abc import Iterable, Sequence

from scene3d.errors import Scene3DError
from scene3d.level.flights import Flight, Place
from scene3d.level.found_stairs import find_flight
from scene3d.level.level import Level
from scene3d.level.making_room import Plot
from scene3d.level.region import Cell
from scene3d.level.search import Flood


class Stack:
    """`levels` and `flights` grow and change as stairs are added. The levels do not get their `stairs` things."""

    def __init__(self, levels: Iterable[Level], flights: Iterable[Flight], ends: Sequence[Place]) -> None:
        self.levels, self.flights, self.ends = list(levels), list(flights), ends

    def plot(self, number: int) -> Plot:
        return Plot(self.levels[number], number, self.flights, [end[1:] for end in self.ends if end[0] == number])

    def add_flight(self, number: int, near: Cell, below: Cell | None, above: Cell | None) -> Flight | None:
        """From the zone of `below` on this storey to that of `above` on the next, if there is room."""
        lower, upper = self.plot(number), self.plot(number + 1)
        zones = ((below and int(lower.zones[below])) or None), ((above and int(upper.zones[above])) or None)
        if not (found := find_flight(number, lower, upper, near, zones)):
            return None
        self.levels[number : number + 2] = found.lower, found.upper
        self.flights.append(found.flight)
        return found.flight

    def farthest(self, number: int, cell: Cell) -> Cell:
        return Flood(self.plot(number).walkable, cell).last

    def join(self, number: int) -> Flight:
        """From near this level's goal to where the next one begins, so that their locks all stay on the way."""
        goal, start = self.levels[number].goal, self.levels[number + 1].start
        flight = self.add_flight(number, goal, goal, start) or self.add_flight(number, goal, None, start)
        if flight := flight or self.add_flight(number, goal, goal, None):
            return flight
        raise Scene3DError(
            f"there is no room for stairs from storey {number} to storey {number + 1}; "
            "give them some floor in the same place, or make them larger"
        )
