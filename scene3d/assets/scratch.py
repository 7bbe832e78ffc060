"""A temporary folder whose path Assimp's binding can open. On Windows, that is only one in ASCII."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir

from scene3d.errors import MachineError

_OPEN_TO_ALL = ("PROGRAMDATA", "PUBLIC")  # variables that name folders which any user of Windows may write in


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = _new_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _new_folder() -> Path:
    """Not by tempfile.mkdtemp, which keeps trying in a place where Windows denies access."""
    for place in _places():
        folder = Path(place, f"scene3d-{os.urandom(8).hex()}")
        try:
            folder.mkdir(mode=0o700)
        except OSError:
            continue
        return folder
    raise MachineError(f"{gettempdir()}: cannot serve to read models; set TMPDIR to a folder with a path in ASCII")


def _places() -> list[str]:
    places = [gettempdir()]
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(32_768)  # gets the long path on a disk that keeps no short names
        ctypes.windll.kernel32.GetShortPathNameW(places[0], short, len(short))
        places += [short.value, *(os.environ.get(name, "") for name in _OPEN_TO_ALL)]
        places = [place for place in places if place and place.isascii()]
    return places
