"""The cells that roads and brooks take through a room."""

from collections.abc import Iterator

import numpy as np

from scene3d.level import Cell, Level, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.sides import STEPS

MOST_CROSSED_DOORWAYS = 10  # roads from more would pave a whole room
NARROWEST, LONGEST = 3, 9  # cells, of a room that has a brook


def ways_through(room: Room, goal: Cell) -> Cells:
    """From each doorway a way leads straight in, and then across.

    The two doorways that are farthest apart lead to the goal, to where their ways meet, or to the middle. The others
    lead to the nearest way, so that no two run side by side.
    """
    if not 1 <= len(room.doorways) <= MOST_CROSSED_DOORWAYS:
        return np.empty((0, 2), np.intp)
    window = room.bounds.grown(1)
    inside, doorways = room.mask(window), _farthest_pair_first(room.doorways - window[:2])
    rows, cols = doorways.T
    is_on_a_row = inside[rows, (cols + 1) % window.shape[1]] | inside[rows, cols - 1]  # the room is east or west of it
    middle = np.array(window.shape) // 2
    hub = next(iter(rows[:2][is_on_a_row[:2]]), middle[0]), next(iter(cols[:2][~is_on_a_row[:2]]), middle[1])
    has_the_goal = bool((room.cells == goal).all(axis=1).any())
    hub = (goal[0] - window.top, goal[1] - window.left) if has_the_goal else hub
    goes_across = len(doorways) > 1 or has_the_goal
    paved: set[Cell] = set()
    for number, ((row, col), along_a_row) in enumerate(zip(doorways.tolist(), is_on_a_row.tolist(), strict=True)):
        ends = [_nearest(paved, row, col), hub] if number >= 2 and paved else [hub]
        for end in ends:
            bend = (row, end[1]) if along_a_row else (end[0], col)
            way = np.concatenate([_line((row, col), bend), _line(bend, end if goes_across else bend)])[1:]
            way = _until_it_meets(way, paved)
            if inside[tuple(way.T)].all():
                paved.update(map(tuple, way.tolist()))
                break
    return np.array([*paved], np.intp).reshape(-1, 2) + window[:2]


def _farthest_pair_first(cells: Cells) -> Cells:
    distances = np.abs(cells[:, None] - cells).sum(axis=2)
    pair = divmod(int(distances.argmax()), len(cells))
    return cells[list(dict.fromkeys([*pair, *range(len(cells))]))]


def _nearest(cells: set[Cell], row: int, col: int) -> Cell:
    return min(cells, key=lambda cell: (abs(cell[0] - row) + abs(cell[1] - col), cell))


def _until_it_meets(way: Cells, paved: set[Cell]) -> Cells:
    """Roads that lie side by side join, so going on would make a knot."""
    for number, cell in enumerate(way):
        if paved.intersection(map(tuple, (cell + STEPS).tolist())):
            return way[: number + 1]
    return way


def _line(start: Cell, end: Cell) -> Cells:
    span = np.subtract(end, start)
    return start + np.sign(span) * np.arange(np.abs(span).max() + 1)[:, None]


def brook_course(level: Level, room: Room, chance: float, can_bend: bool) -> Cells | None:
    """Its cells in order, between the wall that it comes out of and the one that it goes into. No way crosses it."""
    hashes = CellHash(level.seed, "brook", room.cells[:1])
    if hashes.choice[0] >= chance or min(room.bounds.shape) < NARROWEST or max(room.bounds.shape) > LONGEST:
        return None
    window = room.bounds.grown(1)
    is_wall, is_spare = level.window(window) == Tile.WALL, room.mask(window)
    doorsteps = (room.doorways[:, None] + STEPS).reshape(-1, 2)
    for cell in np.vstack([ways_through(room, level.goal), doorsteps, level.start, level.goal]).tolist():
        is_spare[window.at_cell(cell)] = False
    sides = (np.arange(4) + int(4 * hashes.rotation[0])) % 4
    courses = [course for side in sides.tolist() for course in _courses(room, side, can_bend)]
    for course in sorted(courses, key=len, reverse=True):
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
    if len(row) < NARROWEST:
        return
    yield straight
    for line in (straight, straight[::-1]) if can_bend else ():
        for bend in range(2, len(row)):
            yield np.vstack([line[: bend + 1] - out, line[bend:]])
            yield np.vstack([line[: bend + 1] - out, line[bend], line[bend] + out])
