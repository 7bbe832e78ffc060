"""The scenes of a building's storeys, and what they share. A Level is a building of one."""

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING
from weakref import WeakSet

from scene3d.level import Building, Cell, Level, Place
from scene3d.placement import Layout
from scene3d.placement.things import missing_models
from scene3d.scene.triggers import Triggers
from scene3d.themes.theme import Theme

if TYPE_CHECKING:
    from scene3d.scene.body import Body
    from scene3d.scene.scene import Observer, Scene

BELOW_FLOOR = 0.1  # of a storey's height: what is no farther below a floor still belongs to it


def levels_of(whole: Level | Building) -> tuple[Level, ...]:
    return whole.storeys if isinstance(whole, Building) else (whole,)


def ends_of(whole: Level | Building) -> tuple[Place, Place]:
    """The start and the goal."""
    return (whole.start, whole.goal) if isinstance(whole, Building) else ((0, *whole.start), (0, *whole.goal))


class Storeys:
    """`storeys[n]` is a Scene. It is made when first asked for, so that a tall building costs no more to enter."""

    def __init__(self, ground: "Scene", whole: Level | Building, theme: Theme) -> None:
        self.made = {0: ground}  # the scenes that exist so far, by storey
        self.observers: WeakSet[Observer] = WeakSet()  # of every storey
        self.has_arrived = False
        self.callbacks: list[Callable[[], object]] = []
        self._store(whole, theme)
        self.triggers = Triggers(Layout(self.levels[0], theme), self.goal, self._arrive)

    def __len__(self) -> int:
        return len(self.levels)

    def __getitem__(self, number: int) -> "Scene":
        if number not in self.made:
            ground = self.made[0]
            self.made[number] = scene = type(ground)(self.levels[number], self.theme, self, number)
            scene.blockers = ground.blockers.on_storey(scene)
        return self.made[number]

    @property
    def building(self) -> Building | None:
        return self.whole if isinstance(self.whole, Building) else None

    def floor_of(self, number: int) -> float:
        """The y of that storey's floor in the World's own space."""
        return number * self.theme.storey_height if number else 0

    def number_at(self, y: float, theme: Theme | None = None) -> int:
        """The storey at a height. Stairs belong to the storey that they stand on."""
        if len(self) == 1 or not y > 0:
            return 0
        return floor(min(y / (theme or self.theme).storey_height + BELOW_FLOOR, len(self) - 1))

    def scene_at(self, x: float, y: float, z: float) -> "Scene":
        """The Scene that a body at that position belongs to. It changes halfway along a flight."""
        return self[self.number_at(y)].scene_at(x, z)

    def begin(self, whole: Level | Building) -> None:
        """Starts another level."""
        notes, bodies = self._notes(whole, self.theme), self._bodies()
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
        notes = self._notes(whole, theme)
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

    def _bodies(self) -> list["Body"]:
        return [body for scene in self.made.values() for body in scene.bodies]

    def _notes(self, whole: Level | Building, theme: Theme) -> dict[int, list[str]]:
        """Each storey's missing models. Call it before changing anything, as a damaged model raises here."""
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
