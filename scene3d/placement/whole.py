"""All that stands in a region: what is fixed, and the furniture."""

from collections.abc import Sequence

from scene3d.level import Level
from scene3d.level.checks import check_region
from scene3d.placement.arguments import ThemeLike, as_theme, check_level
from scene3d.placement.batch import Batch
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.instancer import place_fixed


def place(level: Level, theme: ThemeLike, region: Sequence[int] | None = None) -> list[Batch]:
    """A batch for each prefab in use. `region` is (top, left, bottom, right), without the last row and column."""
    level, theme = check_level(level), as_theme(theme)
    part = level.region if region is None else check_region(region).clipped(level.region)
    return place_fixed(level, theme, part) + place_furniture(level, theme, part)
