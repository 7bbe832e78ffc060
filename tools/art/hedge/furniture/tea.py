"""A tea garden: its tables, seats and lamps."""

import numpy as np

from art.hedge.furniture.pictures import BLUE, BRASS, CREAM, RED, TEAL
from art.hedge.props import IRON, LAMPLIGHT
from art.kit import Kit
from art.shapes import Patches, Shape, disc, join, lathe, sheet
from art.solids import arc, ball, block, drum, ring, rod, tube

TOP, SEAT = 0.9, 0.5  # the heights of a table and of a seat


def table_tea(patch: Patches) -> Shape:
    angles, folds = np.linspace(0, 2 * np.pi, 25), np.arange(25) % 2
    rings = ((0.68 + 0.07 * folds, 0.64 + 0.025 * folds), (np.full(25, 0.68), np.full(25, TOP)))
    skirt = sheet([np.c_[radius * np.sin(angles), y, radius * np.cos(angles)] for radius, y in rings])
    top = disc(0.68, 24).turned(y=7.5).moved(y=TOP)
    curve = [(0.46, 0.019, 0), (0.34, 0.06, 0), (0.26, 0.24, 0), (0.07, 0.42, 0), (0.3, TOP - 0.03, 0)]
    legs = tube(curve, 0.028, 4).around(4)
    under = disc(0.67, 12).mirrored("y").moved(y=TOP - 0.02)
    return (
        (top + under).painted(patch["matte"], CREAM)
        + skirt.painted(patch["matte"], TEAL)
        + legs.painted(patch["matte"], IRON)
    )


def table_trestle(patch: Patches) -> Shape:
    cross = block(0.07, 1.1, 0.11).moved(y=-0.55).turned(x=42).moved(0.85, 0.445)
    end = cross + cross.mirrored("z").moved(-0.07) + block(0.16, 0.06, 0.9).moved(0.82, 0.79)
    frame = end.paired() + block(1.9, 0.07, 0.07).moved(y=0.41)
    boards = join(block(2.2, 0.06, 0.25, 0.012).moved(0, TOP - 0.06, 0.25 * (index - 1.5)) for index in range(4))
    return boards.painted(patch["timber"]) + frame.painted(patch["timber"], "#c8bcb0")


def chair(patch: Patches) -> Shape:
    hoop = arc(0.22, 0, 180, 6) + np.array([0, 0.86, -0.26])
    back = tube(
        [(0.24, 0.01, -0.3), (0.2, SEAT - 0.06, -0.19), *hoop, (-0.2, SEAT - 0.06, -0.19), (-0.24, 0.01, -0.3)],
        0.022,
        4,
    )
    scroll = tube(
        [(0, SEAT - 0.05, -0.22), (0.12, 0.76, -0.25), (0.12, 0.9, -0.26), (0.05, 0.94, -0.26), (0, 0.86, -0.26)],
        0.015,
        3,
    )
    leg = tube([(0.24, 0.01, 0.26), (0.17, 0.2, 0.17), (0.19, SEAT - 0.06, 0.17)], 0.022, 4)
    pad = lathe([(0.25, SEAT - 0.05), (0.23, SEAT - 0.01), (0, SEAT)], 10, smooth=True).painted(patch["matte"], TEAL)
    seat = drum(0.275, 0.035, 10).moved(y=SEAT - 0.08)
    return (back + (scroll + leg).paired() + seat).painted(patch["matte"], CREAM) + pad


def bench(patch: Patches) -> Shape:
    seat = join(block(1.9, 0.04, 0.13).moved(0, SEAT - 0.04, z) for z in (-0.12, 0.035, 0.19))
    back = join(block(1.9, 0.12, 0.035).moved(y=y) for y in (0.1, 0.26, 0.42)).turned(x=-12).moved(0, SEAT, -0.19)
    rear = tube([(0, 0.01, -0.34), (0, 0.44, -0.22), (0, 1.04, -0.35)], 0.035, 4)
    front = tube(
        [(0, 0.01, 0.3), (0, 0.22, 0.21), (0, 0.45, 0.26), (0, 0.66, 0.28), (0, 0.75, 0.16), (0, 0.72, -0.27)], 0.032, 4
    )
    end = rear + front + rod((0, 0.43, -0.22), (0, 0.43, 0.25), 0.035)
    return (seat + back).painted(patch["timber"]) + end.moved(0.86).paired().painted(patch["matte"], IRON)


def tea_set(patch: Patches) -> Shape:
    handle = ring(0.055, 0.012, 6, 3).moved(-0.125, 0.095)
    pot = lathe([(0.06, 0), (0.11, 0.06), (0.1, 0.13), (0.055, 0.17)], 8, smooth=True) + handle
    pot += tube([(0.09, 0.06, 0), (0.15, 0.1, 0), (0.18, 0.17, 0)], (0.03, 0.02, 0.012), 4)
    lid = lathe([(0.062, 0.165), (0.015, 0.195), (0.022, 0.215), (0, 0.23)], 6).painted(patch["matte"], BRASS)
    china = lathe([(0.03, 0.01), (0.055, 0.075), (0.045, 0.065)], 7) + ring(0.02, 0.006, 4, 3).moved(0.06, 0.048)
    tea = disc(0.046, 7).moved(y=0.066).painted(patch["matte"], "#985828")
    saucer = lathe([(0.05, 0), (0.085, 0.015), (0, 0.008)], 7).painted(patch["matte"], BLUE)
    cup = china.painted(patch["matte"], CREAM) + tea + saucer
    return pot.painted(patch["matte"], "#74a8e4") + lid + cup.moved(0.14, 0, 0.18).paired()


def cake(patch: Patches) -> Shape:
    stand = lathe([(0.1, 0), (0.025, 0.03), (0.03, 0.08), (0.21, 0.1), (0, 0.1)], 10).painted(patch["matte"], CREAM)
    layers = (("#e8b464", 0.1, 0.15), ("#d8405c", 0.15, 0.165), ("#e8b464", 0.165, 0.2))
    sponge = join(lathe([(0.16, low), (0.16, high)], 10).painted(patch["matte"], color) for color, low, high in layers)
    icing = lathe([(0.16, 0.19), (0.168, 0.215), (0.14, 0.235), (0, 0.235)], 10).painted(patch["matte"], "#ffd8e0")
    return stand + sponge + icing + ball(0.025).moved(0.1, 0.252).around(5).painted(patch["matte"], RED)


def lantern(patch: Patches) -> Shape:
    """It stands on the origin."""
    roof = lathe([(0, 0.22), (0.14, 0.22), (0.03, 0.31), (0, 0.32)], 4)
    metal = lathe([(0, 0), (0.1, 0), (0.1, 0.03), (0, 0.03)], 4) + roof
    bars = rod((0.06, 0.02, 0.06), (0.08, 0.22, 0.08), 0.009, 3).around(4) + ring(0.035, 0.007, 6, 3).moved(y=0.345)
    return (metal + bars).painted(patch["matte"], IRON) + lathe([(0.08, 0.03), (0.107, 0.22)], 4).painted(patch["lamp"])


def lamp_post(patch: Patches) -> Shape:
    post = lathe(
        [
            (0.2, 0),
            (0.18, 0.12),
            (0.11, 0.2),
            (0.09, 0.6),
            (0.12, 0.66),
            (0.05, 0.76),
            (0.04, 2.5),
            (0.08, 2.56),
            (0, 2.76),
        ],
        6,
    )
    arm = tube([(0, 2.2, 0), (0.1, 2.46, 0), (0.28, 2.58, 0), (0.42, 2.52, 0), (0.44, 2.42, 0)], 0.022, 4)
    return (post + arm.paired()).painted(patch["matte"], IRON) + lantern(patch).scaled(1.5).moved(0.44, 1.88).paired()


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("table", "table_tea", table_tea(patch))
    kit.furnish("table", "table_picnic", table_trestle(patch))
    kit.furnish("seat", "chair_garden", chair(patch))
    kit.furnish("sofa", "bench_park", bench(patch))
    kit.furnish("tableware", "tea_set", tea_set(patch))
    kit.furnish("tableware", "cake", cake(patch))
    kit.furnish("rug", "rug_picnic", block(2.2, 0.02, 2.0).painted(patch["gingham"]))
    kit.furnish("light", "lantern_small", lantern(patch), light=LAMPLIGHT, light_strength=0.2, light_reach=0.8)
    kit.furnish("light", "lamp_post", lamp_post(patch), light=LAMPLIGHT, light_strength=0.35, light_reach=1.2)
