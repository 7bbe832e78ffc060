"""Panelled walls without the cores behind them, as a diorama and a scale model show them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from scene3d.level import Level, Region, Tile
from scene3d.placement import Batch, Layout
from scene3d.render.contents import cells_ahead, only
from scene3d.render.cut_edges import STUB_SHADE, depth_of, wall_material
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Shape, X, Z
from scene3d.themes.fitting.solids import FRONT, SIDES, UP, box
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# In cells.
AHEAD = 0.75  # from a wall's face, of any thickness, into the cell that it looks at
CLEARANCE = 0.002
UNDER_A_BEND = 0.55  # from the middle of its cell
ROUND_A_CELL = (-1, 0), (0, 1), (1, 0), (0, -1)  # ahead and aside: to the north, east, south and west of a prefab

_, EAST_FACE, _, WEST_FACE = SIDES
FLATTENED = 0.2  # of its depth
CLOSED_BACK = 0.7  # of the rays that meet its front: a panel that stops so many from behind has a back


def has_thin_walls(theme: Theme) -> bool:
    """Whether its panels can be shown without their cores. A core that carries scenery stays."""
    return theme.of_role("wall")[0].structure.fit == "panel" and not theme.of_role("scenery")


def is_a_panel(prefab: Prefab) -> bool:
    return prefab.structure.fit == "panel" and prefab.role in ("wall", "window")


class ThinWalls:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._level, self._theme, self._layout = level, theme, Layout(level, theme)
        inner_pillars = [pillar for pillar in theme.of_role("pillar") if pillar.structure.corners != "outer"]
        self._is_rounded = bool(inner_pillars) and all(pillar.structure.fit == "bend" for pillar in inner_pillars)
        self._made: dict[tuple[Prefab, int], Prefab] = {}

    def finished(self, batches: list[Batch], region: Region) -> list[Batch]:
        """So that those of this region can be seen from behind. Panels end where a bend takes over."""
        return [part for batch in batches for part in self._finished(batch, region.grown(2)) if len(part)]

    def with_round_floors(self, batches: list[Batch], region: Region) -> list[Batch]:
        """Without the corners of floors that would stick out behind a bend."""
        if not self._is_rounded:
            return batches
        window = region.grown(2)
        is_wall, rounded = self._level.window(window) == Tile.WALL, []
        for floors in (batch for batch in batches if batch.role == "floor"):
            walls = [is_wall[window.at(cells_ahead(floors, self._layout, *step))] for step in ROUND_A_CELL]
            corners = sum((walls[n] & walls[(n + 1) % 4]).astype(int) << n for n in range(4))
            rounded += [
                only(replace(floors, prefab=self._floor(floors.prefab, bits)), corners == bits)
                for bits in np.unique(corners).tolist()
            ]
        return [batch for batch in batches if batch.role != "floor"] + rounded

    def _floor(self, floor: Prefab, corners: int) -> Prefab:
        """Bit n of `corners` stands for the one between side n and the next, in the tile's own space."""
        if (floor, corners) not in self._made:
            shape, limit = Shape(floor.meshes), UNDER_A_BEND * self._theme.cell_size
            for yaw in (45 + 90 * n for n in range(4) if corners >> n & 1):
                shape = sliced(shape.rotated(-yaw), Z, limit, -1).rotated(yaw)
            self._made[floor, corners] = replace(floor, meshes=shape.meshes) if corners and shape.meshes else floor
        return self._made[floor, corners]

    def _finished(self, batch: Batch, window: Region) -> Iterator[Batch]:
        if batch.prefab.structure.fit == "bend":
            yield replace(batch, prefab=self._prefab(batch.prefab, 0))
        elif not is_a_panel(batch.prefab):
            yield batch
        else:
            is_bent = self._level.window(window) == Tile.WALL if self._is_rounded else np.zeros(window.shape, bool)
            left, right = (is_bent[window.at(cells_ahead(batch, self._layout, AHEAD, aside))] for aside in (-1, 1))
            for half, is_cut_so in (0, ~left & ~right), (1, left & ~right), (-1, right & ~left):
                if is_cut_so.any():
                    yield only(replace(batch, prefab=self._prefab(batch.prefab, half)), is_cut_so)

    def _prefab(self, prefab: Prefab, half: int) -> Prefab:
        """Of a panel, `half` is -1 for its left half, 1 for its right half, and 0 for all of it."""
        if (prefab, half) not in self._made:
            shape = self._without_its_lid(prefab) if prefab.structure.fit == "bend" else self._with_a_back(prefab)
            meshes = (sliced(shape, X, 0, half) if half else shape).meshes or shape.meshes
            self._made[prefab, half] = prefab if meshes == prefab.meshes else replace(prefab, meshes=meshes)
        return self._made[prefab, half]

    def _without_its_lid(self, bend: Prefab) -> Shape:
        """That is of the core's material, and covers the corner behind it."""
        of_cores = [
            mesh.material
            for core in self._theme.of_role("core")
            if core.structure.fit == "block"
            for mesh in core.meshes
        ]
        return Shape(tuple(mesh for mesh in bend.meshes if mesh.material not in of_cores))

    def _with_a_back(self, panel: Prefab) -> Shape:
        """One that was modelled from one side only gets a slab, with a flattened copy of its front on that."""
        shape, cell, top = Shape(panel.meshes), self._theme.cell_size, panel.structure.cover or self._theme.wall_height
        columns, rows = spread(-cell / 2, cell / 2), spread(0, top)
        front, back = (cast(hiding(shape, Z, side), Z, side, columns, rows) for side in (-1, 1))
        if share_hit(back) >= CLOSED_BACK * share_hit(front):
            return shape
        # The slabs of all panels are alike, so that a wall has one outline.
        plain, face = self._theme.of_role("wall")[0], -panel.structure.inset
        behind = face + max(depth_of(wall) for wall in self._theme.prefabs if is_a_panel(wall))
        leans_to = face + plain.structure.inset + plain.bounds[0, Z]
        material, far_corner = wall_material(self._theme, STUB_SHADE), (cell / 2, top, behind)
        slab = box((-cell / 2, 0, face), far_corner, material, [side for side in SIDES if side != FRONT])
        lid = box((-cell / 2, 0, leans_to), far_corner, material, [UP])
        bands = zip(
            pairwise(np.linspace(0, top, len(rows) + 1)), np.nan_to_num(front, nan=face).max(axis=1), strict=True
        )
        ends = [
            box((-cell / 2, low, z), (cell / 2, high, face), material, [EAST_FACE, WEST_FACE])
            for (low, high), z in bands
            if z < face
        ]
        copy = shape.rotated(180).scaled((1, 1, FLATTENED))
        return shape.joined(slab, lid, *ends, copy.moved((0, 0, behind + CLEARANCE * cell - copy.bounds[0, Z])))
