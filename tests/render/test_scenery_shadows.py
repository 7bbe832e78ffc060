"""The shadows of what stands on the walls."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import CUBE, TILE, write_kit

import scene3d
from scene3d.placement import Layout

pytestmark = pytest.mark.usefixtures("opengl")

YARD = drawn("######### #S......# #.......# #.......# #.......# #.......# #......G# #########")
WALLS = """
furniture = 0
[look]
sun_bearing = 270
sun_elevation = 45
occlusion = 0
beacon = "#000000"
[[wall]]
model = "cube.obj"
[[floor]]
model = "tile.obj"
"""
TIER = '[[scenery]]\nmodel = "cube.obj"\non = "tier"\nchance = 1\n'
ROOF = '[[scenery]]\nmodel = "cube.obj"\non = "wall"\nchance = 1\nrotate = "none"\n'


def floor_brightness(folder, toml):
    """In the middle of each cell eastwards from the west wall, as a player sees it."""
    theme = scene3d.load_theme(write_kit(folder, {"cube": CUBE, "tile": TILE}, toml))
    camera = scene3d.Camera(YARD, theme, (32, 32), antialias=False)
    places = Layout(YARD, theme).to_world(np.array([(4, col) for col in range(1, 6)]))
    return np.array([camera.picture(position=(x, z), pitch=89, fov=20).mean() for x, _, z in places])


def test_storeys_lengthen_a_walls_shadow_and_make_it_no_darker(tmp_path):
    shade, sun, *_ = bare = floor_brightness(tmp_path / "bare", WALLS)
    assert bare[1:] == pytest.approx(sun, abs=2) and shade < 0.9 * sun
    assert floor_brightness(tmp_path / "tier", WALLS + TIER) == pytest.approx([shade] * 2 + [sun] * 3, abs=2)
    assert floor_brightness(tmp_path / "both", WALLS + TIER + ROOF)[[0, 1, 2, 4]] == pytest.approx(
        [shade] * 3 + [sun], abs=2
    )
