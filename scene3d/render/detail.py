"""How far away a prefab is still drawn in full, and not as its stand-in."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.render.view import NOWHERE, View
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# Triangles a pixel beyond which the stand-in is drawn: for a floor that is seen edge-on, and for all from above.
DENSEST_FLOOR, DENSEST_FROM_ABOVE = 0.5, 0.6
FLAT = 0.03  # cells; a floor with nothing higher on it is seen edge-on from far away
ALWAYS_FULL = 6.0  # cells from the eye, however few pixels the picture has
WIDEST_FURNISHED = 96  # cells, from above
SMALLEST_FURNISHED = 12.0  # pixels a cell


class LevelOfDetail:
    def __init__(self, prefabs: list[Prefab], theme: Theme) -> None:
        self._cell = theme.cell_size
        typical_triangles = np.mean(
            [prefab.triangle_count for prefab in theme.prefabs if prefab.role in ("wall", "floor")] or [1]
        )
        self._narrowest_cell = float(np.sqrt(typical_triangles / DENSEST_FROM_ABOVE))  # pixels; below it, stand-ins
        pixels = [prefab.triangle_count / DENSEST_FLOOR for prefab in prefabs]
        is_flat = [prefab.role == "floor" and prefab.bounds[1, 1] < FLAT * theme.cell_size for prefab in prefabs]
        self._flat_ranges = np.where(is_flat, 1 / np.cbrt(pixels), np.inf)

    def furnished(self, view: View, region: Region, is_all_close: bool) -> Region:
        """The part of `region` that is near enough for furniture, its lights and its shadows."""
        if is_all_close:
            return region
        reach, height = view.distance_at(max(self._narrowest_cell, SMALLEST_FURNISHED)), abs(view.eye[1])
        if view.is_perspective and reach > height:
            region = region.clipped(view.around(np.sqrt(reach**2 - height**2)))
        elif reach < np.inf:
            return NOWHERE
        middle = (region.top + region.bottom) // 2, (region.left + region.right) // 2
        return region.clipped(Region.around(middle, WIDEST_FURNISHED // 2))

    def ranges(self, view: View, is_all_close: bool) -> NDArray[np.float64]:
        """For each prefab, the distance at which its stand-in takes over.

        From above it is the same for all, so that walls keep their floors and props.
        """
        if not view.is_inside:
            return np.full(len(self._flat_ranges), np.inf if is_all_close else view.distance_at(self._narrowest_cell))
        # A floor at distance d covers cell_pixels^2 * eye height / d^3 pixels.
        scale = (view.cell_pixels**2 * max(view.eye[1], FLAT * self._cell)) ** (1 / 3)
        return np.maximum(self._flat_ranges * scale, ALWAYS_FULL * self._cell)
