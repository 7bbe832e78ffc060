"""The ground that walls take up, worked out from the grid and never from meshes.

A cell is cut into 3 x 3 parts: a joined wall's post is the middle one, and its arms are the four beside it.
"""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import Mask, rectangles
from scene3d.placement.heights import open_floor
from scene3d.placement.joints import arms_table
from scene3d.placement.layout import Footprints, Layout
from scene3d.placement.sides import INNER, STEPS, sides_with
from scene3d.themes.theme import Theme


def wall_boxes(level: Level, theme: Theme, region: Region) -> Footprints:
    return _boxes(wall_parts(level, theme, region), level, theme, region)


def floor_boxes(level: Level, theme: Theme, region: Region) -> Footprints:
    """Where there is ground. It runs under the walls, which makes for few boxes."""
    return _boxes((level.window(region) != Tile.EMPTY) & ~open_floor(level, region), level, theme, region)


def blocking_boxes(level: Level, theme: Theme, region: Region) -> Footprints:
    """Where a player cannot go: walls, empty cells, and all that lies outside the level."""
    parts = wall_parts(level, theme, region)
    is_empty = level.window(region) == Tile.EMPTY
    if theme.has_joined_walls:
        is_empty = is_empty.repeat(3, axis=0).repeat(3, axis=1)
    return _boxes(parts | is_empty, level, theme, region)


def wall_parts(level: Level, theme: Theme, region: Region) -> Mask:
    """One element a cell where walls fill their cells, and 3 x 3 where they are joined."""
    is_wall = level.window(region.grown(1)) == Tile.WALL
    if not theme.has_joined_walls:
        return is_wall[INNER]
    available = tuple(wall.structure.arms for wall in theme.of_role("wall"))
    arms = np.array(arms_table(available))[sides_with(is_wall)]
    parts = np.zeros((3 * region.shape[0], 3 * region.shape[1]), bool)
    posts = is_wall[INNER]
    parts[1::3, 1::3] = posts
    for side, (row, col) in enumerate(STEPS + 1):
        parts[row::3, col::3] = posts & ((arms & (1 << side)) > 0)
    return parts


def part_edges(theme: Theme) -> NDArray[np.float64]:
    """Where the parts of `wall_parts` begin within a cell, from 0 to 1."""
    return np.array([0, 0.5 - theme.wall_width / 2, 0.5 + theme.wall_width / 2] if theme.has_joined_walls else [0.0])


def _boxes(parts: Mask, level: Level, theme: Theme, region: Region) -> Footprints:
    edges = np.zeros(1) if parts.shape == region.shape else part_edges(theme)
    return part_boxes(rectangles(parts), edges, Layout(level, theme), region)


def part_boxes(
    part_rectangles: NDArray[np.intp], edges: NDArray[np.float64], layout: Layout, region: Region
) -> Footprints:
    """Rectangles of a region's parts, in the level's space. `edges` are as from `part_edges`."""
    cells, within = np.divmod(part_rectangles, len(edges))
    top, left, bottom, right = (cells + edges[within] + np.tile(region[:2], 2)).T
    return np.stack([*layout.from_grid(bottom, left), *layout.from_grid(top, right)], axis=1)
