"""The sky: a gradient with the sun, and clouds or stars. Or else the backdrop of a scale model."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from panda3d.core import DepthTestAttrib, NodePath, Texture

from scene3d.render.atmosphere import Lighting
from scene3d.render.engine import set_draw_order
from scene3d.render.geometry import make_node, make_texture, never_cull
from scene3d.render.shaders import Uniforms, features_in_use, program
from scene3d.render.view import View
from scene3d.themes.look import Look

_NOISE_SIZE = 256
_MEADOWS = 56  # cells of land that the noise covers
_FINEST_WAVE = 40  # across the noise


class Sky:
    def __init__(self, parent: NodePath) -> None:
        self.node = make_node([(0, 1, 2)], vertex=[(-1, -1, 0), (3, -1, 0), (-1, 3, 0)])
        self.node.reparent_to(parent)
        self.node.set_two_sided(True)
        self.node.set_depth_write(False)
        self.node.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        never_cull(self.node)
        set_draw_order(self.node, "sky")
        self._uniforms = Uniforms("low_left", "low_right", "high_left", "meadows", "backdrop")
        self._uniforms.bind(self.node)
        self._shader_for: tuple[Look, Lighting, bool, bool] | None = None

    def set_look(self, look: Look, lighting: Lighting, has_sun_map: bool, is_a_backdrop: bool) -> None:
        if self._shader_for == (look, lighting, has_sun_map, is_a_backdrop):
            return
        self._shader_for = look, lighting, has_sun_map, is_a_backdrop
        if is_a_backdrop and look.backdrop:
            self.node.set_shader(program("sky", *features_in_use(BACKDROP=True, SUN_MAP=has_sun_map)), 1)
            self._uniforms["backdrop"] = look.backdrop
            return
        has_meadows = look.ground and not lighting.is_for_software  # walls hide the land from a walker
        features = features_in_use(
            CLOUDS=look.clouds, STARS=look.stars, LAND=look.ground, MEADOWS=has_meadows, SUN_MAP=has_sun_map
        )
        self.node.set_shader(program("sky", *features, constants=lighting.constants), 1)
        if look.clouds or has_meadows:
            self.node.set_shader_input("noise", _clouds())

    def follow(self, view: View, anchor: NDArray[np.float64], ground_height: float) -> None:
        size, (x, _, z) = _MEADOWS * view.layout.cell_size, anchor.tolist()
        self._uniforms["meadows"] = x % size, z % size, 1 / size, ground_height
        self._uniforms["low_left"], self._uniforms["low_right"], _, self._uniforms["high_left"] = view.near


@cache
def _clouds() -> Texture:
    """Noise that tiles. Red is the clouds' thickness, and green how much light their edges catch."""
    counts, rng = np.arange(-_FINEST_WAVE, _FINEST_WAVE + 1), Random(1)
    phases = np.array([[rng.random() for _ in counts] for _ in counts])
    strengths = np.exp(2j * np.pi * phases) / (9 + counts[:, None] ** 2 + counts**2) ** 0.95
    waves = np.exp(2j * np.pi * np.outer(np.arange(_NOISE_SIZE) / _NOISE_SIZE, counts))
    noise = (waves @ strengths @ waves.T).real
    noise -= noise.mean()
    noise /= noise.std()
    pixels = np.zeros((_NOISE_SIZE, _NOISE_SIZE, 4), np.uint8)
    pixels[..., 0] = (128 + 42 * noise).clip(0, 255)
    pixels[..., 1] = (170 - 45 * noise + 130 * (noise - np.roll(noise, (3, 2), (0, 1)))).clip(0, 255)
    return make_texture(pixels)
