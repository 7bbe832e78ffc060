"""Where a download begins and ends on the disk."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

_MAX_FOLDERS = 2_000
_SHARED_NAMES = ("downloads", "download", "desktop", "documents", "pictures", "onedrive", "dropbox", "temp", "tmp")
# Names of folders that hold only models' textures.
_TEXTURE_FOLDERS = r"(?i)^(tex|textures?|materials?|sourceimages|.*\.fbm)$"
# Names of folders that may hold textures, or a user's own pictures.
_PICTURE_FOLDERS = r"(?i)\b(tex|textures?|materials?|images?|sourceimages|maps|fbm)\b"
# Names of folders that are one part of a download, whose textures may lie beside them.
_MODEL_FOLDERS = r"(?i)(?<![a-z])(fbx|obj|gltf|glb|ply|stl|models?|mesh(es)?|source|scenes)(?![a-z])"


def is_inside(path: Path, folder: Path) -> bool:
    """Whether it is in the folder once its links and its ".." have been followed."""
    return _comparable(path).startswith(_comparable(folder))


def those_inside(files: Iterable[Path], folder: Path) -> list[Path]:
    """As `is_inside`, for many files. The way to each of their folders is followed only once."""
    is_folder_inside = cache(lambda parent: is_inside(parent, folder))
    return [
        path
        for path in files
        if (is_inside(path, folder) if os.path.islink(path) else is_folder_inside(path.parent))  # noqa: PTH114
    ]


def _comparable(path: Path) -> str:
    """Its real path, ending in a separator. Text is compared many times faster than Paths are."""
    return os.path.normcase(os.path.realpath(path)).rstrip(os.sep) + os.sep


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links


def is_shared(folder: Path) -> bool:
    """Whether it is a place that unrelated files gather in, such as the home or the downloads folder."""
    import platformdirs

    own = real(folder)
    known = (
        os.path.expanduser("~"),  # noqa: PTH111 - Path.home raises where there is none
        own.anchor,
        platformdirs.user_downloads_dir(),
        platformdirs.user_desktop_dir(),
        platformdirs.user_documents_dir(),
        platformdirs.user_pictures_dir(),
    )
    return own.name.lower() in _SHARED_NAMES or any(own == real(Path(place)) for place in known)


def is_texture_folder(folder: Path) -> bool:
    """By its name, one that models keep their pictures in."""
    return bool(re.search(_TEXTURE_FOLDERS, folder.name))


def is_junk(name: str) -> bool:
    """Hidden, or left by an archiver beside the real files."""
    return name.startswith((".", "__MACOSX"))


def files_in(top: Path) -> Iterator[Path]:
    """At any depth, as far as they can be listed quickly. Links to folders are not entered."""
    for parent, folders, names in islice(os.walk(top), _MAX_FOLDERS):
        folders[:] = sorted(name for name in folders if not is_junk(name))
        yield from (Path(parent, name) for name in sorted(names))


def files_around(folder: Path) -> Iterator[Path]:
    """The files that can have come in one download with a model in this folder."""
    own = real(folder)
    if is_shared(own):
        yield from _files_of(own, _TEXTURE_FOLDERS)
        return
    yield from _files_of(own, _PICTURE_FOLDERS)
    is_model_folder, is_parent_shared = re.search(_MODEL_FOLDERS, own.name), is_shared(own.parent)
    if is_model_folder and not is_parent_shared:
        yield from _files_of(own.parent, _PICTURE_FOLDERS)
    elif is_model_folder or not is_parent_shared:  # the parent is less surely the download, so not its loose files
        yield from (path for path in _files_of(own.parent, _TEXTURE_FOLDERS) if path.parent != own.parent)


def _files_of(top: Path, subfolders: str) -> Iterator[Path]:
    """The files in `top`, and all those under its subfolders whose names match."""
    _, folders, names = next(os.walk(top), ("", [], []))  # a folder that cannot be listed has nothing
    yield from (top / name for name in sorted(names))
    for name in sorted(folders):
        if re.search(subfolders, name):
            yield from files_in(top / name)
