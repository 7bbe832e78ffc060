"""What joins a storey to the others: its stairs, the railings of its stairwells, its pits, and the slab it lies on."""

from collections.abc import Iterator

import numpy as np

from scene3d.level.tile import EMPTY, WALL
from scene3d.placement.batch import Batch
from scene3d.placement.heights import open_ceiling, open_floor
from scene3d.placement.sides import FACING_YAW, OUTWARD, each_side, opposite, sides_with
from scene3d.placement.site import Mask, Site
from scene3d.themes.fitting.storeys import BEAM_DEPTH, climbing_cells
from scene3d.themes.prefab import Prefab


def place_storey_parts(site: Site, has_ceiling: Mask) -> Iterator[Batch]:
    """`has_ceiling` is where the theme's own ceiling is."""
    links = site.level.links
    if links.above:
        yield from _flights(site)
        is_bare = site.is_covered & ~has_ceiling & ~open_ceiling(site.level, site.region)
        if site.theme.of_role("ceiling"):
            is_bare &= ~site.is_wall
        slab, ring = site.theme.stock.storey_parts.slab, site.region.grown(1)
        is_open = (links.above.window(ring) == EMPTY) | open_ceiling(site.level, ring)
        for batch in site.centred(slab.underside, site.cells(is_bare)), _round(site, slab.edge_beam, is_open):
            batch.positions[:, 1] = site.theme.wall_height
            yield batch
        if site.theme.stock.storey_parts.is_ceiling_pierced:
            batch = site.centred(slab.underside, site.cells(site.is_covered & has_ceiling))
            batch.positions[:, 1] = site.theme.headroom + BEAM_DEPTH * site.theme.cell_size
            yield batch
    if links.below:
        yield from _railings(site)
        yield _slab_edges(site)
    if len(site.level.things.pits):
        yield from _blind_pits(site)


def _flights(site: Site) -> Iterator[Batch]:
    """Each belongs to its head's cell."""
    theme = site.theme
    for cell, flight in site.level.links.up.within(site.region):
        if cell == flight.head:
            back = OUTWARD[flight.side] * (climbing_cells(theme, flight.length) - 1) * theme.cell_size / 2
            cells, yaw = np.array([cell]), FACING_YAW[opposite(np.array([flight.side]))]
            yield Batch(theme.stock.storey_parts.stairs(flight.length), cells, site.layout.to_world(cells) - back, yaw)


def _railings(site: Site) -> Iterator[Batch]:
    """All round a stairwell, but for the landing's side and where a wall fills the next cell."""
    wells, ring = site.level.links.wells, site.region.grown(1)
    is_shut = wells.mask(ring)
    if not is_shut.any():
        return
    is_well = is_shut[1:-1, 1:-1].copy()
    if not site.theme.has_joined_walls:
        is_shut |= site.level.window(ring) == WALL
    sides = sides_with(~is_shut)
    for cell, flight in wells.within(site.region):
        if cell == flight.head:
            sides[site.at(np.array([cell]))] &= ~np.uint8(1 << flight.side)
    yield _on_edges(site, site.theme.stock.storey_parts.railing, sides * is_well)


def _slab_edges(site: Site) -> Batch:
    """Round the outside of the storey, and round the holes that lead down."""
    level, ring = site.level, site.region.grown(1)
    is_open = (level.window(ring) == EMPTY) | level.links.wells.mask(ring) | level.links.drops.mask(ring)
    return _round(site, site.theme.stock.storey_parts.slab.edge, is_open)


def _round(site: Site, prefab: Prefab, is_open: Mask) -> Batch:
    """On each edge towards an open cell. The mask has a ring of cells around the region."""
    return _on_edges(site, prefab, sides_with(is_open) * ~is_open[1:-1, 1:-1])


def _blind_pits(site: Site) -> Iterator[Batch]:
    """Those that lead nowhere end in the dark."""
    level, ring, slab = site.level, site.region.grown(1), site.theme.stock.storey_parts.slab
    is_pit = level.things.pits.mask(ring) & ~level.links.drops.mask(ring)
    pit = slab.shallow_pit if level.links.below else slab.deep_pit
    yield site.centred(pit.bottom, site.cells(is_pit[1:-1, 1:-1]))
    sides = sides_with(~open_floor(level, ring)) * is_pit[1:-1, 1:-1]
    yield _on_edges(site, pit.side, sides, inwards=True)


def _on_edges(site: Site, prefab: Prefab, sides: np.ndarray, inwards: bool = False) -> Batch:
    """On these sides of each cell, with its front outwards unless `inwards`."""
    owners, faced = each_side(sides[sides > 0])
    cells, ahead = site.cells(sides > 0).take(owners, axis=0), site.theme.cell_size / 2
    return site.facing(prefab, cells, opposite(faced), -ahead) if inwards else site.facing(prefab, cells, faced, ahead)
