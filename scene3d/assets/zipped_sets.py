"""Texture sets in a zip file, read without unpacking it. A map's path runs through it: sets.zip/brick_Color.png."""

import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.errors import Scene3DError


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on odd names


def zip_around(path: Path) -> Path | None:
    return next(filter(is_zip, path.parents), None)


def zipped_files(archive: Path) -> list[Path]:
    with _opened(archive) as source:
        return list(_members(source, archive))


def read_zipped(path: Path, archive: Path) -> bytes:
    with _opened(archive) as source:
        if (member := _members(source, archive).get(path)) is None:
            raise Scene3DError(f"{path}: there is no such file in {archive.name}")
        if member.file_size > MAX_FILE_BYTES:
            sizes = f"{member.file_size >> 20} MB; the limit for one file is {MAX_FILE_BYTES >> 20} MB"
            raise Scene3DError(f"{archive}: {member.filename!r} unpacks to {sizes}")
        with source.open(member) as file:
            return file.read(member.file_size)


def _members(source: ZipFile, archive: Path) -> dict[Path, ZipInfo]:
    """Without what archivers leave beside the real files."""
    members = {}
    for member in source.infolist():
        name = PureWindowsPath(member.filename)  # knows both separators, and drives
        if name.anchor or ".." in name.parts or any(PureWindowsPath(part).drive for part in name.parts):
            raise Scene3DError(f"{archive}: names a path outside itself, {member.filename!r}; do not trust this file")
        if not member.is_dir() and not any(part.startswith((".", "__MACOSX")) for part in name.parts):
            members[archive.joinpath(*name.parts)] = member
    return members


@contextmanager
def _opened(archive: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(archive) as source:
            yield source
    except Scene3DError:
        raise
    except (BadZipFile, EOFError, ValueError, zlib.error, lzma.LZMAError) as error:
        raise Scene3DError(f"{archive}: is damaged or is not a zip file ({error!s:.100}); download it again") from error
    except RuntimeError as error:  # also NotImplementedError
        raise Scene3DError(f"{archive}: has a password or an unusual compression; unpack it yourself") from error
    except OSError as error:
        raise Scene3DError(f"{archive}: cannot be read: {error.strerror or error}") from error
