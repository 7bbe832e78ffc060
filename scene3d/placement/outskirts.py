"""The scenery on the land behind the outer walls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scene3d.level import Tile
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.scatter import JITTER, density, jitter
from scene3d.placement.sides import OUTWARD, STEPS, each_side
from scene3d.themes.prefab import OUTSIDE_ROWS, Prefab

WIDEST_BY_A_WALL = 1.2  # cells; what is wider stands further out


def place_outskirts(patch: Patch, scenery: Sequence[Prefab]) -> Iterator[Batch]:
    """Each belongs to the wall that it stands behind, as no cell may be there."""
    level, cell_size = patch.level, patch.theme.cell_size
    owners, sides = each_side(patch.empty_sides[patch.is_wall])
    if level.links.below or not len(owners):  # an upper storey has no land around it
        return
    cells, window = patch.cells(patch.is_wall).take(owners, axis=0), patch.region.grown(len(OUTSIDE_ROWS) + 1)
    is_built = level.window(window) != Tile.EMPTY
    if above := level.links.above:
        is_built |= above.window(window) != Tile.EMPTY
    for distance, share in enumerate(OUTSIDE_ROWS, start=1):
        for step in distance, distance + 1:
            is_clear = ~is_built[window.at(cells + step * STEPS[sides])]
            cells, sides = cells[is_clear], sides[is_clear]
        hashes = CellHash(level.seed, f"scenery {distance} outside", cells, sides)
        densities = share * density(level.seed, cells + distance * STEPS[sides])
        picked = hashes.by_chance([prefab.chance for prefab in scenery], densities)
        away = OUTWARD[sides] * (distance + JITTER) * cell_size
        away += jitter(CellHash(level.seed, f"spot {distance} outside", cells, sides), cell_size)
        columns = cells, hashes.rotation, away, OUTWARD[sides]
        for prefab, own_cells, rotation, offsets, outwards in split_by_prefab(scenery, picked, *columns):
            batch = patch.centred(prefab, own_cells, rotation)
            excess = max(0.0, max(prefab.size[::2]) - WIDEST_BY_A_WALL * cell_size)
            yield replace(batch, positions=batch.positions + offsets + outwards * excess)
