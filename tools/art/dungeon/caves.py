"""Natural rock, for levels that were not built."""

import numpy as np
from numpy.random import RandomState

from art import paint, surfaces
from art.dungeon.building import CELL, HALF, HEIGHT, MOSS
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Patches, Shape, join, sheet, square_outline, tile
from art.solids import boulder, tube

ROCK = ["#646a76", "#868886", "#a29a8a", "#b8b09a"]
EARTH = ["#666058", "#807668", "#968a76"]
BULGE = 0.29  # the most that a wall stands out of its cell
SIZE = (512, 512)


def wall_points(rng: RandomState) -> Array:
    """(rings, 24 around, 3). It spreads at the foot and overhangs at the top, as if worn away by water."""
    rings, ribs = [], rng.uniform(-0.13, 0.13, (4, 5))
    for y, out in (
        (0, 0.24),
        (0.45, 0.08),
        (1.1, -0.08),
        (1.75, -0.12),
        (2.4, -0.02),
        (3.0, 0.18),
        (HEIGHT + 0.1, 0.2),
    ):
        along = np.linspace(-1.2, 1.2, 5) + rng.uniform(-1, 1, (4, 5)) * (0.06, 0.2, 0.2, 0.2, 0.06)
        # Next to a corner it must reach the cell's face, or two neighbours would leave a slit between them.
        outs = (out + ribs + rng.uniform(-0.13, 0.13, (4, 5))).clip((0.03, -0.3, -0.3, -0.3, 0.03), BULGE)
        corners = HALF - 0.08 + 0.55 * out + rng.uniform(-0.01, 0.05, (4, 1))
        x, z = square_outline(np.dstack([np.hstack([along, corners]), np.hstack([HALF + outs, corners])])).T
        rings.append(np.c_[x, y + rng.uniform(-0.2, 0.2, 24) * (0 < y < HEIGHT), z])
    return np.array(rings)


def wall(rng: RandomState, face: Patch, top: Patch) -> Shape:
    points, reach = wall_points(rng), HALF + BULGE
    sides = []
    for quarter in range(4):
        side = sheet(points.take(range(6 * quarter - 1, 6 * quarter + 6), axis=1, mode="wrap")).turned(y=-90 * quarter)
        edge = reach if quarter % 2 else -reach
        sides.append(side.projected((edge, HEIGHT + 0.1, -edge, 0)).turned(y=90 * quarter))
    rim = points[-1].take(range(25), axis=0, mode="wrap")
    crown = rim[:-1] * (0.6, 1, 0.6) + rng.uniform((-0.1, 0.1, -0.1), (0.1, 0.25, 0.1), (24, 3))
    lid = sheet([rim, [*crown, crown[0]], [(0, HEIGHT + 0.3, 0)] * 25]).projected((-reach, -reach, reach, reach), "xz")
    return hewn(join(sides).painted(face)) + lid.painted(top)


def hewn(shape: Shape) -> Shape:
    """The more a face is turned upwards, the brighter. That shows the facets in light that has no direction."""
    return shape.shaded(lambda x, y, z: np.interp(shape.normals[..., 1], [-0.55, 0, 0.35], [0.42, 0.76, 1]))


def spike(rng: RandomState, radius: float, height: float, sides: int = 6) -> Shape:
    """A dripstone that stands on the origin."""
    fractions = np.array([0, 0.05, 0.2, 0.42, 0.55, 0.8, 1])  # of its height
    widths = np.array([1, 0.9, 0.62, 0.5, 0.33, 0.22, 0.04])
    path = np.c_[np.zeros(7), fractions * height, np.zeros(7)]
    path[2:, ::2] += rng.uniform(-0.09, 0.09, (5, 2)) * radius
    return tube(path, radius * widths, sides, smooth=False).turned(y=rng.uniform(0, 360)).boxed()


def ceiling(rng: RandomState, patch: Patches) -> Shape:
    """Its four edges are alike and level, so that it meets itself however it is turned."""
    x, z = np.meshgrid(np.linspace(-HALF, HALF, 7), np.linspace(-HALF, HALF, 7))
    points = np.stack([x, np.full((7, 7), -0.25), z], axis=-1)
    points[1:-1, 1:-1] += rng.uniform((-0.16, -0.26, -0.16), (0.16, 0.22, 0.16), (5, 5, 3))
    roof = sheet(points).projected((-HALF, -HALF, HALF, HALF), "xz").painted(patch["roof"])
    roof = roof.shaded(lambda x, y, z: np.interp(y, [-0.5, -0.05], [0.85, 0.4]))
    places = ((0.7, -0.5, 0.24, 1.0), (0.98, -0.2, 0.16, 0.7), (-0.6, 0.8, 0.2, 0.78))
    drips = [
        tube([(x, 0, z), (x, -0.5 * long, z), (x, -long, z)], (1.4 * wide, 0.5 * wide, 0.01), 5, smooth=False).boxed()
        for x, z, wide, long in places
    ]
    return roof + join(drips).painted(patch["stone"], "#c4c4c4")


def edged(image: Array) -> Array:
    """Faded to its mean colour at its edges, so that it meets itself however it is turned."""
    return paint.mix(image, image.mean(axis=(0, 1)), paint.step(26, 0, paint.from_edge(image.shape[:2])))


def ground(rng: RandomState, bare: float, damp: float) -> Array:
    """Earth, with rock showing through. Its edges are all earth, so that any two meet."""
    margin = paint.step(0, 110, paint.from_edge(SIZE, 200))
    image = paint.ramp(0.5 + 0.1 * margin * paint.clouds(rng, SIZE, 26) + 0.06 * paint.clouds(rng, SIZE, 3), EARTH)
    shelf = paint.noise(rng, SIZE, 34) + 0.15 * paint.clouds(rng, SIZE, 9) + bare - 3.2 * (1 - margin)
    image = paint.mix(
        paint.shade(image, -0.14 * paint.step(-0.5, 0.1, shelf)),
        0.86 * surfaces.crags(rng, SIZE, 24, ROCK),
        paint.step(0, 0.12, shelf),
    )
    image = paint.emboss(image, 2.5 * paint.step(-0.05, 0.25, shelf))
    moss = paint.clouds(rng, SIZE, 20) + 0.35 * paint.noise(rng, SIZE, 1.4) + damp - 3 * (1 - margin)
    image = paint.mix(image, paint.ramp(0.3 + 0.3 * moss, MOSS), 0.7 * paint.step(0, 0.5, moss))
    for y, x in rng.rand(420, 2) * SIZE:
        radius = 2 + min(rng.exponential(1.8), 9)
        surfaces.stamp(image, x, y, rng.uniform(0, np.pi), (radius, radius * 0.75), paint.ramp(rng.rand(), ROCK), 0.35)
    return image


def build(kit: Kit, rng: RandomState) -> None:
    images = {
        "face": surfaces.crags(rng, SIZE, 46, ROCK, flat=2.1),
        "roof": edged(surfaces.crags(rng, (256, 256), 22, ROCK)),
        "stone": surfaces.crags(rng, (256, 256), 12, ROCK, flat=2.5) * 1.05,
        "boulder": surfaces.crags(rng, (256, 256), 6, ROCK),
        "top": surfaces.crags(rng, (256, 256), 14, ROCK) * 1.1,
    }
    patch = kit.atlas("caves", (512, 1024), images)
    # On their own, or the paler pictures beside them would show as seams from afar.
    patch |= kit.atlas("cave_floors", (512, 1024), {"floor_a": ground(rng, -1, -2), "floor_b": ground(rng, 0.2, -1.3)})
    for letter in "abc":
        kit.add("wall", f"cave_wall_{letter}", wall(rng, patch["face"], patch["top"]), rotate="quarter", style="cave")
    for letter, weight in (("a", 4), ("b", 1)):
        kit.add(
            "floor",
            f"cave_floor_{letter}",
            tile(CELL).painted(patch[f"floor_{letter}"]),
            weight=weight,
            rotate="quarter",
            style="cave",
        )
    kit.add("ceiling", "cave_ceiling", ceiling(rng, patch), rotate="quarter", style="cave")

    rocks = {
        "stalagmite_tall": spike(rng, 0.5, 2.3, 7) + spike(rng, 0.3, 1.0).moved(0.42, 0, 0.2),
        "stalagmites": join(
            spike(rng, r, h).moved(x, 0, z)
            for r, h, x, z in (
                (0.36, 1.3, 0, -0.1),
                (0.27, 0.85, -0.42, 0.12),
                (0.24, 0.6, 0.36, 0.2),
                (0.15, 0.34, -0.05, 0.4),
            )
        ),
        "boulder_large": boulder(rng, 1.7, 1.15, 1.35, 9, 6) + boulder(rng, 0.7, 0.45, 0.6, 6, 4).moved(0.7, 0, 0.5),
        "boulders_small": join(
            boulder(rng, s, 0.6 * s, 0.85 * s, 6, 4).moved(x, 0, z)
            for s, x, z in ((0.8, 0, 0), (0.5, 0.55, 0.2), (0.34, -0.35, 0.42), (0.22, 0.15, 0.55))
        ),
    }
    for name, shape in rocks.items():
        kit.furnish("rock", name, shape.painted(patch["boulder" if "boulder" in name else "stone"]))
