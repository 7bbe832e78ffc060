import subprocess
import sys
from pathlib import Path

from support.scenarios import checks_of

failures, test_scenario = checks_of(Path(__file__).with_name("light_scenarios.py"))

FIRST_FRAME = """
import scene3d, ursina
app = ursina.Ursina(size=(64, 64))
world = scene3d.World(scene3d.generate("quest", seed=7))
scene3d.Light(world, parent=scene3d.Player(world))
world.spawn("bone_guard", world.level.start)
app.step(), app.step()
"""


def test_the_shaders_compile_without_a_warning(display, tmp_path):
    uncached = {**display, "MESA_SHADER_CACHE_DISABLE": "true"}
    done = subprocess.run(
        [sys.executable, "-c", FIRST_FRAME], cwd=tmp_path, env=uncached, capture_output=True, text=True
    )
    assert done.returncode == 0 and "created-shader" not in done.stderr
