"""The World: a level as an ursina Entity. It is a thin front for a Scene, and the Stage that shows it."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import NodePath
from ursina import Entity, Vec3, application, scene

from scene3d.arguments import check_numbers, check_switch, shown
from scene3d.errors import Scene3DError
from scene3d.game import spawning
from scene3d.game.colliders import Colliders
from scene3d.game.guest import Guest
from scene3d.game.solid_entities import SolidEntities
from scene3d.game.sound import Sounds
from scene3d.game.spawned import Spawned
from scene3d.level import Cell, Level, Region, Thing, Tile
from scene3d.level.checks import check_cell
from scene3d.level.things import NO_OFFSET, check_thing
from scene3d.placement import Layout, place, start_heading
from scene3d.placement.arguments import ThemeLike, as_theme, check_level
from scene3d.render.driver import check_driver
from scene3d.render.shaders import check_programs
from scene3d.render.stage import Stage
from scene3d.scene.doors import Door
from scene3d.scene.paths import Paths
from scene3d.scene.scene import Scene
from scene3d.scene.trigger import Callback, Cells, Destination, Trigger
from scene3d.scene.triggers import Triggers
from scene3d.themes import Prefab, Theme

_AFTER_ENTITIES = 45  # ursina updates its entities at 0 and draws at 50


class World(Entity):
    """Draws a level for ursina's camera, wherever that is.

    `sky=False` leaves the background to the program, and `muted=True` silences it. Other keywords are
    Entity's. Positions given and returned are in the scene's space, like `world_position`.
    """

    def __init__(
        self,
        level: Level,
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
        self.scene = Scene(check_level(level), as_theme(theme))
        self.sounds = Sounds(self.scene, check_switch(muted, "muted"))
        self.stage = Stage(self.scene)
        self.sky = sky
        super().__init__(**{"shader": None, **entity_keywords})  # ursina 8's own would only cost time
        self.stage.root.reparent_to(self)
        self._colliders, self._guest = Colliders(self, self.scene), Guest(self, self.scene)
        self.scene.blockers = self.solid_entities = SolidEntities(self, self.scene)
        self._spawner, self._spawned, self._paths = spawning.Spawner(self, self.stage), Spawned(self), Paths(self.scene)
        self.collision = collision
        application.base.taskMgr.add(self._each_frame, "scene3d world", sort=_AFTER_ENTITIES)

    @property
    def level(self) -> Level:
        """Set it to swap the level in place."""
        return self.scene.level

    @level.setter
    def level(self, level: Level) -> None:
        self.scene.begin(check_level(level))

    @property
    def theme(self) -> Theme:
        """Set it to swap the prefabs in place. What was spawned grows or shrinks with the cells."""
        return self.scene.theme

    @theme.setter
    def theme(self, theme: ThemeLike) -> None:
        cell_size = self.theme.cell_size
        self.scene.edit(theme=as_theme(theme))
        spawning.rescale_spawned(self, self.theme.cell_size / cell_size)

    @property
    def layout(self) -> Layout:
        return self.scene.layout

    @property
    def triggers(self) -> Triggers:
        return self.scene.triggers

    @property
    def doors(self) -> list[Door]:
        """In reading order. Each has `cell`, `key`, `is_open`, `open()`, `close()` and `on_open`."""
        return list(self.scene.doors)

    @property
    def things(self) -> list[Thing]:
        """The level's things, without the keys and coins that were picked up."""
        return [thing for thing in self.level.things if thing not in self.scene.taken]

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

    @property
    def destination(self) -> Destination:
        """The goal's trigger. It watches its `target`, and a Player makes itself that."""
        return self.triggers.destination

    @property
    def start_position(self) -> Vec3:
        """Where a player's feet should be at first."""
        return self.cell_to_world(self.level.start)

    @property
    def start_heading(self) -> float:
        """The `rotation_y` that looks down the corridor from the start."""
        return start_heading(self.level) - self.get_h(scene)

    def cell_to_world(self, cell: ArrayLike) -> Vec3:
        """The centre of a (row, col) cell, on the floor."""
        centre = self.layout.to_world(check_numbers(cell, "cell", "row", "col"))
        return Vec3(*scene.get_relative_point(self, tuple(centre)))

    def world_to_cell(self, position: Sequence[float]) -> Cell:
        """The (row, col) cell at an (x, y, z) position. It may lie outside the level."""
        return self.layout.to_cell(*self._on_ground(position, "position"))

    def hit_to_cell(self, hit: Any) -> Cell | None:
        """The cell that a `raycast`, or `mouse.collision`, struck. None if it struck something other than the level."""
        if hit is not None and not hasattr(hit, "entity"):
            raise Scene3DError(f"hit must be a raycast's result or mouse.collision; got {shown(hit)}")
        if hit is None or hit.entity is not self:  # the mouse's hits count as false
            return None
        x, _, z = hit.point - hit.normal.normalized() * (0.01 * self.theme.cell_size)
        return self.layout.to_cell(x, z)

    def prefabs_at(self, cell: Cell) -> list[Prefab]:
        """What stands on a cell: its wall or floor first, then any others."""
        region = Region.around(check_cell(cell, self.level.region.shape, "cell"))
        return sorted((batch.prefab for batch in place(self.level, self.theme, region)), key=lambda p: p.role == "core")

    def set_tile(self, cell: Cell, tile: Tile) -> None:
        """Replaces `level` with an edited one. The Level that was passed in stays as it was."""
        changed = check_cell(cell, self.level.region.shape, "cell")
        self.scene.edit(self.level.with_tile(changed, tile), cell=changed)

    def add_thing(self, thing: Thing) -> None:
        """Like `set_tile`, it replaces `level` with an edited one."""
        level = self.level.without_thing(thing) if check_thing(thing) in self.scene.taken else self.level
        level = level.with_things([thing])
        self.scene.taken.discard(thing)
        self.scene.edit(level, cell=thing.cell)

    def remove_thing(self, thing: Thing) -> None:
        self.scene.edit(self.level.without_thing(thing), cell=thing.cell)

    def spawn(
        self,
        prefab: spawning.Model | spawning.Maker,
        cells: ArrayLike | Iterable[Cell],
        *,
        facing: str | float | None = None,
        scale: float = 1.0,
        offset: Sequence[float] = NO_OFFSET,
        solid: bool | None = None,
    ) -> list[Any]:
        """Entities from a name, a model file, or a function that takes a cell and gives either, an Entity or None.

        `facing` is a side or a heading, and `offset` is in cells. `solid=True` stops a Player even with no collider,
        and `solid=False` lets it through one.
        """
        entities = list(self._spawner.spawn(prefab, cells, spawning.Wishes.checked(facing, scale, offset, solid)))
        self._spawned.add(entities)
        self.scene.make_room([entity.cell for entity in entities])
        return entities

    def path(self, a: Sequence[float], b: Sequence[float], ignore: Iterable[Entity] = ()) -> NDArray[np.float64] | None:
        """(n, 3): the corners of a way on the floor, round furniture, locked doors and solid Entities; or None."""
        if not (isinstance(ignore, list | tuple | set) and all(isinstance(each, NodePath) for each in ignore)):
            raise Scene3DError(f"ignore must be a list of Entities; got {shown(ignore)}")
        corners = self._paths.between(self._on_ground(a, "a"), self._on_ground(b, "b"), set(map(id, ignore)))
        if corners is None:
            return None
        return np.array([tuple(scene.get_relative_point(self, (x, 0, z))) for x, z in corners.tolist()])

    def add_trigger(
        self,
        cells: Cells,
        target: Entity | None = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
    ) -> Trigger:
        """It watches `target`, or else whatever the destination watches. `triggers.remove` ends it."""
        if not isinstance(target, NodePath | None):
            raise Scene3DError(f"a trigger's target must be an Entity; got {shown(target)}")
        return self.triggers.add(cells, target, on_enter, on_exit)

    def on_destroy(self) -> None:
        spawning.destroy_children(self)
        self.triggers.clear()

    def _on_ground(self, position: Sequence[float], label: str) -> tuple[float, float]:
        """Its x and z in the World's own space."""
        x, _, z = self.get_relative_point(scene, check_numbers(position, label, "x", "y", "z"))
        return x, z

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
            self._guest.hold()
        for target in self.triggers.targets:
            if target and self:
                x, _, z = target.get_pos(self)
                self.triggers.advance(target, [(x, z)])
        self.scene.advance(seconds)
        self.scene.run_callbacks()
        self.stage.time += seconds
        app = application.base
        if app.win and self._has_size():
            check_programs()
            self.stage.update(app.cam, (app.win.get_x_size(), app.win.get_y_size()))
            self._spawned.show(self.stage.sight)
            self.stage.look_ahead()
