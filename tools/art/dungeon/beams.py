"""A timber ceiling for rooms, where no walls would carry a vault."""

import numpy as np
from numpy.random import RandomState

from art import surfaces
from art.dungeon.building import CELL, HALF
from art.dungeon.decor import IRON
from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe, sheet, tile
from art.solids import block, section

BEAM = 0.2  # half a beam's width; a beam is as wide as a pilaster
DROP = 0.42  # how far a beam hangs below the ceiling
BOLSTER = 0.16  # the depth of the block that bears a beam's end


def ceiling(patch: Patches) -> Shape:
    """Half a beam along each edge of the cell, so that a whole one runs from each pilaster."""
    beam = sheet(
        [
            [(x, y, out - HALF) for x in (-HALF, HALF)]
            for out, y in ((0, -DROP), (BEAM - 0.05, -DROP), (BEAM, 0.05 - DROP), (BEAM, 0))
        ]
    )
    joists = join(block(0.15, 0.17, CELL - 2 * BEAM).moved(x, -0.165) for x in (-0.87, -0.29, 0.29, 0.87))
    frame = (
        (beam.boxed().around(4) + joists)
        .painted(patch["timber"])
        .shaded(lambda x, y, z: np.interp(y, [-DROP, 0], [1, 0.35]))
    )
    bolster = [(-HALF, -DROP - BOLSTER), (0.5 - HALF, -DROP - BOLSTER), (0.72 - HALF, -DROP), (-HALF, -DROP)]
    bolsters = (
        section(bolster, BEAM - 0.04).moved(HALF - BEAM / 2 + 0.02).paired().around(4).painted(patch["timber"]).toplit()
    )
    boss = (
        lathe([(0, -DROP - 0.24), (0.16, -DROP - BOLSTER)], 4)
        .moved(HALF, 0, HALF)
        .around(4)
        .painted(patch["plain"], IRON)
    )
    return frame + bolsters + boss + tile(CELL).turned(x=180).turned(y=90).painted(patch["boards"], "#c8c8c8")


def build(kit: Kit, rng: RandomState) -> None:
    faded = ["#48382c", "#76604a", "#9c8668"]
    images = {
        "boards": surfaces.planks(rng, (384, 384), 11, faded),
        "timber": surfaces.timber(rng, (384, 64), faded),
        "plain": surfaces.plain(rng, (64, 64)),
    }
    kit.add("ceiling", "ceiling_beams", ceiling(kit.atlas("beams", (384, 512), images)), style="room")
