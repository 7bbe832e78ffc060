"""The next steps towards a target that moves, with no whole search when it enters a new cell.

A chaser that is far away loses little by heading for where the target was a moment ago. So the cells around the
target are served by tiers, each of which reaches four times as far as the last. A tier answers from a search that is
finished, while the one that will replace it spreads a little with each step of the target.
"""

from typing import NamedTuple

from scene3d.level.region import Cell, Region
from scene3d.level.target_search import TargetSearch, Window
from scene3d.level.tile import Cells

NEAR = 32  # steps from the target, within which a walk is always a shortest one
PACE = 32  # steps that an unfinished search spreads for each step of the target
GROWTH = 4


class Tier(NamedTuple):
    period: int  # steps of the target between two of its searches; each spreads PACE times as far
    finished: TargetSearch
    unfinished: TargetSearch | None = None


class Chase:
    """The searches that serve one cell of the target's. Those of its next cell share most of them."""

    def __init__(self, window: Window, level: Region, target: Cell) -> None:
        self._level, self._near = level, TargetSearch(window, level, target)
        self._tiers: list[Tier] = []
        self._walked = 0  # steps of the target

    @property
    def size(self) -> int:
        """The cells in its largest search."""
        return max([self._near.size, *(tier.finished.size for tier in self._tiers)])

    def take_over(self, window: Window, earlier: "Chase", earlier_target: Cell) -> bool:
        """Goes on with an earlier chase, if the target can have walked here from there."""
        if not self._near.spread(window, earlier_target, NEAR):
            return False
        self._tiers, self._walked = list(earlier._tiers), earlier._walked
        for row, col in self._near.walk_from(earlier_target)[1:].tolist():
            self._follow(window, (row, col))
        return True

    def steps_from(self, window: Window, source: Cell, max_steps: int) -> Cells | None:
        search = self._search_for(window, source, max(NEAR, max_steps))
        if search is None:
            return None
        walk = search.walk_from(source, max_steps)
        if len(walk) <= max_steps and search is not self._near:  # it would end where the target no longer is
            self._near.spread(window, source)
            return self._near.walk_from(source, max_steps)
        return walk

    def _search_for(self, window: Window, source: Cell, near: int) -> TargetSearch | None:
        """The newest search that has reached the source. If none has, the widest goes on until it does."""
        if self._near.spread(window, source, near):
            return self._near
        for tier in self._tiers:
            if tier.finished.has_reached(source):
                return tier.finished
        widest = self._tiers[-1].finished if self._tiers else self._near
        is_reached = widest.spread(window, source)
        period = self._tiers[-1].period if self._tiers else 1
        while period * PACE < widest.distance:
            period *= GROWTH
            self._tiers.append(Tier(period, widest))
        return widest if is_reached else None

    def _follow(self, window: Window, cell: Cell) -> None:
        """The target takes one step, onto this cell."""
        self._walked += 1
        new = None  # tiers that are due at the same step share it
        for number, (period, finished, unfinished) in enumerate(self._tiers):
            age = self._walked % period
            if age == 0:
                new = new or TargetSearch(window, self._level, cell)
                finished, unfinished = unfinished or finished, new
                self._tiers[number] = Tier(period, finished, unfinished)
            if unfinished:
                unfinished.spread(window, distance=(age + 1) * PACE)
