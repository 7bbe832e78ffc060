"""One storey while a place for stairs is sought: what each cell would cost, and the walls that would have to move."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scene3d.level.flights import STEPS, Flight
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, cells_of, count_around, count_sides

# What a cell adds to the cost of a flight.
DUG, WALLED_UP = 2.0, 1.0
IN_A_PASSAGE, BY_A_PASSAGE = 3.0, 4.0  # outside a maze, where stairs should stand clear of the ways through
BY_OPEN_FLOOR = 0.3  # so that they stand along a wall
NEVER = np.inf

Costs = NDArray[np.float64]
Changes = dict[Cell, int]


class StairSite:
    """A *zone* is floor that hangs together without a locked door. Stairs never join two zones, and never part one."""

    def __init__(self, level: Level, number: int, flights: Iterable[Flight], ends: Iterable[Cell]) -> None:
        """`flights` are those that the building has so far, and `ends` its start or goal, if on this storey."""
        self.level, self.tiles = level, level.tiles
        self._on_stairs = np.zeros(self.tiles.shape, bool)
        self._by_door = count_sides(level.things.doors.mask(level.region)) > 0
        self.is_kept = level.things.table.mask(level.region) | self._by_door
        for flight in flights:
            if number - flight.storey in (0, 1):
                self._on_stairs[flight.region.within(level.region)] = True
                self.is_kept[flight.landing if number > flight.storey else flight.approach] = True
        for cell in ends:
            self.is_kept[cell] = True
        self.is_kept |= self._on_stairs
        self._is_shut = self._on_stairs | level.things.locked_doors.mask(level.region)
        self._is_shut |= level.things.pits.mask(level.region)
        self.walkable = (self.tiles == FLOOR) & ~self._is_shut
        self.zones = label_regions(self.walkable)[0]

    @cached_property
    def _is_open(self) -> Mask:
        """The cells of any square of floor, two by two."""
        floor = self.tiles == FLOOR
        squares = np.pad(floor[:-1, :-1] & floor[1:, :-1] & floor[:-1, 1:] & floor[1:, 1:], 1)
        return squares[:-1, :-1] | squares[1:, :-1] | squares[:-1, 1:] | squares[1:, 1:]

    @cached_property
    def is_maze(self) -> bool:
        """There, stairs are walled in, so that the tiles show no way that the rails shut."""
        return not self._is_open.any()

    def costs(self, window: Region, zone: int | None) -> tuple[Costs, Costs, Costs]:
        """Of each cell as part of a flight, as its neighbour, and as the cell that it is entered from."""
        part = window.within(self.level.region)
        floor, kept, is_open = self.tiles[part] == FLOOR, self.is_kept[part], self._is_open[part]
        dug = np.where(floor, 0.0, DUG)
        dug[~floor & kept] = NEVER
        if self.is_maze:
            own, beside = dug, np.where(floor, np.where(kept, NEVER, WALLED_UP), 0.0)
        else:
            own, beside = (
                dug + IN_A_PASSAGE * (floor & ~is_open),
                floor * np.where(is_open, BY_OPEN_FLOOR, BY_A_PASSAGE),
            )
        in_zone = self.zones[part] == zone if zone else self.walkable[part]
        can_enter = np.where(floor, in_zone, count_sides(in_zone) > 0) & ~self.level.things.doors.mask(window)
        return np.where(kept, NEVER, own), beside, np.where(can_enter, dug, NEVER)

    def changes_for(self, flight: Flight, entry: Cell, zone: int | None, may_mend: bool) -> Changes | None:
        """The tiles that have to change for this flight; None if it cannot be done.

        With `may_mend`, and always in a maze, walls are opened to the floor that it cuts off.
        """
        tiles, is_flight = self.tiles.copy(), np.zeros(self.tiles.shape, bool)
        is_flight[flight.region.within(self.level.region)] = True
        near = flight.region.grown(2).clipped(self.level.region).within(self.level.region)
        if self.is_maze:
            tiles[near][(count_sides(is_flight[near]) > 0) & (tiles[near] == FLOOR)] = WALL
        tiles[near][is_flight[near]] = tiles[entry] = FLOOR
        is_dug = (tiles[near] == FLOOR) & (self.tiles[near] != FLOOR)
        tiles[near][(count_around(is_dug) > 0) & (tiles[near] == EMPTY)] = WALL
        walkable = (tiles == FLOOR) & ~self._is_shut & ~is_flight
        if self.is_maze and self.tiles[entry] != FLOOR and sum(walkable[cell] for cell in _beside(entry)) != 1:
            return None
        pieces = label_regions(walkable)[0]
        pairs = set(zip(pieces[near].ravel().tolist(), self.zones[near].ravel().tolist(), strict=True))
        pairs = {(piece, old) for piece, old in pairs if piece and old}
        zone_of = dict(pairs)
        if len(zone_of) < len(pairs) or pieces[entry] not in zone_of or zone not in (None, zone_of[pieces[entry]]):
            return None
        is_parted = len(set(zone_of.values())) < len(zone_of)
        if is_parted and not ((may_mend or self.is_maze) and self._mend(tiles, pieces, zone_of, flight)):
            return None
        return {(row, col): int(tiles[row, col]) for row, col in cells_of(tiles != self.tiles).tolist()}

    def _mend(self, tiles: Grid, pieces: NDArray[np.int32], zone_of: dict[int, int], flight: Flight) -> bool:
        """Opens one wall between each two pieces of a zone, which keeps a perfect maze perfect."""
        between = (pieces[:-2, 1:-1] != pieces[2:, 1:-1]) & (pieces[:-2, 1:-1] > 0) & (pieces[2:, 1:-1] > 0)
        between |= (pieces[1:-1, :-2] != pieces[1:-1, 2:]) & (pieces[1:-1, :-2] > 0) & (pieces[1:-1, 2:] > 0)
        walls = cells_of(np.pad(between, 1) & (tiles == WALL) & ~self._by_door)
        is_post = walls.sum(axis=1) % 2 == 0  # a maze looks best with these left standing
        group = {piece: piece for piece in zone_of}
        for row, col in walls[np.lexsort((np.abs(walls - flight.foot).sum(axis=1), is_post))].tolist():
            joined = [int(pieces[cell]) for cell in _beside((row, col)) if tiles[cell] == FLOOR]
            if (
                len(joined) != 2
                or not group.keys() >= set(joined)
                or EMPTY in tiles[row - 1 : row + 2, col - 1 : col + 2]
            ):
                continue
            one, other = (group[piece] for piece in joined)
            if one != other and zone_of[one] == zone_of[other]:
                tiles[row, col] = FLOOR
                group = {piece: one if old == other else old for piece, old in group.items()}
                if len(set(group.values())) == len(set(zone_of.values())):
                    return True
        return False


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + rows, cell[1] + cols) for rows, cols in STEPS]
