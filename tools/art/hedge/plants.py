"""Painted leaves, flowers, grass and gravel."""

import numpy as np
from numpy.random import RandomState

from art import paint
from art.paint import Array, Size
from art.surfaces import blossom, stamp

BOX = ["#24502c", "#3c7430", "#62993a", "#94bf48", "#c8de6c"]
YEW = ["#204a30", "#346c36", "#549040", "#80b44e", "#b4d470"]
GRASS = ["#477c2c", "#6fa338", "#a3c650"]
GRAVEL = ["#9a835e", "#bba57c", "#d8c8a4"]
ROSES, DAISIES, LAVENDER = ["#e23c64", "#ff9cb4"], ["#ffffff", "#fff0c4"], ["#7a5ae0", "#c0a4ff"]
POPPIES = ["#f0402c", "#ff8a3c"]


def foliage(rng: RandomState, size: Size, colors: list[str], leaf: float = 9) -> Array:
    """Layers of leaves, each paler and sparser than the one below, gathered in clumps that are lit from above."""
    image = paint.fill(size, colors[0])
    clumps = paint.noise(rng, size, leaf * 1.3)
    lit = clumps + 2.2 * (np.roll(clumps, -4, 0) - np.roll(clumps, 4, 0))
    count = int(size[0] * size[1] / leaf**2 * 1.7)
    for depth, (y, x) in zip(np.linspace(0, 1, count), rng.rand(count, 2) * size, strict=True):
        if clumps[int(y), int(x)] > 3.0 * depth - 3.0:
            tone = 0.2 + 0.42 * depth + 0.075 * lit[int(y), int(x)] + rng.uniform(-0.08, 0.08)
            length = leaf * rng.uniform(0.75, 1.2)
            stamp(image, x, y, rng.normal(np.pi / 2, 1), (length, length * 0.55), paint.ramp(tone, colors), 0.28)
    return image


def flowering(
    rng: RandomState, image: Array, colors: list[str], bunches: int, radius: float, spread: float = 16
) -> Array:
    image = image.copy()
    for centre in rng.uniform(0.12, 0.88, (bunches, 2)) * image.shape[1::-1]:
        for x, y in rng.normal(centre, spread, (rng.randint(2, 6), 2)):
            blossom(image, x, y, radius * rng.uniform(0.75, 1.15), paint.ramp(rng.rand(), colors))
    return image


def cutout(size: Size, color: str) -> Array:
    """Clear, but of a colour that leaves no dark fringe when it is filtered."""
    return np.dstack([paint.fill(size, color), np.zeros(size)])


def sprig(rng: RandomState, colors: list[str]) -> Array:
    """Leafy shoots that rise from the bottom edge."""
    image = cutout((128, 256), colors[2])
    for x in rng.permutation(np.linspace(30, 226, 17)):
        angle = -np.pi / 2 + rng.uniform(-0.3, 0.3)
        for reach in np.arange(0, rng.uniform(45, 105) * (1 - ((x - 128) / 135) ** 2), 8):
            turn = angle + rng.choice([-0.8, 0.8])
            at = np.array([x, 116]) + reach * np.array([np.cos(angle), np.sin(angle)]) + (8 * np.cos(turn), 0)
            stamp(image, *at, turn, (11, 6), paint.ramp(0.36 + reach / 260 + rng.uniform(-0.1, 0.1), colors), 0.2)
    return image


def tuft(rng: RandomState, flowers: list[str] | None = None) -> Array:
    image = cutout((128, 128), GRASS[1])
    for lean in rng.uniform(-0.55, 0.55, 26):
        length, angle = rng.uniform(24, 48), lean - np.pi / 2
        middle = 64 + 45 * lean + length * np.cos(angle) * 0.6, 126 + length * np.sin(angle)
        stamp(image, *middle, angle, (length, 3.2), paint.ramp(rng.rand(), GRASS), 0.15)
    for x, y in rng.uniform((20, 16), (108, 70), (9, 2)) if flowers else ():
        blossom(image, x, y, rng.uniform(9, 13), paint.ramp(rng.rand(), flowers))
    return image


def lawn(rng: RandomState, size: Size) -> Array:
    tone = 0.5 + 0.11 * paint.clouds(rng, size, 24)
    image = paint.ramp(tone - 0.1, GRASS)
    for y, x in rng.rand(size[0] * size[1] // 50, 2) * size:
        color = paint.ramp(tone[int(y), int(x)] + rng.uniform(-0.2, 0.3), GRASS)
        stamp(image, x, y, rng.uniform(0, 2 * np.pi), (rng.uniform(4, 8), 1.4), color, 0.07)
    return image


def verge(rng: RandomState) -> Array:
    """A strip of lawn that frays towards its bottom edge."""
    size = (128, 512)
    inside = 88 - paint.pixels(size)[1]
    frayed = inside + 7 * paint.noise(rng, size, 14) + 6 * paint.noise(rng, size, (3, 1))
    return np.dstack([lawn(rng, size), paint.step(-2, 2, frayed)])


def gravel(rng: RandomState, size: Size) -> Array:
    image = paint.ramp(0.45 + 0.07 * paint.clouds(rng, size, 26) + 0.07 * paint.noise(rng, size, 0.8), GRAVEL)
    for y, x in rng.rand(size[0] * size[1] // 110, 2) * size:
        radius = 2 + rng.exponential(0.9)
        stamp(image, x, y, rng.uniform(0, np.pi), (radius, radius * 0.75), paint.ramp(rng.rand(), GRAVEL), 0.2)
    return image
