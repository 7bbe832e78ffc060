"""A theme's look, as the numbers that the shaders read."""

from dataclasses import replace
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.render.shaders import Uniforms
from scene3d.render.view import View
from scene3d.themes.look import Look


def in_daylight(look: Look) -> Look:
    """Bright and even, for reading a level from above."""
    day = Look()
    if look.sun_strength + look.ambient_strength >= day.sun_strength + day.ambient_strength:
        return look
    lights = {name: getattr(day, name) for name in ("sun", "sun_strength", "ambient", "bounce", "ambient_strength")}
    return replace(look, **lights)


def sun_direction(look: Look) -> tuple[float, float, float]:
    bearing, elevation = radians(look.sun_bearing), radians(look.sun_elevation)
    return sin(bearing) * cos(elevation), sin(elevation), cos(bearing) * cos(elevation)


def sunlight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.sun) * look.sun_strength


def skylight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.ambient) * look.ambient_strength


class Atmosphere(Uniforms):
    """See glsl/ for what each value holds."""

    def __init__(self) -> None:
        lights = ("sun_color", "sun_direction", "sky_light", "bounce_light", "beacon_color", "light_map")
        super().__init__("eye", "fog_color", "fog_range", "sky_color", "weather", "room", "probe", *lights)
        self._lit_as: tuple[Look, bool, float] | None = None

    def light(self, look: Look, has_sun: bool, wall_rise: float) -> None:
        if self._lit_as == (look, has_sun, wall_rise):
            return
        self._lit_as = look, has_sun, wall_rise
        self["sun_color"] = *sunlight(look) * has_sun, look.shadows * wall_rise
        self["sun_direction"] = sun_direction(look)
        self["sky_light"] = *skylight(look), look.occlusion * wall_rise
        self["bounce_light"] = *to_linear(look.bounce) * look.ambient_strength, look.flicker
        self["fog_color"], self["sky_color"], self["weather"] = look.fog, look.sky, (look.clouds, look.stars)

    def follow(self, view: View, anchor: NDArray[np.float64], time: float, has_fog: bool) -> None:
        self["eye"] = *view.eye - anchor, time
        self["fog_range"] = view.fog_start, has_fog / max(view.range - view.fog_start, 1e-6)
