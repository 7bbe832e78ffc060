"""The garden's painted gate in a brick arch, its key and its coin."""

import numpy as np
from numpy.random import RandomState

from art import doorways, masonry, paint, pickups, surfaces
from art.hedge import plants
from art.hedge.grounds import CELL, HEIGHT, PAVING
from art.hedge.props import IRON, MARBLE
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches, Shape, box, card, join, lathe, sphere
from art.solids import arc, block, prism, ring, tube

REACH, DEPTH = 0.96, 0.3  # half the opening's width, and the wall's thickness
SPRING, RISE = 1.7, 0.62  # where the arch starts, and how far it rises from there
OPENING = doorways.arch(REACH, SPRING, RISE, steps=10, courses=4)
BRICK, LIME = ["#b8603c", "#d4845a", "#c06c48"], "#c8b898"
PAINT = ["#347c8c", "#4ea0ac", "#7cc4c4"]


def bricks(rng: RandomState, size: paint.Size, rows: int, columns: int) -> Array:
    return masonry.stonework(
        rng, size, masonry.courses(rng, rows, columns, 0.08), BRICK, LIME, bevel=3, joint=1, wear=0.4
    )[0]


def rambler(rng: RandomState) -> Array:
    """A ragged spray of roses."""
    image = plants.cutout((128, 256), plants.BOX[2])
    for depth in np.linspace(0, 1, 260):
        x, y = rng.normal((128, 64), (46, 17)).clip((20, 18), (236, 110))
        color = paint.ramp(0.2 + 0.5 * depth + rng.uniform(-0.1, 0.1), plants.BOX)
        surfaces.stamp(image, x, y, rng.normal(np.pi / 2, 1), (10, 5.5), color, 0.25)
    for x, y in rng.uniform((45, 38), (211, 90), (11, 2)):
        surfaces.blossom(image, x, y, rng.uniform(9, 13), paint.ramp(rng.rand(), plants.ROSES))
    return image


def frame(patch: Patches) -> Shape:
    wall = doorways.wall(OPENING, CELL, HEIGHT, DEPTH).painted(patch["wall"])
    stones = doorways.surround(OPENING, [(0, 0), (0, 0.17), (0.03, 0.2), (0.18, 0.2), (0.2, DEPTH / 2)])
    pier = box(0.4, HEIGHT + 0.1, 0.52).painted(patch["pier"])
    cap = lathe([(0.28, 0), (0.4, 0.06), (0.4, 0.14), (0.1, 0.24), (0.07, 0.3)], 4) + sphere(0.17).moved(y=0.44)
    pier += (cap.moved(y=HEIGHT + 0.08) + block(0.48, 0.3, 0.6, 0.03)).painted(patch["plain"], MARBLE)
    coping = block(CELL, 0.11, 0.44, 0.03).moved(y=HEIGHT - 0.04)
    keystone = prism([(-0.08, 2.3), (0.08, 2.3), (0.13, 2.66), (-0.13, 2.66)], 0.48)
    dressings = stones.painted(patch["arch"]) + (coping + keystone).painted(patch["plain"], MARBLE)
    sprays = ((-0.85, 2.62, 18, 0.33), (-1.25, 2.05, 78, 0.31), (1.15, 2.45, -50, 0.31), (1.3, 0.62, 95, 0.33))
    roses = join(card(1.25, 0.62).moved(y=-0.31).turned(z=roll).moved(x, y, z) for x, y, roll, z in sprays)
    roses = roses.facing((0, 0.5, 1)).painted(patch["rambler"]).around(2)
    return wall + (dressings + pier.moved(1.3).paired()).toplit() + roses


def leaf(patch: Patches) -> Shape:
    boards = prism(doorways.left_leaf(OPENING), 0.05).painted(patch["boards"])
    bow = arc(1, 180, 90, 5)[:, :2]
    head = prism(np.vstack([bow * (REACH, RISE), bow[::-1] * (REACH - 0.12, RISE - 0.12)]), 0.1).moved(y=SPRING)
    stiles = block(0.12, SPRING, 0.1).moved(0.06 - REACH) + block(0.09, SPRING + RISE, 0.11).moved(-0.05)
    rails = join(block(REACH, 0.13, 0.09).moved(-REACH / 2, y) for y in (0.08, 0.86, SPRING - 0.1))
    brace = block(0.1, 1.04, 0.08).turned(z=-47).moved(-0.85, 0.18)
    rays = join(
        block(0.04, length, 0.08).turned(z=roll).moved(-0.06, SPRING) for roll, length in ((28, 0.58), (58, 0.7))
    )
    hinges = join(prism([(-REACH, y - 0.04), (-0.5, y), (-REACH, y + 0.04)], 0.12) for y in (0.145, SPRING - 0.035))
    iron = (hinges + ring(0.06, 0.014, 6).moved(-0.16, 0.78, 0.065).paired("z")).painted(patch["plain"], IRON)
    return (boards + (head + stiles + rails + brace + rays).painted(patch["plain"], "#fffdf4") + iron).toplit()


def heart() -> Shape:
    lobe = arc(0.125, -35, 150, 5) + np.array([0.11, 0.9, 0])
    return tube([(0, 0.6, 0), *lobe, (-0.01, 0.92, 0)], 0.052, 4).paired()


def build(kit: Kit, rng: RandomState) -> None:
    voussoirs = masonry.courses(rng, 1, len(OPENING) - 1, uneven=0)
    images = {
        "wall": bricks(rng, (384, 448), 20, 9),
        "pier": bricks(rng, (384, 64), 21, 2),
        "boards": surfaces.planks(rng, (384, 128), 6, PAINT),
        "coin": pickups.coin_face(paint.star(64, 64, [40, 37, 27, 12, 27, 37], 5)),
        "arch": masonry.stonework(rng, (64, 448), voussoirs, PAVING, "#8a8068", bevel=3, joint=1, wear=0.5)[0] * 1.2,
        "plain": surfaces.plain(rng, (128, 128)),
    }
    patch = kit.atlas("doors", (448, 768), images) | kit.atlas("rambler", (128, 256), {"rambler": rambler(rng)})
    kit.add("doorway", "arch", frame(patch))
    kit.add("door", "gate", leaf(patch), opens="swing", leaves=2)
    kit.add("key", "key", pickups.key(patch["plain"], heart()))
    kit.add("coin", "coin", pickups.coin(patch["coin"]))
