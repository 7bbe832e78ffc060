"""The placed part of a level around the camera, and which of its instances are in sight."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement import Layout, place
from scene3d.render.detail import Detail
from scene3d.render.halo import bounds_with_halo
from scene3d.render.horizon import Occluders
from scene3d.render.view import View
from scene3d.themes.theme import Theme


class Patch:
    """One table of all the instances in a region. Positions are measured from `anchor`."""

    def __init__(self, level: Level, theme: Theme, region: Region, has_ceilings: bool) -> None:
        self._level, self.theme, self.region, self.has_ceilings = level, theme, region, has_ceilings
        self.anchor = Layout(level, theme).to_world(region[:2])
        batches = [batch for batch in place(level, theme, region) if has_ceilings or batch.role != "ceiling"]
        self._batches, self.prefabs = batches, [batch.prefab for batch in batches]
        self.detail = Detail(self.prefabs, theme)
        counts = [len(batch) for batch in batches]
        self.prefab_index = np.arange(len(batches)).repeat(counts)
        self.is_wall = np.array([batch.role == "wall" for batch in batches], bool).repeat(counts)
        self.cells = np.concatenate([np.empty((0, 2), np.intp), *(batch.cells for batch in batches)])
        positions = np.concatenate([np.empty((0, 3)), *(batch.positions for batch in batches)]) - self.anchor
        yaw = np.radians(np.concatenate([[], *(batch.yaw for batch in batches)]), dtype=np.float32)
        cos, sin = np.cos(yaw).round(6), np.sin(yaw).round(6)  # exact quarter turns leave no cracks between tiles
        self.rows = np.column_stack([positions.astype(np.float32), cos, sin])  # as the shader reads them

        bounds = np.array([bounds_with_halo(prefab, theme) for prefab in self.prefabs], np.float32).reshape(-1, 2, 3)
        low, high = bounds.transpose(1, 2, 0)
        (x, y, z), (half_x, half_y, half_z) = (part.repeat(counts, axis=1) / 2 for part in (high + low, high - low))
        centres = np.array([x * cos + z * sin, y, z * cos - x * sin]) + self.rows.T[:3]
        cos, sin = np.abs(cos), np.abs(sin)
        self._boxes = np.array([*centres, half_x * cos + half_z * sin, half_y, half_z * cos + half_x * sin])
        self._widest = float(np.hypot(half_x, half_z).max(initial=0))
        self._highest = float((centres[1] + half_y).max(initial=0))

    def in_sight(self, view: View, region: Region, culling: bool) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The instances of `region` that may be in the picture, and their distances from the eye."""
        eye = (view.eye - self.anchor).astype(np.float32)[:, None]
        horizon = self._occluders.horizon(view) if culling and view.is_inside and self._occluders else None
        reach = min(horizon.reach(self._highest - view.eye[1]), view.range) if horizon else view.range
        x, z = np.square(self._boxes[:3:2] - eye[::2])
        is_candidate = x + z <= (reach + self._widest) ** 2
        if not view.is_inside:  # from inside, the region is all that is in range
            rows, cols = self.cells.T
            is_candidate &= (
                (rows >= region.top) & (rows < region.bottom) & (cols >= region.left) & (cols < region.right)
            )
        (chosen,) = is_candidate.nonzero()
        boxes = self._boxes.take(chosen, axis=1)
        boxes[:3] -= eye
        for test in (view, horizon) if horizon else (view,):
            (shown,) = test.shows(boxes).nonzero()
            chosen, boxes = chosen.take(shown), boxes.take(shown, axis=1)
        return chosen, np.hypot(np.hypot(boxes[0], boxes[2]), boxes[1])

    @cached_property
    def _occluders(self) -> Occluders | None:
        """A panelled cell is as opaque as its core, or as the least opaque of the theme's panels."""
        panels = min((wall.cover for wall in self.theme.of_role("wall") if wall.fit == "panel"), default=0.0)
        covers = np.zeros(self.region.shape)
        for batch in self._batches:
            if batch.role in ("wall", "core") and batch.prefab.fit != "panel":
                rows, cols = (batch.cells - self.region[:2]).T
                covers[rows, cols] = max(batch.prefab.cover, panels if batch.role == "core" else 0.0)
        is_opaque = covers > self.theme.eye_height
        if not is_opaque.any():
            return None
        return Occluders(self._level, self.theme, self.region, is_opaque, float(covers[is_opaque].min()))
