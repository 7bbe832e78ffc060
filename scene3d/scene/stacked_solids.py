"""The boxes that rays meet in a whole building, in the World's own space."""

import numpy as np

from scene3d.scene.scene import Storeys
from scene3d.scene.solids import GRAZE, Boxes, Solids, Vector


class StackedSolids:
    def __init__(self, storeys: Storeys) -> None:
        self._storeys = storeys
        self._solids: dict[int, Solids] = {}

    def along(self, origin: Vector, direction: Vector, reach: float) -> Boxes:
        """The first boxes on a ray."""
        storeys, (x, y, z) = self._storeys, origin
        first = storeys.number_at(y)
        if len(storeys) == 1 or not direction[1]:
            numbers = range(first, first + 1)
        elif direction[1] > 0:  # the next storey's floor hangs down into this one
            numbers = range(first, min(storeys.number_at(y + direction[1] * reach) + 2, len(storeys)))
        else:  # from just under a floor, as from the head of ursina's controller, that floor is not met
            if first > 0 and y < storeys.floor_of(first) - GRAZE * storeys.theme.cell_size:
                first -= 1
            numbers = range(first, min(storeys.number_at(y + direction[1] * reach), first) - 1, -1)
        found: list[Boxes] = []
        for number in numbers:
            floor = storeys.floor_of(number)
            found.append(self._on(number).along((x, y - floor, z), direction, reach) + np.array([0, floor, 0]))
            if any(map(len, found[:-1])):  # it goes on for one more, as stairs reach into the next floor
                break
        return np.concatenate(found)

    def within(self, low: Vector, high: Vector) -> Boxes:
        """The boxes that touch the box from `low` to `high`."""
        storeys, found = self._storeys, [np.empty((0, 2, 3))]
        for number in range(max(storeys.number_at(low[1]) - 1, 0), min(storeys.number_at(high[1]) + 2, len(storeys))):
            floor = storeys.floor_of(number)
            own = self._on(number).within((low[0], low[1] - floor, low[2]), (high[0], high[1] - floor, high[2]))
            found.append(own + np.array([0, floor, 0]))
        return np.concatenate(found)

    def _on(self, number: int) -> Solids:
        scene = self._storeys[number]
        if number not in self._solids or self._solids[number].scene is not scene:
            self._solids[number] = Solids(scene)
        return self._solids[number]
