"""A market: its stalls and wares."""

from art.dungeon.props import barrel
from art.hedge.furniture.pictures import RED, TEAL
from art.hedge.grounds import tuft
from art.hedge.props import IRON, TERRACOTTA
from art.kit import Kit
from art.shapes import Patch, Patches, Shape, disc, join, lathe, sheet
from art.solids import arc, ball, block, both_sides, drum, polygon, ring, rod, tube


def mound(fruit: Patch, width: float, depth: float) -> Shape:
    rows = [
        [(x * width / 2, 0.07 * (abs(x) < 1 and abs(z) < 1), z * depth / 2) for x in (-1, -0.5, 0.5, 1)]
        for z in (1, 0, -1)
    ]
    return sheet(rows, smooth=True).projected((-0.42, -0.42, 0.42, 0.42), "xz").painted(fruit)


def tray(patch: Patches, fruit: str, height: float) -> Shape:
    sides = block(0.66, height, 0.04).moved(z=0.26) + block(0.04, height, 0.48).moved(0.31)
    return sides.around(2).painted(patch["timber"]) + mound(patch[fruit], 0.6, 0.5).moved(y=height - 0.04)


def stall(patch: Patches, stripes: Patch) -> Shape:
    posts = (block(0.08, 2.2, 0.08).moved(1.12, 0, 0.5) + block(0.08, 2.52, 0.08).moved(1.12, 0, -0.6)).paired()
    counter = block(2.2, 0.82, 0.8).moved(z=0.08).painted(patch["boards"], "#d8d0c8")
    top, ridge = block(2.4, 0.07, 1.0).moved(0, 0.82, 0.1), block(2.3, 0.07, 0.07).moved(0, 2.44, -0.6)
    wood = (posts + top + ridge).painted(patch["timber"])
    roof = sheet(
        [[(x, y, z) for x in (-1.26, 1.26)] for y, z in ((2.16, 0.82), (2.36, 0.2), (2.58, -0.5), (2.5, -0.7))]
    )
    hem = [(0.28 * index + x - 1.26, y) for index in range(9) for x, y in ((0, 2.04), (0.07, 1.96), (0.21, 1.96))]
    valance = polygon([*hem, (1.26, 2.04), (1.26, 2.16), (-1.26, 2.16)]).moved(z=0.82)
    return counter + wood + both_sides(roof + valance).painted(stripes)


def stall_fruit(patch: Patches) -> Shape:
    trays = join(
        tray(patch, fruit, 0.14).moved(x) for fruit, x in (("apples", -0.7), ("cabbages", 0), ("oranges", 0.7))
    )
    prop = block(2, 0.17, 0.08).moved(0, 0.89, -0.02).painted(patch["timber"])
    return stall(patch, patch["red_stripes"]) + trays.turned(x=22).moved(0, 0.995, 0.22) + prop


def stall_flowers(patch: Patches) -> Shape:
    pot = lathe([(0.1, 0), (0.14, 0.2), (0.16, 0.2), (0.16, 0.25), (0, 0.23)], 6).painted(patch["matte"], TERRACOTTA)
    flowers = ("poppies", "daisies", "lavender", "buttercups") * 2
    pots = [pot + tuft(patch[name], 0.52).turned(y=40 * index).moved(y=0.2) for index, name in enumerate(flowers[:7])]
    rows = join(pot.moved(0.28 * (index - 3), 0.89, 0.34 - 0.4 * (index % 2)) for index, pot in enumerate(pots))
    return stall(patch, patch["blue_stripes"]) + rows


def crate(patch: Patches, fruit: str) -> Shape:
    slats = (block(0.8, 0.13, 0.03).moved(z=0.3) + block(0.03, 0.13, 0.57).moved(0.385)).around(2)
    posts = block(0.06, 0.52, 0.06).moved(0.38, 0, 0.295).paired().paired("z").painted(patch["timber"], "#c8bcb0")
    load = block(0.72, 0.45, 0.55).painted(patch[fruit], "#a0a0a0") + mound(patch[fruit], 0.74, 0.57).moved(y=0.46)
    return join(slats.moved(y=y) for y in (0.01, 0.19, 0.37)).painted(patch["timber"]) + posts + load


def basket(patch: Patches) -> Shape:
    handle = tube(arc(0.185, 0, 180, 6) * (1, 1.2, 1), 0.013, 4).moved(y=0.13)
    bowl = lathe([(0, 0), (0.13, 0), (0.19, 0.13), (0.2, 0.15), (0.17, 0.15), (0, 0.1)], 10) + handle
    fruit = join(
        ball(0.056).moved(0.1, 0.16).turned(y=72 * index).painted(patch["matte"], color)
        for index, color in enumerate((RED, "#ff9420", RED, "#9cc840", "#ffd040"))
    )
    return bowl.painted(patch["wicker"]) + fruit + ball(0.056).moved(y=0.21).painted(patch["matte"], RED)


def wheelbarrow(patch: Patches) -> Shape:
    tub = (
        lathe([(0, 0.36), (0.32, 0.36), (0.5, 0.68), (0.46, 0.68), (0.42, 0.6)], 4)
        .scaled((1, 1, 1.3))
        .boxed()
        .painted(patch["boards"])
    )
    leg = rod((0.24, 0.34, -0.28), (0.27, 0, -0.36), 0.03)
    frame = tube([(0.07, 0.24, 0.68), (0.24, 0.34, -0.3), (0.3, 0.62, -0.95)], 0.032, 4) + leg
    spokes = join(rod((0, -0.2, 0), (0, 0.2, 0), 0.016, 3).turned(z=roll) for roll in (0, 60, 120))
    wheel = ring(0.21, 0.035, 10).painted(patch["matte"], IRON) + spokes.painted(patch["timber"])
    return (
        tub
        + frame.paired().painted(patch["timber"], TEAL)
        + wheel.turned(y=90).moved(0, 0.24, 0.68)
        + mound(patch["cabbages"], 0.63, 0.82).moved(y=0.64)
    )


def watering_can(patch: Patches) -> Shape:
    spout = tube([(0.1, 0.05, 0), (0.3, 0.25, 0), (0.34, 0.29, 0)], (0.025, 0.016, 0.05), 5)
    handle = tube(arc(0.13, 10, 250, 6), 0.012, 4).moved(-0.07, 0.21)
    hole = disc(0.07, 8).moved(y=0.243).painted(patch["matte"], IRON)
    return (drum(0.12, 0.24) + spout + handle).painted(patch["matte"], TEAL) + hole


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("stall", "stall_fruit", stall_fruit(patch))
    kit.furnish("stall", "stall_flowers", stall_flowers(patch))
    kit.furnish("container", "crate_apples", crate(patch, "apples"))
    kit.furnish("container", "crate_oranges", crate(patch, "oranges"))
    kit.furnish("container", "rain_barrel", barrel(patch | {"wood": patch["water"]}).scaled(1.1))
    kit.furnish("container", "wheelbarrow", wheelbarrow(patch))
    kit.furnish("tableware", "basket_fruit", basket(patch))
    kit.furnish("item", "watering_can", watering_can(patch))
