"""An orchard or a glade: its trees, plants and stones."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from art.hedge.furniture.pictures import CREAM, RED
from art.hedge.grounds import tuft
from art.hedge.props import MARBLE
from art.kit import Kit
from art.shapes import GOLDEN_ANGLE, Patch, Patches, Shape, card, disc, join, lathe
from art.solids import at_corners, ball, block, boulder, lump, tube

WITHIN_A_CELL = (0.86, 0.95, 0.86)  # the scale at which a crown fits
Bough = tuple[float, float, float, float]  # x, y, z and radius of a clump of leaves


def crown(rng: RandomState, boughs: list[Bough], leaves: Patch, spray: Patch, sprays: int) -> Shape:
    """Solid clumps, with `sprays` loose ones on each to break up its outline."""
    parts = []
    for x, y, z, radius in boughs:
        clump = [lump(rng, radius, 8, 4, 0.1, smooth=True).painted(leaves)]
        for index in range(sprays):
            leaf = (
                card(1.1 * radius, 1.1 * radius)
                .moved(y=-0.55 * radius)
                .turned(x=rng.uniform(-50, 50), y=rng.uniform(-60, 60))
            )
            leaf = (
                leaf.facing((0, 0, 1))
                .moved(z=0.86 * radius)
                .turned(x=np.degrees(np.arcsin(1.7 * index / sprays - 0.95)), y=GOLDEN_ANGLE * index)
            )
            clump.append(leaf.facing(leaf.normals[0, 0] + (0, 0.9, 0)).painted(spray))
        parts.append(join(clump).scaled((1, 0.85, 1)).grounded(0.6).moved(x, y, z))
    return join(parts)


def trunk(patch: Patches, boughs: list[Bough], tint: str) -> Shape:
    stem = tube(
        [(0, 0, 0), (0, 0.06, 0), (0.02, 0.35, 0), (-0.06, 1.0, 0.03), (0.02, 1.7, 0)], (0.3, 0.27, 0.17, 0.14, 0.15), 6
    )
    limbs = [
        tube([(0, 1.45, 0), (0.6 * x, 0.5 * y + 0.6, 0.6 * z), (x, y, z)], (0.11, 0.07, 0.04), 4)
        for x, y, z, _ in boughs
    ]
    return join([stem, *limbs]).painted(patch["bark"], tint)


def tree_apple(patch: Patches, rng: RandomState) -> Shape:
    boughs = [(0, 3.35, 0, 0.95), (0.62, 2.75, 0.25, 0.74), (-0.62, 2.8, 0.25, 0.74), (0, 2.75, -0.6, 0.76)]
    apples = [
        ball(0.085).moved(z=0.97 * radius).turned(x=pitch, y=np.degrees(np.arctan2(x, z)) + yaw).moved(x, y, z)
        for x, y, z, radius in boughs[1:]
        for pitch, yaw in ((32, -50), (-8, -15), (42, 15), (8, 55))
    ]
    return (
        trunk(patch, boughs, "white")
        + crown(rng, boughs, patch["leaves"], patch["leaf_spray"], 16)
        + join(apples).painted(patch["matte"], "#ff4030")
    )


def tree_cherry(patch: Patches, rng: RandomState) -> Shape:
    boughs = [
        (0.05, 3.5, 0, 0.8),
        (0.75, 2.95, 0.2, 0.66),
        (-0.72, 3.0, -0.2, 0.68),
        (0.2, 2.85, -0.75, 0.62),
        (-0.2, 2.75, 0.76, 0.6),
    ]
    return trunk(patch, boughs, "#c8b0b4") + crown(rng, boughs, patch["cherry"], patch["cherry_spray"], 22)


def tree_cypress(patch: Patches, rng: RandomState) -> Shape:
    profile = [(0, 0.45), (0.42, 0.62), (0.54, 1.3), (0.5, 2.2), (0.36, 3.2), (0.16, 4.0), (0, 4.5)]
    column = lathe(profile, 9, smooth=True).painted(patch["needles"])
    sprays = []
    for index, y in enumerate(np.linspace(0.5, 3.9, 90)):
        leaf = card(0.55, 0.6).turned(x=rng.uniform(5, 22), y=rng.uniform(-50, 50)).facing((0, 0.7, 1))
        radius = np.interp(y, [0.5, 1.3, 2.2, 3.2, 3.9], [0.3, 0.48, 0.43, 0.27, 0.04])
        sprays.append(leaf.moved(0, y, radius).turned(y=GOLDEN_ANGLE * index))
    column += join(sprays).painted(patch["leaf_spray"], "#c0dcd0")
    stem = lathe([(0.2, 0), (0.12, 0.2), (0.1, 0.8)], 6).painted(patch["bark"])
    return column.shaded(lambda x, y, z: 0.65 + 0.075 * y) + stem


def rose_bush(patch: Patches, rng: RandomState) -> Shape:
    boughs = [(0, 0.5, -0.05, 0.58), (0.42, 0.34, 0.15, 0.4), (-0.42, 0.32, 0.12, 0.38)]
    bush = crown(rng, boughs, patch["roses"], patch["leaf_spray"], 5)
    return replace(bush, positions=np.maximum(bush.positions, (-np.inf, 0.06, -np.inf)))  # flat underneath


def topiary_cone(patch: Patches) -> Shape:
    soil = disc(0.27, 8).moved(y=0.535).painted(patch["matte"], "#584030")
    tub = block(0.6, 0.5, 0.6).moved(y=0.03).painted(patch["boards"]) + soil
    posts = at_corners(block(0.09, 0.58, 0.09) + ball(0.055).moved(y=0.62), 0.29, 0.29).painted(patch["plain"], CREAM)
    tiers = join(
        lathe([(0, y), (r, y + 0.08), (0.9 * r, y + 0.22), (top, y + 0.55)], 9, smooth=True).grounded(0.55)
        for y, r, top in ((0.66, 0.44, 0.16), (1.1, 0.33, 0.1), (1.52, 0.21, 0))
    )
    return tub + posts + tiers.painted(patch["leaves"]) + lathe([(0.05, 0.5), (0.05, 0.72)], 5).painted(patch["bark"])


def flower_bed(patch: Patches, rng: RandomState) -> Shape:
    kerb = (
        (block(1.9, 0.2, 0.12, 0.025).moved(z=0.36) + block(0.12, 0.19, 0.62).moved(0.885))
        .around(2)
        .painted(patch["plain"], MARBLE)
    )
    rows = ((-0.15, 0.72, ("lavender", "daisies")), (0.14, 0.5, ("poppies", "buttercups")))
    flowers = [
        tuft(patch[names[index // 2 % 2]], size * rng.uniform(0.85, 1.1))
        .turned(y=rng.uniform(25, 65))
        .moved(0.26 * (index - 2.5), 0.14, z)
        for z, size, names in rows
        for index in range(6)
    ]
    return join([kerb, block(1.7, 0.15, 0.62).painted(patch["matte"], "#584030"), *flowers])


def toadstools(patch: Patches) -> Shape:
    stalk = lathe([(0.05, 0), (0.035, 0.2), (0.16, 0.19)], 7).painted(patch["matte"], CREAM)
    cap = lathe([(0.16, 0.19), (0.12, 0.27), (0, 0.31)], 7, smooth=True).painted(patch["matte"], RED)
    spot = disc(0.022, 5)
    spots = spot.turned(x=61).moved(0, 0.232, 0.129).around(7) + spot.turned(x=20).moved(0, 0.292, 0.06).around(7)
    one = stalk + cap + spots.painted(patch["matte"], CREAM)
    return one.scaled(1.3) + one.scaled(0.85).turned(y=30).moved(0.28, 0, 0.1) + one.scaled(0.55).moved(-0.14, 0, 0.22)


def build(kit: Kit, patch: Patches, rng: RandomState) -> None:
    kit.furnish("tree", "tree_apple", tree_apple(patch, rng).scaled(WITHIN_A_CELL))
    kit.furnish("tree", "tree_cherry", tree_cherry(patch, rng).scaled(WITHIN_A_CELL))
    kit.furnish("tree", "tree_cypress", tree_cypress(patch, rng))
    kit.furnish("plant", "rose_bush", rose_bush(patch, rng))
    kit.furnish("plant", "topiary_cone", topiary_cone(patch))
    kit.furnish("plant", "flower_bed", flower_bed(patch, rng))
    kit.furnish("plant", "toadstools", toadstools(patch))
    stones = boulder(rng, 1.4, 0.85, 1.1, 9, 6) + boulder(rng, 0.6, 0.35, 0.5, 6, 4).moved(0.66, 0, 0.36)
    kit.furnish(
        "rock", "boulder", stones.painted(patch["granite"]) + tuft(patch["buttercups"], 0.45).moved(-0.45, 0, 0.52)
    )
