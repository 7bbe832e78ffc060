"""Pillars at the walls' corners, and the scenery that stands on top of the walls."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.sides import OUTWARD, STEPS, each_side
from scene3d.placement.site import Site, shares
from scene3d.placement.walls import Walls

HOUSE = 3  # cells
STRAY = 0.2  # cells from the middle, for scenery that turns freely


def place_pillars(walls: Walls) -> Iterator[Batch]:
    """Each belongs to the wall cell whose corner it is on or, in a room's corner, to the one behind it."""
    site = walls.site
    if not (pillars := site.theme.of_role("pillar")) or site.theme.joint_width:
        return
    owners, corners = each_side(_corners(site)[site.is_wall])
    cells, following = site.cells(site.is_wall).take(owners, axis=0), (corners + 1) % 4
    picked = site.pick(
        pillars, Dice(site.level.seed, "pillar", cells, corners), cells + STEPS[corners] + STEPS[following]
    )
    for pillar, mine, outwards in shares(pillars, picked, cells, OUTWARD[corners] + OUTWARD[following]):
        positions = site.layout.to_world(mine) + outwards * (site.theme.cell_size / 2 - pillar.inset)
        yield Batch(pillar, mine, positions, np.zeros(len(mine)))


def place_scenery(walls: Walls) -> Iterator[Batch]:
    site, is_free = walls.site, walls.is_plain.copy()
    for place in "corner", "wall":
        if not (scenery := [prefab for prefab in site.theme.of_role("scenery") if prefab.on == place]):
            continue
        cells = site.cells(is_free & (_corners(site) > 0) if place == "corner" else is_free)
        dice, spot = (Dice(site.level.seed, f"{place} {purpose}", cells) for purpose in ("scenery", "spot"))
        if all(prefab.rotate == "facing" for prefab in scenery):  # a few cells in a row have one roof
            dice.choice = Dice(site.level.seed, "roof", cells // HOUSE).choice
        picked = dice.by_chance([prefab.chance for prefab in scenery])
        is_free[site.at(cells[picked < len(scenery)])] = False
        strays = (np.column_stack([spot.choice, np.full(len(cells), 0.5), spot.turn]) - 0.5) * 2 * STRAY
        for prefab, mine, turn, stray in shares(scenery, picked, cells, dice.turn, strays):
            batch = (walls.fronting if prefab.rotate == "facing" else site.centred)(prefab, mine, turn)
            if prefab.rotate == "free":
                batch = replace(batch, positions=batch.positions + stray * site.theme.cell_size)
            yield batch


def _corners(site: Site) -> NDArray[np.uint8]:
    """For each cell, a bit for each corner where two faces meet. Bit 0 is the north-east one."""
    bits = np.zeros(site.region.shape, np.uint8)
    top, left, bottom, right = site.region

    def is_floor(step: NDArray[np.intp]) -> NDArray[np.bool_]:
        row, col = np.subtract(step, site.window[:2]).tolist()
        return site.tiles[top + row : bottom + row, left + col : right + col] == Tile.FLOOR

    for corner in range(4):
        first, second = STEPS[corner], STEPS[(corner + 1) % 4]
        bits |= (is_floor(first + second) & (is_floor(first) == is_floor(second))).astype(np.uint8) << corner
    return bits
