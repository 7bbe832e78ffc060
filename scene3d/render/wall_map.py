"""The ground that walls and shut doors take up, as a picture finer than the grid."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import quads
from scene3d.placement.doors import doors_in
from scene3d.placement.footprint import part_edges, wall_parts
from scene3d.render.contents import Contents
from scene3d.scene.scene import Scene
from scene3d.themes.library import library_of
from scene3d.themes.theme import Theme

STOPS_LIGHT = 2  # texels: a wall or a door needs one for each of its sides
SOAK = 0.4  # of a wall's thickness: how far light reaches into it


class WallMap(NamedTuple):
    """A fine map of the walls in a region."""

    region: Region
    solid: NDArray[np.bool_]
    opaque: NDArray[np.bool_]  # the walls, and the doors that are shut
    texels: int  # across a cell
    soak: float  # cells that light reaches into a wall, for surfaces that stand back from its face


def wall_map_of(scene: Scene, contents: Contents, region: Region, texels: int, thinnest: int = 0) -> WallMap:
    solid = _solid_texels(contents.shown, contents.theme, region, texels, thinnest=thinnest)
    doors = _shut_door_texels(scene, contents.shown, region, texels)
    opaque = solid if doors is None else solid | doors
    return WallMap(region, solid, opaque, texels, SOAK * contents.theme.wall_width)


def without_pinholes(solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Plugs the points where two walls touch only at a corner."""
    north_west, north_east, south_west, south_east = quads(solid)
    touching = (north_west == south_east) & (north_east == south_west) & (north_west != north_east)
    plugged = solid.copy()
    for corner in quads(plugged):
        corner |= touching
    return plugged


def _solid_texels(level: Level, theme: Theme, region: Region, texels: int, thinnest: int) -> NDArray[np.bool_]:
    """`texels` x `texels` for each cell of the region.

    Joined walls are at least `thinnest` texels thick, as far as a cell has so many.
    """
    parts, edges = wall_parts(level, theme, region), part_edges(theme)
    starts = np.rint(edges * texels).astype(int)
    if theme.has_joined_walls and starts[2] - starts[1] < thinnest <= texels:
        starts[1:] = (texels - thinnest) // 2, (texels + thinnest) // 2
    sizes = np.diff(starts, append=texels)
    rows, cols = region.shape
    return parts.repeat(np.tile(sizes, cols), axis=1).repeat(np.tile(sizes, rows), axis=0)


def _door_line(cell: ArrayLike, is_east_west: bool, texels: int, depth: int, overhang: int) -> tuple[slice, slice]:
    """Where a door lies in such a picture: `depth` texels thick, and running on for `overhang` at both ends."""
    row, col = (np.multiply(cell, texels) + texels // 2).tolist()
    half_depth, half_length = depth // 2, texels // 2 + overhang
    half_rows, half_cols = (half_depth, half_length) if is_east_west else (half_length, half_depth)
    return slice(max(row - half_rows, 0), row + half_rows), slice(max(col - half_cols, 0), col + half_cols)


def _shut_door_texels(scene: Scene, shown: Level, region: Region, texels: int) -> NDArray[np.bool_] | None:
    """The shut doors that stop light, on the floor that is shown. None where there are none."""
    doors = doors_in(scene.level, region).across_the_middle()
    if not len(doors.cells) or library_of(scene.theme).door().cover < scene.theme.eye_height:
        return None
    shut = np.zeros(np.multiply(region.shape, texels), bool)
    overhang = texels // 2 if scene.theme.has_joined_walls else 0  # a joined wall ends in the middle of its cell
    for (row, col), is_east_west in zip(doors.cells.tolist(), doors.runs_east_west.tolist(), strict=True):
        if scene.doors.is_shut((row, col)) and shown.tile((row, col)) == Tile.FLOOR:
            shut[_door_line((row - region.top, col - region.left), is_east_west, texels, STOPS_LIGHT, overhang)] = True
    return shut
