"""What every kind of player shares: steering, and moving without passing through anything.

Sizes and speeds are in cells, so that they follow the theme. Headings are degrees clockwise from north.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import ceil, cos, dist, exp, hypot, radians, sin
from typing import ClassVar, NamedTuple

from scene3d.level import Cell, Place, Region
from scene3d.placement import start_heading
from scene3d.scene.blockers import Point
from scene3d.scene.collision import Size
from scene3d.scene.contacts import Contacts
from scene3d.scene.footing import Footing
from scene3d.scene.interactor import Interactor
from scene3d.scene.scene import Scene

TICK = 1 / 40  # seconds, at the most
LONGEST_STEP = 0.12  # cells in one tick; less than any radius, so no wall is jumped
LONGEST_FRAME = 2.0  # seconds; anything longer is a machine that was asleep
TURN_SPEED = 150.0  # degrees a second
RUN_FACTOR = 1.8
STEEPEST_PITCH = 85.0
STUCK = 0.6  # a body that furniture holds to less than this fraction of its stride steps round it


class Controls(NamedTuple):
    """Each number is from -1 to 1."""

    forward: float = 0.0
    right: float = 0.0
    turn: float = 0.0
    run: bool = False


class Eye(NamedTuple):
    position: tuple[float, float, float]
    heading: float
    pitch: float  # positive looks down
    clearance: float  # nothing solid is nearer than this


class Body(ABC):
    radius: float
    door_radius = 0.15  # collision.Size explains the three radii
    furniture_radius = 0.12  # furnishing leaves room for a little more
    speed: float  # each body may have its own
    grip: ClassVar[float]  # how fast the velocity follows the controls, per second
    bounce: ClassVar[float]  # the fraction of the speed into a wall that comes back

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.interactor = Interactor(scene)
        self.contacts = Contacts(scene)
        self.footing = Footing(self)
        self.trail: list[tuple[int, list[Point]]] = []  # its last move: each storey, with the points gone through there
        self.x = self.z = self.heading = self.pitch = 0.0
        self.velocity: Point = (0.0, 0.0)  # cells a second
        self.wish: Point = (0.0, 0.0)  # the velocity that the controls ask for, even against a shut door
        self.walked = 0  # steps from cell to cell, which is how a route is measured
        scene.bodies.add(self)
        self.restart()

    @abstractmethod
    def eye(self) -> Eye: ...

    @property
    def cell_size(self) -> float:
        return self.scene.theme.cell_size

    @property
    def size(self) -> Size:
        return self.size_in(self.scene)

    @classmethod
    def size_in(cls, scene: Scene) -> Size:
        cell = scene.theme.cell_size
        return Size(cls.radius * cell, cls.door_radius * cell, cls.furniture_radius * cell)

    @property
    def cell(self) -> Cell:
        return self.scene.layout.to_cell(self.x, self.z)

    @property
    def place(self) -> Place:
        return self.scene.number, *self.cell

    @property
    def ground(self) -> float:
        """The y of what it stands on, or jumps over, in the World's own space."""
        return self.scene.ground(self.x, self.z)

    @property
    def y(self) -> float:
        """The height of its feet."""
        return self.ground + self.footing.lift

    @property
    def facing(self) -> Point:
        return sin(radians(self.heading)), cos(radians(self.heading))

    def side_of_door(self, cell: Cell) -> Cell:
        """The cell itself or, if a shut door parts it, the cell on this body's side."""
        for door in self.scene.doors.within(Region.around(cell)):
            if not door.is_open:
                east, north = door.in_own_axes(self, 0, 1 if door.position_of(self)[1] > 0 else -1)
                return cell[0] - int(north), cell[1] + int(east)
        return cell

    def restart(self) -> None:
        """Stand at the level's start, facing into the room or down the corridor."""
        self.enter(self.scene.storeys[self.scene.storeys.start[0]])
        level = self.scene.level
        self.interactor.restart()
        self.velocity = self.wish = (0.0, 0.0)
        self.footing.stand()
        self.keep_place(*self.scene.layout.to_world(level.start)[::2].tolist())
        self.heading, self.pitch, self.walked = start_heading(level), 0.0, 0

    def enter(self, scene: Scene) -> None:
        """Moves the body to that storey's Scene."""
        if scene is not self.scene:
            self.scene.bodies.discard(self)
            self.scene = self.interactor.scene = scene
            self.contacts = Contacts(scene)
            scene.bodies.add(self)

    def teleport(self, x: float, z: float) -> None:
        """Stand still there or, if that is in a wall, at the nearest free place."""
        self._stand_at(x, z)
        self.contacts.forget()
        self.velocity = self.wish = (0.0, 0.0)

    def keep_place(self, x: float, z: float) -> None:
        """Stays at that point, or as near as it can, after the level or the theme has changed around it."""
        self.x, self.z = x, z
        self.interactor.open_doors_on(self)
        if not self.footing.is_falling:
            self.x, self.z = self.scene.obstacles.free_spot(x, z, self.size)
            self.footing.note_standing_place()

    def look(self, right: float, down: float) -> None:
        self.heading += right
        self.pitch = min(max(self.pitch + down, -STEEPEST_PITCH), STEEPEST_PITCH)

    def advance(self, steer: Callable[[], Controls], seconds: float) -> list[Point]:
        """Move for so long, asking `steer` at each tick. Returns the points gone through."""
        seconds = min(seconds, LONGEST_FRAME)
        cells = max(self.speed * RUN_FACTOR, hypot(*self.velocity)) * seconds
        ticks = ceil(max(seconds / TICK, cells / LONGEST_STEP))
        self.contacts.look_around(self.x, self.z, self.size, cells)
        self.trail = [(self.scene.number, [(self.x, self.z)])]
        path = []
        for _ in range(ticks):
            self._tick(steer(), seconds / ticks)
            if self.scene.number != self.trail[-1][0]:
                self.trail.append((self.scene.number, []))
                self.contacts.look_around(self.x, self.z, self.size, cells)
            path.append((self.x, self.z))
            self.trail[-1][1].append(path[-1])
        return path

    def _stand_at(self, x: float, z: float) -> None:
        self.enter(self.scene.scene_at(x, z))
        self.x, self.z = self.scene.obstacles.free_spot(x, z, self.size)
        self.footing.stand()
        self.footing.note_standing_place()

    def _tick(self, controls: Controls, seconds: float) -> None:
        ahead_x, ahead_z = self.facing
        self.heading += controls.turn * TURN_SPEED * seconds
        forward, right = controls.forward, controls.right
        speed = self.speed * (RUN_FACTOR if controls.run else 1.0) / max(1.0, hypot(forward, right))
        wish_x, wish_z = (forward * ahead_x + right * ahead_z) * speed, (forward * ahead_z - right * ahead_x) * speed
        self.wish = wish_x, wish_z
        kept = exp(-self.grip * seconds)  # the share of the old velocity
        self.velocity = wish_x + (self.velocity[0] - wish_x) * kept, wish_z + (self.velocity[1] - wish_z) * kept
        place = self.place
        before = self.x, self.z
        self._move(seconds)
        if self.scene.theme.furniture and not self.bounce:
            self._step_round(before, seconds)
        self.footing.advance(seconds)
        self.walked += sum(abs(new - old) for new, old in zip(self.place, place, strict=True))
        self.interactor.visit(self, self.wish)

    def _step_round(self, before: Point, seconds: float) -> None:
        """A box has flat sides, which would hold whoever walks squarely into a barrel."""
        speed, obstacles = hypot(*self.wish), self.scene.obstacles
        shortfall = STUCK * speed * seconds * self.cell_size - dist(before, (self.x, self.z))
        if shortfall <= 0:
            return
        if side := obstacles.way_past(self.x, self.z, (self.wish[0] / speed, self.wish[1] / speed), self.size):
            aim = self.x + side[0] * shortfall, self.z + side[1] * shortfall
            self.x, self.z = self._reachable(aim)

    def _move(self, seconds: float) -> None:
        size, (speed_x, speed_z) = self.cell_size, self.velocity
        aim = self.x + speed_x * seconds * size, self.z + speed_z * seconds * size
        x, z = self._reachable(aim)
        if push := dist((x, z), aim):
            normal_x, normal_z = (x - aim[0]) / push, (z - aim[1]) / push
            rebound = max(0.0, -(speed_x * normal_x + speed_z * normal_z)) * (1 + self.bounce)
            self.velocity = speed_x + normal_x * rebound, speed_z + normal_z * rebound
        self.x, self.z = x, z

    def _reachable(self, aim: Point) -> Point:
        """Where a step to that point ends, with the level and the program's solid objects in the way."""
        here, size = (self.x, self.z), self.size
        return self.contacts.step(here, self.scene.obstacles.slide(*aim, size) or here, size)
