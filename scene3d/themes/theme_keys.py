"""The keys of theme.toml, and what each may hold. roles.py says which of them each role's tables take."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from scene3d.arguments import shown
from scene3d.color import RGB, parse_color
from scene3d.errors import Scene3DError
from scene3d.themes.entry import Correction, Vector
from scene3d.themes.fitting.patterns import PATTERNS
from scene3d.themes.furniture.rules_file import TABLES
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.look import Look
from scene3d.themes.prefab import PIECES, SIDE_NAMES, PropPlace, Role, SceneryPlace
from scene3d.themes.roles import FILE_ROLES, ROLES
from scene3d.themes.supplies import SUPPLIES, Supplies
from scene3d.themes.value_checks import (
    Check,
    checked_table,
    count,
    exactly,
    number,
    of_type,
    one_of,
    quoted,
    several,
    short_text,
    switch,
    text,
    whole,
    wrong,
)

FORMAT = 2

check_size = number(0.01, 1000)
check_furniture = number(0, 3)
_share = number(0, 1)
_vector = exactly(3, number(-1e4, 1e4), "three numbers, such as [0, 1.5, 0]")


def _scale(value: Any, label: str) -> Vector:
    factors = _vector(value, label) if isinstance(value, list) else (number(1e-4, 1e4)(value, label),) * 3
    if min(map(abs, factors)) < 1e-4:
        raise Scene3DError(f"{label} would flatten the model; no factor may be 0")
    return factors


def _path(value: Any, label: str) -> Path:
    if not short_text(value, label).isprintable():
        raise Scene3DError(f"{label} holds a control character: {shown(value)}; write paths with / between folders")
    path = value.replace("\\", "/")
    if path.startswith("//"):  # opening it would make Windows connect to that machine
        raise Scene3DError(f"{label} names another machine; give a path relative to the theme's folder")
    return Path(path)


def _style(value: Any, label: str) -> str:
    if not short_text(value, label).isprintable():
        raise wrong(label, "a name on one line", value)
    return str(value)


def _color_or_none(value: Any, label: str) -> RGB | None:
    try:
        return None if value is False else parse_color(value, label)
    except Scene3DError:
        raise wrong(label, 'a colour such as "#ffb060" or "orange", or false without quotes', value) from None


def check_format(value: Any, label: str) -> int:
    if not 1 <= whole(value, label) <= FORMAT:
        raise Scene3DError(f"{label} is {shown(value)}, but this scene3d reads formats up to {FORMAT}; upgrade scene3d")
    return value


def _tables(value: Any, label: str) -> list[dict[str, Any]]:
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise wrong(label, 'a table with a line such as model = "name.glb"', value)
    return tables


def _corrections(value: Any, label: str) -> dict[str, Correction]:
    keys = {"kind": one_of(*KINDS), "yaw": number(-360, 360)}
    corrections = {}
    for name, given in of_type(dict, "a table, under a line [kinds]")(value, label).items():
        table = given if isinstance(given, dict) else {"kind": given}
        values = checked_table(table, keys, f" of {quoted(name)} in [kinds]")
        corrections[name.replace("\\", "/").casefold()] = Correction(**values)
    return corrections


_ENTRY_KEYS: Mapping[str, Check] = {
    "model": _path,
    "node": several(short_text),
    "texture": _path,
    "color": parse_color,
    "tint": parse_color,
    "paving": parse_color,
    "narrowed": number(0.1, 1),
    "turf": parse_color,
    "pattern": one_of(*PATTERNS),
    "tufts": count(0, 64),
    "largest_room": count(1, 1_000_000),
    "style": _style,
    "every": count(1, 64),
    "tile": exactly(2, count(1, 8), "two whole numbers, such as [2, 2]"),
    "joins": several(one_of(*SIDE_NAMES)),
    "fit": one_of("block", "none"),
    "up": one_of("y", "z"),
    "front": one_of(*SIDE_NAMES),
    "offset": _vector,
    "scale": _scale,
    "yaw": number(-360, 360),
    "weight": number(0, 1e6),
    "rotate": one_of("none", "quarter"),
    "piece": one_of(*PIECES),
    "on": one_of(*get_args(PropPlace)),
    "chance": _share,
    "light": parse_color,
    "light_strength": number(0, 100),
    "light_reach": number(0.1, 16),
    "light_at": _vector,
    "glazed": switch,
    "rugged": switch,
    "all_round": switch,
    "capped": switch,
    "freestanding": switch,
    "flame": switch,
    "opens": one_of("swing", "slide", "lift"),
    "made_of": one_of("planks", "panels", "sheet", "barrier"),
    "leaves": count(1, 2),
}
# Where a role takes other values than the rest.
_KEYS_OF_ONE_ROLE: Mapping[tuple[Role, str], Check] = {
    ("wall", "fit"): one_of("block", "panel", "none"),
    ("wall", "rotate"): one_of("none", "quarter", "facing"),
    ("wall", "on"): one_of("corner"),
    ("floor", "on"): one_of("brook"),
    ("pillar", "fit"): one_of("block", "bend", "none"),
    ("scenery", "on"): one_of(*get_args(SceneryPlace)),
    ("scenery", "rotate"): one_of("none", "quarter", "free", "facing"),
    ("prop", "style"): one_of("cave"),
    ("prop", "rotate"): one_of("none", "quarter", "free"),
}
ROLE_KEYS: Mapping[Role, Mapping[str, Check]] = {
    role: {key: _KEYS_OF_ONE_ROLE.get((role, key), _ENTRY_KEYS[key]) for key in ROLES[role].keys} for role in FILE_ROLES
}
LOOK_KEYS = {field.name: parse_color if isinstance(field.default, tuple) else _share for field in fields(Look)} | {
    "sun_strength": number(0, 10),
    "sun_bearing": number(-360, 360),
    "sun_elevation": number(15, 90),
    "ambient_strength": number(0, 10),
    "lamp_strength": number(0, 10),
    "ground": parse_color,
    "backdrop": _color_or_none,
    "shadows": switch,
    "sight": number(4, 64),
}
SUPPLIES_KEYS = dict.fromkeys(Supplies().colors, parse_color) | {"pieces": several(one_of(*SUPPLIES))}
TOP_KEYS = {
    "format": check_format,
    "description": text,
    "cell_size": check_size,
    "wall_height": check_size,
    "person_height": check_size,
    "scale": number(1e-6, 1e6),
    "colors": one_of("linear", "srgb"),
    "furniture": check_furniture,
    "up": one_of("y", "z"),
    "kinds": _corrections,
    **dict.fromkeys(TABLES, of_type(dict, "a table, under a line in square brackets")),
    "supplies": of_type(dict, "a table, under a line [supplies]"),
    "look": of_type(dict, "a table, under a line [look]"),
} | dict.fromkeys(map(str, ROLE_KEYS), _tables)
