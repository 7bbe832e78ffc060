"""What all supplies are made of. A unit is a person's height."""

import numpy as np

from art.shapes import Material, Patch, Shape, lathe

SIDES = 10


def made_of(name: str, shape: Shape, shade: float = 1.0) -> Shape:
    """`name` is that of a colour in [supplies]."""
    return shape.painted(Patch(Material(name), (0, 0), (0, 0))).shaded(lambda x, y, z: np.full_like(x, shade))


def wood(shape: Shape, shade: float = 1.0) -> Shape:
    return made_of("wood", shape, shade)


def metal(shape: Shape) -> Shape:
    return made_of("metal", shape)


def capped(radius: float, height: float, sides: int = SIDES) -> Shape:
    """A cylinder with both ends shut. Unlike `drum`, it is faceted."""
    return lathe([(0, 0), (radius, 0), (radius, height), (0, height)], sides)
