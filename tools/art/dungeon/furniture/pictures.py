"""The pictures on the dungeon's furniture."""

import numpy as np
from numpy.random import RandomState

from art import masonry, paint, surfaces
from art.dungeon import decor
from art.dungeon.building import dressed
from art.dungeon.decor import GOLD, SMALL
from art.kit import Kit
from art.paint import Array, Size
from art.shapes import Patches

OAK = ["#6c4a2e", "#a47c50", "#cca874"]
DARK_OAK = "#b8a8a4"  # a tint on the wood's pictures
STEEL, IRON, LINEN, STONE = "#d4dce8", "#5c6270", "#fff4dc", "#c0beb4"
RED, BLUE, GREEN, TAN, PLUM = "#b03438", "#3a5ca8", "#43804c", "#b88848", "#744478"
BINDINGS = [RED, BLUE, GREEN, TAN, PLUM, "#7c4c2c"]


def spines(rng: RandomState) -> Array:
    """16 books, side by side."""
    size = (128, 384)
    x, y = paint.pixels(size)
    book, across = (x // 24).astype(int), x % 24
    image = np.array([paint.rgb(BINDINGS[index % 6]) * rng.uniform(0.85, 1.2) for index in rng.permutation(16)])[book]
    bands = abs(abs(y - 64) - rng.uniform(38, 52, 16)[book]) < 2.5
    label = (abs(y - rng.uniform(44, 60, 16)[book]) < 9) & (abs(across - 12) < 6) & (rng.rand(16) < 0.6)[book]
    return paint.shade(paint.mix(paint.mix(image, GOLD, bands), "#e8d8ac", label), 0.15 - 0.7 * (across / 12 - 1) ** 4)


def pages(rng: RandomState) -> Array:
    lines = [
        [(left + 22 * (y < 40 and left < 60), y), (left + rng.uniform(52, 70), y)]
        for left in (14, 110)
        for y in range(20, 112, 9)
    ]
    image = paint.mix(paint.fill((128, 192), "#f4e6c0"), "#6a5440", paint.strokes((128, 192), lines, 2.5))
    image[16:38, 14:32] = paint.rgb(RED)
    return paint.shade(image, -0.35 * paint.step(14, 0, abs(paint.pixels((128, 192))[0] - 96)))


def carpet(rng: RandomState, size: Size, inside: Array, along: Array, field: str, border: str) -> Array:
    """`inside` is how far each pixel is from the edge, and `along` how far along it."""
    x, y = paint.pixels(size)
    lozenge = abs((x - size[1] / 2) % 32 - 16) + abs((y - size[0] / 2) % 32 - 16)
    image = paint.shade(
        paint.fill(size, field), -0.2 * paint.step(3, 1.5, abs(lozenge - 16)) + 0.3 * paint.step(4, 3, lozenge)
    )
    trim = paint.mix(paint.fill(size, border), "#d8c498", 6.5 - abs(along % 18 - 9) - abs(inside - 20))
    image = paint.mix(image, trim, paint.step(33, 32, inside))
    middle = size[1] / 2, size[0] / 2
    for radii, color in (([68, 50], GOLD), ([62, 45], border), ([46, 14, 30, 14], GOLD), ([10], field)):
        image = paint.mix(image, color, paint.strokes(size, [paint.star(*middle, radii, 16 // len(radii))]))
    return surfaces.woven(rng, paint.mix(image, GOLD, paint.step(2.6, 1.6, abs(abs(inside - 20) - 12))))


def quilt(rng: RandomState, color: str) -> Array:
    size = (192, 192)
    x, y = paint.pixels(size)
    seams = np.minimum(abs((x + y) % 40 - 20), abs((x - y) % 40 - 20))
    image = paint.emboss(paint.fill(size, color), 0.35 * seams.clip(0, 6))
    return surfaces.woven(rng, paint.mix(image, GOLD, paint.step(3.5, 2.5, abs(paint.from_edge(size) - 12))))


def arcade(rng: RandomState) -> Array:
    """Stone, carved with five blind arches."""
    size = (128, 320)
    x, y = paint.pixels(size)
    across = abs(x % 64 - 32)
    niche = np.minimum(np.minimum(22 - across, 112 - y), 42 - np.hypot(across + 20, (y - 54).clip(max=0)))
    image = paint.shade(surfaces.plain(rng, size), -0.3 * paint.step(0, 3, niche))
    return paint.shade(paint.emboss(image, -niche.clip(0, 5)), -0.3 * masonry.cracks(rng, size, 4))


def coins(rng: RandomState) -> Array:
    image = paint.fill((256, 256), "#b07818")
    across, down = paint.pixels((20, 20))
    radius = np.hypot(across - 10, down - 10)
    for y, x in rng.randint(0, 256, (1100, 2)):
        near = np.ix_(np.arange(y, y + 20) % 256, np.arange(x, x + 20) % 256)
        face = paint.shade(
            paint.ramp(rng.rand(), ["#d89c28", "#f4c440", "#ffe488"]), -0.14 * paint.step(5.5, 4.5, radius)
        )
        image[near] = paint.mix(paint.mix(image[near], "#7c4c10", 0.6 * paint.step(10, 7, radius)), face, 7.8 - radius)
    return image


def patches(kit: Kit, rng: RandomState) -> Patches:
    x, y = paint.pixels((256, 384))
    along = np.where(abs(x - 192) - 64 > abs(y - 128), y - 11, x - 3)
    right, down = x[:, :256] - 128, y[:, :256] - 128  # from the round rug's middle
    radius, degrees = np.hypot(right, down), np.degrees(np.arctan2(down, right))
    images = {
        "rug": carpet(rng, (256, 384), paint.from_edge((256, 384)), along, "#9c2c34", "#2c3866"),
        "round_rug": carpet(rng, (256, 256), 126 - radius, degrees * 1.8, "#385290", "#7c2430"),
        "coins": coins(rng),
        "boards": surfaces.planks(rng, (256, 192), 5, OAK),
        "timber": surfaces.timber(rng, (256, 64), OAK),
        "shaft": dressed(rng, (256, 128), [(-0.1, row / 6, 1.1, (row + 1) / 6) for row in range(6)]) * 1.2,
        "ashlar": dressed(rng, (320, 256), masonry.courses(rng, 11, 5)) * 1.15,
        "red_quilt": quilt(rng, RED),
        "blue_quilt": quilt(rng, BLUE),
        "spines": spines(rng),
        "arcade": arcade(rng),
        "barrel": decor.barrel(rng) * 1.1,
        "pages": pages(rng),
        "crate": decor.crate(rng) * 1.1,
        "shield": decor.shield(rng),
        "skull": decor.skull(rng),
        "wood": surfaces.planks(rng, SMALL, 5, OAK),
        "plain": surfaces.plain(rng, SMALL),
        "matte": surfaces.matte(rng, SMALL),
        "cloth": surfaces.woven(rng, paint.fill(SMALL, "#f0f0f0")),
    }
    patch = kit.atlas("furniture", (896, 1024), images)
    patch["coins"] = patch["coins"].with_material("coins", 0.15)
    return patch | kit.atlas("flames", (64, 64), {"flame": paint.gradient((64, 64), decor.FLAME)}, glows=True)
