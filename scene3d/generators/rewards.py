"""The keys' names, and the `coins` modifier."""

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.generators.draft import Draft
from scene3d.level import Level
from scene3d.level.cell_table import CellTable
from scene3d.level.things import COIN, DOOR, KEY, ThingSpec, make_spec
from scene3d.level.tile import FLOOR, count_sides, to_cells

KEY_COLORS = ("gold", "blue", "red", "green", "violet", "silver", "orange", "cyan", "pink", "black")


def lock_and_key(number: int) -> tuple[ThingSpec, ThingSpec]:
    """The first is gold. Once the colours are used up they come again, as "gold 2"."""
    rounds, color = divmod(number, len(KEY_COLORS))
    name = KEY_COLORS[color] + (f" {rounds + 1}" if rounds else "")
    return make_spec(DOOR, properties={"key": name}), make_spec(KEY, properties={"key": name})


def scatter_coins(level: Level, draft: Draft, count: int) -> CellTable[ThingSpec]:
    """In the dead ends first."""
    floor = level.tiles == FLOOR
    free = floor & ~level.things.table.mask(level.region)
    free[level.start] = free[level.goal] = False
    is_dead_end = count_sides(floor) == 1
    return coins_on(
        [np.flatnonzero(free & is_dead_end), np.flatnonzero(free & ~is_dead_end)], count, draft, level.width
    )


def coins_on(choices: list[NDArray[np.intp]], count: int, draft: Draft, width: int) -> CellTable[ThingSpec]:
    """Coins on `count` random cells. `choices` are arrays of flat indices, and each is used up before the next."""
    if count > (most := sum(map(len, choices))):
        raise Scene3DError(f"coins must be at most {most}, the number of free floor cells here; got {count}")
    places = np.empty(0, np.intp)
    for choice in choices:
        places = np.append(places, choice[draft.shuffled(len(choice), count - len(places))])
    return CellTable.filled(to_cells(places, width), make_spec(COIN))
