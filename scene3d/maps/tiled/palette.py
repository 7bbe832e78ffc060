"""The tileset that goes with a map that we write: what a designer can paint with, and its picture."""

from collections.abc import Iterable
from io import BytesIO
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.files import SIGNATURE

SIDE = 96  # pixels
COLUMNS = 8
_LABEL = 11  # pixels, the height of a label's letters
_LABEL_COLUMNS, _LABEL_LINES = 15, 2
_COLORS = {
    "floor": "#d9d2c0", "wall": "#3c3f4a", "start": "#2e9e44", "goal": "#d23b32",
    "door": "#8a5a2b", "key": "#c9a227", "coin": "#b8860b", "thing": "#56708f",
}  # fmt: skip


class Swatch(NamedTuple):
    """One tile. With a name, it is that model as a wall, a floor or a thing."""

    role: str  # "floor", "wall", "thing", "start" or "goal"
    name: str = ""

    @property
    def properties(self) -> dict[str, Any]:
        return {self.role: self.name} if self.name else {}


Pictures = dict[Swatch, NDArray[np.uint8] | None]  # (height, width, 3) RGB; None for a plain tile with its name
BASICS = (
    *(Swatch(role) for role in ("floor", "wall", "start", "goal")),
    *(Swatch("thing", name) for name in ("door", "key", "coin")),
)


def atlas_height(swatch_count: int) -> int:
    """In pixels."""
    return ceil(swatch_count / COLUMNS) * SIDE


def to_png(swatches: Iterable[Swatch], pictures: Pictures) -> bytes:
    from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

    listed = list(swatches)
    atlas = Image.new("RGB", (COLUMNS * SIDE, atlas_height(len(listed))), "white")
    font = ImageFont.load_default(_LABEL)
    for place, swatch in enumerate(listed):
        color = _COLORS.get(swatch.name, _COLORS["thing"]) if swatch.role == "thing" else _COLORS[swatch.role]
        tile = Image.new("RGB", (SIDE, SIDE), color)
        if (pixels := pictures.get(swatch)) is not None:
            tile.paste(Image.fromarray(pixels).resize((SIDE - 8, SIDE - 8), Image.Resampling.LANCZOS), (4, 4))
        pen = ImageDraw.Draw(tile)
        pen.rectangle((0, 0, SIDE - 1, SIDE - 1), outline="#808080")
        if swatch.name or swatch.role in ("start", "goal"):  # the plain ones fill the map, and words would clutter it
            text = _wrapped(swatch.name or swatch.role)
            top = SIDE - 5 - (_LABEL + 1) * (text.count("\n") + 1)
            pen.text((5, top), text, "white", font, spacing=0, stroke_width=1, stroke_fill="black")
        atlas.paste(tile, (place % COLUMNS * SIDE, place // COLUMNS * SIDE))
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SIGNATURE)
    atlas.save(buffer := BytesIO(), "PNG", pnginfo=notes)
    return buffer.getvalue()


def _wrapped(name: str) -> str:
    return "\n".join(wrap(name.replace("_", " "), _LABEL_COLUMNS)[:_LABEL_LINES])
