"""For the rooms of a dungeon or a castle."""

from itertools import product

import numpy as np

from art.shapes import GOLDEN_ANGLE, Shape, card, disc, join, lathe, tile
from art.solids import block, prism, rod
from art.supplies.parts import capped, made_of, metal, wood

SHELVES = 0.04, 0.32, 0.6, 0.88
BINDINGS = "cloth", "canvas", "water", "straw", "leaf"
STACKS = (0.3, 0.3, 0.2), (0.41, 0.24, 0.12), (-0.36, 0.24, 0.15)  # of coins: x, z and height


def mat_tile(*, south: bool = False, west: bool = False) -> Shape:
    """With a stripe along the sides that are named. The colours lie side by side, so none flickers."""
    half, height = 0.2, 0.016
    plain = [(-half, half, "field")]
    striped = [(-half, -0.175, "hem"), (-0.175, -0.125, "stripe"), (-0.125, half, "field")]
    columns, rows = striped if west else plain, striped if south else plain
    parts = [made_of("mat", card(2 * half, height).moved(z=half).around(4))]
    for (left, right, column), (near, far, row) in product(columns, rows):
        patch = tile(right - left, far - near).moved((left + right) / 2, height, -(near + far) / 2)
        is_stripe = "stripe" in (column, row) and "hem" not in (column, row)
        parts.append(made_of("trim" if is_stripe else "mat", patch))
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
        loose.append(coin.moved(0, lift, out).turned(y=GOLDEN_ANGLE * number))
    stacks = (capped(0.055, height, 6).moved(x, 0, z) for x, z, height in STACKS)
    mound = made_of("gold", lathe(list(zip(radii, heights, strict=True)), 12), 0.55)
    return mound + made_of("gold", join([*loose, *stacks]))


def banner() -> Shape:
    cloth = prism([(-0.2, 0), (0, 0.14), (0.2, 0), (0.2, 0.74), (-0.2, 0.74)], 0.016)
    device = prism([(0, 0.3), (0.1, 0.45), (0, 0.6), (-0.1, 0.45)], 0.024)
    return made_of("cloth", cloth) + made_of("straw", device) + wood(rod((-0.26, 0.74, 0), (0.26, 0.74, 0), 0.028), 0.6)


def brazier() -> Shape:
    stand = lathe([(0.16, 0), (0.16, 0.07), (0.09, 0.12), (0.08, 0.6), (0.13, 0.66)], 6)
    bowl = lathe([(0.1, 0.66), (0.2, 0.76), (0.21, 0.86), (0.17, 0.86), (0.15, 0.82), (0, 0.83)], 6)
    return made_of("stone", stand) + metal(bowl)


def cot() -> Shape:
    posts = (
        block(0.07, 0.42, 0.07).moved(0.25, 0, -0.54).paired() + block(0.07, 0.28, 0.07).moved(0.25, 0, 0.54).paired()
    )
    boards = block(0.44, 0.2, 0.04).moved(0, 0.18, -0.54) + block(0.54, 0.08, 1.08).moved(y=0.1)
    bedding = block(0.48, 0.08, 1.02, 0.02).moved(y=0.18) + block(0.34, 0.06, 0.2, 0.025).moved(0, 0.26, -0.38)
    blanket = block(0.51, 0.11, 0.68, 0.02).moved(0, 0.17, 0.17)
    return wood(posts, 0.6) + wood(boards) + made_of("canvas", bedding) + made_of("cloth", blanket)


def bookcase() -> Shape:
    frame = block(0.05, 1.15, 0.26).moved(0.39).paired() + block(0.88, 0.05, 0.29).moved(y=1.15)
    boards = join(block(0.73, 0.04, 0.24).moved(y=y) for y in SHELVES)
    books = []
    for row, y in enumerate(SHELVES):
        for place in range(8 - row % 3):
            number = 5 * row + 3 * place + place // 3
            book = block(0.075, 0.16 + 0.02 * (number % 4), 0.17).moved((-1) ** row * (0.083 * place - 0.32), y + 0.04)
            books.append(made_of(BINDINGS[number % len(BINDINGS)], book, 0.8))
    return wood(frame + boards) + wood(block(0.73, 1.15, 0.02).moved(z=-0.11), 0.35) + join(books)


def store_shelves() -> Shape:
    """An open rack with boxes, jars and folded cloth."""
    posts = block(0.06, 1.12, 0.06).moved(0.47, 0, 0.13).paired().paired("z")
    boards = join(block(1.04, 0.04, 0.34).moved(y=y) for y in (0.08, 0.42, 0.76, 1.08))
    jar = lathe([(0, 0), (0.06, 0), (0.09, 0.1), (0.04, 0.18), (0.055, 0.21), (0, 0.21)], 7)
    box = wood(block(0.26, 0.2, 0.24, 0.012), 0.8) + metal(block(0.27, 0.03, 0.25).moved(y=0.13))
    folded = join(
        made_of(name, block(0.26, 0.06, 0.22, 0.02).moved(y=0.06 * n), 0.9) for n, name in enumerate(BINDINGS[:2])
    )
    goods = [
        box.moved(-0.27, 0.12),
        box.moved(0.03, 0.12),
        made_of("canvas", jar.scaled(1.15).moved(0.32, 0.12), 0.8),
        join(made_of("straw", jar.moved(x, 0.46), 0.7) for x in (-0.32, -0.12)),
        folded.moved(0.24, 0.46),
        box.scaled(0.85).moved(-0.28, 0.8),
        join(made_of("leaf", jar.scaled((0.6, 1, 0.6)).moved(x, 0.8), 0.6) for x in (0.05, 0.19, 0.33)),
    ]
    return wood(posts, 0.6) + wood(boards) + join(goods)
