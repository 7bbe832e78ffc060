"""For the yards of a village or a castle."""

import numpy as np

from art.shapes import Shape, disc, join, lathe, sheet
from art.solids import block, prism, rod, section
from art.supplies.parts import capped, made_of, metal, wood
from art.supplies.stores import barrel


def well() -> Shape:
    curb = lathe([(0.4, 0), (0.4, 0.28), (0.44, 0.28), (0.44, 0.37), (0.31, 0.37), (0.31, 0.22)], 8)
    water = made_of("water", disc(0.32, 8).moved(y=0.24))
    frame = block(0.07, 0.72, 0.07).moved(0.36, 0.37).paired() + rod((-0.46, 0.78, 0), (0.46, 0.78, 0), 0.04, 6)
    roof = section([(-0.4, 0), (-0.4, 0.05), (0, 0.33), (0.4, 0.05), (0.4, 0), (0, 0.25)], 0.96).moved(y=0.92)
    bucket = barrel().scaled(0.32).moved(y=0.42) + made_of("canvas", rod((0, 0.58, 0), (0, 0.78, 0), 0.012))
    return made_of("stone", curb) + water + wood(frame) + made_of("cloth", roof) + bucket


def tent() -> Shape:
    """Round and striped, with its flap open to the front."""
    outline = [(0.56, 0), (0.5, 0.72), (0.6, 0.7), (0.6, 0.8), (0.2, 1.16), (0, 1.44)]
    gore = [[(r * np.sin(angle), y, r * np.cos(angle)) for angle in (-np.pi / 12, np.pi / 12)] for r, y in outline]
    stripes = join(made_of(("canvas", "cloth")[number % 2], sheet(gore).turned(y=30 * number)) for number in range(12))
    way_in = prism([(-0.17, 0), (0.17, 0), (0.03, 0.66), (-0.03, 0.66)], 0.08).turned(x=-4.5).moved(z=0.51)
    pennant = prism([(0, 1.52), (0.26, 1.58), (0, 1.66)], 0.015)
    return stripes + wood(way_in, 0.12) + wood(rod((0, 1.36, 0), (0, 1.68, 0), 0.02)) + made_of("cloth", pennant)


def target() -> Shape:
    rings = [("straw", 0.3), ("canvas", 0.24), ("cloth", 0.17), ("canvas", 0.11), ("cloth", 0.055)]
    face = join(made_of(name, capped(radius, 0.08 + 0.008 * number)) for number, (name, radius) in enumerate(rings))
    legs = rod((0.22, 0, 0.12), (0.05, 0.92, -0.1), 0.03).paired() + rod((0, 0, -0.3), (0, 0.88, -0.1), 0.03)
    return face.turned(x=77).moved(0, 0.56, 0.005) + wood(legs, 0.7)


def spear_rack() -> Shape:
    frame = (block(0.06, 0.62, 0.06) + block(0.07, 0.06, 0.28)).moved(0.33).paired()
    frame += join(block(0.62, 0.05, 0.04).moved(0, y, -0.01) for y in (0.12, 0.52))
    blade = lathe([(0.012, 0.86), (0.05, 0.93), (0, 1.12)], 4)
    spear = (wood(rod((0, 0, 0), (0, 0.88, 0), 0.018), 0.5) + metal(blade)).turned(x=-7).moved(z=0.1)
    return wood(frame) + join(spear.moved(x) for x in (-0.21, -0.07, 0.07, 0.21))
