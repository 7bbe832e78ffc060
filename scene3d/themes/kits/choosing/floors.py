"""Floors, roads and ceilings. Tiles of one colour are variants, and other colours are styles for rooms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scene3d.assets.mesh import Mesh
from scene3d.color import RGB
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.floors import slab_bounds
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.fitting.solids import DOWN, UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import CLOSE, ROUGHLY, Kit, alike, clash, rgb, special_fault, style_name
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.vocabulary import oddness
from scene3d.themes.prefab import ALL_SIDES, EAST, NORTH, SIDE_NAMES, SOUTH, rotated_sides

MOST_VARIANTS, MOST_STYLES = 5, 4
RARE_ROAD = 0.3  # the weight of a straight with a crossing or lamps on it
ROUND_BEND = 3.0  # its weight beside a square one
STRAIGHT, BEND = NORTH | SOUTH, NORTH | EAST  # the arms of roads
PLAIN_WEIGHT, COMMON_WEIGHT = 7, 3  # beside a detailed tile's 1
BROOKS = 0.45  # of the rooms, if they have a side for one
GREY = 0.03  # how far the channels of a plate differ, on average, if it has no bright markings
LOUD = 0.14  # and those of a ceiling that draws the eye from the room
PLASTER = 0.98, 0.97, 0.95
MOST_CEILING_TILES = 4  # along a cell
SQUARE = 0.9  # a tile's short side over its long one
BARE_EARTH = 0.56, 0.42, 0.32  # sRGB
TRACK_SHADE = 0.88
LOOSE_STONES = 0.5, 1.05  # cells: their least depth and their greatest length
# Shares of a tile's plan.
FULL_PLAN = 0.95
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
    if kit.is_outdoors and not choose_roads(kit, cell, (0, 0, 0)):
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


def choose_roads(kit: Kit, cell: float, ground: RGB) -> list[Entry]:
    """Tiles that join up or, failing that, loose stones on ground of this colour."""
    roads = kit.of_kind("road")
    return _road_tiles(kit, roads, cell) or _loose_stones(kit, roads, cell, ground)


def _road_tiles(kit: Kit, roads: list[Piece], cell: float) -> list[Entry]:
    """The plainest tile for each way of joining. It takes a straight and a junction to join them all."""
    tiles = [piece for piece in roads if alike(piece.measured.length, cell) and piece.measured.is_square]
    tiles = [piece for piece in tiles if piece.measured.plan_share > FULL_PLAN and piece.measured.arms]
    straights = [piece for piece in tiles if _shape_of(piece) == _shape_of_arms(STRAIGHT)]
    if not straights:
        return []
    plain, *other_straights = straights
    matching = [piece for piece in tiles if not clash(_verge(piece.measured), _verge(plain.measured))]
    matching.sort(key=lambda piece: not alike(piece.measured.height, plain.measured.height, ROUGHLY))  # humps last
    matching.sort(key=lambda piece: piece.measured.arms.bit_count() == 1 and "round" not in piece.words)
    matching.sort(key=lambda piece: not {"end", "spawn"} <= set(piece.words))  # then a road ends for a reason
    by_shape = {_shape_of(piece): piece for piece in reversed(matching) if _is_level(piece)}
    if not any(arms.bit_count() > 2 for arms in by_shape):
        return []
    decorated = [piece for piece in other_straights if piece in matching and set(plain.words) < set(piece.words)]
    bends = [piece for piece in matching if _shape_of(piece) == _shape_of_arms(BEND) and _is_level(piece)]
    round_bends = [piece for piece in bends if "round" in piece.words]
    weights = dict.fromkeys(decorated[:2], RARE_ROAD) | dict.fromkeys(by_shape.values(), 1.0)
    weights |= dict.fromkeys(round_bends[:1], ROUND_BEND)
    return [
        kit.entry("floor", piece, joins=_side_names(piece.measured.arms), yaw=0.0, weight=weight)
        for piece, weight in weights.items()
    ]


def _loose_stones(kit: Kit, roads: list[Piece], cell: float, ground: RGB) -> list[Entry]:
    least, most = np.multiply(LOOSE_STONES, cell)
    loose = [piece for piece in roads if least < piece.measured.depth and piece.measured.length < most]
    loose = [piece for piece in loose if piece.measured.plan_share < FULL_PLAN and _is_level(piece)]
    trodden = rgb(np.average([ground, BARE_EARTH], axis=0, weights=(1, 3)))  # or the ways would not show from above
    return [kit.entry("floor", piece, joins=tuple(SIDE_NAMES), color=trodden) for piece in loose[:1]]


def plain_roads(kit: Kit, ground: Entry) -> list[Entry]:
    """An end, a straight, a bend, a junction and a crossing, each paved on this ground."""
    color = rgb(TRACK_SHADE * (kit.measure(ground).color_from(UP) + BARE_EARTH) / 2)  # asphalt would be a city's
    shapes = NORTH, STRAIGHT, BEND, STRAIGHT | EAST, ALL_SIDES
    return [replace(ground, joins=_side_names(arms), paving=color, weight=1.0) for arms in shapes]


def choose_brook(kit: Kit, floor: Entry, cell: float) -> list[Entry]:
    """The plainest straight tile of a river whose banks are like this floor, its bend and its end."""
    ground = kit.measure(floor).color_from(UP)
    tiles = [piece for piece in kit.of_kind("terrain") if "water" in piece.tags and alike(piece.measured.length, cell)]
    tiles = [piece for piece in tiles if piece.measured.plan_share > FULL_PLAN and _is_level(piece)]
    tiles = [piece for piece in tiles if piece.measured.arms and not clash(_verge(piece.measured), ground)]
    tiles.sort(key=lambda piece: not {"straight", "bend", "closed"}.intersection(piece.words))
    straights, bends, ends = (
        [it for it in tiles if _shape_of(it) == _shape_of_arms(arms)][:1] for arms in (STRAIGHT, BEND, NORTH)
    )
    entries = [
        kit.entry("floor", it, on="brook", joins=_side_names(it.measured.arms), yaw=0.0)
        for it in straights + bends + ends
    ]
    return [replace(entries[0], chance=BROOKS), *entries[1:]] if straights else []


def middle_color(tile: Measurements) -> Floats:
    middle = len(tile.top_colors) // 2
    return tile.top_colors[middle, middle]


def _is_level(piece: Piece) -> bool:
    return piece.measured.height - piece.measured.surface < 2 * MOST_BUMP * piece.measured.length


def _verge(road: Measurements) -> Floats:
    """The colour beside the road, from the tile's four corners."""
    return np.median(road.top_colors[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0)


def _shape_of(road: Piece) -> int:
    return _shape_of_arms(road.measured.arms)


def _shape_of_arms(arms: int) -> int:
    """The same for every rotation of these arms."""
    return min(rotated_sides(arms, quarters) for quarters in range(4))


def _side_names(arms: int) -> tuple[str, ...]:
    return tuple(name for name, side in SIDE_NAMES.items() if arms & side)


def choose_ceilings(kit: Kit, cell: float) -> Iterator[Entry]:
    """Each room has one kind."""
    pieces = [piece for piece in kit.without_faults(kit.of_kind("ceiling"), special_fault) if piece.measured.is_square]
    pieces = [piece for piece in pieces if piece.measured.plan_share == 1 and "turning" not in piece.tags]
    pieces = [piece for piece in pieces if np.ptp(piece.measured.color_from(DOWN)) < LOUD] or pieces
    if kit.is_outdoors:
        return
    for number, piece in enumerate(pieces[: 2 * MOST_STYLES]):
        count = min(max(round(cell / piece.measured.length), 1), MOST_CEILING_TILES)
        style = style_name(number) if number else ""
        yield kit.entry("ceiling", piece, style=style, rotate="none", tile=(count, count))


def plain_ceiling(kit: Kit) -> list[Entry]:
    """Kitchens and bathrooms do not stand under the open sky, though their kits seldom have a ceiling."""
    pattern = "planks" if kit.of_kind("bed") else "tiles"  # tiles would make a home look like an office
    return [Entry("ceiling", color=rgb(PLASTER), pattern=pattern)] if kit.genre.needs_a_ceiling else []
