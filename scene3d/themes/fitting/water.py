"""The ends of a brook, for a kit that has no models of them."""

from itertools import cycle
from math import cos, radians, sin

import numpy as np

from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.plain import PEBBLE, flat_ring, ring
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.solids import ball, solid
from scene3d.themes.fitting.surfaces import paint

# In cells.
MOUTH = 0.24  # the radius of a culvert
MOUTH_DEPTH = 0.14  # that it stands out, past the relief of a cliff


def waterfall(color: RGB, cell: float, height: float) -> Shape:
    """Over a wall of this height to the north of a cell: three streaks of water, and foam at their foot."""
    water, unit = to_linear(color), np.array([cell, height, cell])
    streaks = [
        solid(
            unit * (x - 0.07, -0.1, 0.38 - jut), unit * (x + 0.07, 1.03 + jut, 0.95), paint(water + pale * (1 - water))
        )
        for x, jut, pale in ((-0.14, 0.0, 0.1), (0.0, 0.025, 0.35), (0.14, 0.01, 0.0))
    ]
    foam = paint(water + 0.8 * (1 - water), "foam")
    bubbles = ((-0.18, 0.35, 0.07), (-0.07, 0.31, 0.09), (0.06, 0.33, 0.1), (0.18, 0.34, 0.07), (0.0, 0.2, 0.05))
    return Shape.joined(
        *streaks, *(ball(size * cell, foam).moved((x * cell, -0.03 * cell, z * cell)) for x, z, size in bubbles)
    )


def spring(color: RGB, cell: float) -> Shape:
    """A pool among stones, whose water runs off to the south, as far as a waterfall's lip."""
    water, stone, depth = paint(to_linear(color)), paint(PEBBLE, "pebble"), 0.035
    pool = flat_ring(0.33, 0, depth, water, sides=10)
    parts = [pool.moved((0, 0, 0.03)), solid((-0.2, 0, -0.5), (0.2, 0.95 * depth, 0), water)]
    for angle, size in zip(range(-128, 129, 32), cycle((0.075, 0.1, 0.085, 0.12)), strict=False):
        parts.append(ball(size, stone).moved((0, size / 2, 0.35)).rotated(angle))
    return Shape.joined(*parts).scaled(cell)


def culvert(color: RGB, cell: float) -> Shape:
    """A dark mouth in an arch of stones, in the wall to the north of a cell. Its lower half is underground."""
    dark, stone = paint(0.04 * to_linear(color), "dark"), paint(PEBBLE, "pebble")
    parts = [ring(MOUTH, 0, MOUTH_DEPTH, dark, sides=12).moved((0, 0, 0.5 - MOUTH_DEPTH / 2))]
    for angle, size in zip(map(radians, range(0, 181, 18)), cycle((0.085, 0.07, 0.078)), strict=False):
        for z in 0.52 - MOUTH_DEPTH, 0.48:
            parts.append(ball(size, stone).moved((MOUTH * cos(angle), MOUTH * sin(angle), z)))
    return Shape.joined(*parts).scaled(cell)
