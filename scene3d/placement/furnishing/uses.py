"""What each room is for.

Uses are dealt out to the rooms of a district, so that each comes about as often as its weight says. Then every room
gets a priority by size and by lot, and gives up a use that a neighbour of higher priority has. So neighbours
differ, and a room's use depends on only the rooms around it.
"""

from collections import Counter
from collections.abc import Callable

from scene3d.level import Cell, Level, Region
from scene3d.level.rooms import Room
from scene3d.level.things import PICKUPS
from scene3d.level.tile import FLOOR, Mask
from scene3d.placement.furnishing.flooring import flooring_of, floorings
from scene3d.placement.furnishing.rng import Rng
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.theme import Theme

NEAR = 10  # cells of corridor between neighbours, at most
SIZE_STEP, HALL = 6, 24  # cells; a room that is larger by a step chooses first, up to the size of a hall
SUITED = 3.0  # times as likely, in a kind of room that a use suits
LEAST_LUCK = 0.35  # the least share of its weight that a use has in one room
COOLDOWN = 3  # rooms that are dealt after a use, in which it is unlikely to come again
COOLDOWN_WEIGHT = 0.05  # of its weight, during that time
REPEAT_PENALTY = 2  # its weight is divided by 1, plus this for each time that it has been dealt


def first_cell(room: Room) -> Cell:
    row, col = room.cells[0].tolist()
    return row, col


def standing_things(level: Level, region: Region) -> Mask:
    """The cells that have a thing which is not picked up."""
    return level.things.table.within(region).where(lambda sort: sort.name not in PICKUPS).mask(region)


def deal_uses(level: Level, theme: Theme, inventory: Inventory, district: Region) -> dict[Cell, str]:
    """For the rooms that begin in the district, by their first cells. The largest, which are seen most, differ most."""
    rooms = [room for room in level.rooms.within(district)[0] if district.contains(Region.around(first_cell(room)))]
    dealt: dict[Cell, str] = {}
    families: list[str] = []  # of the uses that are dealt so far
    for room in sorted(rooms, key=lambda room: (-len(room.cells), first_cell(room))):
        rng, scores = Rng(level.seed, "use", *first_cell(room)), {}
        for name, weight in _weights(level, theme, inventory, room).items():
            family = _family(inventory, name)
            cooldown = COOLDOWN_WEIGHT if family in families[-COOLDOWN:] else 1
            repeats = families.count(family)
            scores[name] = weight * rng.uniform(LEAST_LUCK, 1) * cooldown / (1 + REPEAT_PENALTY * repeats)
        if scores:
            dealt[first_cell(room)] = name = max(scores, key=scores.__getitem__)
            families.append(_family(inventory, name))
    return dealt


def choose_use(
    level: Level,
    theme: Theme,
    inventory: Inventory,
    room: Room,
    dealt: str | None,
    use_at: Callable[[Cell], str | None],
) -> str | None:
    """`use_at` gives the use of another room, from its first cell."""
    weights = _weights(level, theme, inventory, room)
    if len(weights) < 2:
        return dealt

    def priority(room: Room) -> tuple[int, float, Cell]:
        size = min(len(room.cells), HALL) // SIZE_STEP
        return size, Rng(level.seed, "rank", *first_cell(room)).random(), first_cell(room)

    nearby = (use_at(first_cell(other)) for other in _neighbours(level, room) if priority(other) > priority(room))
    taken = Counter(_family(inventory, name) for name in nearby if name)
    clashes = {name: taken[_family(inventory, name)] for name in weights}
    fewest = min(clashes.values())
    free = {name: weight for name, weight in weights.items() if clashes[name] == fewest}
    return dealt if dealt in free else Rng(level.seed, "other use", *first_cell(room)).weighted_choice(free)


def _family(inventory: Inventory, use: str) -> str:
    return inventory.rules.uses[use].like or use


def _weights(level: Level, theme: Theme, inventory: Inventory, room: Room) -> dict[str, float]:
    """The uses to choose from: what theme.toml or the map asks for, or else those that fit its size, or else all."""
    if room.is_bare:
        return {}
    if room.kind in inventory.rules.rooms:
        return dict.fromkeys(inventory.rules.rooms[room.kind], 1.0)
    named = inventory.rules.uses.get(room.kind)
    if named and inventory.meets_the_needs_of(named) and (named.zones or inventory.available(named.holds)):
        return {room.kind: 1.0}
    uses = inventory.uses
    free = int((room.mask(room.bounds) & ~standing_things(level, room.bounds)).sum())
    fitting = {name: use for name, use in uses.items() if use.cells[0] <= free <= use.cells[1]} or uses
    if flooring := flooring_of(level, theme, room):
        others = set(floorings(theme)) - {flooring}
        fitting = {name: use for name, use in fitting.items() if use.flooring not in others} or fitting
    return {name: use.weight * (SUITED if room.kind in use.suits else 1) for name, use in fitting.items()}


def _neighbours(level: Level, room: Room) -> list[Room]:
    """The rooms that a short walk from its doorways comes to."""
    window = room.bounds.grown(NEAR + 2)
    is_open = ((level.window(window) == FLOOR) & ~room.mask(window)).tolist()
    found: dict[Cell, Room] = {}
    front = [(row - window.top, col - window.left) for row, col in room.doorways.tolist()]
    for _ in range(NEAR + 1):
        ahead = []
        for row, col in front:
            if is_open[row][col]:
                is_open[row][col] = False
                if other := level.rooms.at((row + window.top, col + window.left)):
                    found[first_cell(other)] = other
                else:
                    ahead += [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        front = ahead
    return list(found.values())
