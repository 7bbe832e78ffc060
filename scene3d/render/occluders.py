"""Finds the horizon, for an eye that is below the tops of the walls.

A fan of rays runs over a fine map of the walls. A wedge between two rays ends where both are inside a wall at
once, or cross the same thin occluder, so no sliver of sight is ever lost between them.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, inf

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.placement import Batch
from scene3d.render.horizon import RAYS, WEDGES, WEDGES_A_RADIAN, Horizon, wedge_spans
from scene3d.render.thin_occluders import ThinOccluders
from scene3d.render.view import View
from scene3d.render.wall_map import solid_texels
from scene3d.scene.scene import Scene

TEXELS = 16  # a cell
SEALED = 0.97  # of the height to the next storey: over such a wall there is only a slit, which shows nothing

# In texels. The margin has one for rounding the rays to the map, and two for the bevels and relief of a block.
_BLOCK_MARGIN, _JOINED_MARGIN = 3, 1
_BLOCK_STEP, _JOINED_STEP = 4, 2


class Occluders:
    """What nothing is seen through in a region, up to `height`."""

    def __init__(
        self, scene: Scene, batches: Sequence[Batch], region: Region, is_opaque: NDArray[np.bool_], height: float
    ) -> None:
        level, theme = scene.level, scene.theme
        self.height, self._region = height, region
        self._meets_the_roof = height >= SEALED * theme.wall_height
        self._solid = solid_texels(level, theme, region, TEXELS, is_opaque)
        margin, self._step = (_JOINED_MARGIN, _JOINED_STEP) if theme.has_joined_walls else (_BLOCK_MARGIN, _BLOCK_STEP)
        self._cores = _eroded(_eroded(self._solid.ravel(), margin), margin * self._solid.shape[1])
        self._thin = ThinOccluders(scene, batches, region, is_opaque, height)

    def horizon(self, view: View) -> Horizon | None:
        """None where the eye is above the walls, in one, or so close that the picture's near plane may cut one open."""
        x, y, z = view.eye.tolist()
        row, col = view.layout.to_grid(x, z)
        row, col = (row - self._region.top) * TEXELS, (col - self._region.left) * TEXELS
        through = view.context.through
        skylights = view.context.skylights if self._meets_the_roof else None
        if (y >= self.height and skylights is None) or (through is None and self._cuts_a_wall(view, row, col)):
            return None

        leftmost, rightmost = (floor(bearing * WEDGES_A_RADIAN) for bearing in view.bearings())
        first = leftmost % WEDGES
        wedges = slice(first, first + min(rightmost - leftmost + 1, WEDGES))
        # Sight that comes from another storey passes over or under the walls, until it is through the openings.
        entered = None if through is None else _far_sides(through, wedges)
        depths = self._wall_depths(view, row, col, wedges, entered)
        self._thin.shorten(depths, view, first, entered)
        if entered is not None:
            depths *= entered > 0

        if skylights is not None:
            shut_in = Horizon(wedges, depths, inf)
            if not (skylights.size and shut_in.shows(skylights).any()):
                return shut_in
        return Horizon(wedges, depths, self.height - y) if y < self.height else None

    def _cuts_a_wall(self, view: View, row: float, col: float) -> bool:
        """Whether a wall lies in the box round the eye, which is at this texel, and the near plane."""
        texel = view.layout.cell_size / TEXELS
        east, _, north = zip((0, 0, 0), *view.near, strict=True)
        rows = slice(max(floor(row - max(north) / texel), 0), floor(row - min(north) / texel) + 1)
        cols = slice(max(floor(col + min(east) / texel), 0), floor(col + max(east) / texel) + 1)
        return bool(np.count_nonzero(self._solid[rows, cols]))

    def _wall_depths(
        self, view: View, row: float, col: float, wedges: slice, entered: NDArray[np.float32] | None
    ) -> NDArray[np.float32]:
        """For each wedge, how far it is until both of its rays are inside a wall."""
        step, width = self._step * view.layout.cell_size / TEXELS, self._solid.shape[1]
        fan = _fan(ceil(view.range / step), self._step, width)[wedges.start : wedges.stop + 1]
        is_inside = self._cores.take(fan + (floor(row) * width + floor(col)))
        is_blocked = is_inside[:-1] & is_inside[1:]
        if entered is not None:
            is_blocked &= np.arange(is_blocked.shape[1]) >= entered[:, None] / step
        is_blocked[:, -1] = True
        return ((is_blocked.argmax(axis=1) + 1.5) * step).astype(np.float32)


def _far_sides(boxes: NDArray[np.float32], wedges: slice) -> NDArray[np.float32]:
    """For each wedge, the distance beyond which it has left all of these boxes. 0 if it meets none."""
    first, end = wedge_spans(boxes, wedges.start).T
    is_met = (np.arange(wedges.stop - wedges.start)[:, None] - first) % WEDGES < end - first
    return (is_met * np.hypot(*np.abs(boxes[:3:2]) + boxes[3::2])).max(axis=1, initial=0)


@lru_cache(maxsize=4)
def _fan(steps: int, step: int, width: int) -> NDArray[np.intp]:
    """(rays, steps) offsets into a flat map of this width, along each of RAYS."""
    east, north = RAYS[..., None] * np.arange(1, steps + 1) * step
    return (np.rint(-north) * width + np.rint(east)).astype(np.intp)


def _eroded(mask: NDArray[np.bool_], margin: int) -> NDArray[np.bool_]:
    eroded = np.zeros_like(mask)
    eroded[margin:-margin] = mask[: -2 * margin] & mask[margin:-margin] & mask[2 * margin :]
    return eroded
