"""Reading within a limit, and writing without ever leaving half a file."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from scene3d.errors import Scene3DError

PathLike = str | os.PathLike[str]
LONGEST_NAME = 255
SIGNATURE = "written by scene3d"  # near the start of each export and picture


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, which must be a plain file of at most `limit` bytes."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Scene3DError(f"{path}: not a file")
        if size > limit:
            raise Scene3DError(f"{path}: the file has {size / 2**20:.0f} MB; the limit is {limit / 2**20:.0f} MB")
        return path.read_bytes()
    except OSError as error:
        raise Scene3DError(f"{path}: cannot be read: {error.strerror}") from error


def check_writable(path: Path) -> None:
    """Refuse an output that cannot be written, so that long work need not start."""
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise Scene3DError(f"{path}: the folder {path.parent} does not exist; create it first")
    if len(os.fsencode(path.name)) > LONGEST_NAME:
        raise Scene3DError(f"{path.name[:40]}...: the name is too long; the limit is {LONGEST_NAME} bytes")
    if Path(os.path.realpath(path)).is_symlink():
        raise Scene3DError(f"{path}: is a link that leads round in a loop; delete it, or choose another name")
    if path.exists() and not path.is_file():
        raise Scene3DError(f"{path}: is a folder or a device; give the name of a file")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise Scene3DError(f"{path}: is read-only, or its folder is; choose another place")


def check_not_an_input(output: Path, inputs: Iterable[Path | None], kit_files: Iterable[Path] = ()) -> None:
    """Refuse to overwrite an input, or any other file of its kit that scene3d did not write itself."""
    if not output.exists():
        return
    protected = inputs if is_signed(output) else chain(inputs, kit_files)
    if any(path and path.exists() and output.samefile(path) for path in protected):
        raise Scene3DError(f"{output}: is one of the inputs, and would be lost; write to another file")


def is_signed(path: Path) -> bool:
    """Whether scene3d wrote this file."""
    return SIGNATURE.encode() in read_head(path)


def read_head(path: Path) -> bytes:
    """The first 16 KB, where a file says which program made it. Empty if it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(2**14)
    return b""


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` only once it is complete."""
    try:
        check_writable(Path(path))
        target = Path(path).resolve()  # a link keeps pointing at the file
        temporary = target.with_name(f".scene3d-{os.urandom(6).hex()}.part")
        try:
            with temporary.open("x+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise Scene3DError(f"{path}: cannot be written: {error.strerror or error}") from error
