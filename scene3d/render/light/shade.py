"""Occlusion and the sun's shadows, from a fine map of the walls. Results are uint8 maps of the same shape."""

from math import ceil, cos, hypot, radians, sin, tan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.render.contents import Contents
from scene3d.render.light.scenery_heights import LONGEST_SCENERY_SHADOW
from scene3d.themes.theme import Theme

LONGEST_SHADOW = 8.0  # cells
AS_HIGH_AS_A_WALL = 0.97  # of the walls' height
BESIDE_A_WALL = 140  # the enclosure at a wall's face, of 255


def enclosure(solid: NDArray[np.bool_], texels: int) -> NDArray[np.uint8]:
    """How much of a spot's surroundings is wall: half beside a straight wall, and three quarters in a corner."""
    total = solid.astype(np.uint16) * 255
    for spread in range(1, max(texels // 4, 1) + 1):
        for _ in range(2):  # down, and then across
            total[spread:-spread] = (total[: -2 * spread] + total[spread:-spread] + total[2 * spread :]) // 3
            total = total.T
    # Models that stand back from their cell's edge are shaded like its face.
    return np.where(solid, np.minimum(total, BESIDE_A_WALL), total).astype(np.uint8)


def shadow_length(theme: Theme) -> float:
    """In cells."""
    return min(theme.wall_height / theme.cell_size / tan(radians(theme.look.sun_elevation)), LONGEST_SHADOW)


def shadow_height(
    solid: NDArray[np.bool_], scenery: NDArray[np.float32] | None, texels: int, theme: Theme
) -> NDArray[np.uint8]:
    """The height below which each spot is in shadow, where 255 is the top of the walls. See scenery_heights."""
    bearing, length = radians(theme.look.sun_bearing), shadow_length(theme) * texels
    sunward = np.array([-cos(bearing), sin(bearing)])  # row, col
    # Only a wall's far side from the sun casts, so that no wall shadows its own relief.
    down, right = (-np.sign(sunward.round(6))).astype(int).tolist()
    casters = (solid & ~(_shifted(solid, -down, 0) & _shifted(solid, 0, -right))).view(np.uint8)
    heights = np.zeros(solid.shape, np.uint8)
    stride = 1 / np.abs(sunward).max()
    for step in range(1, ceil(length / stride + 0.5)):
        rows, cols = np.rint(-sunward * step * stride).astype(int).tolist()
        height = round(255 * (1 - (step - 0.5) * stride / length))
        np.maximum(heights, _shifted(casters, rows, cols) * np.uint8(height), out=heights)
    if scenery is not None:
        # Eaves and branches are left out, or they would shade all of the sunny wall under them.
        behind = _shadow_heights(scenery * solid, -sunward, length, LONGEST_SCENERY_SHADOW * texels) * ~solid
        np.maximum(heights, (255 * behind.clip(0, 1)).astype(np.uint8), out=heights)
    return _blurred(heights)


def _shadow_heights(
    heights: NDArray[np.float32], away: NDArray[np.float64], run: float, farthest: int
) -> NDArray[np.float32]:
    """Carried away from the sun for at least `farthest` texels, and falling by 1 in each `run` of them."""
    for step in (2**power for power in range(farthest.bit_length())):
        rows, cols = np.rint(away * step).astype(int).tolist()
        heights = np.maximum(heights, _shifted(heights, rows, cols) - np.float32(hypot(rows, cols) / run))
    return heights


def furniture_height(
    contents: Contents, solid: NDArray[np.bool_], region: Region, part: Region, texels: int
) -> NDArray[np.uint8]:
    """How high the furniture on each spot is, where 255 is the top of the walls. A wall is dark behind it.

    The result is for `region`, but is right only in `part`.
    """
    level, theme = contents.level, contents.theme
    boxes, heights = contents.solids(part.grown(1)), np.zeros(solid.shape, np.uint8)
    boxes = boxes[boxes[:, 1, 1] < AS_HIGH_AS_A_WALL * theme.wall_height]  # a partition would darken itself
    rows, cols = Layout(level, theme).to_grid(boxes[..., 0], boxes[..., 2])
    edges = (np.column_stack([rows[:, ::-1] - region.top, cols - region.left]) * texels + (0, 1, 0, 1)).clip(0)
    tops = (boxes[:, 1, 1] / theme.wall_height).clip(0, 1) * 255
    for (top, bottom, left, right), height in zip(edges.astype(int).tolist(), tops.astype(int).tolist(), strict=True):
        heights[top:bottom, left:right] = np.maximum(heights[top:bottom, left:right], height)
    # It runs on into the wall, or the blur would lower it just where it is read.
    beside = np.max([_shifted(heights, *step) for step in ((0, 1), (1, 0), (0, -1), (-1, 0))], axis=0)
    return _blurred(np.where(solid, beside, heights))


def _blurred(heights: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A blur hides the texels' steps along a shadow's edge."""
    soft = heights.astype(np.uint16)
    for _ in range(2):  # down, and then across
        soft[1:-1] = (soft[:-2] + 2 * soft[1:-1] + soft[2:]) // 4
        soft = soft.T
    return soft.astype(np.uint8)


def _shifted(values: NDArray[Any], rows: int, cols: int) -> NDArray[Any]:
    """Shifted down and to the right. What wraps round lands in the margin that the caller cuts off."""
    flat, split = values.ravel(), -(rows * values.shape[1] + cols)
    return np.concatenate([flat[split:], flat[:split]]).reshape(values.shape)
