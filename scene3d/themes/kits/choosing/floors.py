"""Floors and ceilings. Tiles of one colour are variants, and other colours are styles for rooms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scene3d.assets.mesh import Mesh
from scene3d.color import to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.floors import slab_bounds
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import X, Y, Z
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import CLOSE, Kit, alike, clash, rgb, special_fault, style_name
from scene3d.themes.kits.choosing.roads import choose_roads
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.vocabulary import oddness

MOST_VARIANTS, MOST_STYLES = 5, 4
PLAIN_WEIGHT, COMMON_WEIGHT = 7, 3  # beside a detailed tile's 1
GREY = 0.03  # how far the channels of a plate differ, on average, if it has no bright markings
VIVID = 0.25  # and those of a bright colour
LOUD = 0.06  # of its area: a ceiling with more in bright colours draws the eye from the room
PLASTER = 0.98, 0.97, 0.95
CEILING_SHADE = 0.8  # of a ship's walls
MOST_CEILING_TILES = 4  # along a cell
SQUARE = 0.9  # a tile's short side over its long one
# Shares of a tile's plan.
LEAST_PLAN = 0.8  # a tile that covers less has a hole
LARGEST_PIT = 0.02
WHOLE_BLOCK = 0.99  # a block of land that covers less is a bend
# In widths of the tile.
MOST_BUMP = 0.06
MOST_DIP = 0.07
DEEPEST = 0.15  # what a block of land is squashed to

SEAM = 0.05  # between two edges, in colour or in tenths of the tile's width
SAME_EDGE = 1.2 * SEAM  # between the mean colours of two tiles' edges
GRAIN = 1.5  # a pattern that changes so much more one way than the other has a direction
PATTERN = 0.1  # of a texture: a triangle that shows this much of it shows a pattern, and not a palette's colours


def choose_floors(kit: Kit, cell: float) -> list[Entry]:
    """`cell` is in the kit's units."""
    tiles = _tiles(kit, ("floor",), cell) or _tiles(kit, ("terrain",), cell)
    by_color: dict[Piece, list[Piece]] = {}  # under the first tile of each colour
    for piece in tiles:
        matches = (first for first in by_color if _is_variant(piece, first))
        by_color.setdefault(next(matches, piece), []).append(piece)
    if kit.genre.has_decks:  # a deck's plates make a patchwork, and machines show on dark ones
        plainest = [piece for piece in tiles if np.ptp(piece.measured.top_colors, axis=2).mean() < GREY] or tiles
        by_color = {piece: [piece] for piece in sorted(plainest, key=lambda piece: piece.measured.top_colors.mean())}
    families = [_variants(kit, pieces) for pieces in by_color.values()][:MOST_STYLES]
    entries = list(families[0]) if families else []
    if len(families) > 1:
        for number, family in enumerate(families, start=1):
            entries += [replace(entry, style=style_name(number)) for entry in family]
    return entries


def _tiles(kit: Kit, kinds: tuple[str, ...], cell: float) -> list[Piece]:
    pieces = kit.of_kind(*kinds)
    if kit.is_outdoors and not choose_roads(kit, cell, ground=(0, 0, 0)):  # any colour will do
        pieces = [piece for piece in kit.of_kind("road") if not piece.measured.arms][:1] + pieces  # it is plain paving
    pieces = kit.without_faults(kit.without_faults(pieces, special_fault) or pieces, _floor_fault)
    sized = [piece for piece in pieces if any(alike(piece.measured.length * count, cell, CLOSE) for count in (1, 2))]
    return sorted(
        sized or pieces[:1], key=lambda piece: (piece.plainness[0], not alike(piece.measured.length, cell, CLOSE))
    )


def _floor_fault(piece: Piece) -> str | None:
    slab = slab_bounds(piece.measured.model)
    short, width = np.sort(np.ptp(slab, axis=0)[[X, Z]])
    if short < SQUARE * width:
        return "is not square"
    heights = view(piece.measured.model, Y, 1, slab)
    if share_hit(heights) < (WHOLE_BLOCK if piece.kind == "terrain" else LEAST_PLAN):
        return "has a hole"
    surface = main_surface(heights, FLAT * width)
    if slab[1, Y] - surface > MOST_BUMP * width:
        return "has something tall on it"
    is_sunken = np.nan_to_num(heights, nan=surface) < surface - MOST_DIP * width
    return "has a pit" if is_sunken.mean() > LARGEST_PIT else None


def _is_variant(piece: Piece, first: Piece) -> bool:
    is_same_color = not clash(piece.measured.color_from(UP), first.measured.color_from(UP))
    return is_same_color and _edges_match(piece.measured, first.measured)


def _edges_match(tile: Measurements, other: Measurements) -> bool:
    """Whether the two are edged in the same colour."""
    edges = [np.concatenate(list(each.edges.values()))[:, :3].mean(axis=0) for each in (tile, other)]
    return bool(np.linalg.norm(edges[0] - edges[1]) < SAME_EDGE)


def _variants(kit: Kit, pieces: Sequence[Piece]) -> list[Entry]:
    lead = pieces[0]

    def size_fault(piece: Piece) -> str | None:
        return (
            None
            if alike(piece.measured.length, lead.measured.length, CLOSE)
            else "has another size than the plain floor"
        )

    def weight(piece: Piece) -> float:
        if piece is lead:
            return PLAIN_WEIGHT
        return COMMON_WEIGHT if piece.words and oddness(piece.words) <= oddness(lead.words) else 1

    same_size = kit.without_faults(pieces, size_fault)[:MOST_VARIANTS]
    rotate = "quarter" if all(_can_rotate(piece.measured) for piece in same_size) else "none"
    entries = [kit.entry("floor", piece, weight=weight(piece), rotate=rotate) for piece in same_size]
    depth = lead.measured.height / lead.measured.length
    if depth > 2 * DEEPEST:  # a block of land would show under the walls
        return [replace(entry, scale=(1.0, round(DEEPEST / depth, 3), 1.0)) for entry in entries]
    return entries


def _can_rotate(tile: Measurements) -> bool:
    """Whether a quarter turn leaves no seam and breaks no pattern."""
    if any(map(shows_a_picture, tile.model.meshes)):
        return False
    edges = np.array(list(tile.edges.values()))
    if np.abs(edges - edges[0, ::-1]).max(axis=2).mean() > SEAM / 2:
        return False
    ground = np.dstack([tile.top_colors, np.nan_to_num(tile.top) / tile.length * 10])
    less, more = sorted(float(np.abs(np.diff(ground, axis=axis)).mean()) for axis in (0, 1))
    narrow, wide = sorted(np.abs(tile.areas[:, [X, Z]]).sum(axis=0))  # the sides of planks
    return bool(more < GRAIN * less + 1e-3 and wide <= GRAIN * narrow + 1e-3 * tile.length**2)


def shows_a_picture(mesh: Mesh) -> bool:
    """As opposed to plain colours, or those of a palette."""
    if not mesh.material.texture or mesh.uvs is None:
        return False
    return bool(np.ptp(mesh.uvs[mesh.triangles], axis=1).min(axis=1).max() > PATTERN)


def choose_ceilings(kit: Kit, cell: float) -> Iterator[Entry]:
    """Each room has one calm kind. Those with bright pipes or vents come once in a while among them."""
    pieces = [piece for piece in kit.without_faults(kit.of_kind("ceiling"), special_fault) if piece.measured.is_square]
    pieces = [piece for piece in pieces if piece.measured.plan_share == 1 and "turning" not in piece.tags]
    if kit.is_outdoors:
        return
    calm = [piece for piece in pieces if _vivid_share(piece.measured) < LOUD] or pieces
    accents = [piece for piece in pieces if piece not in calm]
    for number, piece in enumerate(calm[:MOST_STYLES]):
        style = style_name(number) if number else ""
        for tile, weight in zip([piece, *accents[number : number + 1]], (PLAIN_WEIGHT, 1), strict=False):
            count = min(max(round(cell / tile.measured.length), 1), MOST_CEILING_TILES)
            yield kit.entry("ceiling", tile, style=style, weight=weight, rotate="none", tile=(count, count))


def _vivid_share(tile: Measurements) -> float:
    return float(np.average(np.ptp(to_srgb(tile.colors), axis=1) > VIVID, weights=tile.area_shares))


def plain_ceiling(kit: Kit, wall: Entry) -> list[Entry]:
    """Kitchens and spaceships do not stand under the open sky, though their kits seldom have a ceiling."""
    if not kit.genre.needs_a_ceiling:
        return []
    if not kit.genre.is_a_home:
        return [Entry("ceiling", color=rgb(CEILING_SHADE * kit.measure(wall).color_from()), pattern="tiles")]
    pattern = "planks" if kit.of_kind("bed") else "tiles"  # tiles would make a home look like an office
    return [Entry("ceiling", color=rgb(PLASTER), pattern=pattern)]
