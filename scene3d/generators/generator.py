"""The description of a generator, and the options that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from scene3d.errors import Scene3DError
from scene3d.generators.options import Option
from scene3d.level import Tile
from scene3d.level.checks import MAX_STOREYS

BORDER = Option("border", True, "keep a wall around the maze; with false, paths run along the edge")
BRAID = Option("braid", 0.0, "share of the dead ends that are opened into loops")
CORRIDOR = Option("corridor", 1, "width of the corridors, in cells", low=1, high=1000)
MASK = Option("mask", None, "a picture whose shape the level takes", value_type=Path)
MAX_LOCKS = 100
LOCKS = Option("locks", 0, "locked doors on the way to the goal, each with a key before it", high=MAX_LOCKS)
COINS = Option("coins", 0, "coins to collect, in the dead ends first", high=10_000_000)
HANG_DOORS = Option("hang_doors", False, "hang a door in each doorway of a room")
REMOVE_LONE_WALLS = Option("remove_lone_walls", True, "turn walls with floor on all four sides into floor")

STOREYS = Option("storeys", 1, "levels, one above another, that are joined by stairs", low=1, high=MAX_STOREYS)

MIN_ROOM = Option("min_room", 5, "shortest side of a room, in cells", low=1)
MAX_ROOM = Option("max_room", 9, "longest side of a room, in cells", low=1)

COMMON = BRAID, CORRIDOR, MASK, LOCKS, COINS


@dataclass(frozen=True)
class Generator:
    """The defaults suit a maze."""

    description: str
    carve: Callable[..., None]  # takes a Draft, and its own options as keywords
    own_options: tuple[Option, ...] = ()
    modifiers: tuple[Option, ...] = (BORDER, *COMMON)
    size: tuple[int, int] = (21, 21)  # width, height
    lattice: bool = True  # see Draft
    before: Tile = Tile.WALL  # what the cells that touch no floor become
    keeps_to_mask: bool = False  # it can carve inside any rim; otherwise a whole level is carved, then cut to shape
    origin: Literal["start", "goal"] | None = None  # the end that lies on the first cell dug, unless it is given
    sets_ends: bool = False  # it sets the draft's start and goal itself

    @property
    def options(self) -> tuple[Option, ...]:
        return self.own_options + self.modifiers + (STOREYS,)


def odd_sides(min_room: int, max_room: int) -> tuple[int, int]:
    """The shortest and the longest side of a room. Rooms lie on the lattice, so their sides are odd."""
    if min_room > max_room:
        raise Scene3DError(f"min_room must be at most max_room, which is {max_room}; got {min_room}")
    shortest = round_up_to_odd(min_room)
    return shortest, max(shortest, round_up_to_odd(max_room - 1))


def round_up_to_odd(number: int) -> int:
    return number if number % 2 else number + 1
