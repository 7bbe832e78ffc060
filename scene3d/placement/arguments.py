"""The level and the theme, as the public functions take them."""

from collections.abc import Iterable
from pathlib import Path

from scene3d.errors import Scene3DError
from scene3d.files import PathLike, check_not_an_input
from scene3d.level import Building, Level
from scene3d.placement.things import models_named
from scene3d.themes import DEFAULT_THEME, Theme, load_theme

ThemeLike = Theme | PathLike | None


def check_level(level: object) -> Level:
    if not isinstance(level, Level):
        raise Scene3DError(
            f"level must be a Level, not {type(level).__name__}; Level(grid), load_map(path) and generate() make one"
        )
    return level


def check_level_or_building(level: object) -> Level | Building:
    return level if isinstance(level, Building) else check_level(level)


def as_theme(theme: ThemeLike) -> Theme:
    """A Theme as it is; a name or a path, loaded; or for None, the default."""
    return theme if isinstance(theme, Theme) else load_theme(DEFAULT_THEME if theme is None else theme)


def check_not_a_source(path: Path, level: Level | Building, theme: Theme, others: Iterable[Path | None] = ()) -> None:
    """It is none of the files that the level and the theme were made from."""
    check_not_an_input(path, [*others, level.source, *theme.sources, *models_named(level, theme)], theme.files)
