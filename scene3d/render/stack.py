"""A building on screen: a stage for each storey. From inside, another storey is drawn only through its openings."""

from collections.abc import Iterator
from itertools import chain
from math import floor

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.level import Cell, Region, Tile
from scene3d.level.tile import full_squares
from scene3d.render.box_rows import (
    CENTRE,
    CENTRE_X,
    CENTRE_Y,
    CENTRE_Z,
    HALF_X,
    HALF_Y,
    EyeBoxes,
    WorldBoxes,
    from_the_eye,
)
from scene3d.render.driver import is_software
from scene3d.render.geometry import set_visible
from scene3d.render.openings import NO_BOXES, Openings, flattened, in_line, is_open
from scene3d.render.spare_time import Steps
from scene3d.render.stage import Stage
from scene3d.render.view import ALONE, StoreyContext, View
from scene3d.scene.scene import Observer, Scene

NEAR = 7  # cells from an opening, within which the storey beyond is got ready


class Stack(Observer):
    """`stack[n]` is made when first asked for. The settings of `ground`, such as `daylight`, hold for all."""

    def __init__(self, scene: Scene) -> None:
        self.storeys = scene.storeys
        self.root = NodePath("storeys")
        self.ground = Stage(scene)
        self.ground.root.reparent_to(self.root)
        self.bottom = 0  # those below it are left out
        self.top: int | None = None  # and those above it are cut away
        self.leaves_out_rock = False  # of the highest, for a view from above
        self.drawn = [0]  # at the last update, the camera's own first
        self._stages = {0: self.ground}
        self._openings: dict[int, Openings] = {}  # by the storey whose floor they are in
        self._view: View | None = None  # of the last update, if that was from inside a building
        self._is_new = True  # whether the level has yet to be shown
        self.on_change(None)
        scene.observers.add(self)

    def __getitem__(self, number: int) -> Stage:
        if number not in self._stages:
            stage = self._stages[number] = Stage(self.storeys[number], self.ground)
            stage.root.reparent_to(self.root)
            stage.root.set_y(self.storeys.floor_of(number))
            stage.root.hide()
        return self._stages[number]

    @property
    def highest(self) -> int:
        """The number of the highest storey that is shown."""
        return len(self.storeys) - 1 if self.top is None else min(self.top, len(self.storeys) - 1)

    def on_change(self, cell: Cell | None) -> None:
        self._is_new |= cell is None
        self._has_ceiling = bool(self.storeys.theme.of_role("ceiling"))
        for number, stage in list(self._stages.items()):
            stage.root.set_y(self.storeys.floor_of(number))
            if number >= len(self.storeys):
                self._stages.pop(number).root.detach_node()
        self.drawn = [number for number in self.drawn if number in self._stages]

    def show_all(self) -> None:
        """After a view that left something out."""
        self.bottom, self.top, self.leaves_out_rock = 0, None, False
        for stage in self._stages.values():
            stage.show(None)

    def update(self, camera: NodePath, size: tuple[int, int]) -> None:
        """Call it before each frame, with the node that holds the lens and the picture's size in pixels."""
        before, self.drawn, self._view = self.drawn, [], None
        if len(self.storeys) == 1:
            self._draw(0, camera, size, ALONE)
        else:
            self._draw_storeys(camera, size)
        if self.drawn != before:
            for number, stage in self._stages.items():
                set_visible(stage.root, number in self.drawn)

    def settle_in(self) -> None:
        """After the first update in a level of rooms, prepares those next door. Else the first turn would stutter."""
        if not self._is_new:
            return
        self._is_new, stage = False, self[self.drawn[0]]
        level, around = stage.scene.level, Region.around(stage.sight.view.cell, 1)
        if full_squares(level.window(around) == Tile.FLOOR).any():  # no corridor of a maze is so wide
            for handover in filter(None, stage.look_ahead("first steps")):
                handover()

    def look_ahead(self) -> Steps:
        """For the spare time after an update. They prepare first what the camera is likeliest to see."""
        own = self.drawn[0]
        beside = list(self._storeys_beside(own, self._view)) if self._view else []
        # It slows a software renderer down, but out of doors a tall tree may show over the walls from anywhere.
        is_worth_it = not is_software() or self[own].scene.theme.look.ground is not None
        unlikely = self[own].look_ahead("range") if is_worth_it else ()
        return chain(self[own].look_ahead("walk"), *beside, unlikely)

    def _storeys_beside(self, own: int, view: View) -> Iterator[Steps]:
        """For each, around the nearest opening to it."""
        for other in own + 1, own - 1:
            if self.bottom <= other <= self.highest:
                openings = self._openings_under(max(own, other), view)
                gaps = openings.gaps_overhead if other > own and not self._has_ceiling else NO_BOXES
                x, _, z = np.hstack([openings.holes, gaps])[CENTRE]
                distances = np.hypot(x - view.eye[0], z - view.eye[2])
                if distances.min(initial=np.inf) < NEAR * view.layout.cell_size:
                    opening = view.layout.to_cell(x[distances.argmin()], z[distances.argmin()])
                    self[other].take_settings(self.ground)
                    yield self[other].prepare(opening, view.around(view.range), self._context(other).roofs)

    def shows(self, boxes: WorldBoxes, is_fogged: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """As `Sight.shows`, in the World's own space."""
        if len(self.storeys) == 1:
            return self.ground.sight.shows(boxes, is_fogged)
        theme, is_shown = self.storeys.theme, np.zeros(boxes.shape[1], bool)
        for number in self.drawn:
            own = _lowered(boxes, self.storeys.floor_of(number))
            bottoms, tops = own[CENTRE_Y] - own[HALF_Y], own[CENTRE_Y] + own[HALF_Y]
            is_on_it = (tops > theme.wall_height - theme.storey_height) | (number == 0)
            is_on_it &= (bottoms < theme.wall_height) | (number == len(self.storeys) - 1)
            is_shown[is_on_it] |= self[number].sight.shows(own[:, is_on_it], is_fogged[is_on_it])
        return is_shown

    def _draw_storeys(self, camera: NodePath, size: tuple[int, int]) -> None:
        theme, highest = self.storeys.theme, self.highest
        whole = StoreyContext(above=self.storeys.floor_of(highest))
        view = View(camera, size, self.root, self.storeys.levels[0], theme, whole)
        own = min(max(floor(view.eye[1] / theme.storey_height), self.bottom), highest)
        if not (view.is_inside and self.ground.culling):
            for number in sorted(range(self.bottom, highest + 1), key=lambda number: abs(number - own)):
                context = self._context(number)
                if not view.is_inside:  # the land is part of the sky, and lies at the foot of its storey
                    context = context._replace(has_sky=number == self.bottom)
                self._draw(number, camera, size, context)
            return
        self._view = view
        if own < highest and view.eye[1] - self.storeys.floor_of(own) > theme.wall_height:  # between two storeys
            openings = self._openings_under(own + 1, view)
            is_in_one = is_open(self.storeys.levels[own + 1], Region.around(view.cell)).all()  # or else in the slab
            through = _in_sight(np.hstack([openings.holes, openings.gaps]), view) if is_in_one else None
            lower, upper = own, own + 1
            for number in lower, upper:
                self._draw(number, camera, size, self._context(number, view, through))
        else:
            lower = upper = own
            self._draw(own, camera, size, self._context(own, view))
        self._draw_upwards(upper, camera, size, view)
        self._draw_downwards(lower, camera, size, view)

    def _draw_upwards(self, first: int, camera: NodePath, size: tuple[int, int], view: View) -> None:
        """Sight has to pass an opening in each ceiling, and in a straight line."""
        passed = None  # the parts of the last ceiling that it came through
        for number in range(first, self.highest):
            openings, sight = self._openings_under(number + 1, view), self[number].sight
            is_shut_in = self._has_ceiling or (sight.horizon and sight.horizon.is_shut_in)
            holes = _in_sight(NO_BOXES if sight.view.context.is_from_outside else openings.holes, view)
            seen = holes if is_shut_in else np.hstack([holes, _in_sight(openings.gaps, view)])
            if not seen.size:
                return
            ceiling = self.storeys.floor_of(number) + self.storeys.theme.wall_height - view.eye[1]
            flat = flattened(seen, max(ceiling, 1e-6))
            is_seen = sight.horizon.shows(flat) if sight.horizon else np.ones(flat.shape[1], bool)
            if passed is not None:
                flat = in_line(flat, passed)
                is_seen &= flat[HALF_X] >= 0  # see `in_line`
            if not is_seen.any():
                return
            passed, context = flat[:, is_seen], self._context(number + 1, view, seen[:, is_seen])
            is_through_a_hole = is_seen[: holes.shape[1]].any()
            is_from_outside = openings.is_upper_walled_in and not is_through_a_hole
            self._draw(number + 1, camera, size, context._replace(is_from_outside=is_from_outside))

    def _draw_downwards(self, first: int, camera: NodePath, size: tuple[int, int], view: View) -> None:
        for number in range(first, self.bottom, -1):
            openings, (own_view, horizon) = self._openings_under(number, view), self[number].sight
            is_walled_in = horizon and own_view.context.through is None and self._is_on_floor(number, view)
            gaps = openings.gaps_underfoot if is_walled_in else openings.gaps
            seen = _in_sight(np.hstack([openings.holes, gaps]), view)
            if horizon and seen.size:
                seen = seen[:, horizon.shows(seen)]
            if not seen.size:
                return
            self._draw(number - 1, camera, size, self._context(number - 1, view, seen))

    def _context(self, number: int, view: View | None = None, through: EyeBoxes | None = None) -> StoreyContext:
        """`view` is given only if the eye is inside the building."""
        floor_of, highest, skylights = self.storeys.floor_of, self.highest, None
        if view and number < highest:
            openings = self._openings_under(number + 1, view)
            gaps = openings.gaps_overhead if through is None and self._is_on_floor(number, view) else openings.gaps
            skylights = _in_sight(NO_BOXES if self._has_ceiling else gaps, view)
        roofs = self.storeys.levels[number + 1 : highest + 1]
        return StoreyContext(
            floor_of(number), floor_of(highest - number), roofs, skylights, through, has_sky=not self.drawn
        )

    def _is_on_floor(self, number: int, view: View) -> bool:
        return self.storeys.levels[number].tile(view.cell) == Tile.FLOOR

    def _openings_under(self, upper: int, view: View) -> Openings:
        levels = self.storeys.levels
        wanted = levels[upper - 1], levels[upper], self.storeys.theme, view.around(view.range)
        if upper not in self._openings or not self._openings[upper].are_valid_for(*wanted):
            self._openings[upper] = Openings(*wanted)
        return self._openings[upper]

    def _draw(self, number: int, camera: NodePath, size: tuple[int, int], context: StoreyContext) -> None:
        stage = self[number]
        if number:
            stage.take_settings(self.ground)
        if self.leaves_out_rock and number == self.highest:
            stage.show_from_above()
        elif self.leaves_out_rock:  # or the storeys above would stand on nothing
            stage.show(None)
        stage.update(camera, size, context)
        self.drawn.append(number)


def _in_sight(boxes: WorldBoxes, view: View) -> EyeBoxes:
    """Those that are in the picture and in range."""
    if not boxes.size:
        return boxes.astype(np.float32)
    seen = from_the_eye(boxes, view.eye)
    is_in_range = np.hypot(seen[CENTRE_X], seen[CENTRE_Z]) < view.range + 2 * seen[HALF_X]
    return seen[:, view.shows(seen) & is_in_range]


def _lowered(boxes: WorldBoxes, height: float) -> WorldBoxes:
    return boxes - np.array([0, height, 0, 0, 0, 0])[:, None]
