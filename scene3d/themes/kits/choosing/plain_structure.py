"""Walls, windows and floors in a kit's own colours, for a kit that has nothing to build with."""

from dataclasses import replace

import numpy as np

from scene3d.color import RGB, is_green
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.choosing.kit import Kit, rgb, style_name
from scene3d.themes.kits.choosing.materials import dye_colors, wood_color
from scene3d.themes.kits.choosing.styles import LARGEST_TILED_ROOM
from scene3d.themes.kits.choosing.walls import RHYTHM

# How far a colour is taken towards another.
TOWARDS_THE_KIT = 0.2  # the genre's colour of wall, towards the kit's mean colour
TOWARDS_A_DYE = 0.3  # a painted room's wall, towards the colour of some of the furniture
TOWARDS_DARK, TOWARDS_PALE = 0.5, 0.6  # the kit's wood as boards, which its wooden furniture has to show on
DARK_BOARDS, PALE_BOARDS = (0.36, 0.27, 0.22), (0.88, 0.8, 0.68)
GRANITE = np.array([0.64, 0.64, 0.68])
GREY = 0.25  # between the channels of a rock's colour; a gem or a clod has more
WEATHERED = 0.88  # of the boulders' brightness, so that they show before it
CRAG_TOP_SHADE = 0.85  # of the ground
DECK_SHADE = 0.62  # of a ship's walls


def plain_cliff(kit: Kit, ground: RGB) -> Entry:
    """In the colour of the kit's rocks, and under turf if the ground is green."""
    rocks = [rock.measured.color_from() for rock in kit.of_kind("rock")]
    if not is_green(ground):
        return Entry("wall", color=rgb(np.median(rocks, axis=0) if rocks else GRANITE), rugged=True)
    palest = max((rock for rock in rocks if np.ptp(rock) < GREY), key=np.sum, default=GRANITE)
    stone = WEATHERED * (palest + 2 * palest.mean()) / 3  # nearer to grey, as the grass tints it
    return Entry("wall", color=rgb(stone), rugged=True, turf=rgb(np.multiply(ground, CRAG_TOP_SHADE)))


def plain_walls(kit: Kit) -> list[Entry]:
    """For indoors. A home has some of its rooms painted."""
    color = _blend(kit.genre.plain_wall, np.mean(kit.colors, axis=0), TOWARDS_THE_KIT)
    paints = [_blend(color, dye, TOWARDS_A_DYE) for dye in dye_colors(kit)] if kit.genre.is_a_home else []
    walls = [Entry("wall", color=each, fit="panel", pattern=kit.genre.plain_wall_pattern) for each in (color, *paints)]
    return _with_styles([walls[0], *walls] if paints else walls)


def plain_windows(kit: Kit, walls: list[Entry]) -> list[Entry]:
    """For a home: one in each of these walls."""
    return [replace(wall, role="window", fit=None, every=RHYTHM) for wall in walls if kit.genre.is_a_home]


def plain_floors(kit: Kit, color: RGB) -> list[Entry]:
    """A ship has dark plates, a home boards and some tiled rooms, and any other kit this colour."""
    if kit.genre.has_decks:
        return [Entry("floor", color=rgb(np.multiply(kit.genre.plain_wall, DECK_SHADE)))]
    if not kit.genre.is_a_home:
        return [Entry("floor", color=color)]
    wood = wood_color(kit) or DARK_BOARDS
    dark, pale = _blend(wood, DARK_BOARDS, TOWARDS_DARK), _blend(wood, PALE_BOARDS, TOWARDS_PALE)
    tiles = Entry("floor", color=kit.genre.tile_color, largest_room=LARGEST_TILED_ROOM)
    return _with_styles([*(Entry("floor", color=each) for each in (dark, dark, pale)), tiles])


def _with_styles(entries: list[Entry]) -> list[Entry]:
    """The first is for corridors, and each other for some of the rooms."""
    return [replace(entry, style=style_name(number) if number else "") for number, entry in enumerate(entries)]


def _blend(color: RGB, other: RGB | Floats, share: float) -> RGB:
    return rgb(np.add(color, share * np.subtract(other, color)))
