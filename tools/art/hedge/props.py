"""The garden's ornaments."""

import numpy as np
from numpy.random import RandomState

from art import masonry, paint, surfaces
from art.hedge import plants
from art.hedge.grounds import PAVING
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Patches, Shape, box, disc, join, lathe, sphere

MARBLE, TERRACOTTA, IRON = "#fff6e4", "#d9794a", "#39424a"
LAMP_GLASS, LAMPLIGHT = ["#ffd070", "#fff6d8"], "#ffd08a"
CLEAR = 0.47  # how far from its cell's face a thing stands clear of a hedge


def bush(patch: Patch, radius: float) -> Shape:
    return sphere(radius, 9, 5).painted(patch).grounded(0.35)


def urn(patch: Patches) -> Shape:
    plinth = box(0.56, 0.12, 0.56) + box(0.42, 0.5, 0.42).moved(y=0.12) + box(0.52, 0.08, 0.52).moved(y=0.62)
    vase = lathe([(0.17, 0.7), (0.07, 0.82), (0.25, 0.98), (0.24, 1.16), (0.35, 1.26), (0, 1.26)], 8)
    flowers = bush(patch["blooms"], 0.37).scaled((1, 0.72, 1)).moved(y=1.4)
    return ((plinth + vase).painted(patch["plain"], MARBLE).grounded(0.6) + flowers).moved(z=CLEAR)


def topiary(patch: Patches) -> Shape:
    pot = lathe([(0.2, 0), (0.29, 0.4), (0.33, 0.4), (0.33, 0.5), (0, 0.46)], 8).painted(patch["plain"], TERRACOTTA)
    trunk = lathe([(0.04, 0.45), (0.03, 1.5)], 4).painted(patch["plain"], "#7a5634")
    crowns = bush(patch["leaves"], 0.33).moved(y=1.0) + bush(patch["leaves"], 0.22).moved(y=1.62)
    return (pot.grounded(0.55) + trunk + crowns).moved(z=CLEAR + 0.05)


def lantern(patch: Patches) -> Shape:
    post = lathe([(0.14, 0), (0.12, 0.25), (0.05, 0.4), (0.035, 1.85), (0.14, 1.96), (0, 1.96)], 6)
    roof = lathe([(0, 2.3), (0.27, 2.3), (0.06, 2.5), (0, 2.64)], 4)
    bars = lathe([(0.016, 0), (0.016, 0.36)], 3).turned(z=-10).moved(0.13, 1.95).turned(y=45).around(4)
    glass = lathe([(0.12, 1.96), (0.18, 2.3)], 4).painted(patch["lamp"])
    return ((post + roof + bars).painted(patch["plain"], IRON) + glass).moved(z=CLEAR - 0.05)


def bench(patch: Patches) -> Shape:
    seat = join(box(1.7, 0.05, 0.14).moved(0, 0.48, z) for z in (-0.14, 0.03, 0.2))
    back = join(box(1.7, 0.14, 0.04).moved(0, y, -0.25) for y in (0.66, 0.86))
    end = box(0.07, 1.04, 0.07).moved(z=-0.3) + box(0.07, 0.7, 0.07).moved(z=0.24) + box(0.08, 0.05, 0.6).moved(y=0.7)
    frame = (end.moved(-0.78) + end.moved(0.78)).painted(patch["plain"], IRON)
    return ((seat + back).painted(patch["plain"], "#c98f52") + frame).grounded(0.6).moved(z=-0.85)


def fountain(patch: Patches) -> Shape:
    basin = lathe([(0.66, 0), (0.62, 0.32), (0.72, 0.42), (0.58, 0.44), (0.56, 0.3)], 8)
    stem = lathe([(0.16, 0.3), (0.08, 0.9), (0.38, 1.1), (0.33, 1.11)], 8)
    finial = lathe([(0.05, 1.1), (0.13, 1.3), (0, 1.56)], 6)
    water = (disc(0.58, 8).moved(y=0.35) + disc(0.34, 8).moved(y=1.11)).painted(patch["water"])
    return ((basin + stem + finial).painted(patch["plain"], MARBLE).grounded(0.6) + water).moved(z=-0.7)


def compass(rng: RandomState) -> Array:
    size = (256, 256)
    x, y = paint.pixels(size)
    image, _ = masonry.stonework(rng, size, masonry.paving("ab cd"), PAVING, "#8a8068", bevel=3, joint=1, wear=0.6)
    image = paint.inlay(image, paint.step(6, 5, abs(np.hypot(x - 128, y - 128) - 104)), TERRACOTTA, 1)
    return paint.inlay(image, paint.strokes(size, [paint.star(128, 128, [94, 24, 60, 24], 4)]), "#3f8c9c", 1.5)


def pictures(rng: RandomState) -> dict[str, Array]:
    leaves = plants.foliage(rng, (128, 256), plants.BOX[2:], 5)
    x, y = paint.pixels((128, 256))
    stripes = np.array(
        [paint.rgb(color) for color in ("#e8483c", "#fff8ec", "#2f86dc", "#fff8ec", "#ffc832", "#fff8ec")]
    )
    water = surfaces.water(rng, (128, 128), 6)
    return {
        "compass": compass(rng),
        "leaves": leaves,
        "blooms": plants.flowering(rng, leaves, plants.ROSES, 60, 8, spread=24),
        "ball": paint.mix(stripes[(x * 6 // 256).astype(int)], "#fff8ec", paint.step(52, 53, abs(y - 64))),
        "plain": surfaces.plain(rng, (128, 128)),
        "water": water,
    }


def build(kit: Kit, rng: RandomState) -> None:
    patch = kit.atlas("ornaments", (512, 512), pictures(rng))
    patch |= kit.atlas("lights", (64, 64), {"lamp": paint.gradient((64, 64), LAMP_GLASS)}, glows=True)
    kit.add("prop", "urn", urn(patch), on="wall", chance=0.055)
    kit.add("prop", "topiary", topiary(patch), on="wall", chance=0.055)
    glimmer = {"light": LAMPLIGHT, "light_strength": 0.35, "light_reach": 1.2}
    kit.add("prop", "lantern", lantern(patch), on="wall", chance=0.04, **glimmer)
    kit.add("prop", "bench", bench(patch), on="dead_end", chance=0.45)
    kit.add("prop", "fountain", fountain(patch), on="dead_end", chance=0.45)

    kerb = lathe([(1.16, 0), (1.12, 0.08), (1.04, 0.08)], 12).painted(patch["plain"], MARBLE)
    kit.add("destination", "compass", kerb + disc(1.04, 12).moved(y=0.08).painted(patch["compass"]))
    kit.add("ball", "striped", sphere(0.5, 18, 9).painted(patch["ball"]))
