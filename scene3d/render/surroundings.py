"""The placed part of a level around the camera, with its doors and pickups as they are now."""

from collections import defaultdict
from functools import cached_property
from itertools import accumulate
from math import sin

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.level import Cell, Region, Thing
from scene3d.level.things import PICKUPS
from scene3d.placement.batch import Batch
from scene3d.render.box_rows import Boxes
from scene3d.render.columns import columns_in
from scene3d.render.contents import Contents
from scene3d.render.cores import hidden_boxes
from scene3d.render.furniture import Furniture
from scene3d.render.horizon import Horizon
from scene3d.render.instances import BOB, ROW_COS, ROW_SIN, ROW_Y, Instances
from scene3d.render.light.open_ground import open_ground
from scene3d.render.occluders import Occluders, fills_cell
from scene3d.render.shadows.casters import Casters
from scene3d.render.skyline import Skyline
from scene3d.render.spare_time import Steps
from scene3d.render.view import View
from scene3d.scene.doors import Door
from scene3d.scene.scene import Scene

SPIN, BOB_SPEED = 1.8, 2  # radians a second, of keys and coins
AT_REST = 0.4  # radians; along the grid they would be seen edge-on from two doors in four
LOW_WALL_QUANTILE = 0.3  # walls below it count as gaps, since the horizon has the height of its lowest wall
HEAVY_WALL = 400  # triangles; lighter ones are drawn in less time than the skyline takes
BELOW_THE_COPING = 0.92  # of a freestanding wall's height


class Surroundings(Instances):
    """All that is fixed in a region, and the furniture that has been seen there."""

    def __init__(self, scene: Scene, contents: Contents, region: Region, has_ceilings: bool) -> None:
        self._scene, self.region, self.has_ceilings = scene, region, has_ceilings
        batches = [batch for batch in contents.cache_fixed(region) if has_ceilings or batch.role != "ceiling"]
        super().__init__(batches, scene.theme, scene.layout.to_world(region[:2]))
        self.casters = Casters(self, contents.theme)
        is_covered = has_ceilings and bool(scene.theme.of_role("ceiling"))
        self.furniture = Furniture(contents, region, self.anchor, is_covered) if contents.is_furnished else None

        # For each leaf of a door: its row here, its batch, and its number in that. For each pickup: its rows.
        self._leaves: dict[Cell, list[tuple[int, Batch, int]]] = defaultdict(list)
        self._pickups: dict[Thing, list[int]] = defaultdict(list)
        for batch, first in zip(batches, accumulate([0, *map(len, batches)]), strict=False):
            for number, thing in enumerate(batch.things):
                if batch.leaf:
                    self._leaves[thing.cell].append((first + number, batch, number))
                elif thing.name in PICKUPS:
                    self._pickups[thing].append(first + number)
        self._spinning = np.array([row for rows in self._pickups.values() for row in rows], np.intp)
        self._resting = self.yaw[self._spinning], self.rows[self._spinning, ROW_Y]
        self.catch_up()

    @property
    def tables(self) -> list[Instances]:
        return [self, self.furniture.table] if self.furniture else [self]

    @property
    def all_casters(self) -> list[Casters]:
        return [self.casters, self.furniture.casters] if self.furniture else [self.casters]

    @property
    def all_boxes(self) -> list[Boxes]:
        """Those of its tables, of its shadows, and of the blocks of furniture that it has not fetched yet."""
        missing = [self.furniture.missing] if self.furniture else []
        return [*self.tables, *self.all_casters, *missing]

    def prepare(self) -> Steps:
        """Works out what its first frame would have to."""
        yield None
        _ = self.is_lean
        yield None
        _ = self._occluders
        yield None
        if self._needs_a_skyline:
            columns_in(self.tables)
        yield None

    def catch_up(self) -> None:
        """With the doors that were moved and the things that were taken."""
        known = self._scene.doors.known
        for cell in self._leaves.keys() & known.keys():
            self.pose(known[cell])
        for thing in self._scene.taken & self._pickups.keys():
            self.hide(thing)

    def pose(self, door: Door) -> None:
        share = 1 - (1 - door.openness) ** 2  # quick at first, as the player does not wait
        for row, batch, number in self._leaves.get(door.cell, ()):
            assert batch.leaf is not None
            yaw = batch.yaw[number]
            angle = np.radians(yaw + batch.leaf.swing * share * door.swing_of(yaw))
            position = batch.positions[number] - self.anchor + rotated_points(batch.leaf.slide, yaw) * share
            self.rows[row] = *position, np.cos(angle), np.sin(angle)

    def hide(self, thing: Thing) -> None:
        self.is_present[self._pickups.get(thing, [])] = False

    def spin(self, time: float) -> None:
        """Keys and coins spin and bob."""
        if len(self._spinning):
            yaw, height = self._resting
            angle, rise = yaw + AT_REST + SPIN * time, BOB * self.theme.cell_size * sin(BOB_SPEED * time)
            self.rows[self._spinning, ROW_Y] = height + rise
            self.rows[self._spinning, ROW_COS], self.rows[self._spinning, ROW_SIN] = np.cos(angle), np.sin(angle)

    def horizon(self, view: View) -> Horizon | None:
        return self._occluders.horizon(view) if view.is_inside and self._occluders else None

    def skyline(self, view: View) -> Skyline | None:
        """Among houses, on the camera's own storey. Between cliffs or ramparts it hides too little to pay."""
        is_own_storey = view.context.through is None and not view.context.is_from_outside
        if not (view.is_inside and is_own_storey and self._needs_a_skyline):
            return None
        columns = columns_in(self.tables)
        return Skyline(columns, self.anchor, view) if columns.cores.size else None

    @cached_property
    def _needs_a_skyline(self) -> bool:
        has_heavy_walls = any(wall.triangle_count > HEAVY_WALL for wall in self.theme.of_role("wall"))
        return self.theme.has_ridged_roofs or (self.theme.has_houses and has_heavy_walls)

    @cached_property
    def is_lean(self) -> NDArray[np.bool_]:
        """The instances that may be drawn in their lean form: cores that are covered, and floors in the open."""
        is_floor = np.array([prefab.role == "floor" for prefab in self.prefabs], bool)[self.prefab_index]
        is_in_the_open = open_ground(self._scene.level, self.theme, self.region)[self.region.at(self.cells)]
        return hidden_boxes(self.batches, self.region, self.theme.cell_size) | (is_floor & is_in_the_open)

    @cached_property
    def _occluders(self) -> Occluders | None:
        covers = np.zeros(self.region.shape)
        for batch in self.batches:
            if fills_cell(batch):
                covers[self.region.at(batch.cells)] = batch.prefab.structure.cover
        is_opaque = covers > self.theme.eye_height
        heights = [float(np.quantile(covers[is_opaque], LOW_WALL_QUANTILE, method="lower"))] if is_opaque.any() else []
        is_opaque &= covers >= min(heights, default=0)
        if any(batch.prefab.structure.is_freestanding for batch in self.batches):
            heights.append(BELOW_THE_COPING * self.theme.wall_height)
        return Occluders(self._scene, self.batches, self.region, is_opaque, min(heights)) if heights else None
