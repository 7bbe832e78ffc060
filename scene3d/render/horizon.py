"""What walls hide, for an eye that is below their tops.

A fan of rays runs over a fine map of the walls. A wedge between two rays ends where both are inside a wall at
once, so no sliver of sight is ever lost between them.
"""

from functools import lru_cache
from math import ceil, floor, inf, pi

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.placement.doors import doors_in
from scene3d.render.view import View
from scene3d.render.wall_map import door_line, solid_texels
from scene3d.scene.scene import Scene

TEXELS = 16  # a cell
WEDGES = 512  # all round

_WEDGES_A_RADIAN = WEDGES / 2 / pi

# In texels: one for rounding the rays to the map, and two for the bevels and relief that a block may have.
_BLOCK_MARGIN, _JOINED_MARGIN = 3, 1
_BLOCK_STEP, _JOINED_STEP = 4, 2
SEALED = 0.97  # of the height to the next storey: over such a wall there is only a slit, which shows nothing
_DOOR_DEPTH = 6  # more than a step, so that no ray jumps it


class Occluders:
    """The walls and shut doors of a region that nothing is seen through, up to `height`."""

    def __init__(self, scene: Scene, region: Region, is_opaque: NDArray[np.bool_], height: float) -> None:
        level, theme = scene.level, scene.theme
        self.height, self._region = height, region
        self._meets_the_roof = height >= SEALED * theme.wall_height
        self._solid = solid_texels(level, theme, region, TEXELS, is_opaque)
        margin, self._step = (_JOINED_MARGIN, _JOINED_STEP) if theme.has_joined_walls else (_BLOCK_MARGIN, _BLOCK_STEP)
        self._cores = _shrunk(_shrunk(self._solid.ravel(), margin), margin * self._solid.shape[1])
        self._door_lines: dict[Cell, tuple[slice, slice]] = {}
        self._doors: NDArray[np.bool_] | None = None  # the cores, and the lines of the doors that are shut
        doors = doors_in(level, region.grown(-1)).across_the_middle()
        if len(doors.cells) and theme.stock.door().cover >= height:
            self._doors = self._cores.copy()
            for (row, col), is_east_west in zip(doors.cells.tolist(), doors.runs_east_west.tolist(), strict=True):
                here, step = np.subtract((row, col), region[:2]), np.array((0, 1) if is_east_west else (1, 0))
                if is_opaque[tuple(here - step)] and is_opaque[tuple(here + step)]:
                    self._door_lines[row, col] = door_line(here, is_east_west, TEXELS, _DOOR_DEPTH, TEXELS // 2)
                    self.set_door((row, col), scene.doors.is_shut((row, col)))

    def set_door(self, cell: Cell, is_shut: bool) -> None:
        if self._doors is not None and (line := self._door_lines.get(cell)):
            shape = self._solid.shape
            self._doors.reshape(shape)[line] = is_shut | self._cores.reshape(shape)[line]

    def horizon(self, view: View) -> "Horizon | None":
        """None where the eye is above the walls, in one, or so close that the picture's near plane may cut one open."""
        texel, (x, y, z) = view.layout.cell_size / TEXELS, view.eye.tolist()
        row, col = view.layout.to_grid(x, z)
        row, col = (row - self._region.top) * TEXELS, (col - self._region.left) * TEXELS
        east, _, north = zip((0, 0, 0), *view.near, strict=True)
        rows = slice(max(floor(row - max(north) / texel), 0), floor(row - min(north) / texel) + 1)
        cols = slice(max(floor(col + min(east) / texel), 0), floor(col + max(east) / texel) + 1)
        through, skylights = view.context.through, view.context.skylights if self._meets_the_roof else None
        if (y >= self.height and skylights is None) or (through is None and self._solid[rows, cols].any()):
            return None
        leftmost, rightmost = (floor(bearing * _WEDGES_A_RADIAN) for bearing in view.bearings())
        first, count, width = leftmost % WEDGES, min(rightmost - leftmost + 1, WEDGES), self._solid.shape[1]
        fan = _fan(ceil(view.range / texel / self._step), self._step, width)[first : first + count + 1]
        eye = floor(row) * width + floor(col)
        # Sight that comes from another storey passes over or under the walls, until it is through the openings.
        entered = None if through is None else _far_sides(through)[first : first + count] / (self._step * texel)
        steps = _steps_to(self._cores.take(fan + eye), entered)
        if self._doors is not None and not self._doors.reshape(-1, width)[rows, cols].any():
            # A door's line is thicker than the door, so sight goes on for a cell past it.
            steps = np.minimum(steps, _steps_to(self._doors.take(fan + eye), entered) + TEXELS // self._step)
        depths = np.zeros((4, WEDGES), np.float32)  # several turns, so that no span of wedges has to wrap round
        depths.ravel()[first : first + count] = (steps + 1.5) * (self._step * texel)
        if entered is not None:
            depths.ravel()[first : first + count] *= entered > 0
        depths[:] = depths[0] + depths[1]
        if skylights is not None:
            shut_in = Horizon(depths.ravel(), inf)
            if not (skylights.size and shut_in.shows(skylights).any()):
                return shut_in
        return Horizon(depths.ravel(), self.height - y) if y < self.height else None


class Horizon:
    """How far one can see in each direction of the picture."""

    def __init__(self, depths: NDArray[np.float32], headroom: float) -> None:
        self._depths, self._headroom = depths, headroom

    @property
    def is_shut_in(self) -> bool:
        """By the storey above, so that nothing shows over the walls."""
        return self._headroom == inf

    def reach(self, top: float) -> float:
        """Nothing that is lower than `top`, measured from the eye, shows from farther away."""
        return float(self._depths.max()) * max(top / self._headroom, 1)

    def shows(self, boxes: NDArray[np.float32]) -> NDArray[np.bool_]:
        """For (6, n) boxes, given by their centres as seen from the eye and their half sizes."""
        nearest = np.hypot(*np.maximum(np.abs(boxes[:3:2]) - boxes[3::2], 0))
        depths = np.maximum.reduceat(self._depths, _spans(boxes).ravel())[::2]
        # What rises above the walls shows from farther behind them.
        return nearest <= depths * np.maximum((boxes[1] + boxes[4]) / self._headroom, 1)


def _spans(boxes: NDArray[np.float32]) -> NDArray[np.intp]:
    """(n, 2): the first wedge of each box and the one past its last, a whole turn on."""
    x, _, z, half_x, _, half_z = boxes
    # From outside its circle a box spans less than half a turn; from inside, assume it is all round.
    ratio = np.hypot(half_x, half_z) / (np.hypot(x, z) + 1e-9)
    spread = np.arcsin(np.minimum(ratio, 1)) + (ratio >= 1) * (pi / 2)
    spans = (np.arctan2(x, z)[:, None] + spread[:, None] * (-1, 1)) * _WEDGES_A_RADIAN + (WEDGES, WEDGES + 1)
    return spans.astype(np.intp)


def _far_sides(boxes: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each wedge, twice round: the distance beyond which it has left all of these boxes. 0 if it meets none."""
    first, end = _spans(boxes).T
    is_met = (np.arange(WEDGES)[:, None] - first) % WEDGES < end - first
    return np.tile((is_met * np.hypot(*np.abs(boxes[:3:2]) + boxes[3::2])).max(axis=1, initial=0), 2)


def _steps_to(is_inside: NDArray[np.bool_], free: NDArray[np.float32] | None) -> NDArray[np.intp]:
    """For each wedge, how far it is until both of its rays are inside something. Its `free` steps do not count."""
    blocked = is_inside[:-1] & is_inside[1:]
    if free is not None:
        blocked &= np.arange(blocked.shape[1]) >= free[:, None]
    blocked[:, -1] = True
    return blocked.argmax(axis=1)


@lru_cache(maxsize=4)
def _fan(steps: int, step: int, width: int) -> NDArray[np.intp]:
    """(2 * WEDGES, steps) offsets into a flat map of this width: twice round, clockwise from north."""
    angles, lengths = np.arange(2 * WEDGES)[:, None] / _WEDGES_A_RADIAN, np.arange(1, steps + 1) * step
    return (np.rint(-np.cos(angles) * lengths) * width + np.rint(np.sin(angles) * lengths)).astype(np.intp)


def _shrunk(mask: NDArray[np.bool_], margin: int) -> NDArray[np.bool_]:
    shrunk = np.zeros_like(mask)
    shrunk[margin:-margin] = mask[: -2 * margin] & mask[margin:-margin] & mask[2 * margin :]
    return shrunk
