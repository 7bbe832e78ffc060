"""Furniture: what stands in a region, and the boxes of it that are solid."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.placement.batch import Batch
from scene3d.placement.furnishing.site import site_of
from scene3d.placement.furnishing.uses import first_cell
from scene3d.placement.layout import Layout
from scene3d.placement.things import solid_things
from scene3d.themes.theme import Theme


def place_furniture(level: Level, theme: Theme, region: Region) -> list[Batch]:
    region = region.clipped(level.region)
    if 0 in region.shape or (site := site_of(level, theme)) is None:
        return []
    pieces = site.around(region).within(region)
    order = pieces.items.argsort(kind="stable")
    items, cells, yaw = pieces.items[order], pieces.cells[order], pieces.yaw[order]
    positions = Layout(level, theme).to_world(cells) + pieces.offsets[order] * theme.cell_size
    firsts = np.flatnonzero(np.diff(items, prepend=-1)).tolist()
    return [
        Batch(site.store.items[items[first]].prefab, cells[first:end], positions[first:end], yaw[first:end])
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
    if site := site_of(level, theme):
        pieces = site.around(near)
        boxes = np.concatenate([boxes, layout.to_world(pieces.cells)[:, None] + pieces.solids * theme.cell_size])
    south_west, north_east = layout.from_grid(region.bottom, region.left), layout.from_grid(region.top, region.right)
    return boxes[((boxes[:, 1, ::2] > south_west) & (boxes[:, 0, ::2] < north_east)).all(axis=1)]


def use_of(level: Level, theme: Theme, room: Room) -> str | None:
    """What the room is furnished as, such as "kitchen". None for one that is left bare."""
    site = site_of(level, theme)
    return site.use_at(first_cell(room)) if site else None
