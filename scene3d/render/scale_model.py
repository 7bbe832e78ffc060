"""A level as a scale model on its theme's backdrop, which is how a kit's author shows one from above."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scene3d.color import RGB, to_srgb
from scene3d.level import Level, Region, Tile
from scene3d.level.tile import Mask
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import only
from scene3d.placement.room_masks import surrounded
from scene3d.placement.sides import beside
from scene3d.remembered import weakly_cached
from scene3d.render.contents import cells_ahead, within
from scene3d.render.cores import is_core
from scene3d.render.cut_edges import plinth, plinth_depth
from scene3d.render.daylight import studio_light
from scene3d.render.light.exposure import bearable_light
from scene3d.render.rock import WithoutRock
from scene3d.render.sampling import average_colors
from scene3d.render.thin_walls import AHEAD, has_thin_walls, with_backs, with_round_floors
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


class ScaleModel(WithoutRock):
    """Indoors its walls are as thin as their panels. Out of doors it is an island, with no land round it."""

    def __init__(self, level: Level, theme: Theme) -> None:
        super().__init__(level, theme)
        self._layout = Layout(level, theme)
        self.has_thin_walls = has_thin_walls(theme)
        self.daylight = studio_light(self.daylight, bearable_light(theme))
        self.backdrop_height = backdrop_height(theme)

    def fixed(self, region: Region) -> list[Batch]:
        around = region.grown(1)  # the plinth ends where the level does, and not where the region does
        batches = [
            only(batch, self._stands_inland(batch)) if batch.prefab.on == "outside" else batch
            for batch in super().fixed(around)
        ]
        if self.has_thin_walls:
            of_rooms = [only(batch, self._is_of_a_room(batch, around)) for batch in batches]
            batches = with_round_floors(
                self.shown, self.theme, with_backs(self.shown, self.theme, of_rooms, around), around
            )
        if ground := self.theme.look.ground:
            batches.append(self._land_in(around, ground))
            batches += plinth(self._layout, self.theme, around.grown(1), batches)
        return within(batches, region)

    @cached_property
    def _is_inland(self) -> Mask:
        """[row, col]: the empty cells that would be holes in the island."""
        return surrounded(self.shown.tiles == Tile.EMPTY)

    def _stands_inland(self, batch: Batch) -> Mask:
        cells = cells_ahead(batch, self._layout, 0.0)
        is_inland = self.shown.region.holds(cells)
        is_inland[is_inland] = self._is_inland[tuple(cells[is_inland].T)]
        return is_inland

    def _land_in(self, region: Region, color: RGB) -> Batch:
        inside = region.clipped(self.shown.region)
        cells = np.argwhere(self._is_inland[inside.within(self.shown.region)]) + inside[:2]
        return Batch(_land(self.theme, color), cells, self._layout.to_world(cells), np.zeros(len(cells)))

    def _is_of_a_room(self, batch: Batch, region: Region) -> NDArray[np.bool_]:
        """Which of its instances are neither inside a wall nor on the outside of one."""
        window = region.grown(1)
        is_floor = self.shown.window(window) == Tile.FLOOR
        if batch.role == "window":
            return is_floor[window.at(cells_ahead(batch, self._layout, AHEAD))]
        if batch.role == "floor":
            return is_floor[window.at(batch.cells)]
        if is_core(batch.prefab):  # a wall that stands alone stays solid, like a pillar
            return np.asarray(beside(is_floor, window, batch.cells).all(axis=1))
        return np.full(len(batch), batch.role != "core")


@weakly_cached
def _land(theme: Theme, color: RGB) -> Prefab:
    """The floor that is most like the land's colour. A blank sheet would look like a hole."""
    floors = [floor for floor in theme.of_role("floor") if not floor.structure.arms] or theme.of_role("floor")
    nearest = min(floors, key=lambda floor: np.linalg.norm(to_srgb(average_colors(floor).top) - color).item())
    return replace(nearest, name="land")  # a prefab may have only one batch


def backdrop_height(theme: Theme) -> float:
    """Under a scale model. An island stands on its plinth."""
    return -plinth_depth(theme) if theme.look.ground else 0.0
