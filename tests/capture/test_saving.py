"""Pictures as files."""

import subprocess
import sys

import numpy as np
from PIL import Image

import scene3d


def test_the_commands_first_picture_is_the_same_as_a_later_one(display, opengl, tmp_path):
    command = "-m scene3d render --seed 1 --resolution 160x90 -o first.png"
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, env=display, check=True)
    camera = scene3d.Camera(scene3d.generate(seed=1), resolution=(160, 90))
    camera.picture("top")
    with Image.open(tmp_path / "first.png") as first:
        assert np.abs(np.subtract(first, camera.picture(), dtype=int)).max() <= 1  # a few pixels round the other way
