"""Reading theme.toml: which keys there are, and what each may hold."""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import webencodings

from scene3d.arguments import check_number
from scene3d.assets.folders import files_in
from scene3d.color import parse_color
from scene3d.errors import Scene3DError, nearest, suggest
from scene3d.files import read_bytes
from scene3d.themes.fitting.patterns import PATTERNS
from scene3d.themes.furniture.rules_file import TABLES, read_rules
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.look import Look
from scene3d.themes.prefab import PIECES, SIDE_NAMES, Role
from scene3d.themes.recipe import Correction, Entry, Recipe, Vector
from scene3d.themes.roles import FILE_ROLES, ROLES

FORMAT = 2
FILE_NAME = "theme.toml"
MAX_BYTES = 2**20
MAX_ENTRIES = 1000

Check = Callable[[Any, str], Any]  # from a value and its label to the value that is used


def number(low: float, high: float) -> Check:
    return partial(check_number, low=low, high=high)


def _one_of(*choices: str) -> Check:
    def check(value: Any, label: str) -> str:
        if str(value).lower() not in choices:
            raise Scene3DError(f"{label} cannot be {value!r}; {suggest(str(value), choices)}")
        return value.lower()

    return check


def _of_type(kind: type, wanted: str) -> Check:
    def check(value: Any, label: str) -> Any:
        if not isinstance(value, kind):
            raise Scene3DError(f"{label} must be {wanted}; got {value!r}")
        return value

    return check


def _vector(value: Any, label: str) -> Vector:
    if not isinstance(value, list) or len(value) != 3:
        raise Scene3DError(f"{label} must be three numbers, such as [0, 1.5, 0]; got {value!r}")
    x, y, z = (number(-1e4, 1e4)(part, label) for part in value)
    return x, y, z


def _scale(value: Any, label: str) -> Vector:
    factors = _vector(value, label) if isinstance(value, list) else (number(1e-4, 1e4)(value, label),) * 3
    if min(map(abs, factors)) < 1e-4:
        raise Scene3DError(f"{label} would flatten the model; no factor may be 0")
    return factors


def _path(value: Any, label: str) -> Path:
    if not _text(value, label).isprintable():
        raise Scene3DError(f"{label} holds a control character: {value!r}; write paths with / between folders")
    path = value.replace("\\", "/")
    if path.startswith("//"):  # opening it would make Windows connect to that machine
        raise Scene3DError(f"{label} names another machine; give a path relative to the theme's folder")
    return Path(path)


def _format(value: Any, label: str) -> int:
    if not 1 <= _whole(value, label) <= FORMAT:
        raise Scene3DError(f"{label} is {value!r}, but this scene3d reads formats up to {FORMAT}; upgrade scene3d")
    return value


def _count(low: int, high: int) -> Check:
    return lambda value, label: int(number(low, high)(_whole(value, label), label))


def _several(check: Check) -> Check:
    """One value, or a list of them."""
    return lambda value, label: tuple(check(item, label) for item in (value if isinstance(value, list) else [value]))


def _tiling(value: Any, label: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Scene3DError(f"{label} must be two whole numbers, such as [2, 2]; got {value!r}")
    return _several(_count(1, 8))(value, label)


def _tables(value: Any, label: str) -> list[dict[str, Any]]:
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise Scene3DError(f'{label} must be a table with a line such as model = "name.glb"; got {value!r}')
    return tables


def _corrections(value: Any, label: str) -> dict[str, Correction]:
    keys = {"kind": _one_of(*KINDS), "yaw": number(-360, 360)}
    return {
        name.replace("\\", "/").casefold(): Correction(
            **_checked(given if isinstance(given, dict) else {"kind": given}, keys, f' of "{name}" in [kinds]')
        )
        for name, given in _of_type(dict, "a table, under a line [kinds]")(value, label).items()
    }


_text = _of_type(str, "text in quotes")
_whole = _of_type(int, "a whole number with no quotes")
_switch = _of_type(bool, "true or false")
_share = number(0, 1)
check_size = number(0.01, 1000)
check_furniture = number(0, 3)

_PATH_KEYS = ("model", "texture")
_ENTRY_KEYS: Mapping[str, Check] = {
    "model": _path,
    "node": _several(_text),
    "texture": _path,
    "color": parse_color,
    "pattern": _one_of(*PATTERNS),
    "style": _text,
    "every": _count(1, 64),
    "tile": _tiling,
    "joins": _several(_one_of(*SIDE_NAMES)),
    "fit": _one_of("block", "none"),
    "up": _one_of("y", "z"),
    "front": _one_of(*SIDE_NAMES),
    "offset": _vector,
    "scale": _scale,
    "yaw": number(-360, 360),
    "weight": number(0, 1e6),
    "rotate": _one_of("none", "quarter"),
    "piece": _one_of(*PIECES),
    "on": _one_of("floor", "wall", "dead_end"),
    "chance": _share,
    "light": parse_color,
    "light_strength": number(0, 100),
    "light_reach": number(0.1, 16),
    "light_at": _vector,
    "glazed": _switch,
    "flame": _switch,
    "opens": _one_of("swing", "slide", "lift"),
    "made_of": _one_of("planks", "sheet", "bars"),
    "leaves": _count(1, 2),
}
_WIDER_KEYS: Mapping[tuple[Role, str], Check] = {
    ("wall", "fit"): _one_of("block", "panel", "none"),
    ("wall", "rotate"): _one_of("none", "quarter", "facing"),
    ("scenery", "on"): _one_of("wall", "corner", "outside", "tier"),
    ("scenery", "rotate"): _one_of("none", "quarter", "free", "facing"),
    ("prop", "style"): _one_of("cave"),
    ("prop", "rotate"): _one_of("none", "quarter", "free"),
}
ROLE_KEYS: Mapping[Role, Mapping[str, Check]] = {
    role: {key: _WIDER_KEYS.get((role, key), _ENTRY_KEYS[key]) for key in ROLES[role].keys} for role in FILE_ROLES
}
_LOOK_KEYS = {field.name: parse_color if isinstance(field.default, tuple) else _share for field in fields(Look)} | {
    "sun_strength": number(0, 10),
    "sun_bearing": number(-360, 360),
    "sun_elevation": number(15, 90),
    "ambient_strength": number(0, 10),
    "lamp_strength": number(0, 10),
    "ground": parse_color,
    "shadows": _switch,
    "sight": number(4, 64),
}
_TOP_KEYS = {
    "format": _format,
    "description": _text,
    "cell_size": check_size,
    "wall_height": check_size,
    "person_height": check_size,
    "scale": number(1e-6, 1e6),
    "colors": _one_of("linear", "srgb"),
    "furniture": check_furniture,
    "up": _one_of("y", "z"),
    "kinds": _corrections,
    **dict.fromkeys(TABLES, _of_type(dict, "a table, under a line in square brackets")),
    "look": _of_type(dict, "a table, under a line [look]"),
} | dict.fromkeys(map(str, ROLE_KEYS), _tables)


def read_theme_file(path: Path, *, zipped: bool = False) -> Recipe:
    """If it came out of a zip file, paths that leave its folder are dropped, with a note."""
    data = read_bytes(path, MAX_BYTES)
    try:
        return _recipe(tomllib.loads(webencodings.decode(data, "utf-8", errors="strict")[0]), path, zipped)
    except UnicodeDecodeError:
        raise Scene3DError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None
    except (ValueError, RecursionError) as error:
        hint = "; write paths with / between folders" if b"\\" in data else ""
        raise Scene3DError(f"{path}: is not valid TOML: {error}{hint}") from None
    except Scene3DError as error:
        raise Scene3DError(f"{path}: {error}") from None


def _recipe(document: dict[str, Any], path: Path, zipped: bool) -> Recipe:
    if not document:
        raise Scene3DError("is empty; delete it, or add a line such as format = 1")
    _format(document.get("format", FORMAT), "format")  # before its keys, which a later format may add to
    top = _checked(document, _TOP_KEYS, "")
    tables = [(role, count, table) for role in ROLE_KEYS for count, table in enumerate(top.get(role, ()), 1)]
    if len(tables) > MAX_ENTRIES:
        raise Scene3DError(f"has {len(tables)} entries; the limit is {MAX_ENTRIES}")
    entries, notes = [], []
    for role, count, table in tables:
        place = f" in [[{role}]] {count}"
        values = _checked(table, ROLE_KEYS[role], place)
        outside = [key for key in _PATH_KEYS if zipped and key in values and _leaves(values[key], path.parent)]
        for key in outside:
            notes.append(f'{path.name}: the {key} "{table[key]}"{place} lies outside the zip file and is not read')
            del values[key]
        if not outside or values.keys() & _PATH_KEYS:
            entries.append(_entry(values, role, place, path.parent))
    furniture = top.get("furniture", float(top.get("format", 1) > 1 or bool(top.keys() & {"kinds", *TABLES})))
    if not (entries or furniture or top.keys() & {"format", "furniture"}):
        notes.append(f"{path.name} has no line format = {FORMAT}, and so gets no furniture")
    return Recipe(
        name=path.resolve().parent.name if path.name.lower() == FILE_NAME else path.stem,
        folder=path.parent,
        entries=tuple(entries),
        description=top.get("description", ""),
        cell_size=top.get("cell_size"),
        wall_height=top.get("wall_height"),
        look=Look(**_checked(top.get("look", {}), _LOOK_KEYS, " in [look]")),
        furniture=furniture,
        scale=top.get("scale", 1.0),
        person_height=top.get("person_height"),
        has_srgb_colors=top.get("colors") == "srgb",
        rules=read_rules(top),
        kinds=top.get("kinds", {}),
        up=top.get("up"),
        file=path,
        notes=tuple(notes),
        sources=(path,),
    )


def _leaves(path: Path, folder: Path) -> bool:
    """Told from the names, as nothing that was unpacked is a link."""
    return bool(PureWindowsPath(path).anchor) or not Path(os.path.normpath(folder / path)).is_relative_to(folder)


def _entry(values: dict[str, Any], role: Role, place: str, folder: Path) -> Entry:
    paths = {key: folder / values[key] for key in _PATH_KEYS if key in values}
    if not paths and "color" not in values:
        raise Scene3DError(f'no model or texture{place}; add a line such as model = "name.glb"')
    for key, path in paths.items():
        if values.get("weight") != 0 and not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on odd names
            raise Scene3DError(
                f'{key}{place} is "{values[key].as_posix()}", which is missing; {_look_for(values[key], folder)}'
            )
    defaults = {"on": "wall"} if role == "scenery" else {"chance": 1.0} if "every" in values else {}
    return Entry(role, **(defaults | values | paths))


def _look_for(missing: Path, folder: Path) -> str:
    files = {path.relative_to(folder).as_posix().lower(): path for path in files_in(folder)}
    namesakes = (key for key, path in files.items() if path.name.lower().startswith(missing.name.lower()))
    meant = next(namesakes, None) or nearest(missing.as_posix(), files)
    if meant:
        return f'did you mean "{files[meant].relative_to(folder).as_posix()}"?'
    return "paths start at the theme file's folder"


def _checked(table: dict[str, Any], keys: Mapping[str, Check], place: str) -> dict[str, Any]:
    for key in table:
        if key not in keys:
            misplaced = place and key in _TOP_KEYS
            advice = "move it above the first table" if misplaced else suggest(key, keys)
            raise Scene3DError(f'unknown key "{repr(key)[1:-1]}"{place}; {advice}')
    return {key: keys[key](value, key + place) for key, value in table.items()}
