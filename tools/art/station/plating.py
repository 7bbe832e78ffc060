"""Painted metal plates, their fittings, and screens."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from art import paint, surfaces
from art.paint import Array, Color, Size

WHITE, STEEL, DECK, DARK, ORANGE, TEAL = "#ccd3de", "#8590a4", "#56617a", "#232838", "#f07c24", "#2c9cb0"
Box = Sequence[float]  # left, top, right, bottom, in pixels


def plate(image: Array, box: Box, color: Color, cut: float = 8, height: float = 3, bolts: bool = False) -> Array:
    """A plate with cut corners, which is sunk where `height` is negative."""
    left, top, right, bottom = box
    x, y = paint.pixels(image.shape[:2])
    across, down = np.minimum(x - left, right - x), np.minimum(y - top, bottom - y)
    inside = np.minimum(np.minimum(across, down), (across + down - cut) / 2**0.5)
    image = paint.shade(image, -0.35 * paint.step(-5, 0, inside) * (height > 0))
    face = paint.shade(paint.rgb(color), -0.1 * (y - top) / (bottom - top))
    image = paint.emboss(paint.mix(image, face, inside + 0.5), inside.clip(0, abs(height)) * np.sign(height))
    corners = [(x, y) for x in (left + 13, right - 13) for y in (top + 13, bottom - 13)]
    return surfaces.studs(image, corners, 3, STEEL) if bolts else image


def vent(image: Array, box: Box, pitch: float = 11) -> Array:
    left, top, right, bottom = box
    slats = [[(left + 7, y), (right - 7, y)] for y in np.arange(top + pitch, bottom - pitch / 2, pitch)]
    sunk = plate(image, box, "#12151f", height=-3)
    return paint.inlay(sunk, paint.strokes(image.shape[:2], slats, pitch / 2), "#68738a")


def hazard(size: Size) -> Array:
    x, y = paint.pixels(size)
    return paint.mix(paint.fill(size, DARK), "#f4c028", paint.step(7.4, 8.6, abs((x + y) % 32 - 16)))


def chevrons(image: Array, x: float, y: float, size: float, color: str) -> Array:
    arrow = np.array([(0, -1), (0.5, -1), (1.2, 0), (0.5, 1), (0, 1), (0.7, 0)]) * size
    outlines = [arrow + np.array([x + index * size, y]) for index in range(3)]
    return paint.mix(image, color, paint.strokes(image.shape[:2], outlines))


def cargo_side(width: int, color: str, margin: int) -> Array:
    image = plate(paint.fill((128, width), DECK), (margin, margin, width - margin, 128 - margin), color, 18)
    label = plate(image, (width / 2 - 36, 46, width / 2 + 36, 82), DARK, 6, -2)
    return chevrons(label, width / 2 - 19, 64, 12, WHITE)


def scuffed(rng: RandomState, image: Array) -> Array:
    size = image.shape[:2]
    scratches = [start + np.array([(0, 0), rng.normal(0, 12, 2)]) for start in rng.rand(size[1] // 12, 2) * size[::-1]]
    grime = 0.018 * paint.clouds(rng, size, 30) + 0.01 * paint.noise(rng, size, (30, 1))
    return paint.mix(paint.shade(image, grime), "#aab4c4", 0.3 * paint.strokes(size, scratches, 1))


def screen(rng: RandomState) -> Array:
    size = (128, 256)
    x, y = paint.pixels(size)
    radius = np.hypot(x - 62, y - 64)
    rings = paint.step(1.6, 0.6, abs(radius % 16 - 14)) * (radius < 50)
    sweep = (np.arctan2(y - 64, x - 62) % (2 * np.pi) / (2 * np.pi)) ** 5 * (radius < 46)
    trace = paint.strokes(size, [np.c_[np.linspace(128, 242, 14), rng.uniform(16, 56, 14)]], 2)
    bars = paint.strokes(size, [[(x, 114), (x, rng.uniform(70, 104))] for x in range(132, 244, 13)], 8)
    image = paint.mix(paint.gradient(size, ["#0a3450", "#061a34"]), "#5cf0ff", rings + 0.8 * sweep + trace)
    return paint.shade(paint.mix(image, "#ffa840", bars), -0.12 * (y // 2 % 2))


def lights(rng: RandomState) -> dict[str, Array]:
    tubes = {"cyan": "#18c8ff", "pink": "#ff38b0", "amber": "#ff9420", "green": "#30f088"}
    images = {name: paint.gradient((64, 64), [color, color, "#ffffff", color, color]) for name, color in tubes.items()}
    return {"screen": screen(rng)} | images
