"""What joins a storey to the others: its stairs, the railings of its stairwells, its pits, and the slab it lies on."""

from collections.abc import Iterator, Sequence

import numpy as np

from scene3d.level.tile import EMPTY, WALL, Mask
from scene3d.level.tile_grid import TileGrid
from scene3d.placement.batch import Batch
from scene3d.placement.heights import open_ceiling, open_floor
from scene3d.placement.patch import Patch
from scene3d.placement.sides import FACING_YAW, INNER, OUTWARD, each_side, opposite, sides_with
from scene3d.themes.fitting.storeys import BEAM_DEPTH, climbing_cells
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab

LOW_BLOCK = 0.95  # of the walls' height


def place_storey_parts(patch: Patch, walls: Sequence[Batch], has_ceiling: Mask) -> Iterator[Batch]:
    """`has_ceiling` is where the theme's own ceiling is."""
    links = patch.level.links
    if links.above:
        yield from _flights(patch)
        yield from _underside(patch, links.above, has_ceiling)
        yield from _piers(patch, walls)
    if links.below:
        yield from _railings(patch)
        yield _slab_edges(patch)
    if len(patch.level.things.pits):
        yield from _blind_pits(patch)


def _underside(patch: Patch, above: TileGrid, has_ceiling: Mask) -> Iterator[Batch]:
    """The slab of the storey above, where no ceiling hides it, and a beam along its open edges."""
    theme, parts, ring = patch.theme, library_of(patch.theme).storey_parts, patch.region.grown(1)
    is_bare = patch.is_covered & ~has_ceiling & ~open_ceiling(patch.level, patch.region)
    if theme.of_role("ceiling"):
        is_bare &= ~patch.is_wall
    is_open = (above.window(ring) == EMPTY) | open_ceiling(patch.level, ring)
    yield patch.centred(parts.slab.underside, patch.cells(is_bare)).at_height(theme.wall_height)
    yield _around(patch, parts.slab.edge_beam, is_open).at_height(theme.wall_height)
    if parts.is_ceiling_pierced:
        backing = patch.centred(parts.slab.underside, patch.cells(patch.is_covered & has_ceiling))
        yield backing.at_height(theme.headroom + BEAM_DEPTH * theme.cell_size)


def _piers(patch: Patch, walls: Sequence[Batch]) -> Iterator[Batch]:
    """Over low blocks, or the storey above would float."""
    theme = patch.theme
    for batch in walls:
        is_a_block = batch.role == "wall" and batch.prefab.structure.fit == "block"
        if is_a_block and batch.prefab.bounds[1, 1] < LOW_BLOCK * theme.wall_height:
            covered = batch.cells[patch.is_covered[patch.at(batch.cells)]]
            yield patch.centred(library_of(theme).storey_parts.pier(batch.prefab), covered).at_height(theme.wall_height)


def _flights(patch: Patch) -> Iterator[Batch]:
    """Each belongs to its head's cell."""
    theme = patch.theme
    for cell, flight in patch.level.links.up.within(patch.region):
        if cell == flight.head:
            back = OUTWARD[flight.side] * (climbing_cells(theme, flight.length) - 1) * theme.cell_size / 2
            cells, yaw = np.array([cell]), FACING_YAW[opposite(np.array([flight.side]))]
            yield Batch(
                library_of(theme).storey_parts.stairs(flight.length), cells, patch.layout.to_world(cells) - back, yaw
            )


def _railings(patch: Patch) -> Iterator[Batch]:
    """All round a stairwell, but for the landing's side and where a wall fills the next cell."""
    wells, ring = patch.level.links.wells, patch.region.grown(1)
    needs_no_railing = wells.mask(ring)
    if not needs_no_railing.any():
        return
    is_well = needs_no_railing[INNER].copy()
    if not patch.theme.has_joined_walls:
        needs_no_railing |= patch.level.window(ring) == WALL
    sides = sides_with(~needs_no_railing)
    for cell, flight in wells.within(patch.region):
        if cell == flight.head:
            sides[patch.at(np.array([cell]))] &= ~np.uint8(1 << flight.side)
    yield _on_edges(patch, library_of(patch.theme).storey_parts.railing, sides * is_well)


def _slab_edges(patch: Patch) -> Batch:
    """Round the outside of the storey, and round the holes that lead down."""
    level, ring = patch.level, patch.region.grown(1)
    is_open = (level.window(ring) == EMPTY) | level.links.wells.mask(ring) | level.links.drops.mask(ring)
    return _around(patch, library_of(patch.theme).storey_parts.slab.edge, is_open)


def _around(patch: Patch, prefab: Prefab, is_open: Mask) -> Batch:
    """On each edge towards an open cell. The mask has a ring of cells around the region."""
    return _on_edges(patch, prefab, sides_with(is_open) * ~is_open[INNER])


def _blind_pits(patch: Patch) -> Iterator[Batch]:
    """The sides and the dark bottom of each pit that has no storey to drop into."""
    level, ring = patch.level, patch.region.grown(1)
    slab = library_of(patch.theme).storey_parts.slab
    is_pit = level.things.pits.mask(ring) & ~level.links.drops.mask(ring)
    pit = slab.shallow_pit if level.links.below else slab.deep_pit
    yield patch.centred(pit.bottom, patch.cells(is_pit[INNER]))
    sides = sides_with(~open_floor(level, ring)) * is_pit[INNER]
    yield _on_edges(patch, pit.side, sides, inwards=True)


def _on_edges(patch: Patch, prefab: Prefab, sides: np.ndarray, inwards: bool = False) -> Batch:
    """On these sides of each cell, with its front outwards unless `inwards`."""
    owners, faced = each_side(sides[sides > 0])
    cells = patch.cells(sides > 0).take(owners, axis=0)
    ahead = patch.theme.cell_size / 2
    return (
        patch.facing(prefab, cells, opposite(faced), -ahead) if inwards else patch.facing(prefab, cells, faced, ahead)
    )
