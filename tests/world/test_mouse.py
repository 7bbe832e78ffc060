"""ursina's mouse picking in a plain program's window, with a real pointer."""

import subprocess
import sys

PROGRAM = """
import numpy as np
from support.desktop import xdotool
from ursina import *
import scene3d

app = Ursina(size=(200, 200), position=(0, 0), borderless=False)
world = scene3d.World(scene3d.Level(np.zeros((1001, 1001)), (0, 0), (0, 1)), "classic")
world.on_click = lambda: print("clicked", *world.hit_to_cell(mouse.collision), flush=True) or application.quit()
camera.orthographic, camera.fov, camera.position, camera.rotation_x = True, 600, (0, 50, 0), 90
app.step()
xdotool("mousemove", "--window", app.win.get_window_handle().get_int_handle(), 150, 50)
while mouse.hovered_entity is not world or mouse.x < 0.2:
    app.step()
xdotool("click", 1)
app.run()
"""


def test_a_click_far_from_the_camera_names_its_cell(display, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "program.py"]
    done = subprocess.run(command, cwd=tmp_path, env=display, capture_output=True, text=True, timeout=60)
    row, col = map(int, done.stdout.partition("clicked")[2].split()[:2])
    assert abs(row - 350) <= 3 and abs(col - 650) <= 3
