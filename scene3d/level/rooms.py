"""A level's rooms: their cells, their doorways, and the kind that follows from their place in the level."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import overload

import numpy as np
from numpy.typing import NDArray

from scene3d.level.contents import LevelContents
from scene3d.level.region import Cell, Region, neighbours
from scene3d.level.room_shapes import MARGIN, GivenRooms, find_rooms
from scene3d.level.search import Flood
from scene3d.level.styles import Style
from scene3d.level.tile import FLOOR, Cells, Mask, cells_of, count_sides, read_only

NEAR_BLOCK, WHOLE_BLOCK = 64, 1024  # cells across what is searched at once: for one cell's room, and for all rooms
NEAR_AN_END = 24  # cells; a start or a goal in a corridor belongs to the nearest room within so many
LONGEST_LOBBY = 8  # cells of corridor between a locked door and the room that it guards
HALL_EXITS = 3  # a room with at least so many is a hall


class Room:
    def __init__(self, rooms: "Rooms", cells: Cells) -> None:
        self.cells = read_only(cells)  # (n, 2), in reading order
        self._rooms, self.level = rooms, rooms.level

    @cached_property
    def bounds(self) -> Region:
        return Region.bounding(self.cells)

    @cached_property
    def doorways(self) -> Cells:
        """(n, 2) the floor cells beside the room that lead on. A nook in its wall is not one."""
        window = self.bounds.grown(2)
        inside = self.mask(window)
        outside = (self.level.window(window) == FLOOR) & ~inside
        beside = outside & (count_sides(inside) > 0)
        return read_only(cells_of(beside & (count_sides(outside & ~beside) > 0)) + np.array(window[:2], np.int32))

    @cached_property
    def kind(self) -> str:
        """One of "entrance", "last", "locked", "hall", "side" or "passage", unless the map says otherwise."""
        if stated := [style.room for style in self._styles() if style.room]:
            return stated[0]
        if self is self._rooms.entrance:
            return "entrance"
        if self is self._rooms.last:
            return "last"
        if self._is_behind_a_lock():
            return "locked"
        exits = self._count_exits()
        if exits >= HALL_EXITS:
            return "hall"
        return "side" if exits <= 1 else "passage"

    @property
    def is_bare(self) -> bool:
        return any(style.bare_room for style in self._styles())

    def mask(self, region: Region) -> Mask:
        """[row, col] for a region: whether each cell is in the room."""
        rows, cols = (self.cells - region[:2]).T
        is_in = region.holds(self.cells)
        mask = np.zeros(region.shape, bool)
        mask[rows[is_in], cols[is_in]] = True
        return mask

    def __repr__(self) -> str:
        return "<Room {} of {} cells, from {},{}>".format(self.kind, len(self.cells), *self.cells[0])

    def _styles(self) -> list[Style]:
        if not len(self.level.styles):
            return []
        inside = self.mask(self.bounds)
        top, left, _, _ = self.bounds
        return [style for (row, col), style in self.level.styles.within(self.bounds) if inside[row - top, col - left]]

    def _count_exits(self) -> int:
        """Doorways that touch, even at a corner, are one wide exit."""
        uncounted = set(map(tuple, self.doorways.tolist()))
        exits = 0
        while uncounted:
            exits += 1
            frontier = [uncounted.pop()]
            while frontier:
                row, col = frontier.pop()
                touching = uncounted.intersection(product((row - 1, row, row + 1), (col - 1, col, col + 1)))
                uncounted -= touching
                frontier += touching
        return exits

    def _is_behind_a_lock(self) -> bool:
        """Whether the nearest way in from the start has a locked door, in the doorway or in the corridor before it."""
        locks = self.level.things.locked_doors
        if not len(self.doorways) or not len(locks.within(self.bounds.grown(LONGEST_LOBBY))):
            return False
        steps = self._rooms.steps_from_start
        row, col = self.doorways[steps[tuple(self.doorways.T)].argmin()].tolist()
        for _ in range(LONGEST_LOBBY):
            if locks.at((row, col)):
                return True
            ways = [cell for cell in neighbours((row, col)) if self.level.tile(cell) == FLOOR]
            if len(ways) != 2 or self._rooms.at((row, col)):
                return False
            row, col = min(ways, key=lambda cell: steps[cell])
        return False


class Rooms(Sequence[Room]):
    """In the reading order of their first cells. They are worked out a block at a time, when first asked for."""

    def __init__(self, level: LevelContents, given: GivenRooms | None) -> None:
        self.level, self.given = level, given
        self._by_first_cell: dict[Cell, Room] = {}
        self._blocks: dict[Cell, tuple[list[Room], NDArray[np.intp]]] = {}

    def __len__(self) -> int:
        return len(self._all)

    @overload
    def __getitem__(self, index: int) -> Room: ...
    @overload
    def __getitem__(self, index: slice) -> list[Room]: ...
    def __getitem__(self, index: int | slice) -> Room | list[Room]:
        return self._all[index]

    def __repr__(self) -> str:
        return f"<{len(self):,} rooms>"

    def at(self, cell: Cell) -> Room | None:
        if not self.level.region.contains(Region.around(cell)):
            return None
        (block_row, row), (block_col, col) = divmod(cell[0], NEAR_BLOCK), divmod(cell[1], NEAR_BLOCK)
        rooms, index = self._block((block_row, block_col))
        return rooms[index[row, col]] if index[row, col] >= 0 else None

    def within(self, region: Region) -> tuple[list[Room], NDArray[np.intp]]:
        """The rooms that reach into a region, and for each of its cells an index into them, or -1."""
        numbers: dict[Room, int] = {}
        index = np.full(region.shape, -1)
        for place in region.clipped(self.level.region).chunks(NEAR_BLOCK):
            block = Region.around(place).scaled(NEAR_BLOCK)
            shared = block.clipped(region)
            rooms, block_index = self._block(place)
            in_block = block_index[shared.within(block)]
            renumbered = np.full(len(rooms) + 1, -1)  # the spare last entry keeps -1 as it is
            for number in np.unique(in_block[in_block >= 0]).tolist():
                renumbered[number] = numbers.setdefault(rooms[number], len(numbers))
            index[shared.within(region)] = renumbered[in_block]
        return list(numbers), index

    def mask(self) -> Mask:
        """[row, col] for the whole level: whether each cell is in a room."""
        mask = np.zeros(self.level.region.shape, bool)
        for block in self.level.region.split(WHOLE_BLOCK):
            window = self._window(block)
            mask[block.within(self.level.region)] = self._label(window)[block.within(window)] > 0
        return mask

    @cached_property
    def entrance(self) -> Room | None:
        return self._nearest(self.level.start)

    @cached_property
    def last(self) -> Room | None:
        return self._nearest(self.level.goal)

    @cached_property
    def steps_from_start(self) -> NDArray[np.int32]:
        return self.level.distances(self.level.start)

    def can_be_found(self) -> bool:
        """Whether the grid alone gives these same rooms, so that a saved map need not list them."""
        if self.given is None:
            return True
        found = Rooms(self.level, None)
        for block in self.level.region.split(WHOLE_BLOCK):
            window = found._window(block)
            ours, theirs = (_canonical(rooms._label(window)[block.within(window)]) for rooms in (self, found))
            if not np.array_equal(ours, theirs):
                return False
        return True

    @cached_property
    def _all(self) -> list[Room]:
        rooms = {room: None for block in self.level.region.split(WHOLE_BLOCK) for room in self._touching(block)}
        return sorted(rooms, key=lambda room: room.cells[0].tolist())

    def _block(self, place: Cell) -> tuple[list[Room], NDArray[np.intp]]:
        """What `within` gives for one block of NEAR_BLOCK cells a side. `place` counts in blocks."""
        if place not in self._blocks:
            block = Region.around(place).scaled(NEAR_BLOCK)
            rooms, index = self._touching(block), np.full(block.shape, -1)
            for number, room in enumerate(rooms):
                index[room.mask(block)] = number
            self._blocks[place] = rooms, index
        return self._blocks[place]

    def _window(self, block: Region) -> Region:
        """A block, with enough around it to hold the whole of each room that reaches into it."""
        return block.grown(self.given.longest if self.given else MARGIN).clipped(self.level.region)

    def _label(self, window: Region) -> NDArray[np.int32]:
        floor = self.level.window(window) == FLOOR
        if self.given:
            return self.given.label(floor, window)
        return find_rooms(floor & ~self.level.things.doors.mask(window))

    def _touching(self, block: Region) -> list[Room]:
        """The rooms that reach into a block. A room is the same object, whichever block finds it."""
        window = self._window(block)
        labels = self._label(window)
        is_wanted = np.zeros(labels.max() + 1, bool)
        is_wanted[labels[block.clipped(window).within(window)]] = True
        is_wanted[0] = False
        wanted = is_wanted[labels]
        numbers = labels[wanted]
        order = numbers.argsort(kind="stable")
        cells = (cells_of(wanted) + np.array(window[:2], np.int32))[order]
        parts = np.split(cells, np.flatnonzero(np.diff(numbers[order])) + 1) if len(cells) else []
        return [self._by_first_cell.setdefault(tuple(part[0].tolist()), Room(self, part)) for part in parts]

    def _nearest(self, cell: Cell) -> Room | None:
        """The room that is fewest steps from a cell."""
        window = Region.around(cell, NEAR_AN_END)
        near = Flood(self.level.window(window) == FLOOR, (NEAR_AN_END, NEAR_AN_END)).cells() + window[:2]
        return next(filter(None, map(self.at, near.tolist())), None)


def _canonical(labels: NDArray[np.int32]) -> NDArray[np.intp]:
    """Each room labelled by its first cell, so that two numberings of the same rooms compare equal."""
    firsts = np.full(labels.max() + 1, labels.size)
    np.minimum.at(firsts, labels.ravel(), np.arange(labels.size))
    firsts[0] = -1
    return firsts[labels]
