"""Steers a body to the goal with the controls that a person has, fetching the keys that it needs."""

from math import atan2, cos, degrees, exp, hypot, radians
from typing import NamedTuple

from scene3d.level import Cell, Level, Tile
from scene3d.level.solving import Solver
from scene3d.scene.blockers import Point
from scene3d.scene.body import Body, Controls
from scene3d.scene.legs import BuildingProgress, Leg, next_leg
from scene3d.scene.route_line import RouteLine


class Gait(NamedTuple):
    lead: float  # it chases a point this far ahead on its line, which rounds the corners
    pace: float  # as a fraction of its full speed


# Distances are in cells.
OPEN_GAIT = Gait(0.6, 1.0)  # between walls
DETOUR_GAIT = Gait(0.35, 0.85)  # round furniture
CAREFUL_GAIT = Gait(0.12, 0.35)  # after it has been stuck
STUCK_TICKS = 40  # with no headway for so long, it plans again
CAREFUL_LENGTH = 1.5  # how far it then goes carefully
LOOK_AHEAD = 0.7  # it looks this much further than the point that it chases
SHORTEST_LOOK = 0.3  # it does not turn towards anything nearer
LOST = 1.2  # this far from that point, it has been moved and plans again
ARRIVED = 0.03
STRIDE = 0.05  # the step by which that point advances
REACTION = 0.12  # seconds in which it means to reach the velocity that it wants
FULL_TURN = 25.0  # degrees off course at which it turns as fast as it can
SLOWEST_ARRIVING, SLOWEST_TURNING = 0.1, 0.15  # of its pace


class Autopilot:
    def __init__(self, body: Body) -> None:
        self.body = body
        self._level: Level | None = None  # the one that the route was planned in
        self._line: RouteLine | None = None
        self._planned_with: BuildingProgress | None = None  # the keys that had been fetched by then
        self._along = 0.0  # cells along the way, of the point being chased
        self._waited = 0  # ticks since that point advanced
        self._careful_until = 0.0

    def steer(self) -> Controls:
        """The controls for one tick. It stands still on the goal, and where there is no way to it."""
        if self.body.footing.is_falling:
            self._level = self._line = None
            return Controls()
        if self._needs_plan():
            self._plan()
        if self._line is None or not self.body.speed:
            return Controls()
        body, line = self.body, self._line
        lead, pace = self._gait(line)
        self._waited += 1
        chased = self._offset_to(line, self._along)
        while hypot(*chased) < lead and line.goes_on(self._along):
            self._along += STRIDE
            self._waited = 0
            chased = self._offset_to(line, self._along)
        gap = hypot(*chased)
        if gap < ARRIVED:
            self._waited = 0
            return self._controls((0.0, 0.0), 0.0)
        degrees_off = self._degrees_to(self._offset_to(line, self._along + LOOK_AHEAD + OPEN_GAIT.lead - lead))
        slowing_to_arrive = min(1.0, gap / lead + SLOWEST_ARRIVING)
        slowing_to_turn = max(SLOWEST_TURNING, cos(radians(degrees_off)))
        speed = body.speed * pace * slowing_to_arrive * slowing_to_turn
        return self._controls((chased[0] / gap * speed, chased[1] / gap * speed), degrees_off)

    def _gait(self, line: RouteLine) -> Gait:
        if self._along < self._careful_until:
            return CAREFUL_GAIT
        return DETOUR_GAIT if line.is_detour(self._along) else OPEN_GAIT

    def _degrees_to(self, offset: Point) -> float:
        """How far the body has to turn to the right to face that way, from -180 to 180."""
        if hypot(*offset) <= SHORTEST_LOOK:
            return 0.0
        return (degrees(atan2(*offset)) - self.body.heading + 180) % 360 - 180

    def _controls(self, velocity: Point, degrees_off: float) -> Controls:
        """The controls that bring the body to that velocity, allowing for its momentum."""
        body = self.body
        kept = exp(-body.grip * REACTION)  # the share of its present velocity that is left after that time
        x, z = (
            (want - kept * has) / (1 - kept) / body.speed for want, has in zip(velocity, body.velocity, strict=True)
        )
        ahead_x, ahead_z = body.facing
        turn = min(max(degrees_off / FULL_TURN, -1.0), 1.0)
        return Controls(forward=x * ahead_x + z * ahead_z, right=x * ahead_z - z * ahead_x, turn=turn)

    def _offset_to(self, line: RouteLine, along: float) -> Point:
        """From the body to a point on the line: x and z, in cells."""
        (row, col), (body_row, body_col) = line.at(along), self.body.scene.layout.to_grid(self.body.x, self.body.z)
        return col - body_col, body_row - row

    def _next_cells(self, line: RouteLine) -> list[Cell]:
        return [(int(row), int(col)) for row, col in map(line.at, (int(self._along), int(self._along) + 1))]

    @property
    def _is_stuck(self) -> bool:
        return self._waited > STUCK_TICKS and bool(self.body.scene.may_have_solids or self.body.contacts.near)

    def _needs_plan(self) -> bool:
        """An edit far from the next steps costs no search."""
        level, building = self.body.scene.level, self.body.scene.storeys.building
        if (building or level.things.locked_doors) and self._planned_with != self._keys_fetched():
            return True
        if building and level is not self._level:
            return True
        if self._line is None:
            return level is not self._level or bool(self.body.scene.doors.moving)
        if hypot(*self._offset_to(self._line, self._along)) > LOST or self._is_locked_out(self._line) or self._is_stuck:
            return True
        if level is self._level:
            return False
        if self._level is None or level.things is not self._level.things or level.goal != self._level.goal:
            return True
        return any(level.tile(cell) != Tile.FLOOR for cell in self._next_cells(self._line))

    def _is_locked_out(self, line: RouteLine) -> bool:
        """Whether a door that the program opened for it has been locked again."""
        door = self.body.interactor.locked_door
        return door is not None and door.cell in self._next_cells(line)

    def _keys_fetched(self) -> BuildingProgress:
        """Without the doors, as opening one on its way calls for no new plan."""
        return self.body.interactor.building_progress._replace(unlocked=frozenset())

    def _plan(self) -> None:
        """Plans only as far as the next key or storey: it would skip the key if it knew that it turns back there."""
        self._careful_until = CAREFUL_LENGTH if self._is_stuck else 0.0
        self._level, self._planned_with = self.body.scene.level, self._keys_fetched()
        self._along, self._waited = 0.0, 0
        leg = self._next_leg()
        self._line = None if leg is None else RouteLine(self.body, *leg)

    def _next_leg(self) -> Leg | None:
        body, scene, level = self.body, self.body.scene, self.body.scene.level
        if (cell := scene.obstacles.nearest_floor(body.x, body.z)) is None:
            return None
        if building := scene.storeys.building:
            return next_leg(building, (scene.number, *body.side_of_door(cell)), body.interactor.building_progress)
        if level.tile(level.goal) != Tile.FLOOR:
            return None
        if level.things.locked_doors or level.things.pits:
            route = Solver(level, body.interactor.progress).first_leg(body.side_of_door(cell))
        else:
            route = level.route if cell == level.start else level.path(cell, level.goal)
        return None if route is None else Leg(route)
