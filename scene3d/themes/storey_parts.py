"""A theme's parts for buildings. What it lacks is made plain, in its own colours, when it is first needed."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, Y
from scene3d.themes.fitting.solids import FRONT
from scene3d.themes.fitting.stairs import plain_railing, plain_stairs
from scene3d.themes.fitting.storeys import Slab, climbing_cells, make_pier, make_slab, plain_prefab
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

LONE_STAIRS = 0.6, 0.4, 0.7  # cells: the width, the climb and the run of stairs that lead to no storey


class StoreyParts:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._shortened: dict[int, Prefab] = {}
        self._piers: dict[Prefab, Prefab] = {}

    def stairs(self, length: int) -> Prefab:
        """The steps of a flight of so many cells."""
        cells, needed = climbing_cells(self._theme, length), climbing_cells(self._theme)
        if cells < needed and cells not in self._shortened:
            self._shortened[cells] = self._scaled(1, 1, cells / needed)
        return self._shortened.get(cells, self._stairs)

    def pier(self, wall: Prefab) -> Prefab:
        if wall not in self._piers:
            self._piers[wall] = make_pier(self._theme, wall)
        return self._piers[wall]

    @cached_property
    def lone_stairs(self) -> Prefab:
        width, climb, run = LONE_STAIRS
        theme = self._theme
        return self._scaled(width, climb * theme.cell_size / theme.storey_height, run / climbing_cells(theme))

    @cached_property
    def railing(self) -> Prefab:
        own = self._theme.of_role("railing")
        return own[0] if own else plain_prefab("railing", "railing", plain_railing(self._theme, self._material))

    @cached_property
    def slab(self) -> Slab:
        return make_slab(self._theme, self._material)

    @cached_property
    def is_ceiling_pierced(self) -> bool:
        """By a grating or a skylight, through which the back of the next floor would show."""
        rays = spread(-self._theme.cell_size / 2, self._theme.cell_size / 2, 48)
        hits = (cast(hiding(Shape(it.meshes), Y, -1), Y, -1, rays, rays) for it in self._theme.of_role("ceiling"))
        return any(np.isnan(each).any() for each in hits)

    @cached_property
    def _stairs(self) -> Prefab:
        own = self._theme.of_role("stairs")
        return own[0] if own else plain_prefab("stairs", "stairs", plain_stairs(self._theme, self._material))

    @cached_property
    def _material(self) -> Material:
        """The colour of its own railing or stairs, or else of its commonest wall."""
        models = self._theme.of_role("railing") or self._theme.of_role("stairs") or self._theme.of_role("wall")
        model = max(models, key=lambda prefab: prefab.weight)
        return mean_material(Shape(model.meshes), FRONT)

    def _scaled(self, *factors: float) -> Prefab:
        return replace(self._stairs, meshes=Shape(self._stairs.meshes).scaled(factors).meshes)
