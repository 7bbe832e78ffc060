"""A dining hall: its tables, seats and food."""

from art.dungeon.decor import GOLD
from art.dungeon.furniture.pictures import DARK_OAK, GREEN, IRON, LINEN, RED, STEEL
from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe, slab, sphere
from art.solids import arc, at_corners, ball, block, cushion, drum, prism, rod, section, tube

TOP, SEAT = 0.9, 0.5  # the heights of a table and of a seat


def trestle(width: float, height: float) -> Shape:
    """A shaped board that carries one end of a table or a bench."""
    half = [(0.16, 0), (0.5, 0), (0.5, 0.1), (0.24, 0.24), (0.17, 0.5), (0.26, 0.78), (0.46, 0.9), (0.46, 1)]
    outline = [*half, *((-z, y) for z, y in reversed(half)), (0, 0.1)]
    return section([(z * width, y * height) for z, y in outline], 0.1)


def table_long(patch: Patches) -> Shape:
    frame = trestle(0.95, TOP - 0.1).moved(0.92).paired() + block(2.2, 0.13, 0.08, 0.02).moved(y=0.32)
    ends = block(0.12, 0.104, 1.12, 0.02).moved(1.2, TOP - 0.104).paired().painted(patch["timber"])
    top = block(2.3, 0.1, 1.1, 0.02).moved(y=TOP - 0.1).painted(patch["boards"])
    return top + ends + frame.painted(patch["timber"], DARK_OAK)


def table_round(patch: Patches) -> Shape:
    top = lathe([(0, TOP - 0.1), (0.7, TOP - 0.1), (0.72, TOP - 0.02), (0.7, TOP), (0, TOP)], 14)
    stem = lathe([(0.14, 0.1), (0.09, 0.24), (0.17, 0.42), (0.09, 0.62), (0.2, TOP - 0.1)], 8)
    feet = prism([(0, 0), (0.52, 0), (0.52, 0.08), (0, 0.22)], 0.12).around(4)
    top = top.projected((-0.72, -0.72, 0.72, 0.72), "xz").painted(patch["boards"])
    return top + (stem + feet).painted(patch["timber"], DARK_OAK)


def chair(patch: Patches) -> Shape:
    front_leg = block(0.07, SEAT - 0.06, 0.07).moved(0.22, 0, 0.22)
    legs = (front_leg + block(0.07, 1.16, 0.07).moved(0.22, 0, -0.23)).paired()
    rungs = block(0.04, 0.05, 0.44).moved(0.22, 0.16).paired() + block(0.44, 0.05, 0.04).moved(0, 0.24, 0.22)
    crest = prism([(-0.2, 0.98), (0.2, 0.98), (0.2, 1.1), (0.08, 1.13), (0, 1.22), (-0.08, 1.13), (-0.2, 1.1)], 0.05)
    back = crest.boxed() + join(block(0.08, 0.5, 0.03).moved(x, SEAT) for x in (-0.1, 0.1))
    seat = block(0.54, 0.07, 0.54, 0.018).moved(0, SEAT - 0.07, 0.01)
    return (legs + rungs).painted(patch["timber"], DARK_OAK) + (seat + back.moved(z=-0.23)).painted(patch["timber"])


def chair_carved(patch: Patches) -> Shape:
    """For the head of the table."""
    outline = [(-0.3, SEAT), (0.3, SEAT), (0.3, 1.36), (0, 1.66), (-0.3, 1.36)]
    back = prism(outline, 0.07).moved(z=-0.28) + block(0.66, 0.14, 0.6).moved(y=0.29)
    posts = block(0.09, 1.46, 0.09).moved(0.33, 0, -0.28) + block(0.09, 0.72, 0.09).moved(0.33, 0, 0.27)
    arms = block(0.11, 0.07, 0.66, 0.02).moved(0.33, 0.72, 0.02)
    padding = prism(outline, 0.09, 0.03).scaled((0.76, 0.8, 1)).moved(0, 0.2, -0.25)
    padding += cushion(0.58, 0.1, 0.56).moved(0, SEAT - 0.1, 0.03)
    knobs = ball(0.065).moved(0.33, 1.51, -0.28).paired().painted(patch["matte"], GOLD)
    return (
        (back + (posts + arms).paired()).painted(patch["timber"], DARK_OAK)
        + padding.painted(patch["cloth"], RED)
        + knobs
    )


def stool(patch: Patches) -> Shape:
    legs = (rod((0, 0.01, 0.24), (0, SEAT - 0.05, 0.13), 0.04, 5) + rod((0, 0.2, 0), (0, 0.2, 0.19), 0.025)).around(3)
    return drum(0.25, 0.08, 10).moved(y=SEAT - 0.08).painted(patch["wood"]) + legs.painted(patch["timber"], DARK_OAK)


def bench(patch: Patches) -> Shape:
    frame = trestle(0.42, SEAT - 0.08).moved(0.78).paired() + block(1.8, 0.08, 0.06).moved(y=0.17)
    seat = block(2.1, 0.08, 0.44, 0.02).moved(y=SEAT - 0.08)
    return seat.painted(patch["timber"]) + frame.painted(patch["timber"], DARK_OAK)


def panelled(patch: Patches, width: float, height: float) -> Shape:
    """A cupboard's door, about the origin, with its knob on the left."""
    door = slab(width, height, 0.025, 0.012).painted(patch["timber"])
    field = slab(width - 0.16, height - 0.18, 0.025, 0.04).moved(z=0.025).painted(patch["wood"], "#dcd4d0")
    return door + field + slab(0.05, 0.1, 0.05, 0.014).moved(0.04 - width / 2, 0, 0.025).painted(patch["plain"], GOLD)


def sideboard(patch: Patches) -> Shape:
    body = block(1.7, TOP - 0.18, 0.54).moved(y=0.1) + at_corners(block(0.12, TOP - 0.08, 0.12), 0.81, 0.23)
    doors = join(panelled(patch, 0.48, 0.6).moved(x, 0.46, 0.27) for x in (-0.5, 0, 0.5))
    return (
        body.painted(patch["timber"], DARK_OAK)
        + doors
        + block(1.84, 0.08, 0.62, 0.02).moved(0, TOP - 0.08, 0.02).painted(patch["boards"])
    )


def platter(patch: Patches, radius: float) -> Shape:
    profile = [(0.7 * radius, 0), (radius, 0.04), (0.75 * radius, 0.02), (0, 0.02)]
    return lathe(profile, 10).painted(patch["matte"], STEEL)


def plate_roast(patch: Patches) -> Shape:
    thigh = tube([(-0.02, 0.08, 0.09), (0.05, 0.11, 0.1), (0.14, 0.16, 0.07)], (0.035, 0.055, 0.016))
    breast = sphere(0.12, 8, 4).scaled((1.3, 0.8, 1)).moved(-0.02, 0.1)
    bird = (breast + thigh.paired("z")).painted(patch["matte"], "#c8702c")
    bones = tube([(0.13, 0.155, 0.07), (0.18, 0.185, 0.06), (0.2, 0.2, 0.055)], (0.012, 0.012, 0.025), 4).paired("z")
    greens = ball(0.04).moved(0.15, 0.05, 0.1).around(3).painted(patch["matte"], "#6cac44")
    return platter(patch, 0.24).scaled((1.2, 1, 1)) + bird + bones.painted(patch["matte"], LINEN) + greens


def plate_bread(patch: Patches) -> Shape:
    loaf = sphere(0.075, 8, 4).scaled((2, 0.85, 1)).moved(0, 0.075, -0.07).painted(patch["matte"], "#d89c54")
    cheese = (
        prism([(-0.13, 0.02), (0.04, 0.13), (0.06, 0.07), (0.05, 0.01)], 0.07).turned(x=90).moved(-0.02, 0.055, 0.01)
    )
    return (
        platter(patch, 0.21)
        + loaf
        + cheese.painted(patch["plain"], "#ffd658")
        + ball(0.048).moved(0.1, 0.065, 0.07).painted(patch["matte"], "#d83830")
    )


def tankard(patch: Patches) -> Shape:
    froth = lathe([(0.066, 0.165), (0.06, 0.195), (0, 0.21)], 8, smooth=True).painted(patch["matte"], LINEN)
    handle = tube(arc(0.055, -90, 90, 4), 0.014, 4).moved(0.068, 0.09).painted(patch["matte"], IRON)
    return lathe([(0, 0), (0.08, 0), (0.068, 0.17), (0, 0.17)], 8).painted(patch["barrel"]) + froth + handle


def wine(patch: Patches) -> Shape:
    bottle = lathe([(0.06, 0), (0.075, 0.04), (0.07, 0.18), (0.025, 0.25), (0.025, 0.33), (0, 0.33)], 7, smooth=True)
    cork = drum(0.018, 0.04, 4).moved(y=0.33).painted(patch["timber"])
    profile = [(0.05, 0), (0.012, 0.025), (0.012, 0.08), (0.05, 0.11), (0.056, 0.18), (0.046, 0.16)]
    goblet = lathe(profile, 7).painted(patch["matte"], GOLD)
    goblet += lathe([(0.048, 0.162), (0, 0.162)], 7).painted(patch["matte"], "#701c30")
    return bottle.painted(patch["matte"], GREEN) + cork + goblet.moved(0.16, 0, 0.06)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("table", "table_long", table_long(patch))
    kit.furnish("table", "table_round", table_round(patch))
    kit.furnish("seat", "chair", chair(patch))
    kit.furnish("seat", "chair_carved", chair_carved(patch))
    kit.furnish("seat", "stool", stool(patch))
    kit.furnish("sofa", "bench_oak", bench(patch))
    kit.furnish("counter", "sideboard", sideboard(patch))
    kit.furnish("tableware", "plate_roast", plate_roast(patch))
    kit.furnish("tableware", "plate_bread", plate_bread(patch))
    kit.furnish("tableware", "tankard", tankard(patch))
    kit.furnish("tableware", "bottle_wine", wine(patch))
