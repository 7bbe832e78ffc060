"""A model that has been fitted to a cell, and the rules for standing it there."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh
from scene3d.color import RGB
from scene3d.themes.roles import ROLES
from scene3d.themes.roles import Role as Role

# The sides of a cell as bits. North is +z, towards row 0; a quarter turn of yaw takes each to the next.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
ALL_SIDES = NORTH | EAST | SOUTH | WEST

SIDE_NAMES = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}

# The pieces of joined walls, each with the sides that its arms reach in one of its turns.
PIECES = {
    "straight": EAST | WEST,
    "corner": EAST | SOUTH,
    "t": EAST | WEST | SOUTH,
    "crossing": ALL_SIDES,
    "end": EAST,
    "lone": 0,
}

STOREY_SHARES = 1.0, 0.25  # of their chance, for the first storey under a piece of scenery and for the second
OVER_THE_RIDGE = 0.14  # cells that scenery on a roof rises above it
OUTSIDE_ROWS = 1.0, 0.7, 0.4  # of its chance, for the scenery in each row of cells behind the outer walls
LONGEST_SPAN = 3  # cells between two blocks that scenery can link

Rotate = Literal["none", "quarter", "free", "facing"]
PropPlace = Literal["floor", "wall", "dead_end", "brook", "outfall"]
BROOK_ENDS = "brook", "outfall"  # the places of props at its head and at its foot
SceneryPlace = Literal[
    "wall", "corner", "outside", "tier", "storey", "span", "verge", "bridge", "landmark", "roof", "front", "spring"
]
Place = PropPlace | SceneryPlace
Sides = TypeVar("Sides", int, NDArray[Any])


def rotated_sides(sides: Sides, quarters: int) -> Sides:
    """The sides after so many quarter turns clockwise, from 0 to 3."""
    wrapped_round = sides >> (4 - quarters)
    return ((sides << quarters) | wrapped_round) & ALL_SIDES


@dataclass(frozen=True)
class Light:
    color: RGB  # sRGB
    position: tuple[float, float, float]  # in the prefab's space
    strength: float = 1.0
    reach: float = 3.0  # cells


@dataclass(frozen=True)
class Structure:
    """How a wall, a core, a pillar, a partition or a road takes up its cell and meets its neighbours."""

    fit: Literal["block", "panel", "joined", "lid", "bend"] = "block"
    inset: float = 0.0  # panel or pillar: how far behind its cell's face the origin stands
    is_link: bool = False  # core: a panel that stands between two walls
    arms: int = 0  # joined wall, road or brook: the sides that it reaches before it is turned
    thickness: float = 0.0  # joined: of its post and arms
    cover: float = 0.0  # wall, core or storey: the height up to which nothing is seen through it; 0 if see-through
    is_freestanding: bool = False  # panel: it has no core behind it, and goes on for a whole side
    is_rugged: bool = False  # block: it has crags
    corners: Literal["all", "inner", "outer"] = "all"  # pillar: those that it stands at
    on_floor: bool = False  # wall: it leaves some of its cell's ground bare, so a floor goes under it
    rise: float = 0.0  # tier or storey: how much higher it puts the scenery that stands on it
    holds_props: bool = True  # panel: False if its own decoration is where a prop would hang

    @property
    def is_straight(self) -> bool:
        return self.arms in (NORTH | SOUTH, EAST | WEST)

    @property
    def is_an_end(self) -> bool:
        return self.arms.bit_count() == 1

    @property
    def is_a_bend(self) -> bool:
        return self.arms.bit_count() == 2 and not self.is_straight

    @property
    def yaw_along_x(self) -> int:
        """That turns a straight piece to run from west to east."""
        return 0 if self.arms & EAST else 90

    def scaled(self, factor: float) -> "Structure":
        lengths = {name: getattr(self, name) * factor for name in ("inset", "thickness", "cover", "rise")}
        return replace(self, **lengths)


@dataclass(frozen=True, eq=False)
class Prefab:
    """Meshes in world units. The origin is the middle of the base, and the front faces -z (south).

    The base of a floor is its walking surface, and that of a ceiling is its underside. The origin of a joined
    wall is its post. A prop's origin is the centre of its floor cell or, on a wall, the foot of that wall's face.
    """

    name: str
    role: Role
    meshes: tuple[Mesh, ...] = field(repr=False)
    weight: float = 1.0
    style: str = ""  # those of one style are used together, a room at a time
    largest_room: int = 0  # floor: the most cells that a room of its style may have; 0 for any number
    every: int = 0  # on walls: it comes in a rhythm of so many cells, and not by chance
    rotate: Rotate = "none"
    structure: Structure = Structure()
    on: Place = "floor"
    chance: float = 0.0  # prop or scenery: the share of its places that it takes
    is_solid: bool = False  # furniture: players and rays meet the box of its bounds
    light: Light | None = None
    source: Path | None = None
    corrections: tuple[str, ...] = ()  # what fitting did, in words

    def with_structure(self, **changes: Any) -> "Prefab":
        return replace(self, structure=replace(self.structure, **changes))

    def with_meshes(self, meshes: tuple[Mesh, ...]) -> "Prefab":
        """The prefab itself, if they are its own or there are none."""
        return self if meshes in (self.meshes, ()) else replace(self, meshes=meshes)

    @property
    def is_partition(self) -> bool:
        """A thin wall that was put up while a room was furnished."""
        return self.role == "furniture" and self.structure.fit == "panel"

    @property
    def scenery_style(self) -> str:
        """Of the scenery that stands on it, if it is a wall. Panels of all styles share their cores."""
        return self.style if self.structure.fit == "block" else ""

    @cached_property
    def bounds(self) -> NDArray[np.float32]:
        """(2, 3): the low and the high corner."""
        points = np.concatenate([mesh.positions for mesh in self.meshes])
        return np.array([points.min(axis=0), points.max(axis=0)])

    @property
    def size(self) -> tuple[float, ...]:
        return tuple(round(length, 5) for length in np.ptp(self.bounds, axis=0).tolist())

    @property
    def use(self) -> str:
        """How it is placed, in a few words."""
        lit = ", lit" if self.light else ""
        if self.every:
            return f"every {self.every} cells of wall{lit}"
        if self.role in ("prop", "scenery"):
            return f"{self.chance:.0%} of {self.on.replace('_', ' ')}s{lit}"
        if self.role == "wall" and self.on == "corner":
            return f"at corners, weight {self.weight:g}"
        if self.role in ("wall", "floor", "ceiling"):
            tile = "brook" if self.on == "brook" else "road" if self.structure.arms else "tile"
            style = f", style {self.style}" if self.style else ""
            return f"{self.structure.fit if self.role == 'wall' else tile}, weight {self.weight:g}{style}"
        return ROLES[self.role].use

    @property
    def triangle_count(self) -> int:
        return sum(len(mesh.triangles) for mesh in self.meshes)
