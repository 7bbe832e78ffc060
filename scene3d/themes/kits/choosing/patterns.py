"""Which blank floors and walls get a faint pattern. Up close, one flat colour shows neither distance nor speed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from scene3d.color import is_green
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.choosing.floors import shows_a_picture
from scene3d.themes.kits.choosing.kit import Kit, first_of_each_style

# In sRGB.
ONE_COLOR = 0.04  # how far the points of a blank tile differ
GREYISH = 0.2  # how far the channels of a stone's colour differ

FLAT_TOP = 1e-3  # of a tile's width
INSIDE_THE_RIM = np.s_[3:-3, 3:-3]  # of the rays, as a rim may be bevelled
BLANK_PANEL, BLANK_BLOCK = 60, 240  # triangles at the most
TUFTS = 5, 8, 13  # on a tile
MASONRY = {"stone", "brick"}  # words of a wall's name


def with_floor_patterns(kit: Kit, floors: Sequence[Entry]) -> list[Entry]:
    """Each style's variants get the pattern of its first, if that is blank."""
    firsts = first_of_each_style(floors)
    patterns = {style: _floor_pattern(kit, floor) for style, floor in firsts.items() if _is_blank(kit, floor)}
    return [
        replace(floor, pattern=patterns[floor.style], rotate="none") if floor.style in patterns else floor
        for floor in floors
    ]


def with_tufted_variants(floors: Sequence[Entry]) -> list[Entry]:
    """The first floor of each style gets them, if it is bare earth or grass."""
    firsts = first_of_each_style(floors)
    bare = [floor for floor in floors if floor is firsts[floor.style] and floor.pattern == "earth"]
    return [*floors, *(replace(floor, tufts=count) for floor in bare for count in TUFTS)]


def _is_blank(kit: Kit, floor: Entry) -> bool:
    if floor.color:
        return True
    tile = kit.measure(floor)
    is_flat = np.ptp(tile.top[INSIDE_THE_RIM]) < FLAT_TOP * tile.length
    is_one_color = np.ptp(tile.top_colors[INSIDE_THE_RIM], axis=(0, 1)).max() < ONE_COLOR
    return bool(is_flat and is_one_color and not any(map(shows_a_picture, tile.model.meshes)))


def is_brown(color: ArrayLike) -> bool:
    red, green, blue = np.asarray(color)
    return bool(red > green > blue and red - blue > GREYISH)


def _floor_pattern(kit: Kit, floor: Entry) -> str:
    color = np.array(floor.color) if floor.color else kit.measure(floor).color_from(UP)
    lies_under_stones = floor.color and floor.model
    is_a_desert = kit.genre.is_barren and floor.plain_color
    if kit.is_outdoors and (
        is_green(color) or np.ptp(color) > GREYISH or lies_under_stones or is_a_desert or kit.is_snowy(floor)
    ):
        return "earth"
    if is_brown(color):
        return "planks"
    return kit.genre.floor_pattern


def with_wall_patterns(kit: Kit, entries: Sequence[Entry], plain: Entry) -> list[Entry]:
    """Walls and windows get the pattern that suits the plain wall. Railings do not."""
    pattern = _wall_pattern(kit, plain)
    built = kit.catalogue.of_kind("wall", "window")
    return [replace(entry, pattern=pattern) if pattern and kit.piece(entry) in built else entry for entry in entries]


def _wall_pattern(kit: Kit, wall: Entry) -> str | None:
    piece = kit.piece(wall)
    if piece is None or not kit.is_built_wall(wall):
        return None
    if any(map(shows_a_picture, piece.measured.model.meshes)):
        return None
    if piece.measured.is_square:
        is_blank_rampart = kit.is_outdoors and piece.measured.triangles <= BLANK_BLOCK
        return "masonry" if is_blank_rampart else None
    if piece.measured.triangles > BLANK_PANEL:
        return None
    return "masonry" if MASONRY & set(piece.words) else kit.genre.wall_pattern
