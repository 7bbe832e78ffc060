"""What each room is for.

Every room gets a random priority, and avoids the uses of its neighbours of higher priority. So neighbours differ, and
a room's use depends on only a few rooms around it.
"""

from collections import Counter
from collections.abc import Callable

from scene3d.level import Cell, Level
from scene3d.level.rooms import Room
from scene3d.level.tile import FLOOR
from scene3d.placement.furnishing.rng import Rng, choice_at
from scene3d.themes.furniture.inventory import Inventory

NEAR = 10  # cells of corridor between neighbours, at most
HALL = 24  # cells; few uses suit a larger room, so it chooses first
PITCH = 5  # cells from one room to the next, roughly
STEP_DOWN, STEP_ACROSS = 0.7548777, 0.5698403  # the R2 sequence, whose sums over a grid fall evenly between 0 and 1
SUITED = 3.0  # times as likely, in a kind of room that a use suits


def first_cell(room: Room) -> Cell:
    row, col = room.cells[0].tolist()
    return row, col


def choose_use(level: Level, inventory: Inventory, room: Room, use_at: Callable[[Cell], str | None]) -> str | None:
    """`use_at` gives the use of another room, from its first cell."""
    weights = {} if room.is_bare else _weights(level, inventory, room)
    if len(weights) < 2:
        return next(iter(weights), None)

    def priority(room: Room) -> tuple[bool, float, Cell]:
        return len(room.cells) > HALL, Rng(level.seed, "rank", *first_cell(room)).random(), first_cell(room)

    taken = Counter(use_at(first_cell(other)) for other in _neighbours(level, room) if priority(other) > priority(room))
    fewest = min(taken[name] for name in weights)
    free = {name: weight for name, weight in weights.items() if taken[name] == fewest}
    return choice_at(_evenly_spread(level, room), free)


def _evenly_spread(level: Level, room: Room) -> float:
    """From 0 to 1. Random numbers would clump, and give one level four kitchens and the next none."""
    top, left, bottom, right = room.bounds
    row, col = (top + bottom) // 2, (left + right) // 2
    return (Rng(level.seed, "use").random() + row // PITCH * STEP_DOWN + col // PITCH * STEP_ACROSS) % 1


def _weights(level: Level, inventory: Inventory, room: Room) -> dict[str, float]:
    """The uses to choose from: what theme.toml or the map asks for, or else those that fit its size, or else all."""
    if room.kind in inventory.rules.rooms:
        return dict.fromkeys(inventory.rules.rooms[room.kind], 1.0)
    named = inventory.rules.uses.get(room.kind)
    if named and all(map(inventory.pool, named.needs)) and (named.zones or inventory.available(named.holds)):
        return {room.kind: 1.0}
    uses = inventory.uses
    free = int((room.mask(room.bounds) & ~level.things.table.mask(room.bounds)).sum())
    fitting = {name: use for name, use in uses.items() if use.cells[0] <= free <= use.cells[1]} or uses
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
