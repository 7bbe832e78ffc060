"""What walls hide, for an eye that is below their tops.

A fan of rays runs over a fine map of the walls. A wedge between two rays ends where both are inside a wall at
once, so no sliver of sight is ever lost between them.
"""

from functools import lru_cache
from math import ceil, floor, pi

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement import Layout
from scene3d.render.solids import solid_texels
from scene3d.themes.theme import Theme

TEXELS = 16  # a cell
WEDGES = 512

# In texels: one for rounding the rays to the map, and two for the bevels and relief that a block may have.
_BLOCK_MARGIN, _JOINED_MARGIN = 3, 1
_BLOCK_STEP, _JOINED_STEP = 4, 2


class Occluders:
    """The walls of a region that nothing is seen through, up to `height`."""

    def __init__(self, level: Level, theme: Theme, region: Region, is_opaque: NDArray[np.bool_], height: float) -> None:
        self.height, self._region, self._layout = height, region, Layout(level, theme)
        self._solid = solid_texels(level, theme, region, TEXELS, is_opaque)
        margin, self._step = (_JOINED_MARGIN, _JOINED_STEP) if theme.joint_width else (_BLOCK_MARGIN, _BLOCK_STEP)
        self._cores = _shrunk(_shrunk(self._solid, margin).T, margin).T.ravel()

    def horizon(self, eye: NDArray[np.float64], near: float, sight: float) -> "Horizon | None":
        """None where the eye is in a wall, or so close that the picture's near plane may cut one open."""
        texel = self._layout.cell_size / TEXELS
        row, col = self._layout.to_grid(float(eye[0]), float(eye[2]))
        row, col = floor((row - self._region.top) * TEXELS), floor((col - self._region.left) * TEXELS)
        if self._solid[Region.around((row, col), floor(near / texel)).within(Region(0, 0, 0, 0))].any():
            return None
        width = self._solid.shape[1]
        inside = self._cores.take(_fan(ceil(sight / texel / self._step), self._step, width) + (row * width + col))
        blocked = inside[:-1] & inside[1:]
        blocked[:, -1] = True
        depths = (blocked.argmax(axis=1) + 1.5) * (self._step * texel)
        return Horizon(depths.astype(np.float32), self.height - float(eye[1]))


class Horizon:
    """How far one can see in each direction."""

    def __init__(self, depths: NDArray[np.float32], headroom: float) -> None:
        self.farthest, self._headroom = float(depths.max()), headroom
        self._depths = np.tile(depths, 3)  # so that a span of wedges never has to wrap round

    def stretch(self, tops: NDArray[np.float32]) -> NDArray[np.float32]:
        """Things that rise above the walls show from farther behind them, by this factor. Tops are from the eye."""
        return np.maximum(tops / self._headroom, 1)

    def shows(self, offsets: NDArray[np.float32], halves: NDArray[np.float32]) -> NDArray[np.bool_]:
        """For (3, n) boxes, given by their centres as seen from the eye and their half sizes."""
        (x, y, z), (half_x, half_y, half_z) = offsets, halves
        nearest = np.hypot((np.abs(x) - half_x).clip(0), (np.abs(z) - half_z).clip(0))
        # From outside its circle a box spans less than half a turn; from inside, assume it is all round.
        ratio = np.hypot(half_x, half_z) / (np.hypot(x, z) + 1e-9)
        spread = np.where(ratio < 1, np.arcsin(np.minimum(ratio, 1)), pi) * (WEDGES / 2 / pi)
        middle = np.arctan2(x, z) * (WEDGES / 2 / pi) + WEDGES
        spans = np.column_stack([middle - spread, middle + spread + 1]).astype(np.intp)
        depths = np.maximum.reduceat(self._depths, spans.ravel())[::2]
        return nearest <= depths * self.stretch(y + half_y)


@lru_cache(maxsize=4)
def _fan(steps: int, step: int, width: int) -> NDArray[np.intp]:
    """(WEDGES + 1, steps) offsets into a flat map of this width, clockwise from north."""
    angles, lengths = np.linspace(0, 2 * pi, WEDGES + 1)[:, None], np.arange(1, steps + 1) * step
    return (np.rint(-np.cos(angles) * lengths) * width + np.rint(np.sin(angles) * lengths)).astype(np.intp)


def _shrunk(mask: NDArray[np.bool_], margin: int) -> NDArray[np.bool_]:
    shrunk = np.zeros_like(mask)
    shrunk[margin:-margin] = mask[: -2 * margin] & mask[margin:-margin] & mask[2 * margin :]
    return shrunk
