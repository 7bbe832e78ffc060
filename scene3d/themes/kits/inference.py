"""Completes a recipe from the files in its folder."""

from collections.abc import Collection
from dataclasses import replace
from os.path import realpath
from pathlib import Path

from scene3d.assets import MODEL_ENDINGS
from scene3d.assets.places import files_in, is_inside
from scene3d.assets.reader import BLENDER_ADVICE
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.part import Shelf
from scene3d.themes.kits import names, suitability
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.kits.choosing import Kit
from scene3d.themes.kits.dressing import DUSK, dress
from scene3d.themes.kits.listing import children, is_model, is_model_or_picture, listing
from scene3d.themes.look import Look
from scene3d.themes.materials import with_texture_sets
from scene3d.themes.prefab import Role
from scene3d.themes.previews import without_set_extras
from scene3d.themes.recipe import Entry, Recipe

FOLDER_ROLES: tuple[Role, ...] = ("wall", "floor", "ceiling")
MAX_HAND_PICKED = 16  # a role's folder that holds more is a kit's own, with doors and corners in it
_ADD_MODELS = f"add {', '.join(MODEL_ENDINGS)} files, and unpack any archives in it"
_LINK_OUT = "is a link out of the kit and is not followed; copy the files in, or name them in theme.toml"


def completed(recipe: Recipe, shelf: Shelf, required: Collection[Path] = ()) -> Recipe:
    """With the files in its roles' folders as variants, and the roles that it still lacks chosen from the rest."""
    is_bare = not recipe.entries
    for role, folder in role_folders(recipe.folder):
        recipe = _with_folder(recipe, role, folder, shelf)
    recipe = with_texture_sets(recipe, role_folders(recipe.folder), shelf)
    if not (recipe.of_role("wall") and recipe.of_role("floor")) or is_bare:
        recipe = _with_kit(recipe, shelf, required, is_bare)
    files = tuple(filter(is_model_or_picture, files_in(recipe.folder)))
    models = sorted((path for path in files if is_model(path) and is_inside(path, recipe.folder)), key=names.in_order)
    catalogue = Catalogue(recipe.folder, models, shelf, recipe.kinds, recipe.up, required)
    return replace(recipe, sources=(*recipe.sources, recipe.folder), files=files, catalogue=catalogue)


def of_one_model(path: Path, shelf: Shelf) -> Recipe:
    """A recipe that shows what fitting makes of this file, in the role that its name or shape suggests."""
    entry = Entry.of_file("wall", path)
    if names.found_word(path, (*names.LIGHTS, *names.HANGINGS)):
        entry = replace(entry, role="prop")
    elif not names.found_word(path, ["wall"]):
        is_tile = is_model(path) and not suitability.outline_unlike_floor(shelf.shape(path).size)
        if is_tile or names.found_word(path, names.FLOOR_WORDS[0] + names.FLOOR_WORDS[1]):
            entry = replace(entry, role="floor")
    return Recipe(names.label(path), path.parent, (entry,))


def role_folders(top: Path) -> list[tuple[Role, Path]]:
    inside = children(top)
    return [(role, p) for role in FOLDER_ROLES for p in inside if p.name.lower() in (role, f"{role}s") and p.is_dir()]


def _with_folder(recipe: Recipe, role: Role, folder: Path, shelf: Shelf) -> Recipe:
    found, links_out = listing(folder, recipe.folder)
    recipe = _with_links_noted(replace(recipe, sources=(*recipe.sources, folder)), links_out)
    listed = {realpath(path) for entry in recipe.entries for path in entry.paths}
    files = [path for path in without_set_extras(found, recipe.folder) if realpath(path) not in listed]
    models = [path for path in files if is_model(path)]
    looks_downloaded = len(models) > MAX_HAND_PICKED or any(path.parent != folder for path in models)
    if looks_downloaded and (recipe.file is None or folder.name.lower() != role):
        return recipe
    if recipe.file is None:
        special = names.SPECIAL if folder.name == role else (*names.SPECIAL, "window")
        models = [path for path in models if not names.found_word(path, special)] or models
    entries = recipe.entries + tuple(Entry(role, path) for path in models)
    if pictures := [path for path in files if path.parent == folder and names.is_colour_picture(path)]:
        # Only reading the models tells which pictures are their textures.
        stems = {names.label(entry.source) for entry in entries if entry.model and entry.weight and shelf.part(entry)}
        used = {realpath(path) for path in shelf.reader.files}
        entries += tuple(Entry(role, texture=p) for p in pictures if realpath(p) not in used and p.stem not in stems)
    return replace(recipe, entries=entries)


def _with_kit(recipe: Recipe, shelf: Shelf, required: Collection[Path], is_bare: bool) -> Recipe:
    files, links_out = listing(recipe.folder, recipe.folder)
    files = without_set_extras(files, recipe.folder)
    recipe = _with_links_noted(recipe, links_out)
    listed = {realpath(entry.source) for entry in recipe.entries}
    models = [path for path in files if is_model(path) and realpath(path) not in listed]
    kit = Kit(recipe.folder, models, shelf, required)

    walls = [entry for entry in recipe.of_role("wall") if entry.weight] or kit.walls()
    lead = shelf.part(walls[0]) if walls and walls[0].model else None
    floors = recipe.of_role("floor") or kit.floors(lead.width if lead else None)
    props = dress(kit, lead) if is_bare else []
    entries = tuple(dict.fromkeys((*recipe.entries, *walls, *floors, *props))) or _pictures(files, bool(models))
    missing = ["wall"] * (not walls) + ["floor"] * (not floors)
    for path, error in kit.errors.items():
        if not entries or names.found_word(path, missing):
            raise error
    if not (entries or models or recipe.file):
        advice = BLENDER_ADVICE if any(path.suffix.lower() == ".blend" for path in files) else _ADD_MODELS
        advice = recipe.notes[0] if links_out else advice
        raise Scene3DError(f"{recipe.folder}: holds no models that can be read; {advice}")

    used = {entry.source for entry in entries}
    return replace(
        recipe,
        entries=entries,
        look=DUSK if recipe.look == Look() and any(prop.light for prop in props) else recipe.look,
        passed_over=tuple(
            (p, kit.reasons.get(p, "is not needed as a wall, a floor or a prop")) for p in models if p not in used
        ),
        notes=(*recipe.notes, *(f"{path.name} is left out: {kit.reasons[path]}" for path in kit.errors)),
        sources=(*recipe.sources, *{path.parent: None for path in used}),
    )


def _with_links_noted(recipe: Recipe, links_out: list[Path]) -> Recipe:
    """All but those that the theme file names, as its paths lead where they say."""
    named = {path for entry in recipe.entries for path in entry.paths}
    notes = (f"{link.relative_to(recipe.folder).as_posix()} {_LINK_OUT}" for link in links_out if link not in named)
    return replace(recipe, notes=tuple(dict.fromkeys((*recipe.notes, *notes))))


def _pictures(files: list[Path], has_models: bool) -> tuple[Entry, ...]:
    """A folder of nothing but pictures is a theme too, if their names give their roles."""
    pictures = [] if has_models else [path for path in files if names.is_colour_picture(path)]
    found = (Entry(role, texture=path) for role in FOLDER_ROLES for path in pictures if names.found_word(path, [role]))
    return tuple(found)[: 3 * MAX_HAND_PICKED]
