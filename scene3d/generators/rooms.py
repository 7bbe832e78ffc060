"""Rooms joined by maze corridors: scatter rooms, fill the rest with maze, open doors, and trim the dead ends."""

import numpy as np

from scene3d.generators import growing_tree
from scene3d.generators.draft import Draft
from scene3d.generators.generator import COMMON, HANG_DOORS, MAX_ROOM, MIN_ROOM, Generator, odd_sides
from scene3d.generators.joining import join_regions
from scene3d.generators.options import Option
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.tile import FLOOR, WALL, Mask, count_sides, rectangles

_TRIES_PER_ROOM = 12


def carve(draft: Draft, *, min_room: int, max_room: int, fill: float, doors: float, trim: float) -> None:
    draft.run(_scatter, *odd_sides(min_room, max_room), int(fill * draft.grid.size))
    rooms = draft.grid == FLOOR
    areas = rectangles(rooms)
    draft.rooms = GivenRooms(areas, np.arange(len(areas)))
    growing_tree.carve(draft, newest=1)
    join_regions(draft)
    _add_doors(draft, rooms, doors)
    floor = draft.grid == FLOOR
    ends = np.flatnonzero(floor & (count_sides(floor) == 1) & draft.random_mask(trim))
    _trim.run(floor, rooms, draft.width, ends, cells=floor.size, label="trimming", total=len(ends))
    draft.keep(floor)


@Kernel
def _scatter(grid: Array, log: Array, width: int, rng: Array, shortest: int, longest: int, wanted: int) -> KernelRun:
    """Dig rooms at random until `wanted` cells are floor. Any two leave a lane for a corridor between them."""
    height, size_count = len(grid) // width, (longest - shortest) // 2 + 1
    for attempt in range(1 + _TRIES_PER_ROOM * wanted // (shortest * longest)):
        rows = min(shortest + 2 * random_below(rng, size_count), height - 2)
        cols = min(shortest + 2 * random_below(rng, size_count), width - 2)
        top, left = 1 + 2 * random_below(rng, (height - rows) // 2), 1 + 2 * random_below(rng, (width - cols) // 2)
        free = True
        for row in range(max(top - 2, 1), min(top + rows + 2, height), 2):
            for col in range(max(left - 2, 1), min(left + cols + 2, width), 2):
                free = free and grid[row * width + col] != FLOOR
        if free:
            middle = (top + rows // 2) * width + left + cols // 2
            dig(grid, log, middle)  # first, as the goal lies on the first cell dug
            for row in range(top, top + rows):
                for cell in range(row * width + left, row * width + left + cols):
                    if cell != middle:
                        dig(grid, log, cell)
        if log[0] >= wanted:
            break
        if attempt % YIELD_EVERY == 0:
            yield log[0]


def _add_doors(draft: Draft, rooms: Mask, chance: float) -> None:
    places = (draft.grid == WALL) & (count_sides(rooms) == 1) & draft.random_mask(chance)
    places[::2, ::2] = False  # the posts
    draft.dig(np.flatnonzero(places))


@Kernel
def _trim(floor: Array, rooms: Array, width: int, ends: Array) -> KernelRun:
    """Take each of these dead ends out of `floor`, back to its junction or room."""
    for done in range(len(ends)):
        cell = ends[done]
        while floor[cell] and not rooms[cell]:
            exits, way_out = 0, cell
            for beside in (cell - width, cell + 1, cell + width, cell - 1):
                if floor[beside]:
                    exits, way_out = exits + 1, beside
            if exits != 1:
                break
            floor[cell] = False
            cell = way_out
        if done % YIELD_EVERY == 0:
            yield done


ROOMS = Generator(
    "rooms joined by maze corridors",
    carve,
    (
        MIN_ROOM,
        MAX_ROOM,
        Option("fill", 0.35, "share of the level that rooms take, as far as they fit"),
        Option("doors", 0.08, "chance of one more door, at each place in a room's wall"),
        Option("trim", 0.75, "share of the corridors' dead ends that are filled in"),
    ),
    modifiers=(*COMMON, HANG_DOORS),
    size=(41, 41),
)
