"""The flights that a building's `stairs` things stand for."""

from collections.abc import Iterator, Sequence

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.flights import LONGEST_FLIGHT, USUAL_LENGTH, Flight, Place, describe_cell
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.things import DOOR, FACINGS, PICKUPS, PIT, STAIRS, Thing
from scene3d.level.tile import Tile

MAX_FLIGHTS = 200  # that touch one storey; a walk through the building searches the storey from each
_IN_THE_WAY = DOOR, PIT, *PICKUPS


def stairs_of(level: Level) -> list[Thing]:
    return [Thing.of(cell, spec) for cell, spec in level.things.table.where(lambda spec: spec.name == STAIRS)]


def stated_flights(storeys: Sequence[Level], ends: Sequence[Place]) -> list[Flight]:
    """A `stairs` thing is the foot of a flight that climbs the way it faces, or else the way that fits best.

    More of them along a flight, or in its stairwell, only mark it. On the top storey there is nothing to climb to.
    """
    flights: list[Flight] = []
    for number, level in enumerate(storeys[:-1]):
        things = stairs_of(level)
        nearby = [flight for flight in flights if flight.touches(number)]
        for thing in sorted(things, key=lambda thing: (thing.facing is None, _continues_a_flight(thing, level))):
            if _belongs_to_a_flight(number, thing, nearby):
                continue
            if len(nearby) == MAX_FLIGHTS:
                raise Scene3DError(
                    f"storey {number} has over {MAX_FLIGHTS} flights of stairs, up and down; that is the limit"
                )
            flight = _flight_at(number, thing, things, storeys, nearby, ends)
            nearby.append(flight)
            flights.append(flight)
    return flights


def _continues_a_flight(thing: Thing, level: Level) -> bool:
    """Whether the cell before it has the same stairs, so that it is not the foot."""
    if thing.facing is None:
        return False
    before = Flight(0, thing.cell, FACINGS.index(thing.facing)).approach
    return Thing.of(before, thing.spec) in level.things


def _belongs_to_a_flight(number: int, thing: Thing, flights: list[Flight]) -> bool:
    for flight in flights:
        if thing.cell in flight.cells and flight.touches(number):
            return True
        marks_its_landing = number == flight.storey + 1 and thing.cell == flight.landing and thing.facing is None
        if marks_its_landing:
            return True
    return False


def _flight_at(
    number: int,
    thing: Thing,
    others: list[Thing],
    storeys: Sequence[Level],
    flights: list[Flight],
    ends: Sequence[Place],
) -> Flight:
    name = f"the stairs at {describe_cell((number, *thing.cell))}"
    length = thing.properties.get("length")
    if length is not None and not (is_whole(length) and 1 <= length <= LONGEST_FLIGHT):
        raise Scene3DError(f"{name}: length must be from 1 to {LONGEST_FLIGHT} cells; got {shown(length)}")
    marked = {other.cell for other in others}
    marked_above = {other.cell for other in stairs_of(storeys[number + 1])}

    def fitness(flight: Flight) -> tuple[int, int, bool]:
        """Fewest faults first, and then the best agreement with the other `stairs` things."""
        fault_count = len(list(_faults(flight, storeys, flights, ends)))
        ends_at_a_mark = not marked_above.isdisjoint([flight.head, flight.landing])
        return -fault_count, len(marked.intersection(flight.cells)), ends_at_a_mark

    flight = max(_possible_flights(number, thing, length, marked), key=fitness)
    if faults := list(_faults(flight, storeys, flights, ends)):
        raise Scene3DError(
            f"{name} {faults[0]}; going {flight.facing}, they need {flight.length} free cells on both storeys, "
            "with floor before them below and floor after them above"
        )
    return flight


def _possible_flights(number: int, thing: Thing, stated_length: int | None, marked: set[Cell]) -> Iterator[Flight]:
    """The likeliest first. With no facing, the thing may be on any cell of its flight."""
    sides = [FACINGS.index(thing.facing)] if thing.facing else range(4)
    lengths = [stated_length] if stated_length else range(USUAL_LENGTH, LONGEST_FLIGHT + 1)
    for length in lengths:
        needs_marks = not stated_length and length != USUAL_LENGTH
        for steps_from_foot in [0] if thing.facing else range(length):
            for side in sides:
                foot = Flight(number, thing.cell, side).cell(-steps_from_foot)
                flight = Flight(number, foot, side, length)
                if not needs_marks or marked.issuperset(flight.cells):
                    yield flight


def _faults(flight: Flight, storeys: Sequence[Level], others: list[Flight], ends: Sequence[Place]) -> Iterator[str]:
    reach = 2 * LONGEST_FLIGHT  # flights whose feet are farther apart cannot meet
    others = [other for other in others if abs(other.foot[0] - flight.foot[0]) <= reach]
    taken = {place for other in others for place in other.places}
    entries = {place for other in others for place in (other.walk[0], other.walk[-1])}
    own = flight.places
    for place in [*own, flight.walk[-1], flight.walk[0]]:
        level, cell = storeys[place[0]], place[1:]
        where = f"at {describe_cell(place)}"
        obstacles = _IN_THE_WAY if place in own else (PIT,)
        names = [thing.name for thing in level.things.at(cell) if thing.name in obstacles]
        if not level.region.contains(Region.around(cell)):
            yield "run off the edge of the level"
        elif level.tile(cell) != Tile.FLOOR:
            verb = "begin at" if place == flight.walk[0] else "lead into"
            yield f"{verb} {'a wall' if level.tile(cell) == Tile.WALL else 'an empty cell'} {where}"
        elif place in taken or (place in own and place in entries):
            yield f"run into other stairs {where}"
        elif names:
            yield f"run into the {names[0]} {where}"
        elif place in own and place in ends:
            yield f"run over the start or the goal {where}"
