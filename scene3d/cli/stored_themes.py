"""Keeps a built-in theme in the cache folder, as fitting it and dressing its passages take a third of a start."""

import os
import pickle
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

import numpy as np
from platformdirs import user_cache_path

from scene3d.errors import Scene3DError
from scene3d.files import replacing
from scene3d.generators import generate
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.furnishing.cache import THEME_CACHES
from scene3d.themes import Theme, load_theme

PACKAGE = Path(__file__).parents[1]
STORED_THEMES = user_cache_path("scene3d") / "themes"

Stamps = dict[str, tuple[int, int]]  # for each path, its size and when it was changed


def stored_theme(name: str) -> Theme:
    """As `load_theme`, for the name of a built-in theme. The file is a pickle, so only our own data goes into it."""
    installation = crc32(os.fsencode(f"{PACKAGE} {sys.executable}"))
    file, code = STORED_THEMES / f"{name}-{installation:08x}", (sys.version, np.__version__, _stamps(_code_files()))
    with suppress(Exception), file.open("rb") as stream:  # whatever is wrong with it, it is made again
        made_by, sources = pickle.load(stream)
        if made_by == code and sources == _stamps(sources):
            return _read(stream)
    theme = load_theme(name)
    with suppress(OSError, Scene3DError):  # a cache that cannot be written is no reason not to play
        STORED_THEMES.mkdir(parents=True, exist_ok=True)
        with replacing(file) as stream:
            pickle.dump((code, _stamps(map(str, (*theme.sources, *theme.files)))), stream)
            _write(theme, stream)
    return theme


def _write(theme: Theme, stream: BinaryIO) -> None:
    maze = generate(seed=0)
    place_furniture(maze, theme, maze.region)  # which makes the templates that all mazes share
    pickle.dump((theme, THEME_CACHES.get(theme, {})), stream, pickle.HIGHEST_PROTOCOL)


def _read(stream: BinaryIO) -> Theme:
    theme: Theme
    theme, caches = pickle.load(stream)
    THEME_CACHES[theme] = caches
    return theme


def _code_files() -> Iterator[str]:
    """With the tables that lie beside the code."""
    for folder, _, names in os.walk(PACKAGE):
        yield from (f"{folder}/{name}" for name in names if name.endswith((".py", ".toml")))


def _stamps(paths: Iterable[str]) -> Stamps:
    stamps = {}
    for path in paths:
        with suppress(FileNotFoundError):
            status = os.stat(path)  # noqa: PTH116 - a Path for each of 500 files would take longer than all the rest
            stamps[path] = status.st_size, status.st_mtime_ns
    return stamps
