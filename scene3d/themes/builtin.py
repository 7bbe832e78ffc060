"""The themes that come with scene3d."""

from pathlib import Path

from scene3d.themes.recipe import Recipe
from scene3d.themes.theme import Theme
from scene3d.themes.theme_file import FILE_NAME, read_theme_file

DEFAULT_THEME = "dungeon"
FALLBACK_THEME = "classic"  # lends its walls or floors to a theme that has none; they suit any cell

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package when installed from a wheel, and beside it in a checkout.
BUILTIN_FOLDER = _PACKAGE / "prefabs" if (_PACKAGE / "prefabs").is_dir() else _PACKAGE.parent / "prefabs"


def builtin_themes() -> list[str]:
    return sorted(path.parent.name for path in BUILTIN_FOLDER.glob(f"*/{FILE_NAME}"))


def is_builtin(theme: Theme) -> bool:
    return BUILTIN_FOLDER / theme.name / FILE_NAME in theme.sources


def builtin_recipe(name: str) -> Recipe:
    return read_theme_file(BUILTIN_FOLDER / name / FILE_NAME)
