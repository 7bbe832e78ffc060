"""The light of the sun and the sky."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.render.view import direction
from scene3d.themes.look import Look


def in_daylight(look: Look) -> Look:
    """Bright and even, for reading a level from above."""
    day = Look()
    if light_from_above(look).mean() >= 0.8 * light_from_above(day).mean():
        return look
    air = {name: getattr(look, name) for name in ("sky", "fog", "clouds", "stars", "beacon", "beacon_reached")}
    return replace(day, shadows=False, occlusion=0.5, **air)  # the maps hold the shadows of the theme's own sun


def light_from_above(look: Look) -> NDArray[np.float32]:
    """Linear, on a level surface in the open."""
    return skylight(look) + sunlight(look) * sun_direction(look)[1]


def sun_direction(look: Look) -> NDArray[np.float64]:
    return direction(look.sun_bearing, -look.sun_elevation)


def sunlight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.sun) * look.sun_strength


def skylight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.ambient) * look.ambient_strength
