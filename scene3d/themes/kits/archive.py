"""A zipped kit, unpacked for as long as it is being read."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from zipfile import ZipInfo

from scene3d.assets import MODEL_ENDINGS, PICTURE_ENDINGS
from scene3d.assets.zip_files import check_member_size, member_path, opened_zip
from scene3d.errors import Scene3DError
from scene3d.progress import progress
from scene3d.themes.kits.listing import MAX_FILES, is_junk

MAX_UNPACKED_BYTES = 2 * 2**30
MAX_DEPTH = 100
_WANTED = (*MODEL_ENDINGS, *PICTURE_ENDINGS, ".mtl", ".bin", ".toml", ".exr")


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """A temporary folder with the archive's models and pictures. Errors name the archive, not that folder."""
    try:
        scratch = TemporaryDirectory(prefix="scene3d-", ignore_cleanup_errors=True)
    except OSError as error:
        raise Scene3DError(f"{archive}: there is no temporary folder to unpack it in; unpack it yourself") from error
    with scratch as folder:
        _unpack(archive, Path(folder))
        try:
            yield Path(folder)
        except Scene3DError as error:
            raise Scene3DError(str(error).replace(folder, str(archive))) from error


def _unpack(archive: Path, folder: Path) -> None:
    with opened_zip(archive, "unpacked") as source:
        for member, name in progress(_wanted(source.infolist(), archive), "unpacking"):
            target = folder.joinpath(*name.parts)
            target.parent.mkdir(parents=True, exist_ok=True)
            with source.open(member) as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)


def _wanted(members: list[ZipInfo], archive: Path) -> list[tuple[ZipInfo, PureWindowsPath]]:
    if len(members) > MAX_FILES:
        raise Scene3DError(f"{archive}: holds {len(members):,} files; the limit is {MAX_FILES:,}")
    size = sum(member.file_size for member in members)
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES >> 20
        raise Scene3DError(f"{archive}: unpacks to {size >> 20} MB; the limit is {limit} MB, so unpack it yourself")
    wanted = []
    for member in members:
        name = member_path(member, archive)
        if len(name.parts) > MAX_DEPTH:
            raise Scene3DError(f"{archive}: has folders {len(name.parts):,} deep; the limit is {MAX_DEPTH}")
        if member.is_dir() or name.suffix.lower() not in _WANTED or any(map(is_junk, name.parts)):
            continue
        check_member_size(member, archive)
        wanted.append((member, name))
    return wanted
