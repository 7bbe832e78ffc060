"""The cells that roads and brooks take through a room. They are cached, as a room is placed many times over."""

from collections.abc import Iterator

import numpy as np

from scene3d.level import Cell, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells, Mask, wide_cells
from scene3d.placement.backdrop import backdrop_of
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.sides import EAST_SIDE, STEPS, WEST_SIDE, beside
from scene3d.remembered import weakly_cached
from scene3d.themes.furniture.largest_rectangle import largest_rectangle

MOST_CROSSED_DOORWAYS = 10  # roads from more would pave a whole room
HUBS_TRIED = 12
LONGEST_BLOCK = 12  # cells; in a larger room, the street follows the walls
NARROWEST_BROOK_ROOM, LONGEST_BROOK_ROOM = 3, 9  # cells


@weakly_cached
def ways_through(room: Room, can_end: bool) -> Cells:
    """From each doorway a way leads straight in, and then across.

    The two doorways that are farthest apart lead to the goal, to where their ways meet, or to the middle. The others
    lead to the nearest way, so that no two run side by side.
    """
    doorways, goal = _narrow_doorways(room), room.level.goal
    fewest_doorways = 1 if can_end else 2
    if not fewest_doorways <= len(doorways) <= MOST_CROSSED_DOORWAYS:
        return np.empty((0, 2), np.intp)
    doorways = _farthest_pair_first(doorways)
    is_on_a_row = _are_on_a_row(room, doorways)
    floor = _as_a_set(room.cells)
    if goal in floor:
        return _as_cells(_ways_to(goal, floor, doorways, is_on_a_row))
    meeting = _meeting_point(room, doorways[:2], is_on_a_row[:2])
    # They may meet in a corner that is cut out, or so near a doorway that they would make a knot.
    hubs = sorted(floor, key=lambda cell: _remoteness(cell, *meeting))[:HUBS_TRIED]
    for hub in hubs:
        if not _has_a_knot(paved := _ways_to(hub, floor, doorways, is_on_a_row)):
            break
    return _as_cells(paved)


def _meeting_point(room: Room, doorways: Cells, is_on_a_row: Mask) -> Cell:
    """Where the ways straight in from these doorways cross. Failing a row or a column, it is the room's middle."""
    middle_row, middle_col = np.add(room.bounds[:2], np.array(room.bounds.shape) // 2)
    rows, cols = doorways[is_on_a_row, 0], doorways[~is_on_a_row, 1]
    return (rows[0] if len(rows) else middle_row), (cols[0] if len(cols) else middle_col)


def _narrow_doorways(room: Room) -> Cells:
    """Wide floor has no road, so a way to a cave's mouth would stop in the open."""
    window = room.bounds.grown(2)
    return room.doorways[~wide_cells(room.level.window(window) == Tile.FLOOR)[window.at(room.doorways)]]


def _ways_to(hub: Cell, floor: set[Cell], doorways: Cells, is_on_a_row: Mask) -> set[Cell]:
    paved: set[Cell] = set()
    for number, (doorway, along_a_row) in enumerate(zip(doorways.tolist(), is_on_a_row.tolist(), strict=True)):
        is_a_side_road = number >= 2 and bool(paved)
        end = _nearest(paved, *doorway) if is_a_side_road else hub
        paved |= _way(floor, doorway, along_a_row, end, paved)
    return paved


def _has_a_knot(paved: set[Cell]) -> bool:
    """Four roads in a square join into a tiny roundabout."""
    return any({(row + 1, col), (row, col + 1), (row + 1, col + 1)} <= paved for row, col in paved)


@weakly_cached
def ring_road(room: Room) -> tuple[Region, Cells]:
    """The room's largest rectangle, which a street runs round, and the ways to that from doorways in its bays."""
    if max(room.bounds.shape) > LONGEST_BLOCK:
        return room.bounds, room.cells
    top, left, bottom, right = largest_rectangle(room.mask(room.bounds))
    block = Region(room.bounds.top + top, room.bounds.left + left, room.bounds.top + bottom, room.bounds.left + right)
    floor, paved = _as_a_set(room.cells), _as_a_set(room.cells[block.holds(room.cells)])
    doorways = _narrow_doorways(room)
    for doorway, along_a_row in zip(doorways.tolist(), _are_on_a_row(room, doorways).tolist(), strict=True):
        paved |= _way(floor, doorway, along_a_row, _nearest(paved, *doorway), paved)
    return block, _as_cells(paved)


def _way(floor: set[Cell], doorway: list[int], along_a_row: bool, end: Cell, paved: set[Cell]) -> set[Cell]:
    """Straight in for as far as it can go, then across, and then on to the end. Empty if walls are in the way."""
    row, col = doorway
    straight_in = _line((row, col), (row, end[1]) if along_a_row else (end[0], col))
    doorstep = next((cell for cell in map(tuple, (straight_in[0] + STEPS).tolist()) if cell in floor), end)
    for bend in [*map(tuple, straight_in[:0:-1].tolist()), doorstep]:
        second_bend = (end[0], bend[1]) if along_a_row else (bend[0], end[1])
        legs = _line((row, col), bend), _line(bend, second_bend), _line(second_bend, end)
        if (way := _as_a_set(_until_it_meets(np.concatenate(legs)[1:], paved))) <= floor:
            return way
    return set()


def _are_on_a_row(room: Room, doorways: Cells) -> Mask:
    """For each, whether the room is east or west of it."""
    window = room.bounds.grown(2)
    has_the_room = beside(room.mask(window), window, doorways)
    return has_the_room[:, EAST_SIDE] | has_the_room[:, WEST_SIDE]


def _as_a_set(cells: Cells) -> set[Cell]:
    return {(row, col) for row, col in cells.tolist()}


def _as_cells(cells: set[Cell]) -> Cells:
    return np.array([*cells], np.intp).reshape(-1, 2)


def _farthest_pair_first(cells: Cells) -> Cells:
    distances = np.abs(cells[:, None] - cells).sum(axis=2)
    pair = divmod(int(distances.argmax()), len(cells))
    return cells[list(dict.fromkeys([*pair, *range(len(cells))]))]


def _nearest(cells: set[Cell], row: int, col: int) -> Cell:
    return min(cells, key=lambda cell: _remoteness(cell, row, col))


def _remoteness(cell: Cell, row: int, col: int) -> tuple[int, Cell]:
    """The cell itself breaks ties."""
    return abs(cell[0] - row) + abs(cell[1] - col), cell


def _until_it_meets(way: Cells, paved: set[Cell]) -> Cells:
    """Roads that lie side by side join, so going on would make a knot."""
    for number, cell in enumerate(way):
        if paved.intersection(map(tuple, (cell + STEPS).tolist())):
            return way[: number + 1]
    return way


def _line(start: Cell, end: Cell) -> Cells:
    span = np.subtract(end, start)
    return start + np.sign(span) * np.arange(np.abs(span).max() + 1)[:, None]


@weakly_cached
def brook_course(room: Room, seed: int, chance: float, can_bend: bool) -> Cells | None:
    """Its cells in order, between the wall that it comes out of and the one that it goes into. No way crosses it."""
    level = room.level
    hashes = CellHash(seed, "brook", room.cells[:1])
    breadth, length = sorted(room.bounds.shape)
    if hashes.choice[0] >= chance or breadth < NARROWEST_BROOK_ROOM or length > LONGEST_BROOK_ROOM:
        return None
    window = room.bounds.grown(1)
    is_wall, is_spare = level.window(window) == Tile.WALL, room.mask(window)
    doorsteps = (room.doorways[:, None] + STEPS).reshape(-1, 2)
    for cell in np.vstack([ways_through(room, True), doorsteps, level.start, level.goal]).tolist():
        is_spare[window.at_cell(cell)] = False
    sides = (np.arange(4) + int(4 * hashes.rotation[0])) % 4
    courses = [course for side in sides.tolist() for course in _courses(room, side, can_bend)]
    sources = [STEPS[bearing // 90].tolist() for bearing in backdrop_of(room)]  # the way up a waterfall in view
    for course in sorted((it for it in courses if (it[0] - it[1]).tolist() in sources), key=len, reverse=True):
        rows, cols = (course - window[:2]).T
        if is_spare[rows[1:-1], cols[1:-1]].all() and is_wall[rows[[0, -1]], cols[[0, -1]]].all():
            return course
    return None


def _courses(room: Room, side: int, can_bend: bool) -> Iterator[Cells]:
    """Along a wall; and, with bends, a cell away from it at first, and then along it or into it."""
    out, along = STEPS[side], np.abs(STEPS[side][::-1])
    depths = room.cells @ out
    row = room.cells[depths == depths.max()]
    straight = row[0] + along * np.arange(-1, len(row) + 1)[:, None]
    if len(row) < NARROWEST_BROOK_ROOM:
        return
    yield from (straight, straight[::-1])
    for line in (straight, straight[::-1]) if can_bend else ():
        for bend in range(2, len(row)):
            yield np.vstack([line[: bend + 1] - out, line[bend:]])
            yield np.vstack([line[: bend + 1] - out, line[bend], line[bend] + out])
