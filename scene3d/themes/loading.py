"""From a theme's name or path, and the options beside it, to a Theme."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.arguments import check_path
from scene3d.assets import ModelReader
from scene3d.errors import Scene3DError
from scene3d.files import PathLike
from scene3d.themes.assembly import assemble
from scene3d.themes.builtin import DEFAULT_THEME, FALLBACK_THEME, builtin_recipe
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.fitting.props import PropSpace, fit_prop
from scene3d.themes.furniture.rules_file import idle_rule_notes
from scene3d.themes.materials import named_sets, set_folders
from scene3d.themes.memory import tidy_up_after_loading
from scene3d.themes.opening import locate, opened
from scene3d.themes.origins import export_notes
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.recipe import Recipe
from scene3d.themes.theme import Theme
from scene3d.themes.theme_keys import check_furniture, check_size

Files = PathLike | Iterable[PathLike] | None


@dataclass(frozen=True)
class _Request:
    path: Path
    replacements: tuple[Entry, ...]
    cell_size: float | None
    wall_height: float | None
    furniture: float | None


def load_theme(
    name_or_path: PathLike = DEFAULT_THEME,
    *,
    wall: Files = (),
    floor: Files = (),
    cell_size: float | None = None,
    wall_height: float | None = None,
    furniture: float | None = None,
) -> Theme:
    """A built-in theme by name, or a folder, a zip file or a theme.toml.

    `wall` and `floor` are models, pictures or texture sets that replace that role, as variants. `cell_size` scales
    the whole theme, and `wall_height` then stretches its walls. `furniture` is 0 for bare rooms and 2 for crowded ones.
    """
    request = _Request(
        locate(name_or_path),
        _entries("wall", wall) + _entries("floor", floor),
        None if cell_size is None else check_size(cell_size, "cell_size (--cell-size)"),
        None if wall_height is None else check_size(wall_height, "wall_height (--wall-height)"),
        None if furniture is None else check_furniture(furniture, "furniture (--furniture)"),
    )
    return _load(request)


def load_prefab(path: PathLike, theme: Theme) -> Prefab:
    """One model, standing on the middle of a cell. It gets the scale of the theme's kit if that makes sense."""
    cache = ModelCache(ModelReader(None))
    asset = cache.asset(Entry.of_file("prop", check_path(path, "model")))
    prefab = fit_prop(asset, PropSpace(theme.cell_size, theme.wall_height, theme.kit_scale))
    return replace(prefab, corrections=(*prefab.corrections, *cache.reader.notes))


def _entries(role: Role, files: Any) -> tuple[Entry, ...]:
    paths = files if np.iterable(files) and not isinstance(files, str | bytes) else [files]
    return tuple(Entry.of_file(role, check_path(path, role)) for path in paths if path is not None)


def _load(request: _Request, required: Collection[Path] = ()) -> Theme:
    """On a reload, the models that were in use are `required`: one that is half written must not just drop out."""
    with opened(request.path, required) as (recipe, cache):
        recipe = recipe if request.furniture is None else replace(recipe, furniture=request.furniture)
        theme = fitted(recipe, cache, request.replacements, request.cell_size, request.wall_height)
        if recipe.catalogue and request.path.suffix.lower() == ".zip" and request.path.is_file():
            recipe.catalogue.shown_as = lambda path: request.path / path.relative_to(recipe.folder)
            recipe.catalogue.of_kind()  # reads the files, which are about to be removed
    if not recipe.folder.exists():  # it was unpacked for the occasion
        theme = replace(
            theme,
            prefabs=tuple(_in_archive(prefab, recipe.folder, request.path) for prefab in theme.prefabs),
            sources=(request.path, *(path for path in theme.sources if not path.is_relative_to(recipe.folder))),
            files=(request.path, *(path for path in theme.files if not path.is_relative_to(recipe.folder))),
        )
    tidy_up_after_loading(theme)
    return replace(theme, reload=partial(_load, request, [entry.source for entry in recipe.entries]))


def fitted(
    recipe: Recipe,
    cache: ModelCache,
    replacements: tuple[Entry, ...] = (),
    cell_size: float | None = None,
    wall_height: float | None = None,
) -> Theme:
    """The recipe as a Theme. `replacements` are walls and floors that take the place of its own."""
    loose = ModelCache(ModelReader(None))  # for files that are no part of the theme
    named = replacements
    replacements = named_sets(named)
    borrowed, notes = _fallbacks(recipe, replacements)
    assets = [cache.asset(entry) for entry in recipe.entries if entry.weight]
    theme = assemble(recipe, assets, [loose.asset(entry) for entry in replacements + borrowed], cell_size, wall_height)
    origins = export_notes(recipe, cache, replacements, loose)  # first, as it reads the furniture
    notes += recipe.catalogue.notes if recipe.catalogue else []
    notes += idle_rule_notes(recipe.rules, recipe.catalogue)
    read = (*cache.reader.files, *loose.reader.files)
    unused = (*(path for entry in recipe.entries for path in entry.paths), *(path for path, _ in recipe.passed_over))
    return replace(
        theme,
        notes=(*notes, *recipe.notes, *theme.notes, *cache.reader.notes, *loose.reader.notes),
        passed_over=tuple((path.relative_to(recipe.folder).as_posix(), why) for path, why in recipe.passed_over),
        sources=tuple(dict.fromkeys((*recipe.sources, *read, *set_folders(named, replacements)))),
        files=tuple(dict.fromkeys((*recipe.files, *read, *filter(os.path.isfile, unused)))),
        export_notes=origins,
    )


def _fallbacks(recipe: Recipe, replacements: tuple[Entry, ...]) -> tuple[tuple[Entry, ...], list[str]]:
    """The built-in walls or floors for a theme that has none, and the notes that say so."""
    entries: tuple[Entry, ...] = ()
    notes = []
    needed: tuple[Role, ...] = "wall", "floor"
    for role in needed:
        if any(entry.role == role and entry.weight for entry in recipe.entries + replacements):
            continue
        if recipe.of_role(role):
            raise Scene3DError(f"{recipe.file}: every [[{role}]] has weight 0; give at least one a weight above 0")
        entries += builtin_recipe(FALLBACK_THEME).of_role(role)
        notes.append(f"{recipe.name} has no {role}, so it falls back to the built-in one; put a model in {role}/")
    return entries, notes


def _in_archive(prefab: Prefab, folder: Path, archive: Path) -> Prefab:
    if prefab.source and prefab.source.is_relative_to(folder):
        return replace(prefab, source=archive / prefab.source.relative_to(folder))
    return prefab
