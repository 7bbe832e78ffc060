"""A circle against the boxes that walls and doors block. Points are (x, z) in the World's own space."""

from collections.abc import Callable
from itertools import chain, repeat
from math import dist, hypot, inf
from typing import NamedTuple

import numpy as np

from scene3d.level import Cell, Level, Region, Tile
from scene3d.placement import Layout, blocking_boxes
from scene3d.placement.things import door_solids, doors_in
from scene3d.themes.theme import Theme

Point = tuple[float, float]
Boxes = list[list[float]]  # low x, low z, high x, high z
CELLS_KEPT = 256

REACH = 2  # cells around a point whose boxes are looked at; no radius or ray may be longer
PUSHES = 4  # an inner corner takes two
SLACK = 1e-6  # of the radius: this much overlap counts as touching


class Size(NamedTuple):
    """Of a body, in the world's units."""

    radius: float  # that it keeps from walls, which have relief and things hung on them
    girth: float  # that it keeps from doors and their frames, so that it fits through a kit's narrow ones


class Obstacles:
    """What blocks the way in one level with one theme. The cost of a question does not grow with the level."""

    def __init__(self, level: Level, theme: Theme, is_open: Callable[[Cell], bool]) -> None:
        self.level, self.theme, self._is_open = level, theme, is_open
        self.layout = Layout(level, theme)
        self._around: dict[Cell, tuple[Boxes, list[tuple[Cell, Boxes, Boxes]]]] = {}
        self._cell: Cell | None = None
        self._boxes: tuple[Boxes, Boxes] = [], []

    def forget(self) -> None:
        """After a door has opened or closed."""
        self._cell = None

    def slide(self, x: float, z: float, size: Size) -> Point | None:
        """The circle pushed clear of what it overlaps; None if its centre is in a wall or it has no room."""
        for _ in range(PUSHES):
            # The deepest overlap goes first, so the seam between two boxes of one flat wall is never felt.
            overlap, away_x, away_z = max(map(_overlap, self._near(x, z), size, (x, x), (z, z)))
            if overlap <= SLACK * size.radius:
                return x, z
            if (gap := hypot(away_x, away_z)) == 0:
                return None
            x, z = x + away_x * overlap / gap, z + away_z * overlap / gap
        return None

    def free_spot(self, x: float, z: float, size: Size) -> Point:
        """The nearest place with room for the circle, from anywhere: inside a wall or a door, or outside the level."""
        if (spot := self.slide(x, z, size)) is not None:
            return spot
        if (cell := self.nearest_floor(x, z)) is None:
            return x, z
        centre_x, _, centre_z = self.layout.to_world(cell).tolist()
        room = self.theme.cell_size / 2 - size.radius
        nearest = min(max(x, centre_x - room), centre_x + room), min(max(z, centre_z - room), centre_z + room)
        beside = [
            (centre_x + east * room, centre_z + north * room) for east, north in ((0, -1), (-1, 0), (0, 1), (1, 0))
        ]
        spots = (self.slide(*spot, size) for spot in [nearest, *sorted(beside, key=lambda spot: dist(spot, (x, z)))])
        return next(filter(None, spots), nearest)

    def nearest_floor(self, x: float, z: float) -> Cell | None:
        point = np.clip(self.layout.to_grid(x, z), 0, np.array(self.level.region.shape) - 1e-6)
        region, reach = Region(0, 0, 0, 0), 1
        while region != self.level.region:
            region = Region.around((int(point[0]), int(point[1])), reach).clipped(self.level.region)
            cells = np.argwhere(self.level.window(region) == Tile.FLOOR) + region[:2]
            if len(cells):
                row, col = cells[np.square(cells + 0.5 - point).sum(axis=1).argmin()].tolist()
                return row, col
            reach *= 2
        return None

    def free_run(self, x: float, z: float, direction: Point, size: Size) -> float:
        """How far a ray goes before it comes within that size of a box. The direction has length 1."""
        run = inf
        walls, doors = self._near(x, z)
        for (low_x, low_z, high_x, high_z), margin in chain(
            zip(walls, repeat(size.radius)), zip(doors, repeat(size.girth))
        ):
            enter, leave = 0.0, inf
            for origin, step, low, high in (x, direction[0], low_x, high_x), (z, direction[1], low_z, high_z):
                first, second = (low - margin - origin) / (step or 1e-12), (high + margin - origin) / (step or 1e-12)
                enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
            if enter < leave:
                run = min(run, enter)
        return run

    def _near(self, x: float, z: float) -> tuple[Boxes, Boxes]:
        """Those of the walls, and those of the doors."""
        if (cell := self.layout.to_cell(x, z)) != self._cell:
            if cell not in self._around:
                if len(self._around) > CELLS_KEPT:
                    self._around.clear()
                self._around[cell] = self._find(Region.around(cell, REACH))
            walls, doors = self._around[cell]
            solid = [
                box for place, jambs, leaves in doors for box in (jambs if self._is_open(place) else jambs + leaves)
            ]
            self._cell, self._boxes = cell, (walls, solid)
        return self._boxes

    def _find(self, region: Region) -> tuple[Boxes, list[tuple[Cell, Boxes, Boxes]]]:
        walls = blocking_boxes(self.level, self.theme, region).tolist()
        if not len(self.level.things.doors):
            return walls, []
        doors = doors_in(self.level, region)
        grounds = door_solids(doors, self.level, self.theme)[..., ::2].reshape(-1, 4, 4).tolist()
        cells = doors.cells.tolist()
        return walls, [
            ((row, col), [a, b], [leaves]) for (row, col), (a, b, _, leaves) in zip(cells, grounds, strict=True)
        ]


def _overlap(boxes: Boxes, radius: float, x: float, z: float) -> tuple[float, float, float]:
    """How deep a circle is in the nearest box, and the step from that box to its centre."""
    nearest = inf, 0.0, 0.0
    for low_x, low_z, high_x, high_z in boxes:
        away_x = x - low_x if x < low_x else x - high_x if x > high_x else 0.0
        away_z = z - low_z if z < low_z else z - high_z if z > high_z else 0.0
        if (gap := hypot(away_x, away_z)) < nearest[0]:
            nearest = gap, away_x, away_z
    return radius - nearest[0], nearest[1], nearest[2]
