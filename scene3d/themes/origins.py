"""Where a theme's files came from, for whoever is about to pass them on."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from scene3d.assets.code_pages import readable
from scene3d.assets.folders import is_inside, real
from scene3d.themes.builtin import BUILTIN_FOLDER, builtin_themes
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.recipe import Recipe


def is_builtin_path(path: Path) -> bool:
    return any(is_inside(path, BUILTIN_FOLDER / name) for name in builtin_themes())


def export_notes(
    recipe: Recipe, cache: ModelCache, replacements: Iterable[Entry], loose: ModelCache
) -> tuple[str, ...]:
    """The files that the user named, as `replacements` or as the theme itself, need no telling."""
    notes: list[str] = []
    if not is_builtin_path(recipe.folder):
        for entry in recipe.in_use():
            files = [path for path in cache.files_of(entry) if recipe.file or path not in entry.paths]
            notes += _notes(entry, cache, files, recipe.folder, "the theme's folder")
    for entry in replacements:
        if entry.model and not is_builtin_path(entry.model):
            label = f"the folder of {entry.model.name}"
            notes += _notes(entry, loose, loose.reader.used_by(entry.model), entry.model.parent, label)
    return tuple(dict.fromkeys(notes))


def _notes(entry: Entry, cache: ModelCache, files: Iterable[Path], folder: Path, label: str) -> Iterator[str]:
    yield from (readable(f"took {real(path)} from outside {label}") for path in files if not is_inside(path, folder))
    if entry.model:
        yield from cache.reader.export_notes(entry.model)
