"""Scenery: the trees, towers and roofs that stand on top of the walls and behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region, Tile
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.bridges import place_bridges
from scene3d.placement.brooks import place_springs
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.outskirts import place_outskirts
from scene3d.placement.patch import HERE, Patch, split_by_prefab
from scene3d.placement.roofs import cross_gables
from scene3d.placement.scatter import density, jitter
from scene3d.placement.sides import (
    EAST_SIDE,
    INNER,
    NORTH_SIDE,
    OUTWARD,
    SOUTH_SIDE,
    STEPS,
    clockwise,
    diagonal_of,
    each_side,
)
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import LONGEST_SPAN, STOREY_SHARES, Prefab

HOUSE_LENGTH = 3  # cells in a row that have the same roof and the same tier
DISTRICT = 20  # cells each way, with one landmark at most
LANDMARKS_APART = 7  # cells along two of a district's edges that have none, so that no yard gets two
LANDMARK_STOREY_SHARES = 1.0, 1.0  # as STOREY_SHARES: its second storey is as likely as its first
ASKEW = 9  # degrees by which a tier that rotates freely may stray from its wall
VERGE = 0.34  # cells from a wall's middle towards its face
ALONG_A_VERGE = 0.36  # cells to either side, at most
# Springs, bridges and spans need an even stretch of wall. Tiers come next, as the rest stands on them.
FIRST_PLACES = "spring", "bridge", "span", "tier", "landmark", "corner", "verge"
ATTACHMENT_PLACES = {"wall": "roof", "landmark": "front"}  # by the place of their host
CARRIED = "storey", *ATTACHMENT_PLACES.values()  # these come with other scenery of their style


def place_scenery(walls: Walls) -> Iterator[Batch]:
    patch = walls.patch
    is_free = walls.is_plain & ~patch.near_cover(1)
    rises = np.zeros(patch.region.shape)  # of the tier on each cell
    groups = _by_place_and_style(patch.theme.of_role("scenery"))
    for (place, style), scenery in groups.items():
        is_suited = is_free & walls.are_of_style(style)
        if place == "outside":
            yield from place_outskirts(patch, scenery)
        elif place == "bridge":
            batches, is_landed_on = place_bridges(patch, scenery)
            is_free &= ~is_landed_on
            yield from batches
        elif place == "verge":
            yield from _on_verges(patch, scenery, is_suited)
        elif place == "spring":
            for batch in place_springs(patch, scenery, is_suited):
                is_free[patch.at(batch.cells)] = False
                yield batch
        elif place == "span":
            for batch in _spans(walls, scenery, is_suited, groups.get(("storey", _recurring_style(patch)), ())):
                is_free[patch.at(batch.cells)] = False
                yield batch
        elif place == "tier":
            for batch in _tiers(walls, scenery, patch.cells(is_suited & (rises == 0))):
                rises[patch.at(batch.cells)] = batch.prefab.structure.rise
                yield batch
        elif place not in CARRIED:
            has_storeys = ("storey", style) in groups
            for batch in _on_walls(walls, scenery, _places(walls, scenery, is_suited, has_storeys), place):
                shares = LANDMARK_STOREY_SHARES if place == "landmark" else STOREY_SHARES
                yield from _storeys(walls, groups.get(("storey", style), ()), batch.cells, rises, shares, place)
                batch.positions[:, 1] += rises[patch.at(batch.cells)]
                is_free[patch.at(batch.cells)] = False
                yield batch
                if place == "wall" and _are_ridged_roofs(scenery):
                    yield cross_gables(walls, batch)
                if attached := groups.get((ATTACHMENT_PLACES.get(place, ""), style)):
                    yield from _attachments(patch, attached, batch)


def _places(walls: Walls, scenery: Sequence[Prefab], is_suited: Mask, has_storeys: bool) -> Cells:
    patch = walls.patch
    if scenery[0].on == "corner":
        return patch.cells(is_suited & _corners(patch, may_crowd=not has_storeys and _chance_of_any(scenery) >= 1))
    if scenery[0].on == "landmark":
        return patch.cells(is_suited & _landmark_sites(walls))
    cells = patch.cells(is_suited)
    if has_storeys and not walls.rhythm:  # two towers side by side would merge
        return cells[diagonal_of(cells) % 2 == 0]
    return cells


def _landmark_sites(walls: Walls) -> Mask:
    """In each district, one of the walls that have open floor to their south. Sails need the room."""
    level, region = walls.patch.level, walls.patch.region
    top, left = (edge // DISTRICT * DISTRICT for edge in region[:2])
    whole = Region(top, left, *(ceil(edge / DISTRICT) * DISTRICT for edge in region[2:]))
    tiles = level.window(whole.grown(1))
    has_floor_to_the_south = tiles[2:] == Tile.FLOOR
    is_open = has_floor_to_the_south[:, :-2] & has_floor_to_the_south[:, 1:-1] & has_floor_to_the_south[:, 2:]
    cells = np.argwhere((tiles[INNER] == Tile.WALL) & is_open) + whole[:2]
    cells = cells[~walls.are_recurring(cells)]
    cells = cells[(cells % DISTRICT < DISTRICT - LANDMARKS_APART).all(axis=1)]
    cells = cells[CellHash(level.seed, "site", cells).choice.argsort()]
    _, firsts = np.unique(cells // DISTRICT, axis=0, return_index=True)
    is_site = np.zeros(whole.shape, bool)
    is_site[whole.at(cells[firsts])] = True
    return is_site[region.within(whole)]


def _attachments(patch: Patch, attached: Sequence[Prefab], host: Batch) -> Iterator[Batch]:
    """Chimneys on some of these roofs, or sails before these landmarks."""
    picked = CellHash(patch.level.seed, "attachment", host.cells).by_chance([each.chance for each in attached])
    for prefab, cells, positions, yaw in split_by_prefab(attached, picked, host.cells, host.positions, host.yaw):
        positions[:, 1] += host.prefab.bounds[1, 1] if prefab.on == "roof" else 0
        yield Batch(prefab, cells, positions, yaw)


def _chance_of_any(scenery: Sequence[Prefab]) -> float:
    return sum(prefab.chance for prefab in scenery)


def _corners(patch: Patch, may_crowd: bool) -> Mask:
    """Those behind inner corners. On the outer ones, towers would crowd each doorway."""
    is_corner = patch.is_behind_a_corner(HERE)
    if not may_crowd:  # two side by side would merge
        is_corner &= ~(patch.is_behind_a_corner(STEPS[NORTH_SIDE]) | patch.is_behind_a_corner(STEPS[EAST_SIDE]))
    return is_corner


def _houses(walls: Walls, cells: Cells) -> Cells:
    """For each cell, a pair of numbers that the cells of one house or terrace share. Recurring blocks part them."""
    if walls.rhythm < 2:
        return cells // HOUSE_LENGTH
    rows, cols = cells.T
    between_blocks = (rows + cols) // walls.rhythm  # the same along a whole diagonal band of the level
    along_the_band = np.abs(rows - cols) // (2 * walls.rhythm)  # so that not all its terraces look alike
    return np.column_stack([between_blocks, along_the_band])


def _tiers(walls: Walls, tiers: Sequence[Prefab], cells: Cells) -> Iterator[Batch]:
    """A stretch of wall has one all along or, if they rotate freely, a jumble of them."""
    seed, chances = walls.patch.level.seed, [tier.chance for tier in tiers]
    hashes = CellHash(seed, f"tier scenery{tiers[0].style}", cells)
    picked = CellHash(seed, f"tier {tiers[0].style}", _houses(walls, cells)).by_chance(chances)
    if all(tier.rotate == "free" for tier in tiers) and any(chances):
        picked = np.where(picked < len(tiers), hashes.by_weight(chances), picked)
    skews = ASKEW * (2 * CellHash(seed, "askew", cells).rotation - 1)
    for tier, own_cells, rotation, skew in split_by_prefab(tiers, picked, cells, hashes.rotation, skews):
        if tier.rotate == "free":
            batch = walls.facing_the_floor(tier, own_cells, rotation)
            yield replace(batch, yaw=batch.yaw + skew)
        else:
            yield walls.rotated(tier, own_cells, rotation)


def _on_walls(walls: Walls, scenery: Sequence[Prefab], cells: Cells, place: str) -> Iterator[Batch]:
    patch, seed, chances = walls.patch, walls.patch.level.seed, [prefab.chance for prefab in scenery]
    hashes = CellHash(seed, f"{place} scenery{scenery[0].style}", cells)
    if _are_ridged_roofs(scenery):
        picked = CellHash(seed, "roof", _houses(walls, cells)).by_chance(chances)
    elif scenery[0].rotate == "free" and sum(chances) < 1:
        picked = hashes.by_chance(chances, density(seed, cells))
    else:
        picked = hashes.by_chance(chances)
    offsets = jitter(CellHash(seed, f"{place} spot", cells), patch.theme.cell_size)
    for prefab, own_cells, rotation, own_offsets in split_by_prefab(scenery, picked, cells, hashes.rotation, offsets):
        batch = walls.rotated(prefab, own_cells, rotation)
        yield replace(batch, positions=batch.positions + own_offsets) if prefab.rotate == "free" else batch


def _are_ridged_roofs(scenery: Sequence[Prefab]) -> bool:
    return all(prefab.rotate == "facing" for prefab in scenery)


def _on_verges(patch: Patch, scenery: Sequence[Prefab], is_suited: Mask) -> Iterator[Batch]:
    """One at most over each face of these walls, near its edge."""
    owners, sides = each_side((patch.floor_sides | patch.empty_sides)[is_suited].astype(np.uint8))
    cells = patch.cells(is_suited).take(owners, axis=0)
    hashes, spots = (CellHash(patch.level.seed, purpose, cells, sides) for purpose in ("verge", "verge spot"))
    along = ALONG_A_VERGE * (2 * spots.choice[:, None] - 1)
    offsets = (VERGE * OUTWARD[sides] + along * OUTWARD[clockwise(sides)]) * patch.theme.cell_size
    picked = hashes.by_chance([prefab.chance for prefab in scenery])
    for prefab, own_cells, rotation, own_offsets in split_by_prefab(scenery, picked, cells, hashes.rotation, offsets):
        batch = patch.centred(prefab, own_cells, rotation)
        yield replace(batch, positions=batch.positions + own_offsets)


def _storeys(
    walls: Walls,
    storeys: Sequence[Prefab],
    cells: Cells,
    rises: NDArray[np.float64],
    shares: Sequence[float],
    place: str,
) -> Iterator[Batch]:
    """One upon another on these cells, each with a share of its chance. Their heights are added to `rises`."""
    for number, share in enumerate(shares if storeys else ()):
        hashes = CellHash(walls.patch.level.seed, f"storey {number}", cells)
        picked = hashes.by_chance([share * storey.chance for storey in storeys])
        for storey, own_cells, rotation in split_by_prefab(storeys, picked, cells, hashes.rotation):
            batch, here = walls.rotated(storey, own_cells, rotation), walls.patch.at(own_cells)
            batch.positions[:, 1] += rises[here]
            rises[here] += storey.structure.rise
            yield batch
        # On a tower, only a roof stands on an open storey. A base's frames are made to carry more.
        bearing = [number for number, storey in enumerate(storeys) if storey.structure.cover or place != "corner"]
        cells = cells[np.isin(picked, bearing)]


def _recurring_style(patch: Patch) -> str:
    return max(patch.theme.of_role("wall"), key=lambda wall: wall.every).style


def _is_closed(seed: int, storeys: Sequence[Prefab], cells: Cells) -> Mask:
    """Whether the first storey on each of these cells has walls, or there is none."""
    picked = CellHash(seed, "storey 0", cells).by_chance([STOREY_SHARES[0] * it.chance for it in storeys] or [0])
    return ~np.isin(picked, [number for number, storey in enumerate(storeys) if not storey.structure.cover])


def _spans(walls: Walls, spans: Sequence[Prefab], is_suited: Mask, storeys: Sequence[Prefab]) -> Iterator[Batch]:
    """On straight stretches of wall, all the way from one recurring block to the next. None ends in an open frame."""
    patch, every = walls.patch, walls.rhythm
    if not 1 < every <= LONGEST_SPAN + 1:
        return
    cells = patch.cells(is_suited)
    cells = cells[~walls.are_recurring(cells)]
    for side, step in (SOUTH_SIDE, (0, 1)), (EAST_SIDE, (1, 0)):
        starts = cells - (diagonal_of(cells) % every)[:, None] * step
        stretches = (starts + np.multiply(step, along) for along in range(every + 1))
        is_walled = np.all([patch.tiles[patch.in_window(each)] == Tile.WALL for each in stretches], axis=0)
        picked = CellHash(patch.level.seed, "span", starts, side).by_chance([span.chance for span in spans])
        for end in starts, starts + np.multiply(step, every):
            picked[~_is_closed(patch.level.seed, storeys, end)] = len(spans)
        for span, own_cells in split_by_prefab(spans, picked[is_walled], cells[is_walled]):
            yield patch.facing(span, own_cells, np.full(len(own_cells), side), 0.0)
        cells = cells[~is_walled]


def _by_place_and_style(scenery: Sequence[Prefab]) -> dict[tuple[str, str], list[Prefab]]:
    order = {place: number for number, place in enumerate(FIRST_PLACES)}
    groups: dict[tuple[str, str], list[Prefab]] = {}
    for prefab in sorted(scenery, key=lambda prefab: order.get(prefab.on, len(order))):
        groups.setdefault((prefab.on, prefab.style), []).append(prefab)
    return groups
