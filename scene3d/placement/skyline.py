"""Pillars at the walls' corners, and the scenery that stands on top of the walls and behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.sides import ALL_SIDES, OUTWARD, STEPS, each_side
from scene3d.placement.site import Site, shares
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab

HOUSE = 3  # cells
STRAY = 0.2  # cells from the middle, for scenery that turns freely


def place_pillars(walls: Walls) -> Iterator[Batch]:
    """Each belongs to the wall cell whose corner it is on or, in a room's corner, to the one behind it."""
    site = walls.site
    if not (pillars := site.theme.of_role("pillar")) or site.theme.has_joined_walls:
        return
    owners, corners = each_side(_corners(site)[site.is_wall])
    cells, following = site.cells(site.is_wall).take(owners, axis=0), (corners + 1) % 4
    picked = site.pick(
        pillars, Dice(site.level.seed, "pillar", cells, corners), cells + STEPS[corners] + STEPS[following]
    )
    for pillar, mine, outwards in shares(pillars, picked, cells, OUTWARD[corners] + OUTWARD[following]):
        positions = site.layout.to_world(mine) + outwards * (site.theme.cell_size / 2 - pillar.structure.inset)
        yield Batch(pillar, mine, positions, np.zeros(len(mine)))


def place_scenery(walls: Walls) -> Iterator[Batch]:
    site, is_free = walls.site, walls.is_plain & ~walls.site.near_cover(1)
    for (place, style), scenery in _by_place_and_style(site.theme.of_role("scenery")).items():
        if place == "outside":
            yield from () if site.level.links.below else _outskirts(site, scenery)  # there is no land up there
            continue
        is_suited = (_corners(site) > 0 if place == "corner" else True) & walls.are_of_style(style)
        cells = site.cells(is_free & is_suited)
        dice = Dice(site.level.seed, f"{place} scenery", cells)
        if all(prefab.rotate == "facing" for prefab in scenery):  # a few cells in a row have one roof
            dice.choice = Dice(site.level.seed, "roof", cells // HOUSE).choice
        picked = dice.by_chance([prefab.chance for prefab in scenery])
        is_free[site.at(cells[picked < len(scenery)])] = False
        strays = _strays(site, Dice(site.level.seed, f"{place} spot", cells))
        for prefab, mine, turn, stray in shares(scenery, picked, cells, dice.turn, strays):
            batch = (walls.fronting if prefab.rotate == "facing" else site.centred)(prefab, mine, turn)
            yield replace(batch, positions=batch.positions + stray * (prefab.rotate == "free"))


def _by_place_and_style(scenery: Sequence[Prefab]) -> dict[tuple[str, str], list[Prefab]]:
    """Corners come first, as their cells are walls too."""
    groups: dict[tuple[str, str], list[Prefab]] = {}
    for prefab in sorted(scenery, key=lambda prefab: prefab.on != "corner"):
        groups.setdefault((prefab.on, prefab.style), []).append(prefab)
    return groups


def _outskirts(site: Site, scenery: Sequence[Prefab]) -> Iterator[Batch]:
    """On the land behind the outer walls. Each belongs to the wall that it stands behind, as no cell may be there."""
    owners, sides = each_side((ALL_SIDES & ~(site.floor_sides | site.wall_sides))[site.is_wall])
    cells = site.cells(site.is_wall).take(owners, axis=0)
    for distance in 1, 2:
        is_clear = site.tiles[site.in_window(cells + (distance + 1) * STEPS[sides])] == Tile.EMPTY
        if above := site.level.links.above:
            is_clear &= above.window(site.window)[site.in_window(cells + distance * STEPS[sides])] == Tile.EMPTY
        cells, sides = cells[is_clear], sides[is_clear]
        dice, spot = (Dice(site.level.seed, f"{what} {distance} outside", cells, sides) for what in ("scenery", "spot"))
        picked = dice.by_chance([prefab.chance / distance for prefab in scenery])
        away = OUTWARD[sides] * (distance + STRAY) * site.theme.cell_size + _strays(site, spot)
        for prefab, mine, turn, offsets in shares(scenery, picked, cells, dice.turn, away):
            batch = site.centred(prefab, mine, turn)
            yield replace(batch, positions=batch.positions + offsets)


def _strays(site: Site, spot: Dice) -> NDArray[np.float64]:
    shares_of_a_cell = np.column_stack([spot.choice, np.full(len(spot.turn), 0.5), spot.turn]) - 0.5
    return shares_of_a_cell * 2 * STRAY * site.theme.cell_size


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
