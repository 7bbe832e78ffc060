"""The files and commands of docs/tutorial.md, read from the page. Run it to make the page's pictures, with no display.

The tests and the check of shipping follow the page through this module, so they try just what a reader types.
"""

import os
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from PIL import Image

from scene3d.themes import init_theme

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGE = (DOCS / "tutorial.md").read_text("utf-8")
PICTURE_SIZE = 1120, 630


def commands():
    """Each line of the shell blocks, as its words."""
    blocks = re.findall(r"^```sh\n(.*?)^```", PAGE, re.M | re.S)
    return [shlex.split(line) for block in blocks for line in block.splitlines()]


def write_files(folder):
    """Each block that the page says to save."""
    for name, text in re.findall(r"^Save this as `(.+?)`.*?^```\w+\n(.*?)^```", PAGE, re.M | re.S):
        (folder / name).write_text(text, "utf-8")


def write_project(folder):
    """The folder as the reader has it before shipping."""
    write_files(folder)
    init_theme(folder / "kit", "hedge")
    (folder / "kit" / "theme.toml").unlink()


def map_picture(folder):
    """By the page's own command, at twice the size and then reduced, for clean edges."""
    [command] = [words for words in commands() if words[:2] == ["scene3d", "render"]]
    resolution = "x".join(str(2 * side) for side in PICTURE_SIZE)
    subprocess.run([sys.executable, "-m", *command, "--resolution", resolution], cwd=folder, check=True)
    with Image.open(folder / command[-1]) as picture:
        return picture.resize(PICTURE_SIZE, Image.Resampling.LANCZOS)


def game_picture(folder):
    from scene3d.game.window import open_app

    app = open_app(PICTURE_SIZE, offscreen=True)
    from ursina import application, window

    from scene3d.game.screenshot import window_picture

    window.update_aspect_ratio()
    with mock.patch.object(type(app), "run"):
        game = runpy.run_path(os.fspath(folder / "game.py"))
    player, guard = game["player"], game["guards"][-1]
    player.position = game["world"].cell_to_world((7, 6))
    application.calculate_dt, time.dt = False, 1 / 20
    for _ in range(20):
        player.look_at_xz(guard)
        player.rotation_x = 6
        game["update"]()
        app.step()
    return window_picture()


def main():
    with tempfile.TemporaryDirectory() as name:
        write_project(Path(name))
        map_picture(Path(name)).save(DOCS / "images" / "tutorial-map.jpg", quality=85, optimize=True)
        game_picture(Path(name)).save(DOCS / "images" / "tutorial-game.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
