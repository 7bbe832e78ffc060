"""Which font draws each letter. Names of keys, themes and files may be in any script."""

from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from unicodedata import normalize

from PIL import ImageDraw, ImageFont

# ursina ships them, but importing it is slow. SANS has Latin, Greek and Cyrillic letters, and MONO only Latin ones.
_FOLDER = Path(find_spec("ursina").origin).with_name("fonts")  # type: ignore[union-attr, arg-type]
SANS, MONO = str(_FOLDER / "OpenSans-Regular.ttf"), str(_FOLDER / "VeraMono.ttf")
# For Chinese, Japanese and Korean, on Windows, macOS and Linux. Pillow looks for them in the system's folders.
SYSTEM_FONTS = "msyh.ttc", "malgun.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "NotoSansCJK-Regular.ttc"

NO_LETTER = "\uffff"  # it is in no font, so it gives a font's box for a missing letter
PROBE_PIXELS = 24


def drawable(words: str) -> str:
    """The words, with a stand-in for each letter that no font has."""
    return "".join(map(_stand_in, normalize("NFC", words)))  # macOS gives the accents of a file's name apart


def text_width(words: str, face: str, pixels: int) -> float:
    return sum(font.getlength(letters) for font, letters in _runs(words, face, pixels))


def draw_text(
    pen: ImageDraw.ImageDraw, x: float, baseline: float, words: str, face: str, pixels: int, ink: int | str
) -> None:
    for font, letters in _runs(words, face, pixels):
        pen.text((x, baseline), letters, ink, font, anchor="ls")
        x += font.getlength(letters)


def _runs(words: str, face: str, pixels: int) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """The words in stretches, each with the font that draws it. That is `face` wherever it has the letters."""
    stretches = groupby(drawable(words), lambda letter: _face_for(letter, face) or face)
    return [(_font(chosen, pixels), "".join(letters)) for chosen, letters in stretches]


def _stand_in(letter: str) -> str:
    """The letter itself, or else without its accent, or else its number. Boxes would make all names look alike."""
    if not letter.isprintable():
        return " "
    if _face_for(letter, SANS):
        return letter
    unaccented = normalize("NFD", letter)[0]
    return unaccented if unaccented.isascii() else f"<{ord(letter):04X}>"


@lru_cache(maxsize=4096)
def _face_for(letter: str, preferred: str) -> str | None:
    if letter.isascii():
        return preferred
    return next((face for face in (preferred, SANS, *SYSTEM_FONTS) if _has_letter(face, letter)), None)


def _has_letter(face: str, letter: str) -> bool:
    font = _installed(face)
    return font is not None and bytes(font.getmask(letter)) != bytes(font.getmask(NO_LETTER))


@cache
def _installed(face: str) -> ImageFont.FreeTypeFont | None:
    try:
        return _font(face, PROBE_PIXELS)
    except OSError:
        return None


@lru_cache(maxsize=24)
def _font(face: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, pixels, layout_engine=ImageFont.Layout.BASIC)
