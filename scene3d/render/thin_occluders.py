"""What hides things but is too thin for the map of the walls: shut doors, and the jambs of doors and windows."""

from collections.abc import Iterator, Sequence
from math import atan2, ceil, floor, hypot
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.placement import Batch
from scene3d.placement.doors import doors_in
from scene3d.render.horizon import WEDGES, WEDGES_A_RADIAN
from scene3d.render.view import View
from scene3d.scene.scene import Scene
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, X, Z
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab

RAYS = 32  # across and up a model, to find its jambs
NARROWEST = 0.1  # radians; one that looks narrower hides too little to be worth the time


_openings: WeakKeyDictionary[Prefab, dict[float, tuple[float, float] | None]] = WeakKeyDictionary()  # by height


class Segment(NamedTuple):
    """An upright rectangle, seen from above. It runs along x or along z."""

    west: float
    south: float
    east: float
    north: float
    thickness: float  # how far its model reaches to either side
    door: Cell | None  # of a door's leaves, which count only while that is shut

    def distance_from(self, x: float, z: float) -> float:
        return hypot(max(self.west - x, x - self.east, 0), max(self.south - z, z - self.north, 0))


class ThinOccluders:
    """Each runs on to the middle of the wall beside it, so that no ray slips between the two."""

    def __init__(
        self, scene: Scene, batches: Sequence[Batch], region: Region, is_opaque: NDArray[np.bool_], height: float
    ) -> None:
        self._region, self._is_opaque, self._cell = region, is_opaque, scene.theme.cell_size
        self._height, self._doors = height, scene.doors
        self._segments: list[Segment] = []
        self._near: tuple[Cell | None, list[Segment]] = None, []  # those that count for an eye in that cell
        for batch in batches:
            if batch.role == "window":
                for _, position, along in self._between_walls(batch.cells, batch.positions, batch.yaw):
                    self._add_jambs(batch.prefab, position, along)
        doors = doors_in(scene.level, region).across_the_middle()
        for cell, position, along in self._between_walls(doors.cells, doors.positions(scene.layout), doors.yaw):
            door = library_of(scene.theme).door()
            self._add_jambs(door.frame, position, along)
            if door.cover >= height:
                self._add(door.frame, position, along, -self._cell, self._cell, cell)

    def shorten(self, depths: NDArray[np.float32], view: View, first: int, entered: NDArray[np.float32] | None) -> None:
        """Ends each wedge, from number `first` on, at the far end of any segment that spans it wholly.

        With `entered`, a segment counts only if it lies beyond those distances.
        """
        x, _, z = view.eye.tolist()
        count = len(depths)
        for segment in self._near_to(view):
            west, south, east, north, thickness, door = segment
            one_end = (atan2(west - x, south - z) * WEDGES_A_RADIAN - first) % WEDGES
            other_end = (atan2(east - x, north - z) * WEDGES_A_RADIAN - first) % WEDGES
            left, right = (one_end, other_end) if one_end < other_end else (other_end, one_end)
            if right - left > WEDGES / 2:  # it lies across the first wedge
                left, right = 0, left
            if left >= count:
                continue
            farthest = max(hypot(west - x, south - z), hypot(east - x, north - z))
            is_hidden = depths.item(int(left + min(right, count)) // 2) <= farthest  # its middle, at least
            if is_hidden or (door and not self._doors.is_shut(door)):
                continue
            spanned, nearest = slice(ceil(left), floor(right)), segment.distance_from(x, z)
            may_be_cut_open = nearest <= thickness + view.near_radius  # by the picture's near plane
            if not may_be_cut_open and (entered is None or nearest >= entered[spanned].max(initial=0)):
                np.minimum(depths[spanned], farthest, out=depths[spanned])

    def _near_to(self, view: View) -> list[Segment]:
        if self._near[0] != view.cell:
            x, _, z = view.layout.to_world(view.cell).tolist()
            near = [it for it in self._segments if it.distance_from(x, z) < min(_length(it) / NARROWEST, view.range)]
            self._near = view.cell, sorted(near, key=lambda segment: segment.distance_from(x, z))
        return self._near[1]

    def _between_walls(
        self, cells: NDArray[np.intp], positions: NDArray[np.float64], yaws: NDArray[np.float64]
    ) -> Iterator[tuple[Cell, tuple[float, float], tuple[int, int]]]:
        """Those with an opaque cell to their left and right: the cell, x and z, and where the model's own x points."""
        easts, norths = np.rint([np.cos(np.radians(yaws)), -np.sin(np.radians(yaws))]).astype(int).tolist()
        inner = self._region.grown(-1)
        for (row, col), (x, _, z), east, north in zip(cells.tolist(), positions.tolist(), easts, norths, strict=True):
            down, across = row - self._region.top, col - self._region.left
            beside = (down - north, down + north), (across + east, across - east)
            if inner.contains(Region.around((row, col))) and self._is_opaque[beside].all():
                yield (row, col), (x, z), (east, north)

    def _add_jambs(self, prefab: Prefab, position: tuple[float, float], along: tuple[int, int]) -> None:
        known = _openings.setdefault(prefab, {})
        if self._height not in known:
            known[self._height] = _opening(prefab, self._cell, self._height)
        if opening := known[self._height]:
            self._add(prefab, position, along, -self._cell, opening[0])
            self._add(prefab, position, along, opening[1], self._cell)

    def _add(
        self,
        prefab: Prefab,
        position: tuple[float, float],
        along: tuple[int, int],
        start: float,
        end: float,
        door: Cell | None = None,
    ) -> None:
        """From `start` to `end` of the model's own x."""
        (west, east), (south, north) = (
            sorted((middle + step * start, middle + step * end)) for middle, step in zip(position, along, strict=True)
        )
        thickness = max(-float(prefab.bounds[0, Z]), float(prefab.bounds[1, Z]))
        self._segments.append(Segment(west, south, east, north, thickness, door))


def _length(segment: Segment) -> float:
    return segment.east - segment.west + segment.north - segment.south


def _opening(prefab: Prefab, cell: float, height: float) -> tuple[float, float] | None:
    """The x up to which the model's plane z = 0 is solid from its left end, and the x from which it is to its right.

    None unless both ends are solid, from the floor to `height`.
    """
    shape, (left, right) = Shape(prefab.meshes), prefab.bounds[:, X].tolist()
    columns, rows = spread(left, right, RAYS), np.append(spread(0, height, RAYS), 0.999 * height)
    front, back = (cast(hiding(shape, Z, side), Z, side, columns, rows) for side in (-1, 1))
    is_solid: NDArray[np.bool_] = np.logical_and.reduce((front <= 0) & (back >= 0), axis=0)
    spans_its_cell = min(-left, right) > 0.499 * cell
    if not (spans_its_cell and is_solid[0] and is_solid[-1]):
        return None
    gaps = np.flatnonzero(~is_solid)
    return (float(columns[gaps[0] - 1]), float(columns[gaps[-1] + 1])) if len(gaps) else (0.0, 0.0)
