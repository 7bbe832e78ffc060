"""Pictures from threads and forks, and on drivers that cannot draw them."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import scene3d
from scene3d.assets.mesh import Material, Mesh
from scene3d.themes.look import Look
from scene3d.themes.prefab import Prefab

LEVEL = scene3d.generate(width=9, height=9, seed=1)
MESA_ONLY = pytest.mark.linux_only("tells Mesa to lack something, by variables that Wine does not hand on")
BREAK_A_SHADER = """
import sys, pathlib, shutil
from scene3d.render import shaders
from scene3d.cli import main
shaders._FOLDER = pathlib.Path(shutil.copytree(shaders._FOLDER, "glsl"))
(shaders._FOLDER / "surface.glsl").write_text("this is no GLSL")
sys.exit(main())
"""
FORK = """
import multiprocessing, scene3d

def brightness(seed):
    return scene3d.snapshot(scene3d.generate(seed=seed), "classic", resolution=(32, 24)).mean()

with multiprocessing.get_context("fork").Pool(1) as pool:
    [early] = pool.map(brightness, [1])
print(early == brightness(1))
with multiprocessing.get_context("fork").Pool(1) as pool:
    try:
        pool.map(brightness, [1])
    except scene3d.Scene3DError as error:
        print(error)
"""


def test_threads_get_their_own_pictures(opengl):
    camera = scene3d.Camera(LEVEL, "classic", (48, 32))

    def pictures(heading):
        return [
            camera.picture(heading=heading),
            scene3d.snapshot(LEVEL, "classic", resolution=(48, 32), heading=heading),
        ]

    expected = list(map(pictures, range(0, 360, 45)))
    with ThreadPoolExecutor(3) as threads:
        assert np.array_equal(list(threads.map(pictures, range(0, 360, 45))), expected)
    assert not np.array_equal(expected[0], expected[1])


@pytest.mark.linux_only("only Linux forks safely")
def test_a_fork_draws_rightly_or_says_at_once_why_it_cannot(opengl):
    lines = subprocess.check_output([sys.executable, "-c", FORK], text=True, timeout=60).splitlines()
    assert lines[0] == "True" and 'get_context("spawn")' in lines[1]


@pytest.mark.parametrize(
    "command", [["render", "-o", "out.png"], ["play", "--window-size", "64x64"]], ids=lambda c: c[0]
)
@pytest.mark.parametrize(
    ("variables", "lack"),
    [
        pytest.param(
            {"MESA_EXTENSION_OVERRIDE": "-GL_ARB_instanced_arrays"}, "lacks ARB_instanced_arrays", marks=MESA_ONLY
        ),
        pytest.param(
            {"MESA_EXTENSION_OVERRIDE": "-GL_ARB_draw_instanced"}, "lacks ARB_draw_instanced", marks=MESA_ONLY
        ),
        pytest.param(
            {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "110"}, "lacks GLSL 1.20", marks=MESA_ONLY
        ),
        ({}, "cannot compile the GLSL 1.20 shader surface.glsl"),
    ],
)
def test_a_driver_that_cannot_draw_is_named_in_one_line(display, tmp_path, command, variables, lack):
    program = ["-m", "scene3d"] if variables else ["-c", BREAK_A_SHADER]
    environment = {**(display if command[0] == "play" else os.environ), **variables}
    arguments = [sys.executable, *program, *command, "--theme", "classic", "--seed", "1"]
    done = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=60)
    [line] = done.stderr.splitlines()
    assert (done.returncode, lack in line, (tmp_path / "out.png").exists()) == (1, True, False)


def test_multisampling_leaves_no_dark_specks_on_edges(opengl):
    """A sliver is shaded from far outside itself, where its light would be negative. Fog shows a lost sample."""
    west = np.linspace(-0.5, 0.5, 40)
    positions = np.float32([[(x, 0, -0.5), (x + 0.004, 0, -0.5), (x, 0, 0.5)] for x in west]).reshape(-1, 3)
    normals = np.tile(np.float32([(0, 1, 0), (0, -1, 0), (0, 1, 0)]), (40, 1))
    slivers = (Mesh(positions, normals, np.arange(120, dtype=np.uint32).reshape(-1, 3), Material()),)
    white, black = (1, 1, 1), (0, 0, 0)
    look = Look(sun_strength=0, ambient=black, bounce=white, fog=white, sky=white, clouds=0, sight=4, fog_start=0)
    theme = scene3d.Theme("slivers", 1, 9, (Prefab("a", "wall", slivers), Prefab("b", "floor", slivers)), look)
    camera = scene3d.Camera(scene3d.Level(np.zeros((9, 9), int)), theme, (64, 64))
    picture = camera.picture(position=(0, 3.6, 0), pitch=90, fov=20)
    assert picture.min() > 0.93 * np.median(picture)
