"""A picture of square cells with lines ruled between them, which are neither wall nor floor."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from PIL.Image import Image

_EVEN_TONE = 8  # of 255: how much the lightness may vary along a line
_LEAST_LINES = 4  # on each axis
_LEAST_PITCH = 5  # pixels
_WIDEST_LINE = 0.3  # share of the pitch
_LEAST_RULED = 0.7  # share of the lines that show, as one may merge with a wall of its colour
_SLACK = 1.25  # pixels by which a line may be out
_MOST_MARKS = 0.03  # share of the cells that may be dots, and not walls
_LEAST_CONTRAST = 60  # between the cells, or else the lines are all the walls there are


def without_grid_lines(image: "Image") -> "Image | None":
    """A pixel for each cell; None if no lines run right across the drawing, evenly and both ways."""
    from PIL import Image

    lightness = np.asarray(image.convert("L"))
    drawn = lightness != lightness[0, 0]
    down, across = (np.flatnonzero(drawn.any(axis=axis)) for axis in (1, 0))
    if not len(down):
        return None
    box = lightness[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
    axes = []
    for pixels, first, length in (box, down[0], image.height), (box.T, across[0], image.width):
        if (lines := _lines(pixels)) is None:
            return None
        middle, pitch, tone = lines
        low, high = (0, length) if tone == lightness[0, 0] else (first, first + len(pixels))  # or that is a margin
        axes.append(np.arange(low + (first + middle + pitch / 2 - low) % pitch, high, pitch).astype(np.intp))
    cells = np.ix_(*axes)
    darkest, lightest = np.quantile(lightness[cells], (_MOST_MARKS, 1 - _MOST_MARKS))
    return Image.fromarray(np.asarray(image)[cells]) if lightest - darkest >= _LEAST_CONTRAST else None


def _lines(pixels: np.ndarray) -> tuple[float, float, int] | None:
    """Of the level lines: the middle of one, their pitch and their tone."""
    tones = np.where(np.ptp(pixels, axis=1) <= _EVEN_TONE, pixels[:, 0].astype(int), -1)
    edges = np.flatnonzero(np.diff(tones)) + 1
    begins, ends = edges[:-1], edges[1:]
    if (tones[begins] >= 0).sum() < _LEAST_LINES:
        return None
    tone = int(np.bincount(tones[begins][tones[begins] >= 0]).argmax())
    middles, widths = (each[tones[begins] == tone] for each in ((begins + ends) / 2, ends - begins))
    width = np.median(widths)
    middles = middles[widths <= width + 1]
    if len(middles) < _LEAST_LINES:
        return None
    numbers = np.r_[0, np.round(np.diff(middles) / np.median(np.diff(middles))).cumsum()]
    pitch, first = np.polyfit(numbers, middles, 1)
    is_even = np.abs(first + pitch * numbers - middles).max() <= _SLACK
    is_all_over = len(middles) + 1 >= _LEAST_RULED * len(pixels) / pitch
    is_fine = pitch >= _LEAST_PITCH and width <= _WIDEST_LINE * pitch
    return (first, pitch, tone) if is_even and is_all_over and is_fine else None
