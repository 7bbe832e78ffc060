"""The ground on which the shade map is blank. A floor there need not read it, which saves a tap in each pixel."""

from math import ceil

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import Mask, count_around
from scene3d.render.light.glow import BEACON_REACH
from scene3d.render.light.scenery_heights import LONGEST_SCENERY_SHADOW
from scene3d.render.light.shade import shadow_length
from scene3d.themes.theme import Theme

BLUR = 0.5  # cells by which the shade map's blur and its filtering spread a shadow


def open_ground(level: Level, theme: Theme, region: Region) -> Mask:
    """The cells of the region that no wall or door shades, and that the beacon does not light."""
    reach = ceil(max(shadow_length(theme), LONGEST_SCENERY_SHADOW if theme.of_role("scenery") else 0) + BLUR)
    around = region.grown(reach)
    is_shaded = (level.window(around) == Tile.WALL) | level.things.doors.mask(around)
    for _ in range(reach):
        is_shaded = count_around(is_shaded) > 0
    lit = Region.around(level.goal, ceil(BEACON_REACH)).clipped(around)
    if not lit.is_empty:
        is_shaded[lit.within(around)] = True
    return ~is_shaded[region.within(around)]
