"""A store and a treasury: barrels, crates, chests and gold."""

import numpy as np

from art.dungeon.decor import GOLD
from art.dungeon.furniture.pictures import DARK_OAK, IRON, RED
from art.dungeon.props import barrel
from art.kit import Kit
from art.shapes import Patches, Shape, disc, join, lathe, sheet, slab, sphere
from art.solids import arc, at_corners, block, drum, prism, rod, section


def keg(patch: Patches) -> Shape:
    """On its side, in a cradle."""
    cask = (
        (barrel(patch) + disc(0.29, 10).mirrored("y").painted(patch["wood"]))
        .scaled(1.35)
        .moved(y=-0.62)
        .turned(x=90)
        .moved(y=0.72)
    )
    cradle = (
        prism([(-0.5, 0), (0.5, 0), (0.44, 0.46), (0.2, 0.27), (-0.2, 0.27), (-0.44, 0.46)], 0.12).boxed().moved(z=0.34)
    )
    tap = rod((0, 0.52, 0.55), (0, 0.52, 0.72), 0.03) + rod((0, 0.44, 0.69), (0, 0.62, 0.69), 0.022)
    return cask + cradle.paired("z").painted(patch["timber"], DARK_OAK) + tap.painted(patch["matte"], GOLD)


def crate(patch: Patches, size: float) -> Shape:
    """Its top is flat, so that it stacks."""
    rails = block(0.76, 0.12, 0.1).moved(0, 0.88, 0.445) + block(0.76, 0.12, 0.1).moved(z=0.445)
    posts = at_corners(block(0.12, 1, 0.12), 0.44, 0.44) + rails.around(4)
    return (block(0.94, 0.99, 0.94).painted(patch["crate"]) + posts.painted(patch["timber"])).scaled(size)


def sacks(patch: Patches) -> Shape:
    bag = lathe(
        [(0.2, 0), (0.3, 0.12), (0.29, 0.4), (0.18, 0.58), (0.06, 0.66), (0.14, 0.78), (0, 0.74)], 8, smooth=True
    )
    cord = drum(0.085, 0.04, 6).moved(y=0.64).painted(patch["matte"], "#6c4a2e")
    sack = bag.painted(patch["cloth"], "#d4b888") + cord
    rolled = lathe([(0.2, 0), (0.28, 0.12), (0.25, 0.36), (0.29, 0.37), (0.28, 0.46), (0.22, 0.44)], 8, smooth=True)
    grain = lathe([(0.24, 0.43), (0, 0.52)], 8, smooth=True).painted(patch["cloth"], "#ffd878")
    leaning = sack.scaled((1, 0.85, 0.9)).turned(y=40).moved(0.27, 0, -0.16)
    return (
        sack.moved(-0.24, 0, -0.14) + leaning + (rolled.painted(patch["cloth"], "#c0a478") + grain).moved(0.04, 0, 0.3)
    )


def shelf_stores(patch: Patches) -> Shape:
    frame = at_corners(block(0.08, 1.9, 0.08), 0.76, 0.22).painted(patch["timber"], DARK_OAK)
    boards = join(block(1.66, 0.05, 0.5).moved(y=y) for y in (0.15, 0.75, 1.3, 1.8)).painted(patch["timber"])
    jar = lathe([(0.09, 0), (0.15, 0.16), (0.08, 0.3), (0.1, 0.34), (0, 0.32)], 7, smooth=True)
    bottle = lathe([(0.06, 0), (0.06, 0.18), (0.02, 0.25), (0.02, 0.34), (0, 0.34)], 5, smooth=True)
    wares = [
        *(
            (jar.scaled(size).moved(x, 0.8), color)
            for size, x, color in ((1.2, -0.48, "#c8744c"), (0.9, -0.14, "#d8c8a4"))
        ),
        *(
            (bottle.moved(x, 1.35, z), color)
            for x, z, color in ((0.2, 0.05, "#43804c"), (0.37, -0.04, "#8c3040"), (0.54, 0.06, "#43804c"))
        ),
        (drum(0.2, 0.13).moved(0.38, 0.8) + drum(0.16, 0.11).moved(0.41, 0.93), "#f4c858"),
        (jar.moved(-0.42, 1.35), "#6c8cac"),
    ]
    below = block(0.5, 0.42, 0.42).moved(-0.38, 0.2).painted(patch["crate"])
    below += barrel(patch).scaled(0.55).moved(0.36, 0.2)
    return frame + boards + below + join(shape.painted(patch["matte"], color) for shape, color in wares)


def chest(patch: Patches, metal: str, lid_angle: float = 0) -> Shape:
    dome = arc(1, 0, 180, 5)[:, :2]
    straps = (
        block(0.09, 0.46, 0.63).moved(0.38).paired() + block(1.13, 0.06, 0.64).moved(y=0.41) + block(1.13, 0.06, 0.64)
    )
    straps += slab(0.16, 0.2, 0.05, 0.025).moved(0, 0.36, 0.31)
    lid = section(dome * (0.3, 0.24), 1.1).painted(patch["wood"])
    lid += section(dome * (0.32, 0.26), 0.09).moved(0.38, -0.002).paired().painted(patch["plain"], metal)
    lid = lid.moved(z=0.3).turned(x=-lid_angle).moved(0, 0.472, -0.3)
    return block(1.1, 0.45, 0.6).moved(y=0.005).painted(patch["wood"]) + straps.painted(patch["plain"], metal) + lid


def heap(patch: Patches, radius: float, height: float) -> Shape:
    angles = np.linspace(0, 2 * np.pi, 11)
    wobble = 1 + 0.1 * np.sin(3 * angles) + 0.06 * np.cos(2 * angles)
    outline = radius * np.c_[wobble * np.sin(angles), np.zeros(11), wobble * np.cos(angles)]
    mound = sheet(
        [outline * scale + (0, height * y, 0) for scale, y in ((1, 0), (0.66, 0.3), (0.3, 0.84), (0, 1))], smooth=True
    )
    return mound.projected((-1.1 * radius, -1.1 * radius, 1.1 * radius, 1.1 * radius), "xz").painted(patch["coins"])


def gem(patch: Patches, color: str) -> Shape:
    return sphere(0.07, 5, 2, smooth=False).turned(z=30).painted(patch["matte"], color)


def chest_open(patch: Patches) -> Shape:
    gold = heap(patch, 0.48, 0.2).scaled((1, 1, 0.56)).moved(y=0.47)
    return (
        chest(patch, GOLD, 80)
        + gold
        + gem(patch, RED).moved(0.2, 0.6, 0.08)
        + gem(patch, "#40c8e8").moved(-0.2, 0.59, 0.1)
    )


def gold_heap(patch: Patches) -> Shape:
    cup = (
        lathe([(0.09, 0), (0.02, 0.05), (0.02, 0.14), (0.1, 0.2), (0.11, 0.32), (0, 0.2)], 7)
        .turned(z=-28)
        .moved(0.3, 0.24, 0.1)
    )
    stacks = join(
        drum(0.065, height, 6).moved(x, 0, z)
        for height, x, z in ((0.2, -0.5, 0.6), (0.12, -0.36, 0.68), (0.03, 0.2, 0.78), (0.07, 0.72, 0.56))
    )
    gems = join(
        gem(patch, color).moved(*at)
        for color, at in (
            ("#f03048", (-0.2, 0.34, 0.24)),
            ("#40c8e8", (0.12, 0.2, 0.44)),
            ("#40d070", (-0.4, 0.25, -0.1)),
        )
    )
    return (
        heap(patch, 0.72, 0.5)
        + heap(patch, 0.42, 0.26).moved(0.6, 0, 0.15)
        + (cup + stacks).painted(patch["matte"], "#ffd04c")
        + gems
    )


def gold_bars(patch: Patches) -> Shape:
    bar = prism([(-0.085, 0), (0.085, 0), (0.06, 0.1), (-0.06, 0.1)], 0.38).boxed()
    pile = join(
        bar.moved(0.18 * (index - count / 2), 0.1 * (4 - count)) for count in (4, 3, 2) for index in range(count)
    )
    return pile.painted(patch["plain"], "#ffd450") + heap(patch, 0.3, 0.16).moved(0.42, 0, 0.16)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("container", "barrel", barrel(patch).scaled(1.12))
    kit.furnish("container", "keg", keg(patch))
    kit.furnish("container", "crate", crate(patch, 0.85))
    kit.furnish("container", "sacks", sacks(patch))
    kit.furnish("shelf", "shelf_stores", shelf_stores(patch))
    kit.furnish("chest", "chest", chest(patch, IRON))
    kit.furnish("chest", "chest_open", chest_open(patch))
    kit.furnish("treasure", "gold_heap", gold_heap(patch))
    kit.furnish("treasure", "gold_bars", gold_bars(patch))
