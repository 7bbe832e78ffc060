"""Writing theme.toml: every choice that a recipe holds, with comments that say how to change it."""

from collections import Counter
from dataclasses import fields
from pathlib import Path
from typing import Any

from scene3d.color import parse_color
from scene3d.themes.entry import Entry
from scene3d.themes.furniture.rules_file import rules_text
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.look import Look
from scene3d.themes.recipe import Recipe
from scene3d.themes.roles import ROLES
from scene3d.themes.supplies import Supplies
from scene3d.themes.theme import EYE_LEVEL, Theme
from scene3d.themes.theme_keys import FORMAT, ROLE_KEYS

_HEADER = """\
# A scene3d theme. Paths are relative to this file. Save it while you walk, and the level changes around you.
# `scene3d theme show FOLDER` tells what became of each model. A file dropped into wall/ or floor/ is one more variant.
#
# Every entry needs a `model`, a `texture` or both, and may correct the model after it is fitted:
#   offset = [0.0, 0.0, 0.0]   x to the right, y up, z away from its front
#   scale = 1.0                or [x, y, z]
#   yaw = 0.0                  degrees, clockwise from above
#   up = "z"                   or "y", if it lies on its side
"""


def theme_text(recipe: Recipe, theme: Theme, homes: dict[Path, Path]) -> str:
    """`homes` has the path that each of the recipe's files is to be named by."""
    lines = [_HEADER, *_top_lines(recipe, theme), *_look_lines(recipe.look)]
    for role in ROLE_KEYS:
        heading = f"[{role}]" if ROLES[role].is_single and len(recipe.of_role(role)) < 2 else f"[[{role}]]"
        tables = [f"{heading}\n{_entry_text(entry, homes)}" for entry in recipe.of_role(role)]
        comment = [f"# {line.strip()}" for line in ROLES[role].help.splitlines()]
        lines += ["", *comment, "\n\n".join(tables) or f'# {heading}\n# model = "{role}.glb"']
    if recipe.supplies:
        lines += _supplies_lines(recipe.supplies)
    if recipe.catalogue and recipe.furniture:
        lines += _kind_lines(recipe.catalogue)
    return "\n".join(lines) + "\n" + rules_text(recipe.rules)


def _top_lines(recipe: Recipe, theme: Theme) -> list[str]:
    person_height = recipe.person_height or theme.eye_height / EYE_LEVEL
    lines = [
        _line("format", FORMAT),
        _line("description", recipe.description or f"From {recipe.name}"),
        "\n# In world units. Left out, they follow the models.",
        _line("cell_size", theme.cell_size, is_set=recipe.cell_size is not None),
        _line("wall_height", theme.wall_height, is_set=recipe.wall_height is not None),
        _line("person_height", person_height, is_set=recipe.person_height is not None),
        "\n# 0 leaves rooms bare, and 2 crowds them.",
        _line("furniture", recipe.furniture),
    ]
    if recipe.scale != 1:
        lines += ["# From the models' units to the world's.", f"scale = {recipe.scale}"]
    if recipe.up:
        lines += ["# The up axis of the models that no entry names.", _line("up", recipe.up)]
    if recipe.has_srgb_colors:
        lines += ['# Its plain colours were saved as sRGB numbers, and not as "linear" ones.', _line("colors", "srgb")]
    return lines


def _look_lines(look: Look) -> list[str]:
    lines = ["\n# The light and the air. The lines that are comments show the defaults.\n[look]"]
    for field in fields(Look):
        value = getattr(look, field.name)
        if value is not None:
            lines.append(_line(field.name, _hex(value) if isinstance(value, tuple) else value, value != field.default))
    return lines


def _supplies_lines(supplies: Supplies) -> list[str]:
    colors = (_line(name, _hex(color)) for name, color in supplies.colors.items())
    comment = "\n# Plain furniture that comes with scene3d, and its colours. Delete this table to have none."
    return [comment, "[supplies]", _line("pieces", supplies.pieces), *colors]


def _kind_lines(catalogue: Catalogue) -> list[str]:
    lines: dict[str, str] = {}  # by key, which may come only once
    namesakes = Counter(piece.name.casefold() for piece in catalogue.pieces)
    for piece in (piece for pieces in catalogue.by_kind().values() for piece in pieces):
        is_ambiguous = namesakes[piece.name.casefold()] > 1 and not piece.nodes
        name = piece.file.relative_to(catalogue.folder).as_posix() if is_ambiguous else piece.name
        with_yaw = f"{{ kind = {_value(piece.kind)}, yaw = {piece.yaw} }}"
        lines[name.casefold()] = f"{_value(name)} = {with_yaw if piece.yaw else _value(piece.kind)}"
    comment = '\n# What each model is. "unused" leaves one out, and { kind = "seat", yaw = 180 } turns one round.'
    return [comment, "[kinds]", *lines.values()]


def _entry_text(entry: Entry, homes: dict[Path, Path]) -> str:
    lines = []
    for field in fields(Entry):
        value = getattr(entry, field.name)
        is_always_shown = field.name in (("on", "chance") if entry.role == "prop" else ("weight",))
        if field.name in ROLE_KEYS[entry.role] and (value != field.default or is_always_shown):
            if isinstance(value, Path):
                value = Path(homes.get(value, value.name)).as_posix()
            is_a_color = ROLE_KEYS[entry.role][field.name] is parse_color
            lines.append(_line(field.name, _hex(value) if is_a_color else value))
    return "\n".join(lines)


def _line(key: str, value: Any, is_set: bool = True) -> str:
    return f"{'' if is_set else '# '}{key} = {_value(value)}"


def _value(value: Any) -> str:
    """As TOML, on one line."""
    import tomli_w  # only `theme init` needs it

    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"": round(value, 6) if isinstance(value, float) else value}).partition(" = ")[2].strip()


def _hex(color: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * part) for part in color).hex()
