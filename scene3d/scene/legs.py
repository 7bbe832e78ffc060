"""Where a body in a building has to go next on its own storey: to a key, the goal, or stairs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Building, Cell, Place
from scene3d.level.things import KEY


class BuildingProgress(NamedTuple):
    """How far a player has come, as `Building.walk` takes it."""

    keys: frozenset[str]
    unlocked: frozenset[Place]
    taken: frozenset[Place]


class Leg(NamedTuple):
    cells: NDArray[np.int32]  # (n, 2) on one storey; if it ends with a flight, that is included
    beyond: Cell | None = None  # the first cell on the next storey


def next_leg(building: Building, origin: Place, done: BuildingProgress) -> Leg | None:
    """The part of the walk to the goal up to the next key or the next storey. None if there is no such walk."""
    if (walk := building.walk(origin, *done)) is None:
        return None
    level, cells, beyond = building.storeys[origin[0]], [origin[1:]], None
    keys = level.things.pickups.where(lambda spec: spec.name == KEY and spec.key not in done.keys)
    keys_to_fetch = {cell for cell, _ in keys if (origin[0], *cell) not in done.taken}
    for storey, row, col in walk.tolist():
        if storey != origin[0] and not building.flight_at((storey, row, col)):
            beyond = row, col
            break
        if (row, col) != cells[-1]:
            cells.append((row, col))
        if (row, col) in keys_to_fetch:
            break
    return Leg(np.array(cells, np.int32), beyond)
