"""Arrows on the floor that show the way from where the player stands."""

from concurrent.futures import Future
from math import atan2, degrees

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CardMaker, NodePath

from scene3d.game.background import search
from scene3d.level import Cell, Level
from scene3d.level.solving import Progress, Solver
from scene3d.render.overlay import overlay
from scene3d.scene.body import Body
from scene3d.scene.way import Way

ARROWS = 14
STEPS = 120  # of the way, which the minimap shows too
COLOR = (0.43, 0.88, 1.0)
LIFT = 0.05  # cells above the floor


class Hint:
    def __init__(self, parent: NodePath) -> None:
        self.way: tuple[Cell, ...] = ()  # the next cells; empty while the hint is off or searching, or with no way
        self.node = overlay(parent, "hint")
        self._arrows = [_chevron(self.node, 0.9 * (1 - index / ARROWS)) for index in range(ARROWS)]
        self._searched: tuple[Level, Progress] | None = None
        self._distances: Future[NDArray[np.int32]] | None = None  # from the next key to fetch, or else from the goal
        self._drawn_for: tuple[object, ...] | None = None
        self.hide()

    @property
    def searching(self) -> bool:
        return self._drawn_for is None

    def show(self, body: Body) -> None:
        """The level is searched once for each key that is fetched; otherwise the cost is that of the steps shown."""
        scene, level = body.scene, body.scene.level
        task = level, body.visitor.progress if level.things.locked_doors else Progress()
        if (task, scene.theme, body.cell) == self._drawn_for:
            return
        self.hide()
        cell = scene.obstacles.nearest_floor(body.x, body.z) or level.start
        cell = body.side_of_door(cell) if body.visitor.locked_door else cell
        if self._distances is None or (self._searched != task and self._distances.done()):  # one search at a time
            self._searched, self._distances = task, search(level, lambda: Solver(*task).steps_to_errand(cell))
        if self._searched != task or not self._distances.done():
            return
        self._drawn_for = task, scene.theme, body.cell
        self.way = _downhill(self._distances.result(), cell)
        if self.way:
            self._lay_arrows(body, Way(body, np.array(self.way)))

    def _lay_arrows(self, body: Body, way: Way) -> None:
        size, layout = body.cell_size, body.scene.layout
        for index, arrow in enumerate(self._arrows):
            if not way.goes_on(index + 0.5):
                return
            (x, z), (next_x, next_z) = (layout.from_grid(*way.at(index + share)) for share in (0.5, 1.0))
            step_x, step_z = next_x - x, next_z - z
            arrow.set_pos_hpr_scale(x, LIFT * size, z, -degrees(atan2(step_x, step_z)), 0, 0, size, size, size)
            arrow.show()

    def hide(self) -> None:
        self.way, self._drawn_for = (), None
        for arrow in self._arrows:
            arrow.hide()


def _downhill(distances: NDArray[np.int32], cell: Cell) -> tuple[Cell, ...]:
    left = int(distances[cell])
    way = [cell] if left >= 0 else []
    for wanted in range(left - 1, max(-1, left - STEPS), -1):
        row, col = way[-1]
        for side in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if 0 <= side[0] < distances.shape[0] and 0 <= side[1] < distances.shape[1] and distances[side] == wanted:
                way.append(side)
                break
    return tuple(way)


def _chevron(parent: NodePath, opacity: float) -> NodePath:
    """It points along +z, in a cell of size 1."""
    chevron = parent.attach_new_node("arrow")
    for side in -0.17, 0.17:
        card = CardMaker("stroke")
        card.set_frame((0, 0, 0.12), (side, 0, -0.04), (side, 0, -0.14), (0, 0, 0.02))
        chevron.attach_new_node(card.generate())
    chevron.set_color(*COLOR, opacity)
    chevron.flatten_strong()
    return chevron
