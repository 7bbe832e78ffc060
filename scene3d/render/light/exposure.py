"""How much light a theme's walls and floors can take before they burn out."""

import numpy as np
from numpy.typing import NDArray

from scene3d.remembered import weakly_cached
from scene3d.render.daylight import light_from_above, skylight
from scene3d.render.sampling import average_colors
from scene3d.themes.theme import Theme

WHITE = 1.1  # linear; the shader rolls a colour that is so bright off to just under white
FAINTEST = 0.15  # lamps add this much to the palest room, or they would seem to be off


@weakly_cached
def bearable_light(theme: Theme) -> float:
    """The light in which the palest wall or floor just stays short of white."""
    tops = [average_colors(floor).top.max() for floor in theme.of_role("floor")]
    sides = [average_colors(wall).side.max() for wall in theme.of_role("wall")]
    return WHITE / float(np.max([0.01, *tops, *sides]))


def lamp_headroom(theme: Theme) -> float:
    """How much light lamps may add before the palest wall or floor burns out."""
    steady = skylight(theme.look) if theme.of_role("ceiling") else light_from_above(theme.look)
    return max(bearable_light(theme) - float(steady.max()), FAINTEST)


def soft_clip(light: NDArray[np.float32], most: float) -> None:
    """Compresses the light in place, so that it stays under `most`. Up to half of that, it is unchanged.

    `light` is (3 or more, rows, cols), with red, green and blue first.
    """
    half, brightest = most / 2, light[:3].max(axis=0)
    over = np.maximum(brightest - half, 0)
    light *= (brightest - over + half * np.tanh(over / half)) / (brightest + 1e-9)
