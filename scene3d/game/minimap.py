"""The Minimap: the game's own map, as an Entity for any ursina program."""

from collections.abc import Iterable, Iterator
from typing import Any

from panda3d.core import LVecBase4f, NodePath
from ursina import Entity, application, camera

from scene3d.arguments import check_name, check_number, check_switch, is_whole, shown
from scene3d.color import parse_color
from scene3d.errors import Scene3DError
from scene3d.game import task_order
from scene3d.game.hud.map_panel import LARGE_CELLS, SMALL_CELLS, SMALL_POINTS, Dot, MapPanel
from scene3d.game.hud.painter import Color, from_channels
from scene3d.game.hud.screen import FULL_SIZE, UNDER_URSINA, Screen
from scene3d.game.player import Player

HEIGHT_IN_POINTS = FULL_SIZE[1]  # of the window, which is 1 in `camera.ui`
FEWEST_CELLS = 3
MARK_COLOR = "#d63cff"  # like nothing else on the map


class Minimap(Entity):
    """What `player` has explored, with its doors and keys, the goal, and the entities that you `mark`.

    It is part of `camera.ui`, and keeps to the top right corner until it is given a `position`. `cells` is the most
    that it shows across, `reveal` also shows what was not explored, and `key` enlarges it. Other keywords are Entity's.
    """

    def __init__(
        self,
        player: Player,
        *,
        cells: int = SMALL_CELLS,
        reveal: bool = False,
        goal: bool = True,
        key: str | None = "m",
        **entity_keywords: Any,
    ) -> None:
        if not isinstance(player, Player):
            raise Scene3DError(f"a Minimap needs a Player, not {type(player).__name__}; Player(world) makes one")
        self.player, self._panel = player, MapPanel(player.body)
        self.cells, self.reveal, self.goal = cells, reveal, goal
        self.key = None if key is None else check_name(key, "key")
        self._marks: dict[int, tuple[Entity, Color, float, bool]] = {}  # by id: a NodePath's hash changes as it moves
        self._screen: Screen | None = None
        self._is_docked = entity_keywords.keys().isdisjoint({"position", "x", "y"})
        defaults = {"parent": camera.ui, "scale": SMALL_POINTS / HEIGHT_IN_POINTS, "shader": None}
        super().__init__(**{**defaults, **entity_keywords})
        self._docked_at = self.get_pos()
        if application.base.win:
            self._screen = Screen(application.base.win, UNDER_URSINA)
        application.base.taskMgr.add(self._each_frame, "scene3d minimap", sort=task_order.MINIMAP)

    @property
    def cells(self) -> int:
        return self._panel.cells

    @cells.setter
    def cells(self, cells: int) -> None:
        if not (is_whole(cells) and FEWEST_CELLS <= cells <= LARGE_CELLS):
            raise Scene3DError(f"cells must be a whole number from {FEWEST_CELLS} to {LARGE_CELLS}; got {shown(cells)}")
        self._panel.cells = int(cells)

    @property
    def reveal(self) -> bool:
        return self._panel.reveal

    @reveal.setter
    def reveal(self, reveal: bool) -> None:
        self._panel.reveal = check_switch(reveal, "reveal")

    @property
    def goal(self) -> bool:
        return self._panel.shows_goal

    @goal.setter
    def goal(self, goal: bool) -> None:
        self._panel.shows_goal = check_switch(goal, "goal")

    @property
    def enlarged(self) -> bool:
        return self._panel.enlarged

    @enlarged.setter
    def enlarged(self, enlarged: bool) -> None:
        self._panel.enlarged = check_switch(enlarged, "enlarged")

    def mark(
        self, entities: Entity | Iterable[Entity], color: Any = MARK_COLOR, size: float = 1.0, always: bool = False
    ) -> None:
        """Shows each as a dot while it is enabled and on an explored cell, or `always`, until it is destroyed."""
        channels = tuple(color)[:3] if isinstance(color, LVecBase4f) else parse_color(color, "color")
        look = from_channels(channels), check_number(size, "size", 0.1, 10), check_switch(always, "always")
        self._marks |= {id(entity): (entity, *look) for entity in _as_entities(entities)}

    def unmark(self, entities: Entity | Iterable[Entity]) -> None:
        for entity in _as_entities(entities):
            self._marks.pop(id(entity), None)

    def input(self, key: str) -> None:
        if self.key and key in (self.key, "gamepad y"):
            self.enlarged = not self.enlarged

    def _each_frame(self, task: Any) -> int:
        """A task, unlike `update`, also runs while the program is paused or the map is disabled."""
        if self.is_empty():
            if self._screen:
                self._screen.close()
            return task.done
        has_player = not (self.player.is_empty() or self.player.world.is_empty())
        if has_player:
            self._panel.explore()
        if self._screen:
            self._screen.begin()
            if has_player and self.enabled and not (self.has_disabled_ancestor() or self.is_hidden()):
                self._draw(self._screen)
            self._screen.end()
        return task.cont

    def _draw(self, screen: Screen) -> None:
        self._is_docked &= self.get_pos() == self._docked_at
        if not self._is_docked:
            x, y, _ = self.get_pos(camera.ui) * screen.height
            self._panel.centre = screen.width / 2 + x, screen.height / 2 - y
        self._panel.points = min(abs(self.get_sy(camera.ui)), 1) * HEIGHT_IN_POINTS
        screen.root.set_color_scale(self.color)
        self._panel.draw(screen, dots=self._dots())

    def _dots(self) -> Iterator[Dot]:
        world = self.player.world
        for number, (entity, color, size, always) in list(self._marks.items()):
            if entity.is_empty():
                del self._marks[number]
            elif getattr(entity, "enabled", True):
                x, y, z = entity.get_pos(world)
                if self._is_on_its_storey(x, y, z):
                    yield Dot(world.layout.to_grid(x, z), color, size, always)

    def _is_on_its_storey(self, x: float, y: float, z: float) -> bool:
        """Whether a position is on the player's storey. Stairs are on both that they join."""
        scene = self.player.body.scene
        stairway = scene.terrain.stairway_at(x, z)
        return scene.storeys.number_at(y) in (scene.number, stairway and stairway.flight.storey)


def _as_entities(given: Any) -> list[Entity]:
    entities = list(given) if isinstance(given, Iterable) and not isinstance(given, NodePath) else [given]
    if not all(isinstance(entity, NodePath) for entity in entities):
        raise Scene3DError(f"a Minimap marks an Entity or a list of them; got {shown(given)}")
    return entities
