"""The shadows and the occlusion that a still from above gets."""

import numpy as np
import pytest
from support.levels import level
from support.themes import CUBE, write_kit

import scene3d

pytestmark = pytest.mark.usefixtures("opengl")

YARD = "####### #S....# #.....# #.....# #.....# #....G# #######"
WALLS = '[[wall]]\nmodel = "wall.obj"\n[[floor]]\ncolor = "#ffffff"\n'
TOWERS = '[[scenery]]\nmodel = "tower.obj"\non = "wall"\nchance = 1\n'


def overview(folder, look, more=""):
    """From straight above, in grey, with north at the top."""
    models = {"wall": CUBE, "tower": [((-0.5, 0, -0.5), (0.5, 2, 0.5))]}
    toml = (
        f"furniture = 0\n[look]\nambient_strength = 0.3\nsun_bearing = 270\nsun_elevation = 50\n{look}\n{WALLS}{more}"
    )
    kit = write_kit(folder, models, toml)
    return scene3d.snapshot(level(YARD), kit, "overview", resolution=(300, 300), heading=0, pitch=89).mean(axis=2)


def test_a_tower_on_a_wall_throws_a_longer_shadow_than_the_wall(tmp_path):
    walls, towers = (overview(tmp_path / str(len(more)), "occlusion = 0", more) for more in ("", TOWERS))
    west, east = np.s_[150, 130], np.s_[150, 185]
    assert walls[west] == pytest.approx(walls[east], rel=0.06) and towers[west] < 0.75 * towers[east]


def test_a_theme_without_shadows_gets_none(tmp_path):
    picture = overview(tmp_path, "occlusion = 0\nshadows = false", TOWERS)
    assert picture[150, 130] == pytest.approx(picture[150, 185], rel=0.06)


def test_the_foot_of_a_tower_is_occluded_and_an_open_floor_is_not(tmp_path):
    def still(occlusion):
        models = {"wall": CUBE, "tower": [((-0.2, 0, -0.2), (0.2, 1, 0.2))]}
        toml = f"furniture = 0\n[look]\nshadows = false\nocclusion = {occlusion}\n{WALLS}{TOWERS}"
        kit = write_kit(tmp_path / str(occlusion), models, toml)
        return scene3d.snapshot(level(YARD), kit, "overview", resolution=(400, 300), heading=0).mean(axis=2)

    darkening = still(0) - still(1)
    near_wall_top = darkening[215:250]  # no occlusion from the grid reaches the top of a wall
    assert near_wall_top.max() > 5 and darkening[150:165, 190:210].max() < 2


def test_a_still_leaves_no_trace_in_the_next_picture():
    camera = scene3d.Camera(scene3d.generate("quest", seed=1), "hedge", (480, 270))
    before = camera.picture()
    camera.picture("room"), camera.picture("overview")
    assert np.abs(camera.picture().astype(int) - before).max() <= 1


def test_the_land_round_a_building_lies_at_its_foot(tmp_path):
    toml = 'furniture = 0\n[look]\nground = "#00ff00"\nsun_bearing = 270\nsun_elevation = 45\nambient_strength = 0.3\n'
    kit, storey = write_kit(tmp_path, {"wall": CUBE}, toml + WALLS), level(YARD)
    pictures = [
        scene3d.snapshot(building, kit, "overview", resolution=(400, 300), heading=0, pitch=80).astype(int)
        for building in (storey, scene3d.Building([storey] * 2))
    ]
    lands = [picture[picture[..., 1] > picture[..., 0] + 60][:, 1] for picture in pictures]
    low, high = ((land < 0.8 * np.median(land)).sum() for land in lands)
    assert high > 1.3 * low > 0
