"""Batches as one table of instances, and which of them are in sight."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.things import PICKUPS
from scene3d.level.tile import count_around
from scene3d.placement.batch import Batch
from scene3d.render.detail import LevelOfDetail
from scene3d.render.halo import bounds_with_halo
from scene3d.render.horizon import Horizon
from scene3d.render.view import View
from scene3d.themes.theme import Theme

BOB = 0.015  # cells that keys and coins rise and fall
TALLER = 0.01  # cells above the highest wall, from which a piece counts as tall

Indices = NDArray[np.intp]
Seen = tuple[Indices, NDArray[np.float32]]  # some boxes, and their distances from the eye


class Boxes:
    """(6, n): centres, measured from `anchor`, and half sizes. Each belongs to a cell."""

    def __init__(self, boxes: NDArray[np.floating], cells: Indices, anchor: NDArray[np.float64]) -> None:
        self.boxes, self._cells, self._anchor = boxes.astype(np.float32, copy=False), cells, anchor
        self.is_present = np.ones(len(cells), bool)
        self._widest = float(np.hypot(boxes[3], boxes[5]).max(initial=0))
        self._highest = float((boxes[1] + boxes[4]).max(initial=0))

    def near(self, view: View, region: Region, horizon: Horizon | None) -> tuple[Indices, NDArray[np.float32]]:
        """Those of `region` that are within reach of the eye, and their boxes as seen from it."""
        eye = (view.eye - self._anchor).astype(np.float32)[:, None]
        reach = min(horizon.reach(self._highest - view.eye[1]), view.range) if horizon else view.range
        x, z = np.square(self.boxes[:3:2] - eye[::2])
        is_candidate = (x + z <= (reach + self._widest) ** 2) & self.is_present
        if not view.is_inside:  # from inside, the region is all that is in range
            rows, cols = self._cells.T
            is_candidate &= (
                (rows >= region.top) & (rows < region.bottom) & (cols >= region.left) & (cols < region.right)
            )
        (chosen,) = is_candidate.nonzero()
        boxes = self.boxes.take(chosen, axis=1)
        boxes[:3] -= eye
        return chosen, boxes


def in_sight(regions: Mapping[Boxes, Region], view: View, horizon: Horizon | None) -> dict[Boxes, Seen]:
    """Those that may be in the picture. All are tested together, as the cost is in the calls and not in the boxes."""
    near = [some.near(view, region, horizon) for some, region in regions.items()]
    chosen, boxes = (np.concatenate(parts, axis=-1) for parts in zip(*near, strict=True))
    ends = np.array(list(accumulate(len(indices) for indices, _ in near)))
    for test in (view, horizon) if horizon else (view,):
        (shown,) = test.shows(boxes).nonzero()
        chosen, boxes, ends = chosen.take(shown), boxes.take(shown, axis=1), shown.searchsorted(ends)
    distances = np.hypot(np.hypot(boxes[0], boxes[2]), boxes[1])
    spans = starmap(slice, pairwise([0, *ends.tolist()]))
    return {some: (chosen[span], distances[span]) for some, span in zip(regions, spans, strict=True)}


class Instances(Boxes):
    """Positions are measured from `anchor`."""

    def __init__(self, batches: Sequence[Batch], theme: Theme, anchor: NDArray[np.float64]) -> None:
        self.theme, self.anchor, self.batches = theme, anchor, batches
        self._outer: NDArray[np.bool_] | None = None
        self.prefabs = [batch.prefab for batch in batches]
        self.detail = LevelOfDetail(self.prefabs, theme)
        counts = [len(batch) for batch in batches]
        self.prefab_index = np.arange(len(batches)).repeat(counts)
        self.is_wall = np.array([batch.role == "wall" for batch in batches], bool).repeat(counts)
        self.cells = np.concatenate([np.empty((0, 2), np.intp), *(batch.cells for batch in batches)])
        positions = np.concatenate([np.empty((0, 3)), *(batch.positions for batch in batches)]) - anchor
        self.yaw = yaw = np.radians(np.concatenate([[], *(batch.yaw for batch in batches)]), dtype=np.float32)
        cos, sin = np.cos(yaw).round(6), np.sin(yaw).round(6)  # exact quarter turns leave no cracks between tiles
        self.rows = np.column_stack([positions.astype(np.float32), cos, sin])  # as the shader reads them

        bounds = np.array([_swept_bounds(batch, theme) for batch in batches], np.float32).reshape(-1, 2, 3)
        low, high = bounds.transpose(1, 2, 0)
        (x, y, z), (half_x, half_y, half_z) = (part.repeat(counts, axis=1) / 2 for part in (high + low, high - low))
        centres = np.array([x * cos + z * sin, y, z * cos - x * sin]) + self.rows.T[:3]
        cos, sin = np.abs(cos), np.abs(sin)
        boxes = np.array([*centres, half_x * cos + half_z * sin, half_y, half_z * cos + half_x * sin])
        super().__init__(boxes, self.cells, anchor)

    def outer(self, level: Level) -> NDArray[np.bool_]:
        """The instances that may show from outside the walls and below: those by an empty cell, and the tall ones."""
        if self._outer is None:
            region = Region(*self.cells.min(axis=0).tolist(), *(self.cells.max(axis=0) + 1).tolist()).grown(1)
            is_beside = count_around(level.window(region) == Tile.EMPTY)[tuple((self.cells - region[:2]).T)] > 0
            self._outer = is_beside | (
                self.boxes[1] + self.boxes[4] > self.theme.headroom + TALLER * self.theme.cell_size
            )
        return self._outer


def moves(batch: Batch) -> bool:
    return bool(batch.leaf or (batch.things and batch.things[0].name in PICKUPS))


def _swept_bounds(batch: Batch, theme: Theme) -> NDArray[np.float32]:
    """(2, 3) around all that a prefab covers as it swings, slides or spins."""
    bounds = bounds_with_halo(batch.prefab, theme)
    if not moves(batch):
        return bounds
    radius = np.hypot(*np.abs(bounds[:, ::2]).max(axis=0))
    reach = np.abs(batch.leaf.slide if batch.leaf else (0, BOB * theme.cell_size, 0))
    return (
        np.array([(-radius, bounds[0, 1], -radius), (radius, bounds[1, 1], radius)]) + np.outer((-1, 1), reach)
    ).astype(np.float32)
