"""A table, and what is laid on it."""

from art.shapes import Shape, disc, join, lathe
from art.solids import block, prism, rod
from art.supplies.parts import capped, made_of, metal, wood


def table() -> Shape:
    top = join(
        wood(block(1.05, 0.05, 0.165, 0.008).moved(0, 0.43, 0.17 * row), 1 - 0.15 * (row % 2)) for row in (-1, 0, 1)
    )
    leg = prism(
        [(-0.21, 0), (0.21, 0), (0.08, 0.1), (0.08, 0.34), (0.21, 0.43), (-0.21, 0.43), (-0.08, 0.34), (-0.08, 0.1)],
        0.06,
    )
    return top + wood(leg.turned(y=90).moved(0.36).paired() + block(0.72, 0.06, 0.05).moved(y=0.18), 0.55)


def stool() -> Shape:
    return wood(capped(0.13, 0.05, 8).moved(y=0.23)) + wood(rod((0, 0, 0.11), (0, 0.24, 0.06), 0.028).around(3), 0.55)


def mug() -> Shape:
    cup = lathe([(0, 0), (0.042, 0), (0.036, 0.095), (0.028, 0.095), (0.028, 0.08)], 6)
    return metal(cup + block(0.03, 0.05, 0.014).moved(0.05, 0.025)) + made_of("straw", disc(0.03, 6).moved(y=0.085))


def jug() -> Shape:
    return made_of("cloth", lathe([(0, 0), (0.04, 0), (0.062, 0.07), (0.024, 0.15), (0.034, 0.19), (0, 0.18)], 7))


def dish() -> Shape:
    return made_of("canvas", lathe([(0, 0), (0.06, 0), (0.09, 0.018), (0.06, 0.01), (0, 0.01)], 8))


def apples() -> Shape:
    apple = made_of("cloth", lathe([(0, 0), (0.027, 0.012), (0.03, 0.035), (0, 0.05)], 5))
    return dish() + apple.moved(0, 0.01, 0.033).around(3) + made_of("leaf", apple).moved(y=0.045)


def bread() -> Shape:
    return dish() + made_of("straw", block(0.1, 0.05, 0.06, 0.018).moved(y=0.008).turned(y=25), 0.7)
