"""Steers a body to the goal with the controls that a person has, fetching the keys that it needs."""

from math import atan2, cos, degrees, exp, hypot, radians
from typing import NamedTuple

from scene3d.level import Cell, Level, Tile
from scene3d.level.solving import Solver
from scene3d.scene.body import Body, Controls
from scene3d.scene.collision import Point
from scene3d.scene.errands import Done, Leg, next_leg
from scene3d.scene.way import Way


class Gait(NamedTuple):
    lead: float  # it chases a point on the way this far ahead, which rounds the corners
    pace: float  # of its full speed


# Distances are in cells.
OPEN, PICKING, TIPTOE = Gait(0.6, 1.0), Gait(0.35, 0.85), Gait(0.12, 0.35)  # between walls; furniture; once caught
PATIENCE = 40  # ticks with no headway, after which it counts as caught and plans again
WARY = 1.5  # how far it then goes on tiptoe
GAZE = 0.7  # it looks this much further than the point
LOST = 1.2  # this far from that point, it has been moved and plans again
ARRIVED = 0.03
STRIDE = 0.05  # by which that point advances
REACTION = 0.12  # seconds in which it means to reach the velocity that it wants
FULL_TURN = 25.0  # degrees off its gaze at which it turns as fast as it can


class Autopilot:
    def __init__(self, body: Body) -> None:
        self.body = body
        self._level: Level | None = None  # the one that the route was planned in
        self._way: Way | None = None
        self._errands: Done | None = None  # what had been fetched and opened by then
        self._progress = 0.0  # cells along the way, of the point being chased
        self._waited = 0  # ticks since that point advanced
        self._wary_until = 0.0

    def steer(self) -> Controls:
        """It stands still on the goal, and where there is no way to it."""
        if self.body.footing.is_falling:
            self._level = self._way = None
            return Controls()
        if self._needs_plan():
            self._plan()
        if self._way is None or not self.body.speed:
            return Controls()
        body, way = self.body, self._way
        lead, pace = TIPTOE if self._progress < self._wary_until else PICKING if way.is_detour(self._progress) else OPEN
        self._waited += 1
        while hypot(*(chased := self._towards(way, self._progress))) < lead and way.goes_on(self._progress):
            self._progress, self._waited = self._progress + STRIDE, 0
        gap = hypot(*chased)
        if gap < ARRIVED:
            self._waited = 0
            return self._controls((0.0, 0.0), 0.0)
        gaze_x, gaze_z = self._towards(way, self._progress + GAZE + OPEN.lead - lead)
        off = (degrees(atan2(gaze_x, gaze_z)) - body.heading + 180) % 360 - 180 if hypot(gaze_x, gaze_z) > 0.3 else 0
        speed = body.speed * pace * min(1.0, gap / lead + 0.1) * max(0.15, cos(radians(off)))
        return self._controls((chased[0] / gap * speed, chased[1] / gap * speed), off)

    def _controls(self, velocity: Point, degrees_off: float) -> Controls:
        body, kept = self.body, exp(-self.body.grip * REACTION)
        x, z = (
            (want - kept * has) / (1 - kept) / body.speed for want, has in zip(velocity, body.velocity, strict=True)
        )
        ahead_x, ahead_z = body.facing
        turn = min(max(degrees_off / FULL_TURN, -1.0), 1.0)
        return Controls(x * ahead_x + z * ahead_z, x * ahead_z - z * ahead_x, turn)

    def _towards(self, way: Way, progress: float) -> Point:
        """From the body to a point on the way: x and z, in cells."""
        (row, col), (body_row, body_col) = way.at(progress), self.body.scene.layout.to_grid(self.body.x, self.body.z)
        return col - body_col, body_row - row

    def _ahead(self, way: Way) -> list[Cell]:
        return [(int(row), int(col)) for row, col in map(way.at, (int(self._progress), int(self._progress) + 1))]

    @property
    def _is_caught(self) -> bool:
        return self._waited > PATIENCE and bool(self.body.scene.may_have_solids or self.body.jostling.near)

    def _needs_plan(self) -> bool:
        """An edit far from the next steps costs no search."""
        level, building = self.body.scene.level, self.body.scene.storeys.building
        if (building or level.things.locked_doors) and self._errands != self._fetched():
            return True
        if building and level is not self._level:
            return True
        if self._way is None:
            return level is not self._level or bool(self.body.scene.doors.moving)
        if hypot(*self._towards(self._way, self._progress)) > LOST or self._is_locked_out(self._way) or self._is_caught:
            return True
        if level is self._level:
            return False
        is_another = self._level is None or level.things is not self._level.things or level.goal != self._level.goal
        return is_another or any(level.tile(cell) != Tile.FLOOR for cell in self._ahead(self._way))

    def _is_locked_out(self, way: Way) -> bool:
        """By a door that the program opened for it, and has closed again."""
        door = self.body.visitor.locked_door
        return door is not None and door.cell in self._ahead(way)

    def _fetched(self) -> Done:
        return self.body.visitor.done._replace(unlocked=frozenset())

    def _plan(self) -> None:
        """As far as the next key or the next storey. It would cut the corner if it knew that it turns back there."""
        self._wary_until, self._errands = WARY * self._is_caught, self._fetched()
        self._level, self._progress, self._waited = self.body.scene.level, 0.0, 0
        leg = self._next_leg()
        self._way = leg and Way(self.body, *leg)

    def _next_leg(self) -> Leg | None:
        body, scene, level = self.body, self.body.scene, self.body.scene.level
        if (cell := scene.obstacles.nearest_floor(body.x, body.z)) is None:
            return None
        if building := scene.storeys.building:
            return next_leg(building, (scene.number, *body.side_of_door(cell)), body.visitor.done)
        if level.tile(level.goal) != Tile.FLOOR:
            return None
        if level.things.locked_doors or level.things.pits:
            route = Solver(level, body.visitor.progress).first_leg(body.side_of_door(cell))
        else:
            route = level.route if cell == level.start else level.path(cell, level.goal)
        return None if route is None else Leg(route)
