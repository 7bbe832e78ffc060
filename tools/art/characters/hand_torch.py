"""A torch to carry before the eyes. Its flame dances, and it can be swung."""

import numpy as np

from art.characters.bone_guard import LEATHER
from art.puppets import SHIFT, Clip, Joint, Pose, keyed
from art.shapes import Patches, Shape, join, lathe
from art.solids import ring, tube

WICK = (0, 0.5, 0)
DRAWN = {"handle": (-14, 0, 16), SHIFT: (-0.06, 0.06, -0.03)}
SWUNG = {"handle": (40, 0, -34), SHIFT: (0.12, 0.06, 0.04)}


def handle(patch: Patches) -> Shape:
    stick = lathe([(0, 0), (0.018, 0), (0.022, 0.2), (0.032, 0.44)], 7, smooth=True).painted(patch["bone"], "#8a5c36")
    thongs = join(ring(0.022, 0.006, 7).turned(x=80).moved(y=y) for y in np.arange(0.08, 0.24, 0.016))
    bar = tube(
        [(0.028, 0.38, 0), (0.056, 0.44, 0), (0.064, 0.5, 0), (0.076, 0.535, 0)], [0.007, 0.007, 0.006, 0.002], 4
    )
    hoops = join(ring(radius, 0.007, 10).turned(x=90).moved(y=y) for radius, y in ((0.033, 0.385), (0.062, 0.48)))
    basket = (bar.around(6) + hoops).painted(patch["iron"], "#9090a0")
    coals = lathe([(0.03, 0.41), (0.054, 0.46), (0.05, 0.5), (0, 0.51)], 7)
    grip = stick + thongs.painted(patch["bone"], LEATHER)
    return (grip + basket + coals.painted(patch["cloth"], "#a06050")).sculpted()


def tongue(patch: Patches, height: float, width: float) -> Shape:
    fractions = np.linspace(0, 1, 7)
    path = np.c_[0.1 * height * np.sin(6 * fractions) * fractions, height * fractions, 0 * fractions]
    return tube(path, width * np.array([0.6, 1, 0.95, 0.7, 0.42, 0.2, 0.01]), 7).painted(patch["ember"])


def joints(patch: Patches) -> list[Joint]:
    licks = join(tongue(patch, 0.1 + 0.018 * n, 0.022).turned(z=-9).moved(0.03).turned(y=90 * n) for n in range(4))
    return [
        Joint("handle", None, (0, 0, 0), handle(patch)),
        Joint("flame", "handle", WICK, tongue(patch, 0.23, 0.042).moved(0, 0.48, 0)),
        Joint("licks", "handle", WICK, licks.moved(0, 0.48, 0)),
    ]


def burning(turns: float) -> Pose:
    sway = np.sin(2 * np.pi * turns * np.array([3, 5]))
    return {"flame": (5 * sway[0], 720 * turns, 4 * sway[1]), "licks": (3 * sway[1], -360 * turns, 4 * sway[0])}


_swing = keyed((0, {}), (0.15, DRAWN), (0.42, SWUNG), (1, {}))
CLIPS = {"Idle": Clip(1.0, burning), "Swing": Clip(0.5, lambda fraction: {**burning(fraction / 2), **_swing(fraction)})}
