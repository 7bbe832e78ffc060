"""A circle against the boxes that walls, doors and furniture block. Points are (x, z) in the World's own space."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain, compress, product, repeat
from math import dist, hypot, inf
from typing import NamedTuple

import numpy as np

from scene3d.level import Cell, Level, Region, Tile
from scene3d.placement import Layout, blocking_boxes
from scene3d.placement.doors import door_solids, doors_in
from scene3d.placement.furnishing import furniture_solids
from scene3d.scene.blockers import Point
from scene3d.scene.terrain import Rects, Terrain
from scene3d.themes.theme import Theme

CACHED_CELLS = 256
CHUNK = 6  # cells across the pieces in which larger regions are worked out and cached
CACHED_CHUNKS = 1024

REACH = 2  # cells around a point whose boxes are looked at; no radius or ray may be longer
PUSHES = 4  # an inner corner takes two
SLACK = 1e-6  # of the radius: this much overlap counts as touching
TALL = 0.4  # cells; the ball's camera passes over furniture that is lower

# A body that walks into furniture looks this many cells to either side for a way past, and this far ahead from there.
SIDESTEPS, PAST = (0.08, 0.16, 0.26, 0.38), 0.12


class Size(NamedTuple):
    """The distances that a body keeps from things, in the world's units."""

    radius: float  # from walls, which have relief and things hung on them
    door_radius: float  # from doors and their frames, so that it fits through a kit's narrow ones
    furniture_radius: float  # from furniture


class _Blocking(NamedTuple):
    """The boxes that block now, in the order of the radii in a Size."""

    walls: Rects
    doors: Rects
    furniture: Rects


class _Boxes(NamedTuple):
    """All the boxes of a region, whether its doors are open or shut."""

    walls: Rects
    doors: list[tuple[Cell, Rects, Rects]]  # each one's jambs, and its leaves
    furniture: Rects
    tall: Rects  # the furniture that a camera would not pass over


class Obstacles:
    """What blocks the way in one level with one theme. The cost of a query does not grow with the level."""

    def __init__(self, level: Level, theme: Theme, is_open: Callable[[Cell], bool]) -> None:
        self.level, self.theme, self._is_open = level, theme, is_open
        self.layout, self.terrain = Layout(level, theme), Terrain(level, theme)
        self._cells: dict[Cell, _Boxes] = {}
        self._chunks: dict[Cell, _Boxes] = {}
        self._cell: Cell | None = None
        self._nearby: _Blocking = _Blocking([], [], [])

    def forget(self) -> None:
        """Call it after a door has opened or closed."""
        self._cell = None

    def slide(self, x: float, z: float, size: Size) -> Point | None:
        """The circle pushed clear of what it overlaps; None if its centre is in a wall or it has no room."""
        for _ in range(PUSHES):
            # The deepest overlap goes first, so the seam between two boxes of one flat wall is never felt.
            overlap, away_x, away_z = self._deepest_overlap(x, z, size)
            if overlap <= SLACK * size.radius:
                return x, z
            if (gap := hypot(away_x, away_z)) == 0:
                return None
            x, z = x + away_x * overlap / gap, z + away_z * overlap / gap
        return None

    def is_clear(self, x: float, z: float, size: Size) -> bool:
        depth, _, _ = self._deepest_overlap(x, z, size)
        return depth <= SLACK * size.radius

    def _deepest_overlap(self, x: float, z: float, size: Size) -> tuple[float, float, float]:
        """Among walls, doors and furniture, each with its own radius."""
        return max(map(_overlap, self._near(x, z), size, repeat(x), repeat(z)))

    def is_in_a_wall(self, x: float, z: float) -> bool:
        """Also true where the level has no ground."""
        return _overlap(self._near(x, z).walls, 0.0, x, z)[0] >= 0

    def way_past(self, x: float, z: float, direction: Point, size: Size) -> Point | None:
        """If furniture stands in that direction and one of its ends is near: the direction in which to sidestep."""
        cell, (ahead_x, ahead_z) = self.layout.cell_size, direction
        next_x, next_z = x + ahead_x * PAST * cell, z + ahead_z * PAST * cell
        if _overlap(self._near(x, z).furniture, size.furniture_radius, next_x, next_z)[0] <= 0:
            return None
        for step, side in product(SIDESTEPS, (1, -1)):
            aside_x, aside_z = ahead_z * side * step * cell, -ahead_x * side * step * cell
            if self.is_clear(next_x + aside_x, next_z + aside_z, size):
                return ahead_z * side, -ahead_x * side
        return None

    def within(self, region: Region, passed: Collection[Cell]) -> tuple[Rects, Rects, Rects]:
        """For planning: the boxes for each part of a Size. Pits count as walls, and the doors `passed` as open."""
        top, left, bottom, right = region
        found = [self._blocking(self._chunk(chunk), passed) for chunk in region.chunks(CHUNK)]
        (west, south), (east, north) = self.layout.from_grid(bottom, left), self.layout.from_grid(top, right)

        def reaching_in(lists: Iterable[Rects]) -> Rects:
            boxes = chain.from_iterable(lists)  # each is west, south, east, north
            return [box for box in boxes if box[0] < east and box[2] > west and box[1] < north and box[3] > south]

        walls = reaching_in(each.walls for each in found)
        doors = reaching_in(each.doors for each in found)
        furniture = reaching_in(each.furniture for each in found)
        return walls if self.terrain.is_flat else walls + self.terrain.pits(region), doors, furniture

    def free_spot(self, x: float, z: float, size: Size) -> Point:
        """The nearest place with room for the circle, from anywhere: inside a wall or a door, or outside the level."""
        if (spot := self.slide(x, z, size)) is not None:
            return spot
        if (cell := self.nearest_floor(x, z)) is None:
            return x, z
        centre_x, _, centre_z = self.layout.to_world(cell).tolist()
        leeway = self.theme.cell_size / 2 - size.radius
        nearest = min(max(x, centre_x - leeway), centre_x + leeway), min(max(z, centre_z - leeway), centre_z + leeway)
        beside = [
            (centre_x + east * leeway, centre_z + north * leeway) for east, north in ((0, -1), (-1, 0), (0, 1), (1, 0))
        ]
        spots = (self.slide(*spot, size) for spot in [nearest, *sorted(beside, key=lambda spot: dist(spot, (x, z)))])
        return next(filter(None, spots), None) or self.free_centre(x, z, size) or nearest

    def free_centre(self, x: float, z: float, size: Size) -> Point | None:
        """For a place deep in furniture: the middle of the nearest cell that has room."""
        region = Region.around(self.nearest_floor(x, z) or (0, 0), 2 * REACH)
        cells = np.argwhere(self.level.window(region) == Tile.FLOOR) + region[:2]
        centres = sorted(self.layout.to_world(cells)[:, ::2].tolist(), key=lambda centre: dist(centre, (x, z)))
        return next(((east, north) for east, north in centres if self.is_clear(east, north, size)), None)

    def nearest_floor(self, x: float, z: float) -> Cell | None:
        point = np.clip(self.layout.to_grid(x, z), 0, np.array(self.level.region.shape) - 1e-6)
        region, reach = Region(0, 0, 0, 0), 1
        while region != self.level.region:
            region = Region.around((int(point[0]), int(point[1])), reach).clipped(self.level.region)
            is_firm = (self.level.window(region) == Tile.FLOOR) & ~self.level.things.pits.mask(region)
            cells = np.argwhere(is_firm) + region[:2]
            if len(cells):
                row, col = cells[np.square(cells + 0.5 - point).sum(axis=1).argmin()].tolist()
                return row, col
            reach *= 2
        return None

    def ray_length(self, x: float, z: float, direction: Point, size: Size) -> float:
        """How far a ray along a unit `direction` goes before it is that near a wall, a door or tall furniture."""
        run = inf
        walls, doors, _ = self._near(x, z)
        tall = self._cells[self.layout.to_cell(x, z)].tall
        for (low_x, low_z, high_x, high_z), margin in chain(
            zip(walls, repeat(size.radius)),
            zip(doors, repeat(size.door_radius)),
            zip(tall, repeat(size.furniture_radius)),
        ):
            enter, leave = 0.0, inf  # the slab test of a ray and a box
            for origin, step, low, high in (x, direction[0], low_x, high_x), (z, direction[1], low_z, high_z):
                first, second = (low - margin - origin) / (step or 1e-12), (high + margin - origin) / (step or 1e-12)
                enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
            if enter < leave:
                run = min(run, enter)
        return run

    def _near(self, x: float, z: float) -> _Blocking:
        if (cell := self.layout.to_cell(x, z)) != self._cell:
            if cell not in self._cells:
                if len(self._cells) > CACHED_CELLS:
                    self._cells.clear()
                self._cells[cell] = self._find(Region.around(cell, REACH))
            self._cell, self._nearby = cell, self._blocking(self._cells[cell], ())
        return self._nearby

    def _chunk(self, chunk: Cell) -> _Boxes:
        if chunk not in self._chunks:
            if len(self._chunks) > CACHED_CHUNKS:
                self._chunks.clear()
            self._chunks[chunk] = self._find(Region.around(chunk).scaled(CHUNK))
        return self._chunks[chunk]

    def _blocking(self, around: _Boxes, passed: Collection[Cell]) -> _Blocking:
        doors = [
            box
            for cell, jambs, leaves in around.doors
            for box in (jambs if cell in passed or self._is_open(cell) else jambs + leaves)
        ]
        return _Blocking(around.walls, doors, around.furniture)

    def _find(self, region: Region) -> _Boxes:
        level, theme = self.level, self.theme
        around = _Boxes(blocking_boxes(level, theme, region).tolist() + self.terrain.rails(region), [], [], [])
        if len(level.things.doors):
            doors = doors_in(level, region)
            grounds = door_solids(doors, level, theme)[..., ::2].reshape(-1, 4, 4).tolist()  # without their y
            for (row, col), (jamb, other_jamb, _lintel, leaves) in zip(doors.cells.tolist(), grounds, strict=True):
                around.doors.append(((row, col), [jamb, other_jamb], [leaves]))
        if theme.furniture or level.things:
            pieces = furniture_solids(level, theme, region)
            around.furniture.extend(pieces[..., ::2].reshape(-1, 4).tolist())
            tops = pieces[:, 1, 1]
            around.tall.extend(compress(around.furniture, tops > TALL * theme.cell_size))
        return around


def _overlap(boxes: Rects, radius: float, x: float, z: float) -> tuple[float, float, float]:
    """How deep a circle is in the nearest box, and the step from that box to its centre."""
    nearest = inf, 0.0, 0.0
    for low_x, low_z, high_x, high_z in boxes:
        # As min and max, this would take twice as long.
        away_x = x - low_x if x < low_x else x - high_x if x > high_x else 0.0
        away_z = z - low_z if z < low_z else z - high_z if z > high_z else 0.0
        if (gap := hypot(away_x, away_z)) < nearest[0]:
            nearest = gap, away_x, away_z
    return radius - nearest[0], nearest[1], nearest[2]
