"""Places all that is fixed: walls, floors, ceilings, stairs, props, scenery and things."""

from collections.abc import Iterator, Sequence

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch, one_for_each_prefab
from scene3d.placement.brooks import place_brooks
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.heights import open_ceiling, open_floor
from scene3d.placement.joints import place_joined
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.pillars import place_pillars
from scene3d.placement.props import Props
from scene3d.placement.scenery import place_scenery
from scene3d.placement.storeys import place_storey_parts
from scene3d.placement.things import place_things
from scene3d.placement.voids import open_voids
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


def place_fixed(level: Level, theme: Theme, region: Region) -> list[Batch]:
    """All but the furniture, which has to keep clear of these."""
    patch = Patch(level, theme, region.clipped(level.region))
    walls = Walls(patch)
    wall_batches = list(walls.batches())
    is_ground = patch.is_floor | walls.on_floor
    has_ceiling = _under_ceiling(patch, is_ground)
    tallest = theme.headroom if level.links.above else np.inf
    return one_for_each_prefab(
        [
            *wall_batches,
            *_floors(patch, is_ground),
            *_ceilings(patch, has_ceiling),
            *place_storey_parts(patch, wall_batches, has_ceiling),
            *(batch for batch in Props(walls).batches() if batch.prefab.bounds[1, 1] <= tallest),
            *place_pillars(walls),
            *place_scenery(walls),
            *(place_things(level, theme, patch.region) if level.things else ()),
        ]
    )


def _floors(patch: Patch, is_ground: Mask) -> Iterator[Batch]:
    is_hole = open_floor(patch.level, patch.region)
    floors = patch.theme.of_role("floor")
    is_free = is_ground & ~patch.overrides.has_floor & ~is_hole
    if roads := patch.theme.roads:
        arms = patch.style_map.roads[patch.region.within(patch.window)]
        is_road = (arms > 0) & is_free
        yield from place_joined(patch, roads, patch.cells(is_road), arms[is_road], "road")
        is_free &= ~is_road
    if water := patch.theme.brook_tiles:
        for batch in place_brooks(patch, water, is_free):
            is_free[patch.at(batch.cells)] = False
            yield batch
    plain = [floor for floor in floors if not floor.structure.arms]
    yield from _variants(patch, plain or floors, patch.cells(is_free))
    for floor, picked in patch.overrides.floors:
        cells = picked[~is_hole[patch.at(picked)]]
        yield patch.centred(floor, cells, CellHash(patch.level.seed, "floor", cells).rotation)


def _under_ceiling(patch: Patch, is_ground: Mask) -> Mask:
    """Where a player can look across empty cells, the ceiling goes on over them."""
    if not patch.theme.of_role("ceiling"):
        return np.zeros_like(is_ground)
    return (is_ground | open_voids(patch.level, patch.region)) & ~open_ceiling(patch.level, patch.region)


def _ceilings(patch: Patch, has_ceiling: Mask) -> Iterator[Batch]:
    for batch in _variants(patch, patch.theme.of_role("ceiling"), patch.cells(has_ceiling)):
        yield batch.at_height(patch.theme.wall_height)


def _variants(patch: Patch, prefabs: Sequence[Prefab], cells: Cells) -> Iterator[Batch]:
    if prefabs:
        hashes = CellHash(patch.level.seed, prefabs[0].role, cells)
        for prefab, own_cells, rotation in split_by_prefab(
            prefabs, patch.pick(prefabs, hashes, cells), cells, hashes.rotation
        ):
            yield patch.centred(prefab, own_cells, rotation)
