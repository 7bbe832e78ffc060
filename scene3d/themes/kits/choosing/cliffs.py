"""Walls of bare rock, which should not look built: turf on their edges, terraces above, and boulders at corners."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.floors import shows_a_picture
from scene3d.themes.kits.choosing.kit import Kit, alike, clash, rgb
from scene3d.themes.kits.choosing.patterns import is_brown
from scene3d.themes.kits.choosing.walls import facing_the_floor

LOWEST_FACE = 0.4  # of its length
TURF_TINT = 1.5  # the turf on a face changes its colour by up to so many times what counts as the same
ANOTHER_ROCK = 3
VERGE_TUFTS = 9
FOOTPATH = 0.55  # of a road's width
OVER_THE_EDGE = 1.15  # of the cliffs' height, for a waterfall
MOST_BOULDERS = 4
BLANK_BLOCK = 40  # triangles at the most
UPRIGHT = 1.1  # a boulder's height over its width


def is_cliff(kit: Kit, wall: Entry) -> bool:
    piece = kit.piece(wall)
    return piece is not None and piece.kind == "wall" and "natural" in piece.tags


def _dry_faces(kit: Kit) -> list[Piece]:
    return [piece for piece in kit.of_kind("wall") if "natural" in piece.tags and "water" not in piece.tags]


def turfed_faces(kit: Kit, wall: Entry) -> list[Piece]:
    """The faces of this wall's length and colour that have another colour on top than in front, the lowest first."""
    length, color = kit.measure(wall).length, kit.measure(wall).color_from()
    faces = [piece for piece in _dry_faces(kit) if alike(piece.measured.length, length)]
    faces = [piece for piece in faces if piece.measured.height > LOWEST_FACE * length]
    faces = [piece for piece in faces if clash(piece.measured.color_from(UP), piece.measured.color_from())]
    faces = [piece for piece in faces if not clash(piece.measured.color_from(), color, TURF_TINT)]
    return sorted(faces, key=lambda piece: round(piece.measured.height / length, 1))


def with_turf(kit: Kit, walls: Sequence[Entry]) -> list[Entry]:
    """Cliffs are all of one rock, with the lowest turfed face of its colour. Over low cliffs, the land is seen."""
    if not walls or not is_cliff(kit, walls[0]):
        return list(walls)
    faces = turfed_faces(kit, walls[0])
    return [facing_the_floor(kit, faces[0])] if faces else [wall for wall in walls if not wall.style]


def other_rock(kit: Kit, wall: Entry) -> Entry:
    """A face of another colour than this wall's, or else the wall."""
    color = kit.measure(wall).color_from()
    faces = [piece for piece in _dry_faces(kit) if clash(piece.measured.color_from(), color, ANOTHER_ROCK)]
    return kit.entry("wall", faces[0]) if faces else wall


def choose_boulders(kit: Kit, wall: Entry) -> list[Entry]:
    """Tall rocks in its colour, as pillars."""
    rocks = [piece for piece in kit.of_kind("rock") if piece.measured.height > UPRIGHT * piece.measured.length]
    rocks = [rock for rock in rocks if not clash(rock.measured.color_from(), kit.measure(wall).color_from(), TURF_TINT)]
    return [kit.entry("pillar", rock) for rock in rocks[:MOST_BOULDERS]]


def with_crags(kit: Kit, walls: Sequence[Entry]) -> list[Entry]:
    """Out of doors, a plain box of land is given a face of rock."""

    def is_blank_land(wall: Entry) -> bool:
        piece = kit.piece(wall)
        if piece is None or piece.kind not in ("terrain", "floor") or not piece.measured.is_square:
            return False
        return piece.measured.triangles <= BLANK_BLOCK and not any(map(shows_a_picture, piece.measured.model.meshes))

    return [replace(wall, rugged=True) if kit.is_outdoors and is_blank_land(wall) else wall for wall in walls]


def choose_brook_ends(kit: Kit, wall: Entry, brook: Entry, height: float) -> list[Entry]:
    """A face with water on it or else a plain waterfall, the pool that feeds it, and a culvert for the far end."""
    water = rgb(kit.measure(brook).middle_color)
    ends = [
        Entry("scenery", color=water, on="spring", chance=1.0),
        Entry("prop", color=water, on="outfall", chance=1.0),
    ]
    falls = [piece for piece in kit.of_kind("wall") if piece.tags >= {"natural", "water"}]
    falls = [piece for piece in falls if alike(piece.measured.length, kit.measure(wall).length)]
    if not falls:
        return [Entry("prop", color=water, on="brook", chance=1.0), *ends] if wall.rugged else []
    falls.sort(key=lambda piece: float(np.linalg.norm(piece.measured.color_from() - kit.measure(wall).color_from())))
    piece = min(falls, key=lambda piece: "top" not in piece.words)
    fall = kit.entry("prop", piece, on="brook", chance=1.0, front=facing_the_floor(kit, piece).front)
    return [replace(fall, scale=(1.0, round(OVER_THE_EDGE * height / piece.measured.height, 3), 1.0)), *ends]


def with_verges(kit: Kit, roads: list[Entry], wall: Entry) -> list[Entry]:
    """Earth roads between cliffs are narrowed. With no grass between the two, a passage would be a muddy trench."""
    is_earth = any(is_brown(kit.measure(road).middle_color) for road in roads if not road.color)
    if not (is_earth and (wall.rugged or is_cliff(kit, wall))):
        return roads
    return [replace(road, narrowed=FOOTPATH, tufts=VERGE_TUFTS) for road in roads]
