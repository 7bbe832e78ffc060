"""Work on a level is done in squares of cells, which lie on a fixed grid."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region


def runs_in_rows(places: Iterable[Sequence[int]]) -> list[list[int]]:
    """Joins places that follow each other in a row, given in reading order. Each run is its row, column and length."""
    runs: list[list[int]] = []
    for row, col in places:
        if runs and runs[-1][0] == row and runs[-1][1] + runs[-1][2] == col:
            runs[-1][2] += 1
        else:
            runs.append([row, col, 1])
    return runs


def squares(region: Region, side: int) -> NDArray[np.intp]:
    """(n, 2) in reading order: the first cells of the squares of a fixed grid that hold the region."""
    top, left = region.top // side * side, region.left // side * side
    return np.mgrid[top : region.bottom : side, left : region.right : side].reshape(2, -1).T
