"""Scenery: the trees, towers and roofs that stand on top of the walls and behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import HERE, Patch, split_by_prefab
from scene3d.placement.sides import EAST_SIDE, NORTH_SIDE, OUTWARD, SOUTH_SIDE, STEPS, each_side
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import LONGEST_SPAN, STOREY_SHARES, Prefab

HOUSE_LENGTH = 3  # cells in a row that have the same roof and the same tier
JITTER = 0.2  # cells from the middle, for scenery that rotates freely
WIDEST_BY_A_WALL = 1.2  # cells; what is wider stands further out
OUTSIDE_ROWS = 1, 2  # cells behind the outer walls; each row is sparser than the last


def place_scenery(walls: Walls) -> Iterator[Batch]:
    patch = walls.patch
    is_free = walls.is_plain & ~patch.near_cover(1)
    rises = np.zeros(patch.region.shape)  # of the tier on each cell
    groups = _by_place_and_style(patch.theme.of_role("scenery"))
    for (place, style), scenery in groups.items():
        if place == "storey":
            continue
        if place == "outside":
            if not patch.level.links.below:  # an upper storey has no land around it
                yield from _outside(patch, scenery)
            continue
        is_suited = is_free & walls.are_of_style(style)
        if place == "span":
            for batch in _spans(walls, scenery, is_suited):
                is_free[patch.at(batch.cells)] = False
                yield batch
            continue
        if place == "corner":
            is_suited &= patch.is_behind_a_corner(HERE)  # on the outer ones, towers would crowd each doorway
            if sum(prefab.chance for prefab in scenery) < 1:  # two side by side would merge
                is_suited &= ~(patch.is_behind_a_corner(STEPS[NORTH_SIDE]) | patch.is_behind_a_corner(STEPS[EAST_SIDE]))
        elif place == "tier":
            is_suited &= rises == 0
        for batch in _on_walls(walls, scenery, patch.cells(is_suited), place):
            here = patch.at(batch.cells)
            if place != "tier" and (storeys := groups.get(("storey", style))):
                yield from _storeys(walls, storeys, batch.cells, rises)
            batch.positions[:, 1] += rises[here]
            if place == "tier":
                rises[here] = batch.prefab.structure.rise
            else:
                is_free[here] = False
            yield batch


def _on_walls(walls: Walls, scenery: Sequence[Prefab], cells: Cells, place: str) -> Iterator[Batch]:
    patch = walls.patch
    hashes = CellHash(patch.level.seed, f"{place} scenery{scenery[0].style}", cells)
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


def _storeys(walls: Walls, storeys: Sequence[Prefab], cells: Cells, rises: NDArray[np.float64]) -> Iterator[Batch]:
    """One upon another on these cells, each less often than the one below. Their heights are added to `rises`."""
    for number, share in enumerate(STOREY_SHARES):
        hashes = CellHash(walls.patch.level.seed, f"storey {number}", cells)
        picked = hashes.by_chance([share * storey.chance for storey in storeys])
        for storey, own_cells, rotation in split_by_prefab(storeys, picked, cells, hashes.rotation):
            batch, here = walls.rotated(storey, own_cells, rotation), walls.patch.at(own_cells)
            batch.positions[:, 1] += rises[here]
            rises[here] += storey.structure.rise
            yield batch
        cells = cells[picked < len(storeys)]


def _spans(walls: Walls, spans: Sequence[Prefab], is_suited: Mask) -> Iterator[Batch]:
    """On straight stretches of wall, all the way from one recurring block to the next."""
    patch = walls.patch
    every = max(wall.every if wall.structure.fit == "block" else 0 for wall in patch.theme.of_role("wall"))
    if not 1 < every <= LONGEST_SPAN + 1:
        return
    cells = patch.cells(is_suited)
    cells = cells[cells.sum(axis=1) % every > 0]
    for side, step in (SOUTH_SIDE, (0, 1)), (EAST_SIDE, (1, 0)):
        starts = cells - (cells.sum(axis=1) % every)[:, None] * step
        stretches = (starts + np.multiply(step, along) for along in range(every + 1))
        is_walled = np.all([patch.tiles[patch.in_window(each)] == Tile.WALL for each in stretches], axis=0)
        picked = CellHash(patch.level.seed, "span", starts, side).by_chance([span.chance for span in spans])
        for span, own_cells in split_by_prefab(spans, picked[is_walled], cells[is_walled]):
            yield patch.facing(span, own_cells, np.full(len(own_cells), side), 0.0)
        cells = cells[~is_walled]


def _by_place_and_style(scenery: Sequence[Prefab]) -> dict[tuple[str, str], list[Prefab]]:
    """Spans need an even stretch of wall. Tiers come next, as the rest stands on them, and then corners."""
    groups: dict[tuple[str, str], list[Prefab]] = {}
    for prefab in sorted(scenery, key=lambda prefab: [prefab.on != place for place in ("span", "tier", "corner")]):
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
        columns = cells, hashes.rotation, away, OUTWARD[sides]
        for prefab, own_cells, rotation, offsets, outwards in split_by_prefab(scenery, picked, *columns):
            batch = patch.centred(prefab, own_cells, rotation)
            excess = max(0.0, max(prefab.size[::2]) - WIDEST_BY_A_WALL * patch.theme.cell_size)
            yield replace(batch, positions=batch.positions + offsets + outwards * excess)


def _jitter(patch: Patch, hashes: CellHash) -> NDArray[np.float64]:
    """(n, 3): a level offset of up to JITTER each way."""
    offsets = np.column_stack([hashes.choice - 0.5, np.zeros_like(hashes.choice), hashes.rotation - 0.5])
    return offsets * 2 * JITTER * patch.theme.cell_size
