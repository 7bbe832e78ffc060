"""A software renderer lights fine meshes at their vertices and leaves out the backs of panels. Neither may show."""

from itertools import pairwise, product

import numpy as np
import pytest
from support.themes import PANEL, TILE, TORCH, write_kit

import scene3d
from scene3d.placement import Layout

pytestmark = pytest.mark.usefixtures("opengl")

# The same wall as PANEL, in bricks so long that some of their edges have to be halved.
BRICKS = [
    ((left, low, -0.25), (right, high, 0.25))
    for (left, right), (low, high) in product(pairwise(np.linspace(-2, 2, 5)), pairwise(np.linspace(0, 3, 7)))
]
TOML = """
    wall = [{ model = "wall.obj", fit = "panel" }]
    floor = [{ model = "floor.obj" }]
    prop = [{ model = "torch.obj", on = "wall", chance = 0.3, light = "orange" }]
    look = { sun_strength = 0.6, ambient_strength = 0.3 }
"""


def test_a_wall_of_many_triangles_is_lit_like_one_of_few(tmp_path):
    level, pictures = scene3d.generate("prim", width=11, height=11, seed=2), []
    for name, wall in ("plain", PANEL), ("bricks", BRICKS):
        theme = scene3d.load_theme(write_kit(tmp_path / name, {"wall": wall, "floor": TILE, "torch": TORCH}, TOML))
        camera = scene3d.Camera(level, theme, (240, 135), antialias=False)
        spots = Layout(level, theme).to_world(level.route[:8])[:, ::2].tolist()
        pictures.append([camera.picture(position=spot, heading=50 * number) for number, spot in enumerate(spots)])
    difference = np.abs(np.subtract(*pictures, dtype=int)).max(axis=-1)
    assert np.std(pictures) > 20 and difference.mean() < 2 and (difference > 16).mean() < 0.01
