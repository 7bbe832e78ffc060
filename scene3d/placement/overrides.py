"""Where a level overrides its theme: the walls and floors that it picks, and the cells that it keeps clear."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.room_shapes import LONGEST_ROOM
from scene3d.placement.things import folder_of
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


class Overrides:
    """`has_wall` and `has_floor` cover the region. The other masks also have a ring of cells around it."""

    def __init__(self, level: Level, theme: Theme, region: Region) -> None:
        self.walls: list[tuple[list[Prefab], NDArray[np.intp]]] = []  # each with its cores, and its (n, 2) cells
        self.floors: list[tuple[Prefab, NDArray[np.intp]]] = []
        self.has_wall, self.has_floor = np.zeros((2, *region.shape), bool)
        self.is_kept_clear = level.things.table.mask(region.grown(1))  # of props and furniture
        if len(level.cleared):
            self.is_kept_clear |= level.cleared.mask(region.grown(1))
        if len(level.styles):
            self._read_picks(level, theme, region)
            self._read_bare(level, region.grown(1))
        self.has_bare_walls = self.is_kept_clear  # no prop hangs on the walls that face these cells
        links = level.links
        if links.above or links.below:  # over a landing or a stairwell, a torch may still hang
            self.has_bare_walls = self.is_kept_clear | links.up.mask(region.grown(1))
            for table in links.up, links.wells, links.holes, links.landings:
                self.is_kept_clear |= table.mask(region.grown(1))

    def _read_picks(self, level: Level, theme: Theme, region: Region) -> None:
        for style, cells in level.styles.within(region).groups():
            here = region.at(cells)
            if style.wall and (wall := library_of(theme).wall(style.wall, folder_of(level))):
                self.walls.append((wall, cells[~self.has_wall[here]]))
                self.has_wall[here] = True
            if style.floor and (floor := library_of(theme).floor(style.floor, folder_of(level))):
                self.floors.append((floor, cells[~self.has_floor[here]]))
                self.has_floor[here] = True

    def _read_bare(self, level: Level, window: Region) -> None:
        self.is_kept_clear |= level.styles.within(window).where(lambda style: style.bare).mask(window)
        for cell, _ in level.styles.within(window.grown(LONGEST_ROOM)).where(lambda style: style.bare_room):
            if room := level.room_at(cell):
                self.is_kept_clear |= room.mask(window)
