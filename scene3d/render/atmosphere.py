"""A theme's look, as the numbers that the shaders read."""

from dataclasses import replace
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.render.engine import is_software
from scene3d.render.light.glow import has_lights
from scene3d.render.shaders import Constants, Uniforms, Vector
from scene3d.render.view import View
from scene3d.themes.look import Look
from scene3d.themes.theme import Theme

ANY_LIGHT = ("SUN", "GLOW")  # the features of a shader that suits every theme


class Lighting(NamedTuple):
    """How the level's own shaders are to be built."""

    features: tuple[str, ...]
    constants: Constants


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


def sun_direction(look: Look) -> tuple[float, float, float]:
    bearing, elevation = radians(look.sun_bearing), radians(look.sun_elevation)
    return sin(bearing) * cos(elevation), sin(elevation), cos(bearing) * cos(elevation)


def sunlight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.sun) * look.sun_strength


def skylight(look: Look) -> NDArray[np.float32]:
    return to_linear(look.ambient) * look.ambient_strength


class Atmosphere(Uniforms):
    """See glsl/ for what each value holds."""

    def __init__(self, theme: Theme) -> None:
        changing = ("eye", "fog_range", "light_map", "probe", "beacon")
        super().__init__(*changing, *_steady_values(theme, theme.look, False, 1.0))
        self._lit_as: tuple[object, ...] = ()
        self.lighting = Lighting(ANY_LIGHT, ())

    def light(self, theme: Theme, look: Look, is_covered: bool, wall_rise: float, is_inside: bool) -> None:
        if self._lit_as == (theme, look, is_covered, wall_rise, is_inside):
            return
        self._lit_as = theme, look, is_covered, wall_rise, is_inside
        values = _steady_values(theme, look, is_covered, wall_rise)
        for name, value in values.items():
            self[name] = value
        features = ("GLOW",) if has_lights(theme) else ()
        # A software renderer fetches each uniform for each pixel, so for walking they are compiled in.
        if is_inside and wall_rise == 1 and is_software():
            self.lighting = Lighting(features if is_covered else ("SUN", *features), tuple(values.items()))
        else:
            self.lighting = Lighting(("SUN", *features), ())

    def follow(self, view: View, anchor: NDArray[np.float64], time: float, has_fog: bool) -> None:
        self["eye"] = *(view.eye - anchor).tolist(), time
        self["fog_range"] = view.fog_start, has_fog / max(view.range - view.fog_start, 1e-6)


def _steady_values(theme: Theme, look: Look, is_covered: bool, wall_rise: float) -> dict[str, Vector]:
    return {
        "room": (1 / theme.wall_height, theme.wall_height / theme.cell_size, is_covered),
        "sun_color": (*sunlight(look), look.shadows * wall_rise),
        "sun_direction": (*sun_direction(look), not is_covered),
        "sky_light": (*skylight(look), look.occlusion * wall_rise),
        "bounce_light": (*to_linear(look.bounce) * look.ambient_strength, look.flicker),
        "beacon_far": tuple(to_linear(look.beacon)),
        "beacon_reached": tuple(to_linear(look.beacon_reached)),
        "haze": look.fog,
        "sky_color": look.sky,
        "land": (*np.multiply(look.ground or 0.0, np.sqrt(light_from_above(look))), look.ground is not None),
        "weather": (look.clouds, look.stars),
    }
