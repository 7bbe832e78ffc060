import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import WeakNodePath
from PIL import Image
from support.levels import level

import scene3d
from scene3d import Tile

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.mark.parametrize(("width", "height", "pixels"), [(31, 17, 12), (12, 27, 1), (101, 61, 5), (301, 201, 1)])
def test_the_top_view_matches_the_grid_cell_by_cell(red_and_blue, width, height, pixels):
    dungeon = scene3d.generate("walker", width=width, height=height, seed=4)
    picture = scene3d.snapshot(dungeon, red_and_blue, "top", resolution=(width * pixels, height * pixels))
    red, _, blue = picture[pixels // 2 :: pixels, pixels // 2 :: pixels].astype(int).transpose(2, 0, 1)
    seen = np.select([red > blue + 40, blue > red + 40], [Tile.WALL, Tile.FLOOR], Tile.EMPTY)
    assert np.argwhere(seen != dungeon.tiles).tolist() in ([], [list(dungeon.goal)])


def test_cells_smaller_than_a_pixel_are_a_plan_that_shows_both_walls_and_floors(red_and_blue):
    rooms = np.ones((4501, 4501), np.uint8)
    rooms[1::2] = 0
    camera = scene3d.Camera(scene3d.Level(rooms, (1, 1), (3, 3)), red_and_blue, (100, 100))
    for view in "top", "overview":
        red, green, blue = camera.picture(view)[50, 50].tolist()
        assert min(red, blue) > green + 50
        assert len(camera.stage.seen_cells()) == 0


def test_a_picture_from_any_position_and_heading(red_and_blue):
    room = level("""
        #####
        #S.G~
        #####
    """)
    camera = scene3d.Camera(room, red_and_blue, (40, 30))
    assert camera.picture().shape == (30, 40, 3)
    assert camera.picture(position=(-1, 0), heading=270)[15, 20].argmax() == 0
    assert camera.picture(position=(-1, 1, 0), pitch=90)[15, 20].argmax() == 2
    assert camera.picture(position=(1.4, 0), heading=90)[15, 20].min() > 150  # the fog, through the gap


def test_walking_there_gives_the_same_picture_as_starting_there():
    maze, theme = scene3d.generate("prim", width=201, height=31, seed=1), scene3d.load_theme("dungeon")
    walker = scene3d.Camera(maze, theme, (96, 54))
    for x in range(-297, 244, 18):  # short of the far end, where nothing new would have to be placed
        last = walker.picture(position=(x, 0), heading=90)
    assert (last == scene3d.snapshot(maze, theme, resolution=(96, 54), position=(243, 0), heading=90)).all()


def test_a_camera_that_is_dropped_frees_its_level():
    camera = scene3d.Camera(level("#S.G#"), scene3d.load_theme("dungeon"), (16, 16))
    camera.picture()
    root = WeakNodePath(camera.stage.root)
    del camera
    scene3d.snapshot(level("#S.G#"), "classic", resolution=(16, 16))
    assert root.was_deleted()


def test_fog_hides_the_end_of_the_drawn_range(red_and_blue):
    field = scene3d.Level(np.zeros((201, 201)), (100, 100), (0, 0))
    theme = replace(red_and_blue, look=replace(red_and_blue.look, clouds=0, sight=10))
    column = scene3d.snapshot(field, theme, resolution=(3, 600))[:, 1].astype(int)
    assert column[-1, 2] > column[-1, 0] + 100
    assert np.abs(np.diff(column, axis=0)).max() < 8


@pytest.mark.parametrize(
    "keywords",
    [{"view": "side"}, {"fov": 200}, {"heading": "north"}]
    + [{"resolution": size} for size in ((0, 9), 64, "64x64")]
    + [{"position": place} for place in ((1,), 3, (0, float("nan")))],
)
def test_bad_input_is_named(keywords):
    with pytest.raises(scene3d.Scene3DError, match=next(iter(keywords))):
        scene3d.snapshot(level("S.G"), scene3d.load_theme("classic"), **keywords)


@pytest.mark.parametrize(
    ("settings", "environment"),
    [
        pytest.param(
            "",
            {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"},
            marks=pytest.mark.linux_only("sets variables of Mesa's, which Wine does not hand on"),
        ),
        ("gl-version 3 2", {}),
    ],
    ids=["OpenGL 2.1", "core profile"],
)
def test_other_versions_of_opengl_give_the_same_picture(display, tmp_path, settings, environment):
    program = f"""
import panda3d.core, scene3d.cli
panda3d.core.load_prc_file_data("", "{settings}")
scene3d.cli.main("render --seed 3 --theme station --resolution 160x90 -o other.png".split())"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env={**display, **environment}, check=True)
    ours = scene3d.snapshot(scene3d.generate(seed=3), scene3d.load_theme("station"), resolution=(160, 90))
    assert np.abs(np.array(Image.open(tmp_path / "other.png"), int) - ours).mean() < 3


@pytest.mark.linux_only("hides Mesa's drivers")
def test_with_no_opengl_one_line_says_what_to_install(tmp_path):
    hidden = {**os.environ, "DISPLAY": "", "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    command = [sys.executable, "-m", "scene3d", "render", "-o", tmp_path / "x.png"]
    done = subprocess.run(command, env=hidden, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "apt install" in done.stderr
