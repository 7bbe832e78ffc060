"""From a theme's name or path to a Theme."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from os import PathLike as OsPathLike
from pathlib import Path

from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.themes.assembly import assemble
from scene3d.themes.builtin import BUILTIN_FOLDER, DEFAULT_THEME, FALLBACK_THEME, builtin_themes
from scene3d.themes.fitting.part import Shelf
from scene3d.themes.fitting.props import Room, fit_prop
from scene3d.themes.models import ModelReader
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.recipe import Entry
from scene3d.themes.theme import Theme
from scene3d.themes.theme_file import FILE_NAME, check_size, read_theme_file

Files = PathLike | Iterable[PathLike] | None


def load_theme(
    name_or_path: PathLike = DEFAULT_THEME,
    *,
    wall: Files = (),
    floor: Files = (),
    cell_size: float | None = None,
    wall_height: float | None = None,
) -> Theme:
    path = BUILTIN_FOLDER / name_or_path if name_or_path in builtin_themes() else Path(name_or_path)
    recipe = read_theme_file(path / FILE_NAME if path.is_dir() else path)
    shelf, loose = Shelf(ModelReader(recipe.folder)), Shelf(ModelReader(None))
    replacements = {
        role: [loose.part(Entry.of_file(role, Path(p))) for p in files or ()]
        for role, files in (("wall", wall), ("floor", floor))
    }
    return assemble(recipe, [shelf.part(e) for e in recipe.entries], replacements, cell_size, wall_height)


def load_prefab(path: PathLike, theme: Theme) -> Prefab:
    part = Shelf(ModelReader(None)).part(Entry.of_file("prop", Path(path)))
    return fit_prop(part, Room(theme.cell_size, theme.wall_height, theme.kit_scale))
