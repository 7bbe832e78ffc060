"""For the crew of a ship. Its hull has the colour `stone`, and its markings the colour `cloth`."""

from art.shapes import GOLDEN_ANGLE, Shape, card, join, lathe, sphere
from art.solids import block, prism, ring, section
from art.supplies.parts import capped, made_of, metal

BERTHS = 0.1, 0.62  # their heights
BARS = 0.35, 0.6, 0.45, 0.85, 0.7  # of a chart on a screen, as shares of its height


def hull(shape: Shape, shade: float = 1.0) -> Shape:
    return made_of("stone", shape, shade)


def marking(shape: Shape) -> Shape:
    return made_of("cloth", shape)


def glowing(shape: Shape) -> Shape:
    return made_of("glow", shape)


def made_up_tray() -> Shape:
    bedding = block(1.08, 0.06, 0.44, 0.02).moved(y=0.09) + block(0.2, 0.05, 0.32, 0.02).moved(-0.41, 0.15)
    blanket = marking(block(0.72, 0.08, 0.47, 0.02).moved(0.19, 0.085))
    return hull(block(1.13, 0.09, 0.52, 0.012)) + made_of("canvas", bedding) + blanket


def low_berth() -> Shape:
    """On drawers. It is low enough to stand under a window."""
    ends = section([(-0.27, 0), (0.27, 0), (0.27, 0.36), (0.15, 0.46), (-0.27, 0.46)], 0.07, 0.012).moved(0.6).paired()
    drawers = hull(block(0.48, 0.1, 0.02).moved(0.27, 0.03, 0.22).paired(), 0.8)
    return hull(ends) + metal(block(1.13, 0.16, 0.44)) + drawers + made_up_tray().moved(y=0.16)


def bunk() -> Shape:
    """Two berths in an alcove, which is open to the front."""
    ends = section([(-0.27, 0), (0.27, 0), (0.27, 1.0), (0.15, 1.12), (-0.27, 1.12)], 0.07, 0.012).moved(0.6).paired()
    back = block(1.13, 1.1, 0.03).moved(z=-0.25)
    berth = made_up_tray() + glowing(block(0.3, 0.03, 0.02).moved(-0.32, 0.32, -0.23))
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


def screen(width: float, height: float) -> Shape:
    """It stands on the origin, with a chart on its left and lines of text on its right."""
    pitch = 0.4 * width / len(BARS)
    bars = (
        card(0.6 * pitch, 0.75 * height * bar).moved(pitch * number - 0.38 * width, 0.12 * height)
        for number, bar in enumerate(BARS)
    )
    lines = (
        card(0.36 * width * length, 0.06 * height).moved(
            0.18 * width * length + 0.06 * width, height * (0.78 - 0.16 * row)
        )
        for row, length in enumerate(reversed(BARS))
    )
    glass = made_of("metal", card(width, height), 0.2).moved(z=0.017)
    frame = hull(block(width + 0.05, height + 0.05, 0.03, 0.008).moved(y=-0.025))
    return frame + glass + glowing(join([*bars, *lines]).moved(z=0.02))


def wall_screen() -> Shape:
    return screen(0.95, 0.48).moved(y=0.025)


def workstation() -> Shape:
    """A desk with a sloping panel of keys, and three screens."""
    side = section([(-0.24, 0), (0.16, 0), (0.08, 0.3), (0.24, 0.4), (0.24, 0.46), (-0.24, 0.54)], 0.09, 0.012)
    top = section([(-0.23, 0.38), (0.22, 0.4), (0.22, 0.44), (-0.23, 0.52)], 0.94)
    keys = join(block(0.07, 0.012, 0.05).moved(0.1 * place, 0, z) for place in range(-3, 4) for z in (0, 0.08))
    wings = screen(0.26, 0.2).turned(y=-22).moved(0.37, 0.56, -0.13).paired()
    body = hull(side.moved(0.5).paired()) + metal(top + block(0.94, 0.4, 0.06).moved(z=-0.2))
    edge = marking(block(0.92, 0.045, 0.02).moved(0, 0.4, 0.225) + block(0.92, 0.06, 0.02).moved(0, 0.3, -0.235))
    return (
        body + edge + glowing(keys.turned(x=10).moved(0, 0.47, 0.05)) + screen(0.4, 0.28).moved(0, 0.55, -0.19) + wings
    )


def swivel_chair() -> Shape:
    stand = lathe([(0.15, 0), (0.14, 0.03), (0.035, 0.06), (0.035, 0.22)], 8)
    shell = block(0.32, 0.04, 0.3, 0.012).moved(y=0.21) + block(0.3, 0.42, 0.04, 0.012).moved(0, 0.23, -0.15)
    arms = block(0.04, 0.12, 0.22, 0.012).moved(0.17, 0.24, -0.02).paired()
    padding = block(0.27, 0.05, 0.26, 0.015).moved(0, 0.25, 0.02) + block(0.24, 0.32, 0.04, 0.015).moved(0, 0.3, -0.115)
    return metal(stand + arms) + hull(shell) + marking(padding)


def sickbed() -> Shape:
    """With a scanner that arches over it, and a screen at its head."""
    frame = hull(block(0.52, 0.09, 1.1, 0.02).moved(y=0.24)) + metal(block(0.3, 0.24, 0.7, 0.02))
    bedding = block(0.44, 0.06, 1.02, 0.02).moved(y=0.33) + block(0.3, 0.05, 0.18, 0.02).moved(0, 0.39, -0.38)
    blanket = made_of("water", block(0.47, 0.08, 0.62, 0.02).moved(0, 0.325, 0.21))
    outer, inner = [(0.3, 0.24), (0.3, 0.52), (0.18, 0.66)], [(0.15, 0.6), (0.25, 0.5), (0.25, 0.24)]
    scanner = prism([*outer, (0, 0.66), (0, 0.6), *inner], 0.14).paired().moved(z=0.05)
    headboard = hull(block(0.4, 0.3, 0.04, 0.01).moved(0, 0.24, -0.56)) + screen(0.34, 0.2).moved(0, 0.55, -0.56)
    return frame + made_of("canvas", bedding) + blanket + marking(scanner) + headboard


def crop_trough() -> Shape:
    """Greens in a raised bed, under a strip of light."""
    trough = section([(-0.14, 0), (0.14, 0), (0.21, 0.22), (0.21, 0.3), (-0.21, 0.3), (-0.21, 0.22)], 1.2, 0.015)
    band = marking(block(1.1, 0.04, 0.435).moved(y=0.235))
    bed = made_of("metal", block(1.12, 0.01, 0.34).moved(y=0.3), 0.3)
    leaf = lathe([(0, 0), (0.06, 0.15), (0, 0.27)], 4).scaled((1, 1, 0.45))
    plant = made_of("leaf", leaf.turned(x=38).around(5), 0.7) + made_of("leaf", leaf.turned(x=12, y=36).around(3))
    plants = (plant.turned(y=GOLDEN_ANGLE * place).moved(0.22 * place, 0.3) for place in range(-2, 3))
    gantry = block(0.04, 0.42, 0.05).moved(0.57, 0.3).paired() + block(1.18, 0.04, 0.09).moved(y=0.72)
    return hull(trough + gantry) + band + bed + join(plants) + glowing(block(1.0, 0.02, 0.06).moved(y=0.7))
