"""A maze in an ursina program of your own."""

from ursina import Ursina

import scene3d

app = Ursina()
world = scene3d.World(scene3d.generate("prim", width=15, height=15), scene3d.load_theme("hedge"))
player = scene3d.Player(world)
world.destination.on_enter = lambda: print("out!")
app.run()
