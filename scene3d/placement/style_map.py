"""Which cells are room, corridor or cave, and the style, the roads and the brooks that follow from that."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells, Mask, full_squares, quads, wide_cells
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.courses import brook_course, ring_road, ways_through
from scene3d.placement.sides import sides_with
from scene3d.remembered import weakly_cached
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST
from scene3d.themes.theme import Theme

CAVE = "cave"  # the style of caves, which no room gets
FIRST_ROOM_STYLE = 2  # its index in `names`, after no style and that of caves
SAMPLE = 24  # cells each way from the start, by which a level is told to be a cave
RAGGED = 0.44  # a cave has more corners than this to each face of its walls
OPEN = 0.95  # and more than this share of its floor is wider than a cell
SMALLEST_CROSSED_BY_STONES = 4  # cells each way: stones need not join up, and would crowd a smaller room
NARROWEST_PAVED_YARD = 3  # cells: a narrower one would be all way
NARROWEST_CITY_BLOCK = 3  # cells across: a street round less encloses nothing


class StyleMap:
    """Its arrays cover `window`, but are not to be trusted in the outermost cells of that."""

    def __init__(self, level: Level, theme: Theme, window: Region, tiles: NDArray[np.uint8]) -> None:
        self._level, self._theme, self._window = level, theme, window
        self._is_floor = tiles == Tile.FLOOR
        self.names = ["", CAVE, *room_styles(theme)]

    @cached_property
    def _is_wide(self) -> Mask:
        return wide_cells(self._is_floor)

    @cached_property
    def in_a_room(self) -> Mask:
        _, index = self.rooms
        return index >= 0

    @cached_property
    def styles(self) -> NDArray[np.intp]:
        """Indices into `names`. Open ground has the first of the rooms' styles, and a wall or a doorway its room's."""
        if is_cave(self._level):
            return np.full(self._window.shape, self.names.index(CAVE))
        if len(self.names) == FIRST_ROOM_STYLE:
            return np.zeros(self._window.shape, np.intp)
        rooms, index = self.rooms
        by_room = FIRST_ROOM_STYLE + pick_styles(self._level, self._theme, rooms)
        of_rooms = np.append(by_room, 0)[index]  # -1, for no room, takes the 0
        nearby = sliding_window_view(np.pad(of_rooms, 1), (3, 3)).max(axis=(2, 3))
        return np.select([index >= 0, self._is_wide], [of_rooms, FIRST_ROOM_STYLE], nearby)

    @cached_property
    def yard_styles(self) -> NDArray[np.intp]:
        """As `styles`, but out of doors a yard's ground and its walls end at its edge, and not past its gateways."""
        if self._theme.look.ground is None or is_cave(self._level):
            return self.styles
        is_a_way = self._is_floor & ~self.in_a_room & ~self._is_wide
        for room in self.rooms[0]:
            self._mark(is_a_way, paved_way(self._theme, room))
        return np.where(is_a_way, 0, self.styles)

    @cached_property
    def roads(self) -> NDArray[np.uint8]:
        """For each cell, the sides that its road leads to: along corridors, and through rooms or round them."""
        is_road = self._is_floor & ~self._is_wide & ~self.in_a_room
        in_a_city_block = np.zeros_like(is_road)
        smallest = 1 if self._theme.has_joined_roads else SMALLEST_CROSSED_BY_STONES
        can_end = any(road.structure.is_an_end for road in self._theme.roads)
        rooms, _ = self.rooms
        for room, is_a_city_block in zip(rooms, self._are_city_blocks(rooms), strict=True):
            if is_a_city_block:
                block, paved = ring_road(room)
                self._mark(is_road, paved)
                self._mark(in_a_city_block, paved[block.holds(paved)])
            elif min(room.bounds.shape) >= smallest:
                self._mark(is_road, ways_through(room, can_end))
        return np.pad(sides_with(is_road) & ~_interior_sides(in_a_city_block), 1) * is_road

    def _mark(self, mask: Mask, cells: Cells) -> None:
        mask[self._window.at(cells[self._window.holds(cells)])] = True

    @cached_property
    def brooks(self) -> list[Cells]:
        """The course of each, in the rooms of the window."""
        if not (tiles := self._theme.brook_tiles):
            return []
        rooms, _ = self.rooms
        can_bend = any(tile.structure.is_a_bend for tile in tiles)
        courses = (brook_course(room, self._level.seed, tiles[0].chance, can_bend) for room in rooms)
        return [course for course in courses if course is not None]

    def _are_city_blocks(self, rooms: list[Room]) -> list[bool]:
        """Among houses, a paved room is a city block: a street runs round it, past their doors."""
        if not self._theme.has_houses or is_cave(self._level):
            return [False] * len(rooms)
        # Nothing can be built on these, so a block round one would be blank.
        ends = np.array([self._level.start, self._level.goal])
        are_paved = pick_styles(self._level, self._theme, rooms) == 0
        return [
            is_paved and min(room.bounds.shape) >= NARROWEST_CITY_BLOCK and not room.bounds.grown(-1).holds(ends).any()
            for room, is_paved in zip(rooms, are_paved.tolist(), strict=True)
        ]

    @cached_property
    def rooms(self) -> tuple[list[Room], NDArray[np.intp]]:
        """Those in the window, and for each cell an index into them, or -1."""
        if (
            not wide_cells(self._level.window(self._window.grown(1)) == Tile.FLOOR).any()
            and not self._level.rooms.given
        ):
            return [], np.full(self._window.shape, -1)  # a maze needs no search
        return self._level.rooms.within(self._window)


def paved_way(theme: Theme, room: Room) -> Cells:
    """Out of doors and with no roads, the corridors' own floor leads on through a yard, from gate to gate."""
    has_one = theme.look.ground and not theme.roads and min(room.bounds.shape) >= NARROWEST_PAVED_YARD
    return ways_through(room, False) if has_one else room.cells[:0]


def room_styles(theme: Theme) -> list[str]:
    """The styles that a room may get. If all have a `largest_room`, the list begins with "" for larger rooms."""
    stated = (prefab.style for prefab in theme.prefabs if not prefab.every and prefab.role != "scenery")
    styles = [style for style in dict.fromkeys(stated) if style not in ("", CAVE)]
    return ["", *styles] if styles and _largest_rooms(theme).keys() >= set(styles) else styles


def _largest_rooms(theme: Theme) -> dict[str, int]:
    return {floor.style: floor.largest_room for floor in theme.of_role("floor") if floor.style and floor.largest_room}


def pick_styles(level: Level, theme: Theme, rooms: Sequence[Room]) -> NDArray[np.intp]:
    """For each room, an index into `room_styles`. One too large for the style that it draws gets one with no limit."""
    styles, limits = room_styles(theme), _largest_rooms(theme)
    if not styles:
        return np.zeros(len(rooms), np.intp)
    largest = np.array([limits.get(style, np.inf) for style in styles])
    first_cells = np.array([room.cells[0] for room in rooms], np.intp).reshape(-1, 2)
    picked = CellHash(level.seed, "style", first_cells).by_weight([float(style != "") for style in styles])
    is_too_large = largest[picked] < [len(room.cells) for room in rooms]
    return np.where(is_too_large, largest.argmax(), picked)


@weakly_cached
def is_cave(level: Level) -> bool:
    """Wide, and with ragged walls."""
    is_floor = level.window(Region.around(level.start, SAMPLE)) == Tile.FLOOR
    corners = sum(part.astype(int) for part in quads(is_floor)) % 2  # one or three of four cells make a corner
    faces = (is_floor[1:] != is_floor[:-1]).sum() + (is_floor[:, 1:] != is_floor[:, :-1]).sum()
    return bool(np.sum(corners) > RAGGED * faces and wide_cells(is_floor).sum() > OPEN * is_floor.sum())


def _interior_sides(inside: Mask) -> NDArray[np.uint8]:
    """For each cell but the outer ring, the sides where a step has `inside` to its left and to its right."""
    is_square = full_squares(inside)
    north_west, north_east, south_west, south_east = quads(is_square)
    sides = NORTH * (north_west & north_east) | SOUTH * (south_west & south_east)
    return (sides | WEST * (north_west & south_west) | EAST * (north_east & south_east)).astype(np.uint8)
