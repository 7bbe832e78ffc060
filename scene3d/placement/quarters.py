"""Which cells are room, corridor or cave, and the style and the roads that follow from that."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import count_sides
from scene3d.placement.dice import Dice
from scene3d.themes.theme import Theme

Mask = NDArray[np.bool_]

CAVE = "cave"  # the style that caves take, and no room
SAMPLE = 24  # cells each way from the start, by which a level is told to be a cave
RAGGED = 0.44  # a cave has more corners than this to each face of its walls
OPEN = 0.95  # and more than this share of its floor is wider than a cell
SMALLEST_CROSSED = 3  # cells each way, of a room that roads run on through

_caves: WeakKeyDictionary[Level, bool] = WeakKeyDictionary()


class Quarters:
    """Arrays are for `window`, and hold in all but its outermost cells."""

    def __init__(self, level: Level, theme: Theme, window: Region, tiles: NDArray[np.uint8]) -> None:
        self._level, self._window, self._is_floor = level, window, tiles == Tile.FLOOR
        self.names = ["", CAVE, *dict.fromkeys(p.style for p in theme.prefabs if p.style not in ("", CAVE))]

    @cached_property
    def in_a_room(self) -> Mask:
        return self.rooms[1] >= 0

    @cached_property
    def styles(self) -> NDArray[np.intp]:
        """Indices into `names`. Open ground that is no room has the first of the rooms' styles."""
        if is_cave(self._level):
            return np.full(self._window.shape, self.names.index(CAVE))
        first = self.names.index(CAVE) + 1
        if first == len(self.names):
            return np.zeros(self._window.shape, np.intp)
        rooms, index = self.rooms
        corners = np.array([room.cells[0] for room in rooms], np.intp).reshape(-1, 2)
        by_room = first + Dice(self._level.seed, "style", corners).by_weight([1.0] * (len(self.names) - first))
        return np.where(index >= 0, np.append(by_room, 0)[index], first * _is_wide(self._is_floor))

    @cached_property
    def roads(self) -> Mask:
        """The corridors, and the ways from each room's doorways to its middle."""
        roads = self._is_floor & ~_is_wide(self._is_floor) & ~self.in_a_room
        for room in self.rooms[0]:
            rows, cols = (_ways_through(room) - self._window[:2]).T
            is_near = (rows >= 0) & (cols >= 0) & (rows < roads.shape[0]) & (cols < roads.shape[1])
            roads[rows[is_near], cols[is_near]] = True
        return roads & (count_sides(roads) > 0)

    @cached_property
    def rooms(self) -> tuple[list[Room], NDArray[np.intp]]:
        if not _is_wide(self._level.window(self._window.grown(1)) == Tile.FLOOR).any() and not self._level.rooms.given:
            return [], np.full(self._window.shape, -1)  # a maze needs no search
        return self._level.rooms.within(self._window)


def is_cave(level: Level) -> bool:
    """Wide, and with ragged walls."""
    if level not in _caves:
        is_floor = level.window(Region.around(level.start, SAMPLE)) == Tile.FLOOR
        corners = sum(part.astype(int) for part in _quads(is_floor)) % 2
        faces = (is_floor[1:] != is_floor[:-1]).sum() + (is_floor[:, 1:] != is_floor[:, :-1]).sum()
        is_wild = np.sum(corners) > RAGGED * faces and _is_wide(is_floor).sum() > OPEN * is_floor.sum()
        _caves[level] = bool(is_wild)
    return _caves[level]


def _quads(mask: Mask) -> tuple[Mask, ...]:
    """Views of the four cells round each point where cells meet."""
    return mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]


def _is_wide(is_floor: Mask) -> Mask:
    """The cells that are part of a square of two by two."""
    is_wide, is_square = np.zeros_like(is_floor), np.logical_and.reduce(_quads(is_floor))
    for part in _quads(is_wide):
        part |= is_square
    return is_wide


def _ways_through(room: Room) -> NDArray[np.intp]:
    """(n, 2): from each doorway straight in, and then across to where the first two ways meet."""
    bounds, ways = room.bounds, [np.empty((0, 2), np.intp)]
    if min(bounds.shape) < SMALLEST_CROSSED or not 2 <= len(room.doorways) <= 4:
        return ways[0]
    window = bounds.grown(1)
    inside, doorways = room.mask(window), room.doorways - window[:2]
    is_on_a_row = (
        inside[doorways[:, 0], (doorways[:, 1] + 1) % window.shape[1]] | inside[doorways[:, 0], doorways[:, 1] - 1]
    )
    middle = np.array(window.shape) // 2
    hub = [next(iter(doorways[is_on_a_row, 0]), middle[0]), next(iter(doorways[~is_on_a_row, 1]), middle[1])]
    for (row, col), along_a_row in zip(doorways.tolist(), is_on_a_row.tolist(), strict=True):
        bend = (row, hub[1]) if along_a_row else (hub[0], col)
        way = np.concatenate([_line((row, col), bend), _line(bend, hub)])
        if inside[tuple(way[1:].T)].all():
            ways.append(way + window[:2])
    return np.concatenate(ways)


def _line(start: tuple[int, int], end: tuple[int, int] | list[int]) -> NDArray[np.intp]:
    span = np.subtract(end, start)
    return start + np.sign(span) * np.arange(np.abs(span).max() + 1)[:, None]
