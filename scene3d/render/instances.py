"""Batches as one table, with a row and a bounding box for each instance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.things import PICKUPS
from scene3d.level.tile import count_around
from scene3d.placement.batch import Batch
from scene3d.render.box_rows import CENTRE_Y, HALF_Y, Boxes
from scene3d.render.detail import LevelOfDetail
from scene3d.render.halo import bounds_with_halo
from scene3d.render.light.scenery_heights import stands_on_a_wall
from scene3d.themes.theme import Theme

BOB = 0.015  # cells that keys and coins rise and fall
ROAD_MARGIN = 0.6  # cells; a sunken road is seen under a shut door, as far as the next cell
TALLER = 0.01  # cells above the highest wall, from which a piece counts as tall

ROW_Y, ROW_COS, ROW_SIN = 1, 3, 4  # in a row of `Instances.rows`: x, y, z, and the cosine and the sine of the yaw
ROW_BYTES = 5 * np.dtype(np.float32).itemsize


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
        self.is_aloft = np.array([stands_on_a_wall(it, theme) for it in self.prefabs], bool).repeat(counts)
        cells = np.concatenate([np.empty((0, 2), np.intp), *(batch.cells for batch in batches)])
        positions = np.concatenate([np.empty((0, 3)), *(batch.positions for batch in batches)]) - anchor
        self.yaw = yaw = np.radians(np.concatenate([[], *(batch.yaw for batch in batches)]), dtype=np.float32)
        cos, sin = np.cos(yaw).round(6), np.sin(yaw).round(6)  # exact quarter turns leave no cracks between tiles
        self.rows = np.column_stack([positions.astype(np.float32), cos, sin])  # as the shader reads them

        bounds = np.array([_swept_bounds(batch, theme) for batch in batches], np.float32).reshape(-1, 2, 3)
        low, high = bounds.transpose(1, 2, 0)  # each (3, prefabs)
        (x, y, z), (half_x, half_y, half_z) = (part.repeat(counts, axis=1) / 2 for part in (high + low, high - low))
        centres = np.array([x * cos + z * sin, y, z * cos - x * sin]) + self.rows.T[:3]
        cos, sin = np.abs(cos), np.abs(sin)
        boxes = np.array([*centres, half_x * cos + half_z * sin, half_y, half_z * cos + half_x * sin])
        super().__init__(boxes, cells)

    def outer(self, level: Level) -> NDArray[np.bool_]:
        """The instances that may show from outside the walls and below: those by an empty cell, and the tall ones."""
        if self._outer is None:
            region = Region.bounding(self.cells).grown(1)
            is_beside = count_around(level.window(region) == Tile.EMPTY)[region.at(self.cells)] > 0
            tops = self.boxes[CENTRE_Y] + self.boxes[HALF_Y]
            self._outer = is_beside | (tops > self.theme.headroom + TALLER * self.theme.cell_size)
        return self._outer


def moves(batch: Batch) -> bool:
    return bool(batch.leaf or (batch.things and batch.things[0].name in PICKUPS))


def _swept_bounds(batch: Batch, theme: Theme) -> NDArray[np.float32]:
    """(2, 3) around all that a prefab covers as it swings, slides or spins."""
    bounds = bounds_with_halo(batch.prefab, theme)
    if batch.role == "floor" and batch.prefab.structure.arms:
        return bounds + np.array([(-1, 0, -1), (1, 0, 1)], np.float32) * ROAD_MARGIN * theme.cell_size
    if not moves(batch):
        return bounds
    radius = np.hypot(*np.abs(bounds[:, ::2]).max(axis=0))
    reach = np.abs(batch.leaf.slide if batch.leaf else (0, BOB * theme.cell_size, 0))
    swept = np.array([(-radius, bounds[0, 1], -radius), (radius, bounds[1, 1], radius)])
    return (swept + np.array([-reach, reach])).astype(np.float32)
