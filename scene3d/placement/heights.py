"""The plain numbers of storeys and stairs, in world units, worked out from the grid and never from meshes.

`place_fixed`, `place_furniture` and the boxes take one storey, `building.storeys[n]`, and put its floor at y = 0.
It is then lifted by `n * theme.storey_height`. Over a storey's floor, a head has room up to `theme.wall_height`.
"""

import numpy as np

from scene3d.level import Flight, Level, Region
from scene3d.level.tile import Mask
from scene3d.placement.layout import Footprints, Layout
from scene3d.placement.sides import OUTWARD
from scene3d.themes.fitting.storeys import RAIL_WIDTH, climbing_cells
from scene3d.themes.theme import Theme


class Stairway:
    """One flight in space. It is a cell wide. The steps take the last of its cells, as many as the rise needs, and
    any cells before those are level with the lower floor. Nothing is over it up to the next storey's ceiling.
    """

    def __init__(self, flight: Flight, level: Level, theme: Theme) -> None:
        """`level` is any storey of the building."""
        self.flight, self._cell = flight, theme.cell_size
        self.rise = theme.storey_height
        self.bottom = flight.storey * self.rise  # y of the floor that it stands on
        self.length = flight.length * self._cell  # of all its cells
        self.run = climbing_cells(theme, flight.length) * self._cell  # of its steps
        ahead_x, _, ahead_z = OUTWARD[flight.side].tolist()
        x, _, z = Layout(level, theme).to_world(flight.foot).tolist()
        self.ahead = ahead_x, ahead_z  # the way up
        self.foot = x - ahead_x * self._cell / 2, z - ahead_z * self._cell / 2  # the middle of its first edge

    def along(self, x: float, z: float) -> float:
        """How far a position is past the edge of the foot: `length` at the landing's edge."""
        return (x - self.foot[0]) * self.ahead[0] + (z - self.foot[1]) * self.ahead[1]

    def height_at(self, x: float, z: float) -> float:
        """The world's y of the walking surface, an even slope. Before and after the steps it is that of the floors."""
        climbed = 1 - (self.length - self.along(x, z)) / self.run
        return self.bottom + self.rise * min(max(climbed, 0.0), 1.0)

    @property
    def footprint(self) -> Footprints:
        """(1, 4): all of its cells."""
        return self.footprint_from(0)

    def footprint_from(self, first: float) -> Footprints:
        """(1, 4): from so far along to the landing's edge."""
        return self._boxes([(first, self.length, -0.5, 0.5)])

    @property
    def side_rails(self) -> Footprints:
        """(2, 4), just inside its cells. They block at every height, on both storeys."""
        return self._boxes([(0, self.length, -0.5, RAIL_WIDTH - 0.5), (0, self.length, 0.5 - RAIL_WIDTH, 0.5)])

    @property
    def back(self) -> Footprints:
        """(1, 4) under the top step. It blocks only those who are on the lower floor and not on the flight."""
        return self._boxes([(self.length - RAIL_WIDTH * self._cell, self.length, -0.5, 0.5)])

    @property
    def end_rail(self) -> Footprints:
        """(1, 4) over the foot. It blocks only those who are on the upper floor and not on the flight."""
        return self._boxes([(0, RAIL_WIDTH * self._cell, -0.5, 0.5)])

    def _boxes(self, spans: list[tuple[float, float, float, float]]) -> Footprints:
        """Each span is from and to along the flight, and from and to across it, in cells from its middle."""
        along, across = np.array(spans)[:, :2, None], np.array(spans)[:, 2:, None] * self._cell
        corners = self.foot + along * self.ahead + across * self.ahead[::-1]
        return np.hstack([corners.min(axis=1), corners.max(axis=1)])


def stairways(level: Level, theme: Theme, region: Region) -> list[Stairway]:
    """Those that stand on a storey, or come up to it, with a cell in the region."""
    flights = {*level.links.up.within(region).values, *level.links.wells.within(region).values}
    return [Stairway(flight, level, theme) for flight in sorted(flights)]


def open_floor(level: Level, region: Region) -> Mask:
    """[row, col] for a region: the floor cells that have no ground, which are the pits and the stairwells."""
    return level.things.pits.mask(region) | level.links.wells.mask(region)


def open_ceiling(level: Level, region: Region) -> Mask:
    """[row, col] for a region: the cells that are open to the storey above, by stairs or under a pit."""
    return level.links.up.mask(region) | level.links.holes.mask(region)
