"""A statue court: its marble."""

import numpy as np

from art.hedge.furniture.pictures import BRASS
from art.hedge.props import MARBLE
from art.kit import Kit
from art.shapes import Patches, Shape, disc, lathe, sheet, sphere
from art.solids import ball, block, ring, rod, section, tube


def pedestal(width: float, height: float) -> Shape:
    cap = block(width, 0.1, width, 0.025).moved(y=height - 0.1)
    return (
        block(width + 0.08, 0.16, width + 0.08, 0.035)
        + block(width - 0.16, height - 0.2, width - 0.16).moved(y=0.12)
        + cap
    )


def fluted(rings: list[tuple[float, float, float, float]], flutes: int) -> Shape:
    """Through (x, y, radius, depth of the grooves), from the bottom up."""
    angles, grooves = np.linspace(0, 2 * np.pi, 2 * flutes + 1), np.arange(2 * flutes + 1) % 2
    around = np.c_[np.sin(angles), np.zeros_like(angles), np.cos(angles)]
    return sheet([around * (radius - depth * grooves)[:, None] + (x, y, 0) for x, y, radius, depth in rings])


def statue_maiden(patch: Patches) -> Shape:
    """She carries a jar on her shoulder."""
    gown = fluted([(0, 0, 0.33, 0.08), (0.01, 0.45, 0.25, 0.05), (0.05, 0.9, 0.225, 0.02), (0.02, 1.12, 0.14, 0.01)], 8)
    bodice = tube(
        [(0.02, 1.08, 0), (0, 1.3, 0.02), (-0.01, 1.43, 0), (-0.01, 1.48, 0), (0, 1.58, 0.01)],
        (0.13, 0.185, 0.18, 0.055, 0.048),
        8,
    )
    head = sphere(0.105, 8, 5).scaled((0.9, 1.15, 1)).moved(0.01, 1.66, 0.02)
    bun = ball(0.07).moved(0.01, 1.71, -0.15)
    hair = (sphere(0.112, 7, 4).moved(0.01, 1.7, -0.02) + bun).painted(patch["matte"], "#dcd0b8")
    raised = tube(
        [(-0.16, 1.41, 0), (-0.42, 1.5, 0.08), (-0.36, 1.76, 0.06), (-0.31, 1.82, 0.04)], (0.058, 0.045, 0.03, 0.036)
    )
    lowered = tube(
        [(0.15, 1.42, 0), (0.33, 1.17, -0.04), (0.24, 0.99, 0.06), (0.19, 0.94, 0.1)], (0.058, 0.045, 0.03, 0.036)
    )
    jar = (
        lathe([(0, 0), (0.05, 0), (0.12, 0.17), (0.05, 0.29), (0.08, 0.35), (0, 0.33)], 7, smooth=True)
        .turned(z=10)
        .moved(-0.19, 1.46, -0.02)
    )
    sash = (
        ring(0.145, 0.025, 8, 3).turned(x=90).scaled((1, 1, 0.8)).moved(0.02, 1.11).painted(patch["matte"], "#dcd0b8")
    )
    figure = ((gown + bodice).scaled((1, 1, 0.78)) + head + raised + lowered + jar).painted(patch["matte"], MARBLE)
    return pedestal(0.8, 0.8).painted(patch["plain"], MARBLE) + (figure + hair + sash).moved(y=0.8)


def fountain(patch: Patches) -> Shape:
    basin = lathe([(1.2, 0), (1.14, 0.1), (1.14, 0.38), (1.25, 0.44), (1.23, 0.52), (1.02, 0.52), (1.0, 0.36)], 12)
    stem = lathe([(0.32, 0.36), (0.14, 0.62), (0.2, 0.85), (0.12, 1.0), (0.5, 1.14), (0.64, 1.3), (0.56, 1.3)], 10)
    finial = lathe([(0.04, 1.82), (0.1, 2.0), (0, 2.22)], 6)
    upper = lathe([(0.13, 1.27), (0.07, 1.66), (0.33, 1.84), (0.28, 1.84)], 8) + finial
    pools = disc(1.02, 12).moved(y=0.42) + disc(0.57, 10).moved(y=1.3) + disc(0.29, 8).moved(y=1.84)
    falls = tube([(0.56, 1.3, 0), (0.7, 1.24, 0), (0.79, 0.9, 0), (0.82, 0.42, 0)], (0.03, 0.035, 0.025, 0.02), 3)
    splash = lathe([(0.14, 0.421), (0, 0.48)], 6).moved(0.82)
    spouts = (falls + splash).around(5) + falls.scaled((0.52, 0.62, 0.6)).moved(y=1.04).around(4)
    return (
        (basin + stem + upper).painted(patch["plain"], MARBLE)
        + pools.painted(patch["water"])
        + spouts.facing((0, 1, 0)).painted(patch["matte"], "#c4ecff")
    )


def sundial(patch: Patches) -> Shape:
    baluster = lathe([(0.22, 0.14), (0.11, 0.26), (0.19, 0.46), (0.09, 0.82), (0.3, 0.94), (0.3, 1.0), (0, 1.0)], 8)
    hoop = ring(0.27, 0.018, 10, 3)
    arrow = rod((0, -0.38, 0), (0, 0.36, 0), 0.012, 3) + lathe([(0, 0.34), (0.04, 0.34), (0, 0.48)], 4)
    globe = (hoop + hoop.turned(y=90) + hoop.turned(x=90) + arrow + ball(0.05)).turned(z=-38).moved(y=1.33)
    brass = globe + lathe([(0.12, 1.0), (0.02, 1.08)], 6)
    stone = block(0.62, 0.14, 0.62, 0.03) + baluster
    return stone.painted(patch["plain"], MARBLE) + brass.painted(patch["matte"], BRASS)


def column(patch: Patches) -> Shape:
    end = block(0.7, 0.16, 0.7, 0.025) + lathe([(0.31, 0.16), (0.33, 0.22), (0.22, 0.32)], 10)
    shaft = fluted([(0, 0.28, 0.26, 0.035), (0, 1.2, 0.255, 0.035), (0, 2.42, 0.225, 0.03)], 10)
    finial = lathe([(0.16, 2.7), (0.07, 2.8)], 8) + sphere(0.2, 10, 6).moved(y=2.97)
    ends = end + end.mirrored("y").moved(y=2.7)
    return ends.painted(patch["plain"], MARBLE) + (shaft + finial).painted(patch["matte"], MARBLE)


def bench(patch: Patches) -> Shape:
    half = [(0.22, 0), (0.22, 0.08), (0.13, 0.14), (0.14, 0.24), (0.22, 0.32), (0.2, 0.4)]
    support = section([*half, *((-z, y) for z, y in reversed(half))], 0.2, 0.02)
    return (support.moved(0.6).paired() + block(1.8, 0.11, 0.54, 0.03).moved(y=0.39)).painted(patch["plain"], MARBLE)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("statue", "statue_maiden", statue_maiden(patch))
    kit.furnish("statue", "fountain_tiered", fountain(patch))
    kit.furnish("statue", "sundial", sundial(patch))
    kit.furnish("pillar", "column", column(patch))
    kit.furnish("sofa", "bench_stone", bench(patch))
