"""The Level."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.arguments import check_path, check_switch, is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.level.carving import Carving
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell, check_floor_cell, check_seed
from scene3d.level.ends import Ends
from scene3d.level.flights import Links
from scene3d.level.region import Cell
from scene3d.level.rng import make_rng, random_below
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.rooms import Room, Rooms
from scene3d.level.search import shortest_path
from scene3d.level.solving import Progress, Solver
from scene3d.level.styles import Style
from scene3d.level.things import Thing, Things, ThingSpec, as_table, check_places, check_thing
from scene3d.level.tile import FLOOR, Cells, Tile, read_only, to_cells
from scene3d.level.tile_grid import TileGrid

_MAX_EDITS = 1024  # more than these are folded into a new array, as each window has to look through them


class Level(TileGrid):
    """A grid of tiles with a start, a goal, a seed and things. It never changes: `with_tile` makes another.

    `grid` is any 2-D array of 0 (floor), 1 (wall) and 2 (empty), or a mask of walls. Given only one of `start` and
    `goal`, the other is the floor cell farthest from it; given neither, they lie far apart in the largest region.
    `seed` decides the variants, rotations and props. The keywords after `things` are for generators and map readers.
    """

    def __init__(
        self,
        grid: ArrayLike,
        start: Cell | None = None,
        goal: Cell | None = None,
        seed: int = 0,
        *,
        things: Iterable[Thing] = (),
        styles: CellTable[Style] | None = None,
        rooms: GivenRooms | None = None,
        source: Path | None = None,
        read_with: Mapping[str, Any] | None = None,
        carving: Carving | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        super().__init__(grid)
        self._ends = Ends(
            self._base,
            None if start is None else check_floor_cell(start, self._base, "start"),
            None if goal is None else check_floor_cell(goal, self._base, "goal"),
        )
        self._seed = check_seed(seed)
        self._things = check_places(as_table(things), self.tiles)
        self._styles = styles or CellTable()
        self._given_rooms = rooms
        self.cleared: CellTable[bool] = CellTable()
        self.links = Links()  # a Building sets them, on copies of the levels that it is given
        self._source = source
        self.read_with = dict(read_with or {})  # the keywords with which `load_map` reads the source alike again
        self._carving = carving
        self._notes = notes
        self._is_edited = False

    @property
    def start(self) -> Cell:
        return self._ends.start

    @property
    def goal(self) -> Cell:
        return self._ends.goal

    @property
    def given_ends(self) -> tuple[Cell | None, Cell | None]:
        """The start and the goal, each None if the level was left to find it."""
        return self._ends.given

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def source(self) -> Path | None:
        """The map file that the level was loaded from."""
        return self._source

    @property
    def notes(self) -> tuple[str, ...]:
        """What its generator or its reader has to tell the user."""
        return self._notes

    @property
    def things(self) -> Things:
        """A sequence, in reading order."""
        return self._things

    @property
    def styles(self) -> CellTable[Style]:
        """The cells for which a map has picked a model, set a room's kind, or asked for nothing to be added."""
        return self._styles

    @cached_property
    def rooms(self) -> Rooms:
        """A sequence, in reading order. Each has `cells`, `doorways` and a `kind`."""
        return Rooms(self, self._given_rooms)

    def room_at(self, cell: Cell) -> Room | None:
        """None in a corridor, a doorway or a wall."""
        return self.rooms.at(check_cell(cell, self._base.shape, "cell"))

    def with_tile(self, cell: Cell, tile: Tile) -> "Level":
        """This level with one cell changed. It shares the array, and keeps the start and goal even if walled in.

        What stood on the cell's old tile, or was picked for it, goes with it.
        """
        cell = check_cell(cell, self._base.shape, "cell")
        if not is_whole(tile) or tile not in list(Tile):
            raise Scene3DError(f"tile must be Tile.FLOOR, Tile.WALL or Tile.EMPTY; got {shown(tile)}")
        if len(self._edits) >= _MAX_EDITS:
            self._fold_edits()
        edited = self._copy()
        if tile != self.tile(cell):
            edited._edits = {**self._edits, cell: int(tile)}
            if self._things.at(cell):
                edited._things = Things(self._things.table.without(self._things.table.span(cell)))
            if self._styles.at(cell):
                edited._styles = self._styles.without(self._styles.span(cell))
        return edited

    def with_things(self, things: Iterable[Thing]) -> "Level":
        """This level with these things added."""
        edited = self._copy()
        edited._things = check_places(CellTable.joined([self._things.table, as_table(things)]), self.tiles)
        return edited

    def with_cleared(self, cells: ArrayLike) -> "Level":
        """The same level, but with no furniture or props on these cells. That is not saved."""
        level = copy(self)
        level.cleared = CellTable.joined([self.cleared, CellTable.filled(cells, True)])
        return level

    def with_generated(self, table: CellTable[ThingSpec]) -> "Level":
        """For generators, whose things never make a level impossible to finish."""
        level = self.with_things(Things(table))
        level._is_edited = self._is_edited
        return level

    def with_only_things(self, table: CellTable[ThingSpec]) -> "Level":
        """For generators, as above."""
        level = self._copy()
        level._things, level._is_edited = Things(table), self._is_edited
        return level

    def recarved(self, changes: Mapping[Cell, int]) -> "Level":
        """With these tiles changed, as if its generator had made it so."""
        level = self
        for cell, tile in changes.items():
            level = level.with_tile(cell, Tile(tile))
        if changes and self._carving:
            level._carving = self._carving.changed({row * self.width + col: it for (row, col), it in changes.items()})
        return level

    def with_ends(self, start: Cell, goal: Cell) -> "Level":
        level = self._copy()
        level._ends, level._is_edited = Ends(self._base, start, goal), self._is_edited
        return level

    def with_links(self, links: Links) -> "Level":
        """As a storey of a building."""
        level = copy(self)
        level.links = links
        return level

    def without_thing(self, thing: Thing) -> "Level":
        if check_thing(thing) not in self._things:
            raise Scene3DError(f"{thing} is not in the level")
        table, edited = self._things.table, self._copy()
        edited._things = Things(table.without(table.span(thing.cell).start + table.at(thing.cell).index(thing.spec)))
        return edited

    def _copy(self) -> "Level":
        """Without what was worked out from it, which an edit may make untrue."""
        level = copy(self)
        level._is_edited = True
        for name, member in (vars(TileGrid) | vars(Level)).items():
            if isinstance(member, cached_property):
                vars(level).pop(name, None)
        return level

    @cached_property
    def route(self) -> Cells | None:
        """(n, 2) a shortest walk from start to goal, both included; None if there is none."""
        route = self._ends.known_route(self.tiles)
        if route is None:
            route = shortest_path(self.tiles == FLOOR, self.start, self.goal)  # asked once, so no search is kept
        return None if route is None else read_only(route)

    @cached_property
    def solution(self) -> Cells | None:
        """(n, 2) a shortest walk from start to goal that fetches each key before its door, and keeps out of pits.

        None if there is none.
        """
        if not len(self._things.locked_doors) and not len(self._things.pits):
            return self.route
        walk = Solver(self, Progress()).walk(self.start)
        return None if walk is None else read_only(walk)

    def random_cells(self, count: int, seed: int | None = None) -> Cells:
        """(count, 2) distinct floor cells, never the start or the goal. `seed` is the level's unless given."""
        free = self.tiles == FLOOR
        free[self.start] = free[self.goal] = False
        cells = np.flatnonzero(free)
        if not is_whole(count) or not 0 <= count <= len(cells):
            raise Scene3DError(
                f"count must be from 0 to {len(cells)}, the number of free floor cells; got {shown(count)}"
            )
        rng = make_rng(self.seed if seed is None else check_seed(seed))
        for place in range(count):
            other = place + random_below(rng, len(cells) - place)
            cells[place], cells[other] = cells[other], cells[place]
        return to_cells(cells[:count], self.width)

    @cached_property
    def history(self) -> Cells | None:
        """(n, 2) floor cells in the order they were first carved; None for a level that was not generated."""
        return read_only(to_cells(self._carving.order, self.width)) if self._carving else None

    @property
    def is_as_generated(self) -> bool:
        """Such a level is known to be connected, with no search."""
        return self._carving is not None and not self._is_edited

    @property
    def before_carving(self) -> Tile:
        """What every cell was before the generator began."""
        return self._carving.before if self._carving else Tile.WALL

    @property
    def removed_walls(self) -> Cells:
        """(n, 2) lone walls that the generator removed at the end. They are the last entries of `history`."""
        if self._carving is None:
            return np.empty((0, 2), np.int32)
        order, _, count = self._carving
        return to_cells(order[len(order) - count :], self.width)

    def text(self, *, route: bool = False) -> str:
        """The level in the text form that `load_map` reads, with the route marked if asked."""
        return writers().to_text(self, check_switch(route, "route"))

    def save(self, path: PathLike, *, route: bool = False) -> None:
        """Write text, PNG, JSON, CSV or a Tiled map, by the file's ending."""
        writers().save(self, check_path(path, "path"), check_switch(route, "route"))

    def _repr_png_(self) -> bytes:
        return writers().to_preview(self)

    def __repr__(self) -> str:
        return f"<Level {self.width}x{self.height}, seed {self.seed}>"


def writers() -> ModuleType:
    """maps/ is built on Level, so the methods that write one reach it only when they are called."""
    return import_module("scene3d.maps.saving")
