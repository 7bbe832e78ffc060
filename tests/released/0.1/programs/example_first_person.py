"""ursina's own controller in a World. A click digs out the wall ahead."""

from ursina import Ursina, camera, raycast
from ursina.prefabs.first_person_controller import FirstPersonController

import scene3d

app = Ursina()
world = scene3d.World(scene3d.generate("caves", width=201, height=201), scene3d.load_theme("hedge"))
player = FirstPersonController(position=world.start_position, rotation_y=world.start_heading)
world.destination.target = player


def input(key):
    if key == "left mouse down":
        cell = world.hit_to_cell(raycast(camera.world_position, camera.forward, distance=6))
        if cell:
            world.set_tile(cell, scene3d.Tile.FLOOR)


app.run()
