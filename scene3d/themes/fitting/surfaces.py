"""Walls and floors of one colour. A faint pattern lets the eye judge distance and speed on them."""

from functools import cache
from random import Random

import numpy as np

from scene3d.assets.mesh import Material, Picture, Texture
from scene3d.color import RGB, to_linear

WHITE = (1.0, 1.0, 1.0)
PIXELS = 256
PATCHES = 14  # on a floor tile
COURSES, BLOCKS = 4, 2  # on a square of wall
SHADES = 0.93, 1.0
JOINT = 0.9


def plain_surface(role: str, color: RGB) -> Material:
    red, green, blue = to_linear(color).tolist()
    return Material("plain", (red, green, blue, 1.0), Texture(_pattern(role == "wall")))


@cache
def _pattern(is_wall: bool) -> Picture:
    """It repeats without a seam."""
    chance, places = Random(1), (np.mgrid[:PIXELS, :PIXELS] + 0.5) / PIXELS
    shades = np.array([chance.uniform(*SHADES) for _ in range(max(PATCHES, COURSES * BLOCKS))])
    if is_wall:
        course, up = np.divmod(places[0] * COURSES, 1)
        block, along = np.divmod((places[1] * BLOCKS + course / 2) % BLOCKS, 1)
        grey = np.where((up < 0.04) | (along < 0.02), JOINT, shades[(course * BLOCKS + block).astype(int)] ** 0.5)
    else:
        middles = np.array([(chance.random(), chance.random()) for _ in range(PATCHES)])
        gaps = np.square((places - middles[..., None, None] + 0.5) % 1 - 0.5).sum(axis=1)
        grey = shades[gaps.argmin(axis=0)]
    pixels = np.full((PIXELS, PIXELS, 4), 255, np.uint8)
    pixels[..., :3] = np.rint(255 * grey)[..., None]
    return Picture("plain wall" if is_wall else "plain floor", pixels)
