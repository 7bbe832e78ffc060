"""A level as it is best read from above: without its solid rock, which would be one dull slab."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import FLOOR, count_around
from scene3d.placement import Batch
from scene3d.placement.furnishing import items_by_name
from scene3d.placement.room_masks import surrounded
from scene3d.render.contents import Contents, is_overhead
from scene3d.themes.theme import Theme

MOST_CELLS = 1024**2  # a larger level is left whole: it is a flat plan from above, and the wait would show


class WithoutRock(Contents):
    def __init__(self, level: Level, theme: Theme) -> None:
        super().__init__(level, theme)
        self.shown = without_rock(level, theme)

    def fixed(self, region: Region) -> list[Batch]:
        """Without what hangs from the ceiling, which is not shown."""
        has_a_ceiling = bool(self.theme.of_role("ceiling"))
        return [batch for batch in super().fixed(region) if not (has_a_ceiling and is_overhead(batch, self.theme))]

    def furniture(self, region: Region) -> list[Batch]:
        items = items_by_name(self.level, self.theme)
        return [batch for batch in super().furniture(region) if "overhead" not in items[batch.prefab.name].tags]


def without_rock(level: Level, theme: Theme) -> Level:
    """Trees and towers stand on the rock, so a theme with scenery keeps it. Its scale model keeps what is inland."""
    has_scenery = bool(theme.of_role("scenery"))
    if level.width * level.height > MOST_CELLS or (has_scenery and not is_a_scale_model(level, theme)):
        return level
    return _without_rock(level, has_scenery)


@lru_cache(maxsize=1)
def _without_rock(level: Level, keeps_what_is_inland: bool) -> Level:
    is_far = ~near_floor(level)
    is_rock = (level.tiles == Tile.WALL) & (is_far & ~surrounded(is_far) if keeps_what_is_inland else is_far)
    if not is_rock.any() or any(level.tile(end) != Tile.FLOOR for end in (level.start, level.goal)):
        return level
    tiles = np.where(is_rock, np.uint8(Tile.EMPTY), level.tiles)
    things, styles, rooms = level.things, level.styles, level.rooms.given
    hollow = Level(
        tiles, level.start, level.goal, level.seed, things=things, styles=styles, rooms=rooms, source=level.source
    )
    return hollow.with_cleared(level.cleared.cells).with_links(level.links)


def near_floor(level: Level) -> NDArray[np.bool_]:
    """[row, col]: the floor, and the cells that touch it, if only at a corner."""
    return count_around(level.tiles == FLOOR) > 0


def is_a_scale_model(level: Level, theme: Theme) -> bool:
    """From above. A building never is, as its storeys stand on each other's cores."""
    return theme.look.backdrop is not None and not (level.links.above or level.links.below)
