"""All that stands in a region: what is fixed, and the furniture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.level import Building, Level
from scene3d.level.checks import check_region
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building
from scene3d.placement.batch import Batch
from scene3d.placement.fixed import place_fixed
from scene3d.placement.furnishing import place_furniture


def place(level: Level | Building, theme: ThemeLike, region: Sequence[int] | None = None) -> list[Batch]:
    """A batch for each prefab in use. `region` is (top, left, bottom, right), without the last row and column.

    A Building has batches for each of its storeys, at that storey's height.
    """
    level, theme = check_level_or_building(level), as_theme(theme)
    part = level.region if region is None else check_region(region).clipped(level.region)
    if isinstance(level, Level):
        return place_fixed(level, theme, part) + place_furniture(level, theme, part)
    return [
        replace(batch, positions=batch.positions + np.array([0, number * theme.storey_height, 0]), storey=number)
        for number, storey in enumerate(level.storeys)
        for batch in place(storey, theme, part)
    ]
