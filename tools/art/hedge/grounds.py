"""The garden's hedges and paths."""

import numpy as np
from numpy.random import RandomState

from art import masonry, paint
from art.hedge import plants
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Patches, Shape, card, join, on_each_side, sheet, square_outline, strewn, tile

CELL, HEIGHT = 3.0, 2.7
HALF = CELL / 2
FACE = (512, 512)
PAVING = ["#b5ac9c", "#c8bda8", "#aaa69e"]


def hedge_points(rng: RandomState) -> Array:
    """(rings, 16 around, 3). The hedge swells past its cell, so that neighbours grow into one another."""
    front = np.array([(-0.975, 0.975), (-0.5, 1), (0, 1), (0.5, 1)])
    outline = square_outline([front] * 4)
    rings = []
    for out, y in ((0.1, 0), (0.14, 0.6), (0.14, 1.5), (0.14, HEIGHT - 0.25), (0.04, HEIGHT)):
        x, z = outline.T * (HALF + out + rng.uniform(-0.06, 0.06, 16))
        rings.append(np.c_[x, y + rng.uniform(-0.02, 0.1, 16) * (y > 0), z])
    return np.array(rings)


def shoots(rng: RandomState, patch: Patches) -> Shape:
    """What breaks up the outline of a hedge's front: sprigs on its top and corner, and grass at its foot."""

    def sprig(width: float, lean: float, roll: float = 0) -> Shape:
        return card(width, 0.4 * width).turned(x=lean, z=roll).facing((0, 0.5, 1)).painted(patch["sprig"])

    top = [sprig(1.2, rng.uniform(10, 35)).moved(x, HEIGHT - rng.uniform(0.1, 0.2), HALF) for x in (-1, 0, 1)]
    fins = [sprig(1.0, 0, rng.uniform(-85, -60)).turned(y=rng.uniform(-30, 30)).moved(2.14, y) for y in (0.7, 1.4, 2.1)]
    # It slopes, so that the verges of two hedges cross without flicker.
    edge = [(-HALF, 0.01, HALF + 0.65), (HALF, 0.01, HALF + 0.65), (HALF + 0.65, 0.01, HALF)]
    verge = sheet([edge[:2], [(-HALF, 0.1, HALF), (HALF, 0.1, HALF)]]) + sheet([edge[1:], [(HALF, 0.1, HALF)] * 2])
    return join([*top, join(fins).turned(y=-45), verge.painted(patch["verge"])])


def tuft(patch: Patch, size: float) -> Shape:
    """Two crossed cards, lit like the ground that they stand on."""
    return (card(size, size) + card(size, size).turned(y=90)).facing((0, 1, 0)).painted(patch)


def border(rng: RandomState, patch: Patches, plant: str) -> Shape:
    """Tufts along the foot of a hedge's front."""
    count, size = (3, 0.46) if plant == "grass" else (7, 0.62)
    cross = tuft(patch[plant], size)
    return strewn(rng, [cross.scaled(rng.uniform(0.7, 1.15)) for _ in range(count)], 1.2, 0.07).moved(z=HALF + 0.28)


def hedge(rng: RandomState, patch: Patches, name: str, borders: list[str]) -> Shape:
    points = hedge_points(rng)
    faces = [sheet(points.take(range(start, start + 5), axis=1, mode="wrap"), smooth=True) for start in range(0, 16, 4)]
    body = join(faces).painted(patch[name]).shaded(lambda x, y, z: np.interp(y, [0, 0.7, HEIGHT], [0.5, 0.8, 1]))
    rim = points[-1].take(range(17), axis=0, mode="wrap")
    lid = sheet([rim, [(0, HEIGHT + 0.12, 0)] * 17], smooth=True).projected((-1.62, -1.62, 1.62, 1.62), "xz")
    fronts = on_each_side(shoots(rng, patch) + border(rng, patch, plant) for plant in borders)
    return body + lid.painted(patch["top"]) + fronts


def paths(rng: RandomState) -> dict[str, Array]:
    """Every tile is plain gravel at its edges, so that any two meet."""
    gravel, lawn = plants.gravel(rng, FACE), plants.lawn(rng, FACE)
    margin = paint.from_edge(FACE, 120)

    def grown(image: Array, depth: Array) -> Array:
        edge = depth + 11 * paint.clouds(rng, FACE, 14) + 5 * paint.noise(rng, FACE, 1.3)
        return paint.mix(paint.shade(image, -0.2 * paint.step(-22, 2, edge)), lawn, paint.step(-3, 3, edge))

    def paved(ground: Array, stones: list[masonry.Box]) -> Array:
        image, inside = masonry.stonework(rng, FACE, stones, PAVING, "#7a7458", bevel=5, joint=5, wear=1.5, cracked=5)
        return paint.mix(paint.shade(ground, -0.3 * paint.step(-7, 1, inside)), image, paint.step(-0.5, 1, inside))

    steps = [tuple(0.14 + 0.72 * np.array(stone)) for stone in masonry.paving("aabbc aadec fgdeh fgiih jjiik")]
    meadow = grown(gravel, np.minimum(margin - 70, 30 + 45 * paint.noise(rng, FACE, 30)))
    return {
        "gravel": gravel,
        "worn": grown(gravel, 22 * paint.noise(rng, FACE, 14) - 32 - 50 * paint.step(110, 0, margin)),
        "paved": paved(grown(gravel, margin - 55), steps),
        "daisies": plants.flowering(rng, meadow, plants.DAISIES, 9, 5),
    }


def build(kit: Kit, rng: RandomState) -> None:
    box, yew = plants.foliage(rng, FACE, plants.BOX), plants.foliage(rng, FACE, plants.YEW, 8)
    sides = {"box": box, "yew": yew, "rose": plants.flowering(rng, box, plants.ROSES, 18, 11)}
    patch = kit.atlas("hedges", (1024, 1024), sides | {"top": plants.foliage(rng, FACE, plants.BOX, 11)})
    cutouts = {
        "sprig": plants.sprig(rng, plants.BOX),
        "verge": plants.verge(rng),
        "grass": plants.tuft(rng),
        "daisies": plants.tuft(rng, plants.DAISIES),
        "lavender": plants.tuft(rng, plants.LAVENDER),
        "poppies": plants.tuft(rng, plants.POPPIES),
    }
    patch |= kit.atlas("shoots", (512, 512), cutouts)
    for name, weight, borders in (
        ("box", 5, "daisies grass poppies grass"),
        ("yew", 3, "lavender grass lavender grass"),
        ("rose", 2, "grass daisies grass grass"),
    ):
        kit.add("wall", name, hedge(rng, patch, name, borders.split()), weight=weight, rotate="quarter")
    for (name, path), weight in zip(kit.atlas("paths", (1024, 1024), paths(rng)).items(), (6, 4, 3, 1), strict=True):
        kit.add("floor", name, tile(CELL).painted(path), weight=weight, rotate="quarter")
