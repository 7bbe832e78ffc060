"""One furnished cell of a passage, to be used wherever the surroundings are the same."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import FLOOR, WALL
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.fixtures import GridBoxes
from scene3d.placement.furnishing.floor_plan import LANE, FloorPlan
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.outline import Outline, WallLayout
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Spot, grown, spanning
from scene3d.placement.style_map import CAVE
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.theme import Theme

RING = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)  # clockwise from the north
MIDDLE = 1.5  # of the window of 3 x 3 cells in which a template is furnished
TRIES = 5  # of a passage's fills
WITHOUT_WALLS = dict.fromkeys(("wall", "corner", "edges", "middle"), "anywhere")


class Place(NamedTuple):
    """How a sort of cell is dressed."""

    is_on_the_way: bool = True  # so its middle stays free
    has_a_doorstep: bool = False
    bare_weight: float = 1.5  # of leaving it bare, so that a kit with one piece that fits does not have it everywhere
    instead: Mapping[str, str] = {}  # patterns that take the place of others


PLACES = {
    # What is in a dead end faces whoever comes.
    "dead_end": Place(
        is_on_the_way=False, has_a_doorstep=True, bare_weight=0, instead={"wall": "head", "anywhere": "middle"}
    ),
    "clearing": Place(is_on_the_way=False, instead=WITHOUT_WALLS),
    "corner": Place(),
    "side": Place(),
    "open": Place(),
}

Ring = tuple[int, ...]  # the tiles around a cell
CLEARING: Ring = (FLOOR,) * len(RING)


class Template(NamedTuple):
    pieces: FurnitureArrays
    boxes: GridBoxes  # of each piece, as if it were the cell 0, 0
    mains: list[int]  # for each piece, the index of its group's main piece


_BARE = Template(FurnitureArrays.joined([]), np.empty((0, 6)), [])


class Templates:
    """Those of one theme, made when they are first needed."""

    def __init__(self, theme: Theme, inventory: Inventory, in_caves: bool) -> None:
        self.inventory, self._layout = inventory, WallLayout.of(theme)
        self.recess = theme.wall_recess
        self._walls = [wall for wall in inventory.plain_walls if in_caves or wall.style != CAVE]
        reaches = (
            float(np.abs(pillar.bounds[:, ::2]).max()) - pillar.structure.inset for pillar in theme.of_role("pillar")
        )
        self._pillar = round(max(reaches, default=0) / theme.cell_size, 4)
        self._outlines: dict[Ring, Outline] = {}
        self._made: dict[tuple[Ring, bool, int], dict[Spot, Spot]] = {}
        self._rotated: dict[tuple[Ring, bool, int], Template] = {}

    def get(self, ring: Ring, is_road: bool, variant: int) -> Template:
        """Rings that differ only by a rotation share their templates."""
        if (ring, is_road, variant) not in self._rotated:
            rotations = [_rotated_back(ring, quarters) for quarters in range(4)]
            canonical = max(rotations)
            key, quarters = (canonical, is_road, variant), rotations.index(canonical)
            if key not in self._made:
                self._made[key] = self._furnish(*key)
            self._rotated[ring, is_road, variant] = _template(self._made[key], quarters) if self._made[key] else _BARE
        return self._rotated[ring, is_road, variant]

    def _furnish(self, ring: Ring, is_road: bool, variant: int) -> dict[Spot, Spot]:
        inventory, name = self.inventory, place_of(ring)
        place, use = PLACES[name], inventory.rules.passages[name]
        plan = self._empty_plan(ring, place, is_road)
        broadest = 0.5 + self.recess - LANE if place.is_on_the_way else np.inf
        furnisher = Furnisher(plan, Rng("passage", *ring, variant), broadest)
        untried: dict[str | None, float] = {None: place.bare_weight}
        untried.update(inventory.available(use.fills).items())
        for _ in range(min(TRIES, len(untried) - 1)):
            fill = furnisher.rng.weighted_choice(untried)
            if fill is None or arrange(furnisher, fill, 1, instead=place.instead):
                break
            del untried[fill]
        for extra, amount in inventory.available({**use.holds, **use.last}).items():
            arrange(furnisher, extra, amount, instead={} if plan.outline.faces else WITHOUT_WALLS)
        return plan.spots

    def _empty_plan(self, ring: Ring, place: Place, is_road: bool) -> FloorPlan:
        outline, inventory = self._outline(ring), self.inventory
        plan = FloorPlan(outline, inventory, inventory.relief(self._walls))
        ways = outline.openings if place.is_on_the_way else []
        plan.keep_open(ways, outline.openings if place.has_a_doorstep else [], [])
        for x, z in (face.point(0, 0) for face in outline.faces if face.left_corner and self._pillar > 0):
            plan.taken.append((x - self._pillar, z - self._pillar, x + self._pillar, z + self._pillar, 0, np.inf))
        if is_road:
            plan.roads += [grown(spanning((x, z), (MIDDLE, MIDDLE)), 0.5 - inventory.verge) for x, z, _, _ in ways]
        return plan

    def _outline(self, ring: Ring) -> Outline:
        if ring not in self._outlines:
            tiles, inside = np.full((3, 3), FLOOR, np.uint8), np.pad([[True]], 1)
            tiles[tuple(np.transpose(RING) + 1)] = ring
            self._outlines[ring] = Outline(tiles, inside, self._layout)
        return self._outlines[ring]


def _template(made: dict[Spot, Spot], quarters: int) -> Template:
    spots = [spot.moved(-MIDDLE, -MIDDLE, 0).moved(MIDDLE, MIDDLE, 90 * quarters) for spot in made]
    pieces = FurnitureArrays.of(spots, [(1, 1)] * len(spots), Region.around((0, 0), 1))
    boxes = np.array([_on_the_grid(spot) for spot in spots])
    order = list(made)
    return Template(pieces, boxes, [order.index(main) for main in made.values()])


def _on_the_grid(spot: Spot) -> tuple[float, ...]:
    """Its box as a row of `GridBoxes`, with the middle cell of the 3 x 3 window as the cell 0, 0."""
    left, front, right, back, low, high = spot.box
    return left - 1, 2 - back, right - 1, 2 - front, low, high


def place_of(ring: Ring) -> str:
    north, east, south, west = (tile == WALL for tile in ring[::2])
    if ring == CLEARING:
        return "clearing"
    if ring[::2].count(FLOOR) == 1:
        return "dead_end"
    if (north or south) and (east or west):
        return "corner"
    return "side" if north or east or south or west else "open"


def _rotated_back(ring: Ring, quarters: int) -> Ring:
    return ring[2 * quarters :] + ring[: 2 * quarters]
