"""How high the houses and towers reach in each direction, and which boxes rise above that.

The horizon knows only one height, that of the lowest walls. Out of doors, most of what is drawn is higher.
"""

import numpy as np
from numpy.typing import NDArray

from scene3d.render.box_rows import CENTRE_Y, HALF_Y, EyeBoxes, from_the_eye, gaps_to
from scene3d.render.columns import Columns
from scene3d.render.horizon import WEDGES, reduced_over, spanned_wedges, wedges_touched
from scene3d.render.occluders import are_cut_open, wedges_in
from scene3d.render.view import View

RINGS = 48  # round the eye, out to the view's range


class Skyline:
    def __init__(self, columns: Columns, anchor: NDArray[np.float64], view: View) -> None:
        self._wedges, self._rings_a_unit = wedges_in(view), RINGS / view.range
        self._count = self._wedges.stop - self._wedges.start
        eye = view.eye - anchor
        boxes = from_the_eye(columns.cores, eye)
        boxes = boxes.compress(view.shows(boxes) & ~are_cut_open(columns.models, eye, view), axis=1)
        box, wedge, reached = spanned_wedges(boxes, self._wedges)
        tops = (boxes[CENTRE_Y] + boxes[HALF_Y]).take(box)
        rings = np.minimum(reached * self._rings_a_unit + 1, RINGS + 1).astype(np.intp)
        rings[tops <= 0] = RINGS + 1  # the eye looks over these
        # [ring, wedge]: the slope below which nothing shows from that ring on. The last ring is never read.
        slopes = np.full((RINGS + 2) * self._count, -np.inf, np.float32)
        np.maximum.at(slopes, rings * self._count + wedge, tops / reached)
        self._slopes = np.maximum.accumulate(slopes.reshape(-1, self._count)).ravel()

    def shows(self, boxes: EyeBoxes) -> NDArray[np.bool_]:
        gaps = gaps_to(boxes)
        distances = np.hypot(*gaps)
        first, end = wedges_touched(boxes, gaps, self._wedges.start).T - WEDGES
        # One that lies across the first wedge begins there. If it also begins in the picture, it spans all of it.
        is_across = end > WEDGES
        end = np.where(is_across & (first >= self._count), end - WEDGES, end)
        first[is_across] = 0
        rings = np.minimum(distances * self._rings_a_unit, RINGS).astype(np.intp)
        spans = np.minimum([first, end], self._count) + rings * self._count
        lowest = reduced_over(np.minimum, self._slopes, spans.T)
        return np.maximum(boxes[CENTRE_Y] + boxes[HALF_Y], 0) >= lowest * np.maximum(distances, 1e-6)
