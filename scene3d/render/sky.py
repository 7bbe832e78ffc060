"""The sky: a gradient with the sun, and clouds or stars."""

from functools import cache

import numpy as np
from panda3d.core import DepthTestAttrib, NodePath, Texture

from scene3d.render.atmosphere import Lighting
from scene3d.render.engine import draw_in_turn
from scene3d.render.geometry import make_node, make_texture, never_cull
from scene3d.render.shaders import Uniforms, program
from scene3d.render.view import View
from scene3d.themes.look import Look

_NOISE_SIZE = 256


class Sky:
    def __init__(self, parent: NodePath) -> None:
        self.node = make_node([(0, 1, 2)], vertex=[(-1, -1, 0), (3, -1, 0), (-1, 3, 0)])
        self.node.reparent_to(parent)
        self.node.set_two_sided(True)
        self.node.set_depth_write(False)
        self.node.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        never_cull(self.node)
        draw_in_turn(self.node, "sky")
        self._rays = Uniforms("gaze", "gaze_right", "gaze_up")
        self._rays.bind(self.node)
        self._dressed: tuple[Look, Lighting] | None = None

    def dress(self, look: Look, lighting: Lighting) -> None:
        if self._dressed == (look, lighting):
            return
        self._dressed = look, lighting
        features = [name for name, amount in (("CLOUDS", look.clouds), ("STARS", look.stars)) if amount]
        self.node.set_shader(program("sky", *features, constants=lighting.constants), 1)
        if look.clouds:
            self.node.set_shader_input("noise", _clouds())

    def follow(self, view: View) -> None:
        low_left, low_right, high_right, high_left = view.near
        self._rays["gaze"] = (low_left + high_right) / 2 - view.eye
        self._rays["gaze_right"] = (low_right - low_left) / 2
        self._rays["gaze_up"] = (high_left - low_left) / 2


@cache
def _clouds() -> Texture:
    """Noise that tiles. Red is the clouds' thickness, and green how much light their edges catch."""
    waves = np.hypot(np.fft.fftfreq(_NOISE_SIZE)[:, None], np.fft.rfftfreq(_NOISE_SIZE)) * _NOISE_SIZE
    phases = np.random.PCG64(1).random_raw(waves.shape) / 2.0**64
    noise = np.fft.irfft2(np.exp(2j * np.pi * phases) * (waves > 0) / (9 + waves**2) ** 0.95)
    noise /= noise.std()
    pixels = np.zeros((_NOISE_SIZE, _NOISE_SIZE, 4), np.uint8)
    pixels[..., 0] = (128 + 42 * noise).clip(0, 255)
    pixels[..., 1] = (170 - 45 * noise + 130 * (noise - np.roll(noise, (3, 2), (0, 1)))).clip(0, 255)
    return make_texture(pixels)
