"""Roads and brooks: floor tiles that join up with their neighbours."""

from dataclasses import replace

import numpy as np

from scene3d.color import RGB
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import ROUGHLY, Kit, alike, clash, rgb
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.prefab import ALL_SIDES, EAST, NORTH, SIDE_NAMES, SOUTH, rotated_sides

RARE_ROAD = 0.3  # the weight of a straight with a crossing or lamps on it
ROUND_BEND = 3.0  # its weight beside a square one
STRAIGHT, BEND = NORTH | SOUTH, NORTH | EAST  # the arms of roads
BROOKS = 0.45  # of the rooms, if they have a side for one
BARE_EARTH = 0.56, 0.42, 0.32  # sRGB
ASPHALT = 0.33, 0.34, 0.37
TRACK_SHADE = 0.88
LOOSE_STONES = 0.5, 1.05  # cells: their least depth and their greatest length
FULL_PLAN = 0.95  # of a tile's plan
HIGHEST_KERB = 0.12  # of a tile's length, above its main surface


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

    def preference(piece: Piece) -> tuple[bool, bool, bool]:
        is_a_spawn_point = {"end", "spawn"} <= set(piece.words)  # there, a road ends for a reason
        is_a_square_end = piece.measured.arms.bit_count() == 1 and "round" not in piece.words
        is_a_hump = not alike(piece.measured.height, plain.measured.height, ROUGHLY)
        return not is_a_spawn_point, is_a_square_end, is_a_hump

    matching.sort(key=preference)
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


def has_streets(kit: Kit, wall: Entry) -> bool:
    """Whether its walls are a modern city's houses, to judge by its cars and hydrants."""
    is_modern = kit.has_cars or any("street" in piece.tags for piece in kit.of_kind("fixture"))
    return kit.is_building(wall) and is_modern


def plain_roads(kit: Kit, ground: Entry, wall: Entry) -> list[Entry]:
    """A base's tracks or a city's streets: an end, a straight, a bend, a junction and a crossing, on this ground."""
    if kit.genre.has_tracks and kit.has_cars:
        color = rgb(TRACK_SHADE * (kit.measure(ground).color_from(UP) + BARE_EARTH) / 2)
    elif has_streets(kit, wall):
        color = rgb(ASPHALT)
    else:
        return []
    shapes = NORTH, STRAIGHT, BEND, STRAIGHT | EAST, ALL_SIDES
    return [replace(ground, joins=_side_names(arms), paving=color, weight=1.0) for arms in shapes]


def choose_brook(kit: Kit, floor: Entry, cell: float) -> list[Entry]:
    """The plainest straight tile of a river whose banks are like this floor, and its bend."""
    ground = kit.measure(floor).color_from(UP)
    tiles = [piece for piece in kit.of_kind("terrain") if "water" in piece.tags and alike(piece.measured.length, cell)]
    tiles = [piece for piece in tiles if piece.measured.plan_share > FULL_PLAN and _is_level(piece)]
    tiles = [piece for piece in tiles if piece.measured.arms and not clash(_verge(piece.measured), ground)]
    tiles.sort(key=lambda piece: not {"straight", "bend"}.intersection(piece.words))
    straights, bends = ([it for it in tiles if _shape_of(it) == _shape_of_arms(arms)][:1] for arms in (STRAIGHT, BEND))
    entries = [
        kit.entry("floor", it, on="brook", joins=_side_names(it.measured.arms), yaw=0.0) for it in straights + bends
    ]
    return [replace(entries[0], chance=BROOKS), *entries[1:]] if straights else []


def _is_level(piece: Piece) -> bool:
    return piece.measured.height - piece.measured.surface < HIGHEST_KERB * piece.measured.length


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
