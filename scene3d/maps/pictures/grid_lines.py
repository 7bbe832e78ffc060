"""A picture of square cells with lines ruled between them, which are neither wall nor floor."""

from typing import TYPE_CHECKING

import numpy as np

from scene3d.level.tile import bounding_box

if TYPE_CHECKING:
    from PIL.Image import Image

_EVEN_TONE = 8  # of 255: how much the lightness may vary along a line
_MIN_LINES = 4  # on each axis
_MIN_PITCH = 5  # pixels
_WIDEST_LINE = 0.3  # share of the pitch
_MIN_RULED = 0.7  # share of the lines that show, as one may merge with a wall of its colour
_SLACK = 1.25  # pixels by which a line may be out
_MAX_MARKS = 0.03  # share of the cells that may be dots, and not walls
_MIN_CONTRAST = 60  # between the cells, or else the lines are all the walls there are


def without_grid_lines(image: "Image") -> "Image | None":
    """A pixel for each cell; None if no lines run right across the drawing, evenly and both ways."""
    from PIL import Image

    lightness = np.asarray(image.convert("L"))
    drawn = lightness != lightness[0, 0]
    if not drawn.any():
        return None
    down, across = bounding_box(drawn)
    box = lightness[down, across]
    axes = []
    for pixels, first, length in (box, down.start, image.height), (box.T, across.start, image.width):
        if (lines := _lines(pixels)) is None:
            return None
        middle, pitch, tone = lines
        if tone == lightness[0, 0]:  # the lines have the background's tone, so the outermost do not show
            low, high = 0, length
        else:
            low, high = first, first + len(pixels)
        some_cell = first + middle + pitch / 2  # its middle
        axes.append(np.arange(low + (some_cell - low) % pitch, high, pitch).astype(np.intp))
    cells = np.ix_(*axes)
    darkest, lightest = np.quantile(lightness[cells], (_MAX_MARKS, 1 - _MAX_MARKS))
    return Image.fromarray(np.asarray(image)[cells]) if lightest - darkest >= _MIN_CONTRAST else None


def _lines(pixels: np.ndarray) -> tuple[float, float, int] | None:
    """The middle of one horizontal line, and the pitch and the tone of all; None if there are no such lines."""
    tones = np.where(np.ptp(pixels, axis=1) <= _EVEN_TONE, pixels[:, 0].astype(int), -1)  # -1 for an uneven row
    edges = np.flatnonzero(np.diff(tones)) + 1
    begins, ends = edges[:-1], edges[1:]
    if (tones[begins] >= 0).sum() < _MIN_LINES:
        return None
    tone = int(np.bincount(tones[begins][tones[begins] >= 0]).argmax())
    is_line = tones[begins] == tone
    middles, widths = (begins + ends)[is_line] / 2, (ends - begins)[is_line]
    width = np.median(widths)
    middles = middles[widths <= width + 1]
    if len(middles) < _MIN_LINES:
        return None
    numbers = np.append(0, np.round(np.diff(middles) / np.median(np.diff(middles))).cumsum())
    pitch, first = np.polyfit(numbers, middles, 1)
    is_even = np.abs(first + pitch * numbers - middles).max() <= _SLACK
    is_all_over = len(middles) + 1 >= _MIN_RULED * len(pixels) / pitch
    is_thin = pitch >= _MIN_PITCH and width <= _WIDEST_LINE * pitch
    return (first, pitch, tone) if is_even and is_all_over and is_thin else None
