"""Texture sets as a theme's entries: those that are named, those in its roles' folders, and a folder of only sets."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scene3d.assets import PICTURE_ENDINGS
from scene3d.assets.folders import is_texture_folder, real
from scene3d.assets.picture_materials import NO_SET, files_beside
from scene3d.assets.texture_sets import find_sets, is_named_as_preview, naming_rules, set_of, words_of
from scene3d.assets.zipped_sets import is_zip, zipped_files
from scene3d.errors import Scene3DError
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.kits.listing import is_model, listing
from scene3d.themes.prefab import Role
from scene3d.themes.previews import without_set_extras
from scene3d.themes.recipe import Recipe

MAX_SETS = 16  # for one role; each holds tens of megabytes
_NEEDED: tuple[Role, ...] = "wall", "floor"


def with_texture_sets(recipe: Recipe, role_folders: Sequence[tuple[Role, Path]], cache: ModelCache) -> Recipe:
    """Call it once the models and loose pictures in the roles' folders are entries, and before a kit is searched."""
    entries = [each for entry in recipe.entries for each in _expanded(entry)]
    for role, folder in role_folders:
        if dropped := list(_dropped_into(folder, recipe, cache)):
            listed = _sources(entries)
            entries += [Entry(role, texture=path) for path in dropped if real(path) not in listed][:MAX_SETS]
    if lacking := [role for role in _NEEDED if not any(entry.role == role for entry in entries)]:
        entries += _from_whole_folder(recipe.folder, lacking, _sources(entries))
    entries = [_unrotated_if_a_set(entry) for entry in entries]
    return replace(recipe, entries=tuple(entries), sources=(*recipe.sources, *set_folders(recipe.entries, entries)))


def named_sets(replacements: Iterable[Entry]) -> tuple[Entry, ...]:
    """For --wall and --floor: an entry for each set in a folder or a zip file. Other entries stay."""
    entries: list[Entry] = []
    for entry in replacements:
        if entry.source.suffix.lower() in ("", ".zip") and not os.path.lexists(entry.source):
            raise Scene3DError(f"{entry.source}: no such file or folder; give a model, a picture or a texture set")
        if is_zip(entry.source):
            colors = [each.color for each in find_sets(zipped_files(entry.source))]
            entries += _variants(Entry(entry.role, texture=entry.source), colors)
        else:
            entries += _expanded(Entry(entry.role, texture=entry.source)) if _is_folder(entry.source) else [entry]
    return tuple(map(_unrotated_if_a_set, entries))


def set_folders(named: Iterable[Entry], entries: Iterable[Entry]) -> list[Path]:
    """The folders to watch for new maps and new sets. `entries` are what became of the `named` ones."""
    given = {entry.source for entry in named}
    found = [entry.texture.parent for entry in entries if entry.texture and entry.source not in given]
    return [path for path in dict.fromkeys((*sorted(given), *found)) if _is_folder(path)]


def sets_among(files: Sequence[Path]) -> list[Path]:
    """The colour map of each set, and each zip file that holds one set and no kit."""
    found = [each.color for each in find_sets(files)]
    for archive in filter(is_zip, files):
        with suppress(Scene3DError):  # nobody said that it is a set
            inside = zipped_files(archive)
            if len(find_sets(inside)) == 1 and sum(map(is_model, inside)) <= 1:
                found.append(archive)
    return sorted(found, key=lambda path: path.parts)


def _expanded(entry: Entry) -> list[Entry]:
    """An entry whose texture is a folder becomes one for each set in that folder."""
    if entry.texture is None or not _is_folder(entry.texture):
        return [entry]
    return _variants(entry, sets_among(listing(entry.texture, entry.texture).files))


def _variants(entry: Entry, sets: Sequence[Path]) -> list[Entry]:
    """`entry` names the folder or zip file that holds these sets. Those that are named for its role are preferred."""
    assert entry.texture is not None
    if not sets and entry.weight:
        raise Scene3DError(f"{entry.texture}: {NO_SET}; name one picture or model, or give a kit as --theme")
    suited = [path for path in sets if _role_of(path, entry.texture) == entry.role] or sets
    return [replace(entry, texture=path) for path in suited[:MAX_SETS]]


def _dropped_into(folder: Path, recipe: Recipe, cache: ModelCache) -> Iterator[Path]:
    """The sets in a role's folder, but for those that are the textures of its models."""
    files = listing(folder, recipe.folder).files
    if not (sets := sets_among(files)):
        return
    models = [path for path in without_set_extras(files, recipe.folder) if is_model(path)]
    for entry in recipe.entries:
        if entry.model and entry.weight:
            cache.asset(entry)  # only reading a model tells which pictures are its own
    used = set(map(real, cache.reader.files))
    for path in sets:
        top = folder / path.relative_to(folder).parts[0]
        neighbourhood = folder if top == path or is_texture_folder(top) else top
        is_beside_models = any(model.is_relative_to(neighbourhood) for model in models)
        if is_zip(path) or not (is_beside_models or real(path) in used):
            yield path


def _from_whole_folder(folder: Path, lacking: Sequence[Role], listed: set[Path]) -> list[Entry]:
    """Where there are no models, the sets take the roles that their names give, and share those that are left."""
    files = listing(folder, folder).files
    sets = [path for path in sets_among(files) if real(path) not in listed]
    if not sets:
        return []
    files = without_set_extras(files, folder)
    if any(map(is_model, files)):
        return []
    pictures = [path for path in files if _is_plain_picture(path) and real(path) not in listed]
    roles = {path: _role_of(path, folder) for path in sorted({*sets, *pictures}, key=lambda path: path.parts)}
    unnamed = [path for path in sets if roles[path] is None]
    wanted: list[Role] = [*lacking] if listed else [*lacking, "ceiling"]
    chosen = {role: [path for path in roles if roles[path] == role] for role in wanted}
    for role in [role for role in lacking if not chosen[role]] or lacking[:1]:
        not_for_ceilings = [path for path in sets if roles[path] != "ceiling"]
        chosen[role] = (chosen[role] + unnamed) or not_for_ceilings or sets
    return [Entry(role, texture=path) for role, paths in chosen.items() for path in paths[:MAX_SETS]]


def _is_plain_picture(path: Path) -> bool:
    """One that stands beside the sets, and whose name says outright where it belongs."""
    is_picture = path.suffix.lower() in PICTURE_ENDINGS and not is_named_as_preview(path, "picture")
    return is_picture and any(word.startswith(tuple(naming_rules()["roles"][0])) for word in words_of(path.stem))


def _role_of(path: Path, top: Path) -> str | None:
    """The file's name counts before its folders', and its last word before the others: "brick tiles" are tiles."""
    words = words_of(" ".join(path.relative_to(top).with_suffix("").parts))[::-1]
    for table in naming_rules()["roles"]:
        for word in words:
            for role, beginnings in table.items():
                if word.startswith(tuple(beginnings.split())):
                    return role
    return None


def _unrotated_if_a_set(entry: Entry) -> Entry:
    """A set is made to repeat without a seam, which turning it at random would spoil."""
    picture = entry.texture
    if picture is None or entry.model or entry.rotate or entry.role not in (*_NEEDED, "ceiling"):
        return entry
    return replace(entry, rotate="none") if is_zip(picture) or set_of(picture, files_beside(picture)) else entry


def _sources(entries: Iterable[Entry]) -> set[Path]:
    return {real(path) for entry in entries for path in entry.paths}


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on odd names
