"""Dresses the floor that is in no room: dead ends, corners, the sides of corridors and the edges of caves.

There are too many such cells to furnish one by one. A few stamps are furnished for each shape of surroundings, and
every cell takes one by chance, unless that would meet something fixed.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.tile import FLOOR, WALL, Mask
from scene3d.placement.dice import Dice
from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.ground import Ground
from scene3d.placement.furnishing.obstacles import Boxes, obstacles
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.plan import Plan
from scene3d.placement.furnishing.spots import Spot
from scene3d.placement.instancer import place_fixed
from scene3d.placement.layout import Layout
from scene3d.placement.wishes import Wishes
from scene3d.themes.furniture.store import Store
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

RING = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)  # clockwise from the north
VARIANTS = {"dead_end": 24, "corner": 12, "side": 16, "open": 8}
PATCHES = 8  # across a cell, each way: the ground that is taken is the bits of one number
TRIES = 3

Ring = tuple[int, ...]  # the tiles around a cell


class Stamps:
    """Those of one theme, made when they are first drawn."""

    def __init__(self, store: Store, walls: list[Prefab], joint_width: float) -> None:
        self._store, self._walls, self._joint_width = store, walls, joint_width
        self.recess = (1 - joint_width) / 2 if joint_width else 0.0
        self._grounds: dict[Ring, Ground] = {}
        self._made: dict[tuple[Ring, int], list[Spot]] = {}
        self._turned: dict[tuple[Ring, int], tuple[Furnished, int]] = {}

    def get(self, ring: Ring, variant: int) -> tuple[Furnished, int]:
        """Its pieces, and the patches that they take."""
        if (ring, variant) not in self._turned:
            turns = max(range(4), key=lambda turns: _turned_back(ring, turns)[::2] + _turned_back(ring, turns))
            if _turned_back(ring, 2) == ring:
                turns += variant % 2 * 2
            spots = [spot.moved(1.5, 1.5, 90 * turns) for spot in self._spots(_turned_back(ring, turns % 4), variant)]
            boxes = np.array([spot.box for spot in spots]).reshape(-1, 6) - 1
            taken = _patches(boxes[:, 0], 1 - boxes[:, 3], boxes[:, 2], 1 - boxes[:, 1], self.recess)
            pieces = Furnished.of(spots, [(1, 1)] * len(spots), Region.around((0, 0), 1))
            self._turned[ring, variant] = pieces, int(np.bitwise_or.reduce(taken))
        return self._turned[ring, variant]

    def _spots(self, ring: Ring, variant: int) -> list[Spot]:
        """From the middle of the cell."""
        if (ring, variant) not in self._made:
            store, place, ground = self._store, place_of(ring), self._ground(ring)
            plan = Plan(ground, store, store.relief(self._walls))
            plan.keep_open([] if place == "dead_end" else ground.mouths, [], [])
            furnisher = Furnisher(plan, Chance("passage", *ring, variant))
            use = store.rules.passages[place]
            left = store.at_hand(use.fills)
            for _ in range(TRIES):
                if not left or arrange(furnisher, name := furnisher.chance.by_weight(left), 1):
                    break
                del left[name]
            for name, amount in store.at_hand({**use.holds, **use.last}).items():
                arrange(furnisher, name, amount)
            self._made[ring, variant] = [spot.moved(-1.5, -1.5, 0) for spot in plan.spots]
        return self._made[ring, variant]

    def _ground(self, ring: Ring) -> Ground:
        if ring not in self._grounds:
            tiles, inside = np.full((3, 3), FLOOR, np.uint8), np.pad([[True]], 1)
            tiles[tuple(np.transpose(RING) + 1)] = ring
            self._grounds[ring] = Ground(tiles, inside, self._joint_width)
        return self._grounds[ring]


def place_of(ring: Ring) -> str:
    north, east, south, west = (tile == WALL for tile in ring[::2])
    if ring[::2].count(FLOOR) == 1:
        return "dead_end"
    if (north or south) and (east or west):
        return "corner"
    return "side" if north or east or south or west else "open"


def dress_passages(
    level: Level, theme: Theme, store: Store, stamps: Stamps, region: Region, in_rooms: Mask
) -> Furnished:
    tiles = level.window(region.grown(1))
    is_free = (tiles[1:-1, 1:-1] == FLOOR) & ~in_rooms & ~Wishes(level, theme, region).is_kept_clear[1:-1, 1:-1]
    for cell in level.start, level.goal:
        is_free[Region.around(cell).clipped(region).within(region)] = False
    rows, cols = np.nonzero(is_free)
    codes = np.zeros(len(rows), np.intp)
    for number, (down, right) in enumerate(RING):  # walls that fill their cells may stand out at any corner
        is_told = theme.joint_width or number % 2 == 0
        codes += 3**number * (tiles[rows + 1 + down, cols + 1 + right].astype(np.intp) if is_told else WALL)

    chances, counts = np.zeros(3 ** len(RING)), np.zeros(3 ** len(RING), np.intp)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        place = place_of(_ring(code))
        use = store.rules.passages[place]
        has_any = store.at_hand({**use.fills, **use.holds, **use.last})
        chances[code], counts[code] = use.chance * store.amount * bool(has_any), VARIANTS[place]
    cells = np.stack([rows, cols], axis=1) + region[:2]
    dice = Dice(level.seed, "passage", cells)
    is_drawn = dice.choice < chances[codes]
    if not is_drawn.any():
        return Furnished.joined([])
    most = max(VARIANTS.values())
    keys, which = np.unique((codes * most + (dice.turn * counts[codes]).astype(np.intp))[is_drawn], return_inverse=True)
    made = [stamps.get(_ring(key // most), key % most) for key in keys.tolist()]

    boxes, _ = obstacles(place_fixed(level, theme, region.grown(2)), store, Layout(level, theme))
    fixed = _taken_patches(boxes, region, stamps.recess)[rows[is_drawn], cols[is_drawn]]
    is_clear = fixed & np.array([taken for _, taken in made], np.uint64)[which] == 0
    return _stamped([pieces for pieces, _ in made], which[is_clear], cells[is_drawn][is_clear])


@cache
def _ring(code: int) -> Ring:
    return tuple(code // 3**number % 3 for number in range(len(RING)))


def _turned_back(ring: Ring, turns: int) -> Ring:
    return ring[2 * turns :] + ring[: 2 * turns]


def _stamped(stamps: list[Furnished], which: NDArray[np.intp], cells: NDArray[np.intp]) -> Furnished:
    sizes = np.array([len(stamp.items) for stamp in stamps])
    owners, nth = _spread(sizes[which])
    pieces = Furnished.joined(stamps).where((sizes.cumsum() - sizes)[which[owners]] + nth)
    return pieces._replace(cells=cells[owners])


def _spread(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each index as often as its count says, and which time that is."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def _taken_patches(boxes: Boxes, region: Region, recess: float) -> NDArray[np.uint64]:
    """[row, col]: the patches of each cell, with the recesses around it, that these boxes reach into."""
    first = np.maximum(np.floor(boxes[:, 1::-1] - recess + 1e-3).astype(np.intp), region[:2])
    end = np.minimum(np.ceil(boxes[:, 3:1:-1] + recess - 1e-3).astype(np.intp), region[2:])
    heights, widths = (end - first).clip(0).T
    owners, nth = _spread(heights * widths)
    rows, cols = first[owners].T + np.divmod(nth, widths[owners])
    left, top, right, bottom = boxes[owners, :4].T
    taken = np.zeros(region.shape, np.uint64)
    patches = _patches(left - cols, top - rows, right - cols, bottom - rows, recess)
    np.bitwise_or.at(taken, (rows - region.top, cols - region.left), patches)
    return taken


def _patches(left: Boxes, top: Boxes, right: Boxes, bottom: Boxes, recess: float) -> NDArray[np.uint64]:
    def bits(low: Boxes, high: Boxes, step: int) -> NDArray[np.uint64]:
        before = np.array([sum(1 << step * bit for bit in range(count)) for count in range(PATCHES + 1)], np.uint64)
        first, end = ((edge + recess) / (1 + 2 * recess) * PATCHES for edge in (low + 1e-3, high - 1e-3))
        return before[np.ceil(end).astype(int).clip(0, PATCHES)] & ~before[np.floor(first).astype(int).clip(0, PATCHES)]

    return bits(left, right, 1) * bits(top, bottom, PATCHES)
