"""A mess: its tables, galley and meals."""

from art.kit import Kit
from art.shapes import Patches, Shape, disc, join, lathe
from art.solids import block, drum, prism, ring, section, tube
from art.station.furniture.bridge import SEAT, TOP
from art.station.furniture.pictures import PALE, decal
from art.station.plating import DARK, DECK, ORANGE, STEEL, TEAL


def table_mess(patch: Patches) -> Shape:
    outline = [
        (0.52, -1.05),
        (0.52, 1.05),
        (0.37, 1.2),
        (-0.37, 1.2),
        (-0.52, 1.05),
        (-0.52, -1.05),
        (-0.37, -1.2),
        (0.37, -1.2),
    ]
    top = prism(outline, 0.09, 0.02).projected((-0.52, -1.2, 0.52, 1.2)).turned(x=-90, y=90).moved(y=TOP - 0.045)
    leg = section(
        [
            (-0.4, 0),
            (0.4, 0),
            (0.36, 0.08),
            (0.12, 0.18),
            (0.12, 0.62),
            (0.38, TOP - 0.08),
            (-0.38, TOP - 0.08),
            (-0.12, 0.62),
            (-0.12, 0.18),
            (-0.36, 0.08),
        ],
        0.14,
    )
    beam = block(1.5, 0.14, 0.1).moved(y=0.42)
    return (
        top.painted(patch["top"])
        + (leg.moved(0.75).paired() + beam).painted(patch["plain"], STEEL)
        + decal(patch["cyan"], 1.2, 0.04).moved(0, 0.49, 0.05).around(2)
    )


def table_round(patch: Patches) -> Shape:
    stem = lathe([(0.42, 0), (0.4, 0.06), (0.11, 0.18), (0.09, 0.66), (0.3, TOP - 0.08)], 8)
    rim = lathe([(0, TOP - 0.08), (0.66, TOP - 0.08), (0.7, TOP - 0.03), (0.68, TOP), (0.6, TOP)], 12)
    top = disc(0.6, 12).moved(y=TOP).painted(patch["matte"], PALE)
    band = lathe([(0.115, 0.38), (0.11, 0.46)], 8).painted(patch["cyan"])
    return stem.painted(patch["plain"], STEEL) + rim.painted(patch["matte"], TEAL) + top + band


def stool(patch: Patches) -> Shape:
    stem = lathe([(0.22, 0), (0.2, 0.04), (0.05, 0.1), (0.05, 0.34), (0.24, 0.4), (0.24, 0.43)], 8)
    seat = lathe([(0.24, 0.43), (0.22, SEAT - 0.01), (0.16, SEAT), (0, SEAT)], 8, smooth=True)
    return stem.painted(patch["plain"], PALE) + seat.painted(patch["matte"], ORANGE)


def counter(patch: Patches) -> Shape:
    """1.8 wide with square ends, so that several make a run."""
    plinth = block(1.76, 0.1, 0.52).moved(z=-0.08).painted(patch["plain"], DARK)
    body = block(1.8, TOP - 0.17, 0.62).moved(0, 0.1, -0.04).painted(patch["panel"]) + plinth
    door = block(0.56, 0.6, 0.03).projected((-0.28, 0.6, 0.28, 0)).painted(patch["cupboard"])
    doors = join(door.moved(x, 0.13, 0.28) for x in (-0.59, 0, 0.59))
    outline = [(-0.35, TOP - 0.07), (0.35, TOP - 0.07), (0.35, TOP - 0.02), (0.33, TOP), (-0.35, TOP)]
    top = section(outline, 1.8).painted(patch["plain"], STEEL)
    return body + doors + top + decal(patch["cyan"], 1.7, 0.035).moved(0, 0.78, 0.27)


def galley(patch: Patches) -> Shape:
    burners = lathe([(0.13, 0.02), (0.08, 0.02)], 10).moved(0.17).paired().painted(patch["amber"])
    hob = block(0.7, 0.015, 0.5).painted(patch["plain"], DARK) + burners
    sink = lathe([(0.36, 0), (0.34, 0.03), (0.3, 0.03), (0.28, 0.006)], 4).painted(patch["matte"], PALE)
    sink += disc(0.29, 4).moved(y=0.008).painted(patch["matte"], DECK)
    curve = [(0, 0, -0.29), (0, 0.28, -0.29), (0, 0.34, -0.18), (0, 0.26, -0.08)]
    tap = tube(curve, 0.02, 4).painted(patch["matte"], PALE)
    return counter(patch) + hob.moved(0.42, TOP) + (sink + tap).moved(-0.45, TOP, 0.02)


def vending_machine(patch: Patches) -> Shape:
    front = block(0.98, 1.9, 0.05, 0.015).moved(0, 0.1, 0.37).painted(patch["plain"], PALE)
    body = block(1.1, 2.1, 0.74, 0.06).painted(patch["plain"], ORANGE) + front
    face = decal(patch["snacks"], 0.64, 1.1).moved(-0.12, 1.2) + decal(patch["pink"], 0.88, 0.12).moved(y=1.87)
    face += decal(patch["keys"], 0.6, 0.17).turned(z=90).moved(0.34, 1.4)
    face += decal(patch["hazard"], 0.72, 0.3).moved(-0.08, 0.38)
    return body + face.moved(z=0.395) + block(0.6, 0.19, 0.04).moved(-0.08, 0.285, 0.4).painted(patch["plain"], DARK)


def mug(patch: Patches, color: str) -> Shape:
    handle = ring(0.035, 0.01, 5, 3).moved(0.065, 0.07)
    cup = lathe([(0.045, 0), (0.058, 0.13), (0.048, 0.13), (0.046, 0.11)], 7) + handle
    return cup.painted(patch["matte"], color) + disc(0.048, 7).moved(y=0.112).painted(patch["matte"], "#48281c")


def tray_meal(patch: Patches) -> Shape:
    food = lathe([(0.087, 0.075), (0, 0.11)], 8).painted(patch["matte"], "#f8c858")
    bowl = lathe([(0.05, 0.02), (0.1, 0.08), (0.085, 0.08)], 8).painted(patch["matte"], PALE) + food
    cubes = join(
        block(0.06, 0.05, 0.06).turned(y=yaw).moved(x, 0.025, z).painted(patch["plain"], color)
        for color, yaw, x, z in (("#58d068", 10, 0.05, 0.08), ("#f06080", 40, 0.14, 0.07), ("#f09038", 70, 0.05, -0.02))
    )
    return (
        block(0.5, 0.03, 0.34, 0.012).painted(patch["plain"], TEAL)
        + bowl.moved(-0.12)
        + cubes
        + drum(0.04, 0.14, 6).moved(0.17, 0.025, -0.08).painted(patch["matte"], PALE)
    )


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("table", "table_mess", table_mess(patch))
    kit.furnish("table", "table_round", table_round(patch))
    kit.furnish("seat", "stool", stool(patch))
    kit.furnish("counter", "counter_galley", galley(patch))
    kit.furnish("counter", "counter", counter(patch))
    kit.furnish(
        "appliance", "vending_machine", vending_machine(patch), light="#b0e4ff", light_strength=0.35, light_reach=1.1
    )
    kit.furnish("tableware", "tray_meal", tray_meal(patch))
    kit.furnish("tableware", "mugs", mug(patch, ORANGE) + mug(patch, PALE).turned(y=130).moved(-0.15, 0, 0.06))
