"""Reading theme.toml into a recipe."""

import os
import re
from pathlib import Path, PureWindowsPath
from typing import Any

import webencodings

from scene3d.assets.folders import files_in
from scene3d.errors import Scene3DError, nearest
from scene3d.files import read_bytes
from scene3d.themes.entry import Entry
from scene3d.themes.furniture.rules_file import TABLES, read_rules
from scene3d.themes.look import Look
from scene3d.themes.prefab import Role
from scene3d.themes.recipe import Recipe
from scene3d.themes.supplies import Supplies
from scene3d.themes.theme_keys import FORMAT, LOOK_KEYS, ROLE_KEYS, SUPPLIES_KEYS, TOP_KEYS, check_format
from scene3d.themes.value_checks import checked_table
from scene3d.toml_text import parse_toml

FILE_NAME = "theme.toml"
MAX_BYTES = 2**20
MAX_ENTRIES = 1000
_PATH_KEYS = "model", "texture"


# What people type that TOML refuses, each with its remedy.
_SLIPS = {
    rb"=[ \t]*#[0-9a-fA-F]{3}": 'put a colour in quotes, as in "#c08060"',
    rb"\\": "write paths with / between folders",
}


def read_theme_file(path: Path, *, zipped: bool = False) -> Recipe:
    """If it came out of a zip file, paths that leave its folder are dropped, with a note."""
    data = read_bytes(path, MAX_BYTES)
    try:
        return _recipe(parse_toml(webencodings.decode(data, "utf-8", errors="strict")[0]), path, zipped)
    except UnicodeDecodeError:
        raise Scene3DError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None
    except ValueError as error:
        hint = next((f"; {advice}" for slip, advice in _SLIPS.items() if re.search(slip, data)), "")
        raise Scene3DError(f"{path}: is not valid TOML: {error}{hint}") from None
    except Scene3DError as error:
        raise Scene3DError(f"{path}: {error}") from None


def _recipe(document: dict[str, Any], path: Path, zipped: bool) -> Recipe:
    if not document:
        raise Scene3DError(f"is empty; delete it, or add a line such as format = {FORMAT}")
    check_format(document.get("format", FORMAT), "format")  # before its keys, which a later format may add to
    top = checked_table(document, TOP_KEYS, "")
    entries, notes = _entries(top, path, zipped)
    knows_of_furniture = top.get("format", 1) > 1 or bool(top.keys() & {"kinds", "supplies", *TABLES})
    furniture = top.get("furniture", 1.0 if knows_of_furniture else 0.0)
    if not (entries or furniture or top.keys() & {"format", "furniture"}):
        notes.append(f"{path.name} has no line format = {FORMAT}, and so gets no furniture")
    supplies = checked_table(top.get("supplies", {}), SUPPLIES_KEYS, " in [supplies]", TOP_KEYS)
    look = checked_table(top.get("look", {}), LOOK_KEYS, " in [look]", TOP_KEYS)
    return Recipe(
        name=path.resolve().parent.name if path.name.lower() == FILE_NAME else path.stem,
        folder=path.parent,
        entries=tuple(entries),
        description=top.get("description", ""),
        cell_size=top.get("cell_size"),
        wall_height=top.get("wall_height"),
        look=Look(**look),
        stated_look=look,
        furniture=furniture,
        scale=top.get("scale", 1.0),
        person_height=top.get("person_height"),
        has_srgb_colors=top.get("colors") == "srgb",
        rules=read_rules(top),
        supplies=Supplies(**supplies) if "supplies" in top else None,
        stated_supplies=supplies,
        kinds=top.get("kinds", {}),
        up=top.get("up"),
        file=path,
        notes=tuple(notes),
        sources=(path,),
    )


def _entries(top: dict[str, Any], path: Path, zipped: bool) -> tuple[list[Entry], list[str]]:
    """Those of every role, and a note for each path that is dropped."""
    tables = [(role, number, table) for role in ROLE_KEYS for number, table in enumerate(top.get(role, ()), 1)]
    if len(tables) > MAX_ENTRIES:
        raise Scene3DError(f"has {len(tables)} entries; the limit is {MAX_ENTRIES}")
    entries, notes = [], []
    for role, number, table in tables:
        heading = f"[[{role}]] {number}"
        place = f" in {heading}"
        values = checked_table(table, ROLE_KEYS[role], place, TOP_KEYS)
        outside = [key for key in _PATH_KEYS if zipped and key in values and _is_outside(values[key], path.parent)]
        for key in outside:
            notes.append(f'{path.name}: the {key} "{table[key]}"{place} lies outside the zip file and is not read')
            del values[key]
        if not outside or values.keys() & _PATH_KEYS:
            entries.append(_entry(values, role, heading, path.parent))
    return entries, notes


def _is_outside(path: Path, folder: Path) -> bool:
    """Told from the names, as nothing that was unpacked is a link."""
    return bool(PureWindowsPath(path).anchor) or not Path(os.path.normpath(folder / path)).is_relative_to(folder)


def _entry(values: dict[str, Any], role: Role, heading: str, folder: Path) -> Entry:
    place = f" in {heading}"
    paths = {key: folder / values[key] for key in _PATH_KEYS if key in values}
    if not paths and "color" not in values:
        if "color" in ROLE_KEYS[role]:
            raise Scene3DError(
                f'no model, texture or color{place}; add a line such as model = "name.glb" or color = "tan"'
            )
        raise Scene3DError(f'no model or texture{place}; add a line such as model = "name.glb"')
    for key, path in paths.items():
        if values.get("weight") != 0 and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on odd names
            raise Scene3DError(
                f'{key}{place} is "{values[key].as_posix()}", which is missing; {_advice(values[key], folder)}'
            )
    if role == "scenery":
        values.setdefault("on", "wall")
    if role == "prop" and not paths:  # a torch
        values.setdefault("on", "wall")
    if "every" in values and values.get("on") == "wall":
        values.setdefault("chance", 1.0)
    return Entry(role, place=heading, **(values | paths))


def _advice(missing: Path, folder: Path) -> str:
    files = {path.relative_to(folder).as_posix().lower(): path for path in files_in(folder)}
    namesakes = (key for key, path in files.items() if path.name.lower().startswith(missing.name.lower()))
    meant = next(namesakes, None) or nearest(missing.as_posix(), files)
    if meant:
        return f'did you mean "{files[meant].relative_to(folder).as_posix()}"?'
    return "paths start at the theme file's folder"
