"""The station's bulkheads and decks."""

import numpy as np
from numpy.random import RandomState

from art import paint
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches, Shape, card, corner_post, join, lathe, moulding, on_each_side, tile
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
    panels = plate(plate(panels, (0, 228, 512, 262), ORANGE, 0), (400, 36, 480, 96), "#a4aebe", 8, -2, bolts=True)
    panels = chevrons(plate(panels, (30, 150, 228, 200), "#b4bdcc", 14, -2), 50, 175, 14, DECK)

    ducts = plate(plate(blank, (4, 4, 508, 380), WHITE, 26), (70, 50, 442, 250), DARK, 30, -6)
    ducts = chevrons(vent(ducts, (300, 286, 442, 350)), 76, 318, 26, TEAL)

    hatch = plate(plate(blank, (4, 4, 508, 380), STEEL, 26), (112, 22, 400, 420), hazard(FACE), 60, 2)
    for left in (132, 257):
        hatch = plate(
            plate(hatch, (left, 44, left + 123, 420), WHITE, 34, 4), (left + 34, 96, left + 90, 190), "#16344c", 14, -4
        )
        hatch = plate(hatch, (left + 4, 236, left + 119, 262), ORANGE, 0, 1)
    return {"panels": panels, "ducts": ducts, "hatch": hatch}


def face(patch: Patches, name: str) -> Shape:
    parts = [card(CELL, EAVE - SKIRT).moved(y=SKIRT).painted(patch[name])]
    if name == "ducts":
        pipe = lathe([(0, -1.04), (0.12, -1.02), (0.12, 1.02), (0, 1.04)], 4).turned(y=45).turned(z=90)
        parts += [pipe.moved(y=y).painted(patch["pipe"], tint) for y, tint in ((1.6, ORANGE), (1.96, TEAL))]
    return join(parts).moved(z=HALF)


def wall_block(patch: Patches, names: list[str]) -> Shape:
    skirt = moulding(HALF, [(0.2, 0), (0.2, 0.14), (0, SKIRT)]).painted(patch["trim"], "#b0b4c0")
    eave = moulding(HALF, [(0, EAVE), (0.2, EAVE + 0.25), (0.2, HEIGHT - 0.1), (0, HEIGHT)]).painted(patch["trim"])
    profile = [(0.3, 0), (0.3, 0.3), (0.1, 0.8), (0.1, 2.25), (0.3, 2.7), (0.3, HEIGHT - 0.1), (0, HEIGHT - 0.01)]
    rib = corner_post(HALF, 0.26, profile).painted(patch["rib"])
    strips = card(2.3, 0.07).moved(0, EAVE + 0.33, HALF + 0.21) + card(2.3, 0.05).moved(0, 0.05, HALF + 0.21)
    frame = (rib + skirt + eave + strips.painted(patch["cyan"])).around(4)
    return frame + on_each_side(face(patch, name) for name in names) + tile(CELL).moved(y=HEIGHT).painted(patch["roof"])


def fittings() -> dict[str, Array]:
    trim = paint.fill((128, 512), DARK)
    for left in range(0, 512, 128):
        trim = plate(trim, (left + 2, 2, left + 126, 126), DECK, 6, bolts=True)
    ribbing = paint.fill((384, 128), DARK)
    for top, bottom, color in ((0, 96, STEEL), (96, 120, ORANGE), (120, 290, "#667088"), (290, 384, STEEL)):
        ribbing = plate(ribbing, (0, top + 1, 128, bottom - 1), color, 0, 2)
    for left in (3, 105):
        ribbing = plate(ribbing, (left, 136, left + 20, 274), DECK, 4, -2)
    ribbing = vent(ribbing, (30, 150, 98, 260), 7)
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
    treaded = paint.inlay(plates, tread * inner, "#6a7690", 1.2)
    middle = (116, 116, 396, 396)
    lift = plate(plate(treaded, (96, 96, 416, 416), hazard(SQUARE), 60, 1), middle, "#6a7690", 50, 3)
    return {
        "tread": treaded,
        "marked": chevrons(plate(plates, middle, "#465068", 50), 176, 256, 50, "#aab4c8"),
        "grille": vent(plate(treaded, middle, STEEL, 20, bolts=True), (142, 142, 370, 370), 14),
        "lift": plate(lift, (216, 240, 296, 272), DARK, 8, -3),
    }


def build(kit: Kit, rng: RandomState, lights: Patches) -> None:
    images = {name: scuffed(rng, image) for name, image in (faces() | fittings()).items()}
    patch = lights | kit.atlas("bulkheads", (1024, 1024), images)
    for name, weight, names in (
        ("panels", 4, ["panels"] * 4),
        ("ducts", 3, ["ducts", "panels", "ducts", "panels"]),
        ("hatch", 2, ["hatch", "ducts", "hatch", "panels"]),
    ):
        kit.add("wall", name, wall_block(patch, names), weight=weight, rotate="quarter")
    decks = kit.atlas("decks", (1024, 1024), {name: scuffed(rng, image) for name, image in floors().items()})
    for (name, deck), weight in zip(decks.items(), (8, 2, 3, 1), strict=True):
        kit.add("floor", name, tile(CELL).painted(deck), weight=weight, rotate="quarter")
