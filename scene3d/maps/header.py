"""The line that marks a text or PNG map as ours, and carries the format's version and the seed."""

import re
from pathlib import Path

from scene3d.errors import Scene3DError
from scene3d.files import read_head

FORMAT = 2
PNG_KEY = "scene3d"


def write_header(seed: int, has_appendix: bool = False) -> str:
    """A map that needs nothing more keeps to format 1, which every release reads."""
    return f"scene3d map format {FORMAT if has_appendix else 1}, seed {seed}"


def read_header(line: str) -> int | None:
    """The seed, or None if the line is not a header."""
    header = re.search(r"scene3d\s+map\s+format\s+(\d{1,9})(.*)", line[:200], re.IGNORECASE)
    if header is None:
        return None
    version, rest = header.groups()
    if int(version) > FORMAT:
        raise Scene3DError(f"the map has format {version}, but this scene3d reads up to {FORMAT}; upgrade scene3d")
    seed = re.fullmatch(r"\W*seed[\s=:]*(\d{1,30})[\s\",;]*", rest, re.IGNORECASE)
    if seed is None:
        raise Scene3DError(f'the first line is damaged; it should look like "{write_header(7)}"')
    return int(seed[1])


def is_saved_map(path: Path) -> bool:
    """Whether this is a PNG that holds a saved map. Its text stands before the pixels."""
    return bool(re.search(rf"(tEXt|iTXt){PNG_KEY}\0".encode(), read_head(path)))
