"""What a generator says about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from scene3d.generators.options import Option
from scene3d.level import Tile
from scene3d.level.checks import MOST_STOREYS

BORDER = Option("border", True, "keep a wall around the maze; with false, paths run along the edge")
BRAID = Option("braid", 0.0, "share of the dead ends that are opened into loops")
CORRIDOR = Option("corridor", 1, "width of the corridors, in cells", low=1, high=1000)
MASK = Option("mask", None, "a picture whose shape the level takes", holds=Path)
MOST_LOCKS = 100
LOCKS = Option("locks", 0, "locked doors on the way to the goal, each with a key before it", high=MOST_LOCKS)
COINS = Option("coins", 0, "coins to collect, in the dead ends first", high=10_000_000)
HANG_DOORS = Option("hang_doors", False, "hang a door in each doorway of a room")
REMOVE_LONE_WALLS = Option("remove_lone_walls", True, "turn walls with floor on all four sides into floor")

STOREYS = Option("storeys", 1, "levels, one above another, that are joined by stairs", low=1, high=MOST_STOREYS)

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
    before: Tile = Tile.WALL  # what stays on the cells that touch no floor
    keeps_to_mask: bool = False  # it can carve inside any rim; otherwise a whole level is carved, then cut to shape
    origin: Literal["start", "goal"] | None = None  # the end that lies on the first cell dug, unless it is given
    sets_ends: bool = False  # it puts both in the draft

    @property
    def options(self) -> tuple[Option, ...]:
        return self.own_options + self.modifiers + (STOREYS,)
