"""For the pavements and squares of a city."""

from art.shapes import GOLDEN_ANGLE, Shape, join, lathe, sphere
from art.solids import block
from art.supplies.parts import capped, made_of, metal, wood

PANELS = 8  # of a parasol


def bed(width: float, depth: float) -> Shape:
    """Turf in a kerb."""
    return made_of("stone", block(width, 0.12, depth, 0.02)) + made_of(
        "leaf", block(width - 0.14, 0.135, depth - 0.14), 0.55
    )


def street_tree() -> Shape:
    trunk = lathe([(0.08, 0.1), (0.055, 0.3), (0.05, 1.1)], 6)
    crowns = (
        (0, 1.32, 0, 0.42, 0.85),
        (0.2, 1.1, 0.12, 0.26, 0.7),
        (-0.2, 1.16, -0.1, 0.27, 0.75),
        (0.03, 1.66, 0, 0.26, 1),
    )
    leaves = (made_of("leaf", sphere(radius, 7, 4, False).moved(x, y, z), shade) for x, y, z, radius, shade in crowns)
    return bed(0.56, 0.56) + wood(trunk, 0.6) + join(leaves)


def flower_bed() -> Shape:
    shrub = made_of("leaf", sphere(0.15, 6, 4, False).moved(y=0.22), 0.9)
    blossom = sphere(0.035, 5, 3, False).moved(0, 0.32, 0.09)
    plants = (
        (shrub + made_of(("cloth", "straw")[place % 2], blossom.around(3)))
        .turned(y=GOLDEN_ANGLE * place)
        .moved(0.27 * place)
        for place in (-1, 0, 1)
    )
    return bed(1.0, 0.46) + join(plants)


def bench() -> Shape:
    ends = block(0.05, 0.24, 0.28).moved(0.36).paired() + block(0.05, 0.5, 0.04).moved(0.36, 0, -0.14).paired()
    seat = join(block(0.9, 0.035, 0.085).moved(0, 0.24, z) for z in (-0.07, 0.025, 0.12))
    back = join(block(0.9, 0.08, 0.03).moved(0, y, -0.11) for y in (0.32, 0.42))
    return metal(ends) + wood(seat + back)


def cafe_table() -> Shape:
    """With its stools, under a striped parasol."""
    canopy = lathe([(0, 1.12), (0.58, 1.1), (0.6, 1.1), (0.6, 1.16), (0, 1.38)], PANELS)
    stripes = lathe([(0.605, 1.1), (0.605, 1.165), (0.42, 1.232)], PANELS)
    stool = (metal(capped(0.025, 0.25, 5)) + wood(capped(0.1, 0.04, 8).moved(y=0.25))).moved(z=0.44)
    table = metal(capped(0.018, 1.3, 5) + capped(0.12, 0.03)) + made_of("canvas", capped(0.28, 0.035).moved(y=0.42))
    return table + stool.around(4) + made_of("cloth", canopy) + made_of("canvas", stripes)


def fountain() -> Shape:
    basin = lathe([(0.95, 0), (0.95, 0.22), (0.8, 0.22), (0.8, 0.1)], 12)
    bowl = lathe([(0.2, 0.1), (0.1, 0.25), (0.1, 0.5), (0.42, 0.62), (0.42, 0.68), (0.34, 0.68)], 12)
    water = lathe([(0.8, 0.16), (0, 0.16)], 12) + lathe([(0.34, 0.665), (0, 0.665)], 12)
    jet = lathe([(0.05, 0.66), (0.04, 0.85), (0.13, 0.9), (0.09, 1.0), (0, 1.04)], 8)
    return made_of("stone", basin + bowl) + made_of("water", water + jet)
