"""Each card of the HUD, as a function from what it says to its picture."""

from math import cos, pi, sin
from typing import NamedTuple

from PIL.Image import Image

from scene3d.fonts import drawable
from scene3d.game.hud.painter import ACCENT, DARK_GLASS, MUTED, PLAYER, WARNING, Color, Painter, from_channels
from scene3d.themes.fitting.pickups import key_color

Keys = tuple[tuple[str, str], ...]  # the key caps, with spaces between, and what they do
STAIRS: Color = (110, 240, 160, 255)
MOST_KEYS = 16  # shown in the inventory


class Coins(NamedTuple):
    picked_up: int
    total: int


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def status(paint: Painter, time: str, seed: int) -> Image:
    parts = [paint.box(paint.text(time, 20), 42), paint.text(f"seed {seed}", 13, MUTED)]
    return paint.panel(paint.row(parts, gap=12, align=0.65), pad=(15, 6))


def inventory(paint: Painter, coins: Coins, keys: tuple[str, ...]) -> Image:
    parts = [key_icon(paint, key, 26) for key in keys[:MOST_KEYS]]
    if coins.total:
        parts.insert(0, paint.row([paint.disc(15, ACCENT), paint.text("{:,} / {:,}".format(*coins), 16)], 7))
    if not parts:
        parts = [paint.text("no keys", 13, MUTED)]
    return paint.panel(paint.row(parts, gap=10), pad=(15, 7))


def locked(paint: Painter, key: str) -> Image:
    words = "Locked. It needs a key" if key == "key" else f"Locked. It needs the {drawable(key)[:40]} key"
    return paint.panel(paint.row([key_icon(paint, key, 30), paint.text(words, 17)], gap=12), (20, 10), DARK_GLASS)


def key_icon(paint: Painter, key: str, size: float) -> Image:
    bow = [(0.2 + 0.2 * cos(step * pi / 6), 0.5 + 0.22 * sin(step * pi / 6)) for step in range(1, 12)]
    teeth = [(1, 0.41), (1, 0.8), (0.85, 0.8), (0.85, 0.59), (0.76, 0.59), (0.76, 0.76), (0.62, 0.76), (0.62, 0.59)]
    return paint.shape([*bow, *teeth], size, color_of(key), edge=0.6)


def color_of(key: str) -> Color:
    return from_channels(key_color(key))


def key_bar(paint: Painter, keys: Keys) -> Image:
    return paint.panel(_key_row(paint, keys))


def key_list(paint: Painter, keys: Keys) -> Image:
    return paint.panel(paint.column([_key_row(paint, (key,)) for key in keys], gap=7, align=0), pad=(16, 13))


def note(paint: Painter, words: str) -> Image:
    return paint.panel(paint.paragraph(words, 72, 14))


def problem(paint: Painter, title: str, reason: str) -> Image:
    lines = [paint.text(title, 14, WARNING), paint.paragraph(reason, 84, 14)]
    return paint.panel(paint.column(lines, gap=3, align=0), pad=(18, 12), fill=DARK_GLASS)


def arrival(paint: Painter, seconds: float, walked: int, shortest: int | None, coins: Coins, choices: Keys) -> Image:
    figures = {"time": clock(seconds), "cells walked": f"{walked:,}"}
    if shortest is not None:
        figures["shortest way"] = f"{shortest:,}"
    if coins.total:
        figures["coins"] = "{:,} / {:,}".format(*coins)
    boxes = [
        paint.box(paint.column([paint.text(value, 28), paint.text(name, 12, MUTED)], gap=0), 96, 0.5)
        for name, value in figures.items()
    ]
    parts = [paint.text("You found the way", 26, ACCENT), paint.row(boxes, gap=14), _key_row(paint, choices)]
    return paint.panel(paint.column(parts, gap=18), pad=(36, 24), fill=DARK_GLASS)


def steps(paint: Painter, doing: str, step: int, total: int) -> Image:
    count = paint.box(paint.text(f"{step:,} / {total:,}", 13, MUTED), 110, 1)
    words = paint.row([paint.box(paint.text(doing, 15), 110), count], gap=0)
    return paint.panel(paint.column([words, paint.bar(step / total, 220)], gap=6), pad=(18, 11))


def frame(paint: Painter, side: int) -> Image:
    """An empty panel around a square of so many pixels."""
    return paint.panel(paint.text("").resize((side, side)), pad=(8, 8), fill=DARK_GLASS)


def arrow(paint: Painter, size: float) -> Image:
    return paint.shape([(0.5, 0.0), (0.92, 0.95), (0.5, 0.72), (0.08, 0.95)], size, PLAYER)


def diamond(paint: Painter, size: float) -> Image:
    return paint.shape([(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)], size, ACCENT)


def stairs(paint: Painter, leads_up: bool, size: float) -> Image:
    """An arrow that points up or down."""
    corners = [(0.5, 0.05), (0.95, 0.55), (0.68, 0.55), (0.68, 0.95), (0.32, 0.95), (0.32, 0.55), (0.05, 0.55)]
    return paint.shape([(x, y if leads_up else 1 - y) for x, y in corners], 0.85 * size, STAIRS)


def storey(paint: Painter, number: int, count: int) -> Image:
    words = {count - 1: "Top floor", 0: "Ground floor"}.get(number, f"Floor {number}")
    return paint.panel(paint.text(words, 12), pad=(10, 4), fill=DARK_GLASS)


def dot(paint: Painter, color: Color, size: float) -> Image:
    return paint.disc(size, color, DARK_GLASS)


def pin(paint: Painter, label: str) -> Image:
    tip = paint.shape([(0.0, 0.1), (1.0, 0.1), (0.5, 1.0)], 13, ACCENT)
    return paint.column([paint.panel(paint.text(label, 12), pad=(10, 4), fill=DARK_GLASS), tip], gap=1)


def _key_row(paint: Painter, keys: Keys) -> Image:
    return paint.row([paint.row([paint.caps(caps), paint.text(does, 13, MUTED)], gap=7) for caps, does in keys], 20)
