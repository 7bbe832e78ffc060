"""What hides things besides wall cells: shut doors, jambs, pillars, and walls that stand free."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.level.tile import Mask
from scene3d.placement import Batch
from scene3d.placement.doors import doors_in
from scene3d.placement.layout import Footprints
from scene3d.remembered import weakly_cached
from scene3d.render.cores import AT_THE_EDGE
from scene3d.scene.scene import Scene
from scene3d.themes.fitting.measure import runs_of
from scene3d.themes.fitting.rays import ACROSS, cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, X, Z
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab

RAYS = 32  # across and up a model, to find where it is solid
NEARLY_TO_THE_EDGE = 0.47  # cells: a panel that is solid so far each way is taken to be solid to its ends
EAST, NORTH = (1, 0), (0, 1)  # x and z

Span = tuple[float, float]


class Screens(NamedTuple):
    """Upright rectangles that run along x or along z, one in each of several copies of a model."""

    ground: Footprints
    thickness: float  # how far the model reaches to either side
    doors: Sequence[Cell] = ()  # if they are the leaves of doors, which count only while those are shut


class _Spots(NamedTuple):
    """Where the copies of a model stand. Both are (n, 2) x and z."""

    positions: NDArray[np.float64]
    along: NDArray[np.intp]  # the direction of their screens

    def screens(self, span: Span, thickness: float, doors: Sequence[Cell] = ()) -> Screens:
        start, end = (self.positions + self.along * distance for distance in span)
        return Screens(np.hstack([np.minimum(start, end), np.maximum(start, end)]), thickness, doors)


def thin_occluders(
    scene: Scene, batches: Sequence[Batch], region: Region, is_opaque: Mask, height: float
) -> Iterator[Screens]:
    """Doors and jambs run on to the middle of the wall beside them, so that no wedge slips between the two."""
    cell_size = scene.theme.cell_size
    for batch in batches:
        if batch.role == "pillar" and batch.prefab.structure.fit != "bend":
            yield from _pillars(batch, height)
        elif batch.prefab.structure.is_freestanding:
            yield from _freestanding_walls(batch, cell_size, height)
        elif batch.role == "window":
            _, spots = _between_walls(batch.cells, batch.positions, batch.yaw, region, is_opaque)
            yield from _jambs(batch.prefab, spots, cell_size, height)
    doors = doors_in(scene.level, region).across_the_middle()
    cells, spots = _between_walls(doors.cells, doors.positions(scene.layout), doors.yaw, region, is_opaque)
    if cells:
        door = library_of(scene.theme).door()
        yield from _jambs(door.frame, spots, cell_size, height)
        if door.cover >= height:
            yield spots.screens((-cell_size, cell_size), _thickness(door.frame, Z), cells)


def _between_walls(
    cells: NDArray[np.intp], positions: NDArray[np.float64], yaws: NDArray[np.float64], region: Region, is_opaque: Mask
) -> tuple[list[Cell], _Spots]:
    """Those with an opaque cell to their left and right. Their screens run along the model's own x."""
    along = _own_x(yaws)
    east, north = along.T
    padded = np.pad(is_opaque, 1)
    rows, cols = region.grown(1).at(cells)
    is_between = padded[rows - north, cols + east] & padded[rows + north, cols - east]
    chosen = [(row, col) for row, col in cells[is_between].tolist()]
    return chosen, _Spots(positions[is_between, ::2], along[is_between])


def _own_x(yaws: NDArray[np.float64]) -> NDArray[np.intp]:
    """(n, 2): the x and z of each model's own x axis."""
    return np.rint([np.cos(np.radians(yaws)), -np.sin(np.radians(yaws))]).astype(np.intp).T


def _freestanding_walls(batch: Batch, cell_size: float, height: float) -> Iterator[Screens]:
    """Each runs on through the next one, so that no wedge slips between the two. A railing has none."""
    spans = _solid_spans(batch.prefab, Z, height)
    if len(spans) != 1 or min(-spans[0][0], spans[0][1]) < NEARLY_TO_THE_EDGE * cell_size:
        return
    (left, right), along = spans[0], _own_x(batch.yaw)
    places = set(map(tuple, np.hstack([batch.cells, along]).tolist()))
    next_cells = batch.cells + along[:, ::-1] * (-1, 1)  # rows run against z
    goes_on = np.array([tuple(place) in places for place in np.hstack([next_cells, along]).tolist()], bool)
    for chosen, end in (goes_on, right + cell_size), (~goes_on, right):
        yield _Spots(batch.positions[chosen, ::2], along[chosen]).screens((left, end), _thickness(batch.prefab, Z))


def _jambs(prefab: Prefab, spots: _Spots, cell_size: float, height: float) -> Iterator[Screens]:
    """None unless the model is solid at both ends of its cell."""
    spans, (left, right) = _solid_spans(prefab, Z, height), prefab.bounds[:, X].tolist()
    first_ray, *_, last_ray = spread(left, right, RAYS).tolist()
    spans_its_cell = min(-left, right) > AT_THE_EDGE * cell_size
    if spans_its_cell and spans and spans[0][0] == first_ray and spans[-1][1] == last_ray:
        yield spots.screens((-cell_size, spans[0][1]), _thickness(prefab, Z))
        yield spots.screens((spans[-1][0], cell_size), _thickness(prefab, Z))


def _pillars(batch: Batch, height: float) -> Iterator[Screens]:
    """A cross in each, which suits a round pillar as well as a square one. Pillars are never turned."""
    for axis, along in (Z, EAST), (X, NORTH):
        for span in _solid_spans(batch.prefab, axis, height):
            yield _Spots(batch.positions[:, ::2], np.array([along])).screens(span, _thickness(batch.prefab, axis))


def _thickness(prefab: Prefab, axis: int) -> float:
    return max(-prefab.bounds.item(0, axis), prefab.bounds.item(1, axis))


@weakly_cached
def _solid_spans(prefab: Prefab, axis: int, height: float) -> list[Span]:
    """Seen along that axis: the stretches in which the plane through its origin is inside it, up to `height`."""
    shape, (left, right) = Shape(prefab.meshes), prefab.bounds[:, ACROSS[axis][0]].tolist()
    columns, rows = spread(left, right, RAYS), np.append(spread(0, height, RAYS), 0.999 * height)
    front, back = (cast(hiding(shape, axis, side), axis, side, columns, rows) for side in (-1, 1))
    is_solid = np.logical_and.reduce((front <= 0) & (back >= 0), axis=0)
    return [(columns.item(first), columns.item(end - 1)) for first, end in runs_of(is_solid)]
