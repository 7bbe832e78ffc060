"""A circle against the boxes that the grid blocks. Points are (x, z) in the World's own space."""

from math import hypot, inf

import numpy as np

from scene3d.level import Cell, Level, Region, Tile
from scene3d.placement import Layout, blocking_boxes
from scene3d.themes.theme import Theme

Point = tuple[float, float]

REACH = 2  # cells around a point whose boxes are looked at; no radius or ray may be longer
PUSHES = 4  # an inner corner takes two
SLACK = 1e-6  # of the radius: this much overlap counts as touching


class Obstacles:
    """What blocks the way in one level with one theme. The cost of a question does not grow with the level."""

    def __init__(self, level: Level, theme: Theme) -> None:
        self.level, self.theme = level, theme
        self.layout = Layout(level, theme)
        self._cell: Cell | None = None
        self._boxes: list[list[float]] = []

    def slide(self, x: float, z: float, radius: float) -> Point | None:
        """The circle pushed clear of what it overlaps; None if its centre is in a wall or it has no room."""
        for _ in range(PUSHES):
            # The nearest box goes first, so the seam between two boxes of one flat wall is never felt.
            gap, away_x, away_z = self._nearest(x, z)
            if gap >= radius * (1 - SLACK):
                return x, z
            if gap == 0:
                return None
            x, z = x + away_x * (radius / gap - 1), z + away_z * (radius / gap - 1)
        return None

    def free_spot(self, x: float, z: float, radius: float) -> Point:
        """The nearest place with room for the circle, from anywhere: inside a wall, or outside the level."""
        if (spot := self.slide(x, z, radius)) is not None:
            return spot
        if (cell := self.nearest_floor(x, z)) is None:
            return x, z
        centre_x, _, centre_z = self.layout.to_world(cell).tolist()
        room = self.theme.cell_size / 2 - radius
        return min(max(x, centre_x - room), centre_x + room), min(max(z, centre_z - room), centre_z + room)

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

    def free_run(self, x: float, z: float, direction: Point, margin: float) -> float:
        """How far a ray goes before it comes within `margin` of a box. The direction has length 1."""
        run = inf
        for low_x, low_z, high_x, high_z in self._near(x, z):
            enter, leave = 0.0, inf
            for origin, step, low, high in (x, direction[0], low_x, high_x), (z, direction[1], low_z, high_z):
                first, second = (low - margin - origin) / (step or 1e-12), (high + margin - origin) / (step or 1e-12)
                enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
            if enter < leave:
                run = min(run, enter)
        return run

    def _nearest(self, x: float, z: float) -> tuple[float, float, float]:
        """The distance to the nearest box, and the step from that box to the point."""
        nearest = inf, 0.0, 0.0
        for low_x, low_z, high_x, high_z in self._near(x, z):
            away_x = x - low_x if x < low_x else x - high_x if x > high_x else 0.0
            away_z = z - low_z if z < low_z else z - high_z if z > high_z else 0.0
            if (gap := hypot(away_x, away_z)) < nearest[0]:
                nearest = gap, away_x, away_z
        return nearest

    def _near(self, x: float, z: float) -> list[list[float]]:
        if (cell := self.layout.to_cell(x, z)) != self._cell:
            self._cell = cell
            self._boxes = blocking_boxes(self.level, self.theme, Region.around(cell, REACH)).tolist()
        return self._boxes
