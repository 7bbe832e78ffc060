"""Bounding boxes are (6, n) arrays: the x, y and z of their centres, and then their half sizes. These name the rows."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region

CENTRE_X, CENTRE_Y, CENTRE_Z, HALF_X, HALF_Y, HALF_Z = range(6)
CENTRE = np.s_[:3]
CENTRE_XZ, HALF_XZ = np.s_[:3:2], np.s_[3::2]

WorldBoxes = NDArray[np.float64]  # in the World's own space
EyeBoxes = NDArray[np.float32]  # with their centres measured from the eye


def from_the_eye(boxes: NDArray[np.floating], eye: NDArray[np.float64]) -> EyeBoxes:
    """The eye is subtracted in double precision, as both may be far from the origin."""
    seen = boxes.astype(np.float32)
    seen[CENTRE] = boxes[CENTRE] - eye[:, None]
    return seen


def gaps_to(boxes: EyeBoxes) -> NDArray[np.float32]:
    """(2, n): how far it is from the eye to each box in x and in z."""
    return np.maximum(np.abs(boxes[CENTRE_XZ]) - boxes[HALF_XZ], 0)


class Boxes:
    """Their centres are measured from an anchor. Each belongs to a cell."""

    def __init__(self, boxes: NDArray[np.floating], cells: NDArray[np.intp]) -> None:
        self.boxes, self.cells = boxes.astype(np.float32, copy=False), cells
        self.is_present = np.ones(len(cells), bool)

    def are_within(self, indices: NDArray[np.intp], region: Region) -> NDArray[np.bool_]:
        return region.holds(self.cells.take(indices, axis=0))
