"""A camp: its tents, fire and logs."""

import numpy as np
from numpy.random import RandomState

from art.dungeon.props import FIRELIGHT, flame
from art.hedge.furniture.pictures import BRASS, CREAM, RED
from art.kit import Kit
from art.shapes import Patches, Shape, disc, join, lathe, sheet
from art.solids import block, both_sides, boulder, cushion, polygon, prism, rod, tube

SHADE = "#40342c"  # inside a tent


def log(patch: Patches, radius: float, length: float, sides: int = 7) -> Shape:
    """Along x, about the origin."""
    end = disc(radius, sides).moved(y=length / 2).paired("y").painted(patch["rings"])
    bark = lathe([(radius, -length / 2), (radius, length / 2)], sides, smooth=True).painted(patch["bark"])
    return (bark + end).turned(z=90)


def tent_ridge(patch: Patches) -> Shape:
    slope = ((1.1, 0), (1.0, 0.4), (0.46, 1.1), (0, 1.85))
    side = sheet([[(x, y - sag * y / 1.85, z) for z, sag in ((1.1, 0), (0, 0.1), (-1.1, 0))] for x, y in slope])
    back = polygon([*slope, *((-x, y) for x, y in reversed(slope[:-1]))]).mirrored("z").moved(z=-1.1)
    flap = polygon([*slope, (0.3, 0.95), (0.74, 0.5), (0.68, 0)]).moved(z=1.1)
    fold = tube(
        [(0.03, 1.76, 1.11), (0.3, 0.98, 1.13), (0.74, 0.5, 1.13), (0.7, 0.02, 1.12)], (0.02, 0.07, 0.04, 0.08), 4
    )
    canvas = ((side + flap).paired() + back).painted(patch["canvas"], "#f0a850")
    pegs = rod((1.2, 0.2, 1.15), (1.1, 0, 1.1), 0.025).paired().paired("z")
    poles = rod((0, 0, 1.12), (0, 2.05, 1.12), 0.03).paired("z") + pegs
    floor = block(2.16, 0.02, 2.18).painted(patch["canvas"], SHADE) + bedroll(patch).scaled(0.9).moved(0.36, 0.02)
    return both_sides(canvas, 0.3) + fold.paired().painted(patch["canvas"]) + poles.painted(patch["timber"]) + floor


def tent_round(patch: Patches) -> Shape:
    def gore(profile: list[tuple[float, float]]) -> Shape:
        half = np.pi / 16
        return sheet([[(side * r * np.sin(half), y, r * np.cos(half)) for side in (-1, 1)] for r, y in profile])

    hem = [(-0.263, 1.86), (-0.263, 1.72), (-0.13, 1.62), (0.13, 1.62), (0.263, 1.72), (0.263, 1.86)]
    scallop = polygon(hem).moved(z=1.324)
    panel = gore([(1.3, 0), (1.2, 1.9)]) + gore([(1.35, 1.86), (0.55, 2.35), (0, 3)])
    colors = ("#4088d8", CREAM) * 8
    canvas = join(
        panel.turned(y=22.5 * (index + 0.5)).painted(patch["matte"], color) for index, color in enumerate(colors)
    )
    valance = both_sides(scallop).turned(y=11.25).around(16).painted(patch["matte"], BRASS)
    doorway = (
        polygon([(-0.46, 0), (0.46, 0), (0.36, 0.7), (0, 1.7), (-0.36, 0.7)])
        .turned(x=-3)
        .moved(z=1.31)
        .painted(patch["matte"], SHADE)
    )
    edge = [(0.02, 1.7, 1.23), (0.25, 1.1, 1.27), (0.44, 0.7, 1.23), (0.48, 0.02, 1.26)]
    fold = tube(edge, (0.03, 0.09, 0.05, 0.11), 4).paired()
    pennant = prism([(0, 3.1), (0.55, 3.2), (0, 3.36)], 0.015).painted(patch["matte"], RED)
    return (
        canvas
        + valance
        + doorway
        + fold.painted(patch["matte"], CREAM)
        + pennant
        + rod((0, 2.9, 0), (0, 3.4, 0), 0.022).painted(patch["timber"])
    )


def campfire(patch: Patches, rng: RandomState) -> Shape:
    stones = join(
        boulder(rng, 0.36, rng.uniform(0.16, 0.24), 0.28, 5, 3).moved(z=0.52).turned(y=40 * index) for index in range(9)
    )
    sticks = (
        log(patch, 0.055, 0.6, 5)
        .turned(z=-42)
        .moved(0.2, 0.245)
        .around(5)
        .shaded(lambda x, y, z: np.interp(y, [0.1, 0.4], [1, 0.15]))
    )
    ashes = disc(0.5, 9).moved(y=0.025).painted(patch["matte"], SHADE)
    return stones.painted(patch["granite"]) + sticks + ashes + flame(patch, 0.85, 4).moved(y=0.08)


def log_bench(patch: Patches) -> Shape:
    half = [(-0.22, 0.5), (-0.19, 0.36), (-0.08, 0.27), (0.08, 0.27), (0.19, 0.36), (0.22, 0.5)]
    bark = sheet([[(x, y, z) for z, y in half] for x in (0.95, -0.95)], smooth=True).painted(patch["bark"])
    ends = polygon(half).projected((-0.22, 0.72, 0.22, 0.27)).turned(y=90).moved(0.95).paired().painted(patch["rings"])
    feet = log(patch, 0.16, 0.56, 8).turned(y=90).moved(0.6, 0.16 * np.cos(np.pi / 8)).paired()
    return bark + ends + feet + block(1.9, 0.01, 0.44).moved(y=0.495).painted(patch["timber"])


def stump(patch: Patches) -> Shape:
    roots = tube([(0.16, 0.22, 0), (0.28, 0.09, 0), (0.42, 0.015, 0)], (0.09, 0.075, 0.015), 4).around(5)
    trunk = lathe([(0.31, 0), (0.26, 0.16), (0.25, 0.5)], 9, smooth=True)
    return (trunk + roots).painted(patch["bark"]) + disc(0.25, 9).moved(y=0.5).painted(patch["rings"])


def woodpile(patch: Patches, rng: RandomState) -> Shape:
    places = [
        (0.25 * (index - (count - 1) / 2), 0.125 + 0.21 * (5 - count)) for count in (5, 4, 3) for index in range(count)
    ]
    logs = join(
        log(patch, 0.13, 0.8).turned(x=rng.uniform(0, 50), y=90).moved(x, y, rng.uniform(-0.05, 0.05))
        for x, y in places
    )
    return logs + rod((0.66, 0, 0.24), (0.68, 0.62, 0.24), 0.035).paired().paired("z").painted(patch["timber"])


def bedroll(patch: Patches) -> Shape:
    blanket = block(0.84, 0.15, 1.4, 0.05).moved(z=0.31).painted(patch["gingham"], "#e0d0c8")
    mat = cushion(0.8, 0.09, 2.0).painted(patch["canvas"], "#8ca468")
    return mat + blanket + cushion(0.55, 0.14, 0.34).moved(0, 0.07, -0.74).painted(patch["canvas"])


def build(kit: Kit, patch: Patches, rng: RandomState) -> None:
    kit.furnish("tent", "tent_ridge", tent_ridge(patch))
    kit.furnish("tent", "tent_round", tent_round(patch))
    kit.furnish("light", "campfire", campfire(patch, rng), light=FIRELIGHT, light_strength=0.6, light_reach=1.3)
    kit.furnish("sofa", "log_bench", log_bench(patch))
    kit.furnish("seat", "stump", stump(patch))
    kit.furnish("container", "woodpile", woodpile(patch, rng))
    kit.furnish("bed", "bedroll", bedroll(patch))
