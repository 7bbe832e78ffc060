"""For the crew of a ship. Its hull has the colour `stone`, and its markings the colour `cloth`."""

from art.shapes import Shape, join, lathe, sphere
from art.solids import block, ring, section
from art.supplies.parts import capped, made_of, metal

BERTHS = 0.1, 0.62  # their heights


def hull(shape: Shape, shade: float = 1.0) -> Shape:
    return made_of("stone", shape, shade)


def marking(shape: Shape) -> Shape:
    return made_of("cloth", shape)


def glowing(shape: Shape) -> Shape:
    return made_of("glow", shape)


def bunk() -> Shape:
    """Two berths in an alcove, which is open to the front."""
    ends = section([(-0.27, 0), (0.27, 0), (0.27, 1.0), (0.15, 1.12), (-0.27, 1.12)], 0.07, 0.012).moved(0.6).paired()
    back = block(1.13, 1.1, 0.03).moved(z=-0.25)
    tray = hull(block(1.13, 0.09, 0.52, 0.012))
    bedding = block(1.08, 0.06, 0.44, 0.02).moved(y=0.09) + block(0.2, 0.05, 0.32, 0.02).moved(-0.41, 0.15)
    blanket = marking(block(0.72, 0.08, 0.47, 0.02).moved(0.19, 0.085))
    lamp = glowing(block(0.3, 0.03, 0.02).moved(-0.32, 0.32, -0.23))
    berth = tray + made_of("canvas", bedding) + blanket + lamp
    return hull(ends) + metal(back + block(1.13, 0.1, 0.44)) + join(berth.moved(y=y) for y in BERTHS)


def lockers() -> Shape:
    vents = join(block(0.16, 0.018, 0.01).moved(0, y, 0.175) for y in (0.84, 0.88, 0.92))
    stripe = marking(block(0.28, 0.08, 0.01).moved(0, 0.66, 0.172))
    door = hull(block(0.28, 0.92, 0.03, 0.01).moved(0, 0.1, 0.155)) + stripe
    door += metal(vents + block(0.025, 0.14, 0.025).moved(0.09, 0.46, 0.18))
    top = hull(block(0.98, 0.05, 0.34, 0.015).moved(y=1.05))
    return metal(block(0.95, 1.05, 0.29)) + top + join(door.moved(x) for x in (-0.31, 0, 0.31))


def mess_table() -> Shape:
    leg = block(0.1, 0.4, 0.2, 0.02) + block(0.2, 0.04, 0.4, 0.015)
    top = hull(block(1.15, 0.05, 0.55, 0.015).moved(y=0.43)) + marking(block(1.18, 0.035, 0.58, 0.012).moved(y=0.4))
    return top + metal(leg.moved(0.36).paired())


def mess_stool() -> Shape:
    stand = lathe([(0.11, 0), (0.1, 0.03), (0.03, 0.05), (0.03, 0.23)], 8)
    return metal(stand) + marking(lathe([(0, 0.22), (0.12, 0.22), (0.13, 0.26), (0.11, 0.29), (0, 0.29)], 8))


def holo_table() -> Shape:
    """A ringed planet stands over it, in a narrow beam."""
    foot = lathe([(0.5, 0), (0.5, 0.05), (0.38, 0.1), (0.38, 0.3)])
    rim = lathe([(0.38, 0.28), (0.62, 0.37), (0.62, 0.44), (0.55, 0.48), (0.47, 0.48), (0.45, 0.44)])
    band = lathe([(0.62, 0.385), (0.63, 0.385), (0.63, 0.425), (0.62, 0.425)])
    planet = (sphere(0.17, 10, 6) + ring(0.29, 0.012, 14).turned(x=70)).moved(y=0.86)
    beam = lathe([(0.1, 0.45), (0.012, 0.5), (0.012, 0.72)])
    picture = lathe([(0.4, 0.45), (0.39, 0.46), (0.33, 0.46), (0.32, 0.45)]) + beam
    return (metal(foot + capped(0.46, 0.45, 8)) + hull(rim) + marking(band) + glowing(picture + planet)).turned(y=22.5)


def pad() -> Shape:
    """A low, round platform with a ring of light."""
    edge = lathe([(1.0, 0), (1.0, 0.05), (0.92, 0.09), (0.86, 0.09), (0.86, 0.16), (0.8, 0.2), (0.72, 0.2)], 12)
    band = lathe([(0.865, 0.1), (0.865, 0.15)], 12)
    light = lathe([(0.72, 0.2), (0.64, 0.2)], 12)
    return (hull(edge) + marking(band) + glowing(light) + metal(lathe([(0.64, 0.2), (0, 0.2)], 12))).turned(y=15)
