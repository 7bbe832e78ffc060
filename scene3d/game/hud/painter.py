"""Text, key caps and panels as pictures, and ways to put pictures side by side.

Sizes are in points: pixels of a 720-line window.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil
from textwrap import wrap

from PIL import Image, ImageDraw

from scene3d.fonts import SANS, draw_text, drawable, text_width

Color = tuple[int, int, int, int]

INK: Color = (244, 245, 248, 255)
MUTED: Color = (192, 198, 210, 255)
ACCENT: Color = (255, 205, 100, 255)
PLAYER: Color = (255, 96, 80, 255)
WARNING: Color = (255, 140, 125, 255)
GLASS: Color = (13, 15, 22, 178)
DARK_GLASS: Color = (13, 15, 22, 226)
EDGE: Color = (120, 128, 145, 170)
CAP: Color = (255, 255, 255, 38)
CAP_EDGE: Color = (255, 255, 255, 84)
CLEAR: Color = (255, 255, 255, 0)

SMOOTHING = 3  # shapes are drawn this much larger and then reduced
MOST_LINES = 6
LINE_HEIGHT, BASELINE = 1.4, 1.06  # of the font's size, from the line's top


def from_channels(channels: Iterable[float]) -> Color:
    """From red, green and blue between 0 and 1."""
    red, green, blue = (round(255 * min(max(fraction, 0), 1)) for fraction in channels)
    return red, green, blue, 255


class Painter:
    def __init__(self, scale: float, key_labels: Mapping[str, str], pad_labels: Mapping[str, str]) -> None:
        """`key_labels` renames single keys. `pad_labels` puts a gamepad's control in place of a group of them."""
        self.scale, self.key_labels, self.pad_labels = scale, key_labels, pad_labels

    def pixels(self, points: float) -> int:
        return max(1, round(points * self.scale))

    def text(self, words: str, size: float = 15, color: Color = INK, face: str = SANS) -> Image.Image:
        return _text(words, self.pixels(2 * size) / 2, color, face)  # to the nearest half pixel

    def paragraph(self, words: str, letters: int, size: float, color: Color = INK, face: str = SANS) -> Image.Image:
        """Wrapped at so many `letters`. Of a long text the end is kept, where an error gives its reason."""
        lines = wrap(drawable(words), letters, break_on_hyphens=False) or [""]
        if len(lines) > MOST_LINES:
            lines = [lines[0], "...", *lines[-(MOST_LINES - 2) :]]
        return self.column([self.text(line, size, color, face) for line in lines], gap=1, align=0)

    def caps(self, keys: str) -> Image.Image:
        """A cap for each of the keys, which have spaces between."""
        if keys in self.pad_labels:
            return self._cap(self.pad_labels[keys]) if self.pad_labels[keys] else self.blank(1, 1)
        return self.row([self._cap(self.key_labels.get(key, key)) for key in keys.split()], gap=3)

    def _cap(self, label: str) -> Image.Image:
        words = self.text(label, 12)
        size = max(words.width + self.pixels(14), self.pixels(24)), self.pixels(24)
        return _centred(words, _rounded(size, self.pixels(5), CAP, CAP_EDGE))

    def panel(self, content: Image.Image, pad: tuple[float, float] = (16, 9), fill: Color = GLASS) -> Image.Image:
        size = content.width + 2 * self.pixels(pad[0]), content.height + 2 * self.pixels(pad[1])
        return _centred(content, _rounded(size, self.pixels(11), fill, EDGE))

    def blank(self, width: float, height: float) -> Image.Image:
        return Image.new("RGBA", (self.pixels(width), self.pixels(height)))

    def rounded(
        self, width: float, height: float, radius: float, fill: Color, edge: Color | None = None
    ) -> Image.Image:
        size = self.pixels(width), self.pixels(height)
        return _rounded(size, min(self.pixels(radius), min(size) // 2), fill, edge or fill).copy()

    def lay(self, image: Image.Image, part: Image.Image, x: float, align: float = 0.5) -> None:
        """Draws `part` halfway up `image`, with its left end (`align` 0), middle or right end (1) at `x`."""
        image.alpha_composite(part, (round(x * self.scale - part.width * align), (image.height - part.height) // 2))

    def bar(self, fraction: float, width: float) -> Image.Image:
        length, height = self.pixels(width), self.pixels(4)
        image = _rounded((length, height), height // 2, CAP, CAP).copy()
        image.paste(
            _rounded((length, height), height // 2, ACCENT, ACCENT).crop((0, 0, round(length * fraction), height))
        )
        return image

    def box(self, content: Image.Image, width: float, align: float = 0.0) -> Image.Image:
        """At least so wide, so that rows line up and changing figures do not shake their panel."""
        return self.column([content, Image.new("RGBA", (self.pixels(width), 0))], gap=0, align=align)

    def row(self, parts: list[Image.Image], gap: float = 8, align: float = 0.5) -> Image.Image:
        flipped = [part.transpose(Image.Transpose.TRANSPOSE) for part in parts]
        return self.column(flipped, gap, align).transpose(Image.Transpose.TRANSPOSE)

    def column(self, parts: list[Image.Image], gap: float = 8, align: float = 0.5) -> Image.Image:
        space = round(gap * self.scale)
        width = max(part.width for part in parts)
        image = Image.new("RGBA", (width, sum(part.height + space for part in parts) - space))
        top = 0
        for part in parts:
            image.paste(part, (round((width - part.width) * align), top))
            top += part.height + space
        return image

    def shape(self, corners: list[tuple[float, float]], size: float, color: Color, edge: float = 1.2) -> Image.Image:
        """An outlined polygon; its corners run from 0 to 1."""
        side = self.pixels(size) * SMOOTHING
        image = Image.new("RGBA", (side, side))
        points = [(x * side, y * side) for x, y in corners]
        ImageDraw.Draw(image).polygon(points, color, DARK_GLASS, width=self.pixels(edge * SMOOTHING))
        return image.reduce(SMOOTHING)

    def disc(self, size: float, color: Color, edge: Color | None = None) -> Image.Image:
        side = self.pixels(size)
        return _rounded((side, side), side // 2, color, edge or color)


@lru_cache(maxsize=64)
def _text(words: str, size: float, color: Color, face: str) -> Image.Image:
    """It is drawn at twice the size, where whole pixels do not spoil the spacing of small letters."""
    pixels = round(2 * size)
    ink = Image.new("L", (ceil(text_width(words, face, pixels)) + 1, 2 * round(size * LINE_HEIGHT)))
    draw_text(ImageDraw.Draw(ink), 0, 2 * round(size * BASELINE), words, face, pixels, 255)
    ink = ink.reduce(2)
    image = Image.new("RGBA", ink.size, color)
    image.putalpha(ink)
    return image


@lru_cache(maxsize=24)
def _rounded(size: tuple[int, int], radius: int, fill: Color, edge: Color) -> Image.Image:
    """Only the corners are drawn smoothly; the row and column between them are repeated."""
    small = 2 * radius + 3
    tile = Image.new("RGBA", (small * SMOOTHING,) * 2)
    bounds = 0, 0, tile.width - 1, tile.height - 1
    ImageDraw.Draw(tile).rounded_rectangle(bounds, radius * SMOOTHING, fill, edge, width=SMOOTHING)
    tile = tile.reduce(SMOOTHING)
    for length in size:  # across, and then down
        before, after = tile.crop((0, 0, radius, tile.height)), tile.crop((small - radius, 0, small, tile.height))
        tile = tile.resize((length, tile.height), Image.Resampling.NEAREST, (radius + 1, 0, radius + 2, tile.height))
        tile.paste(before)
        tile.paste(after, (length - radius, 0))
        tile = tile.transpose(Image.Transpose.TRANSPOSE)
    return tile


def _centred(content: Image.Image, backdrop: Image.Image) -> Image.Image:
    image = backdrop.copy()
    image.alpha_composite(content, ((image.width - content.width) // 2, (image.height - content.height) // 2))
    return image
