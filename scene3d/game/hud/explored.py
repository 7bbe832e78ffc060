"""Which cells a player has seen."""

import numpy as np

from scene3d.level import Cell, Region, Tile
from scene3d.level.tile import count_around, count_sides
from scene3d.scene.scene import Observer, Scene

EXPLORED_STEPS = 4  # floor within so many steps counts as seen, and so does all that touches it


class Explored(Observer):
    """It is forgotten when another level begins, and kept through edits that leave the level's size alone."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.on_begin()
        scene.observers.add(self)

    def on_begin(self) -> None:
        self.seen = np.zeros(self.scene.level.region.shape, bool)  # only the parts that get written take memory
        self.state: tuple[object, ...] = ()  # it changes whenever what was seen may look different

    def on_change(self, cell: Cell | None) -> None:
        if self.seen.shape != self.scene.level.region.shape:
            self.on_begin()

    def look_from(self, cell: Cell) -> None:
        """A shut door is seen, and what is behind it is not."""
        scene, level = self.scene, self.scene.level
        state = level, cell, len(scene.taken), *sorted(door.cell for door in scene.doors.moving)
        if state == self.state:
            return
        self.state = state
        if any(not door.is_open for door in scene.doors.within(Region.around(cell))):
            return  # it stands on one side of the leaves, and has seen that side
        region = Region.around(cell, EXPLORED_STEPS + 1)
        is_floor = level.window(region) == Tile.FLOOR
        for door in scene.doors.within(region):
            is_floor[door.cell[0] - region.top, door.cell[1] - region.left] = door.is_open
        reached = np.zeros_like(is_floor)
        reached[EXPLORED_STEPS + 1, EXPLORED_STEPS + 1] = True
        for _ in range(EXPLORED_STEPS):
            reached |= (count_sides(reached) > 0) & is_floor
        inside = region.clipped(level.region)
        self.seen[inside.within(level.region)] |= count_around(reached)[inside.within(region)] > 0
