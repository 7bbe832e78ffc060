"""The Scene: the one owner of what changes in play on a storey. `Storeys` holds those of a building."""

from collections.abc import Callable
from math import floor
from typing import Protocol
from weakref import WeakSet

from scene3d.level import Building, Cell, Level, Place, Region, Thing
from scene3d.level.building import ends_of, levels_of
from scene3d.placement import Layout
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.things import missing_models
from scene3d.scene.blockers import Blockers
from scene3d.scene.collision import Obstacles
from scene3d.scene.doors import Door, Doors, Positioned
from scene3d.scene.triggers import Triggers
from scene3d.themes.theme import Theme

MOST_CELLS_CHECKED = 100  # for furniture; to check more would furnish much of the level
BELOW_FLOOR = 0.1  # of a storey's height: what is no farther below a floor still belongs to it


class Observer:
    """Whatever shows a scene, or keeps something that was worked out from it. It only reads the scene."""

    def on_change(self, cell: Cell | None) -> None:
        """The level or the theme has changed. `cell` is given if the change is to that cell alone."""

    def on_begin(self) -> None:
        """Another level has begun. It follows `on_change`."""

    def on_door(self, door: Door) -> None:
        """It was told to open or to close, or its leaves have moved."""

    def on_taken(self, thing: Thing) -> None: ...

    def on_arrival(self) -> None: ...


class Occupant(Positioned, Protocol):
    """What a scene needs of a Body, to move it when the level changes."""

    scene: "Scene"

    def restart(self) -> None: ...

    def enter(self, scene: "Scene") -> None: ...

    def keep_place(self, x: float, z: float) -> None: ...


class Scene:
    def __init__(
        self, level: Level | Building, theme: Theme, storeys: "Storeys | None" = None, number: int = 0
    ) -> None:
        """Given a Building, this is the bottom storey, and `storeys` gives the others."""
        self.storeys, self.number = storeys or Storeys(self, level, theme), number
        self.triggers = self.storeys.triggers
        self.bodies: WeakSet[Occupant] = WeakSet()
        self.observers: WeakSet[Observer] = WeakSet()
        self.doors = Doors(self.bodies, self._door_moved, self.call_soon, self.run_callbacks)
        self.blockers = Blockers()
        self.taken: set[Thing] = set()  # the keys and coins that were picked up
        own = self.storeys.levels[number]
        self._lay_out(own, theme, missing_models(own, theme))

    @property
    def may_have_solids(self) -> bool:
        """Whether there may be furniture or things that a path has to go round."""
        return bool(self.theme.furniture or self.level.things)

    @property
    def has_arrived(self) -> bool:
        return self.storeys.has_arrived

    @has_arrived.setter
    def has_arrived(self, has_arrived: bool) -> None:
        self.storeys.has_arrived = has_arrived

    @property
    def floor(self) -> float:
        """The y of its floor in the World's own space."""
        return self.storeys.floor_of(self.number)

    @property
    def has_goal(self) -> bool:
        return self.triggers.destination.storey == self.number

    @property
    def all_observers(self) -> list[Observer]:
        return [*self.observers, *self.storeys.observers]

    def ground(self, x: float, z: float) -> float:
        """The y of its floor or its stairs there, in the World's own space."""
        return self.floor + self.terrain.ground(x, z)

    def scene_at(self, x: float, z: float) -> "Scene":
        """This one or, past the middle of a flight, the one that it leads to."""
        number = self.number + self.terrain.climb(x, z)
        return self.storeys[number] if number != self.number and 0 <= number < len(self.storeys) else self

    def begin(self, level: Level | Building) -> None:
        """Starts another level."""
        self.storeys.begin(level)

    def edit(self, level: Level | None = None, theme: Theme | None = None, cell: Cell | None = None) -> None:
        """Swaps in another version of this storey, or another theme for all storeys."""
        building = self.storeys.building
        whole = building.with_storey(self.number, level) if building and level else level
        self.storeys.edit(whole or self.storeys.whole, theme or self.theme, cell)

    def clear_furniture(self, cells: list[Cell]) -> None:
        """Clears furniture off the cells of something spawned. That refurnishes rooms, so it is done only if needed."""
        in_the_way = (place_furniture(self.level, self.theme, Region.around(cell)) for cell in cells)
        if self.theme.furniture and (len(cells) > MOST_CELLS_CHECKED or any(in_the_way)):
            self.edit(self.level.with_cleared(cells))

    def advance(self, seconds: float) -> None:
        """Moves the doors' leaves, on every storey. Each body is advanced by whoever steers it."""
        for scene in self.storeys.made.values():
            scene.doors.advance(seconds)

    def take(self, thing: Thing) -> None:
        self.taken.add(thing)
        for observer in self.all_observers:
            observer.on_taken(thing)

    def call_soon(self, callback: Callable[[], object] | None) -> None:
        """A program's callback may change anything, so it does not run in the middle of a body's move."""
        if callback:
            self.storeys.callbacks.append(callback)

    def run_callbacks(self) -> None:
        while self.storeys.callbacks:
            self.storeys.callbacks.pop(0)()

    def replace(self, level: Level, theme: Theme, notes: list[str], cell: Cell | None) -> None:
        """Takes a new level and theme. Only `Storeys` calls it, which keeps all the scenes in step."""
        self._lay_out(level, theme, notes)
        self.taken = {thing for thing in self.taken if thing in level.things}
        for observer in self.observers:
            observer.on_change(cell)

    def _door_moved(self, door: Door) -> None:
        self.obstacles.forget()
        for observer in self.all_observers:
            observer.on_door(door)

    def _lay_out(self, level: Level, theme: Theme, notes: list[str]) -> None:
        self.level, self.theme, self.layout, self.notes = level, theme, Layout(level, theme), notes
        self.obstacles = Obstacles(level, theme, self.doors.is_open)
        self.terrain = self.obstacles.terrain
        self.doors.follow_level(level, self.layout)


class Storeys:
    """The scenes of a building's storeys, and what they share. A Level is a building of one.

    `storeys[n]` is a Scene. It is made when first asked for, so that a tall building costs no more to enter.
    """

    def __init__(self, ground: Scene, whole: Level | Building, theme: Theme) -> None:
        self.made = {0: ground}  # the scenes that exist so far, by storey
        self.observers: WeakSet[Observer] = WeakSet()  # of every storey
        self.has_arrived = False
        self.callbacks: list[Callable[[], object]] = []
        self._store(whole, theme)
        self.triggers = Triggers(Layout(self.levels[0], theme), self.goal, self._arrive)

    def __len__(self) -> int:
        return len(self.levels)

    def __getitem__(self, number: int) -> Scene:
        if number not in self.made:
            ground = self.made[0]
            self.made[number] = scene = Scene(self.levels[number], self.theme, self, number)
            scene.blockers = ground.blockers.on_storey(scene.ground)
        return self.made[number]

    @property
    def building(self) -> Building | None:
        return self.whole if isinstance(self.whole, Building) else None

    def floor_of(self, number: int) -> float:
        """The y of that storey's floor in the World's own space."""
        return number * self.theme.storey_height if number else 0

    def number_at(self, y: float, theme: Theme | None = None) -> int:
        """The storey at a height. Stairs belong to the storey that they stand on."""
        if len(self) == 1 or not y > 0:  # also for NaN
            return 0
        return floor(min(y / (theme or self.theme).storey_height + BELOW_FLOOR, len(self) - 1))

    def scene_at(self, x: float, y: float, z: float) -> Scene:
        """The Scene that a body at that position belongs to. It changes halfway along a flight."""
        return self[self.number_at(y)].scene_at(x, z)

    def begin(self, whole: Level | Building) -> None:
        """Starts another level."""
        notes, bodies = self._missing_models(whole, self.theme), self._bodies()
        for scene in self.made.values():
            scene.doors.forget()
            scene.taken = set()
        self.has_arrived = False
        self._replace(whole, self.theme, notes, None)
        self.triggers.restart(self.goal)
        for body in bodies:
            body.restart()
        for scene in list(self.made.values()):
            for observer in scene.observers:
                observer.on_begin()

    def edit(self, whole: Level | Building, theme: Theme, cell: Cell | None) -> None:
        """Swaps in another version of the level, or another theme. Bodies keep their cell and what they carry."""
        notes = self._missing_models(whole, theme)
        places = [(body, body.scene.layout.to_grid(body.x, body.z)) for body in self._bodies()]
        is_goal_moved = cell is None and whole is not self.whole and ends_of(whole)[1] != self.goal
        self._replace(whole, theme, notes, cell)
        if is_goal_moved:
            self.has_arrived = False
            self.triggers.restart(self.goal)
        for body, place in places:
            body.enter(self[min(body.scene.number, len(self) - 1)])
            body.keep_place(*body.scene.layout.from_grid(*place))

    @property
    def start(self) -> Place:
        return ends_of(self.whole)[0]

    @property
    def goal(self) -> Place:
        return ends_of(self.whole)[1]

    def _bodies(self) -> list[Occupant]:
        return [body for scene in self.made.values() for body in scene.bodies]

    def _missing_models(self, whole: Level | Building, theme: Theme) -> dict[int, list[str]]:
        """By storey. Call it before changing anything, as a damaged model raises here."""
        levels = levels_of(whole)
        return {number: missing_models(levels[number], theme) for number in self.made if number < len(levels)}

    def _store(self, whole: Level | Building, theme: Theme) -> None:
        self.whole, self.levels, self.theme = whole, levels_of(whole), theme

    def _replace(self, whole: Level | Building, theme: Theme, notes: dict[int, list[str]], cell: Cell | None) -> None:
        self._store(whole, theme)
        self.made = {number: self.made[number] for number in notes}
        self.triggers.lay_out(Layout(self.levels[0], theme))
        for number, scene in list(self.made.items()):
            scene.replace(self.levels[number], theme, notes[number], cell)

    def _arrive(self) -> None:
        self.has_arrived = True
        for observer in self[self.goal[0]].all_observers:
            observer.on_arrival()
