"""One region of a level while it is being placed, and the ways to stand a prefab on its cells."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import EMPTY, Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.layout import Layout
from scene3d.placement.overrides import Overrides
from scene3d.placement.sides import ALL_SIDES, FACING_YAW, INNER, OUTWARD, STEPS, dilated, sides_with
from scene3d.placement.style_map import StyleMap
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

Indices = NDArray[np.intp]

HERE = np.zeros(2, np.intp)  # as a step
MARGIN = 3  # cells around the region that bear on what stands in it


def split_by_prefab(prefabs: Sequence[Prefab], picked: Indices, *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """`picked` has an index into `prefabs` for each row. Yields each prefab in use, with its rows of each column."""
    for index, prefab in enumerate(prefabs):
        if len(rows := np.flatnonzero(picked == index)):
            yield prefab, *(column.take(rows, axis=0) for column in columns)


class Patch:
    """Its masks cover the region itself. `tiles` and the style map cover `window`, which is MARGIN cells larger."""

    def __init__(self, level: Level, theme: Theme, region: Region) -> None:
        self.level, self.theme, self.region = level, theme, region
        self.layout = Layout(level, theme)
        self.window = region.grown(MARGIN)
        self.tiles = level.window(self.window)
        ring = self.with_ring(self.tiles)
        self.is_wall, self.is_floor = ring[INNER] == Tile.WALL, ring[INNER] == Tile.FLOOR
        self.wall_sides, self.floor_sides = sides_with(ring == Tile.WALL), sides_with(ring == Tile.FLOOR)
        self.empty_sides = ALL_SIDES & ~(self.floor_sides | self.wall_sides)
        self.overrides = Overrides(level, theme, region)

    @cached_property
    def style_map(self) -> StyleMap:
        return StyleMap(self.level, self.theme, self.window, self.tiles)

    @cached_property
    def corners(self) -> NDArray[np.uint8]:
        """For each cell, a bit for each corner where two faces meet. Corner n lies between side n and the next."""
        return self._corners_at(HERE)

    def is_behind_a_corner(self, step: Indices) -> Mask:
        """For each cell, whether the one a step away is a wall behind an inner corner."""
        floor_sides = sum(self._has_floor_at(step + STEPS[side]).astype(np.uint8) << side for side in range(4))
        corners = self._corners_at(step) if step.any() else self.corners
        return ((corners & ~floor_sides) > 0) & ~self._has_floor_at(step)

    def _corners_at(self, step: Indices) -> NDArray[np.uint8]:
        bits = np.zeros(self.region.shape, np.uint8)
        for corner in range(4):
            first, second = STEPS[corner], STEPS[(corner + 1) % 4]
            across, on_first, on_second = map(self._has_floor_at, step + np.array([first + second, first, second]))
            # With floor across the corner, it juts out if both sides have floor, and is a room's corner if neither has.
            bits |= (across & (on_first == on_second)).astype(np.uint8) << corner
        return bits

    def _has_floor_at(self, step: Indices) -> Mask:
        """For each cell of the region, whether there is floor one such step away."""
        top, left, bottom, right = self.region
        row, col = np.subtract(step, self.window[:2]).tolist()
        return self.tiles[top + row : bottom + row, left + col : right + col] == Tile.FLOOR

    @cached_property
    def is_covered(self) -> Mask:
        """Where the storey above has a floor or a wall."""
        return self.near_cover(0)

    def near_cover(self, reach: int) -> Mask:
        """Where the storey above has a floor or a wall within so many cells."""
        if (above := self.level.links.above) is None:
            return np.zeros(self.region.shape, bool)
        return dilated(above.window(self.region.grown(reach)) != EMPTY, reach)

    def with_ring(self, values: NDArray[Any]) -> NDArray[Any]:
        """Of an array for the window: the region, and one ring of cells around it."""
        return values[self.region.grown(1).within(self.window)]

    def cells(self, mask: Mask) -> Cells:
        """Those that are set in a mask of the region, as cells of the level."""
        return np.stack(np.divmod(np.flatnonzero(mask), max(mask.shape[1], 1)), axis=1) + self.region[:2]

    def at(self, cells: Cells) -> tuple[Indices, ...]:
        """An index into this region's arrays."""
        return tuple((cells - self.region[:2]).T)

    def in_window(self, cells: Cells) -> tuple[Indices, ...]:
        """An index into the arrays for the window."""
        return tuple((cells - self.window[:2]).T)

    def pick(self, prefabs: Sequence[Prefab], hashes: CellHash, cells: Cells) -> Indices:
        """An index into `prefabs` for each cell, by weight among those of the cell's style, or else of no style."""
        styles = [prefab.style for prefab in prefabs]
        if not any(styles):
            return hashes.by_weight([prefab.weight for prefab in prefabs])
        picked = np.zeros(len(cells), np.intp)
        is_of_a_yard = prefabs[0].role == "floor" or prefabs[0].structure.is_freestanding
        by_cell = self.style_map.yard_styles if is_of_a_yard else self.style_map.styles
        numbers = by_cell[self.in_window(cells)]
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            style = next(name for name in (self.style_map.names[number], "", styles[0]) if name in styles)
            weights = [prefab.weight if prefab.style == style else 0 for prefab in prefabs]
            np.copyto(picked, hashes.by_weight(weights), where=numbers == number)
        return picked

    def centred(self, prefab: Prefab, cells: Cells, rotation: NDArray[np.float64] | None = None) -> Batch:
        """In the middle of each cell. `rotation` is from 0 to 1, and is used as the prefab's `rotate` allows."""
        if rotation is not None and prefab.rotate == "quarter":
            yaw = np.floor(rotation * 4) * 90
        elif rotation is not None and prefab.rotate == "free":
            yaw = rotation * 360
        else:
            yaw = np.zeros(len(cells))
        return Batch(prefab, cells, self.layout.to_world(cells), yaw)

    def facing(self, prefab: Prefab, cells: Cells, sides: Indices, ahead: float) -> Batch:
        """With its front to a side of each cell, and `ahead` of the cell's centre in that direction."""
        positions = self.layout.to_world(cells) + (OUTWARD * ahead).take(sides, axis=0)
        return Batch(prefab, cells, positions, FACING_YAW[sides])
