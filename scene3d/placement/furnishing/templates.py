"""One furnished cell of a passage, to be used wherever the surroundings are the same."""

from typing import NamedTuple

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import FLOOR, WALL
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.fixtures import Boxes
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
# The places whose middle may be barred, and the patterns that they take in place of others.
BARRED = {
    "dead_end": {"wall": "head", "anywhere": "middle"},  # what is there faces whoever comes
    "clearing": dict.fromkeys(("wall", "corner", "edges", "middle"), "anywhere"),  # it has no walls
}
MIDDLE = 1.5  # of the window of 3 x 3 cells in which a template is furnished
TRIES = 5  # of a passage's fills
NOTHING = 1.5  # the weight of leaving it bare, so that a kit with one piece that fits does not have it everywhere

Ring = tuple[int, ...]  # the tiles around a cell
CLEARING: Ring = (FLOOR,) * len(RING)


class Template(NamedTuple):
    pieces: FurnitureArrays
    boxes: Boxes  # of each piece, as if it were the cell 0, 0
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
            quarters = max(range(4), key=lambda quarters: _rotated_back(ring, quarters))
            key = _rotated_back(ring, quarters), is_road, variant
            if key not in self._made:
                self._made[key] = self._furnish(*key)
            self._rotated[ring, is_road, variant] = _template(self._made[key], quarters) if self._made[key] else _BARE
        return self._rotated[ring, is_road, variant]

    def _furnish(self, ring: Ring, is_road: bool, variant: int) -> dict[Spot, Spot]:
        inventory, place, outline = self.inventory, place_of(ring), self._outline(ring)
        plan = FloorPlan(outline, inventory, inventory.relief(self._walls))
        may_be_barred = place in BARRED
        if may_be_barred:
            plan.keep_open([], outline.openings if place == "dead_end" else [], [])
        else:
            plan.keep_open(outline.openings, [], [])
        for x, z in (face.point(0, 0) for face in outline.faces if face.left_corner and self._pillar > 0):
            plan.taken.append((x - self._pillar, z - self._pillar, x + self._pillar, z + self._pillar, 0, np.inf))
        if is_road and not may_be_barred:
            half = 0.5 - inventory.verge
            plan.roads += [grown(spanning((x, z), (MIDDLE, MIDDLE)), half) for x, z, _, _ in outline.openings]
        broadest = np.inf if may_be_barred else 0.5 + self.recess - LANE
        furnisher, use = Furnisher(plan, Rng("passage", *ring, variant), broadest), inventory.rules.passages[place]
        left: dict[str | None, float] = {None: 0 if place == "dead_end" else NOTHING}
        left.update(inventory.available(use.fills).items())
        instead = BARRED.get(place, {})
        for _ in range(min(TRIES, len(left) - 1)):
            name = furnisher.rng.weighted_choice(left)
            if name is None or arrange(furnisher, name, 1, instead=instead):
                break
            del left[name]
        for name, amount in inventory.available({**use.holds, **use.last}).items():
            arrange(furnisher, name, amount, instead={} if outline.faces else BARRED["clearing"])
        return plan.spots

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
    """Its box as a row of `Boxes`, with the middle cell of the 3 x 3 window as the cell 0, 0."""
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
