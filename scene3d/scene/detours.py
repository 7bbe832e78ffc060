"""A fine search for a way between the furniture of one small region. Points are (row, col) grid coordinates.

A set of samples is one Python integer with a bit for each, so a step of the flood is a few shifts.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from math import ceil, dist, floor
from operator import or_

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.level.bits import from_bits, to_bits
from scene3d.placement import Layout
from scene3d.scene.blockers import Blocker, distances
from scene3d.scene.collision import Obstacles, Size
from scene3d.scene.trigger import GridPoint

SAMPLES = 16  # along each side of a cell
# Cells to spare around the body: first a comfortable way is tried, then a tight one. With less, a gap that is too
# narrow could lie unseen between two samples.
CLEARANCES = 0.08, 0.01
# Clearances for a body that has slipped in through such a gap. They fall, so that the widest way out is found first.
SQUEEZES = 0.0, -0.015, -0.03, -0.045
SNAP = 3  # samples between an end of the way and the nearest free one
MARGINS = 2, 10  # cells around a stretch of a route that are searched: a few first, and then a whole room
LONGEST_STRETCH = 24  # cells of a route that one detour may replace

Mask = NDArray[np.bool_]


def detour(
    obstacles: Obstacles,
    size: Size,
    region: Region,
    start: GridPoint,
    end: GridPoint,
    doors: Collection[Cell],
    blockers: Iterable[Blocker],
    least_clearances: Iterable[float] = CLEARANCES,
) -> list[GridPoint] | None:
    """The corners of a way after `start`, up to `end`. Of the doors that are shut, it passes only `doors`."""
    clearances = _clearances(obstacles, size, region, doors)
    for blocker in blockers:
        _add_blocker(clearances, blocker, obstacles.layout, size, region)
    for least in least_clearances:
        is_free = clearances >= least
        first, last = (_nearest(is_free, np.subtract(place, region[:2]) * SAMPLES) for place in (start, end))
        if first is not None and last is not None and (samples := _search(is_free, first, last)) is not None:
            corners = _straightened(samples, is_free) / SAMPLES + region[:2]
            # Where the last sample is short of the end, to skip it would cut the corner of what stands there.
            if dist(corners[-1], end) * SAMPLES < 1:
                corners = corners[:-1]
            return [*((row, col) for row, col in corners.tolist()), end]
    return None


def open_places(obstacles: Obstacles, size: Size, region: Region, outside: GridPoint) -> NDArray[np.float64]:
    """(n, 2): the samples that a body can come to from beyond the region or from `outside`, were all doors open."""
    every_door = {cell for cell, _ in obstacles.level.things.doors.within(region)}
    is_free = _clearances(obstacles, size, region, every_door) >= min(CLEARANCES)
    is_reached = is_free.copy()
    is_reached[2:-2, 2:-2] = False  # the flood starts from the second ring of samples, as the outermost is never free
    if (seed := _nearest(is_free, np.subtract(outside, region[:2]) * SAMPLES)) is not None:
        is_reached.flat[seed] = True
    reached = reduce(or_, _rings(is_free, to_bits(is_reached)), 0)
    return np.argwhere(from_bits(reached, is_free.size).reshape(is_free.shape)) / SAMPLES + region[:2]


def _clearances(obstacles: Obstacles, size: Size, region: Region, doors: Collection[Cell]) -> NDArray[np.float32]:
    """At each sample, the cells between a body there and what blocks it. It is exact only where that is little."""
    layout, (height, width) = obstacles.layout, np.multiply(region.shape, SAMPLES).tolist()
    clearances = np.full((height, width), 1, np.float32)
    rows, cols = (np.arange(count, dtype=np.float32) for count in clearances.shape)
    for boxes, radius in zip(obstacles.within(region, doors), size, strict=True):
        radius /= layout.cell_size
        reach = (radius + max(CLEARANCES)) * SAMPLES
        for low_x, low_z, high_x, high_z in boxes:
            top, left = _to_samples(layout.to_grid(low_x, high_z), region)
            bottom, right = _to_samples(layout.to_grid(high_x, low_z), region)
            down, across = _span(top, bottom, reach), _span(left, right, reach)
            off_rows = np.maximum(np.maximum(top - rows[down], rows[down] - bottom), 0)
            off_cols = np.maximum(np.maximum(left - cols[across], cols[across] - right), 0)
            part = clearances[down, across]
            np.minimum(part, np.hypot(off_rows[:, None], off_cols) / SAMPLES - radius, out=part)
    clearances[[0, -1]] = clearances[:, [0, -1]] = -1  # so that no step of the flood wraps round
    return clearances


def _add_blocker(clearances: NDArray[np.float32], blocker: Blocker, layout: Layout, size: Size, region: Region) -> None:
    """Lowers the clearances along its outline. Its inside can stay, as no flood crosses the outline."""
    edges = (np.stack(layout.to_grid(*blocker.edges.T), axis=-1).swapaxes(0, 1) - region[:2]) * SAMPLES
    radius = size.door_radius / layout.cell_size
    (top, left), (bottom, right) = edges.min(axis=(0, 1)), edges.max(axis=(0, 1))
    down, across = (_span(*ends, (radius + max(CLEARANCES)) * SAMPLES) for ends in ((top, bottom), (left, right)))
    part = clearances[down, across]
    samples = np.indices(part.shape).reshape(2, -1).T + np.array([down.start, across.start], float)
    np.minimum(part, distances(samples, edges).min(axis=1).reshape(part.shape) / SAMPLES - radius, out=part)


def _to_samples(point: GridPoint, region: Region) -> tuple[float, float]:
    return (point[0] - region.top) * SAMPLES, (point[1] - region.left) * SAMPLES


def _span(low: float, high: float, reach: float) -> slice:
    return slice(max(floor(low - reach), 0), max(ceil(high + reach) + 1, 0))


def _nearest(is_free: Mask, place: NDArray[np.float64]) -> int | None:
    """The nearest free sample, as an index into the flattened samples."""
    row, col = np.rint(place).astype(int).tolist()
    if min(row, col) < -SNAP:
        return None
    top, left = max(row - SNAP, 0), max(col - SNAP, 0)
    if not len(near := np.argwhere(is_free[top : row + SNAP + 1, left : col + SNAP + 1]) + np.array([top, left])):
        return None
    return int(near[np.square(near - place).sum(axis=1).argmin()] @ (is_free.shape[1], 1))


def _rings(is_free: Mask, ring: int) -> Iterator[int]:
    """This ring of samples, and each that is one step farther. Every other step may be diagonal, so they are round."""
    width, unvisited, is_diagonal = is_free.shape[1], to_bits(is_free), True
    while ring:
        yield ring
        unvisited ^= ring
        sideways = ring | ring << 1 | ring >> 1
        to_next_rows = sideways if is_diagonal else ring
        ring, is_diagonal = (sideways | to_next_rows << width | to_next_rows >> width) & unvisited, not is_diagonal


def _search(is_free: Mask, first: int, last: int) -> NDArray[np.intp] | None:
    """(n, 2) a shortest way. It floods from `last`, and steps from `first` back through the rings."""
    width, rings = is_free.shape[1], []
    for ring in _rings(is_free, 1 << last):
        rings.append(ring)
        if ring >> first & 1:
            break
    else:
        return None
    way, steps = [first], (1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width)
    for ring in reversed(rings[:-1]):
        way.append(next(way[-1] + step for step in steps if ring >> (way[-1] + step) & 1))
    return np.column_stack(np.divmod(way, width))


def _straightened(samples: NDArray[np.intp], is_free: Mask) -> NDArray[np.intp]:
    """The samples at which the way has to turn, and its ends."""
    kept = [0]
    while kept[-1] < len(samples) - 1:
        here, ahead = samples[kept[-1]], samples[kept[-1] + 1 :]
        fractions = np.linspace(0, 1, np.abs(ahead - here).max() + 1)[:, None, None]
        rows, cols = np.rint(here + fractions * (ahead - here)).astype(np.intp).T
        kept.append(kept[-1] + 1 + int(np.flatnonzero(is_free[rows, cols].all(axis=1)).max(initial=0)))
    return samples[kept]
