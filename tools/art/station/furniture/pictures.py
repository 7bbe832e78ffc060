"""The pictures on the station's furniture."""

import numpy as np
from numpy.random import RandomState

from art import paint, surfaces
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Patches, Shape, card
from art.station import plating
from art.station.plating import (
    DARK,
    ORANGE,
    STEEL,
    TEAL,
    cargo_side,
    hazard,
    plate,
    scuffed,
    vent,
)

PALE = "#eef2fa"  # the furniture is paler than the walls, to stand out in their dim light
SMALL = (128, 128)
SIGNALS = ["#5cf0ff", "#ffa840", "#50f098", "#ff58b0", "#2c78b0"]


def decal(patch: Patch, width: float, height: float) -> Shape:
    """About the origin, and just clear of the plane z = 0."""
    return card(width, height).moved(0, -height / 2, 0.006).painted(patch)


def locker_door() -> Array:
    image = vent(plate(paint.fill((320, 128), DARK), (2, 2, 126, 318), PALE, 14), (26, 26, 102, 80), 10)
    image = plate(plate(image, (2, 104, 126, 124), ORANGE, 0, 1), (98, 146, 114, 200), DARK, 4, -2)
    return vent(plate(image, (20, 146, 76, 168), STEEL, 4, 1), (26, 256, 102, 298), 10)


def padding(rng: RandomState) -> Array:
    _, y = paint.pixels(SMALL)
    return paint.emboss(surfaces.matte(rng, SMALL), 0.5 * (16 - abs(y % 32 - 16)).clip(0, 5))


def mat() -> Array:
    image = plate(
        plate(paint.fill((192, 256), ORANGE), (7, 7, 249, 185), "#28405c", 22, 1), (26, 26, 230, 166), TEAL, 18, 1
    )
    x, y = paint.pixels((192, 256))
    orbit = paint.step(0.09, 0.05, abs(np.hypot((x - 128) / 72, (y - 96 + 0.3 * (x - 128)) / 18) - 1))
    return paint.mix(image, PALE, orbit + paint.step(34, 33, np.hypot(x - 128, y - 96)))


def buttons(rng: RandomState, size: paint.Size, pitch: tuple[int, int], lit: float) -> Array:
    """Rows of small lamps, `pitch` pixels apart (down, across), of which a share is `lit`."""
    x, y = paint.pixels(size)
    cells = (y // pitch[0]).astype(int), (x // pitch[1]).astype(int)
    colors = np.array([paint.rgb(color) for color in SIGNALS])[rng.randint(0, 5, size)[cells]]
    is_lamp = (abs(x % pitch[1] - pitch[1] / 2) < 0.32 * pitch[1]) & (
        abs(y % pitch[0] - pitch[0] / 2) < 0.22 * pitch[0]
    )
    return paint.mix(paint.fill(size, "#0c1424"), colors, is_lamp * np.where(rng.rand(*size)[cells] < lit, 1, 0.14))


def chart(rng: RandomState) -> Array:
    """A star and the orbits of its planets."""
    size = (192, 320)
    x, y = paint.pixels(size)
    reach = np.hypot(x - 160, (y - 96) * 1.8)
    image = paint.mix(paint.gradient(size, ["#0c2850", "#0a1430"]), "#2c78b0", 0.3 * ((x % 20 < 1) | (y % 20 < 1)))
    image = paint.mix(image, "#5cf0ff", paint.step(2.2, 0.8, abs(reach % 36 - 32)) * (reach < 150))
    image = paint.mix(image, "#ffd070", paint.step(17, 9, np.hypot(x - 160, y - 96)))
    for radius, color in zip((68, 104, 140), SIGNALS[1:], strict=False):
        angle = rng.uniform(0, 2 * np.pi)
        image = paint.mix(
            image, color, 7.5 - np.hypot(x - 160 - radius * np.cos(angle), y - 96 - radius * np.sin(angle) / 1.8)
        )
    return image


def snacks(rng: RandomState) -> Array:
    image = paint.gradient((192, 128), ["#c8f0ff", "#58a8d0"])
    for top in range(0, 192, 48):
        image[top + 42 : top + 48] = paint.rgb(DARK)
        for left in range(8, 120, 29):
            color, tall = [ORANGE, "#e83878", "#28b068", "#2858c8"][rng.randint(4)], rng.randint(6, 16)
            image = plate(image, (left, top + tall, left + 23, top + 42), color, 4, 1)
            image[top + 24 : top + 30, left + 3 : left + 20] = 1
    return image


def specimen(rng: RandomState) -> Array:
    """A jellyfish in green liquid. It goes twice round its tank."""
    size = (192, 128)
    x, y = paint.pixels(size)
    down = np.linspace(70, 165, 12)
    arms = paint.strokes(
        size, [np.c_[64 + 11 * arm + 6 * np.sin(down / 13 + 2 * arm), down] for arm in range(-2, 3)], 4
    )
    bell = paint.step(35, 33, np.hypot(x - 64, y - 68)) * (y < 74)
    image = paint.mix(
        paint.gradient(size, ["#a0ffc8", "#28c878", "#18a070", "#80ffb8"]), "#0c4850", 0.8 * np.maximum(arms, bell)
    )
    eyes = [paint.star(x, 56, [5], 8) for x in (52, 76)]
    bubbles = [paint.star(x, y, [rng.uniform(1.5, 3.5)], 8) for x, y in rng.rand(16, 2) * (128, 192)]
    return paint.mix(image, "#e0fff0", paint.strokes(size, eyes + bubbles))


def sleeper() -> Array:
    """A figure behind frosted glass."""
    size = (192, 64)
    limbs = [
        [(32 + side * x, y) for x, y in limb]
        for side in (-1, 1)
        for limb in ([(5, 54), (6, 110), (7, 176)], [(10, 52), (17, 58), (20, 110)])
    ]
    head, torso = paint.star(32, 30, [12], 10), [(20, 48), (44, 48), (40, 110), (24, 110)]
    figure = paint.strokes(size, limbs, 10) + paint.strokes(size, [head, torso])
    return paint.mix(
        paint.gradient(size, ["#d0f8ff", "#50c0f0", "#90e0ff"]), "#184878", 0.75 * paint.blur(figure.clip(0, 1), 1.6)
    )


def patches(kit: Kit, rng: RandomState) -> Patches:
    panel = plate(paint.fill(SMALL, STEEL), (2, 2, 126, 126), PALE, 10)
    metal = {
        "locker": locker_door(),
        "mat": mat(),
        "top": plate(
            plate(paint.fill((192, 128), PALE), (10, 10, 118, 182), "#d0d8e6", 12, -1), (60, 10, 68, 182), ORANGE, 0, 1
        ),
        "teal": cargo_side(256, TEAL, margin=6),
        "orange": cargo_side(128, ORANGE, margin=6),
        "panel": panel,
        "cupboard": vent(plate(panel, (36, 16, 92, 28), DARK, 4, -2), (30, 76, 98, 112), 9),
        "hazard": hazard((64, 256)),
    }
    images = {name: scuffed(rng, image) for name, image in metal.items()}
    images |= {"padding": padding(rng), "plain": surfaces.plain(rng, SMALL), "matte": surfaces.matte(rng, SMALL)}
    _, y = paint.pixels((64, 128))
    globe = paint.mix(
        paint.fill((64, 128), "#1878d0"), "#70f0ff", paint.step(0.2, 0.5, paint.clouds(rng, (64, 128), 6))
    )
    lights = {
        "chart": chart(rng),
        "snacks": snacks(rng),
        "sleeper": sleeper(),
        "specimen": specimen(rng),
        "servers": buttons(rng, (192, 128), (12, 10), 0.45),
        **plating.lights(rng),
        "keys": buttons(rng, (64, 256), (21, 16), 0.8),
        "globe": paint.shade(globe, -0.25 * (y // 2 % 2)),
    }
    return kit.atlas("furniture", (512, 768), images) | kit.atlas("screens", (512, 512), lights, glows=True)
