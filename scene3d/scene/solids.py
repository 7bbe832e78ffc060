"""The boxes that rays meet: walls, floors, ceilings, stairs, doors and furniture.

Boxes are (n, 2, 3): the low and the high corner.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import floor, inf

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.placement import floor_boxes, wall_boxes
from scene3d.placement.doors import door_solids, doors_in
from scene3d.placement.furnishing import furniture_solids
from scene3d.placement.heights import Stairway, stairways
from scene3d.scene.doors import Door
from scene3d.scene.scene import Observer, Scene
from scene3d.themes.fitting.storeys import RAIL_HEIGHT

CHUNK = 8  # cells across
CACHED_CHUNKS = 1024
GRAZE = 1e-3  # cells; a ray that misses by less may still hit in the engine's single precision
SURE_HIT = 10  # times that: a ray that runs so far through a box hits it in any precision
STEPS = 64  # of a flight's solid; so fine that ursina's controller takes them for a slope
CEILING_TOP = 1.005  # of the walls' height
OVERSHOOT = 1.01  # of the level's depth and height: a ray is followed a little past both
NEARLY_ZERO = 1e-30  # in place of a direction's 0, as it is divided by
Boxes = NDArray[np.float64]
Vector = tuple[float, float, float]


class Solids(Observer):
    """They are worked out for the chunks that a ray crosses, so neither the level's size nor the camera matters."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._chunk = lru_cache(CACHED_CHUNKS)(self._build)
        self._open = {door for door in scene.doors.known.values() if door.is_open}
        scene.observers.add(self)

    def on_change(self, cell: Cell | None) -> None:
        self._open &= set(self.scene.doors.known.values())
        self._chunk.cache_clear()

    def on_door(self, door: Door) -> None:
        if (door in self._open) != door.is_open:
            self._open ^= {door}
            self._chunk.cache_clear()

    def along(self, origin: Vector, direction: Vector, reach: float = inf) -> Boxes:
        """The first boxes on a ray. A ceiling is met only from below, as it is not drawn from above."""
        theme = self.scene.theme
        steps, graze = np.array([part or NEARLY_ZERO for part in direction]), GRAZE * theme.cell_size
        margin = np.array([[-graze], [graze]])
        found = [np.empty((0, 2, 3))]
        for chunk, leaves_at in self._chunks_on(origin, direction, reach):
            boxes = self._chunk(chunk, origin[1] < theme.wall_height)
            crossings = (boxes + margin - origin) / steps
            enter, leave = crossings.min(axis=1).max(axis=1), crossings.max(axis=1).min(axis=1)
            is_met = (enter <= leave) & (leave >= 0)
            starts_inside = ((boxes[:, 0] < origin) & (boxes[:, 1] > origin)).all(axis=1)
            if starts_inside.any():
                return self._cut_to_cell(boxes[is_met], origin)
            found.append(boxes[is_met])
            is_sure_hit = is_met & (enter > 0) & (enter < leaves_at) & (leave - enter > SURE_HIT * graze)
            if is_sure_hit.any():
                break
        return np.concatenate(found)

    def within(self, low: Vector, high: Vector) -> Boxes:
        """The boxes that touch the box from `low` to `high`."""
        layout = self.scene.layout
        (top, left), (bottom, right) = layout.to_cell(low[0], high[2]), layout.to_cell(high[0], low[2])
        cells = Region(top, left, bottom + 1, right + 1).grown(1).clipped(self.scene.level.region)
        is_below = low[1] < self.scene.theme.wall_height
        boxes = np.concatenate([np.empty((0, 2, 3)), *(self._chunk(chunk, is_below) for chunk in cells.chunks(CHUNK))])
        return boxes[((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1)]

    def _cut_to_cell(self, boxes: Boxes, point: Vector) -> Boxes:
        """A ray from inside a box hits where it leaves it, which must not depend on how the cells were merged."""
        layout = self.scene.layout
        reach = np.array([layout.cell_size / 2, inf, layout.cell_size / 2])
        centre = layout.to_world(layout.to_cell(point[0], point[2]))
        cut = boxes.clip(centre - reach, centre + reach)
        return cut[(cut[:, 0] < cut[:, 1]).all(axis=1)]

    def _chunks_on(self, origin: Vector, direction: Vector, reach: float) -> Iterator[tuple[Cell, float]]:
        """Each chunk that the ray crosses while it is within the level's box, and how far along it leaves it."""
        level, theme = self.scene.level, self.scene.theme
        row, col = self.scene.layout.to_grid(origin[0], origin[2])
        down, across = -direction[2] / theme.cell_size or NEARLY_ZERO, direction[0] / theme.cell_size or NEARLY_ZERO
        enter, leave = 0.0, reach
        top = theme.tallest_furniture if theme.furniture else theme.wall_height
        top = max(top, theme.storey_height) if level.links.above else top
        for start, step, low, high in (
            (row, down, -GRAZE, level.height + GRAZE),
            (col, across, -GRAZE, level.width + GRAZE),
            (origin[1], direction[1] or NEARLY_ZERO, -OVERSHOOT * theme.cell_size, OVERSHOOT * top),
        ):
            near, far = sorted(((low - start) / step, (high - start) / step))
            enter, leave = max(enter, near), min(leave, far)
        if enter > leave:
            return
        chunk_row, chunk_col = floor((row + down * enter) / CHUNK), floor((col + across * enter) / CHUNK)
        while enter <= leave:
            next_row = ((chunk_row + (down > 0)) * CHUNK - row) / down
            next_col = ((chunk_col + (across > 0)) * CHUNK - col) / across
            enter = min(next_row, next_col)
            yield (chunk_row, chunk_col), enter
            if next_row < next_col:
                chunk_row += 1 if down > 0 else -1
            else:
                chunk_col += 1 if across > 0 else -1

    def _build(self, chunk: Cell, with_ceiling: bool) -> Boxes:
        """A chunk's boxes, with the ring of cells around it: a ray may graze its edge, or a door's frame reach in."""
        level, theme = self.scene.level, self.scene.theme
        region = Region.around(chunk).scaled(CHUNK).grown(1)
        ground, links, flights = floor_boxes(level, theme, region), level.links, stairways(level, theme, region)
        depth = theme.storey_height - theme.wall_height if links.below else theme.cell_size
        layers = [(wall_boxes(level, theme, region), 0.0, theme.wall_height), (ground, -depth, 0.0)]
        wells = [each for each in flights if each.flight.storey < links.number]
        layers += [(np.vstack([it.side_rails, it.end_rail]), 0.0, RAIL_HEIGHT * theme.eye_height) for it in wells]
        if with_ceiling and theme.of_role("ceiling") and not links.above:  # or else the next floor is its ceiling
            holes = np.reshape(self.scene.terrain.pits(region), (-1, 4))
            ceiling = np.vstack([ground, holes, *(each.footprint for each in wells)])
            layers.append((ceiling, theme.wall_height, CEILING_TOP * theme.wall_height))
        boxes = [_raised(*layer) for layer in layers]
        boxes += [_steps(each) for each in flights if each not in wells]
        doors = doors_in(level, region)
        for (row, col), solids in zip(doors.cells.tolist(), door_solids(doors, level, theme), strict=True):
            # An open door has only its jambs, as its lintel would stop a FirstPersonController that is taller.
            boxes.append(solids[:2] if self.scene.doors.is_open((row, col)) else solids)
        return np.concatenate([*boxes, furniture_solids(level, theme, region)])


def _raised(rectangles: NDArray[np.float64], low: float, high: float) -> Boxes:
    """Boxes between two heights, from (n, 4) rectangles on the ground."""
    return np.insert(rectangles.reshape(-1, 2, 2), 1, (low, high), axis=2)


def _steps(stairway: Stairway) -> Boxes:
    """A flight as thin boxes, each from the floor to just under the slope."""
    (box,) = stairway.footprint.reshape(-1, 2, 2)
    axis = 0 if stairway.ahead[0] else 1  # it climbs along x, or along z
    along = stairway.length - stairway.run * np.linspace(1, 0, STEPS + 1)[1:]
    edges = stairway.foot[axis] + along * stairway.ahead[axis]
    steps_xz = np.repeat(box[None], STEPS - 1, axis=0)
    steps_xz[..., axis] = np.sort(np.column_stack([edges[:-1], edges[1:]]))
    heights = np.outer(np.arange(1, STEPS) * stairway.rise / STEPS, (0, 1))
    return np.stack([steps_xz[..., 0], heights, steps_xz[..., 1]], axis=2)
