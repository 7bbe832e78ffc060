"""Which floor goes with which wall, so that no room is all of one colour."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, permutations

import numpy as np

from scene3d.color import RGB
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.fitting.solids import FRONT, UP
from scene3d.themes.kits.choosing.kit import Kit, clash, rgb, style_name
from scene3d.themes.kits.choosing.walls import HOUSES

Family = list[Entry]  # the variants of one style

PALER = 0.4  # of the way from the floor's colour to the walls'
LARGEST_TILED_ROOM = 12  # cells; a larger one has a lounge, which would look wrong on tiles
LARGEST_PARK = 16  # cells, among houses; a larger one would be an empty lawn, and not a city block
DECKS = (0.66, 0.69, 0.76), (0.5, 0.5, 0.53), (0.52, 0.64, 0.76)  # tints, one for each style of a ship
SET_APART = 0.84, 0.82, 0.76  # a tint
SAND = np.array([0.84, 0.7, 0.6])
TOWARDS_SAND = 0.55  # of the way from its own colour, for the ground of a base
LOST_ON_THE_FLOOR = 1 / 3  # of the furniture: a floor that has the colour of more hides it


def match_floors_to_walls(
    kit: Kit, floors: Sequence[Entry], walls: Sequence[Entry], roads: Sequence[Entry], lawn: RGB | None
) -> list[Entry]:
    """The floors, with each style under the walls that it differs from most."""
    wall_colors = {style: kit.measure(family[0]).color_from() for style, family in _by_style(walls).items()}
    families = _by_style(floors)
    plain = families.pop("")
    others = list(families.values())[1:]  # the first style repeats the plain floor
    if kit.is_outdoors:
        is_wild = any(wall.rugged for wall in walls)  # there, other ground would show the roads' verges as strips
        others = [] if roads and is_wild else _for_yards(kit, others, roads, lawn)
        if roads and any(wall.rotate == "facing" for wall in walls):
            others = [[replace(floor, largest_room=LARGEST_PARK) for floor in family] for family in others]
        if not (others or roads) and _is_a_base_on_bare_rock(kit, walls):
            sand = _color(kit, plain) + TOWARDS_SAND * (SAND - _color(kit, plain))
            plain = [Entry("floor", color=rgb(sand), pattern="earth")]
    elif kit.genre.has_decks and _hides_furniture(kit, plain):
        plain, *others = _darker_decks([plain, *others])
    elif others:
        others = [family for family in others if not _hides_furniture(kit, family)]
    else:
        others = _paler_floor(kit, plain, kit.measure(walls[0]).color_from())
    styled = [plain, *others] if others else []
    names = [style_name(number + 1) for number in range(len(styled))]

    def contrast(order: tuple[str, ...]) -> float:
        pairs = ((family, name) for family, name in zip(styled, order, strict=True) if name in wall_colors)
        return sum(float(np.linalg.norm(_color(kit, family) - wall_colors[name])) for family, name in pairs)

    by_name = dict(zip(max(permutations(names), key=contrast), styled, strict=True))
    return [*plain, *(replace(floor, style=name) for name in names for floor in by_name[name])]


def set_apart(kit: Kit, floors: Sequence[Entry], wall: Entry) -> list[Entry]:
    """Ground in the very colour of the kit's plants, or of its walls out of doors, is darkened to show them."""
    if kit.is_snowy(floors[0]):  # it would turn to slush
        return list(floors)
    plants = [plant.measured.color_from(UP) for plant in kit.of_kind("plant")]
    walls = (
        [kit.measure(wall).color_from(UP if wall.rugged else FRONT)]
        if kit.is_outdoors and not kit.is_building(wall) and not wall.turf
        else []
    )
    grounds = {style: _color(kit, family) for style, family in _by_style(floors).items()}
    darkened = {style for style, ground in grounds.items() if _are_lost(plants, ground) or _are_lost(walls, ground)}
    return [replace(floor, tint=rgb(SET_APART)) if floor.style in darkened else floor for floor in floors]


def _for_yards(kit: Kit, families: list[Family], roads: Sequence[Entry], lawn: RGB | None) -> list[Family]:
    """Trees do not grow out of planks, and a road would be lost on ground of its own colour."""

    def is_boards(family: Family) -> bool:
        return any("boards" in piece.tags for piece in map(kit.piece, family) if piece)

    families = [family for family in families if not is_boards(family)]
    if roads:
        families = [family for family in families if clash(_color(kit, family), kit.measure(roads[0]).middle_color)]
    return [*families, [Entry("floor", color=lawn)]] if lawn else families


def _is_a_base_on_bare_rock(kit: Kit, walls: Sequence[Entry]) -> bool:
    return any(wall.style == HOUSES for wall in walls) and not kit.of_kind("tree")


def _paler_floor(kit: Kit, plain: Family, wall_color: Floats) -> list[Family]:
    """A second floor, nearer to the walls' colour, if much of the furniture has the colour of the kit's only floor."""
    color = _color(kit, plain)
    if not (_hides_furniture(kit, plain) and clash(wall_color, color)):
        return []
    paler = [Entry("floor", color=rgb(color + PALER * (wall_color - color)))]
    if kit.genre.tile_color:  # so tiles get a third of the small rooms
        return [paler, [Entry("floor", color=rgb(kit.genre.tile_color), largest_room=LARGEST_TILED_ROOM)]]
    return [paler]


def _darker_decks(plates: list[Family]) -> list[Family]:
    """A ship's machines are as pale as its plates. So each room's are darkened, and in a tint of their own."""
    return [[replace(floor, tint=rgb(tint)) for floor in plate] for tint, plate in zip(DECKS, cycle(plates))]


def _hides_furniture(kit: Kit, floor: Family) -> bool:
    pieces = kit.of_kind(*kit.genre.main_furniture)
    colors = [piece.measured.color_from(UP if kit.genre.has_decks else None) for piece in pieces]
    return _are_lost(colors, _color(kit, floor))


def _are_lost(colors: Sequence[Floats], ground: Floats) -> bool:
    return sum(not clash(color, ground) for color in colors) > LOST_ON_THE_FLOOR * len(colors)


def _by_style(entries: Sequence[Entry]) -> dict[str, Family]:
    families: dict[str, Family] = {}
    for entry in entries:
        families.setdefault(entry.style, []).append(entry)
    return families


def _color(kit: Kit, floors: Family) -> Floats:
    return kit.measure(floors[0]).color_from(UP)
