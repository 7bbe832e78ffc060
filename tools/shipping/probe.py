"""What check.py runs in place of the game's `app.run()`. It leaves two pictures and a report in the current folder.

It also tries what the tutorial does not: ursina's own parts, a built-in theme, and a level large enough for numba.
"""

import json
import time
from importlib.util import find_spec
from pathlib import Path

from ursina import Button, Entity, application, color, held_keys

import scene3d


def run(app, world, player):
    application.calculate_dt, time.dt = False, 0.01
    ahead = player.position + player.forward * 2 + player.up * 1.2
    Entity(model="sphere", color=color.magenta, scale=0.3, position=ahead + player.left * 0.9)
    Entity(model="cube", texture="brick", shader=None, scale=0.4, position=ahead + player.right * 0.9)
    Entity(model="quad", texture="glow", scale=0.3, position=ahead + player.up * 0.6, rotation_y=player.rotation_y)
    Entity(model="niche.glb", scale=0.15, position=ahead)
    Button("A button", scale=(0.2, 0.06), position=(-0.7, -0.42))

    start = player.position
    held_keys["w"] = 1
    for picture, theme in ("kit.png", world.theme), ("built-in.png", "dungeon"):
        world.theme = theme
        for _ in range(4):
            app.step()
        app.win.save_screenshot(picture)

    large = scene3d.generate(width=401, height=401, seed=1)
    report = {
        "walked": round((player.position - start).length(), 2),
        "path": len(large.path(large.start, large.goal)),
        "has_compiler": find_spec("numba") is not None,
    }
    Path("report.json").write_text(json.dumps(report))
