"""How far one can see in each direction, and which boxes reach in front of that.

The directions are WEDGES thin wedges around the eye, numbered clockwise from north.
"""

from math import inf, pi

import numpy as np
from numpy.typing import NDArray

from scene3d.placement.ranges import expand_ranges
from scene3d.render.box_rows import CENTRE_Y, HALF_Y, EyeBoxes, gaps_to

WEDGES = 512
WEDGES_A_RADIAN = WEDGES / 2 / pi

Floats = NDArray[np.float32]

_ANGLES = np.arange(2 * WEDGES + 1) / WEDGES_A_RADIAN  # of the wedges' edges, twice round
_RAYS = np.array([np.sin(_ANGLES), np.cos(_ANGLES)])
_SIGNED = np.concatenate([_RAYS, -_RAYS], dtype=np.float32).clip(0)
# For each wedge, at a depth of 1: how far it reaches to the east, north, west and south, and so in x and in z.
_REACHES = np.maximum(_SIGNED[:, :-1], _SIGNED[:, 1:])
_EXTENTS = np.maximum(_REACHES[:2], _REACHES[2:])
# The same for the edge that reaches less far. It is never quite 0, as it is divided by.
_LEAST_EXTENTS = np.minimum(np.abs(_RAYS[:, :-1]), np.abs(_RAYS[:, 1:]), dtype=np.float32).clip(1e-9)

_TURNS = np.array([[WEDGES], [2 * WEDGES]], np.float32)  # the first wedge's number in `_silhouettes`, and a turn on
_CLOCKWISE = np.array([[-1], [1]], np.float32)  # to a box's left edge, and to its right one


class Horizon:
    def __init__(self, wedges: slice, depths: Floats, headroom: float) -> None:
        """Only these wedges are in the picture. The walls that end them rise `headroom` above the eye."""
        self._wedges, self._depths, self._headroom = wedges, depths, headroom
        # How far each wedge reaches in x and in z. It goes three times round, so that no span has to wrap.
        extents = np.full((2, 3, WEDGES), -1, np.float32)
        extents[..., : len(depths)] = (_EXTENTS[:, wedges] * depths)[:, None]
        self._extents = extents.reshape(2, -1)

    @property
    def is_shut_in(self) -> bool:
        """Whether the storey above leaves nothing to be seen over the walls."""
        return self._headroom == inf

    def reach(self, top: float) -> Floats:
        """How far to the east, north, west and south anything shows that is lower than `top`, measured from the eye."""
        return np.maximum.reduce(_REACHES[:, self._wedges] * self._depths, axis=1) * max(top / self._headroom, 1)

    def shows(self, boxes: EyeBoxes) -> NDArray[np.bool_]:
        """A box shows if the wedges that it spans reach it both in x and in z.

        That is much tighter than comparing distances, since the walls run along x and z.
        """
        gaps = gaps_to(boxes)
        spans = wedges_touched(boxes, gaps, self._wedges.start)
        extents = reduced_over(np.maximum, self._extents, spans)
        tops = boxes[CENTRE_Y] + boxes[HALF_Y]
        tallness = np.maximum(tops / self._headroom, 1)  # what rises over the walls shows from farther
        reaches_x, reaches_z = gaps <= extents * tallness
        return reaches_x & reaches_z


def reduced_over(operation: np.ufunc, values: Floats, spans: NDArray[np.intp]) -> Floats:
    """Along the last axis of the values, for each of the (n, 2) spans."""
    # `reduceat` also reduces from each span's end to the next one's start. In this order, it never has to.
    order = spans[:, 0].astype(np.int16).argsort(kind="stable")[::-1]
    reduced = np.empty((*values.shape[:-1], len(order)), np.float32)
    reduced[..., order] = operation.reduceat(values, spans.take(order, axis=0).ravel(), axis=-1)[..., ::2]
    return reduced


def depths_up_to(boxes: EyeBoxes, wedges: slice, farthest: float, entered: Floats | None) -> Floats:
    """For each wedge, how far it is until all of it has run into one of these boxes.

    With `entered`, a box counts only where it lies beyond those distances.
    """
    box, wedge, reached = spanned_wedges(boxes, wedges)
    if entered is not None:
        first_met = np.maximum(*(gaps_to(boxes).take(box, axis=1) / _EXTENTS[:, wedges].take(wedge, axis=1)))
        reached[first_met < entered[wedge]] = inf
    depths = np.full(wedges.stop - wedges.start, farthest, np.float32)
    np.minimum.at(depths, wedge, reached)
    return depths


def spanned_wedges(boxes: EyeBoxes, wedges: slice) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """For each pair of a box and a wedge: their numbers, and how far it is until all of the wedge has run into the box.

    A box ends only the wedges that it spans wholly, so no sliver of sight is ever lost. None may hold the eye.
    """
    left, right = _silhouettes(boxes, wedges.start)
    # A box may lie across the first wedge, or be met again after a full turn.
    first = np.maximum(np.ceil(left) - _TURNS, 0).astype(np.intp)
    end = np.minimum(right - _TURNS, wedges.stop - wedges.start).astype(np.intp)
    span, wedge = expand_ranges(first.ravel(), np.maximum(end - first, 0).ravel())
    box = np.tile(np.arange(len(left)), len(_TURNS)).take(span)
    return box, wedge, np.maximum(*(gaps_to(boxes).take(box, axis=1) / _LEAST_EXTENTS[:, wedges].take(wedge, axis=1)))


def wedges_touched(boxes: EyeBoxes, gaps: Floats, first: int) -> NDArray[np.intp]:
    """(n, 2): the first wedge of each box and the one past its last. Wedge `first` counts as number WEDGES."""
    left, right = _silhouettes(boxes, first)
    spans = np.array([left, right + 1], np.intp).T
    spans[np.maximum.reduce(gaps) == 0] = WEDGES, 2 * WEDGES  # all round, if it holds the eye
    return spans


def _silhouettes(boxes: EyeBoxes, first: int) -> tuple[Floats, Floats]:
    """The left and right edge of each box that does not hold the eye. Wedge `first` counts as number WEDGES."""
    x, _, z, half_x, _, half_z = boxes
    # Clockwise is east for what lies to the north, and south for what lies to the east. That finds the two corners.
    corner_x = x + _CLOCKWISE * np.copysign(half_x, z - _CLOCKWISE * np.copysign(half_z, x))
    corner_z = z - _CLOCKWISE * np.copysign(half_z, corner_x)
    left, right = np.arctan2(corner_x, corner_z) * WEDGES_A_RADIAN - first
    # A box spans less than half a turn. Seen edge-on it may span a little less than nothing, which must not wrap.
    width = _wrapped(right - left, lowest=-WEDGES // 4)
    left = _wrapped(left, lowest=WEDGES)
    return left, left + width


def _wrapped(wedges: Floats, lowest: int) -> Floats:
    """Into the one turn that begins at `lowest`. NumPy's own remainder is several times slower."""
    return wedges - WEDGES * np.floor((wedges - lowest) / WEDGES)
