"""One furnished cell of a passage, to be used wherever the surroundings are the same."""

from typing import NamedTuple

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import FLOOR, WALL
from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.fixtures import Boxes
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.ground import Ground
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.plan import LANE, Plan
from scene3d.placement.furnishing.spots import Spot, around, grown
from scene3d.placement.quarters import CAVE
from scene3d.placement.sides import ALL_SIDES
from scene3d.themes.furniture.store import Store
from scene3d.themes.theme import Theme

RING = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)  # clockwise from the north
IN_A_DEAD_END = {"wall": "head", "anywhere": "middle"}  # what is there faces whoever comes
HALF_A_ROAD = 0.27  # cells
TRIES = 5  # of a passage's fills
NOTHING = 1.5  # its weight among those, so that a kit with one piece that fits does not have it everywhere

Ring = tuple[int, ...]  # the tiles around a cell


class Stamp(NamedTuple):
    pieces: Furnished
    boxes: Boxes  # of each piece, as if it were the cell 0, 0
    mains: list[int]  # for each piece, the index of the one that it stands or falls with


class Stamps:
    """Those of one theme, made when they are first drawn."""

    def __init__(self, theme: Theme, store: Store, in_caves: bool) -> None:
        self.store, self._theme = store, theme
        self.recess = theme.wall_recess
        self._walls = [wall for wall in store.plain_walls if in_caves or wall.style != CAVE]
        reaches = (
            float(np.abs(pillar.bounds[:, ::2]).max()) - pillar.structure.inset for pillar in theme.of_role("pillar")
        )
        self._pillar = round(max(reaches, default=0) / theme.cell_size, 4)
        self._has_roads = any(
            floor.structure.arms for floor in theme.of_role("floor") if floor.structure.arms != ALL_SIDES
        )
        self._grounds: dict[Ring, Ground] = {}
        self._made: dict[tuple[Ring, int], dict[Spot, Spot]] = {}
        self._turned: dict[tuple[Ring, int], Stamp] = {}

    def get(self, ring: Ring, variant: int) -> Stamp:
        """Rings that differ by a turn share their stamps."""
        if (ring, variant) not in self._turned:
            turns = max(range(4), key=lambda turns: _turned_back(ring, turns))
            key = _turned_back(ring, turns), variant
            if key not in self._made:
                self._made[key] = self._furnish(*key)
            made = self._made[key]
            spots = [spot.moved(-1.5, -1.5, 0).moved(1.5, 1.5, 90 * turns) for spot in made]
            boxes = [
                (left - 1, 2 - back, right - 1, 2 - front, *ys)
                for left, front, right, back, *ys in (spot.box for spot in spots)
            ]
            pieces = Furnished.of(spots, [(1, 1)] * len(spots), Region(-1, -1, 2, 2))
            self._turned[ring, variant] = Stamp(
                pieces, np.array(boxes).reshape(-1, 6), [*map(list(made).index, made.values())]
            )
        return self._turned[ring, variant]

    def _furnish(self, ring: Ring, variant: int) -> dict[Spot, Spot]:
        """Only in a dead end may the middle of the cell be barred."""
        store, place, ground = self.store, place_of(ring), self._ground(ring)
        plan = Plan(ground, store, store.relief(self._walls))
        is_dead_end = place == "dead_end"
        plan.keep_open([] if is_dead_end else ground.mouths, ground.mouths * is_dead_end, [])
        for x, z in (face.point(0, 0) for face in ground.faces if face.left_corner and self._pillar > 0):
            plan.taken.append((x - self._pillar, z - self._pillar, x + self._pillar, z + self._pillar, 0, np.inf))
        if self._has_roads:
            ways = (around([(x, z, x, z), (1.5, 1.5, 1.5, 1.5)]) for x, z, _, _ in ground.mouths)
            plan.roads += [grown(way, HALF_A_ROAD) for way in ways if not is_dead_end]
        broadest = np.inf if is_dead_end else 0.5 + self.recess - LANE
        furnisher, use = Furnisher(plan, Chance("passage", *ring, variant), broadest), store.rules.passages[place]
        left = {"": NOTHING * (not is_dead_end), **store.at_hand(use.fills)}
        for _ in range(min(TRIES, len(left) - 1)):
            name = furnisher.chance.by_weight(left)
            if not name or arrange(furnisher, name, 1, instead=IN_A_DEAD_END if is_dead_end else {}):
                break
            del left[name]
        for name, amount in store.at_hand({**use.holds, **use.last}).items():
            arrange(furnisher, name, amount)
        return plan.spots

    def _ground(self, ring: Ring) -> Ground:
        if ring not in self._grounds:
            tiles, inside = np.full((3, 3), FLOOR, np.uint8), np.pad([[True]], 1)
            tiles[tuple(np.transpose(RING) + 1)] = ring
            self._grounds[ring] = Ground(tiles, inside, self._theme)
        return self._grounds[ring]


def place_of(ring: Ring) -> str:
    north, east, south, west = (tile == WALL for tile in ring[::2])
    if ring[::2].count(FLOOR) == 1:
        return "dead_end"
    if (north or south) and (east or west):
        return "corner"
    return "side" if north or east or south or west else "open"


def _turned_back(ring: Ring, turns: int) -> Ring:
    return ring[2 * turns :] + ring[: 2 * turns]
