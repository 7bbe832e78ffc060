"""From what a user names (a built-in theme, a folder, a theme file, a zip file or one model) to its recipe."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from scene3d.arguments import check_path
from scene3d.assets import ModelReader
from scene3d.errors import Scene3DError, suggest
from scene3d.files import PathLike
from scene3d.themes.builtin import BUILTIN_FOLDER, builtin_themes
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.kits.inference import FOLDER_ROLES, completed, of_one_file
from scene3d.themes.kits.listing import children, is_model
from scene3d.themes.origins import is_builtin_path
from scene3d.themes.recipe import Recipe
from scene3d.themes.theme_file import FILE_NAME, read_theme_file


def locate(name_or_path: PathLike) -> Path:
    """A built-in name wins over a folder of that name, which "./name" reaches."""
    path = check_path(name_or_path, "theme")
    if name_or_path in builtin_themes():
        return BUILTIN_FOLDER / name_or_path
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises on odd names
        return path
    if str(name_or_path).lower() in builtin_themes():
        return BUILTIN_FOLDER / str(name_or_path).lower()
    if path.suffix or len(path.parts) > 1:
        raise Scene3DError(f"{path}: no such file or folder; a theme is a folder, a zip file or a {FILE_NAME}")
    raise Scene3DError(f'"{path}" is neither a folder nor a built-in theme; {suggest(str(path), builtin_themes())}')


@contextmanager
def opened(path: Path, required: Collection[Path] = (), *, zipped: bool = False) -> Iterator[tuple[Recipe, ModelCache]]:
    """The recipe, and the cache that reads its files. A zip file's files exist only within the `with`."""
    ending = "" if path.is_dir() else path.suffix.lower()
    if ending == ".zip":
        from scene3d.themes.kits.archive import unpacked

        with unpacked(path) as folder, opened(_innermost(folder), zipped=True) as (recipe, cache):
            yield replace(recipe, name=path.stem), cache
    elif path.is_dir() or ending == ".toml":
        recipe = _stated(path, zipped)
        # The built-in themes keep their textures outside their folders.
        cache = ModelCache(ModelReader(None if is_builtin_path(recipe.folder) else recipe.folder))
        yield completed(recipe, cache, required), cache
    elif is_model(path) or ending == ".blend":
        cache = ModelCache(ModelReader(None))
        yield of_one_file(path, cache), cache
    else:
        advice = f"give a folder, a zip file or a {FILE_NAME}; unpack other archives; use pictures as --wall or --floor"
        raise Scene3DError(f"{path}: is not a theme; {advice}")


def _stated(path: Path, zipped: bool) -> Recipe:
    if not path.is_dir():
        return read_theme_file(path)
    for child in children(path):
        if child.name.lower() == FILE_NAME:
            return read_theme_file(child, zipped=zipped)
        if child.name.lower() == f"{FILE_NAME}.txt" and not (path / FILE_NAME).exists():
            raise Scene3DError(f"{child}: the editor added .txt to its name; rename it to {FILE_NAME}")
    return Recipe(path.resolve().name, path)


def _innermost(folder: Path) -> Path:
    """Archives wrap their content in a folder or two."""
    inside = children(folder)
    is_wrapper = len(inside) == 1 and inside[0].is_dir() and inside[0].name.lower().rstrip("s") not in FOLDER_ROLES
    return _innermost(inside[0]) if is_wrapper else folder
