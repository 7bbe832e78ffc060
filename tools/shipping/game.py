"""The game that check.py freezes: a map and a kit of its own, ursina's own parts, and a level large enough for numba.

It walks for some frames, and leaves two pictures and a report in the current folder.
"""

import json
import time
from importlib.util import find_spec
from pathlib import Path

from ursina import Button, Entity, Text, Ursina, application, color, held_keys

import scene3d

HERE = Path(__file__).parent

app = Ursina(size=(960, 540), development_mode=False, fullscreen=False)
application.calculate_dt, time.dt = False, 0.01
world = scene3d.World(scene3d.load_map(HERE / "level.txt"), "dungeon")
player = scene3d.Player(world)
scene3d.Minimap(player)
ahead = player.position + player.forward * 2 + player.up * 1.2
Entity(model="sphere", color=color.magenta, scale=0.3, position=ahead + player.left * 0.9)
Entity(model="cube", texture="brick", shader=None, scale=0.4, position=ahead + player.right * 0.9)
Entity(model="quad", texture="glow", scale=0.3, position=ahead + player.up * 0.6, rotation_y=player.rotation_y)
Entity(model="niche.glb", scale=0.15, position=ahead)
Text("Shipped", position=(-0.8, 0.45), scale=2)
Button("A button", scale=(0.2, 0.06), position=(-0.7, -0.42))

start = player.position
held_keys["w"] = 1
for picture, theme in ("built-in.png", world.theme), ("kit.png", HERE / "kit"):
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
