"""Opening a zip file that anybody may have made."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.errors import Scene3DError


@contextmanager
def opened_zip(archive: Path, purpose: str = "read") -> Iterator[ZipFile]:
    """Read it inside the block, where damage becomes a Scene3DError. `purpose` ends the words "cannot be"."""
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
        raise Scene3DError(f"{archive}: cannot be {purpose}: {error.strerror or error}") from error


def member_path(member: ZipInfo, archive: Path) -> PureWindowsPath:
    """Its path inside the archive. One that leads outside is refused."""
    name = PureWindowsPath(member.filename)  # knows both separators, and drives
    if name.anchor or ".." in name.parts or any(PureWindowsPath(part).drive for part in name.parts):
        raise Scene3DError(f"{archive}: names a path outside itself, {member.filename!r}; do not trust this file")
    return name


def check_member_size(member: ZipInfo, archive: Path) -> None:
    """The size that a member states can be trusted, as zipfile reads no further than that."""
    if member.file_size > MAX_FILE_BYTES:
        sizes = f"{member.file_size >> 20} MB; the limit for one file is {MAX_FILE_BYTES >> 20} MB"
        raise Scene3DError(f"{archive}: {member.filename!r} unpacks to {sizes}")
