"""Live Entities on cells."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from numpy.typing import ArrayLike
from panda3d.core import NodePath
from ursina import Entity, destroy

from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.level import Cell
from scene3d.level.checks import check_cells
from scene3d.render.stage import Stage
from scene3d.themes import Prefab, load_prefab

Model = PathLike | Prefab
Maker = Callable[[Cell], Entity | Model | None]
_MODEL_TYPES = (str, os.PathLike, Prefab)


def spawn(world: Entity, stage: Stage, source: Model | Maker, cells: ArrayLike | Iterable[Cell]) -> Iterator[Entity]:
    @cache
    def template(model: Prefab | str) -> NodePath:
        return stage.live_copy(model if isinstance(model, Prefab) else load_prefab(model, stage.scene.theme))

    if not (callable(source) or isinstance(source, _MODEL_TYPES)):
        raise Scene3DError(f"spawn takes a model file or a function of the cell, not {type(source).__name__}")
    layout = stage.scene.layout
    for cell in check_cells(cells, layout.shape, "cell"):
        made = source(cell) if callable(source) else source
        if made is None:
            continue
        if isinstance(made, _MODEL_TYPES):
            model = template(made if isinstance(made, Prefab) else os.fspath(made))
            entity = Entity(parent=world, model=model.copy_to(world))
        elif isinstance(made, Entity):
            entity = made
            entity.parent = world
            _fit(entity, stage.scene.theme.cell_size)
        else:
            raise Scene3DError(f"spawn's function must return an Entity, a file or None, not {type(made).__name__}")
        if not entity.unlit:
            _illuminate(entity, stage)
        entity.position += tuple(layout.to_world(cell).tolist())
        entity.cell = cell
        yield entity


def rescale_spawned(world: Entity, growth: float) -> None:
    for entity in world.children:
        if hasattr(entity, "cell"):
            entity.position, entity.scale = entity.position * growth, entity.scale * growth


def destroy_children(entity: Entity) -> None:
    """ursina 8 would leave them running, with no place in the scene."""
    for child in entity.children:
        if not child.eternal:
            destroy_children(child)
            destroy(child)


def _fit(entity: Entity, cell_size: float) -> None:
    """Shrink it if it is wider than a cell, centre it, and lift it out of the floor."""
    entity.x = entity.z = 0
    if bounds := entity.get_tight_bounds(entity.parent):
        low, high = (corner - entity.get_pos() for corner in bounds)
        shrink = cell_size / max(high.x - low.x, high.z - low.z, cell_size)
        entity.scale *= shrink
        middle = (low + high) * (shrink / 2)
        entity.position = -middle.x, max(entity.y, -low.y * shrink), -middle.z


def _illuminate(entity: Entity, stage: Stage) -> None:
    """Its children inherit the light, also those that it gets later."""
    stage.illuminate(entity)
    if entity.model:
        entity.texture_scale, entity.texture_offset = entity.texture_scale, entity.texture_offset  # for the new shader
