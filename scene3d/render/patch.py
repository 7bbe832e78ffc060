"""The placed part of a level around the camera, and which of its instances are in sight."""

from collections import defaultdict
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region, Thing
from scene3d.level.things import PICKUPS
from scene3d.placement.batch import Batch, turned_by
from scene3d.render.contents import Contents
from scene3d.render.detail import Detail
from scene3d.render.halo import bounds_with_halo
from scene3d.render.horizon import Occluders
from scene3d.render.view import View
from scene3d.scene.doors import Door
from scene3d.scene.scene import Scene
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

SPIN = 1.8  # radians a second, of keys and coins
BOB = 0.015  # cells


class Patch:
    """One table of all the instances in a region. Positions are measured from `anchor`."""

    def __init__(self, scene: Scene, contents: Contents, region: Region, has_ceilings: bool) -> None:
        theme = scene.theme
        self._scene, self.theme, self.region, self.has_ceilings = scene, theme, region, has_ceilings
        self.anchor = scene.layout.to_world(region[:2])
        batches = contents.fixed(region) + contents.furniture(region)
        batches = [batch for batch in batches if has_ceilings or batch.role != "ceiling"]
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

        bounds = np.array([_swept_bounds(batch, theme) for batch in batches], np.float32).reshape(-1, 2, 3)
        low, high = bounds.transpose(1, 2, 0)
        (x, y, z), (half_x, half_y, half_z) = (part.repeat(counts, axis=1) / 2 for part in (high + low, high - low))
        centres = np.array([x * cos + z * sin, y, z * cos - x * sin]) + self.rows.T[:3]
        cos, sin = np.abs(cos), np.abs(sin)
        self._boxes = np.array([*centres, half_x * cos + half_z * sin, half_y, half_z * cos + half_x * sin])
        self._widest = float(np.hypot(half_x, half_z).max(initial=0))
        self._highest = float((centres[1] + half_y).max(initial=0))

        self._is_there = np.ones(len(self.rows), bool)
        self._leaves: dict[Cell, list[tuple[int, Batch, int]]] = defaultdict(list)  # its row, and its place in a batch
        self._pickups: dict[Thing, list[int]] = defaultdict(list)
        for batch, first in zip(batches, accumulate([0, *counts]), strict=False):
            for number, thing in enumerate(batch.things):
                if batch.leaf:
                    self._leaves[thing.cell].append((first + number, batch, number))
                elif thing.name in PICKUPS:
                    self._pickups[thing].append(first + number)
        self._spinning = np.array([row for rows in self._pickups.values() for row in rows], np.intp)
        self._resting = yaw[self._spinning], self.rows[self._spinning, 1]
        for cell in self._leaves.keys() & scene.doors.known.keys():
            self.pose(scene.doors.known[cell])
        for thing in scene.taken & self._pickups.keys():
            self.hide(thing)

    def pose(self, door: Door) -> None:
        share = 1 - (1 - door.openness) ** 2  # quick at first, as the player does not wait
        for row, batch, number in self._leaves.get(door.cell, ()):
            assert batch.leaf is not None
            yaw = batch.yaw[number]
            through = door.in_own_axes(*turned_by((0, 0, 1), yaw)[::2])[1]  # whether the frame's +z is north or east
            angle = np.radians(yaw + batch.leaf.swing * share * door.swing * through)
            position = batch.positions[number] - self.anchor + turned_by(batch.leaf.slide, yaw) * share
            self.rows[row] = *position, np.cos(angle), np.sin(angle)
        if self._leaves and self._occluders:
            self._occluders.set_door(door.cell, door.is_shut)

    def hide(self, thing: Thing) -> None:
        self._is_there[self._pickups.get(thing, [])] = False

    def spin(self, time: float) -> None:
        """Keys and coins turn and bob."""
        if len(self._spinning):
            yaw, height = self._resting
            angle, rise = yaw + SPIN * time, BOB * self.theme.cell_size * np.sin(2 * time)
            self.rows[self._spinning, 1], self.rows[self._spinning, 3:] = (
                height + rise,
                np.c_[np.cos(angle), np.sin(angle)],
            )

    def in_sight(self, view: View, region: Region, culling: bool) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The instances of `region` that may be in the picture, and their distances from the eye."""
        eye = (view.eye - self.anchor).astype(np.float32)[:, None]
        horizon = self._occluders.horizon(view) if culling and view.is_inside and self._occluders else None
        reach = min(horizon.reach(self._highest - view.eye[1]), view.range) if horizon else view.range
        x, z = np.square(self._boxes[:3:2] - eye[::2])
        is_candidate = (x + z <= (reach + self._widest) ** 2) & self._is_there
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
        """A panelled cell is as opaque as its core."""
        covers = np.zeros(self.region.shape)
        for batch in self._batches:
            if ROLES[batch.role].occludes and batch.prefab.fit != "panel":
                covers[tuple((batch.cells - self.region[:2]).T)] = batch.prefab.cover
        is_opaque = covers > self.theme.eye_height
        if not is_opaque.any():
            return None
        return Occluders(self._scene, self.region, is_opaque, float(covers[is_opaque].min()))


def _swept_bounds(batch: Batch, theme: Theme) -> NDArray[np.float32]:
    """(2, 3) around all that a prefab covers as it swings, slides or spins."""
    bounds = bounds_with_halo(batch.prefab, theme)
    if not batch.leaf and not (batch.things and batch.things[0].name in PICKUPS):
        return bounds
    radius = np.hypot(*np.abs(bounds[:, ::2]).max(axis=0))
    reach = np.abs(batch.leaf.slide if batch.leaf else (0, BOB * theme.cell_size, 0))
    return (
        np.array([(-radius, bounds[0, 1], -radius), (radius, bounds[1, 1], radius)]) + np.outer((-1, 1), reach)
    ).astype(np.float32)
