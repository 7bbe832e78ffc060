"""One storey while a place for stairs is chosen: what each cell would cost, and which walls would have to move."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.flights import Flight
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region, neighbours
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, cells_of, count_around, count_sides, wide_cells

# What a cell adds to the cost of a flight.
DUG, WALLED_UP = 2.0, 1.0
IN_A_PASSAGE, BY_A_PASSAGE = 3.0, 4.0  # outside a maze, where stairs should stand clear of the ways through
BY_OPEN_FLOOR = 0.3  # so that they stand along a wall
NEVER = np.inf

Costs = NDArray[np.float64]
Changes = dict[Cell, int]


class CellCosts(NamedTuple):
    """[row, col] what each cell adds to the cost of a flight, by the part that it would play."""

    under: Costs  # as one of the flight's own cells
    beside: Costs
    entry: Costs  # as the cell from which the flight is entered


class StairSite:
    """A *zone* is floor that is connected without passing a locked door. Stairs never join two zones or split one."""

    def __init__(self, level: Level, number: int, flights: Iterable[Flight], ends: Iterable[Cell]) -> None:
        """`flights` are those that the building has so far, and `ends` its start or goal, if on this storey."""
        self.level, self.tiles = level, level.tiles
        self._on_stairs = np.zeros(self.tiles.shape, bool)
        self._by_door = count_sides(level.things.doors.mask(level.region)) > 0
        self.is_reserved = level.things.table.mask(level.region) | self._by_door  # cells that must stay as they are
        for flight in flights:
            if flight.touches(number):
                self._on_stairs[flight.region.within(level.region)] = True
                self.is_reserved[flight.entry_on(number)] = True
        for cell in ends:
            self.is_reserved[cell] = True
        self.is_reserved |= self._on_stairs
        self._is_blocked = self._on_stairs | level.things.locked_doors.mask(level.region)
        self._is_blocked |= level.things.pits.mask(level.region)
        self.walkable = (self.tiles == FLOOR) & ~self._is_blocked
        self.zones = label_regions(self.walkable)[0]

    @cached_property
    def _is_open(self) -> Mask:
        """Floor that is wider than a passage."""
        return wide_cells(self.tiles == FLOOR)

    @cached_property
    def is_maze(self) -> bool:
        """Whether all floor is one cell wide. Stairs are then walled in, so no tile shows a way that rails block."""
        return not self._is_open.any()

    def costs(self, window: Region, zone: int | None) -> CellCosts:
        """For a flight that is entered from this zone, or from any if it is None."""
        part = window.within(self.level.region)
        floor, reserved, is_open = self.tiles[part] == FLOOR, self.is_reserved[part], self._is_open[part]
        digging = np.where(floor, 0.0, DUG)
        digging[~floor & reserved] = NEVER
        if self.is_maze:
            under = digging
            beside = np.where(floor, np.where(reserved, NEVER, WALLED_UP), 0.0)
        else:
            under = digging + IN_A_PASSAGE * (floor & ~is_open)
            beside = floor * np.where(is_open, BY_OPEN_FLOOR, BY_A_PASSAGE)
        in_zone = self.zones[part] == zone if zone else self.walkable[part]
        can_enter = np.where(floor, in_zone, count_sides(in_zone) > 0) & ~self.level.things.doors.mask(window)
        return CellCosts(np.where(reserved, NEVER, under), beside, np.where(can_enter, digging, NEVER))

    def changes_for(self, flight: Flight, entry: Cell, zone: int | None, may_reconnect: bool) -> Changes | None:
        """The tiles that have to change for this flight; None if it cannot be done.

        With `may_reconnect`, and always in a maze, walls are opened to the floor that it cuts off.
        """
        is_flight = np.zeros(self.tiles.shape, bool)
        is_flight[flight.region.within(self.level.region)] = True
        near = flight.region.grown(2).clipped(self.level.region).within(self.level.region)
        tiles = self._dug_out(is_flight, entry, near)
        walkable = (tiles == FLOOR) & ~self._is_blocked & ~is_flight
        if self.is_maze and self.tiles[entry] != FLOOR and sum(walkable[cell] for cell in neighbours(entry)) != 1:
            return None  # a new entry must be a dead end, or the maze would gain a loop
        pieces = label_regions(walkable)[0]
        labels = set(zip(pieces[near].ravel().tolist(), self.zones[near].ravel().tolist(), strict=True))
        pieces_and_zones = {(piece, old_zone) for piece, old_zone in labels if piece and old_zone}
        zone_of = dict(pieces_and_zones)
        joins_two_zones = len(zone_of) < len(pieces_and_zones)
        if joins_two_zones or pieces[entry] not in zone_of or zone not in (None, zone_of[pieces[entry]]):
            return None
        is_split = len(set(zone_of.values())) < len(zone_of)
        if is_split and not ((may_reconnect or self.is_maze) and self._reconnect(tiles, pieces, zone_of, flight)):
            return None
        return {(row, col): int(tiles[row, col]) for row, col in cells_of(tiles != self.tiles).tolist()}

    def _dug_out(self, is_flight: Mask, entry: Cell, near: tuple[slice, slice]) -> Grid:
        """The tiles with floor for a flight and its entry, and the walls that those need. Only `near` changes."""
        tiles = self.tiles.copy()
        if self.is_maze:
            tiles[near][(count_sides(is_flight[near]) > 0) & (tiles[near] == FLOOR)] = WALL
        tiles[near][is_flight[near]] = tiles[entry] = FLOOR
        is_dug = (tiles[near] == FLOOR) & (self.tiles[near] != FLOOR)
        tiles[near][(count_around(is_dug) > 0) & (tiles[near] == EMPTY)] = WALL
        return tiles

    def _reconnect(self, tiles: Grid, pieces: NDArray[np.int32], zone_of: dict[int, int], flight: Flight) -> bool:
        """Opens one wall between each two pieces of a zone, which keeps a perfect maze perfect."""
        north, south, west, east = pieces[:-2, 1:-1], pieces[2:, 1:-1], pieces[1:-1, :-2], pieces[1:-1, 2:]
        between = (north != south) & (north > 0) & (south > 0)
        between |= (west != east) & (west > 0) & (east > 0)
        walls = cells_of(np.pad(between, 1) & (tiles == WALL) & ~self._by_door)
        is_post = walls.sum(axis=1) % 2 == 0  # not between two nodes; a maze looks best with these left standing
        group = {piece: piece for piece in zone_of}
        distance = np.abs(walls - flight.foot).sum(axis=1)
        for row, col in walls[np.lexsort((distance, is_post))].tolist():
            joined = [int(pieces[cell]) for cell in neighbours((row, col)) if tiles[cell] == FLOOR]
            borders_on_nothing = EMPTY in tiles[row - 1 : row + 2, col - 1 : col + 2]
            if len(joined) != 2 or not group.keys() >= set(joined) or borders_on_nothing:
                continue
            one, other = (group[piece] for piece in joined)
            if one != other and zone_of[one] == zone_of[other]:
                tiles[row, col] = FLOOR
                group = {piece: one if old == other else old for piece, old in group.items()}
                if len(set(group.values())) == len(set(zone_of.values())):
                    return True
        return False
