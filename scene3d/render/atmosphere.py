"""A theme's look, as the numbers that the shaders read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.render.daylight import light_from_above, skylight, sun_direction, sunlight
from scene3d.render.driver import is_software
from scene3d.render.light.glow import has_lights
from scene3d.render.shaders import Constants, Uniforms, Vector, features_in_use
from scene3d.render.view import View
from scene3d.themes.look import Look
from scene3d.themes.theme import Theme

ANY_LIGHT = ("SUN", "GLOW")  # the features of a shader that suits every theme

NEAR_THE_TOP = 0.85  # of a wall's height: what faces up there is lit as its top


class Lighting(NamedTuple):
    """How the level's own shaders are to be built."""

    features: tuple[str, ...]
    constants: Constants
    is_for_software: bool = False  # for a software renderer and an eye inside the level; see software_meshes.py


class Atmosphere(Uniforms):
    """The uniforms that all of a stage's shaders share. See glsl/ for what each holds."""

    def __init__(self, theme: Theme) -> None:
        changing = ("eye", "fog_range", "light_map", "probe", "beacon")
        super().__init__(*changing, *_steady_values(theme, theme.look, is_covered=False, wall_rise=1.0))
        self._lit_as: tuple[object, ...] = ()
        self.lighting = Lighting(ANY_LIGHT, ())
        self._has_moving_lights = False

    def expect_moving_lights(self) -> None:
        """From now on, even a theme with no lights of its own reads the glow map."""
        if not self._has_moving_lights:
            self._has_moving_lights, self._lit_as = True, ()

    def light(self, theme: Theme, look: Look, is_covered: bool, wall_rise: float, is_inside: bool) -> None:
        if self._lit_as == (theme, look, is_covered, wall_rise, is_inside):
            return
        self._lit_as = theme, look, is_covered, wall_rise, is_inside
        values = _steady_values(theme, look, is_covered, wall_rise)
        for name, value in values.items():
            self[name] = value
        has_glow = has_lights(theme) or self._has_moving_lights
        features = features_in_use(GLOW=has_glow, FURNISHED=theme.furniture > 0, OUTDOORS=theme.look.ground)
        # A software renderer fetches each uniform for each pixel, so for walking they are compiled in.
        if is_inside and wall_rise == 1 and is_software():
            self.lighting = Lighting(features if is_covered else ("SUN", *features), tuple(values.items()), True)
        else:
            self.lighting = Lighting(("SUN", *features), ())

    def follow(self, view: View, anchor: NDArray[np.float64], time: float, has_fog: bool) -> None:
        self["eye"] = *(view.eye - anchor).tolist(), time
        fog_depth = max(view.range - view.fog_start, 1e-6)
        self["fog_range"] = view.fog_start, 1 / fog_depth if has_fog else 0.0


def _lowest_top(theme: Theme) -> float:
    """As a share of the walls' height. A cliff beside a taller house is open to the sky, unlike a city's low roof."""
    is_open_country = theme.look.ground and not theme.has_houses
    tops = [float(wall.bounds[1, 1]) / theme.wall_height for wall in theme.of_role("wall") if is_open_country]
    return round(NEAR_THE_TOP * min([1.0, *tops]), 3)


def _steady_values(theme: Theme, look: Look, is_covered: bool, wall_rise: float) -> dict[str, Vector]:
    return {
        "room": (1 / theme.wall_height, theme.wall_height / theme.cell_size, is_covered, _lowest_top(theme)),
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
