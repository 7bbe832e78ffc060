"""The World: a level as an ursina Entity. It is a thin front for the Scenes, and the Stack that shows them."""

import time
from typing import Any

from ursina import Entity, Vec3, application, scene

from scene3d.arguments import check_switch
from scene3d.errors import Scene3DError
from scene3d.game import spawning, task_order
from scene3d.game.colliders import Colliders
from scene3d.game.controller_guard import ControllerGuard
from scene3d.game.solid_entities import SolidEntities
from scene3d.game.sound import Sounds
from scene3d.game.spawned import Spawned
from scene3d.game.storey import Storey, StoreyMethods
from scene3d.level import Building, Level
from scene3d.level.compiled_search import load_if_large
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building
from scene3d.render.driver import check_driver
from scene3d.render.shaders import check_programs
from scene3d.render.spare_time import SpareTime, Steps
from scene3d.render.stack import Stack
from scene3d.scene.building_paths import BuildingPaths
from scene3d.scene.scene import Scene
from scene3d.themes import Theme


class World(StoreyMethods, Entity):
    """Draws a level or a building for ursina's camera, wherever that is.

    `sky=False` leaves the background to the program, and `muted=True` silences it. Other keywords are
    Entity's. Positions given and returned are in the scene's space, like `world_position`.
    """

    def __init__(
        self,
        level: Level | Building,
        theme: ThemeLike = None,
        *,
        sky: bool = True,
        collision: bool = True,
        muted: bool = False,
        **entity_keywords: Any,
    ) -> None:
        if application.base is None:
            raise Scene3DError("a World needs a running app; call ursina.Ursina() first")
        if application.base.win:
            check_driver(application.base.win.get_gsg())
        sky, collision = check_switch(sky, "sky"), check_switch(collision, "collision")
        self.scene = Scene(check_level_or_building(level), as_theme(theme))
        self.sounds = Sounds(self.scene, check_switch(muted, "muted"))
        self.stack = Stack(self.scene)
        self.stage = self.stack.ground
        self.sky = sky
        super().__init__(**{"shader": None, **entity_keywords})  # ursina 8's own would only cost time
        self.stack.root.reparent_to(self)
        self._colliders, self._controller_guard = Colliders(self, self.scene), ControllerGuard(self, self.scene)
        self.scene.blockers = self.solid_entities = SolidEntities(self, self.scene)
        self.spawner, self.spawned = spawning.Spawner(self, self.stage), Spawned(self, self.stack)
        self.paths = BuildingPaths(self.scene.storeys)
        load_if_large(self.scene.level.region)
        self.collision = collision
        self._spare_time = SpareTime()
        self._ahead: Steps | None = None  # what this frame's spare time is for
        tasks = application.base.taskMgr
        tasks.add(self._each_frame, "scene3d world", sort=task_order.WORLD)
        tasks.add(self._before_drawing, "scene3d look-ahead", sort=task_order.DRAWING, priority=1)
        tasks.add(self._after_drawing, "scene3d look-ahead", sort=task_order.DRAWING, priority=-1)

    @property
    def level(self) -> Level | Building:
        """Set it to swap the level in place."""
        return self.scene.storeys.whole

    @level.setter
    def level(self, level: Level | Building) -> None:
        self.scene.begin(check_level_or_building(level))
        load_if_large(self.scene.level.region)

    @property
    def theme(self) -> Theme:
        """Set it to swap the prefabs in place. What was spawned grows or shrinks with the cells."""
        return self.scene.theme

    @theme.setter
    def theme(self, theme: ThemeLike) -> None:
        before = self.theme
        self.scene.edit(theme=as_theme(theme))
        spawning.rescale_spawned(self, before, self.scene.storeys)

    @property
    def storeys(self) -> list[Storey]:
        """From the bottom. Each has the World's methods for that storey, and the World's own are those of the first."""
        return [Storey(self, number) for number in range(len(self.scene.storeys))]

    @property
    def start_position(self) -> Vec3:
        return self.storeys[self.scene.storeys.start[0]].start_position

    @property
    def start_heading(self) -> float:
        return self.storeys[self.scene.storeys.start[0]].start_heading

    @property
    def sky(self) -> bool:
        return self.stage.sky != "never"

    @sky.setter
    def sky(self, sky: bool) -> None:
        self.stage.sky = "inside" if check_switch(sky, "sky") else "never"

    @property
    def muted(self) -> bool:
        return self.sounds.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self.sounds.muted = check_switch(muted, "muted")

    @property
    def culling(self) -> bool:
        """False also draws what walls hide: the reference picture."""
        return self.stage.culling

    @culling.setter
    def culling(self, culling: bool) -> None:
        self.stage.culling = check_switch(culling, "culling")

    @property
    def color(self) -> Any:
        """It tints the level. What was spawned keeps its own, as an Entity's children do."""
        return Entity.color.fget(self)

    @color.setter
    def color(self, color: Any) -> None:
        Entity.color.fset(self, color)
        self.stage.tint(tuple(self.color))

    @property
    def collision(self) -> bool:
        """Whether ursina's `raycast` and mouse meet the walls and floors. A Player does without."""
        return self in scene.collidables

    @collision.setter
    def collision(self, collision: bool) -> None:
        (scene.collidables.add if collision else scene.collidables.discard)(self)

    def on_destroy(self) -> None:
        spawning.destroy_children(self)
        self.triggers.clear()

    @property
    def _world(self) -> "World":  # type: ignore[override]
        return self

    def _has_size(self) -> bool:
        return not (self.is_empty() or self.get_net_transform().is_singular())

    def _each_frame(self, task: Any) -> int:
        if self.is_empty():
            return task.done
        if self.enabled and not self.has_disabled_ancestor() and self._has_size():
            self._finish_frame(0.0 if application.paused and not self.ignore_paused else getattr(time, "dt", 0.0))
        return task.cont

    def _finish_frame(self, seconds: float) -> None:
        """Any callback may destroy the World, or a trigger's target. A destroyed node is false."""
        if self.collision:
            self._controller_guard.correct()
        for target in self.triggers.targets:
            if target and self:
                x, y, z = target.get_pos(self)
                is_player = any(target is player for player in self.solid_entities.carriers)
                storey = target.storey if is_player else self.scene.storeys.scene_at(x, y, z).number
                self.triggers.advance(target, [(x, z)], storey)
        self.scene.advance(seconds)
        self.scene.run_callbacks()
        self.stage.time += seconds
        app = application.base
        if app.win and self._has_size():
            check_programs()
            self.stack.update(app.cam, (app.win.get_x_size(), app.win.get_y_size()))
            self.spawned.show()
            self.stack.settle_in()
            self._ahead = self.stack.look_ahead()

    def _before_drawing(self, task: Any) -> int:
        steps, self._ahead = self._ahead, None
        if steps:
            self._spare_time.begin(steps)
        return task.done if self.is_empty() else task.cont

    def _after_drawing(self, task: Any) -> int:
        self._spare_time.finish()
        return task.done if self.is_empty() else task.cont
