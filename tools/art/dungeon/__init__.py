"""A vaulted stone dungeon, lit by torches."""

from numpy.random import RandomState

from art.dungeon import beams, building, caves, doors, furniture, props
from art.kit import Kit

SETTINGS = f"""
    description = "Vaulted stone halls, lit by torches"
    cell_size = {building.CELL}
    wall_height = {building.HEIGHT}
    person_height = 1.8

    # A cool, dim fill sets off the warm torches. The sun is the moon, which shines where the vault is hidden.
    [look]
    sun = "#b8ccff"
    sun_strength = 0.22
    ambient = "#a0b4da"
    bounce = "#848eac"
    ambient_strength = 0.76
    occlusion = 0.75
    sky = "#070a18"
    backdrop = "#262d38"
    fog = "#101c30"
    fog_start = 0.1
    sight = 12.0
    clouds = 0.0
    stars = 0.6
    flicker = 0.15
"""


def build(kit: Kit, rng: RandomState) -> None:
    building.build(kit, rng)
    props.build(kit, rng)
    doors.build(kit, rng)
    beams.build(kit, rng)
    caves.build(kit, rng)
    furniture.build(kit, rng)
