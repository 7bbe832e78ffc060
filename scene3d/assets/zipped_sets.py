"""Texture sets in a zip file, read without unpacking it. A map's path runs through it: sets.zip/brick_Color.png."""

import os
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from scene3d.assets.folders import is_junk
from scene3d.assets.zip_files import check_member_size, member_path, opened_zip
from scene3d.errors import Scene3DError


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on odd names


def zip_around(path: Path) -> Path | None:
    return next(filter(is_zip, path.parents), None)


def zipped_files(archive: Path) -> list[Path]:
    with opened_zip(archive) as source:
        return list(_members(source, archive))


def read_zipped(path: Path, archive: Path) -> bytes:
    with opened_zip(archive) as source:
        if (member := _members(source, archive).get(path)) is None:
            raise Scene3DError(f"{path}: there is no such file in {archive.name}")
        check_member_size(member, archive)
        with source.open(member) as file:
            return file.read(member.file_size)


def _members(source: ZipFile, archive: Path) -> dict[Path, ZipInfo]:
    members = {}
    for member in source.infolist():
        name = member_path(member, archive)
        if not member.is_dir() and not any(map(is_junk, name.parts)):
            members[archive.joinpath(*name.parts)] = member
    return members
