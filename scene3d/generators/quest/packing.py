"""Rooms packed close, each joined to an earlier one by a doorway or a short corridor. They form a tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.generators.draft import Draft
from scene3d.generators.quest.stamps import Stamps
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import random_below
from scene3d.level.tile import FLOOR, WALL, cells_of

TRIES_PER_ROOM = 40  # to add a neighbour, before it is given up
BRANCH_ONE_IN = 8  # all but one in so many rooms grow from the newest, which makes the main path long
CORRIDOR_ONE_IN = 6  # one in so many tries has a corridor
SHORTEST_CORRIDOR, LONGEST_CORRIDOR = 3, 4
ROOM_FIELDS = 5
STAMP, CORNER, PARENT, EXIT, ENTRY = range(ROOM_FIELDS)  # a room's row in the kernel's table; see RoomTree
FIRST_ROOM_TRIES = 2000
ROOMS_PER_YIELD = YIELD_EVERY // 16
SMALLEST_PLOT = 9  # cells that a room takes, with half of its walls


class RoomTree(NamedTuple):
    """A row for each room, in the order in which they were dug. Cells are flat indices."""

    stamp_set: Stamps
    stamp_numbers: NDArray[np.int32]  # indices into `stamp_set.all`
    corners: NDArray[np.int32]  # the top left of its stamp
    parents: NDArray[np.int32]  # -1 for the first room
    exits: NDArray[np.int32]  # the doorway in its parent's wall
    entries: NDArray[np.int32]  # the doorway in its own wall; the same one, unless there is a corridor
    owners: NDArray[np.int32]  # [row, col] the room of each cell, or -1


def pack(draft: Draft, stamps: Stamps, rooms_before_goal: int | None = None) -> RoomTree:
    """The first room lies on the start or the goal, if the user chose one.

    With `rooms_before_goal`, it stops as soon as the goal is in a wall, a corridor or one of that many first rooms.
    """
    strides = draft.width, 1  # from row, col to a flat offset
    cells = [cells_of(stamp.floor) @ strides for stamp in stamps.all]
    sockets = [side @ strides for stamp in stamps.all for side in _by_side(stamp.sockets)]
    sizes = np.array([stamp.floor.shape for stamp in stamps.all], np.int32)
    most_rooms = draft.grid.size // 4 + 1  # even a room of one cell takes 2x2, with its share of wall
    rooms = np.empty((most_rooms, ROOM_FIELDS), np.int32)  # the unused part costs no memory
    owners = np.full(draft.grid.shape, -1, np.int32)
    blocked = (draft.grid != WALL).view(np.uint8)
    active = np.empty(len(rooms), np.int32)
    first = draft.start or draft.goal
    origin = draft.flat_index(first) if first else -1
    arrays = stamps.draws, sizes, *_ragged(cells), *_ragged(sockets), blocked, owners, rooms, active
    goal = draft.flat_index(draft.goal) if draft.goal and rooms_before_goal is not None else -1
    numbers = origin, goal, rooms_before_goal or 0, stamps.plain_draws
    count = draft.run(_grow, *numbers, *arrays, total=draft.grid.size // (2 * SMALLEST_PLOT))
    stamp, corner, parent, exits, entries = rooms[:count].T
    return RoomTree(stamps, stamp, corner, parent, exits, entries, owners)


def _by_side(sockets: NDArray[np.bool_]) -> list[NDArray[np.int32]]:
    """North, east, south and west."""
    cells, (height, width) = cells_of(sockets), sockets.shape
    rows, cols = cells.T
    return [cells[rows == 0], cells[cols == width - 1], cells[rows == height - 1], cells[cols == 0]]


def _ragged(lists: Sequence[NDArray[np.integer]]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """All their items in one array, and where each list begins in it."""
    return np.concatenate(lists).astype(np.int32), np.cumsum([0, *map(len, lists)], dtype=np.int32)


@Kernel
def _grow(
    grid: Array,
    log: Array,
    width: int,
    rng: Array,
    origin: int,
    goal: int,
    rooms_before_goal: int,
    plain_draws: int,
    draws: Array,
    sizes: Array,
    cells: Array,
    first_cell: Array,
    sockets: Array,
    first_socket: Array,
    blocked: Array,
    owners: Array,
    rooms: Array,
    active: Array,
) -> KernelRun:
    """Add rooms to the `active` ones until none has space beside it. The result is the number of rooms.

    A socket is a cell of a stamp's wall that may be a doorway. `sizes` has each stamp's height and width.
    `cells` and `sockets` are offsets from a stamp's corner: a list for each stamp, and one for each side of each.
    `blocked` marks where no new floor may be: the rim, the floor, and the walls around that.
    """
    steps = (-width, 1, width, -1)
    height = len(grid) // width
    count = active_count = failures = pick = 0
    while active_count or (count == 0 and failures < FIRST_ROOM_TRIES):
        if failures >= TRIES_PER_ROOM and count:  # give up the picked room
            active_count -= 1
            active[pick] = active[active_count]
            pick, failures = active_count - 1, 0
            continue
        failures += 1
        # The first room is a plain one, as one with few doorways could be walled in at once.
        stamp = draws[random_below(rng, len(draws) if count else plain_draws)]
        parent, way_out, step, length = -1, 0, 0, 0
        if count == 0:  # lay one of the stamp's cells on the origin, or anywhere
            spot = origin if origin >= 0 else random_below(rng, len(grid))
            corner = spot - cells[first_cell[stamp] + random_below(rng, first_cell[stamp + 1] - first_cell[stamp])]
        else:  # join one of its sockets to one on the facing side of the picked room, perhaps by a corridor
            parent, side = active[pick], random_below(rng, 4)
            opposite_side = (side + 2) % 4
            theirs = 4 * rooms[ROOM_FIELDS * parent + STAMP] + side  # numbers of lists in `sockets`
            ours = 4 * stamp + opposite_side
            their_count = first_socket[theirs + 1] - first_socket[theirs]
            our_count = first_socket[ours + 1] - first_socket[ours]
            if their_count == 0 or our_count == 0:
                continue
            step, across = steps[side], steps[(side + 1) % 4]
            their_socket = sockets[first_socket[theirs] + random_below(rng, their_count)]
            way_out = rooms[ROOM_FIELDS * parent + CORNER] + their_socket
            if grid[way_out] != WALL or grid[way_out - across] == FLOOR or grid[way_out + across] == FLOOR:
                continue
            length = 1
            if random_below(rng, CORRIDOR_ONE_IN) == 0:
                wanted = SHORTEST_CORRIDOR + random_below(rng, LONGEST_CORRIDOR - SHORTEST_CORRIDOR + 1)
                while length < wanted and not blocked[way_out + length * step]:
                    length += 1
                if length < wanted:
                    continue
            corner = way_out + (length - 1) * step - sockets[first_socket[ours] + random_below(rng, our_count)]
        # The stamp has to lie within the level, and on nothing that is blocked.
        if corner < 0 or corner // width + sizes[2 * stamp] > height or corner % width + sizes[2 * stamp + 1] > width:
            continue
        place = first_cell[stamp]
        while place < first_cell[stamp + 1] and not blocked[corner + cells[place]]:
            place += 1
        if place < first_cell[stamp + 1]:
            continue
        # It fits: dig it, block what is around it, and list it.
        dug = log[0]
        for along in range(length):
            dig(grid, log, way_out + along * step)
        for place in range(first_cell[stamp], first_cell[stamp + 1]):
            dig(grid, log, corner + cells[place])
            owners[corner + cells[place]] = count
        for entry in range(dug + 1, log[0] + 1):
            for middle in (log[entry] - width, log[entry] + 0, log[entry] + width):  # + 0: one type for numba
                blocked[middle - 1] = blocked[middle] = blocked[middle + 1] = 1
        row = ROOM_FIELDS * count
        rooms[row + STAMP] = stamp
        rooms[row + CORNER] = corner
        rooms[row + PARENT] = parent
        rooms[row + EXIT] = way_out
        rooms[row + ENTRY] = way_out + (length - 1) * step
        active[active_count] = count
        count += 1
        if goal >= 0 and blocked[goal] and owners[goal] < rooms_before_goal:
            break
        active_count += 1
        failures = 0
        pick = active_count - 1
        if random_below(rng, BRANCH_ONE_IN) == 0:
            pick = max(0, pick - random_below(rng, BRANCH_ONE_IN))
        if count % ROOMS_PER_YIELD == 0:
            yield count
    yield count
