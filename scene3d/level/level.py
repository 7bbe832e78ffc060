"""The Level."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.carving import Carving
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell, check_seed
from scene3d.level.common import Savable, copy_without_caches, map_writers
from scene3d.level.contents import LevelContents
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

_MAX_EDITS = 1024  # more than these are folded into a new array, as each window has to look through them


class Level(LevelContents, Savable):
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
        super().__init__(grid, start, goal, things, styles)
        self._seed = check_seed(seed)
        self._given_rooms = rooms
        self.cleared: CellTable[bool] = CellTable()  # see `with_cleared`
        self.links = Links()  # a Building sets them, on copies of the levels that it is given
        self._source = source
        self.read_with = dict(read_with or {})  # the keywords that `load_map` needs to reload the source
        self._carving = carving
        self._notes = notes
        self._is_edited = False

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
            self._apply_edits()
        edited = self._copy()
        if tile != self.tile(cell):
            edited._edits = {**self._edits, cell: int(tile)}
            edited._things = Things(self._things.table.without_cell(cell)) if self._things.at(cell) else self._things
            edited._styles = self._styles.without_cell(cell)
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

    def with_generated_things(self, table: CellTable[ThingSpec], *, replace: bool = False) -> "Level":
        """For generators, whose things never make a level impossible to finish. `replace` drops those that it has."""
        level = self._copy(is_edit=False)
        level._things = check_places(table if replace else CellTable.joined([self._things.table, table]), self.tiles)
        return level

    def with_seed(self, seed: int) -> "Level":
        """The same tiles and things, with other variants and furniture."""
        level = self._copy(is_edit=False)
        level._seed = check_seed(seed)
        return level

    def recarved(self, changes: Mapping[Cell, int]) -> "Level":
        """With these tiles changed, as if its generator had made it so."""
        level = self
        for cell, tile in changes.items():
            level = level.with_tile(cell, Tile(tile))
        if changes and self._carving:
            by_index = {row * self.width + col: tile for (row, col), tile in changes.items()}
            level._carving = self._carving.changed(by_index)
        return level

    def with_ends(self, start: Cell, goal: Cell) -> "Level":
        level = self._copy(is_edit=False)
        level._ends = Ends(self._base, start, goal)
        return level

    def with_links(self, links: Links) -> "Level":
        """The same level, as a storey of a building."""
        level = copy(self)
        level.links = links
        return level

    def without_thing(self, thing: Thing) -> "Level":
        if check_thing(thing) not in self._things:
            raise Scene3DError(f"{thing} is not in the level")
        table = self._things.table
        entry = table.span(thing.cell).start + table.at(thing.cell).index(thing.spec)
        edited = self._copy()
        edited._things = Things(table.without(entry))
        return edited

    def _copy(self, *, is_edit: bool = True) -> "Level":
        """After an edit, a generated level is no longer known to be connected."""
        level = copy_without_caches(self)
        level._is_edited |= is_edit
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
        for done in range(count):  # the first steps of a Fisher-Yates shuffle
            pick = done + random_below(rng, len(cells) - done)
            cells[done], cells[pick] = cells[pick], cells[done]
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
        return to_cells(self._carving.removed, self.width) if self._carving else np.empty((0, 2), np.int32)

    def _repr_png_(self) -> bytes:
        return map_writers().to_preview(self)

    def __repr__(self) -> str:
        return f"<Level {self.width}x{self.height}, seed {self.seed}>"
