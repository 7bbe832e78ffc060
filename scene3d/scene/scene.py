"""The Scene: the one owner of what changes in play. It needs no engine."""

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakSet

from scene3d.level import Cell, Level, Region, Thing
from scene3d.placement import Layout
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.things import missing_models
from scene3d.scene.blockers import Blockers
from scene3d.scene.collision import Obstacles
from scene3d.scene.doors import Door, Doors
from scene3d.scene.triggers import Triggers
from scene3d.themes.theme import Theme

if TYPE_CHECKING:
    from scene3d.scene.body import Body

MOST_LOOKED_AT = 100  # cells; more would have much of the level furnished, only to look


class Observer:
    """Whatever shows a scene, or keeps something that was worked out from it. It only reads the scene."""

    def on_change(self, cell: Cell | None) -> None:
        """The level or the theme is another. A cell is given where the change is to that one alone."""

    def on_begin(self) -> None:
        """Another level has begun. It follows `on_change`."""

    def on_door(self, door: Door) -> None:
        """It was told to open or to close, or its leaves have moved."""

    def on_taken(self, thing: Thing) -> None: ...

    def on_arrival(self) -> None: ...


class Scene:
    def __init__(self, level: Level, theme: Theme) -> None:
        self.notes = missing_models(level, theme)
        self.level, self.theme, self.layout = level, theme, Layout(level, theme)
        self.bodies: WeakSet[Body] = WeakSet()
        self.observers: WeakSet[Observer] = WeakSet()
        self.doors = Doors(self)
        self.obstacles = Obstacles(level, theme, self.doors.is_open)
        self.blockers = Blockers()
        self.triggers = Triggers(self.layout, level, self._arrive)
        self.taken: set[Thing] = set()  # the keys and coins that were picked up
        self.has_arrived = False
        self._callbacks: list[Callable[[], object]] = []

    @property
    def may_have_solids(self) -> bool:
        """Furniture or things, for a way to go round."""
        return bool(self.theme.furniture or self.level.things)

    def begin(self, level: Level) -> None:
        """Another level, from its start."""
        notes = missing_models(level, self.theme)  # first, as a damaged model must leave the scene as it was
        self.doors.forget()
        self.taken, self.has_arrived = set(), False
        self._take_on(level, self.theme, notes, None)
        self.triggers.restart(level)
        for body in self.bodies:
            body.restart()
        for observer in self.observers:
            observer.on_begin()

    def edit(self, level: Level | None = None, theme: Theme | None = None, cell: Cell | None = None) -> None:
        """Another version of the level, or another theme. Bodies keep their place on the grid, and what they carry."""
        level, theme = level or self.level, theme or self.theme
        notes = missing_models(level, theme)
        places = [(body, self.layout.to_grid(body.x, body.z)) for body in self.bodies]
        is_goal_moved = cell is None and level is not self.level and level.goal != self.level.goal
        self._take_on(level, theme, notes, cell)
        if is_goal_moved:
            self.has_arrived = False
            self.triggers.restart(level)
        for body, place in places:
            body.keep_place(*self.layout.from_grid(*place))

    def make_room(self, cells: list[Cell]) -> None:
        """For what is spawned there. Rooms are furnished again, so it is done only where furniture is in the way."""
        in_the_way = (place_furniture(self.level, self.theme, Region.around(cell)) for cell in cells)
        if self.theme.furniture and (len(cells) > MOST_LOOKED_AT or any(in_the_way)):
            self.edit(self.level.with_cleared(cells))

    def advance(self, seconds: float) -> None:
        """Moves the doors' leaves. Each body is advanced by whoever steers it."""
        self.doors.advance(seconds)

    def take(self, thing: Thing) -> None:
        self.taken.add(thing)
        for observer in self.observers:
            observer.on_taken(thing)

    def door_moved(self, door: Door) -> None:
        self.obstacles.forget()
        for observer in self.observers:
            observer.on_door(door)

    def call_soon(self, callback: Callable[[], object] | None) -> None:
        """A program's callback may change anything, so it does not run in the middle of a body's move."""
        if callback:
            self._callbacks.append(callback)

    def run_callbacks(self) -> None:
        while self._callbacks:
            self._callbacks.pop(0)()

    def _take_on(self, level: Level, theme: Theme, notes: list[str], cell: Cell | None) -> None:
        self.level, self.theme, self.layout, self.notes = level, theme, Layout(level, theme), notes
        self.taken = {thing for thing in self.taken if thing in level.things}
        self.doors.follow_level()
        self.obstacles = Obstacles(level, theme, self.doors.is_open)
        self.triggers.lay_out(self.layout)
        for observer in self.observers:
            observer.on_change(cell)

    def _arrive(self) -> None:
        self.has_arrived = True
        for observer in self.observers:
            observer.on_arrival()
