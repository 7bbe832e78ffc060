"""Brooks: water tiles that wind along one side of a room, from wall to wall."""

from collections.abc import Iterator, Sequence

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.joints import place_joined
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import STEPS, opposite
from scene3d.themes.prefab import Prefab


def place_brooks(patch: Patch, tiles: tuple[Prefab, ...], is_free: Mask) -> Iterator[Batch]:
    """On those of the region's cells that are free, each with its waterfall and its culvert."""
    for course in patch.style_map.brooks:
        cells, flow = course[1:-1], _sides_of(np.diff(course, axis=0))
        downstream, upstream = flow[1:], opposite(flow[:-1])
        arms = (1 << downstream) | (1 << upstream)
        is_placed = np.array([patch.region.contains(Region.around(cell)) for cell in cells.tolist()])
        is_placed[is_placed] = is_free[patch.at(cells[is_placed])]
        yield from place_joined(patch, tiles, cells[is_placed], arms[is_placed].astype(np.uint8), "brook")
        yield from _at_an_end(patch, "brook", cells[:1][is_placed[:1]], flow[:1])
        yield from _at_an_end(patch, "outfall", cells[-1:][is_placed[-1:]], opposite(flow[-1:]))


def _at_an_end(patch: Patch, place: str, cells: Cells, facing: Cells) -> Iterator[Batch]:
    props = [prop for prop in patch.theme.of_role("prop") if prop.on == place]
    picked = CellHash(patch.level.seed, "waterfall", cells).by_chance([prop.chance for prop in props] or [0])
    for prop, own_cells in split_by_prefab(props, picked, cells):
        yield patch.facing(prop, own_cells, facing, 0.0)


def place_springs(patch: Patch, springs: Sequence[Prefab], is_suited: Mask) -> Iterator[Batch]:
    """On the wall that each brook comes out of, and facing downstream."""
    is_free = is_suited.copy()
    for course in patch.style_map.brooks:
        source = course[:1]
        if patch.region.holds(source).all() and is_free[patch.at(source)].all():
            picked = CellHash(patch.level.seed, "waterfall", course[1:2]).by_chance([it.chance for it in springs])
            for spring, own_cells in split_by_prefab(springs, picked, source):
                is_free[patch.at(source)] = False  # two brooks may come out of one wall
                yield patch.facing(spring, own_cells, _sides_of(course[1:2] - source), 0.0)


def _sides_of(steps: Cells) -> Cells:
    return (steps[:, None] == STEPS).all(axis=2).argmax(axis=1)
