"""The largest models and pictures that are read, and the refusal of those that are too large or damaged."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from scene3d.errors import Scene3DError

MAX_FILE_BYTES = 512 * 2**20
MAX_TRIANGLES = 5_000_000
MAX_VERTICES = 3 * MAX_TRIANGLES
MAX_VERTEX_NUMBERS = 8 * MAX_VERTICES  # in all attributes together; a position, a normal and a UV have 8
MAX_CORNERS = 32_767  # of one face; Assimp refuses more, but only after minutes of triangulating
MAX_PARTS = 100_000  # nodes, or meshes placed by them
MAX_KEYS = 2_000_000  # in one clip
NAMED_DEPTH = 12  # of the nodes by which a file is split into pieces
MAX_PICTURE_SIDE = 16_384
MAX_PICTURE_PIXELS = 80_000_000

DAMAGE = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, struct.error


class ModelError(Exception):
    """Why a model is refused. The reader puts the file's name in front."""


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ModelError(f"has {count:,} {things}; the limit is {limit:,}, so simplify it")


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Turns what a damaged file makes a reader raise into one line. Any value may be missing or of the wrong type."""
    try:
        with np.errstate(all="ignore"):
            yield
    except ModelError as error:
        raise Scene3DError(f"{path}: {error}") from None
    except OSError as error:
        raise Scene3DError(f"{path}: cannot be read: {error}") from error
    except DAMAGE as error:
        kind = path.suffix[1:].upper()
        raise Scene3DError(f"{path}: is damaged or is not {kind} ({_cause(error)}); export it again") from error


def _cause(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"{error} is missing or unknown"
    if isinstance(error, UnicodeDecodeError):
        return "its text is not UTF-8"
    if isinstance(error, json.JSONDecodeError):
        return f"its JSON breaks off in line {error.lineno}" if error.doc else "it is empty"
    if isinstance(error, struct.error):
        return "it is cut short"
    return " ".join(str(error).split())[:160] if isinstance(error, ValueError) else "a value is of the wrong kind"
