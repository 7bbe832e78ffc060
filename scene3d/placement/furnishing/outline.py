"""The outline of the floor that is furnished in one go: the walls that face it, and its openings.

Lengths are in cells, from the south-west corner of a window that has a ring of cells around that floor.
"""

from math import dist
from typing import NamedTuple

import numpy as np

from scene3d.level.tile import FLOOR, WALL, Grid, Mask, rectangles
from scene3d.placement.footprint import part_edges
from scene3d.placement.furnishing.spots import Box, Rectangle, rectangle, rotated
from scene3d.placement.sides import STEPS
from scene3d.themes.theme import Theme

AT_A_CORNER = 0.2  # cells; the face of a partition is off the grid by half its thickness


class WallFace(NamedTuple):
    """A straight length of wall, from its left end as one looks at it."""

    x: float
    z: float
    length: float
    yaw: int  # of what has its back to it
    left_corner: bool  # whether another wall meets it there
    right_corner: bool
    is_partition: bool = False  # its relief lies behind it, and not before it

    def point(self, along: float, out: float) -> tuple[float, float]:
        east, north = rotated(along, -out, self.yaw)
        return self.x + east, self.z + north

    def locate(self, x: float, z: float) -> tuple[float, float]:
        """The inverse of `point`: how far along it and how far out from it a place is."""
        along, behind = rotated(x - self.x, z - self.z, -self.yaw)
        return along, -behind

    def turns_into(self, other: "WallFace") -> bool:
        """Whether the other begins in the corner at its right end."""
        return self.right_corner and dist(self.point(self.length, 0), (other.x, other.z)) < AT_A_CORNER

    def strip(self, near: float, far: float) -> Rectangle:
        """The floor along it, between two distances from it."""
        return rectangle(*self.point(self.length / 2, (near + far) / 2), self.length, far - near, self.yaw)

    def extent_of(self, area: Rectangle | Box) -> tuple[float, float]:
        """How far along it an area begins and ends."""
        axis, origin = (1, self.z) if self.yaw % 180 else (0, self.x)
        low, high = area[axis] - origin, area[axis + 2] - origin
        return (low, high) if self.yaw in (0, 270) else (-high, -low)

    def on_grid(self, along: float) -> float:
        """A distance along it, shifted so that cells begin at whole numbers."""
        return along + rotated(self.x, self.z, -self.yaw)[0]


class Stretch(NamedTuple):
    """A part of a wall's face, between two distances along it."""

    face: WallFace
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


class Opening(NamedTuple):
    """The middle of an edge where the floor goes on, and the step that leads in."""

    x: float
    z: float
    east: int
    north: int

    @property
    def cell_inside(self) -> tuple[int, int]:
        return int(self.x + self.east / 2), int(self.z + self.north / 2)

    @property
    def cell_outside(self) -> tuple[int, int]:
        return int(self.x - self.east / 2), int(self.z - self.north / 2)


class WallLayout(NamedTuple):
    """Where a theme's walls stand within their cells. Unlike the theme, it can be kept in a cache."""

    are_joined: bool
    recess: float  # of their faces, behind the edges of their cells
    edges: list[float]  # where the parts of a cell begin

    @classmethod
    def of(cls, theme: Theme) -> "WallLayout":
        return cls(theme.has_joined_walls, theme.wall_recess, part_edges(theme).tolist())


class Outline:
    def __init__(self, tiles: Grid, inside: Mask, layout: WallLayout) -> None:
        self.rows, self.columns = inside.shape
        self.cells = [(col, self.rows - 1 - row) for row, col in np.argwhere(inside).tolist()]  # x, z
        self.recess, self._edges = layout.recess, layout.edges
        # Rectangles: the cells that are not its own; the walls; and what is neither its floor nor a wall.
        self.outside = self._rectangles(~inside, [0.0])
        own, walls = _with_recesses(tiles, inside) if layout.are_joined else (inside, tiles == WALL)
        self.walls, self.beyond = (self._rectangles(parts, self._edges) for parts in (walls, ~own & ~walls))
        self.faces = [face for side in range(4) for face in self._faces(own, walls, side)]
        leads_on = ((tiles == FLOOR) & ~inside).tolist()
        self.openings = [
            Opening(x + 0.5 + right / 2, z + 0.5 - down / 2, -right, down)
            for x, z in self.cells
            for down, right in STEPS.tolist()
            if leads_on[self.rows - 1 - z + down][x + right]
        ]
        self._own = frozenset(self.cells)

    def cell_at(self, x: float, z: float) -> tuple[int, int]:
        """Its nearest cell. A piece against a joined wall stands in that wall's cell."""
        if (cell := (int(x), int(z))) in self._own:
            return cell
        return min(self.cells, key=lambda cell: abs(cell[0] + 0.5 - x) + abs(cell[1] + 0.5 - z))

    def _rectangles(self, parts: Mask, edges: list[float]) -> list[Rectangle]:
        cells, within = np.divmod(rectangles(parts), len(edges))
        found = (cells + np.array(edges)[within]).tolist()
        return [(left, self.rows - bottom, right, self.rows - top) for top, left, bottom, right in found]

    def _faces(self, own: Mask, walls: Mask, side: int) -> list[WallFace]:
        """The walls on one side. The grid is rotated until that side is the north."""
        own, walls = np.rot90(own, side), np.rot90(walls, side)
        rows, cols = np.nonzero(np.diff(own[1:] & walls[:-1], axis=1, prepend=False, append=False))
        corner_x, corner_z = [(0, self.rows), (self.columns, self.rows), (self.columns, 0), (0, 0)][side]
        faces = []
        firsts, ends = cols[::2].tolist(), cols[1::2].tolist()  # each stretch gives two changes in its row
        for row, first, end in zip((rows[::2] + 1).tolist(), firsts, ends, strict=True):
            down, left, right = map(self._in_cells, (row, first, end))
            x, z = rotated(left, -down, 90 * side)
            corners = bool(walls[row, first - 1]), bool(walls[row, end])
            faces.append(WallFace(corner_x + x, corner_z + z, right - left, 90 * side, *corners))
        return faces

    def _in_cells(self, part: int) -> float:
        cell, within = divmod(part, len(self._edges))
        return cell + self._edges[within]


def _with_recesses(tiles: Grid, inside: Mask) -> tuple[Mask, Mask]:
    """Masks with 3 x 3 parts to a cell: the floor, with the strips that thin, joined walls leave; and those walls."""
    rows, cols = inside.shape
    is_wall, is_inside = np.pad(tiles == WALL, 1), np.pad(inside, 1)

    def beside(mask: Mask, down: int, right: int) -> Mask:
        return mask[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]

    own, walls = inside.repeat(3, axis=0).repeat(3, axis=1), np.zeros((3 * rows, 3 * cols), bool)
    walls[1::3, 1::3] = posts = tiles == WALL
    for down, right in STEPS.tolist():
        walls[1 + down :: 3, 1 + right :: 3] = posts & beside(is_wall, down, right)
        own[1 + down :: 3, 1 + right :: 3] |= posts & beside(is_inside, down, right)
    for down, right in (-1, -1), (-1, 1), (1, -1), (1, 1):
        arm_down, arm_right = beside(is_wall, down, 0), beside(is_wall, 0, right)
        before_an_arm = (beside(is_inside, down, 0) & arm_right) | (beside(is_inside, 0, right) & arm_down)
        between_two_arms = arm_down & arm_right & beside(is_inside, down, right)
        own[1 + down :: 3, 1 + right :: 3] |= posts & (before_an_arm | between_two_arms)
    return own, walls
