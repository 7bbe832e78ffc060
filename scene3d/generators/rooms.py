"""Rooms joined by maze corridors: scatter rooms, fill the rest with maze, open doors, and trim the dead ends."""

import numpy as np

from scene3d.generators import growing_tree
from scene3d.generators.draft import Draft
from scene3d.generators.generator import BRAID, CORRIDOR, MASK, Generator
from scene3d.generators.joining import join_regions
from scene3d.generators.options import Option
from scene3d.generators.room_sides import MAX_ROOM, MIN_ROOM, odd_sides
from scene3d.level import Region
from scene3d.level.kernel import SLICE, Flat, Kernel, Steps
from scene3d.level.tile import FLOOR, WALL, Mask, count_sides
from scene3d.progress import progress

_TRIES_A_ROOM = 12


def carve(draft: Draft, *, min_room: int, max_room: int, fill: float, doors: float, trim: float) -> None:
    _scatter_rooms(draft, *odd_sides(min_room, max_room), fill)
    rooms = draft.grid == FLOOR
    growing_tree.carve(draft, newest=1)
    join_regions(draft)
    _add_doors(draft, rooms, doors)
    floor = draft.grid == FLOOR
    ends = np.flatnonzero(floor & (count_sides(floor) == 1) & draft.random_mask(trim))
    _trim.run(floor, rooms, draft.width, ends, cells=floor.size, label="trimming", total=len(ends))
    draft.keep(floor)


def _scatter_rooms(draft: Draft, shortest: int, longest: int, fill: float) -> None:
    """Any two rooms leave a lane for a corridor between them."""
    wanted = fill * draft.grid.size
    tries = 1 + int(_TRIES_A_ROOM * wanted / ((shortest + longest) // 2) ** 2)
    for _ in progress(range(tries), "placing rooms"):
        height, width = (min(2 * draft.between(shortest // 2, longest // 2) + 1, side - 2) for side in draft.grid.shape)
        top = 1 + 2 * draft.between(0, (draft.height - 2 - height) // 2)
        left = 1 + 2 * draft.between(0, (draft.width - 2 - width) // 2)
        if draft.grid[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2].min() != FLOOR:
            draft.dig_box(Region(top, left, top + height, left + width))
            if len(draft.order) >= wanted:
                break


def _add_doors(draft: Draft, rooms: Mask, chance: float) -> None:
    places = (draft.grid == WALL) & (count_sides(rooms) == 1) & draft.random_mask(chance)
    places[::2, ::2] = False
    draft.dig(np.flatnonzero(places))


@Kernel
def _trim(floor: Flat, rooms: Flat, width: int, ends: Flat) -> Steps:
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
        if done % SLICE == 0:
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
    modifiers=(BRAID, CORRIDOR, MASK),
    size=(41, 41),
)
