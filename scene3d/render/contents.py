"""What a stage shows of a level."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import only
from scene3d.placement.fixed import place_fixed
from scene3d.placement.furnishing import furniture_solids, place_furniture
from scene3d.placement.furnishing.cache import furniture_cache
from scene3d.placement.heights import open_ceiling
from scene3d.render.daylight import in_daylight
from scene3d.render.spare_time import Steps
from scene3d.render.view import NOWHERE
from scene3d.themes.theme import Theme


class Contents:
    """The whole level. Views that leave some of it out are subclasses."""

    def __init__(self, level: Level, theme: Theme) -> None:
        self.level, self.theme = level, theme
        self._furnished_as = theme  # a view may change `theme`, for a light of its own
        self.shown = level  # its walls are the ones that are drawn, and that shade what is near them
        self.is_furnished, self.has_goal = furniture_cache(level, theme) is not None, True
        self.has_beam = True  # over the goal
        self.daylight = in_daylight(theme.look)
        self.backdrop_height: float | None = None  # the y of the theme's backdrop, if that takes the sky's place
        self.has_thin_walls = False  # True where the cores behind the panels are left out
        self._cached: tuple[Region, list[Batch]] = NOWHERE, []
        self._last_missed = self._cached

    def fixed(self, region: Region) -> list[Batch]:
        return place_fixed(self.shown, self.theme, region)

    def cache_fixed(self, region: Region) -> list[Batch]:
        """As `fixed`, and caches the result for `fixed_covering` until it is called for another region."""
        if region != self._cached[0]:
            self._cached = region, self.fixed(region)
        return self._cached[1]

    def fixed_covering(self, region: Region) -> list[Batch]:
        """As `fixed`, but from the cache if that covers the region. So it may hold more than the region."""
        for cached, batches in self._cached, self._last_missed:
            if cached.contains(region.clipped(self.level.region)):
                return batches
        self._last_missed = region, self.fixed(region)
        return self._last_missed[1]

    def furniture(self, region: Region) -> list[Batch]:
        return place_furniture(self.level, self._furnished_as, region)

    def furnish(self, region: Region) -> Steps:
        """So that `furniture` will find that of this region worked out."""
        if cache := furniture_cache(self.level, self._furnished_as):
            yield from cache.prepare(region.clipped(self.level.region))

    def solids(self, region: Region) -> NDArray[np.float64]:
        return furniture_solids(self.level, self._furnished_as, region)


class Unfurnished(Contents):
    """For a level that is still being carved, which would otherwise be furnished anew at each step."""

    def __init__(self, level: Level, theme: Theme) -> None:
        super().__init__(level, theme)
        self.is_furnished = False


class UnderOpenings(Unfurnished):
    """Only what is under the next storey's stairwells and pits, for a plan of that one."""

    def fixed(self, region: Region) -> list[Batch]:
        is_seen = open_ceiling(self.level, region)
        parts = (only(batch, is_seen[region.at(batch.cells)]) for batch in super().fixed(region))
        return [part for part in parts if len(part)]


def within(batches: list[Batch], region: Region) -> list[Batch]:
    parts = (only(batch, region.holds(batch.cells)) for batch in batches)
    return [part for part in parts if len(part)]


def cells_ahead(
    batch: Batch, layout: Layout, distance: float, aside: float = 0.0, shift: float = 0.0
) -> NDArray[np.intp]:
    """(n, 2): the cell that lies so many cells before each instance, and so many along its x.

    `shift` is added to the row and the column.
    """
    x, _, z = batch.positions_of(np.multiply((aside, 0, -distance), layout.cell_size)).T
    return np.floor(np.column_stack(layout.to_grid(x, z)) + shift).astype(np.intp)


def is_overhead(batch: Batch, theme: Theme) -> bool:
    """Whether they are props that hang over the floor."""
    return bool(batch.role == "prop" and batch.prefab.on != "wall" and batch.prefab.bounds[0, 1] > theme.eye_height)
