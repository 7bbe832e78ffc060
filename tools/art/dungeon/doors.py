"""The dungeon's oak doors under a stone arch, its key and its coin."""

import numpy as np
from numpy.random import RandomState

from art import doorways, masonry, paint, pickups, surfaces
from art.dungeon.building import CELL, HALF, HEIGHT, MORTAR, PLINTH, STONE, dressed
from art.dungeon.decor import IRON, OAK
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches, Shape, join, slab, tile
from art.solids import block, prism, ring

REACH, SPRING, DEPTH = 0.99, 1.8, 0.36  # half the opening's width, where its arch starts, and the wall's thickness
OPENING = doorways.arch(REACH, SPRING, REACH, steps=10, courses=4)
CROWN = np.array([(34, 88), (28, 42), (48, 62), (64, 32), (80, 62), (100, 42), (94, 88)])
TEETH = [(0, 0.03), (0.28, 0.03), (0.28, 0.12), (0.15, 0.12), (0.15, 0.2), (0.28, 0.2), (0.28, 0.3), (0, 0.3)]


def boards(rng: RandomState) -> Array:
    size = (512, 192)
    _, y = paint.pixels(size)
    image = paint.shade(surfaces.planks(rng, size, 4, OAK), 0.12 - 0.35 * paint.step(400, 520, y))
    return surfaces.studs(image, [(x, y) for x in range(24, 192, 48) for y in (110, 235, 360, 485)], 4.5, "#3c404a")


def frame(patch: Patches) -> Shape:
    wall = doorways.wall(OPENING, CELL, HEIGHT, DEPTH).painted(patch["wall"])
    stones = doorways.surround(OPENING, [(0, 0), (0, 0.21), (0.05, 0.27), (0.29, 0.27), (0.33, DEPTH / 2)])
    keystone = prism([(-0.12, 2.76), (0.12, 2.76), (0.19, 3.22), (-0.19, 3.22)], 0.68, 0.03)
    imposts = block(0.5, 0.17, 0.66, 0.03).moved(REACH + 0.23, SPRING - 0.1)
    feet = block(HALF - REACH + 0.02, PLINTH, 0.66, 0.04).moved((HALF + REACH) / 2 - 0.01)
    trim = keystone + (imposts + feet).paired() + tile(CELL, DEPTH).moved(y=HEIGHT)
    return wall + (stones.painted(patch["arch"]) + trim.painted(patch["plain"], "#a4a49c")).toplit()


def leaf(patch: Patches) -> Shape:
    wood = prism(doorways.left_leaf(OPENING), 0.1).painted(patch["boards"])
    edge = [(-REACH, 0.07), (-0.42, 0.045), (-0.33, 0.12), (-0.14, 0)]
    strap = prism([*edge, *((x, -y) for x, y in reversed(edge[:-1]))], 0.14)
    rivets = join(slab(0.06, 0.06, 0.025, 0.02).moved(x, 0, 0.07) for x in (-0.85, -0.6, -0.32)).paired("z")
    hinge = strap.painted(patch["plain"], IRON) + rivets.painted(patch["plain"], "#a8acb4")
    rose = slab(0.15, 0.15, 0.05, 0.04).turned(z=45).moved(-0.22, 1.1, 0.05)
    handles = (rose + ring(0.1, 0.02).moved(-0.22, 0.99, 0.09)).paired("z").painted(patch["plain"], "#d8b468")
    stile = block(0.05, SPRING + REACH, 0.13).moved(-0.025).painted(patch["plain"], IRON)
    return (wood + hinge.moved(y=0.5) + hinge.moved(y=1.98) + stile + handles).toplit()


def build(kit: Kit, rng: RandomState) -> None:
    images = {
        "wall": masonry.stonework(rng, (448, 448), masonry.courses(rng, 9, 4, 0.26), STONE, MORTAR, bevel=6)[0] * 0.85,
        "boards": boards(rng),
        "arch": dressed(rng, (64, 448), masonry.courses(rng, 1, len(OPENING) - 1, uneven=0)),
        "coin": pickups.coin_face(CROWN),
        "plain": surfaces.plain(rng, (128, 128)),
    }
    patch = kit.atlas("doors", (512, 768), images)
    kit.add("doorway", "arch", frame(patch))
    kit.add("door", "oak", leaf(patch), opens="swing", leaves=2)
    trefoil = pickups.loop(0.115, 0.045).moved(0.135, 0.73).paired() + pickups.loop(0.115, 0.045).moved(y=0.94)
    kit.add("key", "key", pickups.key(patch["plain"], trefoil, TEETH))
    kit.add("coin", "coin", pickups.coin(patch["coin"]))
