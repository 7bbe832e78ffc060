"""Starting a theme of one's own: a commented theme.toml, with copies of the files that it needs."""

import os
from collections.abc import Callable
from dataclasses import fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from scene3d.arguments import check_callback, check_path
from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, read_bytes, replacing
from scene3d.themes.builtin import DEFAULT_THEME
from scene3d.themes.fitting.part import Shelf
from scene3d.themes.furniture.rules_file import rules_text
from scene3d.themes.kits.inference import role_folders
from scene3d.themes.kits.listing import is_model, listing
from scene3d.themes.loading import fitted
from scene3d.themes.look import Look
from scene3d.themes.materials import sets_among
from scene3d.themes.opening import locate, opened
from scene3d.themes.recipe import Entry, Recipe
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme
from scene3d.themes.theme_file import FILE_NAME, FORMAT, ROLE_KEYS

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


def init_theme(
    folder: PathLike, source: PathLike | None = None, *, on_note: Callable[[str], None] | None = None
) -> Path:
    """Write folder/theme.toml and give its path. With no `source`, it is for the folder's own models if it has any.

    `on_note` gets a line for each file that was missing, was not followed, or came from outside the source's folder.
    """
    target, on_note = check_path(folder, "folder"), check_callback(on_note, "on_note")
    if os.path.lexists(target / FILE_NAME):
        raise Scene3DError(f"{target / FILE_NAME}: already exists; edit it, or choose another folder")
    if source is None:
        source = target if _may_hold_models(target) else DEFAULT_THEME
    with opened(locate(source)) as (recipe, shelf):
        theme = fitted(recipe, shelf)
        if target.resolve() == recipe.folder.resolve():
            recipe = _with_passed_over(recipe)
            paths = (path for entry in recipe.entries for path in entry.paths)
            homes = {p: p.relative_to(recipe.folder) if p.is_relative_to(recipe.folder) else p for p in paths}
        else:
            homes = _homes(recipe, shelf)
            _copy({target / home: path for path, home in homes.items()}, target)
        text = _text(recipe, theme, homes)
    with replacing(target / FILE_NAME) as file:
        file.write(text.encode(errors="replace"))
    if on_note:
        for note in theme.notes + theme.export_notes:
            on_note(note)
    return target / FILE_NAME


def _may_hold_models(folder: Path) -> bool:
    """Behind its links too, through which a built-in theme's files must not be written."""
    files, links_out = listing(folder, folder) if folder.is_dir() else ([], [])
    return any(map(is_model, files + links_out)) or any(map(os.path.isdir, links_out)) or bool(sets_among(files))


def _homes(recipe: Recipe, shelf: Shelf) -> dict[Path, Path]:
    """Where each file in use goes in the new folder. Models find textures that have moved, by their names."""
    used = {path: _plain(path) for entry in recipe.entries if entry.weight for path in shelf.files_of(entry)}
    folder = _plain(recipe.folder)
    homes = {place: place.relative_to(folder) for place in used.values() if place.is_relative_to(folder)}
    for place in used.values():
        if place not in homes:
            tops = ("assets" if number == 1 else f"assets{number}" for number in count(1))
            choices = (Path(top, *place.parts[1:][-2:]) for top in tops)
            homes[place] = next(home for home in choices if home not in homes.values())
    return {path: homes[place] for path, place in used.items()}


def _plain(path: Path) -> Path:
    """Absolute and without "..", but with its links, whose names the models know the files by."""
    return Path(os.path.normpath(path.absolute()))


def _with_passed_over(recipe: Recipe) -> Recipe:
    """Beside a theme file, all that is in a role's folder is used, unless the file says otherwise."""
    unused = tuple(
        Entry(role, path, weight=0)
        for role, folder in role_folders(recipe.folder)
        for path, _ in recipe.passed_over
        if path.is_relative_to(folder)
    )
    return replace(recipe, entries=recipe.entries + unused)


def _copy(copies: dict[Path, Path], folder: Path) -> None:
    for copy, original in copies.items():
        if os.path.lexists(copy) and read_bytes(copy, MAX_FILE_BYTES) != read_bytes(original, MAX_FILE_BYTES):
            raise Scene3DError(f"{copy}: already exists, and would be overwritten; choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for copy, original in copies.items():
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                with replacing(copy) as file:
                    file.write(read_bytes(original, MAX_FILE_BYTES))
    except OSError as error:
        raise Scene3DError(f"{folder}: cannot be made: {error.strerror}; choose another place") from error


def _text(recipe: Recipe, theme: Theme, homes: dict[Path, Path]) -> str:
    lines = [_HEADER, _line("format", FORMAT), _line("description", recipe.description or f"From {recipe.name}")]
    lines.append("\n# In world units. Left out, they follow the models.")
    for key in "cell_size", "wall_height":
        lines.append(_line(key, getattr(theme, key), is_set=getattr(recipe, key) is not None))
    lines.append("\n# The light and the air. The lines that are comments show the defaults.\n[look]")
    for field in fields(Look):
        value = getattr(recipe.look, field.name)
        if value is None:
            continue
        lines.append(_line(field.name, _hex(value) if isinstance(value, tuple) else value, value != field.default))
    for role in ROLE_KEYS:
        heading = f"[{role}]" if ROLES[role].is_single and len(recipe.of_role(role)) < 2 else f"[[{role}]]"
        tables = [f"{heading}\n{_entry_text(entry, homes)}" for entry in recipe.of_role(role)]
        comment = [f"# {line.strip()}" for line in ROLES[role].help.splitlines()]
        lines += ["", *comment, "\n\n".join(tables) or f'# {heading}\n# model = "{role}.glb"']
    return "\n".join(lines) + "\n" + rules_text(recipe.rules)


def _entry_text(entry: Entry, homes: dict[Path, Path]) -> str:
    lines = []
    for field in fields(Entry):
        value = getattr(entry, field.name)
        is_telling = field.name in (("on", "chance") if entry.role == "prop" else ("weight",))
        if field.name in ROLE_KEYS[entry.role] and (value != field.default or is_telling):
            if isinstance(value, Path):
                value = Path(homes.get(value, value.name)).as_posix()
            lines.append(_line(field.name, _hex(value) if field.name == "light" else value))
    return "\n".join(lines)


def _line(key: str, value: Any, is_set: bool = True) -> str:
    import tomli_w

    if isinstance(value, tuple):
        line = f"{key} = {list(value)}"
    else:
        line = tomli_w.dumps({key: round(value, 6) if isinstance(value, float) else value}).strip()
    return line if is_set else f"# {line}"


def _hex(color: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * part) for part in color).hex()
