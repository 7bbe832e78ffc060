"""The largest rectangle in a mask: the free part of a ledge, or the core of a room."""

import numpy as np
from numpy.typing import NDArray


def largest_rectangle(mask: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """In a small mask: its first row, its first column, and one past the last of each."""
    if mask.all():
        return 0, 0, len(mask), len(mask[0])
    gaps = np.pad((~mask).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0))).astype(np.int16)  # a summed-area table
    strips = gaps[None] - gaps[:, None]  # [first row, end row, column]: the gaps to the left of that column
    heights, widths = (_spans(count + 1) for count in mask.shape)
    is_whole = strips[:, :, None] == strips[..., None]  # [first row, end row, first column, end column]
    areas = is_whole * heights[:, :, None, None] * widths
    first_row, end_row, first_col, end_col = map(int, np.unravel_index(areas.argmax(), areas.shape))
    return first_row, first_col, end_row, end_col


def _spans(count: int) -> NDArray[np.int16]:
    """[first, end]: how far apart they are, or 0 where they are out of order."""
    return (np.arange(count) - np.arange(count)[:, None]).clip(0).astype(np.int16)
