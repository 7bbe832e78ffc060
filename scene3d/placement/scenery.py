"""Scenery: the trees, towers and roofs that stand on top of the walls and behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.level.tile import Cells
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.pillars import wall_corners
from scene3d.placement.sides import OUTWARD, STEPS, each_side
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab

HOUSE_LENGTH = 3  # cells in a row that have the same roof and the same tier
JITTER = 0.2  # cells from the middle, for scenery that rotates freely
OUTSIDE_ROWS = 1, 2  # cells behind the outer walls; each row is sparser than the last


def place_scenery(walls: Walls) -> Iterator[Batch]:
    patch = walls.patch
    is_free = walls.is_plain & ~patch.near_cover(1)
    rises = np.zeros(patch.region.shape)  # of the tier on each cell
    for (place, style), scenery in _by_place_and_style(patch.theme.of_role("scenery")).items():
        if place == "outside":
            if not patch.level.links.below:  # an upper storey has no land around it
                yield from _outside(patch, scenery)
            continue
        is_suited = is_free & walls.are_of_style(style)
        if place == "corner":
            is_suited &= wall_corners(patch) > 0
        elif place == "tier":
            is_suited &= rises == 0
        for batch in _on_walls(walls, scenery, patch.cells(is_suited), place):
            here = patch.at(batch.cells)
            batch.positions[:, 1] += rises[here]
            if place == "tier":
                rises[here] = batch.prefab.structure.rise
            else:
                is_free[here] = False
            yield batch


def _on_walls(walls: Walls, scenery: Sequence[Prefab], cells: Cells, place: str) -> Iterator[Batch]:
    patch = walls.patch
    hashes = CellHash(patch.level.seed, f"{place} scenery", cells)
    chooser = hashes
    if place == "tier":
        chooser = CellHash(patch.level.seed, f"tier {scenery[0].style}", cells // HOUSE_LENGTH)
    elif all(prefab.rotate == "facing" for prefab in scenery):
        chooser = CellHash(patch.level.seed, "roof", cells // HOUSE_LENGTH)
    picked = chooser.by_chance([prefab.chance for prefab in scenery])
    jitter = _jitter(patch, CellHash(patch.level.seed, f"{place} spot", cells))
    for prefab, own_cells, rotation, offsets in split_by_prefab(scenery, picked, cells, hashes.rotation, jitter):
        batch = walls.rotated(prefab, own_cells, rotation)
        yield replace(batch, positions=batch.positions + offsets) if prefab.rotate == "free" else batch


def _by_place_and_style(scenery: Sequence[Prefab]) -> dict[tuple[str, str], list[Prefab]]:
    """Tiers come first, as the rest stands on them. Then corners, as their cells are walls too."""
    groups: dict[tuple[str, str], list[Prefab]] = {}
    for prefab in sorted(scenery, key=lambda prefab: (prefab.on != "tier", prefab.on != "corner")):
        groups.setdefault((prefab.on, prefab.style), []).append(prefab)
    return groups


def _outside(patch: Patch, scenery: Sequence[Prefab]) -> Iterator[Batch]:
    """On the land behind the outer walls. Each belongs to the wall that it stands behind, as no cell may be there."""
    owners, sides = each_side(patch.empty_sides[patch.is_wall])
    cells = patch.cells(patch.is_wall).take(owners, axis=0)
    for distance in OUTSIDE_ROWS:
        is_clear = patch.tiles[patch.in_window(cells + (distance + 1) * STEPS[sides])] == Tile.EMPTY
        if above := patch.level.links.above:
            is_clear &= above.window(patch.window)[patch.in_window(cells + distance * STEPS[sides])] == Tile.EMPTY
        cells, sides = cells[is_clear], sides[is_clear]
        hashes = CellHash(patch.level.seed, f"scenery {distance} outside", cells, sides)
        jitter = _jitter(patch, CellHash(patch.level.seed, f"spot {distance} outside", cells, sides))
        picked = hashes.by_chance([prefab.chance / distance for prefab in scenery])
        away = OUTWARD[sides] * (distance + JITTER) * patch.theme.cell_size + jitter
        for prefab, own_cells, rotation, offsets in split_by_prefab(scenery, picked, cells, hashes.rotation, away):
            batch = patch.centred(prefab, own_cells, rotation)
            yield replace(batch, positions=batch.positions + offsets)


def _jitter(patch: Patch, hashes: CellHash) -> NDArray[np.float64]:
    """(n, 3): a level offset of up to JITTER each way."""
    offsets = np.column_stack([hashes.choice - 0.5, np.zeros_like(hashes.choice), hashes.rotation - 0.5])
    return offsets * 2 * JITTER * patch.theme.cell_size
