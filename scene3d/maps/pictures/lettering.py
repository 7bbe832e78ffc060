"""Letters and words within a picture's map, which are dark but are not wall."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.search import label_regions
from scene3d.level.tile import Mask, bounding_box, count_around
from scene3d.maps.pictures.pitch import Bounds

_MIN_HEIGHT = 6  # pixels, of a letter
_MAX_INKED = 0.5  # share of its cell that a letter covers
_MAX_LETTERED = 0.1  # share of the wall cells; with more, the walls have a pattern
_TALLEST = 0.08  # share of the picture's longer side, for a letter
_LETTER_GAP = 0.005  # the same, for half the gap between two letters
_MIN_LETTERS = 3
_MIN_TONES = 8  # type is smoothed, and a map at a pixel a cell is not
_MAX_SOLID = 0.25  # share of a word's pixels that have ink all round them


def lettered_cells(dark: Mask, walls: Mask, rows: Bounds, cols: Bounds) -> Mask:
    """The cells of `walls` that hold only a few strokes. Posts are excepted, as lines may end short in them."""
    heights, widths = np.diff(rows), np.diff(cols)
    if min(heights.max(), widths.max()) < _MIN_HEIGHT:
        return np.zeros_like(walls)
    by_row = np.add.reduceat(dark[: rows[-1], : cols[-1]], rows[:-1], dtype=np.int32)
    letters = walls & (np.add.reduceat(by_row, cols[:-1], axis=1) < _MAX_INKED * np.outer(heights, widths))
    letters &= np.outer(heights >= _MIN_HEIGHT, widths >= _MIN_HEIGHT)
    letters[post_cells(walls)] = False
    return letters if letters.sum() <= _MAX_LETTERED * walls.sum() else np.zeros_like(walls)


def post_cells(walls: Mask) -> tuple[slice, slice]:
    """Every other row and column, in step with the first that have a wall."""
    rows, cols = bounding_box(walls)
    return slice(rows.start % 2, None, 2), slice(cols.start % 2, None, 2)


def words(dark: Mask, lightness: NDArray[np.uint8]) -> Mask:
    """The pixels of small, thin, smoothed shapes that stand side by side and touch no wall."""
    tallest = _TALLEST * max(dark.shape)
    if tallest < _MIN_HEIGHT or np.count_nonzero(np.bincount(lightness[dark])) < _MIN_TONES:
        return np.zeros_like(dark)
    shapes = label_regions(dark)[0]
    small = dark & (np.maximum(*_region_sizes(shapes)) <= tallest)[shapes]
    joined = small.copy()  # smeared sideways, so that the letters of a word touch
    reach = 1
    while reach <= max(_LETTER_GAP * max(dark.shape), 2):
        joined[:, reach:] |= joined[:, :-reach]
        joined[:, :-reach] |= joined[:, reach:]
        reach *= 2
    groups, sizes = label_regions(count_around(joined) > 0)  # with the dot of an i
    owners = groups[small].astype(np.int64)

    def count_distinct(values: np.ndarray) -> np.ndarray:
        """For each group, how many different values its pixels have."""
        base = int(values.max(initial=0)) + 1
        return np.bincount(np.unique(owners * base + values) // base, minlength=len(sizes))

    heights, widths = _region_sizes(groups)
    inked = np.bincount(groups[small], minlength=len(sizes))
    solid = np.bincount(groups[count_around(small) == 9], minlength=len(sizes))
    is_word = (heights > _MIN_HEIGHT) & (heights <= np.minimum(tallest, widths)) & (solid <= _MAX_SOLID * inked)
    is_word &= (count_distinct(shapes[small]) >= _MIN_LETTERS) & (count_distinct(lightness[small]) >= _MIN_TONES)
    return small & is_word[groups]


def _region_sizes(labels: np.ndarray) -> list[np.ndarray]:
    """The height and the width of each region."""
    owners, spans = labels[labels > 0], []
    for places in np.nonzero(labels):
        low, high = np.full(labels.max() + 1, max(labels.shape)), np.zeros(labels.max() + 1, np.intp)
        np.minimum.at(low, owners, places)
        np.maximum.at(high, owners, places)
        spans.append(high - low + 1)
    return spans
