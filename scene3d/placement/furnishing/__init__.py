"""Furniture: what stands in a region, and the boxes of it that are solid."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.placement.batch import Batch
from scene3d.placement.furnishing.cache import furniture_cache
from scene3d.placement.furnishing.uses import first_cell
from scene3d.placement.layout import Layout
from scene3d.placement.things import solid_things
from scene3d.themes.furniture.item import Item
from scene3d.themes.theme import Theme


def place_furniture(level: Level, theme: Theme, region: Region) -> list[Batch]:
    region = region.clipped(level.region)
    if 0 in region.shape or (cache := furniture_cache(level, theme)) is None:
        return []
    pieces = cache.around(region).within(region)
    order = pieces.items.argsort(kind="stable")
    items, cells, yaw = pieces.items[order], pieces.cells[order], pieces.yaw[order]
    positions = Layout(level, theme).to_world(cells) + pieces.offsets[order] * theme.cell_size
    firsts = np.flatnonzero(np.diff(items, prepend=-1)).tolist()  # where each item's instances begin
    return [
        Batch(cache.inventory.items[items[first]].prefab, cells[first:end], positions[first:end], yaw[first:end])
        for first, end in zip(firsts, [*firsts[1:], len(items)], strict=False)
    ]


def furniture_solids(level: Level, theme: Theme, region: Region) -> NDArray[np.float64]:
    """(n, 2, 3): the low and the high corner of each solid piece, and solid thing, that reaches into the region."""
    near = region.grown(1).clipped(level.region)  # what stands against a joined wall is in that wall's cell
    boxes, layout = np.empty((0, 2, 3)), Layout(level, theme)
    if 0 in near.shape or 0 in region.shape:
        return boxes
    if level.things:
        boxes = solid_things(level, theme, near)
    if cache := furniture_cache(level, theme):
        pieces = cache.around(near)
        boxes = np.concatenate([boxes, layout.to_world(pieces.cells)[:, None] + pieces.solids * theme.cell_size])
    south_west, north_east = layout.from_grid(region.bottom, region.left), layout.from_grid(region.top, region.right)
    low_xz, high_xz = boxes[:, 0, ::2], boxes[:, 1, ::2]
    return boxes[((high_xz > south_west) & (low_xz < north_east)).all(axis=1)]


def use_of(level: Level, theme: Theme, room: Room) -> str | None:
    """What the room is furnished as, such as "kitchen". None for one that is left bare."""
    cache = furniture_cache(level, theme)
    return cache.use_at(first_cell(room)) if cache else None


def items_by_name(level: Level, theme: Theme) -> dict[str, Item]:
    """What is known of the pieces that the level may be furnished with."""
    cache = furniture_cache(level, theme)
    return {item.piece.name: item for item in cache.inventory.items} if cache else {}
