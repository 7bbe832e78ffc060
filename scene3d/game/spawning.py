"""Live Entities on cells."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from ursina import BoxCollider, Entity, Text, Vec3, destroy
from ursina.collider import Collider

from scene3d.arguments import check_choice, check_number, check_numbers, check_switch
from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.game.figure import Figure
from scene3d.game.spawned import with_descendants
from scene3d.level import Cell, Tile
from scene3d.level.checks import check_cells
from scene3d.level.things import FACINGS
from scene3d.placement.sides import OUTWARD, STEPS
from scene3d.placement.things import SOUTH_FIRST
from scene3d.render.puppet import Puppet
from scene3d.render.stage import Stage
from scene3d.scene.model_lookup import model_for
from scene3d.scene.scene import Scene, Storeys
from scene3d.themes import Prefab, Theme
from scene3d.themes.fitting.shape import X, Z

Model = PathLike | Prefab
Maker = Callable[[Cell], Entity | Model | None]
_MODEL_TYPES = (str, os.PathLike, Prefab)

SOUTH = 180.0
PHASE_STEPS = 0.618, 0.382  # by row and by column, so that neighbours start their idle clips far apart
CACHED_PUPPETS = 64


class SpawnOptions(NamedTuple):
    """The keywords of `World.spawn`."""

    heading: float | None
    scale: float
    offset: tuple[float, ...]
    solid: bool | None

    @classmethod
    def checked(cls, facing: Any, scale: Any, offset: Sequence[float], solid: Any) -> "SpawnOptions":
        if isinstance(facing, str):
            facing = 90 * FACINGS.index(check_choice(facing, "facing", FACINGS))
        return cls(
            None if facing is None else check_number(facing, "facing, unless it is a side such as north,", -1e6, 1e6),
            check_number(scale, "scale", 0.001, 1000),
            check_numbers(offset, "offset", "x", "y", "z"),
            None if solid is None else check_switch(solid, "solid"),
        )


class Spawner:
    def __init__(self, world: Entity, stage: Stage) -> None:
        self._world, self._stage = world, stage
        self._puppets: dict[tuple[object, ...], Puppet] = {}

    def spawn(
        self, source: Model | Maker, cells: ArrayLike | Iterable[Cell], options: SpawnOptions, storey: Scene
    ) -> Iterator[Entity]:
        if not (callable(source) or isinstance(source, _MODEL_TYPES)):
            raise Scene3DError(f"spawn takes a name, a file or a function of the cell, not {type(source).__name__}")
        layout = storey.layout
        for cell in check_cells(cells, layout.shape, "cell"):
            made = source(cell) if callable(source) else source
            if made is None:
                continue
            if isinstance(made, _MODEL_TYPES):
                entity = self._figure(self._puppet(made), cell, options, storey)
            elif isinstance(made, Entity):
                entity = self._fitted(made, options)
            else:
                kind = type(made).__name__
                raise Scene3DError(f"spawn's function must return an Entity, a name, a file or None, not {kind}")
            if not (entity.unlit or isinstance(entity, Text)):
                _illuminate(entity, self._stage)
            if options.solid is not None:
                entity.solid = options.solid
            if options.solid and not entity.collider:
                _give_collider(entity)
            if isinstance(entity, Figure) and entity is not made:  # last, as its glare would count in its bounds
                entity.add_light()
            x, _, z = layout.to_world(cell).tolist()
            entity.position += Vec3(x, storey.ground(x, z), z) + Vec3(*options.offset) * layout.cell_size
            entity.cell = cell
            yield entity

    def adopt_copy(self, copy: Figure, original: Figure) -> None:
        """Makes what ursina's `duplicate` made as lit, as solid and as much a part of the World as its original."""
        _illuminate(copy, self._stage)
        for name in "cell", "solid":
            if hasattr(original, name):
                setattr(copy, name, getattr(original, name))
        if original.collider:
            copy.collider = Collider(copy, original.collider.shape)
            copy.collision = original.collision
        self._world.spawned.add([copy])

    def _puppet(self, model: Model) -> Puppet:
        """A game spawns the same few models again and again. A file that was saved anew is read again."""
        scene = self._stage.scene
        key = model, scene.theme, scene.level.source, _saved_at(model)
        if key not in self._puppets:
            if len(self._puppets) >= CACHED_PUPPETS or any(other[1] is not scene.theme for other in self._puppets):
                self._puppets.clear()
            prefab = model if isinstance(model, Prefab) else model_for(model, scene.level, scene.theme)
            self._puppets[key] = Puppet(prefab, self._stage)
        return self._puppets[key]

    def _figure(self, puppet: Puppet, cell: Cell, options: SpawnOptions, storey: Scene) -> Figure:
        figure = Figure.of(puppet, self._world, float(np.dot(cell, PHASE_STEPS) % 1))
        figure.rotation_y, figure.scale = SOUTH if options.heading is None else options.heading, options.scale
        if puppet.prefab.on == "wall":
            self._hang_on_wall(figure, cell, options, storey)
        return figure

    def _hang_on_wall(self, figure: Figure, cell: Cell, options: SpawnOptions, storey: Scene) -> None:
        """A torch or a banner hangs on the wall behind it. Where there is none, it stands on the floor."""
        level, theme = storey.level, storey.theme
        fronts = [
            side for side in SOUTH_FIRST.tolist() if options.heading is None or options.heading % 360 == 90 * side
        ]
        for side in fronts:
            if level.tile(tuple(cell - STEPS[side])) == Tile.WALL:
                figure.rotation_y = 90 * side
                figure.position = Vec3(*-OUTWARD[side] * theme.cell_size * (1 - theme.wall_width / 2))
                return
        low, high = figure.get_tight_bounds(self._world)
        figure.position = -(low.x + high.x) / 2, -low.y, -(low.z + high.z) / 2

    def _fitted(self, entity: Entity, options: SpawnOptions) -> Entity:
        """Shrunk if it is wider than a cell, centred, and lifted out of the floor unless it was sunk on purpose."""
        entity.parent, cell_size = self._world, self._stage.scene.theme.cell_size
        entity.x = entity.z = 0
        if options.heading is not None:
            entity.rotation_y = options.heading
        bounds = entity.get_tight_bounds(self._world) or [entity.get_pos()] * 2
        low, high = (corner - entity.get_pos() for corner in bounds)
        growth = options.scale * cell_size / max(high.x - low.x, high.z - low.z, cell_size)
        entity.scale *= growth
        middle = (low + high) * (growth / 2)
        entity.position = -middle.x, entity.y if entity.y < 0 else max(entity.y, -low.y * growth), -middle.z
        return entity


def rescale_spawned(world: Entity, before: Theme, storeys: Storeys) -> None:
    """After a change of theme. Each stays on its storey."""
    growth = storeys.theme.cell_size / before.cell_size
    for entity in world.children:
        if hasattr(entity, "cell"):
            number = storeys.number_at(entity.y, before)
            above_its_floor = entity.y - number * before.storey_height
            entity.position, entity.scale = entity.position * growth, entity.scale * growth
            entity.y = storeys.floor_of(number) + above_its_floor * growth


def destroy_children(entity: Entity) -> None:
    """ursina 8 would leave them running, with no place in the scene."""
    for child in entity.children:
        if not child.eternal:
            destroy_children(child)
            destroy(child)


def _saved_at(model: Model) -> int | None:
    """When its file was last changed; None if it is no file."""
    if isinstance(model, Prefab) or not os.path.isfile(model):  # noqa: PTH113 (Path.is_file raises on a long name)
        return None
    return Path(model).stat().st_mtime_ns


def _give_collider(entity: Entity) -> None:
    """A box round it and its children."""
    low, high = entity.get_tight_bounds(entity) or (Vec3(-0.5, 0, -0.5), Vec3(0.5, 1, 0.5))
    if isinstance(entity, Figure) and entity.playing:
        # A character stands on its pivot. A sword that it holds out to one side would keep the player a cell away.
        for axis in X, Z:
            reach = max(min(-low[axis], high[axis]), (high[axis] - low[axis]) / 4)
            low[axis], high[axis] = max(low[axis], -reach), min(high[axis], reach)
    entity.collider = BoxCollider(entity, Vec3(*(low + high) / 2), Vec3(*(high - low)))
    entity.collider.name = "box"  # ursina's `duplicate` knows colliders only by such names


def _illuminate(entity: Entity, stage: Stage) -> None:
    """Its children inherit the light, also those that it gets later."""
    for each in with_descendants(entity):
        if each.shader and not isinstance(each, Text):
            each.shader = None  # ursina 8 would go on feeding its own in every frame
    stage.illuminate(entity)
    if entity.model:
        entity.texture_scale, entity.texture_offset = entity.texture_scale, entity.texture_offset  # for the new shader
