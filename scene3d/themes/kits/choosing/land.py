"""The colours of the ground: the land around a level, the lawns in it, and the tops of its walls."""

import numpy as np

from scene3d.color import RGB, is_green
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.choosing.basics import Basics
from scene3d.themes.kits.choosing.cliffs import is_cliff
from scene3d.themes.kits.choosing.kit import Kit, clash, rgb

# Factors of a colour.
LAND_SHADE = 0.66  # of the floor's, for the land outside
DARK_LAND_SHADE = 0.52  # the same, where the walls would be lost against it
PLANTED_SHADE = 0.74  # of the floor's, for wall tops that carry scenery
WALL_TOP_SHADE = 0.68  # of the wall's, for other wall tops
TURF_SHADE = 0.9  # of the land's, on built walls, whose tops would else outshine the yards
LAWN_SHADE = 1.15  # of the land's
DARK_COPING = 0.8  # a wall whose top is darker than this share of its face keeps its own top
MEADOW = 0.38, 0.52, 0.33  # for a castle or a town whose kit has no green of its own


def grass_color(kit: Kit, basics: Basics) -> RGB | None:
    """For a kit that belongs in green country, but has no green floor. Its trees tell the colour."""
    if not kit.is_outdoors or is_green(basics.floor_color):
        return None
    if kit.is_building(basics.walls[0]) and not kit.genre.is_barren:  # a grey town would be lost on grey land
        greens = (rgb(floor.measured.color_from(UP) * LAND_SHADE) for floor in kit.of_kind("floor"))
        return next(filter(is_green, greens), rgb(MEADOW))
    if kit.of_kind("tree"):
        if is_green(basics.earth_color):  # in their very green, they would be lost on it
            return rgb(np.mean([basics.earth_color, MEADOW], axis=0))
        return basics.earth_color if basics.roofs else None
    is_castle = any("tower" in piece.tags for piece in kit.of_kind("building")) and kit.of_kind("weapon")
    return rgb(MEADOW) if is_castle and not basics.floors[0].model and not kit.genre.is_barren else None


def lawn_color(kit: Kit, basics: Basics) -> RGB | None:
    """For some of the yards of a village or a castle."""
    grass = grass_color(kit, basics)
    has_lawns = basics.roofs or not basics.floors[0].model
    return rgb(np.multiply(grass, LAWN_SHADE)) if grass and has_lawns else None


def land_color(kit: Kit, basics: Basics) -> RGB | None:
    """Of the land around the level. An indoor kit has none."""
    if not kit.is_outdoors:
        return None
    wall_top = kit.measure(basics.walls[0]).color_from(UP)
    is_bare_rock = not kit.of_kind("tree") and not clash(wall_top, basics.floor_color)
    shade = DARK_LAND_SHADE if is_bare_rock else LAND_SHADE
    return grass_color(kit, basics) or rgb(np.multiply(basics.floor_color, shade))


def top_color(kit: Kit, basics: Basics, is_planted: bool) -> RGB | None:
    """For the tops of panelled walls, which have to stand out from the floor. None keeps the wall's own."""
    measured = kit.measure(basics.walls[0])
    face = measured.color_from()
    if is_planted and is_cliff(kit, basics.walls[0]) and clash(measured.color_from(UP), face):
        return basics.floor_color  # as its turf
    if is_planted and (grass := grass_color(kit, basics)):
        return rgb(np.multiply(grass, TURF_SHADE))
    if is_planted:
        return rgb(np.multiply(basics.floor_color, PLANTED_SHADE))
    if kit.genre.wall_top_shade:
        return rgb(np.full(3, kit.genre.wall_top_shade * face.mean()))
    if measured.color_from(UP).max() < DARK_COPING * face.max():
        return None
    return rgb(WALL_TOP_SHADE * (face + 2 * face.mean()) / 3)  # two thirds of the way to grey
