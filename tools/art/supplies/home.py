"""Pictures, a clock, a plant and a lamp."""

import numpy as np

from art.shapes import Shape, join, lathe
from art.solids import arc, block, polygon
from art.supplies.parts import capped, made_of, metal, wood

BACKGROUND = [(0, 0), (1, 0), (1, 1), (0, 1)]


def framed(width: float, height: float, shapes: list[tuple[str, list[tuple[float, float]]]]) -> Shape:
    """A picture of flat shapes, one before another. Their points are shares of its width and height."""
    inner = np.array([width, height]) - 0.07
    layers = (
        made_of(name, polygon((np.array(outline) - 0.5) * inner).moved(0, height / 2, 0.016 + 0.002 * number))
        for number, (name, outline) in enumerate(shapes)
    )
    return (wood(block(width, height, 0.03), 0.6) + join(layers)).moved(y=1.22 - height / 2)  # where it is to hang


def circle(x: float, y: float, radius: float, aspect: float) -> list[tuple[float, float]]:
    return [(x + across / aspect, y + up) for across, up, _ in arc(radius, 0, 330, 11)]


def landscape() -> Shape:
    hills = [(0, 0), (1, 0), (1, 0.3), (0.72, 0.58), (0.52, 0.38), (0.28, 0.72), (0, 0.34)]
    shore = [(0, 0), (1, 0), (1, 0.12), (0, 0.24)]
    return framed(
        0.62,
        0.42,
        [("water", BACKGROUND), ("straw", circle(0.8, 0.76, 0.13, 1.57)), ("leaf", hills), ("canvas", shore)],
    )


def poster() -> Shape:
    band = [(0.15, 0.1), (0.85, 0.1), (0.85, 0.18), (0.15, 0.18)]
    peak = [(0.1, 0.26), (0.74, 0.26), (0.42, 0.62)]
    return framed(
        0.34,
        0.46,
        [("canvas", BACKGROUND), ("cloth", circle(0.56, 0.64, 0.23, 0.69)), ("metal", peak), ("straw", band)],
    )


def still_life() -> Shape:
    bowl = [(0.36, 0.14), (0.64, 0.14), (0.84, 0.44), (0.16, 0.44)]
    fruit = [
        (name, circle(x, y, 0.14, 1))
        for name, x, y in (("leaf", 0.5, 0.64), ("cloth", 0.36, 0.5), ("straw", 0.64, 0.5))
    ]
    return framed(0.38, 0.38, [("metal", BACKGROUND), *fruit, ("canvas", bowl)])


def seascape() -> Shape:
    sea = [(0, 0), (1, 0), (1, 0.32), (0, 0.32)]
    boat = [(0.36, 0.2), (0.62, 0.2), (0.7, 0.33), (0.28, 0.33)]
    mainsail, jib = [(0.5, 0.37), (0.68, 0.37), (0.5, 0.88)], [(0.33, 0.37), (0.47, 0.37), (0.47, 0.74)]
    return framed(
        0.56, 0.4, [("canvas", BACKGROUND), ("water", sea), ("wood", boat), ("cloth", mainsail), ("straw", jib)]
    )


def triptych() -> Shape:
    """Three small prints in a row."""
    motifs = (
        ("cloth", circle(0.5, 0.5, 0.26, 0.75)),
        ("leaf", [(0.16, 0.22), (0.84, 0.22), (0.5, 0.8)]),
        ("water", [(0.5, 0.18), (0.84, 0.5), (0.5, 0.82), (0.16, 0.5)]),
    )
    return join(
        framed(0.22, 0.28, [("canvas", BACKGROUND), motif]).moved(0.27 * (number - 1), -0.08)
        for number, motif in enumerate(motifs)
    )


def clock() -> Shape:
    hands = block(0.014, 0.09, 0.006).turned(z=-55) + block(0.018, 0.065, 0.006).turned(z=60)
    marks = join(block(0.012, 0.022, 0.006).moved(y=0.085).turned(z=90 * hour) for hour in range(4))
    body = made_of("cloth", capped(0.14, 0.035, 16)) + made_of("canvas", capped(0.118, 0.04, 16))
    return (body.turned(x=90) + made_of("metal", (hands + marks).moved(z=0.042), 0.3)).moved(y=1.12)


def potted_plant() -> Shape:
    pot = lathe([(0, 0), (0.1, 0), (0.135, 0.22), (0.15, 0.22), (0.15, 0.27), (0.12, 0.27), (0, 0.24)], 8)
    leaf = lathe([(0, 0), (0.045, 0.3), (0, 0.62)], 4).scaled((1, 1, 0.4))
    leaves = leaf.scaled(1.1) + leaf.turned(x=16).around(5) + leaf.scaled(0.66).turned(x=30, y=36).around(5)
    return wood(pot) + made_of("leaf", leaves.moved(y=0.22))


def wall_lamp() -> Shape:
    shade = lathe([(0, 0.06), (0.085, 0.06), (0.055, 0.2), (0, 0.2)], 8).moved(z=0.1)
    bracket = (
        block(0.07, 0.12, 0.02).moved(0, -0.04, 0.01)
        + block(0.02, 0.02, 0.1).moved(z=0.06)
        + block(0.02, 0.06, 0.02).moved(z=0.1)
    )
    return made_of("glow", shade) + metal(bracket)
