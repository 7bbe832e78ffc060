"""The light and the air of a theme: the [look] table of theme.toml."""

from dataclasses import dataclass

from scene3d.color import RGB


@dataclass(frozen=True)
class Look:
    """Colours are sRGB from 0 to 1. A strength of 1 shows a surface in its own colour."""

    sun: RGB = (1.0, 0.95, 0.84)
    sun_strength: float = 0.8  # 0 for no sun
    sun_bearing: float = 145.0  # degrees clockwise from north to where the sun stands
    sun_elevation: float = 52.0  # degrees, from 15 to 90
    ambient: RGB = (0.88, 0.92, 1.0)  # the sky's light, from above
    bounce: RGB = (0.86, 0.8, 0.73)  # the ground's light, from below
    ambient_strength: float = 0.66
    occlusion: float = 0.7  # how dark corners get, from 0 to 1
    shadows: bool = True
    sky: RGB = (0.25, 0.5, 0.86)  # straight up
    fog: RGB = (0.78, 0.86, 0.93)  # also the sky at the horizon
    fog_start: float = 0.25  # as a share of `sight`
    sight: float = 24.0  # cells, from 4 to 64: the drawn range, where the fog is whole
    clouds: float = 0.45  # from 0 to 1
    stars: float = 0.0  # from 0 to 1
    ground: RGB | None = None  # out of doors: the land that runs on to the horizon
    backdrop: RGB | None = None  # from above, the level is then a scale model on a table of this colour
    lamp: RGB = (1.0, 176 / 255, 96 / 255)  # the light of the furniture's lamps, candles and fires
    lamp_strength: float = 1.0
    flicker: float = 0.1  # of the props' lights, from 0 to 1
    beacon: RGB = (1.0, 0.78, 0.2)  # the destination
    beacon_reached: RGB = (0.25, 1.0, 0.45)
