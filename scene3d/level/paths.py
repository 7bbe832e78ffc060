"""Walks for a running game, where many ask the way to the same cell. What was searched is kept for the next one."""

from math import dist
from typing import TypeVar

from scene3d.level.chase import NEAR, Chase
from scene3d.level.region import Cell, Region
from scene3d.level.target_search import TargetSearch, Window
from scene3d.level.tile import Cells

Kept = TypeVar("Kept", TargetSearch, Chase)

CACHED_TARGETS = 8
CACHED_CELLS = 16_000_000  # in all of them together; the newest is kept whatever its size


class Paths:
    """The latest searches of one level. Sources and targets are floor.

    What is in use is taken out of its cache, so neither another thread nor Ctrl-C can leave a broken search there.
    """

    def __init__(self, region: Region) -> None:
        self._region = region
        # Both are by target, the oldest first.
        self._searches: dict[Cell, TargetSearch] = {}
        self._chases: dict[Cell, Chase] = {}

    def __reduce__(self) -> tuple[type, tuple[Region]]:
        """A pickle or a deep copy of a level leaves its searches behind."""
        return Paths, (self._region,)

    def shortest(self, window: Window, source: Cell, target: Cell) -> Cells | None:
        search = self._searches.pop(target, None) or TargetSearch(window, self._region, target)
        size_before = search.size
        path = search.walk_from(source) if search.spread(window, source) else None
        self._searches[target] = search
        if search.size != size_before or len(self._searches) > CACHED_TARGETS:
            _trim(self._searches)
        return path

    def next_steps(self, window: Window, source: Cell, target: Cell, max_steps: int) -> Cells | None:
        chases, self._chases = self._chases, {}  # all of them, as they share searches
        chase = chases.pop(target, None)
        if is_new := chase is None:
            chase = self._new_chase(window, target, chases)
        size_before = chase.size
        steps = chase.steps_from(window, source, max_steps)
        chases[target] = chase
        if is_new or chase.size != size_before:
            _trim(chases)
        self._chases = chases
        return steps

    def _new_chase(self, window: Window, target: Cell, chases: dict[Cell, Chase]) -> Chase:
        """A target near an earlier one is taken to have moved from there."""
        chase = Chase(window, self._region, target)
        for earlier in sorted(chases, key=lambda cell: dist(cell, target)):
            if dist(earlier, target) > NEAR or chase.take_over(window, chases[earlier], earlier):
                break
        return chase


def _trim(cache: dict[Cell, Kept]) -> None:
    cells = 0
    for age, (target, kept) in enumerate(reversed(list(cache.items()))):
        cells += kept.size
        is_newest = age == 0
        if not is_newest and (age >= CACHED_TARGETS or cells > CACHED_CELLS):
            cache.pop(target, None)
