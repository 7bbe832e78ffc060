"""The World: a level as an ursina Entity. It is a thin front for the stage, the colliders and the triggers."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from numpy.typing import ArrayLike
from ursina import Entity, Vec3, application, destroy, scene

from scene3d.errors import Scene3DError
from scene3d.game import spawning
from scene3d.game.colliders import Colliders
from scene3d.game.sound import play_arrival
from scene3d.level import Cell, Level, Region, Tile
from scene3d.motion.triggers import Cells, Trigger
from scene3d.placement import Layout, place, start_heading
from scene3d.render.stage import Stage
from scene3d.themes import Prefab, Theme, load_theme

# ursina updates its entities at 0 and draws at 50.
_BEFORE_ENTITIES, _AFTER_ENTITIES = -1, 45


class World(Entity):
    """Draws a level for ursina's camera, wherever that is.

    `sky=False` leaves the background to the program, and `colliders=False` saves the boxes that only ursina's
    `raycast` and mouse need. Other keywords are Entity's. Positions given and returned are in the scene's space.
    """

    def __init__(
        self,
        level: Level,
        theme: Theme | None = None,
        *,
        sky: bool = True,
        colliders: bool = True,
        muted: bool = False,
        **entity_keywords: Any,
    ) -> None:
        if application.base is None:
            raise Scene3DError("a World needs a running app; call ursina.Ursina() first")
        self.stage = Stage(level, theme or load_theme())
        self.stage.sky = "inside" if sky else "never"
        self.layout = Layout(level, self.theme)
        self.muted = muted
        self.level_swaps = 0  # tells a new level from an edited one
        self.destination = Trigger(self.layout, level.goal)
        self.triggers = [self.destination]
        self._arrival = Trigger(self.layout, level.goal, on_enter=self._arrive)  # leaves on_enter to the program
        self._spawned: list[Entity] = []
        self._colliders: Colliders | None = None
        super().__init__(**entity_keywords)
        self.stage.root.reparent_to(self)
        if colliders:
            self._colliders, self.collision = Colliders(self), True
            scene.collidables.add(self)
            self._cover(level.start)
        for sort, work in (_BEFORE_ENTITIES, self._cover), (_AFTER_ENTITIES, self._finish_frame):
            application.base.taskMgr.add(
                self._each_frame, "scene3d world", sort=sort, extraArgs=[work], appendTask=True
            )

    @property
    def level(self) -> Level:
        return self.stage.level

    @level.setter
    def level(self, level: Level) -> None:
        self.stage.show(level)
        self.stage.beacon.reached = False
        self.level_swaps += 1
        self.destination.cells = self._arrival.cells = level.goal
        for trigger in self._arrival, *self.triggers:
            trigger.reset()
        self._arrival.inside = self.destination.inside = False
        self._lay_out()

    @property
    def theme(self) -> Theme:
        return self.stage.theme

    @theme.setter
    def theme(self, theme: Theme) -> None:
        growth = theme.cell_size / self.theme.cell_size
        self.stage.theme = theme
        for entity in self._living():
            entity.position, entity.scale = entity.position * growth, entity.scale * growth
        self._lay_out()

    @property
    def culling(self) -> bool:
        """False also draws what walls hide: the reference picture."""
        return self.stage.culling

    @culling.setter
    def culling(self, culling: bool) -> None:
        self.stage.culling = culling

    @property
    def start_position(self) -> Vec3:
        return self.cell_to_world(self.level.start)

    @property
    def start_heading(self) -> float:
        """The `rotation_y` that looks down the corridor from the start."""
        return start_heading(self.level) - self.get_h(scene)

    def cell_to_world(self, cell: Cell) -> Vec3:
        """The centre of the cell, on the floor."""
        return Vec3(*scene.get_relative_point(self, tuple(self.layout.to_world(cell))))

    def world_to_cell(self, position: Sequence[float]) -> Cell:
        x, _, z = self.get_relative_point(scene, tuple(position))
        return self.layout.to_cell(x, z)

    def hit_to_cell(self, hit: Any) -> Cell | None:
        """The wall or floor cell that a `raycast`, or `mouse.collision`, struck. None if it struck something else."""
        if not hit or hit.entity is not self:
            return None
        x, _, z = hit.point - hit.normal * (0.01 * self.theme.cell_size)
        return self.layout.to_cell(x, z)

    def prefabs_at(self, cell: Cell) -> list[Prefab]:
        """What stands on a cell: its wall or floor first, then any others."""
        batches = place(self.level, self.theme, Region.around(cell))
        return [batch.prefab for batch in sorted(batches, key=lambda batch: batch.role == "core")]

    def set_tile(self, cell: Cell, tile: Tile) -> None:
        """Replaces `level` with an edited one. The Level that was passed in stays as it was."""
        level = self.level.with_tile(cell, tile)
        changed = int(cell[0]), int(cell[1])
        self.stage.show(level, changed)
        if self._colliders:
            self._colliders.forget(changed)
            self._cover(changed)

    def spawn(self, prefab: spawning.Model | spawning.Maker, cells: ArrayLike | Iterable[Cell]) -> list[Entity]:
        """Entities from a model file, or from a function that takes a cell and gives an Entity, a file or None."""
        entities = list(spawning.spawn(self, self.stage, prefab, cells))
        self._spawned = self._living() + entities
        return entities

    def add_trigger(
        self,
        cells: Cells,
        target: Entity | None = None,
        on_enter: Callable[[], object] | None = None,
        on_exit: Callable[[], object] | None = None,
    ) -> Trigger:
        """It watches `target`, or else whatever the destination watches. Remove it from `triggers` to end it."""
        self.triggers.append(Trigger(self.layout, cells, target, on_enter, on_exit))
        return self.triggers[-1]

    def advance_triggers(self, target: Entity, path: Sequence[Sequence[float]]) -> None:
        """A mover reports the (x, z) points, in the World's own space, that it went through in this frame."""
        swaps = self.level_swaps
        for trigger in self._watching(target):
            if swaps == self.level_swaps:  # a callback that swaps the level makes the path meaningless
                trigger.advance(path)

    def reset_triggers(self, target: Entity) -> None:
        """After a teleport, so that it does not count as a walk through the cells between."""
        for trigger in self._watching(target):
            trigger.reset()

    def on_destroy(self) -> None:
        for entity in self._living():
            destroy(entity)
        self.triggers.clear()

    def _watching(self, target: Entity) -> list[Trigger]:
        return [trigger for trigger in (self._arrival, *self.triggers) if self._target_of(trigger) is target]

    def _target_of(self, trigger: Trigger) -> Entity | None:
        return self.destination.target if trigger.target is None else trigger.target

    def _living(self) -> list[Entity]:
        return [entity for entity in self._spawned if not entity.is_empty()]

    def _arrive(self) -> None:
        self.stage.beacon.reached = True
        if not self.muted:
            play_arrival()

    def _lay_out(self) -> None:
        self.layout = Layout(self.level, self.theme)
        for trigger in self._arrival, *self.triggers:
            trigger.layout = self.layout
        if self._colliders:
            self._colliders.forget()
            self._cover(self.level.start)

    def _cover(self, *cells: Cell) -> None:
        """Colliders for what is drawn, around the camera, and around these cells."""
        if self._colliders and application.base.cam:
            x, _, z = application.base.cam.get_pos(self)
            sight = round(self.theme.look.sight)
            around = [Region.around(cell, sight) for cell in (self.layout.to_cell(x, z), *cells)]
            self._colliders.cover(self.level, self.theme, [self.stage.modelled, *around])

    def _each_frame(self, work: Callable[[], None], task: Any) -> int:
        if self.is_empty():
            return task.done
        if self.enabled and not self.has_disabled_ancestor():
            work()
        return task.cont

    def _finish_frame(self) -> None:
        for target in {id(target): target for target in map(self._target_of, self.triggers) if target}.values():
            if not (self.is_empty() or target.is_empty()):  # a callback may have destroyed either
                x, _, z = target.get_pos(self)
                self.advance_triggers(target, [(x, z)])
        app = application.base
        if app.win and not self.is_empty() and not self.get_net_transform().is_singular():
            self.stage.time += getattr(time, "dt", 0.0)
            self.stage.update(app.cam, (app.win.get_x_size(), app.win.get_y_size()))
            self._cover()
