"""A cabin: its beds, lockers and comforts. A bed's head is at its back."""

from art.kit import Kit
from art.shapes import Patches, Shape, disc, join, lathe, sheet
from art.solids import at_corners, block, both_sides, cushion, prism, rod, section, tube
from art.station.furniture.bridge import SEAT, TOP
from art.station.furniture.pictures import PALE, decal
from art.station.plating import DARK, DECK, ORANGE, STEEL, TEAL


def berth(patch: Patches, color: str) -> Shape:
    """From the underside of its tray."""
    linen = cushion(0.98, 0.15, 2.08).moved(y=0.12) + cushion(0.6, 0.13, 0.36).turned(x=12).moved(0, 0.26, -0.8)
    blanket = block(1.02, 0.17, 1.42, 0.05).moved(0, 0.13, 0.35).painted(patch["padding"], color)
    return block(1.12, 0.17, 2.2, 0.04).painted(patch["plain"], PALE) + linen.painted(patch["matte"]) + blanket


def bed_single(patch: Patches) -> Shape:
    outline = [(-0.6, 0), (0.6, 0), (0.6, 0.95), (0.42, 1.15), (-0.42, 1.15), (-0.6, 0.95)]
    head = prism(outline, 0.16, 0.03).painted(patch["plain"], STEEL)
    head += decal(patch["amber"], 0.7, 0.06).moved(0, 0.98, 0.08)
    plinth = (
        block(0.9, 0.26, 1.96).painted(patch["plain"], DECK)
        + decal(patch["cyan"], 1.8, 0.04).turned(y=90).moved(0.45, 0.1).paired()
    )
    return plinth + berth(patch, ORANGE).moved(y=0.24) + head.moved(z=-1.12)


def bed_bunk(patch: Patches) -> Shape:
    posts = (
        at_corners(block(0.1, 2.0, 0.1), 0.54, 1.08)
        + block(1.0, 0.4, 0.05).moved(0, 1.55, -1.08)
        + block(1.0, 0.4, 0.05).moved(0, 0.4, -1.08)
    )
    rungs = join(rod((0.06, y, 1.13), (0.52, y, 1.13), 0.022) for y in (0.6, 0.9, 1.2, 1.85))
    ladder = rod((0.06, 0, 1.13), (0.06, 1.9, 1.13), 0.025) + rungs
    guard = rod((0.55, 1.9, -1.05), (0.55, 1.9, 1.05), 0.025).paired()
    return (
        berth(patch, TEAL).moved(y=0.22)
        + berth(patch, ORANGE).moved(y=1.38)
        + posts.painted(patch["plain"], DECK)
        + (ladder + guard).painted(patch["matte"], "#f4c028")
    )


def lockers(patch: Patches) -> Shape:
    doors = join(
        block(0.5, 1.84, 0.04).projected((-0.25, 1.84, 0.25, 0)).moved(x, 0.16, 0.28) for x in (-0.52, 0, 0.52)
    )
    ends = block(1.7, 0.14, 0.62, 0.03).moved(z=0.02)
    lamps = join(
        decal(patch[color], 0.14, 0.04).moved(x, 2.09, 0.33)
        for color, x in (("green", -0.52), ("pink", 0), ("green", 0.52))
    )
    return (
        block(1.64, 2.0, 0.56).moved(y=0.05).painted(patch["panel"], "#b0b8cc")
        + (ends + ends.moved(y=2.02)).painted(patch["plain"], DECK)
        + doors.painted(patch["locker"])
        + lamps
    )


def footlocker(patch: Patches) -> Shape:
    lid = block(1.04, 0.18, 0.56, 0.05).moved(y=0.35).painted(patch["panel"])
    body = block(1.0, 0.36, 0.52, 0.04).painted(patch["plain"], DECK) + lid
    straps = block(0.1, 0.545, 0.59, 0.04).moved(0.33).paired().painted(patch["plain"], ORANGE)
    return (
        body
        + straps
        + block(0.22, 0.14, 0.04).moved(0, 0.28, 0.28).painted(patch["plain"], DARK)
        + decal(patch["green"], 0.14, 0.06).moved(0, 0.35, 0.3)
    )


def sofa(patch: Patches) -> Shape:
    side = (
        section(
            [(-0.42, 0), (0.34, 0), (0.44, 0.5), (0.34, 0.68), (-0.2, 0.7), (-0.3, 0.92), (-0.42, 0.92)], 0.14, 0.03
        )
        .moved(1.0)
        .paired()
    )
    shell = side + block(1.9, 0.22, 0.76).moved(0, 0.12, -0.02) + block(1.9, 0.78, 0.08).moved(0, 0.12, -0.375)
    backrest = cushion(0.61, 0.54, 0.18).turned(x=-10).moved(0, 0.46, -0.2)
    place = cushion(0.62, 0.18, 0.66).moved(0, SEAT - 0.18, 0.08) + backrest
    return (
        shell.painted(patch["plain"], PALE)
        + join(place.moved(x) for x in (-0.62, 0, 0.62)).painted(patch["padding"], ORANGE)
        + decal(patch["cyan"], 1.7, 0.04).moved(0, 0.2, 0.36)
    )


def desk(patch: Patches) -> Shape:
    fronts = join(decal(patch["cupboard"], 0.46, 0.38).moved(0.52, y, 0.33) for y in (0.22, 0.61))
    drawers = block(0.5, TOP - 0.07, 0.66).moved(0.52).painted(patch["panel"]) + fronts
    outline = [(-0.34, 0), (0.34, 0), (0.3, 0.08), (-0.1, 0.14), (-0.1, 0.66), (0.3, TOP - 0.07), (-0.34, TOP - 0.07)]
    leg = section(outline, 0.09).moved(-0.72)
    screen = block(1.0, 0.4, 0.04).moved(-0.2, 0.42, -0.3).painted(patch["plain"], DECK)
    return (
        block(1.7, 0.08, 0.78, 0.025).moved(y=TOP - 0.08).painted(patch["panel"])
        + drawers
        + leg.painted(patch["plain"], ORANGE)
        + screen
    )


def lamp_desk(patch: Patches) -> Shape:
    neck = tube([(0, 0.03, 0), (0, 0.26, -0.09), (0, 0.46, 0.02)], 0.016, 4)
    stand = lathe([(0.11, 0), (0.1, 0.03), (0, 0.05)], 8) + neck
    bulb = lathe([(0, -0.06), (0.06, -0.04), (0.085, 0.005)], 8).painted(patch["amber"])
    shade = lathe([(0, 0.01), (0.11, 0), (0.09, 0.06), (0, 0.1)], 8).painted(patch["matte"], ORANGE) + bulb
    return stand.painted(patch["matte"], PALE) + shade.turned(x=-22).moved(0, 0.41, 0.06)


def planter(patch: Patches) -> Shape:
    pot = lathe([(0.22, 0), (0.34, 0.45), (0.3, 0.55), (0.26, 0.55), (0.26, 0.5)], 8).painted(patch["plain"], PALE)
    band = lathe([(0.308, 0.3), (0.324, 0.36)], 8).painted(patch["green"])
    spine = ((0, 0, 0.015), (0.4, 0.06, 0.07), (0.75, 0.2, 0.11), (0.95, 0.42, 0.07), (0.98, 0.62, 0))
    leaf = both_sides(
        sheet([[(-wide, y, z), (0, y - 0.4 * wide, z + 0.3 * wide), (wide, y, z)] for y, z, wide in spine])
    )
    fronds = (
        leaf.scaled((1, 0.55, 0.9)).around(5)
        + leaf.scaled((1, 0.9, 0.75)).turned(y=36).around(5)
        + leaf.scaled((0.9, 1.2, 0.35)).around(3)
    )
    return (
        pot
        + band
        + disc(0.27, 8).moved(y=0.51).painted(patch["matte"], DARK)
        + fronds.grounded(0.45).moved(y=0.5).painted(patch["matte"], "#60d878")
    )


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("bed", "bed_single", bed_single(patch))
    kit.furnish("bed", "bed_bunk", bed_bunk(patch))
    kit.furnish("shelf", "lockers", lockers(patch))
    kit.furnish("chest", "footlocker", footlocker(patch))
    kit.furnish("sofa", "sofa", sofa(patch))
    kit.furnish("desk", "desk", desk(patch))
    kit.furnish("light", "lamp_desk", lamp_desk(patch), light="#ffc880", light_strength=0.45, light_reach=1.2)
    kit.furnish("plant", "planter", planter(patch))
    kit.furnish("rug", "rug_mat", block(2.8, 0.02, 2.1).projected((-1.4, -1.05, 1.4, 1.05), "xz").painted(patch["mat"]))
