"""The placed part of a level around the camera, and which of its instances are in sight."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.placement import Layout, place
from scene3d.render.halo import bounds_with_halo
from scene3d.render.horizon import Horizon, Occluders
from scene3d.render.view import View
from scene3d.themes.theme import Theme


class Patch:
    """One table of all the instances in a region. Positions are measured from `anchor`."""

    def __init__(self, level: Level, theme: Theme, region: Region) -> None:
        self.region, self._level, self.theme = region, level, theme
        self.anchor = Layout(level, theme).to_world(region[:2])
        self._batches = batches = place(level, theme, region)
        self.prefabs = [batch.prefab for batch in batches]
        counts = [len(batch) for batch in batches]
        self.prefab_index = np.arange(len(batches)).repeat(counts)
        self.is_ceiling = np.array([batch.role == "ceiling" for batch in batches], bool).repeat(counts)
        self.is_wall = np.array([batch.role == "wall" for batch in batches], bool).repeat(counts)
        self.cells = np.concatenate([np.empty((0, 2), np.intp), *(batch.cells for batch in batches)])
        positions = np.concatenate([np.empty((0, 3)), *(batch.positions for batch in batches)]) - self.anchor
        yaw = np.radians(np.concatenate([[], *(batch.yaw for batch in batches)]), dtype=np.float32)
        cos, sin = np.cos(yaw).round(6), np.sin(yaw).round(6)  # exact quarter turns leave no cracks between tiles
        self.rows = np.column_stack([positions.astype(np.float32), cos, sin])  # as the shader reads them

        low, high = (
            np.array([bounds_with_halo(prefab, theme) for prefab in self.prefabs], np.float32)
            .reshape(-1, 2, 3)
            .transpose(1, 2, 0)
        )
        (x, y, z), (half_x, half_y, half_z) = (part.repeat(counts, axis=1) / 2 for part in (high + low, high - low))
        self._centres = np.array([x * cos + z * sin, y, z * cos - x * sin]) + self.rows.T[:3]
        cos, sin = np.abs(cos), np.abs(sin)
        self._halves = np.array([half_x * cos + half_z * sin, half_y, half_z * cos + half_x * sin])
        self._radii = np.hypot(half_x, half_z)
        self._tops = self._centres[1] + half_y

    def in_sight(self, view: View, region: Region, culling: bool) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The instances of `region` that may be in the picture, and their distances from the eye."""
        eye = (view.eye - self.anchor).astype(np.float32)
        horizon = self._horizon(view) if culling else None
        reach = view.range
        if horizon:
            reach = np.minimum(horizon.farthest * horizon.stretch(self._tops - eye[1]), reach)
        x, z = self._centres[0] - eye[0], self._centres[2] - eye[2]
        chosen = np.flatnonzero(x * x + z * z <= (reach + self._radii) ** 2)

        planes = view.planes(self.anchor).astype(np.float32)
        centres, halves = self._centres.take(chosen, axis=1), self._halves.take(chosen, axis=1)
        shown = (planes[:, :3] @ centres + np.abs(planes[:, :3]) @ halves + planes[:, 3:] >= 0).all(axis=0)
        rows, cols = self.cells.take(chosen, axis=0).T
        shown &= (rows >= region.top) & (rows < region.bottom) & (cols >= region.left) & (cols < region.right)
        chosen, offsets = chosen[shown], centres.compress(shown, axis=1) - eye[:, None]
        if horizon and len(chosen):
            shown = horizon.shows(offsets, halves.compress(shown, axis=1))
            chosen, offsets = chosen[shown], offsets.compress(shown, axis=1)
        return chosen, np.sqrt((offsets * offsets).sum(axis=0))

    def _horizon(self, view: View) -> Horizon | None:
        if not view.is_inside or not self.region.contains(view.around(view.range)):
            return None
        if self._occluders is None or view.eye[1] >= self._occluders.height:
            return None
        return self._occluders.horizon(view.eye, view.near_distance, view.range)

    @cached_property
    def _occluders(self) -> Occluders | None:
        """A panelled cell is as opaque as its core, or as the least opaque of the theme's panels."""
        panels = min((wall.cover for wall in self.theme.of_role("wall") if wall.fit == "panel"), default=0.0)
        covers = np.zeros(self.region.shape)
        for batch in self._batches:
            if batch.role == "core" or (batch.role == "wall" and batch.prefab.fit != "panel"):
                rows, cols = (batch.cells - self.region[:2]).T
                covers[rows, cols] = max(batch.prefab.cover, panels if batch.role == "core" else 0.0)
        is_opaque = covers > self.theme.eye_height
        if not is_opaque.any():
            return None
        return Occluders(self._level, self.theme, self.region, is_opaque, covers[is_opaque].min())
