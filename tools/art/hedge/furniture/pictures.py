"""The pictures on the garden's furniture."""

import numpy as np
from numpy.random import RandomState

from art import paint, surfaces
from art.dungeon.decor import FLAME, barrel
from art.hedge import plants
from art.hedge.props import LAMP_GLASS
from art.kit import Kit
from art.paint import Array, Size
from art.shapes import Patches

PINE = ["#946840", "#c89860", "#e8c488"]
BARK = ["#4c3828", "#7c5c3c", "#a48458"]
CHERRY = ["#c05c88", "#e484a8", "#f8acc4", "#ffd0dc", "#fff0f0"]
GRANITE = ["#8c9090", "#b0aea4", "#d0c8b4"]
CREAM, RED, BLUE, TEAL, BRASS = "#fff8ec", "#e0483c", "#3c80cc", "#4ea0ac", "#f0bc50"
SMALL, LARGE = (128, 128), (256, 256)


def stripes(rng: RandomState, size: Size, color: str, count: int) -> Array:
    x, _ = paint.pixels(size)
    return surfaces.woven(rng, paint.mix(paint.fill(size, CREAM), color, x * count // size[1] % 2 == 0))


def gingham(rng: RandomState) -> Array:
    x, y = paint.pixels(LARGE)
    return surfaces.woven(rng, paint.mix(paint.fill(LARGE, CREAM), RED, 0.48 * (x * 13 // 256 % 2 + y * 13 // 256 % 2)))


def wicker(rng: RandomState) -> Array:
    x, y = paint.pixels((64, 256))
    weave = np.sin(np.pi * (x / 12.8 + y // 8)) * np.sin(np.pi * (y % 8) / 8) ** 0.5
    return paint.ramp(0.55 + 0.4 * weave + 0.05 * paint.noise(rng, (64, 256), 2), PINE)


def heaped(rng: RandomState, colors: list[str], radius: float) -> Array:
    """Round fruit, seen from above."""
    image = paint.fill(SMALL, colors[0]) * 0.45
    x, y = paint.pixels(SMALL)
    places = np.mgrid[0 : 140 : 1.8 * radius, 0 : 140 : 1.8 * radius].reshape(2, -1).T
    for across, down in rng.permutation(places + rng.uniform(-0.4, 0.4, places.shape) * radius):
        lit = 1 - np.hypot(x - across + 0.3 * radius, y - down + 0.3 * radius) / (1.3 * radius)
        image = paint.mix(image, paint.ramp(lit, colors), radius - np.hypot(x - across, y - down))
    return image


def spray(rng: RandomState, colors: list[str]) -> Array:
    """A round clump of leaves, which frays at its edge."""
    image = plants.cutout(SMALL, colors[2])
    for depth in np.linspace(0, 1, 130):
        angle, reach = rng.uniform(0, 2 * np.pi), 52 * rng.rand() ** 0.6
        color = paint.ramp(0.32 + 0.4 * depth + rng.uniform(-0.1, 0.1), colors)
        surfaces.stamp(
            image, 64 + reach * np.cos(angle), 64 + reach * np.sin(angle), rng.normal(angle, 0.5), (8, 4.5), color, 0.18
        )
    return image


def patches(kit: Kit, rng: RandomState) -> Patches:
    leaves = plants.foliage(rng, (192, 384), plants.BOX, 4.5) * 1.15
    furrows = paint.noise(rng, (256, 128), (7, 1))
    water = surfaces.water(rng, SMALL, 5)
    images = {
        "gingham": gingham(rng),
        "boards": surfaces.planks(rng, (256, 192), 5, PINE),
        "timber": surfaces.timber(rng, (256, 64), PINE),
        "bark": paint.emboss(paint.ramp(0.55 + 0.16 * furrows, BARK), furrows),
        "granite": surfaces.crags(rng, LARGE, 6, GRANITE),
        "needles": plants.foliage(rng, (256, 256), plants.YEW, 3.5),
        "leaves": leaves,
        "cherry": plants.flowering(rng, plants.foliage(rng, (192, 384), CHERRY, 4.5), plants.DAISIES, 14, 5),
        "canvas": surfaces.woven(
            rng,
            paint.shade(paint.fill((192, 256), "#f4ecd8"), -0.15 * (abs(paint.pixels((192, 256))[0] % 64 - 32) > 30)),
        ),
        "roses": plants.flowering(rng, leaves[:, :256], plants.ROSES, 26, 6.5, spread=22),
        "red_stripes": stripes(rng, (128, 256), RED, 9),
        "blue_stripes": stripes(rng, (128, 256), BLUE, 9),
        "barrel": barrel(rng) * 1.25,
        "wicker": wicker(rng),
        "apples": heaped(rng, ["#8c1820", "#e03830", "#ff9c70"], 12),
        "oranges": heaped(rng, ["#b85410", "#ff9420", "#ffd470"], 11),
        "cabbages": heaped(rng, ["#2c6428", "#7cb848", "#d0ec90"], 19),
        "rings": surfaces.rings(rng, SMALL, PINE),
        "water": water,
        "plain": surfaces.plain(rng, SMALL),
        "matte": surfaces.matte(rng, SMALL),
    }
    cutouts = {
        "leaf_spray": spray(rng, plants.BOX),
        "cherry_spray": spray(rng, CHERRY),
        "daisies": plants.tuft(rng, plants.DAISIES),
        "lavender": plants.tuft(rng, plants.LAVENDER),
        "poppies": plants.tuft(rng, plants.POPPIES),
        "buttercups": plants.tuft(rng, ["#ffc820", "#ffe870"]),
    }
    lights = {"flame": paint.gradient((64, 64), FLAME), "lamp": paint.gradient((64, 64), LAMP_GLASS)}
    return (
        kit.atlas("furniture", (960, 1024), images)
        | kit.atlas("sprays", (256, 384), cutouts)
        | kit.atlas("flames", (64, 128), lights, glows=True)
    )
