"""A garden maze on a summer afternoon."""

from numpy.random import RandomState

from art.hedge import doors, furniture, grounds, props
from art.kit import Kit

SETTINGS = f"""
    description = "A sunlit garden maze"
    cell_size = {grounds.CELL}
    wall_height = {grounds.HEIGHT}
    person_height = 1.8

    # A warm sun, high enough to reach the paths, over a blue shade.
    [look]
    sun = "#fff0cf"
    sun_strength = 0.95
    sun_bearing = 215.0
    sun_elevation = 50.0
    ambient = "#d0e2ff"
    bounce = "#e8e0b4"
    ambient_strength = 0.74
    occlusion = 0.55
    sky = "#3480e0"
    backdrop = "#262d38"
    fog = "#d4e8f4"
    fog_start = 0.2
    sight = 24.0
    clouds = 0.5
    ground = "#5f8f3c"
    flicker = 0.04
"""


def build(kit: Kit, rng: RandomState) -> None:
    grounds.build(kit, rng)
    props.build(kit, rng)
    doors.build(kit, rng)
    furniture.build(kit, rng)
