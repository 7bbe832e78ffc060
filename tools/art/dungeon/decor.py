"""The pictures on the dungeon's props."""

import numpy as np
from numpy.random import RandomState

from art import masonry, paint, surfaces
from art.dungeon.building import DRESSED, MORTAR, dressed
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches

OAK = ["#5c4028", "#94704a", "#bc9a68"]
GOLD, IRON = "#e8b84e", "#4c525e"
FLAME = ["#ff6a18", "#ffb030", "#ffe878", "#fffce0"]
SMALL = (128, 128)


def barrel(rng: RandomState) -> Array:
    size = (128, 256)
    _, y = paint.pixels(size)
    hoops = paint.step(7, 6, np.minimum(abs(y - 24), abs(y - 104)))
    image = paint.inlay(surfaces.planks(rng, size, 14, OAK), hoops, IRON)
    return surfaces.studs(image, [(x, y) for x in range(12, 256, 26) for y in (24, 104)], 2.2, "#9aa0ac")


def crate(rng: RandomState) -> Array:
    x, y = paint.pixels(SMALL)
    image = surfaces.planks(rng, SMALL, 5, OAK) * 0.85
    timber = surfaces.planks(rng, SMALL, 1, OAK[1:])
    for mask in (paint.step(12, 11, abs(x - y)), paint.step(17, 16, paint.from_edge(SMALL))):
        image = paint.inlay(paint.shade(image, -0.6 * paint.blur(mask, 4)), mask, timber)
    return surfaces.studs(image, [(x, y) for x in (9, 119) for y in (9, 64, 119)], 3, IRON)


def banner(rng: RandomState, colors: list[str], emblem: list[Array]) -> Array:
    size = (256, 128)
    x, y = paint.pixels(size)
    inside = np.minimum(paint.inside_box(x, y, (0, 14, 128, 256)), 0.8 * (256 - y - 0.62 * abs(x - 64)))
    trim = np.maximum(paint.step(3.2, 2.2, abs(inside - 10)), paint.strokes(size, emblem))
    image = paint.inlay(paint.gradient(size, colors), trim, paint.gradient(size, ["#f6d474", "#c98f30"]), 1)
    return paint.shade(image, 0.06 * paint.noise(rng, size, (60, 4)) + 0.025 * paint.noise(rng, size, 0.6))


def gate(rng: RandomState) -> Array:
    """Iron bars before a dark cell."""
    size = (256, 256)
    bars = [[(x, 0), (x, 256)] for x in range(18, 256, 44)]
    image = paint.gradient(size, ["#020306", "#05070c", "#0a0e16", "#20262e"])
    image = paint.inlay(image, paint.strokes(size, bars, 10), surfaces.plain(rng, size, "#6c727c"), 4)
    image = paint.inlay(image, paint.strokes(size, [[(0, y), (256, y)] for y in (80, 200)], 10), "#686058")
    return surfaces.studs(image, [(x, y) for x in range(18, 256, 44) for y in (80, 200)], 3, "#a8acb4")


def shield(rng: RandomState) -> Array:
    x, y = paint.pixels(SMALL)
    radius = np.hypot(x - 64, y - 64)
    quarters = np.where(((x < 64) ^ (y < 64))[..., None], paint.rgb("#a82c2c"), paint.rgb("#e4d6b4"))
    image = surfaces.planks(rng, SMALL, 6, ["#b0b0b0", "#ffffff"]) * quarters
    image = paint.inlay(image, np.maximum(paint.step(52, 53, radius), paint.step(17, 16, radius)), "#7c828e", 4)
    return surfaces.studs(image, paint.star(64, 64, [57], 10).tolist(), 2.5, "#c4c8d0")


def skull(rng: RandomState) -> Array:
    eyes = [paint.star(x, 62, [19], 7) for x in (38, 90)]
    holes = paint.strokes(SMALL, [*eyes, paint.star(64, 90, [11], 3)])
    teeth = paint.strokes(SMALL, [[(x, 108), (x, 128)] for x in range(40, 100, 12)], 3)
    return paint.inlay(surfaces.plain(rng, SMALL, "#f0e6c8"), np.maximum(holes, teeth), "#241c1c", -3)


def seal(rng: RandomState) -> Array:
    size = (256, 256)
    x, y = paint.pixels(size)
    radius = np.hypot(x - 128, y - 128)
    image, _ = masonry.stonework(rng, size, masonry.paving("ab cd"), DRESSED, MORTAR, bevel=3, joint=1, wear=0.6)
    image = paint.inlay(image, paint.step(99, 98, radius), surfaces.plain(rng, size, "#39456b"), -3)
    rings = paint.step(3.2, 2.2, np.minimum(abs(radius - 100), abs(radius - 84)))
    return paint.inlay(image, np.maximum(rings, paint.strokes(size, [paint.star(128, 128, [80, 20, 52, 20], 4)])), GOLD)


def orb(rng: RandomState) -> Array:
    size = (128, 256)
    towards = abs(paint.directions(size))
    image = paint.inlay(surfaces.plain(rng, size, "#c23a34"), paint.step(0.13, 0.11, towards.min(axis=-1)), GOLD)
    return paint.inlay(image, paint.step(0.95, 0.96, towards.max(axis=-1)), "#f4ead0")


def patches(kit: Kit, rng: RandomState) -> Patches:
    half = np.c_[(6, 6, 14, 14, 24, 24, 16, 18, 27, 7, 7, 0), (0, 6, 6, 0, 0, 20, 28, 72, 82, 82, 58, 52)]  # x, y
    tower = np.concatenate([half, half[::-1] * (-1, 1)]) + np.array([64, 74])
    images = {
        "red": banner(rng, ["#b02c34", "#7c1a2a"], [paint.star(64, 112, [44, 17, 30, 17], 4)]),
        "blue": banner(rng, ["#2f58a8", "#22336e"], [tower]),
        "seal": seal(rng),
        "gate": gate(rng),
        "barrel": barrel(rng),
        "orb": orb(rng),
        "arch": dressed(rng, (64, 512), masonry.courses(rng, 1, 12)),
        "crate": crate(rng),
        "shield": shield(rng),
        "skull": skull(rng),
        "wood": surfaces.planks(rng, SMALL, 5, OAK),
        "plain": surfaces.plain(rng, SMALL),
        "coins": surfaces.studs(paint.fill(SMALL, "#a87420"), (rng.rand(260, 2) * 128).tolist(), 4.5, "#ffd65c"),
    }
    lights = {
        "flame": paint.gradient((64, 64), FLAME),
        "crystal": paint.gradient((64, 64), ["#d8ffff", "#4fdcf0", "#1c86c8", "#173c84"]),
    }
    lights["crystal"] = paint.shade(lights["crystal"], -0.16 * (paint.pixels((64, 64))[0] // 12.8 % 3))
    return kit.atlas("props", (512, 1024), images) | kit.atlas("lights", (64, 128), lights, glows=True)
