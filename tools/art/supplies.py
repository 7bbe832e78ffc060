"""Plain supplies, for kits that have none. A unit is a person's height. They get their colours when they load."""

from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from art.glb import glb
from art.shapes import Material, Patch, Shape, card, disc, join, lathe, sheet, tile
from art.solids import arc, at_corners, block, polygon, prism, rod, section

SIDES = 10
STACKS = (0.3, 0.3, 0.2), (0.41, 0.24, 0.12), (-0.36, 0.24, 0.15)  # of coins: x, z and height
WHOLE = [(0, 0), (1, 0), (1, 1), (0, 1)]


def made_of(name: str, shape: Shape, shade: float = 1.0) -> Shape:
    """`name` is that of a colour in [supplies]."""
    return shape.painted(Patch(Material(name), (0, 0), (0, 0))).shaded(lambda x, y, z: np.full_like(x, shade))


def wood(shape: Shape, shade: float = 1.0) -> Shape:
    return made_of("wood", shape, shade)


def metal(shape: Shape) -> Shape:
    return made_of("metal", shape)


def capped(radius: float, height: float, sides: int = SIDES) -> Shape:
    return lathe([(0, 0), (radius, 0), (radius, height), (0, height)], sides)


def barrel() -> Shape:
    staves = wood(lathe([(0.17, 0), (0.215, 0.17), (0.215, 0.37), (0.17, 0.54), (0.145, 0.54), (0.145, 0.52)], SIDES))
    ends = wood(disc(0.15, SIDES).moved(y=0.52) + disc(0.17, SIDES).mirrored("y"), 0.6)
    hoop = lathe([(0.19, 0.09), (0.207, 0.09), (0.222, 0.15), (0.2, 0.15)], SIDES)
    return staves + ends + metal(hoop + hoop.mirrored("y").moved(y=0.54))


def keg() -> Shape:
    cask = barrel().scaled(1.25).moved(y=-0.34).turned(x=90).moved(y=0.38)
    cradle = prism([(-0.29, 0), (0.29, 0), (0.25, 0.22), (0.12, 0.13), (-0.12, 0.13), (-0.25, 0.22)], 0.07)
    return cask + wood(cradle.moved(z=0.17).paired("z"), 0.5) + metal(rod((0, 0.3, 0.3), (0, 0.3, 0.39), 0.025))


def crate() -> Shape:
    rails = block(0.32, 0.07, 0.05).moved(z=0.205)
    brace = block(0.06, 0.46, 0.03).moved(y=-0.23).turned(z=45).moved(0, 0.23, 0.205)
    frame = at_corners(block(0.07, 0.46, 0.07), 0.195, 0.195) + (rails + rails.moved(y=0.39) + brace).around(4)
    return wood(block(0.4, 0.445, 0.4), 0.55) + wood(frame)


def sacks() -> Shape:
    outline = [(0.1, 0), (0.16, 0.06), (0.155, 0.22), (0.1, 0.31), (0.04, 0.35), (0.08, 0.41), (0, 0.39)]
    bag = made_of("canvas", lathe(outline, 7)) + wood(capped(0.052, 0.025, 6).moved(y=0.335), 0.4)
    return (
        bag.moved(-0.13, 0, -0.07)
        + bag.scaled(0.86).turned(y=30).moved(0.15, 0, -0.08)
        + bag.scaled(0.72).moved(0.03, 0, 0.16)
    )


def hay_bales() -> Shape:
    bale = made_of("straw", block(0.5, 0.24, 0.3, 0.035)) + wood(
        block(0.025, 0.25, 0.312, 0.03).moved(0.13).paired(), 0.45
    )
    return bale.moved(z=0.16).paired("z") + bale.turned(y=78).moved(y=0.24)


def woodpile() -> Shape:
    bark = wood(lathe([(0.075, -0.22), (0.075, 0.22)], 6), 0.45)
    log = (bark + made_of("canvas", disc(0.075, 6).moved(y=0.22).paired("y"))).turned(x=90)
    logs = (
        log.moved(0.15 * (place - (3 - row) / 2), 0.07 + 0.125 * row, 0.015 * (-1) ** place)
        for row in range(3)
        for place in range(4 - row)
    )
    return join(logs) + wood(at_corners(block(0.04, 0.36, 0.04), 0.32, 0.13))


def chest() -> Shape:
    dome = arc(1, 0, 180, 4)[:, :2]
    body = block(0.52, 0.24, 0.34) + section(dome * (0.17, 0.13), 0.52).moved(y=0.24)
    strap = block(0.06, 0.24, 0.365) + section(dome * (0.183, 0.145), 0.06).moved(y=0.24)
    return (
        wood(body, 0.8)
        + metal(strap.moved(0.19).paired())
        + made_of("straw", block(0.08, 0.1, 0.03).moved(0, 0.18, 0.18))
    )


def table() -> Shape:
    top = join(
        wood(block(1.05, 0.05, 0.165, 0.008).moved(0, 0.43, 0.17 * row), 1 - 0.15 * (row % 2)) for row in (-1, 0, 1)
    )
    leg = prism(
        [(-0.21, 0), (0.21, 0), (0.08, 0.1), (0.08, 0.34), (0.21, 0.43), (-0.21, 0.43), (-0.08, 0.34), (-0.08, 0.1)],
        0.06,
    )
    return top + wood(leg.turned(y=90).moved(0.36).paired() + block(0.72, 0.06, 0.05).moved(y=0.18), 0.55)


def stool() -> Shape:
    return wood(capped(0.13, 0.05, 8).moved(y=0.23)) + wood(rod((0, 0, 0.11), (0, 0.24, 0.06), 0.028).around(3), 0.55)


def mug() -> Shape:
    cup = lathe([(0, 0), (0.042, 0), (0.036, 0.095), (0.028, 0.095), (0.028, 0.08)], 6)
    return metal(cup + block(0.03, 0.05, 0.014).moved(0.05, 0.025)) + made_of("straw", disc(0.03, 6).moved(y=0.085))


def jug() -> Shape:
    return made_of("cloth", lathe([(0, 0), (0.04, 0), (0.062, 0.07), (0.024, 0.15), (0.034, 0.19), (0, 0.18)], 7))


def dish() -> Shape:
    return made_of("canvas", lathe([(0, 0), (0.06, 0), (0.09, 0.018), (0.06, 0.01), (0, 0.01)], 8))


def apples() -> Shape:
    apple = made_of("cloth", lathe([(0, 0), (0.027, 0.012), (0.03, 0.035), (0, 0.05)], 5))
    return dish() + apple.moved(0, 0.01, 0.033).around(3) + made_of("leaf", apple).moved(y=0.045)


def bread() -> Shape:
    return dish() + made_of("straw", block(0.1, 0.05, 0.06, 0.018).moved(y=0.008).turned(y=25), 0.7)


def mat_tile(borders: int) -> Shape:
    """With a stripe along its south side, and then its west. The colours lie side by side, so none flickers."""
    half, height = 0.2, 0.016
    whole, banded = [(-half, half, 2)], [(-half, -0.175, 0), (-0.175, -0.125, 1), (-0.125, half, 2)]
    parts = [made_of("mat", card(2 * half, height).moved(z=half).around(4))]
    for (west, east, column), (south, north, row) in product(*(banded if borders > side else whole for side in (1, 0))):
        patch = tile(east - west, north - south).moved((west + east) / 2, height, -(south + north) / 2)
        parts.append(made_of("trim" if min(column, row) == 1 else "mat", patch))
    return join(parts)


def rug() -> Shape:
    bands = [("cloth", 0.0, 0.7), ("straw", 0.07, 0.9), ("cloth", 0.11, 0.7), ("cloth", 0.3, 0.5)]
    layers = (
        made_of(name, block(2.1 - 2 * edge, 0.008 + 0.003 * number, 1.4 - 2 * edge), shade)
        for number, (name, edge, shade) in enumerate(bands)
    )
    return join(layers)


def dais() -> Shape:
    """Three steps at its front and sides, and a carpet that is let into them, so that its top is level."""
    rise, tread, width, depth, carpet = 0.13, 0.13, 2.0, 1.66, 0.62
    parts = []
    for step in range(3):
        half, deep, y, z = width / 2 - step * tread, depth - step * tread, step * rise, -step * tread / 2
        side = half - carpet / 2 - 0.05
        parts.append(made_of("stone", block(side, rise, deep).moved(half - side / 2, y, z).paired(), 0.8 + 0.1 * step))
        parts.append(made_of("trim", block(0.05, rise, deep).moved(carpet / 2 + 0.025, y, z).paired()))
        parts.append(made_of("mat", block(carpet, rise, deep).moved(0, y, z)))
    return join(parts)


def gold_heap(coins: int) -> Shape:
    """A low mound, with loose coins lying on it and round it, and three stacks of them at its foot."""
    radii, heights, slope = (0.44, 0.12, 0), (0, 0.2, 0.22), 32
    loose = []
    for number, out in enumerate(np.sqrt(np.linspace(0.001, 0.27, coins))):
        coin = disc(0.055, 6).turned(x=slope if radii[1] < out < radii[0] else 0)
        lift = np.interp(out, radii[::-1], heights[::-1]) + 0.012
        loose.append(coin.moved(0, lift, out).turned(y=137.5 * number))
    stacks = (capped(0.055, height, 6).moved(x, 0, z) for x, z, height in STACKS)
    mound = made_of("gold", lathe(list(zip(radii, heights, strict=True)), 12), 0.55)
    return mound + made_of("gold", join([*loose, *stacks]))


def banner() -> Shape:
    cloth = prism([(-0.2, 0), (0, 0.14), (0.2, 0), (0.2, 0.74), (-0.2, 0.74)], 0.016)
    device = prism([(0, 0.3), (0.1, 0.45), (0, 0.6), (-0.1, 0.45)], 0.024)
    return made_of("cloth", cloth) + made_of("straw", device) + wood(rod((-0.26, 0.74, 0), (0.26, 0.74, 0), 0.028), 0.6)


def ladder() -> Shape:
    rungs = join(block(0.3, 0.035, 0.035).moved(y=0.17 * number) for number in range(1, 9))
    return wood(block(0.045, 1.55, 0.045).moved(0.16).paired() + rungs, 0.7).turned(x=-9)


def framed(width: float, height: float, shapes: list[tuple[str, list[tuple[float, float]]]]) -> Shape:
    """A picture of flat shapes, one before another. Their points are shares of its width and height."""
    inner = np.array([width, height]) - 0.07
    layers = (
        made_of(name, polygon((np.array(outline) - 0.5) * inner).moved(0, height / 2, 0.016 + 0.002 * number))
        for number, (name, outline) in enumerate(shapes)
    )
    return (wood(block(width, height, 0.03), 0.6) + join(layers)).moved(y=1.22 - height / 2)  # where it is to hang


def circle(x: float, y: float, radius: float, aspect: float) -> list[tuple[float, float]]:
    return [(x + across / aspect, y + up) for across, up, _ in arc(radius, 0, 330, 11)]


def landscape() -> Shape:
    hills = [(0, 0), (1, 0), (1, 0.3), (0.72, 0.58), (0.52, 0.38), (0.28, 0.72), (0, 0.34)]
    shore = [(0, 0), (1, 0), (1, 0.12), (0, 0.24)]
    return framed(
        0.62, 0.42, [("water", WHOLE), ("straw", circle(0.8, 0.76, 0.13, 1.57)), ("leaf", hills), ("canvas", shore)]
    )


def poster() -> Shape:
    band = [(0.15, 0.1), (0.85, 0.1), (0.85, 0.18), (0.15, 0.18)]
    peak = [(0.1, 0.26), (0.74, 0.26), (0.42, 0.62)]
    return framed(
        0.34, 0.46, [("canvas", WHOLE), ("cloth", circle(0.56, 0.64, 0.23, 0.69)), ("metal", peak), ("straw", band)]
    )


def still_life() -> Shape:
    bowl = [(0.36, 0.14), (0.64, 0.14), (0.84, 0.44), (0.16, 0.44)]
    fruit = [
        (name, circle(x, y, 0.14, 1))
        for name, x, y in (("leaf", 0.5, 0.64), ("cloth", 0.36, 0.5), ("straw", 0.64, 0.5))
    ]
    return framed(0.38, 0.38, [("metal", WHOLE), *fruit, ("canvas", bowl)])


def potted_plant() -> Shape:
    pot = lathe([(0, 0), (0.1, 0), (0.135, 0.22), (0.15, 0.22), (0.15, 0.27), (0.12, 0.27), (0, 0.24)], 8)
    leaf = lathe([(0, 0), (0.045, 0.3), (0, 0.62)], 4).scaled((1, 1, 0.4))
    leaves = leaf.scaled(1.1) + leaf.turned(x=16).around(5) + leaf.scaled(0.66).turned(x=30, y=36).around(5)
    return wood(pot) + made_of("leaf", leaves.moved(y=0.22))


def wall_lamp() -> Shape:
    shade = lathe([(0, 0.06), (0.085, 0.06), (0.055, 0.2), (0, 0.2)], 8).moved(z=0.1)
    bracket = (
        block(0.07, 0.12, 0.02).moved(0, -0.04, 0.01)
        + block(0.02, 0.02, 0.1).moved(z=0.06)
        + block(0.02, 0.06, 0.02).moved(z=0.1)
    )
    return made_of("glow", shade) + metal(bracket)


def brazier() -> Shape:
    stand = lathe([(0.16, 0), (0.16, 0.07), (0.09, 0.12), (0.08, 0.6), (0.13, 0.66)], 6)
    bowl = lathe([(0.1, 0.66), (0.2, 0.76), (0.21, 0.86), (0.17, 0.86), (0.15, 0.82), (0, 0.83)], 6)
    return made_of("stone", stand) + metal(bowl)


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


# With their scales.
MODELS: dict[str, tuple[Callable[[], Shape], float]] = {
    "barrel": (barrel, 1.22),
    "barrel_small": (barrel, 0.85),
    "keg": (keg, 1.15),
    "crate": (crate, 1.45),
    "crate_small": (crate, 0.95),
    "sacks": (sacks, 1.05),
    "hay_bales": (hay_bales, 1.25),
    "woodpile": (woodpile, 1.25),
    "chest": (chest, 1.15),
    "table": (table, 1.15),
    "stool": (stool, 1.1),
    "mug": (mug, 1.15),
    "jug": (jug, 1.15),
    "food_bread": (bread, 1.15),
    "food_apples": (apples, 1.15),
    "rug": (rug, 1),
    "rug_centre": (partial(mat_tile, 0), 1.5),
    "rug_edge": (partial(mat_tile, 1), 1.5),
    "rug_corner": (partial(mat_tile, 2), 1.5),
    "dais": (dais, 1),
    "gold_mound": (partial(gold_heap, 36), 1.15),
    "gold_mound_small": (partial(gold_heap, 16), 0.62),
    "banner": (banner, 1),
    "ladder": (ladder, 1),
    "picture_landscape": (landscape, 1.1),
    "picture_poster": (poster, 1.2),
    "picture_still_life": (still_life, 1.1),
    "potted_plant": (potted_plant, 1),
    "lamp_wall": (wall_lamp, 1),
    "brazier": (brazier, 1),
    "well": (well, 1.35),
    "tent": (tent, 1.35),
    "target": (target, 1.2),
    "spear_rack": (spear_rack, 1.2),
}


def build(root: Path) -> None:
    folder = root / "prefabs" / "supplies"
    folder.mkdir(parents=True, exist_ok=True)
    for name, (model, scale) in MODELS.items():
        shape = model().scaled(scale).shaded(lambda x, y, z: np.interp(y, [0, min(0.2, y.max() / 3)], [0.75, 1]))
        (folder / f"{name}.glb").write_bytes(glb(name, shape, ""))
