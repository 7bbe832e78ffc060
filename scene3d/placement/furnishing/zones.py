"""The part of a room that the patterns work in: all of it, or one corner of a room that has several uses."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist

import numpy as np

from scene3d.placement.backdrop import Backdrop
from scene3d.placement.furnishing.outline import Opening, WallFace
from scene3d.placement.furnishing.spots import Rectangle, bounds_of, encloses, grown, middle_of, spanning, square
from scene3d.themes.furniture.largest_rectangle import largest_rectangle

# In cells.
NEAR_ITS_WALL = 0.55  # how far a zone's wall may be from its cells, as a thin wall is
AXIS_TOLERANCE = 0.1
AXIS_BONUS = 3.0  # a wall that faces the middle of the zone counts as so much farther from the doors
BACKDROP_BONUS, PARTITION_PENALTY = 7.0, 3.0  # in the same measure
DEPTH_BONUS = 4.0  # for each cell to the middle of the zone, as a long nave is best
WIDE_ENOUGH = 3.0  # for a wall to be the head of a room
LEAST_AISLE = 0.95  # on each side of an axis
DOOR_WIDTH = 2.0  # of wall that a door spoils
SMALLEST_ANNEX = 4


class Zone:
    def __init__(
        self, cells: list[tuple[int, int]], faces: list[WallFace], doorways: Sequence[Opening], backdrop: Backdrop
    ) -> None:
        self.cells, self.faces, self.doorways, self.backdrop = cells, faces, doorways, backdrop
        self.bounds = bounds_of(square(x, z) for x, z in cells)
        self.core = _core(cells, self.bounds)  # the largest rectangle of floor
        self.middle = middle_of(self.core)
        left, front, right, back = self.core
        self.lengthwise = 0 if right - left >= back - front else 90  # the yaw that lays a wide piece along it
        self.heads = sorted(faces, key=self._score_as_head, reverse=True)  # the best wall for a focal point first
        # As `lengthwise`, for the axis that runs from the head wall through the middle.
        self.axis = 0 if self.heads and self.heads[0].yaw % 180 else 90

    @property
    def backdrop_faces(self) -> list[WallFace]:
        return [face for face in self.faces if face.yaw in self.backdrop]

    @property
    def free_wall(self) -> float:
        """The length of its walls, less some for each door. Those of the backdrop count twice."""
        in_view = sum(face.length for face in self.backdrop_faces if not face.is_partition)
        return sum(face.length for face in self.faces) + in_view - DOOR_WIDTH * self.ways_in

    @property
    def unbroken_wall(self) -> float:
        """The longest that a run could be at the backdrop: along one wall, or round a corner."""
        faces = self.backdrop_faces
        corners = (left.length + right.length for left, right in product(faces, faces) if left.turns_into(right))
        return max([0.0, *corners, *(face.length for face in faces)])

    @property
    def ways_in(self) -> int:
        """The doorways that open into it. With only one, nobody has to walk through."""
        return sum(door.cell_inside in self.cells for door in self.doorways)

    def split(self, count: int, narrowest: int) -> list["Zone"]:
        """Into at most so many, by halving the largest while its halves are so many cells across."""
        zones = [self]
        while len(zones) < count:
            largest = max(zones, key=lambda zone: len(zone.cells))
            halves = largest._halves(narrowest)
            if len(halves) < 2:
                break
            zones.remove(largest)
            zones += halves
        return zones

    def annex(self) -> "Zone | None":
        """The largest rectangle of floor outside its core, unless that is a mere nook."""
        outside = [(x, z) for x, z in self.cells if not encloses(self.core, square(x, z))]
        if len(outside) < SMALLEST_ANNEX:
            return None
        core = _core(outside, bounds_of(square(x, z) for x, z in outside))
        cells = [(x, z) for x, z in outside if encloses(core, square(x, z))]
        return self._part(cells) if len(cells) >= SMALLEST_ANNEX else None

    def align_with(self, x: float, z: float, yaw: int) -> bool:
        """Let its axis run through a piece that stands so at a wall, unless that is off to one side."""
        axis, middle = (0, (self.middle[0], z)) if yaw % 180 else (90, (x, self.middle[1]))
        if is_aligned := encloses(grown(self.core, -LEAST_AISLE), spanning(middle)):
            self.axis, self.middle = axis, middle
        return is_aligned

    def mirrored(self, x: float, z: float, yaw: int) -> tuple[float, float, int]:
        """Across the axis."""
        if self.axis == 0:
            return x, 2 * self.middle[1] - z, (180 - yaw) % 360
        return 2 * self.middle[0] - x, z, -yaw % 360

    def _score_as_head(self, face: WallFace) -> float:
        middle = face.point(face.length / 2, 0)
        to_a_door = min((dist(middle, (door.x, door.z)) for door in self.doorways), default=0)
        along, to_the_middle = face.locate(*self.middle)
        axis_bonus = AXIS_BONUS if abs(along - face.length / 2) < AXIS_TOLERANCE else 0
        depth_bonus = DEPTH_BONUS * to_the_middle
        in_view = BACKDROP_BONUS * (face.yaw in self.backdrop) - PARTITION_PENALTY * face.is_partition
        return round(to_a_door + depth_bonus + min(face.length, WIDE_ENOUGH) + axis_bonus + in_view, 5)

    def cuts(self, narrowest: int) -> Iterator[tuple["Zone", "Zone"]]:
        """Each way to cut it straight in two, with both parts so many cells across."""
        for axis in 0, 1:
            low, high = int(self.bounds[axis]), int(self.bounds[axis + 2])
            yield from (self._cut(axis, place) for place in range(low + narrowest, high - narrowest + 1))

    def corners(self, size: int) -> Iterator[tuple["Zone", "Zone"]]:
        """Each way to take a square of this size from a corner: what is left, and what is taken."""
        own, steps = set(self.cells), range(size)
        for x, z in self.cells:
            taken = {(x + east, z + north) for east, north in product(steps, steps)}
            has_a_side = any(own.isdisjoint((beyond, z + north) for north in steps) for beyond in (x - 1, x + size))
            has_an_end = any(own.isdisjoint((x + east, beyond) for east in steps) for beyond in (z - 1, z + size))
            if taken < own and has_a_side and has_an_end:
                yield self._part([cell for cell in self.cells if cell not in taken]), self._part(sorted(taken))

    def _halves(self, narrowest: int) -> list["Zone"]:
        left, front, right, back = self.bounds
        axis, low, high = (0, left, right) if right - left >= back - front else (1, front, back)
        return list(self._cut(axis, (low + high) // 2)) if high - low >= 2 * narrowest else []

    def _cut(self, axis: int, place: float) -> tuple["Zone", "Zone"]:
        before = self._part([cell for cell in self.cells if cell[axis] < place])
        return before, self._part([cell for cell in self.cells if cell[axis] >= place])

    def _part(self, cells: list[tuple[int, int]]) -> "Zone":
        return Zone(cells, list(self._faces_of(cells)), self.doorways, self.backdrop)

    def _faces_of(self, cells: list[tuple[int, int]]) -> Iterator[WallFace]:
        """The stretches of its walls that these cells lie along."""
        for face in self.faces:
            places = (face.locate(x + 0.5, z + 0.5) for x, z in cells)
            if beside := [along for along, out in places if 0 < out < 0.5 + NEAR_ITS_WALL and 0 < along < face.length]:
                first, end = min(beside) - 0.5, max(beside) + 0.5
                first = 0 if first < NEAR_ITS_WALL else first
                end = face.length if end > face.length - NEAR_ITS_WALL else end
                corners = face.left_corner and first == 0, face.right_corner and end == face.length
                yield WallFace(*face.point(first, 0), end - first, face.yaw, *corners, face.is_partition)


def _core(cells: list[tuple[int, int]], bounds: Rectangle) -> Rectangle:
    left, front, right, back = map(int, bounds)
    if len(cells) == (right - left) * (back - front):
        return bounds
    mask = np.zeros((right, back), bool)
    mask[tuple(np.transpose(cells))] = True
    return largest_rectangle(mask)
