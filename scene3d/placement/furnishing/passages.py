"""Dresses the floor that is in no room: dead ends, corners, the sides of corridors and the edges of caves.

There are too many such cells to furnish one by one. A few templates are furnished for each shape of surroundings, and
every cell copies one at random. If the template's first group would hit a fixture, the cell tries the next template.
Any other group that would is left out.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.tile import FLOOR, WALL, Grid, Mask, count_sides
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.clearings import clearings
from scene3d.placement.furnishing.first_views import UP_TO_THE_EYES
from scene3d.placement.furnishing.fixtures import Fixtures, GridBoxes
from scene3d.placement.furnishing.floor_plan import FLAT_ON_A_WALL
from scene3d.placement.furnishing.spots import TOUCH
from scene3d.placement.furnishing.templates import CLEARING, RING, Ring, Templates, place_of
from scene3d.placement.overrides import Overrides
from scene3d.placement.ranges import expand_ranges
from scene3d.placement.sides import INNER, STEPS
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.theme import Theme

VARIANTS = {"dead_end": 24, "corner": 12, "side": 16, "open": 12, "clearing": 24}
TRIES = 3
# Open floor that is no clearing is dressed as a crossing of corridors is, so that its lanes stay free.
CROSSING = (FLOOR, WALL) * 4
TILE_KINDS = 3  # the base in which a ring of tiles is written as one number, its code
RING_CODES = TILE_KINDS ** len(RING)
KEY_SHAPE = RING_CODES, 2, max(VARIANTS.values())  # of a template: its ring, whether it is a road, its variant

Indices = NDArray[np.intp]


def dress_passages(
    level: Level, theme: Theme, templates: Templates, fixtures: Fixtures, region: Region, in_rooms: Mask
) -> FurnitureArrays:
    """`in_rooms` has a ring of cells around the region."""
    inventory, tiles = templates.inventory, level.window(region.grown(1))
    is_doorway = (count_sides(in_rooms) > 0) & (count_sides(tiles == FLOOR) == 2)
    is_open = (tiles == FLOOR) & ~in_rooms & ~Overrides(level, theme, region).is_kept_clear
    is_free = (is_open & ~is_doorway)[INNER]
    for cell in level.start, level.goal:
        is_free[region.at_cell(cell)] = False
    cells = np.argwhere(is_free)
    codes = _ring_codes(tiles, cells, with_corners=theme.has_joined_walls)
    codes[codes == _code_of(CLEARING)] = _code_of(CROSSING)
    codes[clearings(level, region, is_open)[tuple(cells.T)]] = _code_of(CLEARING)

    is_road = np.zeros(region.shape, bool)
    if theme.has_joined_roads:
        is_road[region.at(np.array(fixtures.roads_in(region), np.intp).reshape(-1, 2))] = True
    are_roads = is_road[tuple(cells.T)]

    chances, counts = _chances_and_variant_counts(inventory, codes)
    hashes = CellHash(level.seed, "passage", cells + region[:2])
    waiting = np.flatnonzero(hashes.choice < chances[codes])  # the cells that are still to be dressed
    variants = (hashes.rotation * counts[codes]).astype(np.intp)
    if not len(waiting):
        return FurnitureArrays.joined([])

    fixed = _FixturesByCell(np.vstack([fixtures.boxes, _first_view(level, inventory)]), region, templates.recess)
    parts = []
    for attempt in range(TRIES):
        rings = codes[waiting]
        wanted = rings, are_roads[waiting], (variants[waiting] + attempt) % counts[rings]
        keys, which = np.unique(np.ravel_multi_index(wanted, KEY_SHAPE), return_inverse=True)
        distinct = np.transpose(np.unravel_index(keys, KEY_SHAPE)).tolist()
        made = [templates.get(_ring(code), bool(on_a_road), variant) for code, on_a_road, variant in distinct]

        # From here on there is a row for each piece. Its owner is its cell's index in `waiting`.
        sizes = np.array([len(template.boxes) for template in made])
        owners, rows = expand_ranges((sizes.cumsum() - sizes)[which], sizes[which])
        homes = cells[waiting[owners]]
        mains = np.array([main for template in made for main in template.mains], np.intp)[rows]
        in_first_group = mains == 0
        mains += np.searchsorted(owners, owners)  # from an index in the template to a row

        is_hit = np.zeros(len(rows), bool)  # for main pieces: whether any piece of the group hits a fixture
        is_hit[mains[fixed.overlapping(np.concatenate([template.boxes for template in made])[rows], homes)]] = True
        tries_again = np.zeros(len(waiting), bool)
        tries_again[owners[is_hit & in_first_group]] = attempt < TRIES - 1
        is_kept = ~tries_again[owners] & ~is_hit[mains]
        pieces = FurnitureArrays.joined([template.pieces for template in made]).where(rows[is_kept])
        parts.append(pieces._replace(cells=homes[is_kept] + region[:2]))
        waiting = waiting[tries_again]
        if not len(waiting):
            break
    return FurnitureArrays.joined(parts)


def _first_view(level: Level, inventory: Inventory) -> GridBoxes:
    """The air at eye level in the cells beside the start. A lamp post there would fill the first picture."""
    top, left = (level.start + STEPS).T + FLAT_ON_A_WALL
    size, low = 1 - 2 * FLAT_ON_A_WALL, UP_TO_THE_EYES * inventory.person
    return np.stack(np.broadcast_arrays(left, top, left + size, top + size, low, inventory.person), axis=1)


def _chances_and_variant_counts(inventory: Inventory, codes: Indices) -> tuple[NDArray[np.float64], Indices]:
    """Two tables that are indexed by a ring's code, and filled in for these codes."""
    chances, counts = np.zeros(RING_CODES), np.zeros(RING_CODES, np.intp)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        use = inventory.rules.passages[place := place_of(_ring(code))]
        counts[code] = VARIANTS[place]
        if inventory.available({**use.fills, **use.holds, **use.last}):
            chances[code] = use.chance * inventory.amount
    return chances, counts


class _FixturesByCell:
    """For each cell of a region, the fixed boxes that reach into it or into the recesses around it."""

    def __init__(self, boxes: GridBoxes, region: Region, recess: float) -> None:
        top_left, bottom_right = boxes[:, [1, 0]], boxes[:, [3, 2]]
        first = np.maximum(np.floor(top_left - recess + TOUCH).astype(np.intp), region[:2])
        end = np.minimum(np.ceil(bottom_right + recess - TOUCH).astype(np.intp), region[2:])
        heights, widths = (end - first).clip(0).T
        owners, nth = expand_ranges(np.zeros_like(heights), heights * widths)
        rows, cols = first[owners].T + np.divmod(nth, widths[owners])
        self._width = region.shape[1]
        places = (rows - region.top) * self._width + cols - region.left
        self._counts = np.bincount(places, minlength=region.shape[0] * self._width)
        self._firsts = self._counts.cumsum() - self._counts
        corners = np.stack([cols, rows, cols, rows, 0 * rows, 0 * rows], axis=1)
        self._boxes = (boxes[owners] - corners)[places.argsort(kind="stable")]

    def overlapping(self, boxes: GridBoxes, cells: Indices) -> Indices:
        """Which of these meet a fixed one. Each is measured from its cell, and that from the region's corner."""
        places = cells[:, 0] * self._width + cells[:, 1]
        owners, others = expand_ranges(self._firsts[places], self._counts[places])
        for low, high in (4, 5), (0, 2), (1, 3):  # the columns for y, x and z
            overlaps = boxes[owners, low] < self._boxes[others, high] - TOUCH
            overlaps &= boxes[owners, high] > self._boxes[others, low] + TOUCH
            owners, others = owners[overlaps], others[overlaps]
        return owners


def _ring_codes(tiles: Grid, cells: Indices, with_corners: bool) -> Indices:
    """The code of the tiles around each cell. Unless `with_corners`, diagonals are wall."""
    codes, (rows, cols) = np.zeros(len(cells), np.intp), cells.T + 1
    for number, (down, right) in enumerate(RING):
        is_read = with_corners or not (down and right)
        codes += TILE_KINDS**number * (tiles[rows + down, cols + right].astype(np.intp) if is_read else WALL)
    return codes


def _code_of(ring: Ring) -> int:
    return sum(tile * TILE_KINDS**number for number, tile in enumerate(ring))


@cache
def _ring(code: int) -> Ring:
    return tuple(code // TILE_KINDS**number % TILE_KINDS for number in range(len(RING)))
