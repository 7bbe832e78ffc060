"""The pictures of the pause menu: its panel, and each kind of row. Sizes are in points."""

from PIL import Image

from scene3d.fonts import MONO
from scene3d.game.hud.cards import Keys
from scene3d.game.hud.painter import ACCENT, CAP, CLEAR, DARK_GLASS, INK, MUTED, Color, Painter

PAD = 36, 28  # inside the panel
TITLE_HEIGHT = 64
ROW_WIDTH, ROW_HEIGHT, ROW_GAP = 400, 38, 4
ROW_PAD = 16
TRACK_LEFT, TRACK_WIDTH = 160, 160  # of a slider, in its row
KNOB = 16
SWITCH = 42, 22
KEYS_WIDTH, CAPS_WIDTH, KEYS_GAP = 230, 116, 14

SHADE: Color = (6, 8, 14, 96)
CHOSEN: Color = (255, 205, 100, 40)
RESTING: Color = (255, 255, 255, 12)


def shade(paint: Painter) -> Image.Image:
    """One pixel, to be stretched over the game."""
    return Image.new("RGBA", (1, 1), SHADE)


def panel(paint: Painter, rows: int, keys: Keys, command: str) -> Image.Image:
    """It leaves room for so many rows, under the title."""
    room = paint.blank(ROW_WIDTH, rows * (ROW_HEIGHT + ROW_GAP) - ROW_GAP)
    listed = [paint.row([paint.box(paint.caps(caps), CAPS_WIDTH, 1), paint.text(does, 14)], 12) for caps, does in keys]
    left = _under(paint, paint.text("Paused", 32), room)
    right = _under(paint, paint.blank(KEYS_WIDTH, 1), paint.column(listed, gap=KEYS_GAP, align=0))
    parts = [paint.row([left, right], gap=28, align=0)]
    if command:
        again = [paint.text("This level again", 12, MUTED), paint.paragraph(command, 84, 13, ACCENT, MONO)]
        parts.append(paint.column(again, gap=4, align=0))
    return paint.panel(paint.column(parts, gap=22, align=0), PAD, DARK_GLASS)


def button(paint: Painter, is_chosen: bool, label: str, key: str) -> Image.Image:
    return _row(paint, is_chosen, label, paint.caps(key))


def slider(paint: Painter, is_chosen: bool, label: str, fraction: float, value: str) -> Image.Image:
    image = _row(paint, is_chosen, label, paint.text(value, 14, INK if is_chosen else MUTED))
    paint.lay(image, paint.bar(fraction, TRACK_WIDTH), TRACK_LEFT + TRACK_WIDTH / 2)
    paint.lay(image, paint.disc(KNOB, INK), TRACK_LEFT + fraction * TRACK_WIDTH)
    return image


def switch(paint: Painter, is_chosen: bool, label: str, is_on: bool) -> Image.Image:
    width, height = SWITCH
    slot = paint.rounded(width, height, height / 2, ACCENT if is_on else CAP)
    paint.lay(slot, paint.disc(KNOB, DARK_GLASS if is_on else MUTED), width - height / 2 if is_on else height / 2)
    return _row(paint, is_chosen, label, slot)


def _row(paint: Painter, is_chosen: bool, label: str, end: Image.Image) -> Image.Image:
    image = paint.rounded(ROW_WIDTH, ROW_HEIGHT, 8, CHOSEN if is_chosen else RESTING, ACCENT if is_chosen else CLEAR)
    paint.lay(image, paint.text(label, 16, ACCENT if is_chosen else INK), ROW_PAD, align=0)
    paint.lay(image, end, ROW_WIDTH - ROW_PAD, align=1)
    return image


def _under(paint: Painter, title: Image.Image, content: Image.Image) -> Image.Image:
    heading = paint.row([title, paint.blank(1, TITLE_HEIGHT)], gap=0, align=0)
    return paint.column([heading, content], gap=0, align=0)
