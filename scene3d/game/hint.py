"""Arrows on the floor that show the way from where the player stands."""

from concurrent.futures import Future
from functools import partial
from math import atan2, degrees, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CardMaker, NodePath

from scene3d.game.background import search_in_background
from scene3d.level import Building, Cell, Level
from scene3d.level.region import neighbours
from scene3d.level.search import Flood
from scene3d.level.solving import Progress, Solver
from scene3d.render.geometry import overlay
from scene3d.scene.body import Body
from scene3d.scene.legs import BuildingProgress, next_leg
from scene3d.scene.route_line import RouteLine

ARROWS = 14
MOST_STEPS = 120  # cells of the way that are worked out; the minimap shows them all
COLOR = (0.43, 0.88, 1.0)
LIFT, LIFT_ON_STAIRS = 0.05, 0.04  # cells above the floor, and more over the edges of steps


class _Directions(NamedTuple):
    """Where to go on one storey."""

    distances: NDArray[np.int32]  # [row, col] from the next key to fetch, the goal, or the way into the next flight
    flight: tuple[Cell, ...] = ()  # its cells, in the order in which they are walked
    beyond: Cell | None = None


class Hint:
    def __init__(self, parent: NodePath) -> None:
        self.way: tuple[Cell, ...] = ()  # the next cells; empty while the hint is off or searching, or with no way
        self.node = overlay(parent, "hint")
        self._arrows = [_chevron(self.node, 0.9 * (1 - index / ARROWS)) for index in range(ARROWS)]
        self._searched: tuple[object, ...] | None = None  # the query that `_directions` answers
        self._directions: Future[_Directions] | None = None
        self._drawn_for: tuple[object, ...] | None = None
        self._has_strayed = False
        self.hide()

    @property
    def searching(self) -> bool:
        return self._drawn_for is None

    def show(self, body: Body) -> None:
        """The level is searched once for each key and each storey; otherwise the cost is that of the steps shown."""
        scene, level, building = body.scene, body.scene.level, body.scene.storeys.building
        building_progress = body.interactor.building_progress if building or level.things.locked_doors else None
        query = level, building_progress, body.cell if scene.terrain.stairway_at(body.x, body.z) else None
        if (query, scene.theme, body.cell) == self._drawn_for:
            return
        self.hide()
        cell = scene.obstacles.nearest_floor(body.x, body.z) or level.start
        cell = body.side_of_door(cell) if body.interactor.locked_door else cell
        if self._directions is None or (self._searched != query and self._directions.done()):  # one search at a time
            self._searched, self._directions = query, _begin_search(body, building_progress, cell)
        if self._searched != query or not self._directions.done():
            return
        distances, flight, beyond = self._directions.result()
        self._drawn_for, self.way = (query, scene.theme, body.cell), _downhill(distances, cell)
        if self.way and distances[self.way[-1]] == 0:  # it reaches the key, the goal or the flight
            self._lay_arrows(body, self.way + flight, beyond)
        elif self.way:
            self._lay_arrows(body, self.way, None)
        elif building and not self._has_strayed:  # it has jumped a pit, to where other stairs lead
            self._searched = self._drawn_for = None
        self._has_strayed = not self.way

    def _lay_arrows(self, body: Body, cells: tuple[Cell, ...], beyond: Cell | None) -> None:
        size, scene, way = body.cell_size, body.scene, RouteLine(body, np.array(cells), beyond)
        self.way = cells
        for index, arrow in enumerate(self._arrows):
            if not way.goes_on(index + 0.5):
                return
            (x, z), (next_x, next_z) = (scene.layout.from_grid(*way.at(index + fraction)) for fraction in (0.5, 1.0))
            step_x, step_z = next_x - x, next_z - z
            y, slope = scene.ground(x, z), 0.0
            if stairway := scene.terrain.stairway_at((x + next_x) / 2, (z + next_z) / 2):  # halfway, clear of its ends
                x, z = (x + next_x) / 2, (z + next_z) / 2
                y = stairway.height_at(x, z) + LIFT_ON_STAIRS * size
                half_rise = stairway.height_at(next_x, next_z) - stairway.height_at(x, z)
                slope = atan2(2 * half_rise, hypot(step_x, step_z))
            elif beyond and not way.goes_on(index + 1.01):  # it would lie on the next storey
                return
            heading = degrees(atan2(step_x, step_z))
            arrow.set_pos_hpr_scale(x, y + LIFT * size, z, -heading, degrees(slope), 0, size, size, size)
            arrow.show()

    def hide(self) -> None:
        self.way, self._drawn_for = (), None
        for arrow in self._arrows:
            arrow.hide()


def _begin_search(body: Body, building_progress: BuildingProgress | None, cell: Cell) -> Future[_Directions]:
    level, building = body.scene.level, body.scene.storeys.building
    progress = body.interactor.progress if building_progress else Progress()
    if building and building_progress:
        return search_in_background(
            level, partial(_directions_on_a_storey, building, building_progress, level, progress, cell)
        )
    return search_in_background(level, partial(_directions_in_a_level, level, progress, cell))


def _directions_in_a_level(level: Level, progress: Progress, cell: Cell) -> _Directions:
    return _Directions(Solver(level, progress).steps_to_errand(cell))


def _directions_on_a_storey(
    building: Building, building_progress: BuildingProgress, level: Level, progress: Progress, cell: Cell
) -> _Directions:
    number = level.links.number
    if (leg := next_leg(building, (number, *cell), building_progress)) is None:
        return _Directions(np.full(level.region.shape, -1, np.int32))
    cells = [(row, col) for row, col in leg.cells.tolist()]
    stairs = level.links.up.mask(level.region) | level.links.wells.mask(level.region)
    last = max([0, *(index for index, each in enumerate(cells) if not stairs[each])])
    walkable = Solver(level, progress).walkable() & ~stairs
    if stairs[cell]:  # its sides are closed, so the way along it is the only one
        last, walkable[cell] = 0, True
    return _Directions(Flood(walkable, cells[last]).distances(), tuple(cells[last + 1 : last + MOST_STEPS]), leg.beyond)


def _downhill(distances: NDArray[np.int32], cell: Cell) -> tuple[Cell, ...]:
    """The cells from `cell` on, each one step nearer to where the distances are 0."""
    steps_left, (height, width) = int(distances[cell]), distances.shape
    way = [cell] if steps_left >= 0 else []
    for wanted in range(steps_left - 1, max(-1, steps_left - MOST_STEPS), -1):
        for row, col in neighbours(way[-1]):
            if 0 <= row < height and 0 <= col < width and distances[row, col] == wanted:
                way.append((row, col))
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
