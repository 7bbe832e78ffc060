"""Live Entities on cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from ursina import Entity

from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.level import Cell, Level
from scene3d.level.checks import check_cell
from scene3d.placement import Layout
from scene3d.render.stage import Stage
from scene3d.themes import Prefab, load_prefab

Model = PathLike | Prefab
Maker = Callable[[Cell], Entity | Model | None]


def spawn(parent: Entity, stage: Stage, source: Model | Maker, cells: ArrayLike | Iterable[Cell]) -> Iterator[Entity]:
    @cache
    def template(model: Model) -> Entity:
        return stage.live_copy(model if isinstance(model, Prefab) else load_prefab(model, stage.theme))

    layout = Layout(stage.level, stage.theme)
    for cell in _listed(cells, stage.level):
        made = source(cell) if callable(source) else source
        if made is None:
            continue
        if isinstance(made, Entity):
            entity = made
            entity.parent = parent
            _fit(entity, stage.theme.cell_size)
            for part in entity, *entity.get_children():
                stage.illuminate(part)
        else:
            entity = Entity(parent=parent, model=template(made).copy_to(parent))
        entity.position += tuple(layout.to_world(cell).tolist())
        entity.cell = cell
        yield entity


def _listed(cells: object, level: Level) -> list[Cell]:
    if not isinstance(cells, Iterable):
        raise Scene3DError(f"cells must be (row, col) or a list of them; got {cells!r}")
    items = list(cells)
    is_one_cell = bool(items) and np.isscalar(items[0])
    return [check_cell(cell, (level.height, level.width), "cell") for cell in ([items] if is_one_cell else items)]


def _fit(entity: Entity, cell_size: float) -> None:
    """Shrink it if it is wider than a cell, centre it, and lift it out of the floor."""
    bounds = entity.get_tight_bounds(entity.parent)
    if bounds is None:
        return
    low, high = (corner - entity.get_pos() for corner in bounds)
    shrink = cell_size / max(high.x - low.x, high.z - low.z, cell_size)
    entity.scale *= shrink
    middle = (low + high) * (shrink / 2)
    entity.position = -middle.x, max(entity.y, -low.y * shrink), -middle.z
