"""Dresses the floor that is in no room: dead ends, corners, the sides of corridors and the edges of caves.

There are too many such cells to furnish one by one. A few stamps are furnished for each shape of surroundings, and
every cell takes one by chance, or the next if its first group would meet something fixed. Other groups give way.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.tile import FLOOR, WALL, Grid, Mask, count_sides
from scene3d.placement.dice import Dice
from scene3d.placement.furnishing.fixtures import Boxes, Fixtures
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.spots import TOUCH
from scene3d.placement.furnishing.stamps import RING, Ring, Stamps, place_of
from scene3d.placement.wishes import Wishes
from scene3d.themes.theme import Theme

VARIANTS = {"dead_end": 24, "corner": 12, "side": 16, "open": 12}
TRIES = 3

Indices = NDArray[np.intp]


def dress_passages(
    level: Level, theme: Theme, stamps: Stamps, fixtures: Fixtures, region: Region, in_rooms: Mask
) -> Furnished:
    """`in_rooms` has a ring of cells around the region."""
    store, tiles = stamps.store, level.window(region.grown(1))
    is_doorway = (count_sides(in_rooms) > 0) & (count_sides(tiles == FLOOR) == 2)
    is_free = ((tiles == FLOOR) & ~in_rooms & ~is_doorway & ~Wishes(level, theme, region).is_kept_clear)[1:-1, 1:-1]
    for cell in level.start, level.goal:
        is_free[Region.around(cell).clipped(region).within(region)] = False
    cells = np.argwhere(is_free)
    codes = _ring_codes(tiles, cells, with_corners=theme.has_joined_walls)

    chances, counts = np.zeros(3 ** len(RING)), np.zeros(3 ** len(RING), np.intp)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        use = store.rules.passages[place := place_of(_ring(code))]
        has_any = store.at_hand({**use.fills, **use.holds, **use.last})
        chances[code], counts[code] = use.chance * store.amount * bool(has_any), VARIANTS[place]
    dice = Dice(level.seed, "passage", cells + region[:2])
    waiting, variants = np.flatnonzero(dice.choice < chances[codes]), (dice.turn * counts[codes]).astype(np.intp)
    if not len(waiting):
        return Furnished.joined([])

    near, most, parts = _Near(fixtures.boxes, region, stamps.recess), max(VARIANTS.values()), []
    for attempt in range(TRIES):
        rings = codes[waiting]
        keys, which = np.unique(rings * most + (variants[waiting] + attempt) % counts[rings], return_inverse=True)
        made = [stamps.get(_ring(key // most), key % most) for key in keys.tolist()]
        sizes = np.array([len(stamp.boxes) for stamp in made])
        owners, rows = _spread((sizes.cumsum() - sizes)[which], sizes[which])
        homes = cells[waiting[owners]]
        mains = np.array([main for stamp in made for main in stamp.mains], np.intp)[rows]
        is_first, mains = mains == 0, mains + np.searchsorted(owners, owners)
        is_met = np.zeros(len(rows), bool)
        is_met[mains[near.meeting(np.concatenate([stamp.boxes for stamp in made])[rows], homes)]] = True
        is_barred = np.zeros(len(waiting), bool)
        is_barred[owners[is_met & is_first]] = attempt < TRIES - 1
        stands = ~is_barred[owners] & ~is_met[mains]
        pieces = Furnished.joined([stamp.pieces for stamp in made]).where(rows[stands])
        parts.append(pieces._replace(cells=homes[stands] + region[:2]))
        if not len(waiting := waiting[is_barred]):
            break
    return Furnished.joined(parts)


class _Near:
    """For each cell of a region, the fixed boxes that reach into it or into the recesses around it."""

    def __init__(self, boxes: Boxes, region: Region, recess: float) -> None:
        first = np.maximum(np.floor(boxes[:, 1::-1] - recess + TOUCH).astype(np.intp), region[:2])
        end = np.minimum(np.ceil(boxes[:, 3:1:-1] + recess - TOUCH).astype(np.intp), region[2:])
        heights, widths = (end - first).clip(0).T
        owners, nth = _spread(np.zeros_like(heights), heights * widths)
        rows, cols = first[owners].T + np.divmod(nth, widths[owners])
        self._width = region.shape[1]
        places = (rows - region.top) * self._width + cols - region.left
        self._counts = np.bincount(places, minlength=region.shape[0] * self._width)
        self._firsts = self._counts.cumsum() - self._counts
        corners = np.stack([cols, rows, cols, rows, 0 * rows, 0 * rows], axis=1)
        self._boxes = (boxes[owners] - corners)[places.argsort(kind="stable")]

    def meeting(self, boxes: Boxes, cells: Indices) -> Indices:
        """Which of these meet a fixed one. Each is measured from its cell, and that from the region's corner."""
        places = cells[:, 0] * self._width + cells[:, 1]
        owners, others = _spread(self._firsts[places], self._counts[places])
        for low, high in (4, 5), (0, 2), (1, 3):
            meets = boxes[owners, low] < self._boxes[others, high] - TOUCH
            meets &= boxes[owners, high] > self._boxes[others, low] + TOUCH
            owners, others = owners[meets], others[meets]
        return owners


def _ring_codes(tiles: Grid, cells: Indices, with_corners: bool) -> Indices:
    """The tiles around each cell as the digits of a number. Without their corners, those count as walls."""
    codes, (rows, cols) = np.zeros(len(cells), np.intp), cells.T + 1
    for number, (down, right) in enumerate(RING):
        is_told = with_corners or number % 2 == 0
        codes += 3**number * (tiles[rows + down, cols + right].astype(np.intp) if is_told else WALL)
    return codes


@cache
def _ring(code: int) -> Ring:
    return tuple(code // 3**number % 3 for number in range(len(RING)))


def _spread(firsts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Each index as often as its count says, and with it the numbers from its first on."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts + counts - counts.cumsum())[owners]
