"""A body against the program's solid objects. They stop it and push it, but never push it into a wall."""

from collections.abc import Hashable
from math import ceil, inf

from scene3d.level import Region
from scene3d.scene.blockers import Blocker, Point
from scene3d.scene.collision import Size
from scene3d.scene.scene import Scene

PUSHES = 8
LONGEST_PUSH = 0.6  # of its door radius, so that no push takes it through a door
TOUCH = 1e-3  # of its door radius: this much overlap counts as none


class Contacts:
    def __init__(self, scene: Scene) -> None:
        self.near: list[Blocker] = []
        self._scene = scene
        self._known: set[Hashable] = set()
        self._passable: set[Hashable] = set()  # those that it is inside of, until it has walked out of them

    def look_around(self, x: float, z: float, size: Size, cells: float) -> None:
        """Call it before a move of up to so many cells. What appears on the body, such as its shot, is passable."""
        self._scene.blockers.refresh()
        near = self._scene.blockers.within(Region.around(self._scene.layout.to_cell(x, z), ceil(cells) + 1))
        gaps = [(each.owner, each.gap(x, z)[0]) for each in near]
        self._passable &= {owner for owner, gap in gaps if gap < size.door_radius}
        self._passable |= {owner for owner, gap in gaps if gap < 0 and owner not in self._known}
        self._known = {each.owner for each in near}
        reach = (cells + 1) * self._scene.theme.cell_size
        self.near = [
            each for each, (owner, gap) in zip(near, gaps, strict=True) if gap < reach and owner not in self._passable
        ]

    def forget(self) -> None:
        """Call it after a teleport."""
        self._known, self.near = set(), []

    def step(self, start: Point, end: Point, size: Size) -> Point:
        """Where a step between two places that are clear of the level really ends."""
        if not self.near:
            return end
        gap, place = self._pushed_clear(*end, size)
        if gap < size.door_radius * (1 - TOUCH):  # wedged: it may move, but no deeper in
            gap_before, before = self._pushed_clear(*start, size)
            gap, place = (gap_before, before) if gap_before > gap else (gap, place)
        if gap <= 0:  # it was pinned to a wall, and run over
            self._passable |= {each.owner for each in self.near if each.gap(*place)[0] <= 0}
            self.near = [each for each in self.near if each.owner not in self._passable]
        return place

    def _pushed_clear(self, x: float, z: float, size: Size) -> tuple[float, Point]:
        """The gap that is left to the nearest object, and the point that the body is pushed to."""
        for _ in range(PUSHES):
            gap, away_x, away_z = self._nearest(x, z)
            if gap >= size.door_radius * (1 - TOUCH):
                return gap, (x, z)
            push = min(size.door_radius - gap, LONGEST_PUSH * size.door_radius)
            x, z = self._scene.obstacles.slide(x + away_x * push, z + away_z * push, size) or (x, z)
        return self._nearest(x, z)[0], (x, z)

    def _nearest(self, x: float, z: float) -> tuple[float, float, float]:
        return min((each.gap(x, z) for each in self.near), default=(inf, 0.0, 0.0))
