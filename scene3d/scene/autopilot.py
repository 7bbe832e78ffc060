"""Steers a body to the goal with the controls that a person has, fetching the keys that it needs."""

from math import atan2, cos, degrees, exp, hypot, radians

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Tile
from scene3d.level.solving import Progress, Solver
from scene3d.scene.body import Body, Controls
from scene3d.scene.collision import Point

# Distances are in cells.
LEAD = 0.6  # it chases a point on the route this far ahead, which rounds the corners
GAZE = 0.7  # and looks this much further
LOST = 1.2  # this far from that point, it has been moved and plans again
ARRIVED = 0.03
STRIDE = 0.05  # by which that point advances
REACTION = 0.12  # seconds in which it means to reach the velocity that it wants
FULL_TURN = 25.0  # degrees off its gaze at which it turns as fast as it can


class Autopilot:
    def __init__(self, body: Body) -> None:
        self.body = body
        self._level: Level | None = None  # the one that the route was planned in
        self._route: NDArray[np.integer] | None = None
        self._errands: Progress | None = None  # what had been fetched and opened by then
        self._progress = 0.0  # steps along the route, of the point being chased

    def steer(self) -> Controls:
        """It stands still on the goal, and where there is no way to it."""
        if self._needs_plan():
            self._plan()
        if self._route is None:
            return Controls()
        body, last = self.body, len(self._route) - 1
        while hypot(*(chased := self._towards(self._route, self._progress))) < LEAD and self._progress < last:
            self._progress = min(self._progress + STRIDE, last)
        gap = hypot(*chased)
        if gap < ARRIVED:
            return self._controls((0.0, 0.0), 0.0)
        gaze_x, gaze_z = self._towards(self._route, self._progress + GAZE)
        off = (degrees(atan2(gaze_x, gaze_z)) - body.heading + 180) % 360 - 180 if hypot(gaze_x, gaze_z) > 0.3 else 0
        speed = body.speed * min(1.0, gap / LEAD + 0.1) * max(0.15, cos(radians(off)))
        return self._controls((chased[0] / gap * speed, chased[1] / gap * speed), off)

    def _controls(self, velocity: Point, degrees_off: float) -> Controls:
        body, kept = self.body, exp(-self.body.grip * REACTION)
        x, z = (
            (want - kept * has) / (1 - kept) / body.speed for want, has in zip(velocity, body.velocity, strict=True)
        )
        ahead_x, ahead_z = body.facing
        turn = min(max(degrees_off / FULL_TURN, -1.0), 1.0)
        return Controls(x * ahead_x + z * ahead_z, x * ahead_z - z * ahead_x, turn)

    def _towards(self, route: NDArray[np.integer], progress: float) -> Point:
        """From the body to a point on the route: x and z, in cells."""
        step, share = divmod(min(progress, len(route) - 1), 1)
        cells = route[int(step) : int(step) + 2].tolist()
        (row, col), (next_row, next_col) = cells[0], cells[-1]
        body_row, body_col = self.body.scene.layout.to_grid(self.body.x, self.body.z)
        return col + (next_col - col) * share + 0.5 - body_col, body_row - (row + (next_row - row) * share + 0.5)

    def _needs_plan(self) -> bool:
        """An edit far from the next steps costs no search."""
        level = self.body.scene.level
        if level.things.locked_doors and self._errands != self.body.visitor.progress._replace(unlocked=frozenset()):
            return True
        if self._route is None:
            return level is not self._level or bool(self.body.scene.doors.moving)
        if hypot(*self._towards(self._route, self._progress)) > LOST or self._is_locked_out(self._route):
            return True
        if level is self._level:
            return False
        ahead = self._route[int(self._progress) : int(self._progress) + 2].tolist()
        is_another = self._level is None or level.things is not self._level.things or level.goal != self._level.goal
        return is_another or any(level.tile(cell) != Tile.FLOOR for cell in ahead)

    def _is_locked_out(self, route: NDArray[np.integer]) -> bool:
        """By a door that the program opened for it, and has closed again."""
        door, ahead = self.body.visitor.locked_door, route[int(self._progress) : int(self._progress) + 2]
        return door is not None and list(door.cell) in ahead.tolist()

    def _plan(self) -> None:
        """As far as the next key. It would cut the corner if it knew that it turns back there."""
        body, level = self.body, self.body.scene.level
        cell, progress = body.scene.obstacles.nearest_floor(body.x, body.z), body.visitor.progress
        self._level, self._progress = level, 0.0
        self._errands = progress._replace(unlocked=frozenset())
        if cell is None or level.tile(level.goal) != Tile.FLOOR:
            self._route = None
        elif level.things.locked_doors:
            self._route = Solver(level, progress).first_leg(body.side_of_door(cell))
        else:
            self._route = level.route if cell == level.start else level.path(cell, level.goal)
