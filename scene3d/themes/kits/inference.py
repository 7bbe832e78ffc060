"""Completes a recipe from the files in its folder."""

from collections.abc import Collection
from dataclasses import replace
from os.path import realpath
from pathlib import Path

from scene3d.assets import MODEL_ENDINGS
from scene3d.assets.folders import files_in, those_inside
from scene3d.assets.reader import BLENDER_ADVICE
from scene3d.errors import Scene3DError
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.kits.choosing.kit import Kit
from scene3d.themes.kits.color_space import has_srgb_colors
from scene3d.themes.kits.kinds import KINDS, STRUCTURE
from scene3d.themes.kits.listing import children, is_export, is_model, is_model_or_picture, listing
from scene3d.themes.kits.names import in_order, is_colour_picture, label
from scene3d.themes.kits.vocabulary import named_kind, tags_of, words_of
from scene3d.themes.materials import with_texture_sets
from scene3d.themes.prefab import Role
from scene3d.themes.previews import without_set_extras
from scene3d.themes.recipe import Recipe

FOLDER_ROLES: tuple[Role, ...] = ("wall", "floor", "ceiling")
MAX_HAND_PICKED = 16  # a role's folder that holds more is a kit's own, with doors and corners in it
_ADD_MODELS = f"add {', '.join(MODEL_ENDINGS)} files, and unpack any archives in it"
_LINK_OUT = "is a link out of the kit and is not followed; copy the files in, or name them in theme.toml"


def completed(recipe: Recipe, cache: ModelCache, required: Collection[Path] = ()) -> Recipe:
    """With the files in its roles' folders as variants, and all that it leaves open chosen from the rest."""
    is_bare = not recipe.entries
    cache.has_srgb_colors = recipe.has_srgb_colors
    files = tuple(filter(is_model_or_picture, files_in(recipe.folder)))
    for role, folder in role_folders(recipe.folder):
        recipe = _with_folder(recipe, role, folder, cache)
    recipe = with_texture_sets(recipe, role_folders(recipe.folder), cache)
    if is_bare or not (recipe.of_role("wall") and recipe.of_role("floor")):
        found, links_out = listing(recipe.folder, recipe.folder)
        found = without_set_extras(found, recipe.folder)
        recipe = _with_kit(_with_links_noted(recipe, links_out), found, cache, required, is_bare)
    else:
        models = [path for path in those_inside(filter(is_model, files), recipe.folder) if not is_export(path)]
        models.sort(key=in_order)
        recipe = replace(recipe, catalogue=Catalogue(recipe.folder, models, cache, recipe.kinds, recipe.up, required))
    return replace(recipe, sources=(*recipe.sources, recipe.folder), files=files)


def of_one_file(path: Path, cache: ModelCache) -> Recipe:
    """A file of many pieces is a kit. Any other gets the role that its kind suggests, to show how it is fitted."""
    recipe = Recipe(label(path), path.parent)
    pieces = Catalogue(path.parent, [path], cache, {}, required=[path]).pieces
    if len(pieces) > 1:
        return replace(_with_kit(recipe, [path], cache, [path], is_bare=True), files=(path,))
    role: Role = "wall"
    if KINDS[pieces[0].kind].group in ("lights", "hangings"):
        role = "prop"
    elif pieces[0].kind in ("floor", "road", "ceiling"):
        role = "floor"
    return replace(recipe, entries=(Entry(role, path),))


def role_folders(top: Path) -> list[tuple[Role, Path]]:
    inside = children(top)
    return [(role, p) for role in FOLDER_ROLES for p in inside if p.name.lower() in (role, f"{role}s") and p.is_dir()]


def _with_folder(recipe: Recipe, role: Role, folder: Path, cache: ModelCache) -> Recipe:
    found, links_out = listing(folder, recipe.folder)
    recipe = _with_links_noted(replace(recipe, sources=(*recipe.sources, folder)), links_out)
    files = _unlisted(without_set_extras(found, recipe.folder), recipe)
    models = [path for path in files if is_model(path)]
    looks_downloaded = len(models) > MAX_HAND_PICKED or any(path.parent != folder for path in models)
    if looks_downloaded and (recipe.file is None or folder.name.lower() != role):
        return recipe
    if recipe.file is None:
        models = [path for path in models if _is_named_as_plain(path, role)] or models
    entries = recipe.entries + tuple(Entry(role, path) for path in models)
    if pictures := [path for path in files if path.parent == folder and is_colour_picture(path)]:
        # Only reading the models tells which pictures are their textures.
        in_use = [cache.asset(entry) for entry in entries if entry.model and entry.weight]
        stems = {label(asset.entry.source) for asset in in_use}
        used = {realpath(path) for path in cache.reader.files}
        entries += tuple(Entry(role, texture=p) for p in pictures if realpath(p) not in used and p.stem not in stems)
    return replace(recipe, entries=entries)


def _unlisted(files: list[Path], recipe: Recipe) -> list[Path]:
    """Those that no entry names, by whatever path. Following links is slow, and mostly no file is left for it."""
    named = {path for entry in recipe.entries for path in entry.paths}
    files = [path for path in files if path not in named]
    listed = set(map(realpath, named)) if files else set()
    return [path for path in files if realpath(path) not in listed]


def _is_named_as_plain(path: Path, role: Role) -> bool:
    words = words_of(label(path))
    kind = named_kind(words)
    return "special" not in tags_of(words) and kind not in ("doorway", "door", "window", "corner", "stairs")


def _with_kit(
    recipe: Recipe, files: list[Path], cache: ModelCache, required: Collection[Path], is_bare: bool
) -> Recipe:
    # Only now, as a theme that states its walls and floors needs none of them.
    from scene3d.themes.kits.choosing.light import choose_look
    from scene3d.themes.kits.choosing.whole import with_everything, with_walls_and_floors

    models = [path for path in files if is_model(path) and not is_export(path)]
    if is_bare and not recipe.has_srgb_colors and has_srgb_colors(models, cache):
        recipe = replace(recipe, has_srgb_colors=True)
        cache.has_srgb_colors = True
    catalogue = Catalogue(recipe.folder, models, cache, recipe.kinds, recipe.up, required)
    recipe = replace(recipe, catalogue=catalogue)
    kit = Kit(catalogue, recipe.entries)
    if not catalogue.pieces:
        recipe = _with_no_models(recipe, files, catalogue)
        if is_bare and recipe.of_role("wall") + recipe.of_role("floor"):
            return replace(recipe, look=replace(choose_look(kit, recipe.entries, None), **recipe.stated_look))
        return recipe
    chosen = with_everything(recipe, kit) if is_bare else with_walls_and_floors(recipe, kit)
    _raise_if_needed(catalogue.errors, chosen)
    folders = dict.fromkeys(path.parent for path in models if path.parent != recipe.folder)
    return replace(chosen, passed_over=_passed_over(kit, chosen), sources=(*chosen.sources, *folders))


def _raise_if_needed(errors: dict[Path, Scene3DError], recipe: Recipe) -> None:
    """A model that cannot be read is an error if it is named as a wall or a floor, and no other took its place."""
    missing = {role for role in ("wall", "floor") if not any(e.role == role and e.paths for e in recipe.entries)}
    for path, error in errors.items():
        if missing & set(words_of(label(path))):
            raise error


def _passed_over(kit: Kit, recipe: Recipe) -> tuple[tuple[Path, str], ...]:
    """The files that are neither in the recipe nor furniture, and why."""
    reasons = {}
    for piece in kit.catalogue.pieces:
        kind = KINDS[piece.kind]
        may_furnish = kind.is_solid and piece not in kit.reasons
        if (kind.group == STRUCTURE or piece.kind == "unused") and not piece.nodes and not may_furnish:
            reasons[piece.file] = kit.reasons.get(piece, f"is not needed ({piece.kind})")
    used = {path for entry in recipe.entries for path in entry.paths}
    return tuple((path, why) for path, why in sorted((reasons | kit.catalogue.left_out).items()) if path not in used)


def _with_no_models(recipe: Recipe, files: list[Path], catalogue: Catalogue) -> Recipe:
    """A folder of nothing but pictures is a theme too, if their names give their roles."""
    if catalogue.errors:
        raise next(iter(catalogue.errors.values()))
    pictures = [path for path in files if is_colour_picture(path)]
    named = (Entry(role, texture=path) for role in FOLDER_ROLES for path in pictures if role in words_of(label(path)))
    entries = recipe.entries or tuple(named)[: len(FOLDER_ROLES) * MAX_HAND_PICKED]
    if not (entries or recipe.file):
        advice = BLENDER_ADVICE if any(path.suffix.lower() == ".blend" for path in files) else _ADD_MODELS
        raise Scene3DError(f"{recipe.folder}: holds no models that can be read; {next(iter(recipe.notes), advice)}")
    return replace(recipe, entries=entries)


def _with_links_noted(recipe: Recipe, links_out: list[Path]) -> Recipe:
    """A note for each link that is not followed. One that the theme file names is followed, and so gets none."""
    named = {path for entry in recipe.entries for path in entry.paths}
    notes = (f"{link.relative_to(recipe.folder).as_posix()} {_LINK_OUT}" for link in links_out if link not in named)
    return replace(recipe, notes=tuple(dict.fromkeys((*recipe.notes, *notes))))
