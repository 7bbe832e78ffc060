"""Which cells lie round a room, and behind it as a camera sees it. Each mask needs an empty margin."""

from math import cos, radians, sin

import numpy as np

from scene3d.level.search import label_regions
from scene3d.level.tile import Mask, count_sides


def step_away(heading: float) -> tuple[int, int]:
    """The diagonal step, in rows and columns, that leads away from the camera."""
    down = -1 if cos(radians(heading)) > 0 else 1
    right = 1 if sin(radians(heading)) > 0 else -1
    return down, right


def far_edge(inside: Mask, down: int, right: int) -> Mask:
    """The cells along a room's two far sides, which lie a step `down` and `right` of it."""
    return swept(inside, (0, down), (0, right)) & ~swept(inside, (0, -down), (0, -right))


def hidden_cells(inside: Mask, heading: float) -> int:
    """How many cells lie behind one of the room's own far walls. A rectangle has none."""
    down, right = step_away(heading)
    walls = far_edge(inside, down, right)
    return int((swept(walls, (down, 2 * down), (right, 2 * right)) & inside).sum())


def swept(mask: Mask, downs: tuple[int, ...], rights: tuple[int, ...]) -> Mask:
    """The union of the mask's copies, shifted by each pair of these steps."""
    return np.any([np.roll(mask, (down, right), (0, 1)) for down in downs for right in rights], axis=0)


def holes(mask: Mask) -> Mask:
    """The other cells that have it on three sides or more."""
    return (count_sides(mask) >= 3) & ~mask


def enclosed(mask: Mask) -> Mask:
    """The cells that have some of the mask to each of their four sides, however far."""
    before = [np.logical_or.accumulate(mask, axis) for axis in (0, 1)]
    after = [np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis) for axis in (0, 1)]
    return np.all(before + after, axis=0)


def surrounded(mask: Mask) -> Mask:
    """Its parts that do not reach the edge."""
    labels, _ = label_regions(np.pad(mask, 1, constant_values=True))
    return labels[1:-1, 1:-1] > 1  # the padding is the first region
