"""The files in a theme's folder."""

import errno
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scene3d.assets import MODEL_ENDINGS, PICTURE_ENDINGS
from scene3d.assets.folders import is_inside
from scene3d.errors import Scene3DError
from scene3d.files import is_signed
from scene3d.themes.kits.names import in_order, label

MAX_FILES = 200_000


class Listing(NamedTuple):
    files: list[Path]
    links_out: list[Path]  # to folders, models and pictures outside the kit


def is_junk(name: str) -> bool:
    """What archivers, editors and version control leave beside the real files."""
    return name.startswith(".") or name == "__MACOSX"


def is_model(path: Path) -> bool:
    return path.suffix.lower() in MODEL_ENDINGS


def is_export(path: Path) -> bool:
    """A whole level that scene3d wrote beside the pieces."""
    return path.suffix.lower() == ".glb" and is_signed(path)


def is_model_or_picture(path: Path) -> bool:
    return is_model(path) or path.suffix.lower() in PICTURE_ENDINGS


def children(folder: Path) -> list[Path]:
    try:
        return sorted((path for path in folder.iterdir() if not is_junk(path.name)), key=in_order)
    except OSError as error:
        raise Scene3DError(f"{folder}: cannot be read: {error.strerror}") from error


def listing(top: Path, kit: Path) -> Listing:
    """At any depth. Links are followed within the kit, and a folder that several lead to is listed once."""
    files: list[Path] = []
    links_out: list[Path] = []
    seen: set[str] = set()
    waiting: list[tuple[Path, tuple[str, ...]]] = [(top, ())]  # each with the real paths of the folders above it
    while waiting:
        folder, above = waiting.pop()
        if not is_inside(folder, kit):
            links_out.append(folder)
            continue
        real = os.path.realpath(folder)
        if any(Path(parent).is_relative_to(real) for parent in above):
            raise _loop(folder)
        if real in seen:
            continue
        seen.add(real)
        for path in children(folder):
            if _is_folder(path):
                waiting.append((path, (*above, real)))
            elif not os.path.islink(path) or is_inside(path, kit):  # noqa: PTH114 - Path.is_symlink can raise
                files.append(path)
            elif is_model_or_picture(path):
                links_out.append(path)
        if len(files) + len(seen) + len(waiting) > MAX_FILES:
            raise Scene3DError(f"{top}: holds more than {MAX_FILES:,} files; name the kit's own folder")
    return Listing(sorted(files, key=in_order), sorted(links_out, key=in_order))


def other_formats(models: Iterable[Path]) -> dict[Path, Path]:
    """For each file that repeats a piece in a less faithful format, the file that is used in its place."""
    namesakes = defaultdict(list)
    for path in models:
        namesakes[label(path).casefold()].append(path)
    repeats: dict[Path, Path] = {}
    for paths in namesakes.values():
        best = min(paths, key=lambda path: MODEL_ENDINGS.index(path.suffix.lower()))
        repeats |= {path: best for path in paths if path.suffix.lower() != best.suffix.lower()}
    return repeats


def _is_folder(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise _loop(path) from error
        return False
    return path.is_dir()


def _loop(link: Path) -> Scene3DError:
    return Scene3DError(f"{link}: is part of a loop of links; remove that link")
