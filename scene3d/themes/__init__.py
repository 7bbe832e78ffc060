"""Theme folders, kits and single models as prefabs that fit a cell."""

from scene3d.themes.builtin import DEFAULT_THEME, builtin_themes
from scene3d.themes.loading import load_prefab, load_theme
from scene3d.themes.prefab import Prefab
from scene3d.themes.starter import init_theme
from scene3d.themes.theme import Theme

__all__ = ["DEFAULT_THEME", "Prefab", "Theme", "builtin_themes", "init_theme", "load_prefab", "load_theme"]
