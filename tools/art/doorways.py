"""The shapes that all doorways share. An opening is (x, y) points, up its left side and down its right."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from art.paint import Array
from art.shapes import Shape, sheet
from art.solids import arc, mitres, polygon

OVERLAP = 0.02  # of a leaf on its frame, so that no light shows between them


def arch(half: float, spring: float, rise: float, steps: int = 10, courses: int = 1) -> Array:
    """An opening whose sides are straight up to `spring`, in so many `courses`."""
    side = np.c_[np.full(courses, -half), np.linspace(0, spring, courses, endpoint=False)]
    return np.vstack([side, arc(1, 180, 0, steps)[:, :2] * (half, rise) + (0, spring), side[::-1] * (-1, 1)])


def wall(opening: ArrayLike, width: float, height: float, depth: float) -> Shape:
    """Both faces of the wall round an opening."""
    outline = [(-width / 2, 0), *opening, (width / 2, 0), (width / 2, height), (-width / 2, height)]
    return polygon(outline).moved(z=depth / 2).paired("z")


def surround(opening: ArrayLike, profile: Sequence[tuple[float, float]]) -> Shape:
    """A band of (how far from the opening, z) pairs on both faces. The picture's width runs along it."""
    line = np.asarray(opening, float)
    outwards = mitres(np.vstack([line[0] - (0, 1), line, line[-1] - (0, 1)]))
    return sheet([[(x, y, z) for x, y in line + out * outwards] for out, z in profile]).paired("z")


def left_leaf(opening: ArrayLike) -> Array:
    """The outline of the left one of a pair of leaves."""
    line = np.asarray(opening, float)
    left = line[line[:, 0] < -1e-6]
    is_corner = (left[:, 1] == 0) | (np.diff(left[:, 0], append=0) > 1e-6)
    outline = np.vstack([left[is_corner], (0, line[:, 1].max()), (0, 0)])
    return outline * (1 + OVERLAP / np.ptp(outline, axis=0))
