"""A vaulted stone dungeon, lit by torches."""

from numpy.random import RandomState

from art.dungeon import building, props
from art.kit import Kit

SETTINGS = f"""
    description = "Vaulted stone halls, lit by torches"
    cell_size = {building.CELL}
    wall_height = {building.HEIGHT}

    # A cool, dim fill sets off the warm torches.
    [look]
    sun_strength = 0.0
    shadows = false
    ambient = "#9db4ee"
    bounce = "#8088b4"
    ambient_strength = 0.6
    occlusion = 0.7
    sky = "#070a18"
    fog = "#141a30"
    fog_start = 0.1
    sight = 14.0
    clouds = 0.0
    stars = 0.6
    flicker = 0.15
"""


def build(kit: Kit, rng: RandomState) -> None:
    building.build(kit, rng)
    props.build(kit, rng)
