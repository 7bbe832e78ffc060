"""Make the pictures of docs/playing.md, with no display."""

import time
from pathlib import Path

import scene3d
from scene3d.game.options import Options
from scene3d.game.window import open_app

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
TOWER = {"width": 21, "height": 17, "seed": 6, "storeys": 3}


def stand_at_the_top(game, flight):
    storey = game.world.storeys[flight.storey + 1]
    landing, head = storey.cell_to_world(flight.landing), storey.cell_to_world(flight.head)
    game.player.position = landing + (head - landing) * (0.2, 0, 0.2)
    downstairs = 90 * flight.side + 180
    game.player.rotation = 24, downstairs + 8, 0


def command(level, verb, theme):
    return f"scene3d {verb} quest --seed {level.seed}"


def main():
    open_app((1120, 630), offscreen=True)
    from ursina import application, destroy

    from scene3d.game.game import Game
    from scene3d.game.screenshot import window_picture

    application.calculate_dt, time.dt = False, 0.5
    scenes = {
        "hud": (scene3d.generate("prim", seed=7), "hedge", Options(autopilot=True, mute=True), 14),
        "replay": (scene3d.generate("walker", seed=3), "dungeon", Options(replay=True, pace=0.5), 371),
        "stairs": (scene3d.generate("quest", **TOWER), "dungeon", Options(mute=True), 20),
        "pause": (scene3d.generate("quest", seed=17), "dungeon", Options(volume=0.7, command=command), 2),
    }
    for name, (level, theme, options, frames) in scenes.items():
        game = Game(level, scene3d.load_theme(theme), options)
        if name == "hud":
            game.input("h")
        if name == "stairs":
            stand_at_the_top(game, level.flights[0])
        for _ in range(frames):
            game.update()
        if name == "pause":
            for key in "escape", "down arrow", "down arrow":
                game.input(key)
        game.step()
        window_picture().save(IMAGES / f"playing-{name}.jpg", quality=80)
        destroy(game)


if __name__ == "__main__":
    main()
