"""A piece in its place, and the boxes that it takes up. Lengths are in cells; x runs east and z north."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from scene3d.themes.furniture.item import Item

Rectangle = tuple[float, float, float, float]  # low x, low z, high x, high z
Box = tuple[float, float, float, float, float, float]  # and then low y, high y
LOW_Y, HIGH_Y = 4, 5  # indices into a Box

QUARTER_YAWS = 0, 90, 180, 270
TOUCH = 1e-4  # boxes that overlap by less merely touch


@cache
def _cos_sin(yaw: int) -> tuple[float, float]:
    return round(cos(radians(yaw)), 9), round(sin(radians(yaw)), 9)


def rotated(x: float, z: float, yaw: int) -> tuple[float, float]:
    """Clockwise from above, by whole degrees. It is called too often on single points to use NumPy's version."""
    c, s = _cos_sin(yaw % 360)
    return x * c + z * s, z * c - x * s


def forward(yaw: int) -> tuple[float, float]:
    """East and north: one step in the direction that a piece with this yaw faces."""
    return rotated(0, -1, yaw)


def backward(yaw: int) -> tuple[float, float]:
    return rotated(0, 1, yaw)


@lru_cache(4096)
def _half_sizes(width: float, depth: float, yaw: int) -> tuple[float, float]:
    return rectangle(0, 0, width, depth, yaw)[2:]


def rectangle(x: float, z: float, width: float, depth: float, yaw: int) -> Rectangle:
    """The bounds of a rotated rectangle of this size, with its middle here."""
    c, s = _cos_sin(yaw % 360)
    across, along = (abs(width * c) + abs(depth * s)) / 2, (abs(depth * c) + abs(width * s)) / 2
    return x - across, z - along, x + across, z + along


def moved(area: Rectangle, x: float, z: float, yaw: int) -> Rectangle:
    """Taken from the local space of a group into the room, where that has this pose."""
    east, north = rotated(*middle_of(area), yaw)
    return rectangle(x + east, z + north, area[2] - area[0], area[3] - area[1], yaw)


def square(x: int, z: int) -> Rectangle:
    """The ground of a cell."""
    return x, z, x + 1, z + 1


def grown(area: Rectangle, by: float) -> Rectangle:
    return area[0] - by, area[1] - by, area[2] + by, area[3] + by


def bounds_of(areas: Iterable[Rectangle | Box]) -> Rectangle:
    low_x, low_z, high_x, high_z, *_ = zip(*areas, strict=True)
    return min(low_x), min(low_z), max(high_x), max(high_z)


def spanning(*points: tuple[float, float]) -> Rectangle:
    return bounds_of((x, z, x, z) for x, z in points)


def in_line(pitch: float, count: int) -> list[float]:
    """So many places this far apart, with zero in their middle."""
    return [(number - (count - 1) / 2) * pitch for number in range(count)]


def middle_of(area: Rectangle) -> tuple[float, float]:
    return (area[0] + area[2]) / 2, (area[1] + area[3]) / 2


def encloses(outer: Rectangle, inner: Rectangle | Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def overlaps(area: Rectangle | Box, others: Iterable[Rectangle]) -> bool:
    left, front, right, back = area[0] + TOUCH, area[1] + TOUCH, area[2] - TOUCH, area[3] - TOUCH
    for low_x, low_z, high_x, high_z in others:  # the innermost loop, and twice as quick as `any`
        if low_x < right and high_x > left and low_z < back and high_z > front:
            return True
    return False


def collides(box: Box, others: Iterable[Box], ignored: Box | None = None) -> bool:
    left, front, right, back = box[0] + TOUCH, box[1] + TOUCH, box[2] - TOUCH, box[3] - TOUCH
    for other in others:
        if other[0] < right and other[2] > left and other[1] < back and other[3] > front:  # noqa: SIM102
            if other[4] < box[5] - TOUCH and other[5] > box[4] + TOUCH and other != ignored:
                return True
    return False


class Spot(NamedTuple):
    """A piece, with the middle of its base at x, y, z."""

    item: Item
    x: float = 0.0
    z: float = 0.0
    yaw: int = 0
    y: float = 0.0

    @property
    def box(self) -> Box:
        item, x, z, yaw, y = self
        across, along = _half_sizes(item.width, item.depth, yaw)
        return x - across, z - along, x + across, z + along, y, y + item.height

    @property
    def top(self) -> float:
        return self.y + self.item.height

    @property
    def solid(self) -> Rectangle | None:
        if (solid := self.item.solid) is None:
            return None
        x, z = rotated(solid.x, solid.z, self.yaw)
        return rectangle(self.x + x, self.z + z, solid.width, solid.depth, self.yaw)

    def moved(self, x: float, z: float, yaw: int, y: float = 0.0) -> "Spot":
        """Taken from the local space of a group or a piece into the room, where that has this pose."""
        east, north = rotated(self.x, self.z, yaw)
        return Spot(self.item, x + east, z + north, (self.yaw + yaw) % 360, self.y + y)
