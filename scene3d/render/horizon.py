"""How far one can see in each direction, and which boxes reach in front of that.

The directions are WEDGES thin wedges around the eye, numbered clockwise from north.
"""

from math import inf, pi

import numpy as np
from numpy.typing import NDArray

WEDGES = 512
WEDGES_A_RADIAN = WEDGES / 2 / pi

_ANGLES = np.arange(2 * WEDGES + 1) / WEDGES_A_RADIAN
RAYS = np.array([np.sin(_ANGLES), np.cos(_ANGLES)])  # x and z along the wedges' edges, twice round
_SIGNED = np.concatenate([RAYS, -RAYS], dtype=np.float32).clip(0)
# For each wedge, at a depth of 1: how far it reaches to the east, north, west and south, and so in x and in z.
_REACHES = np.maximum(_SIGNED[:, :-1], _SIGNED[:, 1:])
_EXTENTS = np.maximum(_REACHES[:2], _REACHES[2:])


class Horizon:
    """Boxes are (6, n): their centres as seen from the eye, and their half sizes."""

    def __init__(self, wedges: slice, depths: NDArray[np.float32], headroom: float) -> None:
        """Only these wedges are in the picture. The walls that end them rise `headroom` above the eye."""
        self._wedges, self._depths, self._headroom = wedges, depths, headroom
        # How far each wedge reaches in x and in z. It goes three times round, so that no span has to wrap.
        extents = np.zeros((2, 3, WEDGES), np.float32)
        extents[..., : len(depths)] = (_EXTENTS[:, wedges] * depths)[:, None]
        self._extents = extents.reshape(2, -1)

    @property
    def is_shut_in(self) -> bool:
        """Whether the storey above leaves nothing to be seen over the walls."""
        return self._headroom == inf

    def reach(self, top: float) -> NDArray[np.float32]:
        """How far to the east, north, west and south anything shows that is lower than `top`, measured from the eye."""
        return np.maximum.reduce(_REACHES[:, self._wedges] * self._depths, axis=1) * max(top / self._headroom, 1)

    def shows(self, boxes: NDArray[np.float32]) -> NDArray[np.bool_]:
        """A box shows if the wedges that it spans reach it both in x and in z.

        That is much tighter than comparing distances, since the walls run along x and z.
        """
        spans = wedge_spans(boxes, self._wedges.start)
        extents = np.maximum.reduceat(self._extents, spans.ravel(), axis=1)[:, ::2]
        tallness = np.maximum((boxes[1] + boxes[4]) / self._headroom, 1)  # what rises over the walls shows from farther
        reaches_x, reaches_z = np.abs(boxes[:3:2]) - boxes[3::2] <= extents * tallness
        return reaches_x & reaches_z


def wedge_spans(boxes: NDArray[np.float32], first: int) -> NDArray[np.intp]:
    """(n, 2): the first wedge of each box and the one past its last. Wedge `first` counts as number WEDGES."""
    x, _, z, half_x, _, half_z = boxes
    far_x, far_z = np.abs(boxes[:3:2])
    # The box's half width across the line of sight, and how near it comes along it, both times its distance.
    across, along = far_z * half_x + far_x * half_z, far_x * (far_x - half_x) + far_z * (far_z - half_z)
    spread = np.arctan2(across * (along > 0), along - 1e-12) * WEDGES_A_RADIAN  # all round, if it reaches the eye
    middle = (np.arctan2(x, z) * WEDGES_A_RADIAN - first) % WEDGES + WEDGES
    return np.array([middle - spread, middle + spread + 1], np.intp).T
