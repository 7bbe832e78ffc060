"""The light of the sun and the sky."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.render.view import direction
from scene3d.themes.look import Look

BRIGHT_ENOUGH = 0.8  # of the default look's light: a look that has so much is left as it is

# For a diorama or a scale model.
SUN_BEARING, SUN_ELEVATION = 128.0, 44.0  # degrees; from over the camera's shoulder, the sun lights both far walls
EXPOSURE, EXPOSURE_OUTDOORS = 0.66, 0.84  # of the light that the palest surface can bear; the rest is left for lamps
BRIGHTENING = 1.15  # of the theme's own daylight
SUN_OVER_SKY = 1.25
STUDIO_LAMPS = 0.98, 0.98, 0.98


def in_daylight(look: Look) -> Look:
    """Bright and even, for reading a level from above."""
    day = Look()
    if light_from_above(look).mean() >= BRIGHT_ENOUGH * light_from_above(day).mean():
        return look
    air = {
        name: getattr(look, name) for name in ("sky", "fog", "clouds", "stars", "backdrop", "beacon", "beacon_reached")
    }
    return replace(day, shadows=False, occlusion=0.5, **air)  # the maps hold the shadows of the theme's own sun


def over_the_shoulder(look: Look, heading: float) -> Look:
    """With the sun behind a camera of this heading, and to one side."""
    return replace(look, sun_bearing=heading + SUN_BEARING, sun_elevation=SUN_ELEVATION, shadows=True)


def studio_light(day: Look, bearable: float) -> Look:
    """As bright as the day, unless that is too much, with a sun that is strong enough to give things their shape."""
    look = replace(day, sun_strength=SUN_OVER_SKY, ambient_strength=1.0, occlusion=max(day.occlusion, Look.occlusion))
    if day.backdrop and not day.ground:  # under a sky, shade is blue
        look = replace(look, ambient=STUDIO_LAMPS)
    exposure = EXPOSURE_OUTDOORS if day.ground else EXPOSURE
    wanted = min(exposure * bearable, BRIGHTENING * float(light_from_above(day).max()))
    strength = wanted / max(float(light_from_above(look).max()), 1e-6)
    return replace(look, sun_strength=SUN_OVER_SKY * strength, ambient_strength=strength)


def light_from_above(look: Look) -> NDArray[np.float32]:
    """Linear, on a level surface in the open."""
    return skylight(look) + sunlight(look) * sun_direction(look)[1]


def sun_direction(look: Look) -> NDArray[np.float64]:
    return direction(look.sun_bearing, -look.sun_elevation)


def sunlight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.sun) * look.sun_strength


def skylight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.ambient) * look.ambient_strength
