"""A level's start and goal, where they were not both given."""

from functools import cached_property
from typing import NamedTuple

from scene3d.level.compiled_search import load_if_large
from scene3d.level.region import Cell, Region
from scene3d.level.search import Flood, cell_in_largest_region
from scene3d.level.tile import FLOOR, Cells, Grid


class _Found(NamedTuple):
    start: Cell
    goal: Cell
    route: Cells


class Ends:
    """Searches for a missing end when it is first read. Edited levels share this, so edits never move an end."""

    def __init__(self, tiles: Grid, start: Cell | None, goal: Cell | None) -> None:
        self._tiles, self._start, self._goal = tiles, start, goal

    @property
    def start(self) -> Cell:
        return self._start or self._found.start

    @property
    def goal(self) -> Cell:
        return self._goal or self._found.goal

    @property
    def given(self) -> tuple[Cell | None, Cell | None]:
        return self._start, self._goal

    def known_route(self, tiles: Grid) -> Cells | None:
        """The route through these tiles, if the search for an end yields it anyway."""
        return self._found.route if tiles is self._tiles and not (self._start and self._goal) else None

    @cached_property
    def _found(self) -> _Found:
        load_if_large(Region(0, 0, *self._tiles.shape))  # the searches below load machine code anyway
        if self._goal:
            flood = Flood(self._tiles == FLOOR, self._goal)
            return _Found(flood.last, self._goal, flood.path()[::-1].copy())
        start = self._start or Flood(self._tiles == FLOOR, cell_in_largest_region(self._tiles == FLOOR)).last
        flood = Flood(self._tiles == FLOOR, start)
        return _Found(start, flood.last, flood.path())
