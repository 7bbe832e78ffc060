"""The station's bulkheads and decks."""

import numpy as np
from numpy.random import RandomState

from art import paint
from art.kit import Kit
from art.paint import Array
from art.shapes import Patch, Shape, card, join, lathe, moulding, sheet, tile
from art.station.plating import DARK, DECK, ORANGE, STEEL, TEAL, WHITE, chevrons, hazard, plate, scuffed, vent

CELL, HEIGHT = 3.0, 3.2
HALF = CELL / 2
SKIRT, EAVE = 0.5, 2.6  # the heights between which a wall is upright
FACE, SQUARE = (384, 512), (512, 512)


def faces() -> dict[str, Array]:
    blank = paint.fill(FACE, DARK)
    panels = plate(blank, (4, 268, 508, 380), STEEL, bolts=True)
    for left in (4, 258):
        panels = plate(panels, (left, 4, left + 250, 222), WHITE, 26)
        panels = vent(panels, (left + 70, 296, left + 180, 352))
    panels = plate(plate(panels, (0, 228, 512, 262), ORANGE, 0), (300, 40, 380, 64), STEEL, 4, -2)

    ducts = plate(plate(blank, (4, 4, 508, 380), WHITE, 26), (70, 50, 442, 250), DARK, 30, -6)
    ducts = chevrons(vent(ducts, (300, 286, 442, 350)), 76, 318, 26, TEAL)

    hatch = plate(plate(blank, (4, 4, 508, 380), STEEL, 26), (112, 22, 400, 420), hazard(FACE), 60, 2)
    for left in (132, 257):
        hatch = plate(
            plate(hatch, (left, 44, left + 123, 420), WHITE, 34, 4), (left + 34, 96, left + 90, 190), "#16344c", 14, -4
        )
        hatch = plate(hatch, (left + 4, 236, left + 119, 262), ORANGE, 0, 1)
    return {"panels": panels, "ducts": ducts, "hatch": hatch}


def rib(patch: Patch) -> Shape:
    """It wraps a block's front right corner, and makes one rib with its neighbour's."""
    rings = []
    for out, y in ((0.3, 0), (0.3, 0.3), (0.1, 0.8), (0.1, 2.25), (0.3, 2.7), (0.3, HEIGHT - 0.1), (0, HEIGHT - 0.01)):
        near, far = HALF - 0.16, HALF + out
        ring = [(near - 0.06, HALF), (near, far), (HALF, far), (far, HALF), (far, near), (HALF, near - 0.06)]
        rings.append([(x, y, z) for x, z in ring])
    return sheet(rings).painted(patch)


def block(patch: dict[str, Patch], names: list[str]) -> Shape:
    skirt = moulding(HALF, [(0.2, 0), (0.2, 0.14), (0, SKIRT)]).painted(patch["trim"], "#b0b4c0")
    eave = moulding(HALF, [(0, EAVE), (0.2, EAVE + 0.25), (0.2, HEIGHT - 0.1), (0, HEIGHT)]).painted(patch["trim"])
    strips = card(2.3, 0.07).moved(0, EAVE + 0.33, HALF + 0.21) + card(2.3, 0.05).moved(0, 0.05, HALF + 0.21)
    parts = [(skirt + eave + rib(patch["rib"]) + strips.painted(patch["cyan"])).around(4)]
    for turn, name in enumerate(names):
        face = card(CELL, EAVE - SKIRT).moved(y=SKIRT).painted(patch[name])
        if name == "ducts":
            pipe = lathe([(0.1, -1.08), (0.1, 1.08)], 6, smooth=True).turned(z=90)
            face += join(
                pipe.moved(y=y).painted(patch["pipe"], tint) for y, tint in ((1.5, ORANGE), (1.78, WHITE), (2.06, TEAL))
            )
        parts.append(face.moved(z=HALF).turned(y=90 * turn))
    return join([*parts, tile(CELL).moved(y=HEIGHT).painted(patch["roof"])])


def fittings() -> dict[str, Array]:
    trim = paint.fill((128, 512), DARK)
    for left in range(0, 512, 128):
        trim = plate(trim, (left + 2, 2, left + 126, 126), DECK, 6, bolts=True)
    ribbing = paint.fill((384, 128), DARK)
    for top, bottom, color in ((0, 96, STEEL), (96, 120, ORANGE), (120, 290, "#667088"), (290, 384, STEEL)):
        ribbing = plate(ribbing, (0, top + 1, 128, bottom - 1), color, 0, 2)
    roof = plate(
        plate(paint.fill((256, 256), STEEL), (2, 2, 254, 254), WHITE, 14), (56, 56, 200, 200), "#c2c9d6", 26, -2
    )
    roof = plate(vent(roof, (96, 84, 160, 140), 8), (96, 156, 160, 170), ORANGE, 2, 1)
    x, _ = paint.pixels((128, 128))
    pipe = plate(
        paint.shade(paint.fill((128, 128), "#d8d8d8"), 0.15 * np.cos(x / 20)), (-9, 58, 137, 70), "#808080", 0, 1
    )
    return {"rib": ribbing, "roof": roof, "pipe": pipe, "trim": trim}


def floors() -> dict[str, Array]:
    x, y = paint.pixels(SQUARE)
    plates = paint.fill(SQUARE, "#171a26")
    for left, top in ((2, 2), (258, 2), (2, 258), (258, 258)):
        plates = plate(plates, (left, top, left + 252, top + 252), DECK, 30)
    tread = paint.step(0.6, 0.8, np.sin((x + y) / 4.6) * np.sin((x - y) / 4.6))
    inner = paint.inside_box(x % 256, y % 256, (34, 34, 222, 222), 12) > 0
    treaded = paint.inlay(plates, tread * inner, "#5a647c", 1.2)
    middle = (116, 116, 396, 396)
    lift = plate(plate(treaded, (96, 96, 416, 416), hazard(SQUARE), 60, 1), middle, "#5a647c", 50, 3)
    return {
        "tread": treaded,
        "marked": chevrons(plate(plates, middle, "#3c4458", 50), 176, 256, 50, "#aab4c8"),
        "grille": vent(plate(treaded, middle, STEEL, 20, bolts=True), (142, 142, 370, 370), 14),
        "lift": plate(lift, (216, 240, 296, 272), DARK, 8, -3),
    }


def build(kit: Kit, rng: RandomState, lights: dict[str, Patch]) -> None:
    images = {name: scuffed(rng, image) for name, image in (faces() | fittings()).items()}
    patch = lights | kit.atlas("bulkheads", (1024, 1024), images)
    for name, weight, names in (
        ("panels", 4, ["panels"] * 4),
        ("ducts", 3, ["ducts", "panels", "ducts", "panels"]),
        ("hatch", 2, ["hatch", "ducts", "hatch", "panels"]),
    ):
        kit.add("wall", name, block(patch, names), weight=weight, rotate="quarter")
    decks = kit.atlas("decks", (1024, 1024), {name: scuffed(rng, image) for name, image in floors().items()})
    for (name, deck), weight in zip(decks.items(), (8, 2, 3, 1), strict=True):
        kit.add("floor", name, tile(CELL).painted(deck), weight=weight, rotate="quarter")
