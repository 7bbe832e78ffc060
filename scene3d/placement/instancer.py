"""Stands a theme's prefabs on a level's cells."""

from collections.abc import Iterator, Sequence
from itertools import starmap

import numpy as np

from scene3d.level import Level, Region
from scene3d.placement.batch import Batch, one_for_each_prefab
from scene3d.placement.dice import Dice
from scene3d.placement.heights import open_ceiling, open_floor
from scene3d.placement.joints import place_joined
from scene3d.placement.props import Props
from scene3d.placement.site import Cells, Mask, Site, shares
from scene3d.placement.skyline import place_pillars, place_scenery
from scene3d.placement.storeys import place_storey_parts
from scene3d.placement.things import place_things
from scene3d.placement.voids import open_voids
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


def place_fixed(level: Level, theme: Theme, region: Region) -> list[Batch]:
    """All but the furniture, which has to keep clear of these."""
    site = Site(level, theme, region.clipped(level.region))
    walls = Walls(site)
    is_ground = site.is_floor | walls.on_floor
    has_ceiling = _under_ceiling(site, is_ground)
    tallest = theme.headroom if level.links.above else np.inf
    return one_for_each_prefab(
        [
            *walls.batches(),
            *_floors(site, is_ground),
            *_ceilings(site, has_ceiling),
            *place_storey_parts(site, has_ceiling),
            *(batch for batch in Props(walls).batches() if batch.prefab.bounds[1, 1] <= tallest),
            *place_pillars(walls),
            *place_scenery(walls),
            *(place_things(level, theme, site.region) if level.things else ()),
        ]
    )


def _floors(site: Site, is_ground: Mask) -> Iterator[Batch]:
    is_hole = open_floor(site.level, site.region)
    floors, is_free = site.theme.of_role("floor"), is_ground & ~site.wishes.has_floor & ~is_hole
    if roads := tuple(floor for floor in floors if floor.structure.arms):
        arms = site.quarters.roads[site.region.within(site.window)]
        is_road = (arms > 0) & is_free
        yield from place_joined(site, roads, site.cells(is_road), arms[is_road], "road")
        is_free &= ~is_road
    yield from _variants(site, [floor for floor in floors if not floor.structure.arms] or floors, site.cells(is_free))
    for floor, picked in site.wishes.floors:
        cells = picked[~is_hole[site.at(picked)]]
        yield site.centred(floor, cells, Dice(site.level.seed, "floor", cells).turn)


def _under_ceiling(site: Site, is_ground: Mask) -> Mask:
    """Where a player can look across empty cells, the ceiling goes on over them."""
    if not site.theme.of_role("ceiling"):
        return np.zeros_like(is_ground)
    return (is_ground | open_voids(site.level, site.region)) & ~open_ceiling(site.level, site.region)


def _ceilings(site: Site, has_ceiling: Mask) -> Iterator[Batch]:
    for batch in _variants(site, site.theme.of_role("ceiling"), site.cells(has_ceiling)):
        batch.positions[:, 1] = site.theme.wall_height
        yield batch


def _variants(site: Site, prefabs: Sequence[Prefab], cells: Cells) -> Iterator[Batch]:
    if prefabs:
        dice = Dice(site.level.seed, prefabs[0].role, cells)
        yield from starmap(site.centred, shares(prefabs, site.pick(prefabs, dice, cells), cells, dice.turn))
