"""Floors, roads and ceilings. Tiles of one colour are variants, and other colours are styles for rooms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scene3d.color import RGB
from scene3d.themes.fitting.floors import slab_bounds
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import Kit, alike, clash, special
from scene3d.themes.kits.survey import Survey
from scene3d.themes.kits.vocabulary import oddness
from scene3d.themes.prefab import SIDE_NAMES, turned
from scene3d.themes.recipe import Entry

MOST_VARIANTS, MOST_STYLES = 5, 4
RARE_ROAD = 0.3  # the weight of a straight with a crossing or lamps on it
BEND, ROUND_BEND = SIDE_NAMES["north"] | SIDE_NAMES["east"], 3.0  # its arms, and its weight beside a square one
PLAIN_WEIGHT = 7  # beside a detailed tile's 1
# In widths of the tile.
MOST_BUMP, MOST_DIP, DEEPEST = 0.06, 0.07, 0.15

SEAM = 0.05  # between two edges, in colour or in tenths of the tile's width
GRAIN = 1.5  # a pattern that changes so much more one way than the other has a direction
PATTERN = 0.1  # of a texture: a triangle that shows this much of it shows a pattern, and not a palette's colours


def choose_floors(kit: Kit, cell: float) -> list[Entry]:
    """`cell` is in the kit's units."""
    tiles = _tiles(kit, ("floor",), cell) or _tiles(kit, ("terrain",), cell)
    styles: dict[Piece, list[Piece]] = {}
    for piece in tiles:
        first = next((first for first in styles if _is_variant(piece, first)), piece)
        styles.setdefault(first, []).append(piece)
    families = [_variants(kit, pieces, cell) for pieces in styles.values()][:MOST_STYLES]
    named = [
        replace(e, style=f"style {n + 1}") for n, family in enumerate(families) for e in family if len(families) > 1
    ]
    return [*families[0], *named] if families else []


def _tiles(kit: Kit, kinds: tuple[str, ...], cell: float) -> list[Piece]:
    pieces = kit.of_kind(*kinds)
    if kit.is_outdoors and not choose_roads(kit, cell, (0, 0, 0)):
        pieces = [piece for piece in kit.of_kind("road") if not piece.survey.arms][:1] + pieces  # it is plain paving
    pieces = kit.sifted(kit.sifted(pieces, special) or pieces, _floor_fault)
    sized = [piece for piece in pieces if any(alike(piece.survey.length * count, cell, 0.1) for count in (1, 2))]
    return sorted(
        sized or pieces[:1], key=lambda piece: (piece.plainness[0], not alike(piece.survey.length, cell, 0.1))
    )


def _floor_fault(piece: Piece) -> str | None:
    slab = slab_bounds(piece.survey.model)
    short, width = np.sort(np.ptp(slab, axis=0)[[X, Z]])
    if short < 0.9 * width:
        return "is not square"
    heights = view(piece.survey.model, Y, 1, slab)
    if share_hit(heights) < 0.8:
        return "has a hole"
    surface = main_surface(heights, FLAT * width)
    if slab[1, Y] - surface > MOST_BUMP * width:
        return "has something tall on it"
    return "has a pit" if (np.nan_to_num(heights, nan=surface) < surface - MOST_DIP * width).mean() > 0.02 else None


def _is_variant(piece: Piece, first: Piece) -> bool:
    return not clash(piece.survey.color_from(UP), first.survey.color_from(UP)) and _meet(piece.survey, first.survey)


def _meet(tile: Survey, other: Survey) -> bool:
    """Whether the two are edged in the same colour."""
    edges = [np.concatenate(list(each.edges.values()))[:, :3].mean(axis=0) for each in (tile, other)]
    return bool(np.linalg.norm(edges[0] - edges[1]) < 1.2 * SEAM)


def _variants(kit: Kit, pieces: Sequence[Piece], cell: float) -> list[Entry]:
    lead = pieces[0]
    same_size = kit.sifted(
        pieces,
        lambda p: None if alike(p.survey.length, lead.survey.length, 0.1) else "has another size than the plain floor",
    )
    same_size = same_size[:MOST_VARIANTS]
    rotate = "quarter" if all(turns_unseen(piece.survey) for piece in same_size) else "none"
    weights = [
        PLAIN_WEIGHT if p is lead else 3 if p.words and oddness(p.words) <= oddness(lead.words) else 1
        for p in same_size
    ]
    entries = [kit.entry("floor", p, weight=w, rotate=rotate) for p, w in zip(same_size, weights, strict=True)]
    if (depth := lead.survey.height / lead.survey.length) > 2 * DEEPEST:  # a block of land would show under the walls
        return [replace(entry, scale=(1.0, round(DEEPEST / depth, 3), 1.0)) for entry in entries]
    return entries


def turns_unseen(tile: Survey) -> bool:
    """Whether a quarter turn leaves no seam and breaks no pattern."""
    for mesh in tile.model.meshes:
        if (
            mesh.material.texture
            and mesh.uvs is not None
            and np.ptp(mesh.uvs[mesh.triangles], axis=1).min(axis=1).max() > PATTERN
        ):
            return False
    edges = np.array(list(tile.edges.values()))
    if np.abs(edges - edges[0, ::-1]).max(axis=2).mean() > SEAM / 2:
        return False
    ground = np.dstack([tile.top_colors, np.nan_to_num(tile.top) / tile.length * 10])
    less, more = sorted(float(np.abs(np.diff(ground, axis=axis)).mean()) for axis in (0, 1))
    narrow, wide = sorted(np.abs(tile.areas[:, [X, Z]]).sum(axis=0))  # the sides of planks
    return bool(more < GRAIN * less + 1e-3 and wide <= GRAIN * narrow + 1e-3 * tile.length**2)


def choose_roads(kit: Kit, cell: float, ground: RGB) -> list[Entry]:
    """The plainest piece for each way of joining, if there are enough to join all. Failing that, loose stones."""
    roads = kit.of_kind("road")
    tiles = [piece for piece in roads if alike(piece.survey.length, cell) and piece.survey.is_square]
    tiles = [piece for piece in tiles if piece.survey.plan_share > 0.95 and piece.survey.arms]
    straight = [
        piece for piece in tiles if _shape_of(piece) == _shape_of_arms(SIDE_NAMES["north"] | SIDE_NAMES["south"])
    ]
    if straight:
        fitting = [piece for piece in tiles if not clash(_verge(piece.survey), _verge(straight[0].survey))]
        chosen = {_shape_of(piece): piece for piece in reversed(fitting) if _is_level(piece)}
        if any(arms.bit_count() > 2 for arms in chosen):
            others = [piece for piece in straight[1:] if piece in fitting and set(straight[0].words) < set(piece.words)]
            bends = [p for p in fitting if _shape_of(p) == _shape_of_arms(BEND) and _is_level(p) and "round" in p.words]
            weights = dict.fromkeys(others[:2], RARE_ROAD) | dict.fromkeys(chosen.values(), 1.0)
            weights |= dict.fromkeys(bends[:1], ROUND_BEND)
            return [kit.entry("floor", p, joins=_named(p.survey.arms), yaw=0.0, weight=w) for p, w in weights.items()]
    loose = [piece for piece in roads if 0.5 * cell < piece.survey.depth <= piece.survey.length < 1.05 * cell]
    loose = [piece for piece in loose if piece.survey.plan_share < 0.95 and _is_level(piece)]
    return [kit.entry("floor", piece, joins=tuple(SIDE_NAMES), color=ground) for piece in loose[:1]]


def _is_level(piece: Piece) -> bool:
    return piece.survey.height - piece.survey.surface < 2 * MOST_BUMP * piece.survey.length


def _verge(road: Survey) -> Floats:
    return np.median(road.top_colors[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0)


def _shape_of(road: Piece) -> int:
    return _shape_of_arms(road.survey.arms)


def _shape_of_arms(arms: int) -> int:
    return min(turned(arms, quarters) for quarters in range(4))


def _named(arms: int) -> tuple[str, ...]:
    return tuple(name for name, side in SIDE_NAMES.items() if arms & side)


def choose_ceilings(kit: Kit, cell: float) -> Iterator[Entry]:
    """Each room has one kind."""
    pieces = [piece for piece in kit.sifted(kit.of_kind("ceiling"), special) if piece.survey.is_square]
    pieces = [piece for piece in pieces if piece.survey.plan_share == 1 and "turning" not in piece.tags]
    for number, piece in enumerate(pieces[: 2 * MOST_STYLES] if not kit.is_outdoors else ()):
        count = min(max(round(cell / piece.survey.length), 1), 4)
        yield kit.entry("ceiling", piece, style=f"style {number}" * bool(number), rotate="none", tile=(count, count))
