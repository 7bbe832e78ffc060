"""What a body does to the doors, keys and coins that it comes to, and what it carries."""

from collections.abc import Callable
from functools import partial
from math import hypot

from scene3d.level import Cell, Level, Place, Region, Thing
from scene3d.level.solving import Progress
from scene3d.level.things import KEY
from scene3d.scene.blockers import Point
from scene3d.scene.doors import Door, Positioned
from scene3d.scene.legs import BuildingProgress
from scene3d.scene.scene import Scene

# In cells.
PICK_UP_REACH = 0.45
DOOR_REACH = 0.8  # a door opens for whoever comes this near
APPROACH = 1.45  # and from this far for somebody who heads for it, so that nobody has to slow down
IN_LINE = 0.75  # how far to one side of the doorway that may be
THRESHOLD = 0.12  # this near the leaves' line, a body has gone through


class Interactor:
    def __init__(self, scene: Scene) -> None:
        self.keys: set[str] = set()
        self.coins = 0
        self.locked_door: Door | None = None  # the one that it stands at, and has no key for
        self.on_pick_up: Callable[[Thing], object] | None = None
        self.on_locked: Callable[[Door], object] | None = None
        self.scene = scene  # the storey that its body is on
        self._unlocked: set[Place] = set()  # these open again with no key, so that no door shuts anybody in
        self._doors_in_reach: set[Door] = set()
        self._cached_for: tuple[Level, Cell] | None = None
        self._doors: list[Door] = []
        self._pickups: list[Thing] = []

    @property
    def progress(self) -> Progress:
        """The part of `building_progress` that is on its own storey."""
        keys, unlocked, taken = self.building_progress
        return Progress(keys, self._on_its_storey(unlocked), self._on_its_storey(taken))

    @property
    def building_progress(self) -> BuildingProgress:
        scenes = self.scene.storeys.made.items()
        opened = {
            (storey, *cell)
            for storey, scene in scenes
            for cell, door in scene.doors.known.items()
            if door.key and door.is_open
        }
        gone = frozenset(
            (storey, *thing.cell) for storey, scene in scenes for thing in scene.taken if thing.name == KEY
        )
        return BuildingProgress(frozenset(self.keys), frozenset(opened | self._unlocked), gone)

    def restart(self) -> None:
        self.keys.clear()
        self.coins = 0
        self._unlocked = set()
        self.locked_door = self._cached_for = None

    def visit(self, body: Positioned, wish: Point) -> None:
        """Picks up and opens what is in reach. Call it after each step, with the velocity that the body wants."""
        if self.scene.level.things:
            self._find_nearby(body)
            self._pick_up(body)
            self._try_doors(body, wish)
        else:
            self.locked_door = None

    def open_doors_on(self, body: Positioned) -> None:
        """A door that appears where a body stands is open."""
        if self.scene.level.things:
            self._find_nearby(body)
            for door in self._doors:
                if door.is_in_the_way(body, THRESHOLD):
                    door.open_towards(1)

    def _on_its_storey(self, places: frozenset[Place]) -> frozenset[Cell]:
        return frozenset((row, col) for storey, row, col in places if storey == self.scene.number)

    def _find_nearby(self, body: Positioned) -> None:
        level, cell = self.scene.level, self.scene.layout.to_cell(body.x, body.z)
        if self._cached_for != (level, cell):
            self._cached_for, near = (level, cell), Region.around(cell, 2)
            self._doors = self.scene.doors.within(near)
            self._pickups = [Thing.of(*entry) for entry in level.things.pickups.within(near)]

    def _pick_up(self, body: Positioned) -> None:
        row, col = self.scene.layout.to_grid(body.x, body.z)
        reached = []
        for thing in self._pickups:
            east, north = col - thing.cell[1] - 0.5, thing.cell[0] + 0.5 - row
            gap = min(hypot(east, north), hypot(east - thing.offset[0], north - thing.offset[2]))
            if gap < PICK_UP_REACH and thing not in self.scene.taken:
                reached.append(thing)
        for thing in reached:
            self.scene.take(thing)
            if thing.spec.key:
                self.keys.add(thing.spec.key)
            else:
                self.coins += 1
            if self.on_pick_up:
                self.scene.call_soon(partial(self.on_pick_up, thing))

    def _try_doors(self, body: Positioned, wish: Point) -> None:
        in_reach, locked = set(), None
        for door in self._doors:
            aside, through = door.position_of(body)
            if abs(aside) > IN_LINE or abs(through) > APPROACH:
                continue
            if door.key and door.is_open and abs(through) < THRESHOLD:
                self._unlocked.add((self.scene.number, *door.cell))
            if abs(through) < DOOR_REACH:
                in_reach.add(door)
            sideways, onwards = door.in_own_axes(body, *wish)
            # It moves towards the leaves, at least half as fast as it moves along them.
            is_coming = -onwards * through > abs(sideways * through) / 2
            if door.is_open or not (is_coming or door in in_reach):
                continue
            if door.key and door.key not in self.keys and (self.scene.number, *door.cell) not in self._unlocked:
                locked = door
            elif is_coming or door not in self._doors_in_reach:  # one that was closed beside it stays so
                door.open_towards(1 if through < 0 else -1)
        if locked and locked is not self.locked_door and self.on_locked:
            self.scene.call_soon(partial(self.on_locked, locked))
        self._doors_in_reach, self.locked_door = in_reach, locked
