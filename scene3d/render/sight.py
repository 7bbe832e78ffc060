"""What the camera could see at a stage's last update, for things that the stage does not draw itself."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.render.box_rows import CENTRE_X, CENTRE_Z, from_the_eye
from scene3d.render.horizon import Horizon
from scene3d.render.view import View

WITHIN_RANGE = 0.9  # of the view's range


class Sight(NamedTuple):
    view: View
    horizon: Horizon | None

    def shows(self, boxes: NDArray[np.float64], is_fogged: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For (6, n) centres and half sizes in the level's space. What fog does not reach shows from any distance."""
        seen = from_the_eye(boxes, self.view.eye)
        is_shown = self.view.shows(seen)
        if self.horizon:
            (chosen,) = is_shown.nonzero()
            seen = seen[:, chosen]
            # The horizon ends at the range. Brought nearer and shrunk, a box covers the same part of the picture.
            distances = np.hypot(seen[CENTRE_X], seen[CENTRE_Z])
            shrink = np.minimum(WITHIN_RANGE * self.view.range / (distances + 1e-9), 1)
            is_shown[chosen] = self.horizon.shows(seen * np.where(is_fogged[chosen], 1, shrink).astype(np.float32))
        return is_shown
