"""Pictures as files."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import scene3d
from scene3d.capture.saving import save_picture
from scene3d.files import is_signed


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (700, 1), (613, 997)])
def test_a_png_holds_exactly_its_pixels(tmp_path, shape):
    pixels = np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8)[::-1]
    save_picture(pixels, path := tmp_path / "a.png")
    with Image.open(path) as image:
        image.verify()
    with Image.open(path) as image:
        assert np.array_equal(image, pixels) and is_signed(path)


def test_the_commands_first_picture_is_the_same_as_a_later_one(display, opengl, tmp_path):
    command = "-m scene3d render --seed 1 --resolution 160x90 -o first.png"
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, env=display, check=True)
    camera = scene3d.Camera(scene3d.generate(seed=1), resolution=(160, 90))
    camera.picture("top")
    with Image.open(tmp_path / "first.png") as first:
        assert np.array_equal(first, camera.picture())
