"""Stands a theme's prefabs on a level's cells."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from scene3d.level import Level, Region
from scene3d.placement.batch import Batch, one_for_each_prefab
from scene3d.placement.dice import Dice
from scene3d.placement.joints import place_joined
from scene3d.placement.props import Props
from scene3d.placement.site import Cells, Mask, Site, shares
from scene3d.placement.skyline import place_pillars, place_scenery
from scene3d.placement.things import place_things
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


def place_fixed(level: Level, theme: Theme, region: Region) -> list[Batch]:
    """All but the furniture, which has to keep clear of these."""
    site = Site(level, theme, region.clipped(level.region))
    walls = Walls(site)
    is_ground = site.is_floor | walls.on_floor
    return one_for_each_prefab(
        [
            *walls.batches(),
            *_floors(site, is_ground),
            *_ceilings(site, is_ground),
            *Props(walls).batches(),
            *place_pillars(walls),
            *place_scenery(walls),
            *(place_things(level, theme, site.region) if level.things else ()),
        ]
    )


def _floors(site: Site, is_ground: Mask) -> Iterator[Batch]:
    floors, is_free = site.theme.of_role("floor"), is_ground & ~site.wishes.has_floor
    if roads := tuple(floor for floor in floors if floor.arms):
        arms = site.quarters.roads[site.region.within(site.window)]
        is_road = (arms > 0) & is_free
        yield from place_joined(site, roads, site.cells(is_road), arms[is_road], "road")
        is_free &= ~is_road
    yield from _variants(site, [floor for floor in floors if not floor.arms] or floors, site.cells(is_free))
    for floor, cells in site.wishes.floors:
        yield site.centred(floor, cells, Dice(site.level.seed, "floor", cells).turn)


def _ceilings(site: Site, is_ground: Mask) -> Iterator[Batch]:
    for batch in _variants(site, site.theme.of_role("ceiling"), site.cells(is_ground)):
        batch.positions[:, 1] = site.theme.wall_height
        yield batch


def _variants(site: Site, prefabs: Sequence[Prefab], cells: Cells) -> Iterator[Batch]:
    if prefabs:
        dice = Dice(site.level.seed, prefabs[0].role, cells)
        yield from starmap(site.centred, shares(prefabs, site.pick(prefabs, dice, cells), cells, dice.turn))
