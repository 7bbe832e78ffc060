"""Dresses the floor that is in no room: dead ends, corners, the sides of corridors and the edges of caves.

There are too many such cells to furnish one by one. A few stamps are furnished for each shape of surroundings, and
every cell takes one by chance, or the next if that would meet something fixed.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.tile import FLOOR, WALL, Grid, Mask, count_sides
from scene3d.placement.dice import Dice
from scene3d.placement.furnishing.fixtures import Boxes, Fixtures
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.stamps import RING, SLACK, Ring, Stamps, patches, place_of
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
    codes = _ring_codes(tiles, cells, with_corners=bool(theme.joint_width))

    chances, counts = np.zeros(3 ** len(RING)), np.zeros(3 ** len(RING), np.intp)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        use = store.rules.passages[place := place_of(_ring(code))]
        has_any = store.at_hand({**use.fills, **use.holds, **use.last})
        chances[code], counts[code] = use.chance * store.amount * bool(has_any), VARIANTS[place]
    dice = Dice(level.seed, "passage", cells + region[:2])
    waiting, variants = np.flatnonzero(dice.choice < chances[codes]), (dice.turn * counts[codes]).astype(np.intp)
    if not len(waiting):
        return Furnished.joined([])

    fixed, most, parts = _taken_patches(fixtures.boxes, region, stamps.recess), max(VARIANTS.values()), []
    for attempt in range(TRIES):
        rings, here = codes[waiting], cells[waiting]
        keys, which = np.unique(rings * most + (variants[waiting] + attempt) % counts[rings], return_inverse=True)
        made = [stamps.get(_ring(key // most), key % most) for key in keys.tolist()]
        is_clear = fixed[tuple(here.T)] & np.array([taken for _, taken in made], np.uint64)[which] == 0
        parts.append(_stamped([pieces for pieces, _ in made], which[is_clear], here[is_clear] + region[:2]))
        if not len(waiting := waiting[~is_clear]):
            break
    return Furnished.joined(parts)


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


def _stamped(stamps: list[Furnished], which: Indices, cells: Indices) -> Furnished:
    sizes = np.array([len(stamp.items) for stamp in stamps])
    owners, nth = _spread(sizes[which])
    pieces = Furnished.joined(stamps).where((sizes.cumsum() - sizes)[which[owners]] + nth)
    return pieces._replace(cells=cells[owners])


def _spread(counts: Indices) -> tuple[Indices, Indices]:
    """Each index as often as its count says, and which time that is."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def _taken_patches(boxes: Boxes, region: Region, recess: float) -> NDArray[np.uint64]:
    """[row, col]: the patches of each cell, with the recesses around it, that these boxes reach into."""
    first = np.maximum(np.floor(boxes[:, 1::-1] - recess + SLACK).astype(np.intp), region[:2])
    end = np.minimum(np.ceil(boxes[:, 3:1:-1] + recess - SLACK).astype(np.intp), region[2:])
    heights, widths = (end - first).clip(0).T
    owners, nth = _spread(heights * widths)
    rows, cols = first[owners].T + np.divmod(nth, widths[owners])
    left, top, right, bottom = boxes[owners, :4].T
    taken = np.zeros(region.shape, np.uint64)
    reached = patches(left - cols, top - rows, right - cols, bottom - rows, recess)
    np.bitwise_or.at(taken, (rows - region.top, cols - region.left), reached)
    return taken
