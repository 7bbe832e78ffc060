"""A level as text, PNG or CSV."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.files import check_writable, replacing
from scene3d.level.level import Level
from scene3d.level.tile import FLOOR, Grid
from scene3d.maps.header import PNG_KEY, write_header
from scene3d.maps.sketch import GOAL, ROUTE, START

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

# For each tile, then for START, GOAL and ROUTE.
SYMBOLS = b".#~SG+"
COLORS = ((255, 255, 255), (0, 0, 0), (96, 96, 96), (0, 200, 0), (230, 0, 0), (150, 190, 255))
_PREVIEW_PIXELS = 512


def save(level: Level, path: Path, route: bool) -> None:
    ending = path.suffix.lower()
    if ending not in ("", ".txt", ".png", ".csv"):
        raise Scene3DError(f"{path}: a level cannot be saved as {ending}; end the name in .txt, .png or .csv")
    if ending == ".csv" and route:
        raise Scene3DError(f"{path}: CSV holds only tiles; save as .txt or .png to mark the route")
    check_writable(path)
    if ending == ".png":
        data = _png(_marked(level, route), write_header(level.seed))
    elif ending == ".csv":
        data = _csv(level.tiles)
    else:
        data = to_text(level, route).encode()
    with replacing(path) as file:
        file.write(data)


def to_rows(level: Level, route: bool) -> list[str]:
    symbols = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)
    return [row.tobytes().translate(symbols).decode() for row in _marked(level, route)]


def to_text(level: Level, route: bool) -> str:
    return "\n".join([write_header(level.seed), *to_rows(level, route), ""])


def to_preview(level: Level) -> bytes:
    """A PNG of the plan with its route, enlarged or reduced to suit a notebook."""
    from PIL import Image

    picture = _picture(_marked(level, route=True))
    zoom = min(max(_PREVIEW_PIXELS // max(picture.size), 1), 24)
    picture = picture.resize((level.width * zoom, level.height * zoom), Image.Resampling.NEAREST).convert("RGB")
    picture.thumbnail((2 * _PREVIEW_PIXELS, 2 * _PREVIEW_PIXELS))
    picture.save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def _marked(level: Level, route: bool) -> Grid:
    marks = level.tiles.copy()
    if route and level.route is not None:
        marks[level.route[:, 0], level.route[:, 1]] = ROUTE
    for cell, mark in ((level.goal, GOAL), (level.start, START)):
        if level.tiles[cell] == FLOOR:  # an end that was walled in stays a wall
            marks[cell] = mark
    return marks


def _picture(marks: Grid) -> "Picture":
    from PIL import Image

    picture = Image.fromarray(marks)
    picture.putpalette(np.array(COLORS, np.uint8).tobytes())
    return picture


def _png(marks: Grid, header: str) -> bytes:
    from PIL import PngImagePlugin

    notes = PngImagePlugin.PngInfo()
    notes.add_text(PNG_KEY, header)
    _picture(marks).save(buffer := BytesIO(), "PNG", pnginfo=notes, compress_level=3)
    return buffer.getvalue()


def _csv(tiles: Grid) -> bytes:
    text = np.full((tiles.shape[0], 2 * tiles.shape[1]), ord(","), np.uint8)
    text[:, ::2] = tiles + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()
