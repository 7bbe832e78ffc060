"""The garden's hedges and paths."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from art import masonry, paint
from art.hedge import plants
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Shape, card, join, sheet, tile

CELL, HEIGHT = 3.0, 3.0
HALF = CELL / 2
FACE = (512, 512)
PAVING = ["#c9bfae", "#ddd2bb", "#bdb8ae"]


def hedge_points(rng: RandomState) -> Array:
    """(rings, 16 around, 3). The hedge swells past its cell, so that neighbours grow into one another."""
    across = np.array([-0.9, -0.33, 0.33, 0.9])
    outline = np.concatenate([(across + 1j) * (-1j) ** turn for turn in range(4)])
    rings = []
    for out, y in ((0.1, 0), (0.2, 0.7), (0.2, 1.7), (0.2, HEIGHT - 0.3), (0.03, HEIGHT)):
        ring = outline * (HALF + out + rng.uniform(-0.07, 0.07, 16))
        rings.append(np.c_[ring.real, y + rng.uniform(-0.02, 0.1, 16) * (y > 0), ring.imag])
    return np.array(rings)


def hedge(rng: RandomState, side: Patch, top: Patch, sprig: Patch) -> Shape:
    points = hedge_points(rng)
    faces = [sheet(points.take(range(start, start + 5), axis=1, mode="wrap"), smooth=True) for start in range(0, 16, 4)]
    faces = [
        face.turned(y=-90 * turn).projected((-HALF - 0.1, HEIGHT + 0.1, HALF + 0.3, 0)).turned(y=90 * turn)
        for turn, face in enumerate(faces)
    ]
    body = join(faces).painted(side).shaded(lambda x, y, z: np.interp(y, [0, 0.7, HEIGHT], [0.4, 0.72, 1]))
    rim = points[-1].take(range(17), axis=0, mode="wrap")
    lid = sheet([rim, [(0, HEIGHT + 0.12, 0)] * 17], smooth=True).projected((-1.62, -1.62, 1.62, 1.62), "xz")

    def shoot(width: float, lean: float) -> Shape:
        blade = card(width, 0.55).turned(x=lean)
        return replace(blade, normals=np.zeros_like(blade.normals) + np.array([0, 0.8, 0.6]))  # lit as the hedge is

    shoots = []
    for turn in range(4):
        fringe = [
            shoot(1.5, rng.uniform(5, 25)).moved(x, HEIGHT - rng.uniform(0.1, 0.22), HALF + 0.04) for x in (-1, 0, 1)
        ]
        corner = [shoot(1.5, 0).turned(z=-90).moved(2.17, y).turned(y=-45) for y in (0.9, 2.1)]
        shoots.append(join(fringe + corner).turned(y=90 * turn))
    return body + lid.painted(top) + join(shoots).painted(sprig)


def paths(rng: RandomState) -> dict[str, Array]:
    """Every tile is plain gravel at its edges, so that any two meet."""
    gravel, lawn = plants.gravel(rng, FACE), plants.lawn(rng, FACE)
    x, y = paint.pixels(FACE)
    margin = paint.inside_box(x, y, (0, 0, *FACE), 120)
    corner = np.hypot(256 - abs(x - 256), 256 - abs(y - 256))

    def grown(image: Array, depth: Array) -> Array:
        edge = np.maximum(depth, 95 - corner) + 11 * paint.clouds(rng, FACE, 14) + 5 * paint.noise(rng, FACE, 1.3)
        return paint.mix(paint.shade(image, -0.2 * paint.step(-22, 2, edge)), lawn, paint.step(-3, 3, edge))

    def paved(ground: Array, stones: list[masonry.Box]) -> Array:
        image, inside = masonry.stonework(rng, FACE, stones, PAVING, "#7a7458", bevel=5, joint=5, wear=1.5, cracked=5)
        return paint.mix(paint.shade(ground, -0.3 * paint.step(-7, 1, inside)), image, paint.step(-0.5, 1, inside))

    steps = [tuple(0.14 + 0.72 * np.array(stone)) for stone in masonry.paving("aabbc aadec fgdeh fgiih jjiik")]
    return {
        "gravel": grown(gravel, margin - 999),
        "worn": grown(gravel, 40 * paint.noise(rng, FACE, 30) - 30 - 70 * paint.step(110, 0, margin)),
        "paved": paved(grown(gravel, margin - 55), steps),
        "daisies": plants.flowering(
            rng, grown(gravel, np.minimum(margin - 70, 30 + 45 * paint.noise(rng, FACE, 30))), plants.DAISIES, 9, 5
        ),
    }


def build(kit: Kit, rng: RandomState) -> dict[str, Patch]:
    box, yew = plants.foliage(rng, FACE, plants.BOX), plants.foliage(rng, FACE, plants.YEW, 8)
    sides = {"box": box, "yew": yew, "rose": plants.flowering(rng, box, plants.ROSES, 13, 10)}
    patch = kit.atlas("hedges", (1024, 1024), sides | {"top": plants.foliage(rng, FACE, plants.BOX[1:4]) * 0.9})
    tufts = {
        "grass": plants.tuft(rng),
        "daisies": plants.tuft(rng, plants.DAISIES),
        "lavender": plants.tuft(rng, plants.LAVENDER),
        "poppies": plants.tuft(rng, ["#f0402c", "#ff8a3c"]),
    }
    patch |= kit.atlas("shoots", (256, 512), {"sprig": plants.sprig(rng, plants.BOX)} | tufts)
    for name, weight in (("box", 5), ("yew", 3), ("rose", 2)):
        kit.add("wall", name, hedge(rng, patch[name], patch["top"], patch["sprig"]), weight=weight, rotate="quarter")
    for (name, path), weight in zip(kit.atlas("paths", (1024, 1024), paths(rng)).items(), (5, 3, 2, 1), strict=True):
        kit.add("floor", name, tile(CELL).painted(path), weight=weight, rotate="quarter")
    return patch
