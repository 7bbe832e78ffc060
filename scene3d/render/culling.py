"""Which bounding boxes may be in the picture."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.render.box_rows import CENTRE, CENTRE_X, CENTRE_Y, CENTRE_Z, Boxes, gaps_to
from scene3d.render.horizon import Horizon
from scene3d.render.skyline import Skyline
from scene3d.render.view import View

Indices = NDArray[np.intp]


class Seen(NamedTuple):
    """Some of a set of boxes."""

    indices: Indices
    distances: NDArray[np.float32]  # from the eye

    def where(self, mask: NDArray[np.bool_]) -> "Seen":
        return Seen(self.indices[mask], self.distances[mask])


class Culler:
    """Tests several sets of boxes as one, since the cost is in NumPy's calls and not in the number of boxes."""

    def __init__(self, sets: Sequence[Boxes], anchor: NDArray[np.float64]) -> None:
        self.sets, self._anchor = sets, anchor
        self._boxes = np.concatenate([boxes.boxes for boxes in sets], axis=1)
        self._firsts = list(accumulate((len(boxes.cells) for boxes in sets), initial=0))
        self._own_indices = np.concatenate([np.arange(len(boxes.cells)) for boxes in sets])
        x, y, z, half_x, half_y, half_z = self._boxes
        self._edges = np.array([x - half_x, z - half_z, -x - half_x, -z - half_z])  # in the order of Horizon.reach
        self._highest = float((y + half_y).max(initial=0))

    def in_sight(self, view: View, horizon: Horizon | None, skyline: Skyline | None) -> dict[Boxes, Seen]:
        """The cheapest test comes first: a rectangle round the eye, and then the frustum, the horizon, the skyline."""
        x, y, z = (view.eye - self._anchor).tolist()
        reach = np.minimum(horizon.reach(self._highest - y), view.range) if horizon else view.range
        limits = np.array([x, z, -x, -z], np.float32) + reach
        is_near = np.logical_and.reduce(self._edges <= limits[:, None])
        (chosen,) = (is_near & np.concatenate([boxes.is_present for boxes in self.sets])).nonzero()
        boxes = self._boxes.take(chosen, axis=1)
        boxes[CENTRE] -= np.array([[x], [y], [z]], np.float32)
        for test in [test for test in (view, horizon, skyline) if test]:
            (shown,) = test.shows(boxes).nonzero()
            chosen, boxes = chosen.take(shown), boxes.take(shown, axis=1)
        (in_range,) = (np.hypot(*gaps_to(boxes)) <= view.range).nonzero()
        distances = np.hypot(np.hypot(boxes[CENTRE_X], boxes[CENTRE_Z]), boxes[CENTRE_Y])
        chosen, distances = chosen.take(in_range), distances.take(in_range)
        indices = self._own_indices.take(chosen)
        spans = pairwise(chosen.searchsorted(self._firsts).tolist())
        return {
            boxes: Seen(indices[first:end], distances[first:end])
            for boxes, (first, end) in zip(self.sets, spans, strict=True)
        }
