"""The decks of a space station, open to the stars."""

from numpy.random import RandomState

from art.kit import Kit
from art.station import decks, doors, furniture, plating, props

SETTINGS = f"""
    description = "A space station's decks, in neon light under the stars"
    cell_size = {decks.CELL}
    wall_height = {decks.HEIGHT}
    person_height = 1.8

    # A low, cold sun catches the tops of the walls, and lamps colour the decks below.
    [look]
    sun = "#dfe8ff"
    sun_strength = 0.6
    sun_bearing = 130.0
    sun_elevation = 38.0
    ambient = "#b4c0ff"
    bounce = "#7fb8d8"
    ambient_strength = 0.62
    occlusion = 0.6
    sky = "#06061c"
    backdrop = "#262d38"
    fog = "#3c2c78"
    fog_start = 0.15
    sight = 20.0
    clouds = 0.25
    stars = 1.0
    flicker = 0.0
    beacon = "#ffd23c"
"""


def build(kit: Kit, rng: RandomState) -> None:
    lights = kit.atlas("lights", (256, 256), plating.lights(rng), glows=True)
    decks.build(kit, rng, lights)
    props.build(kit, rng, lights)
    doors.build(kit, rng, lights)
    furniture.build(kit, rng)
