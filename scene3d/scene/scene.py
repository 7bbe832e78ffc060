"""The Scene: the one owner of what changes in play on a storey. It needs no engine."""

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakSet

from scene3d.level import Building, Cell, Level, Region, Thing
from scene3d.placement import Layout
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.things import missing_models
from scene3d.scene.blockers import Blockers
from scene3d.scene.collision import Obstacles
from scene3d.scene.doors import Door, Doors
from scene3d.scene.storeys import Storeys
from scene3d.themes.theme import Theme

if TYPE_CHECKING:
    from scene3d.scene.body import Body

MOST_CELLS_CHECKED = 100  # for furniture; to check more would furnish much of the level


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


class Scene:
    def __init__(self, level: Level | Building, theme: Theme, storeys: Storeys | None = None, number: int = 0) -> None:
        """Given a Building, this is the bottom storey, and `storeys` gives the others."""
        self.storeys, self.number = storeys or Storeys(self, level, theme), number
        self.triggers = self.storeys.triggers
        self.bodies: WeakSet[Body] = WeakSet()
        self.observers: WeakSet[Observer] = WeakSet()
        self.doors = Doors(self)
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

    def make_room(self, cells: list[Cell]) -> None:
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

    def door_moved(self, door: Door) -> None:
        self.obstacles.forget()
        for observer in self.all_observers:
            observer.on_door(door)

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
        self.doors.follow_level()
        for observer in self.observers:
            observer.on_change(cell)

    def _lay_out(self, level: Level, theme: Theme, notes: list[str]) -> None:
        self.level, self.theme, self.layout, self.notes = level, theme, Layout(level, theme), notes
        self.obstacles = Obstacles(level, theme, self.doors.is_open)
        self.terrain = self.obstacles.terrain
