"""What a program can do with one storey of a World."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import NodePath
from ursina import Entity, Vec3, destroy, scene

from scene3d.arguments import check_numbers, shown
from scene3d.errors import Scene3DError
from scene3d.game import spawning
from scene3d.game.spawned import Spawned
from scene3d.level import Cell, Level, Region, Thing, Tile
from scene3d.level.checks import check_cell, check_max_steps
from scene3d.level.things import DOOR, NO_OFFSET, PIT, STAIRS, check_thing
from scene3d.placement import Layout, place, start_heading
from scene3d.render.stack import Stack
from scene3d.render.stage import Stage
from scene3d.scene.building_paths import BuildingPaths
from scene3d.scene.doors import Door
from scene3d.scene.scene import Scene
from scene3d.scene.trigger import Area, Callback, Destination, Trigger
from scene3d.scene.triggers import Triggers
from scene3d.themes import Prefab, Theme

INTO_THE_SURFACE = 0.01  # cells; a hit on a wall's face lies on the line between two cells


class WorldParts(Protocol):
    """What the storeys of a World share."""

    scene: Scene
    stack: Stack
    paths: BuildingPaths
    spawner: spawning.Spawner
    spawned: Spawned

    def is_empty(self) -> bool: ...

    def get_h(self, other: NodePath) -> float: ...

    def get_relative_point(self, other: NodePath, point: Sequence[float]) -> Vec3: ...


def check_alive(world: WorldParts) -> None:
    if world.is_empty():
        raise Scene3DError("this World was destroyed; make a new one with World(level)")


class StoreyMethods:
    """A World has them for its bottom storey. Positions given and returned are in the scene's space."""

    scene: Scene
    _world: WorldParts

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
        return [thing for thing in self.scene.level.things if thing not in self.scene.taken]

    @property
    def destination(self) -> Destination:
        """The goal's trigger. It watches its `target`, and a Player makes itself that."""
        return self.triggers.destination

    @property
    def start_position(self) -> Vec3:
        """Where a player's feet should be at first."""
        return self.cell_to_world(self.scene.level.start)

    @property
    def start_heading(self) -> float:
        """The `rotation_y` that looks down the corridor from the start."""
        check_alive(self._world)
        return start_heading(self.scene.level) - self._world.get_h(scene)

    def cell_to_world(self, cell: ArrayLike) -> Vec3:
        """The centre of a (row, col) cell, on the floor or on its stairs."""
        x, _, z = self.layout.to_world(check_numbers(cell, "cell", "row", "col")).tolist()
        return self._to_scene((x, self.scene.ground(x, z), z))

    def world_to_cell(self, position: Sequence[float]) -> Cell:
        """The (row, col) cell at an (x, y, z) position. It may lie outside the level."""
        return self.layout.to_cell(*self._to_local(position, "position")[::2])

    def storey_at(self, position: Sequence[float]) -> int:
        """The number of the storey at an (x, y, z) position. On stairs it changes halfway."""
        return self.scene.storeys.scene_at(*self._to_local(position, "position")).number

    def hit_to_cell(self, hit: Any) -> Cell | None:
        """The cell that a `raycast`, or `mouse.collision`, struck. None if it struck something other than the level."""
        if hit is not None and not hasattr(hit, "entity"):
            raise Scene3DError(f"hit must be a raycast's result or mouse.collision; got {shown(hit)}")
        if hit is None or hit.entity is not self._world:  # the mouse's hits count as false
            return None
        x, _, z = hit.point - hit.normal.normalized() * (INTO_THE_SURFACE * self.scene.theme.cell_size)
        return self.layout.to_cell(x, z)

    def prefabs_at(self, cell: Cell) -> list[Prefab]:
        """What stands on a cell: its wall or floor first, then any others."""
        region = Region.around(check_cell(cell, self.scene.level.region.shape, "cell"))
        prefabs = (batch.prefab for batch in place(self.scene.level, self.scene.theme, region))
        return sorted(prefabs, key=lambda prefab: prefab.role == "core")

    def set_tile(self, cell: Cell, tile: Tile) -> None:
        """Replaces `level` with an edited one. The Level that was passed in stays as it was."""
        changed = check_cell(cell, self.scene.level.region.shape, "cell")
        level = self.scene.level.with_tile(changed, tile)
        if level.tile(changed) != Tile.FLOOR:
            self._keep_flight_free(changed)
        self.scene.edit(level, cell=changed)

    def add_thing(self, thing: Thing) -> None:
        """Like `set_tile`, it replaces `level` with an edited one."""
        self._refuse_stairs(check_thing(thing))
        level = self.scene.level.without_thing(thing) if thing in self.scene.taken else self.scene.level
        level = level.with_things([thing])
        if thing.name in (DOOR, PIT):
            self._keep_flight_free(thing.cell)
        self.scene.taken.discard(thing)
        self.scene.edit(level, cell=thing.cell)

    def remove_thing(self, thing: Thing) -> None:
        self._refuse_stairs(check_thing(thing))
        self.scene.edit(self.scene.level.without_thing(thing), cell=thing.cell)

    def _keep_flight_free(self, cell: Cell) -> None:
        links = self.scene.level.links
        if links.up.at(cell) or links.wells.at(cell):
            raise Scene3DError(
                f"{cell[0]},{cell[1]} on storey {links.number} is part of a flight of stairs, and must stay free; "
                "to shut the stairs, use the cell before or after them"
            )

    def _refuse_stairs(self, thing: Thing) -> None:
        if thing.name == STAIRS and self.scene.level.links.above:
            raise Scene3DError("a building's stairs cannot be added or removed in play; set `level` to a new Building")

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
        check_alive(self._world)
        options = spawning.SpawnOptions.checked(facing, scale, offset, solid)
        entities: list[Entity] = []
        try:
            entities.extend(self._world.spawner.spawn(prefab, cells, options, self.scene))
        except Exception:
            for entity in entities:  # the caller never gets them, and so could not remove them
                destroy(entity)
            raise
        self._world.spawned.add(entities)
        self.scene.clear_furniture([entity.cell for entity in entities])
        return entities

    def path(
        self, a: Sequence[float], b: Sequence[float], ignore: Iterable[Entity] = (), *, max_steps: int | None = None
    ) -> NDArray[np.float64] | None:
        """(n, 3): the corners of a way, by stairs and round furniture, pits, locks and solid Entities; or None.

        `max_steps` is for chasers. If `b` is more cells' walk away than that, only the beginning of a way is given,
        which heeds neither furniture nor Entities. That is cheap at any distance.
        """
        if not (isinstance(ignore, list | tuple | set) and all(isinstance(each, NodePath) for each in ignore)):
            raise Scene3DError(f"ignore must be a list of Entities; got {shown(ignore)}")
        paths, ends, ignored = self._world.paths, (self._to_local(a, "a"), self._to_local(b, "b")), set(map(id, ignore))
        if max_steps is None:
            corners = paths.between(*ends, ignored)
        else:
            corners = paths.next_steps(*ends, check_max_steps(max_steps), ignored)
        return None if corners is None else np.array([tuple(self._to_scene(corner)) for corner in corners.tolist()])

    def add_trigger(
        self,
        cells: Area,
        target: Entity | None = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
    ) -> Trigger:
        """It watches `target`, or else whatever the destination watches. `triggers.remove` ends it."""
        if not isinstance(target, NodePath | None):
            raise Scene3DError(f"a trigger's target must be an Entity; got {shown(target)}")
        return self.triggers.add(cells, target, on_enter, on_exit, self.scene.number)

    def _to_local(self, position: Sequence[float], label: str) -> tuple[float, float, float]:
        """From the scene's space to the World's own."""
        check_alive(self._world)
        x, y, z = self._world.get_relative_point(scene, check_numbers(position, label, "x", "y", "z"))
        return x, y, z

    def _to_scene(self, position: Sequence[float]) -> Vec3:
        check_alive(self._world)
        return Vec3(*scene.get_relative_point(self._world, tuple(position)))


class Storey(StoreyMethods):
    """One of `world.storeys`."""

    def __init__(self, world: WorldParts, number: int) -> None:
        self._world, self.number = world, number

    @property
    def scene(self) -> Scene:  # type: ignore[override]
        if self.number >= len(storeys := self._world.scene.storeys):
            raise Scene3DError(f"the World's level has no storey {self.number} any more; take one from world.storeys")
        return storeys[self.number]

    @property
    def stage(self) -> Stage:
        return self._world.stack[self.scene.number]

    @property
    def level(self) -> Level:
        return self.scene.level

    @property
    def theme(self) -> Theme:
        return self.scene.theme

    def __repr__(self) -> str:
        return f"<Storey {self.number}>"
