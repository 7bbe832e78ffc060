"""Starting a theme of one's own: a commented theme.toml, with copies of the files that it needs."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from scene3d.arguments import check_callback, check_path
from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, read_bytes, replacing
from scene3d.themes.builtin import DEFAULT_THEME
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.kits.inference import role_folders
from scene3d.themes.kits.listing import is_model, listing
from scene3d.themes.loading import fitted
from scene3d.themes.materials import sets_among
from scene3d.themes.opening import locate, opened
from scene3d.themes.recipe import Recipe
from scene3d.themes.theme_file import FILE_NAME
from scene3d.themes.theme_text import theme_text


def init_theme(
    folder: PathLike, source: PathLike | None = None, *, on_note: Callable[[str], None] | None = None
) -> Path:
    """Write folder/theme.toml and give its path. With no `source`, it is for the folder's own models if it has any.

    `on_note` gets a line for each file that was missing, was not followed, or came from outside the source's folder.
    """
    target, on_note = check_path(folder, "folder"), check_callback(on_note, "on_note")
    if os.path.lexists(target / FILE_NAME):
        raise Scene3DError(f"{target / FILE_NAME}: already exists; edit it, or choose another folder")
    if source is None:
        source = target if _may_hold_models(target) else DEFAULT_THEME
    with opened(locate(source)) as (recipe, cache):
        theme = fitted(recipe, cache)
        if target.resolve() == recipe.folder.resolve():
            recipe = _with_passed_over(recipe)
            homes = _in_place(recipe)
        else:
            homes = _homes(recipe, cache)
            _copy({target / home: path for path, home in homes.items()}, target)
            recipe = _with_passed_over(recipe) if recipe.furniture else recipe
        text = theme_text(recipe, theme, homes)
    with replacing(target / FILE_NAME) as file:
        file.write(text.encode(errors="replace"))
    if on_note:
        for note in theme.notes + theme.export_notes:
            on_note(note)
    return target / FILE_NAME


def _may_hold_models(folder: Path) -> bool:
    """A link out of the folder counts as a model, so that a built-in theme's files are never written through one."""
    files, links_out = listing(folder, folder) if folder.is_dir() else ([], [])
    return any(map(is_model, files + links_out)) or any(map(os.path.isdir, links_out)) or bool(sets_among(files))


def _in_place(recipe: Recipe) -> dict[Path, Path]:
    paths = (path for entry in recipe.entries for path in entry.paths)
    return {path: path.relative_to(recipe.folder) if path.is_relative_to(recipe.folder) else path for path in paths}


def _homes(recipe: Recipe, cache: ModelCache) -> dict[Path, Path]:
    """Where each file in use goes in the new folder. Models find textures that have moved, by their names."""
    used = {path: _normalised(path) for entry in recipe.in_use() for path in cache.files_of(entry)}
    folder = _normalised(recipe.folder)
    homes = {place: place.relative_to(folder) for place in used.values() if place.is_relative_to(folder)}
    for place in used.values():
        if place not in homes:
            tops = ("assets" if number == 1 else f"assets{number}" for number in count(1))
            choices = (Path(top, *place.parts[1:][-2:]) for top in tops)
            homes[place] = next(home for home in choices if home not in homes.values())
    return {path: homes[place] for path, place in used.items()}


def _normalised(path: Path) -> Path:
    """Absolute and without "..", but with its links, whose names the models know the files by."""
    return Path(os.path.normpath(path.absolute()))


def _with_passed_over(recipe: Recipe) -> Recipe:
    """Beside a theme file, all that is in a role's folder is used, unless the file says otherwise."""
    named = {path for entry in recipe.entries for path in entry.paths}
    others = [path for path in (recipe.catalogue.files if recipe.catalogue else ()) if path not in named]
    folders = role_folders(recipe.folder)
    unused = tuple(Entry(role, p, weight=0) for role, folder in folders for p in others if p.is_relative_to(folder))
    return replace(recipe, entries=recipe.entries + unused)


def _copy(copies: dict[Path, Path], folder: Path) -> None:
    for copy, original in copies.items():
        if os.path.lexists(copy) and read_bytes(copy, MAX_FILE_BYTES) != read_bytes(original, MAX_FILE_BYTES):
            raise Scene3DError(f"{copy}: already exists, and would be overwritten; choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for copy, original in copies.items():
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                with replacing(copy) as file:
                    file.write(read_bytes(original, MAX_FILE_BYTES))
    except OSError as error:
        raise Scene3DError(f"{folder}: cannot be made: {error.strerror}; choose another place") from error
