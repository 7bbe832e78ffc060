"""Keys and coins, upright and about one unit high."""

import numpy as np
from numpy.typing import ArrayLike

from art import paint
from art.paint import Array
from art.shapes import Patch, Shape, lathe
from art.solids import prism, ring

GLEAM = 0.4  # of a coin, so that it shows in the dark
TEETH = [(0, 0.04), (0.26, 0.04), (0.26, 0.12), (0.16, 0.12), (0.16, 0.19), (0.26, 0.19), (0.26, 0.27), (0, 0.27)]


def tinted(shape: Shape, patch: Patch) -> Shape:
    """The engine paints a material of this name in the key's colour."""
    return shape.toplit().painted(patch.with_material("tint"))


def loop(radius: float, thickness: float = 0.055) -> Shape:
    return ring(radius, thickness, 10, 4)


def key(patch: Patch, bow: Shape, teeth: ArrayLike = TEETH) -> Shape:
    """`bow` is what it is held by, from y = 0.62 up."""
    collar = [(0.048, 0.48), (0.09, 0.51), (0.09, 0.55), (0.048, 0.58)]
    shank = lathe([(0, -0.03), (0.048, 0), *collar, (0.048, 0.64)], 6)
    return tinted(bow + shank + prism(teeth, 0.06), patch)


def coin_face(emblem: ArrayLike, colors: tuple[str, str] = ("#ffdc5c", "#d08a18")) -> Array:
    """128 pixels square: a bright rim and emblem on a darker field."""
    size = (128, 128)
    x, y = paint.pixels(size)
    raised = paint.step(49, 51, np.hypot(x - 64, y - 64)) + paint.strokes(size, [emblem])
    field = paint.shade(paint.fill(size, colors[1]), -0.45 * paint.blur(raised, 3))
    return paint.shade(paint.inlay(field, raised, colors[0], 3), 0.1 - 0.25 * y / 128)


def coin(face: Patch, sides: int = 14) -> Shape:
    half = lathe([(0.5, 0), (0.5, 0.05), (0.47, 0.075), (0.41, 0.075), (0.385, 0.045), (0, 0.045)], sides)
    front = half.turned(x=90).projected((-0.5, 0.5, 0.5, -0.5))
    return front.paired("z").toplit().painted(face.with_material("coin", GLEAM))
