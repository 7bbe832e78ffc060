"""Ranges of numbers, many at once."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def expand_ranges(firsts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Firsts [5, 9] with counts [2, 1] give the owners [0, 0, 1] and the numbers [5, 6, 9]."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts + counts - counts.cumsum()).take(owners)
