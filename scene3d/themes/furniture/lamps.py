"""The light that a piece gives, and the flame of one that was modelled cold."""

import numpy as np

from scene3d.color import to_srgb
from scene3d.themes.fitting.colors import glowing_point, triangle_colors
from scene3d.themes.fitting.measure import tip_of
from scene3d.themes.fitting.rays import cast
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.solids import flame
from scene3d.themes.furniture.rules import Lamp
from scene3d.themes.look import Look
from scene3d.themes.prefab import Light

SMALL_LAMP, LARGE_LAMP = (0.45, 1.3), (0.8, 1.9)  # strength, and reach in cells
TIP = 0.15  # of its height
FLAME_SIZE = 0.9  # of the width of what burns
TALLEST_FLAME = 0.35  # of a person


def light_of(shape: Shape, lamp: Lamp, look: Look, is_small: bool, out: float | None) -> Light:
    """Where the piece glows, or at its tip. `out` moves it at least so far in front of the piece's middle."""
    strength, reach = SMALL_LAMP if is_small else LARGE_LAMP
    glow = glowing_point(shape)
    x, y, z = (tip_of(shape, TIP) if glow is None else glow).tolist()
    strength = strength * look.lamp_strength if lamp.strength is None else lamp.strength
    return Light(lamp.color or look.lamp, (x, y, z if out is None else min(z, -out)), strength, lamp.reach or reach)


def with_flame(shape: Shape, person: float) -> Shape:
    """The shape with a flame added, unless it has one."""
    if glowing_point(shape) is not None or _has_fiery_tip(shape):
        return shape
    x, top, z = tip_of(shape, TIP).tolist()
    if shape.size[Y] < shape.size[X]:  # a hearth burns in its middle, on whatever is there
        x = top = z = 0.0
    bed = np.nan_to_num(cast(shape.corners, Y, 1, np.array([x + 1e-6]), np.array([z + 1e-6]))).item()
    height = min(FLAME_SIZE * float(shape.size[[X, Z]].min()), TALLEST_FLAME * person)
    return shape.joined(flame(height).moved((x, max(bed, top - 0.5 * height), z))).noted("flame added")


def _has_fiery_tip(shape: Shape) -> bool:
    """Logs can be as orange as flames, but they lie flat."""
    is_tip = shape.corners[:, :, Y].max(axis=1) >= shape.bounds[1, Y] - TIP * shape.size[Y]
    red, green, blue = to_srgb(triangle_colors(shape)[is_tip].mean(axis=0))
    return bool(red > 0.6 and red >= green and blue < 0.55 * red and shape.size[Y] > 0.5 * shape.size[X])
