"""The World: a level as an ursina Entity. It is a thin front for the stage, the colliders and the triggers."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from ursina import Entity, Vec3, application, scene

from scene3d.errors import Scene3DError
from scene3d.game import spawning
from scene3d.game.colliders import Colliders
from scene3d.game.sound import play_arrival
from scene3d.game.triggers import Callback, Triggers
from scene3d.level import Cell, Level, Region, Tile
from scene3d.level.checks import check_cell
from scene3d.placement import Layout, place, start_heading
from scene3d.placement.arguments import ThemeLike, as_theme, check_level
from scene3d.render.driver import check_driver
from scene3d.render.shaders import check_programs
from scene3d.render.stage import Stage
from scene3d.scene.triggers import Cells, Trigger
from scene3d.themes import Prefab, Theme

# ursina updates its entities at 0 and draws at 50.
_BEFORE_ENTITIES, _AFTER_ENTITIES = -1, 45


class World(Entity):
    """Draws a level for ursina's camera, wherever that is.

    `sky=False` leaves the background to the program, and `muted=True` silences the destination. Other keywords are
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
        self.stage = Stage(check_level(level), as_theme(theme))
        self.stage.sky = "inside" if sky else "never"
        self.layout = Layout(level, self.theme)
        self.muted = muted
        self.level_swaps = 0  # tells a new level from an edited one
        self.triggers = Triggers(self.layout, level.goal, self._arrive)
        self._colliders = Colliders(self, self.stage)
        super().__init__(**{"shader": None, **entity_keywords})  # ursina 8's own would only cost time
        self.stage.root.reparent_to(self)
        self.collision = collision
        for sort, work in (_BEFORE_ENTITIES, self._cover), (_AFTER_ENTITIES, self._finish_frame):
            application.base.taskMgr.add(
                self._each_frame, "scene3d world", sort=sort, extraArgs=[work], appendTask=True
            )

    @property
    def level(self) -> Level:
        """Set it to swap the level in place."""
        return self.stage.level

    @level.setter
    def level(self, level: Level) -> None:
        self.stage.show(check_level(level))
        self.stage.beacon.reached = False
        self.level_swaps += 1
        self.triggers.restart(level.goal)
        self._lay_out()

    @property
    def theme(self) -> Theme:
        """Set it to swap the prefabs in place. What was spawned grows or shrinks with the cells."""
        return self.stage.theme

    @theme.setter
    def theme(self, theme: ThemeLike) -> None:
        self.stage.theme = as_theme(theme)
        spawning.rescale_spawned(self, self.theme.cell_size / self.layout.cell_size)
        self._lay_out()

    @property
    def culling(self) -> bool:
        """False also draws what walls hide: the reference picture."""
        return self.stage.culling

    @culling.setter
    def culling(self, culling: bool) -> None:
        self.stage.culling = culling

    @property
    def collision(self) -> bool:
        """Whether ursina's `raycast` and mouse meet the walls and floors. A Player does without."""
        return self in scene.collidables

    @collision.setter
    def collision(self, collision: bool) -> None:
        (scene.collidables.add if collision else scene.collidables.discard)(self)
        self._renew_colliders()

    @property
    def destination(self) -> Trigger:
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
        centre = self.layout.to_world(_numbers(cell, "cell", "row", "col"))
        return Vec3(*scene.get_relative_point(self, tuple(centre)))

    def world_to_cell(self, position: Sequence[float]) -> Cell:
        """The (row, col) cell at an (x, y, z) position. It may lie outside the level."""
        x, _, z = self.get_relative_point(scene, _numbers(position, "position", "x", "y", "z"))
        return self.layout.to_cell(x, z)

    def hit_to_cell(self, hit: Any) -> Cell | None:
        """The wall or floor cell that a `raycast`, or `mouse.collision`, struck. None if it struck something else."""
        if hit is not None and not hasattr(hit, "entity"):
            raise Scene3DError(f"hit must be a raycast's result or mouse.collision; got {hit!r:.60}")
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
        self.stage.show(self.level.with_tile(changed, tile), changed)
        self._colliders.forget(changed)
        self._cover(Region.around(changed, 1))

    def spawn(self, prefab: spawning.Model | spawning.Maker, cells: ArrayLike | Iterable[Cell]) -> list[Entity]:
        """Entities from a model file, or from a function that takes a cell and gives an Entity, a file or None."""
        return list(spawning.spawn(self, self.stage, prefab, cells))

    def add_trigger(
        self,
        cells: Cells,
        target: Entity | None = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
    ) -> Trigger:
        """It watches `target`, or else whatever the destination watches. `triggers.remove` ends it."""
        return self.triggers.add(cells, target, on_enter, on_exit)

    def on_destroy(self) -> None:
        spawning.destroy_children(self)
        self.triggers.clear()

    def _arrive(self) -> None:
        self.stage.beacon.reached = True
        if not self.muted:
            play_arrival()

    def _lay_out(self) -> None:
        self.layout = Layout(self.level, self.theme)
        self.triggers.lay_out(self.layout)
        self._renew_colliders()

    def _renew_colliders(self) -> None:
        """The start has them at once, for a controller that looks for the ground as it is made."""
        self._colliders.forget()
        self._cover(Region.around(self.level.start, round(self.theme.look.sight)))

    def _cover(self, *regions: Region) -> None:
        if self.collision and self._has_size():
            self._colliders.cover(*regions)

    def _has_size(self) -> bool:
        return not (self.is_empty() or self.get_net_transform().is_singular())

    def _each_frame(self, work: Callable[[], None], task: Any) -> int:
        if self.is_empty():
            return task.done
        if self.enabled and not self.has_disabled_ancestor() and self._has_size():
            work()
        return task.cont

    def _finish_frame(self) -> None:
        self.triggers.follow(self)
        app = application.base
        if app.win and self._has_size():  # a trigger's callback may have destroyed it
            check_programs()
            self.stage.time += getattr(time, "dt", 0.0)
            self.stage.update(app.cam, (app.win.get_x_size(), app.win.get_y_size()))
            self._cover()


def _numbers(value: Any, label: str, *parts: str) -> tuple[float, ...]:
    try:
        return tuple(np.asarray_chkfinite(tuple(value), float).reshape(len(parts)).tolist())
    except (TypeError, ValueError):
        got = " ".join(repr(value).split())
        raise Scene3DError(f"{label} must be the numbers ({', '.join(parts)}); got {got:.60}") from None
