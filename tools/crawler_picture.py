"""Make the picture of docs/games.md from the example game, with no display."""

import runpy
import time
from pathlib import Path
from unittest import mock

from scene3d.game.window import open_app

ROOT = Path(__file__).resolve().parents[1]
GUARD = 1  # which of the game's guards is shown
FRAMES = 8


def main():
    app = open_app((1120, 630), offscreen=True)
    from ursina import application, window

    from scene3d.game.screenshot import window_picture

    window.update_aspect_ratio()
    with mock.patch.object(type(app), "run"):
        game = runpy.run_path(str(ROOT / "examples" / "crawler.py"))
    player, guard = game["player"], game["guards"][GUARD].body
    storey = game["world"].storeys[game["world"].storey_at(guard.position)]
    south_east_corner = max(map(tuple, storey.level.room_at(guard.cell).cells))
    player.position = storey.cell_to_world(south_east_corner)
    application.calculate_dt, time.dt = False, 1 / 20
    for _ in range(FRAMES):
        player.look_at_xz(guard)
        player.rotation_x = 9
        game["update"]()
        app.step()
    window_picture().save(ROOT / "docs" / "images" / "crawler.jpg", quality=80)


if __name__ == "__main__":
    main()
