"""The station's sliding bulkhead, its key card and its credit."""

import numpy as np
from numpy.random import RandomState

from art import doorways, paint, pickups, surfaces
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches, Shape, card, join, moulding, slab, tile
from art.solids import block, polygon, prism
from art.station.decks import CELL, EAVE, HALF, HEIGHT
from art.station.plating import DARK, DECK, ORANGE, STEEL, WHITE, chevrons, hazard, plate, scuffed, vent

REACH, TOP = 0.99, 2.42  # half the opening's width, and its height
DEPTH = 0.46  # the frame is thick enough to hide a leaf with its padlock
OPENING = [(-REACH, 0), (-REACH, TOP - 0.42), (0.42 - REACH, TOP), (REACH - 0.42, TOP), (REACH, TOP - 0.42), (REACH, 0)]
BOLT = np.array([(74, 24), (40, 70), (60, 70), (54, 104), (88, 56), (68, 56)])


def leaf_face() -> Array:
    size = (448, 192)
    image = plate(plate(paint.fill(size, DARK), (2, 2, 166, 197), WHITE, 10), (2, 236, 166, 446), STEEL, 10, bolts=True)
    image = plate(plate(image, (0, 200, 168, 233), ORANGE, 0), (168, -4, 196, 452), hazard(size), 0, 2)
    image = plate(plate(image, (58, 62, 142, 140), DECK, 20, 2), (68, 72, 132, 130), "#16344c", 14, -4)
    image = vent(plate(image, (22, 268, 146, 346), "#a4aebe", 16, -2), (36, 364, 132, 420))
    return chevrons(image[:, ::-1], 120, 217, 10, DARK)[:, ::-1]


def frame(patch: Patches) -> Shape:
    wall = doorways.wall(OPENING, CELL, HEIGHT, DEPTH).painted(patch["wall"])
    casing = doorways.surround(OPENING, [(0, 0), (0, 0.25), (0.07, 0.33), (0.22, 0.33), (0.28, DEPTH / 2)])
    glow = doorways.surround(OPENING, [(0.003, 0.262), (0.06, 0.328)]).painted(patch["cyan"])
    eave = moulding(HALF, [(0, EAVE + 0.1), (0.14, EAVE + 0.25), (0.14, HEIGHT - 0.1), (0, HEIGHT)])
    signboard = slab(1.0, 0.24, 0.06, 0.03).moved(0, 2.96, 0.37).painted(patch["plain"], DARK)
    eave = eave.moved(z=DEPTH / 2 - HALF).painted(patch["trim"]) + signboard
    sign = card(0.84, 0.1).moved(0, 2.91, 0.435).painted(patch["amber"])
    feet = block(0.44, 0.4, 0.78, 0.06).moved(REACH + 0.27).paired().painted(patch["plain"], DECK)
    lid = tile(CELL, DEPTH).moved(y=HEIGHT).painted(patch["plain"], WHITE)
    sill = tile(2 * REACH, 0.5).moved(y=0.015).painted(patch["sill"])
    return (
        wall + (casing.painted(patch["plain"], STEEL) + feet).toplit() + glow + (eave + sign).paired("z") + lid + sill
    )


def leaf(patch: Patches) -> Shape:
    lamp = card(0.05, 0.5).turned(z=90).moved(-0.23, 2.2, 0.065).paired("z").painted(patch["cyan"])
    return prism(doorways.left_leaf(OPENING), 0.12).painted(patch["leaf"]) + lamp


def key_card(patch: Patches) -> Shape:
    body = prism([(-0.33, 0), (0.33, 0), (0.33, 0.85), (0.18, 1), (-0.33, 1)], 0.08, 0.02)
    arrow = polygon([(0, 0.3), (0.2, 0.52), (0.08, 0.52), (0.08, 0.66), (-0.08, 0.66), (-0.08, 0.52), (-0.2, 0.52)])
    contacts = join(card(0.07, 0.14).moved(x, 0.04, 0.004) for x in (-0.195, -0.065, 0.065, 0.195))
    stripes = (card(0.62, 0.19).moved(y=0.02) + card(0.62, 0.09).moved(y=0.73)).painted(patch["plain"], DARK)
    printing = stripes + (arrow + contacts).painted(patch["plain"].with_material("print", 0.7))
    return pickups.tinted(body, patch["plain"]) + printing.moved(z=0.045).paired("z")


def build(kit: Kit, rng: RandomState, lights: Patches) -> None:
    wall = plate(paint.fill((256, 256), DARK), (2, 2, 254, 254), WHITE, 6)
    trim = paint.fill((64, 256), DARK)
    for left in range(0, 256, 64):
        trim = plate(trim, (left + 1, 1, left + 63, 63), DECK, 4, 2)
    images = {
        "leaf": leaf_face(),
        "wall": plate(wall, (0, 148, 256, 163), ORANGE, 0, 2),
        "trim": trim,
        "sill": hazard((64, 256)),
    }
    images = {name: scuffed(rng, image) for name, image in images.items()}
    images |= {"plain": surfaces.plain(rng, (128, 128)), "coin": pickups.coin_face(BOLT, ("#ffd84c", "#a85c10"))}
    patch = lights | kit.atlas("doors", (512, 512), images)
    kit.add("doorway", "bulkhead", frame(patch))
    kit.add("door", "hatch", leaf(patch), opens="slide", leaves=2)
    kit.add("key", "card", key_card(patch), scale=0.8)
    kit.add("coin", "credit", pickups.coin(patch["coin"], 8))
