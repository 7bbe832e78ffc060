"""Which model is meant by a name or a file that is to be spawned."""

import os
from dataclasses import replace
from pathlib import Path

from scene3d.arguments import check_path
from scene3d.assets import MODEL_ENDINGS, ModelReader
from scene3d.errors import Scene3DError, nearest
from scene3d.files import PathLike
from scene3d.level import Level
from scene3d.placement.things import folder_of
from scene3d.themes import Prefab, Theme, load_prefab
from scene3d.themes.builtin import BUILTIN_FOLDER
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.furniture.lamps import light_of, with_flame
from scene3d.themes.furniture.rules import Lamp
from scene3d.themes.kits.names import label
from scene3d.themes.library import library_of
from scene3d.themes.theme import EYE_LEVEL

CHARACTERS = BUILTIN_FOLDER / "characters"  # for every theme
CHARACTER_EYE_HEIGHT = 1.62  # as the built-in characters are modelled


def model_for(wanted: PathLike, level: Level, theme: Theme) -> Prefab:
    """`wanted` is a file, a name as a Thing would have it, or the name of a built-in character."""
    path = check_path(wanted, "model")
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        name = label(path) if _is_in_kit(path, theme) else None
        prefab = library_of(theme).as_made(name, None) if name else None
        if prefab is None or prefab.source is None or label(prefab.source) != name:
            return load_prefab(path, theme)
        return _as_furniture(prefab, theme)
    if isinstance(wanted, str) and (prefab := library_of(theme).as_made(wanted, folder_of(level))):
        return _as_furniture(prefab, theme)
    characters = {file.stem: file for file in CHARACTERS.glob("*.glb")}
    if wanted in characters:
        asset = ModelCache(ModelReader(None)).asset(Entry.of_file("prop", characters[str(wanted)]))
        return asset.prefab(asset.shape.scaled(theme.eye_height / CHARACTER_EYE_HEIGHT))
    if not isinstance(wanted, str) or path.suffix.lower() in MODEL_ENDINGS or len(path.parts) > 1:
        return load_prefab(path, theme)  # which says what is wrong with the file
    pieces = theme.catalogue.pieces if theme.catalogue else []
    meant = nearest(wanted, [*(each.name for each in theme.prefabs), *(each.name for each in pieces), *characters])
    advice = f'did you mean "{meant}"?' if meant else "`scene3d theme show` lists its models"
    raise Scene3DError(f'{theme.name} has no model called "{wanted[:80]}", and no file has that name; {advice}')


def _is_in_kit(path: Path, theme: Theme) -> bool:
    return theme.catalogue is not None and path.resolve().is_relative_to(theme.catalogue.folder.resolve())


def _as_furniture(prefab: Prefab, theme: Theme) -> Prefab:
    """Furnishing knows which side of a piece is its front, and which pieces give light. A cold torch is lit."""
    items = [item for item in Inventory(theme, in_caves=False).items if item.piece.name == prefab.name]
    if prefab.light or prefab.on == "wall" or not items or prefab.meshes[0].rig:
        return prefab
    item = items[0]
    prefab = item.prefab
    if item.kind == "light" and "torch" in item.tags and not prefab.light:
        shape = with_flame(Shape(prefab.meshes), theme.eye_height / EYE_LEVEL)
        return replace(prefab, meshes=shape.meshes, light=light_of(shape, Lamp(), theme.look, False, None))
    return prefab
