"""One region of a level while it is being built, and the ways to stand a prefab on its cells."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.level.tile import EMPTY, count_around
from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.layout import Layout
from scene3d.placement.quarters import Quarters
from scene3d.placement.sides import FACING_YAW, OUTWARD, sides_with
from scene3d.placement.wishes import Wishes
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

Cells = NDArray[np.intp]  # (n, 2) row, col
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

MARGIN = 3  # cells around the region that bear on what stands in it


def shares(prefabs: Sequence[Prefab], picked: Indices, *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """Each prefab that was picked at all, with its rows of each column."""
    for index, prefab in enumerate(prefabs):
        if len(rows := np.flatnonzero(picked == index)):
            yield prefab, *(column.take(rows, axis=0) for column in columns)


class Site:
    """Its masks are for the region itself. `tiles` and all that is asked by cell reach MARGIN beyond it."""

    def __init__(self, level: Level, theme: Theme, region: Region) -> None:
        self.level, self.theme, self.region = level, theme, region
        self.layout, self.window = Layout(level, theme), region.grown(MARGIN)
        self.tiles = level.window(self.window)
        ring = self.tiles[region.grown(1).within(self.window)]
        self.is_wall, self.is_floor = ring[1:-1, 1:-1] == Tile.WALL, ring[1:-1, 1:-1] == Tile.FLOOR
        self.wall_sides, self.floor_sides = sides_with(ring == Tile.WALL), sides_with(ring == Tile.FLOOR)
        self.wishes = Wishes(level, theme, region)

    @cached_property
    def quarters(self) -> Quarters:
        return Quarters(self.level, self.theme, self.window, self.tiles)

    @cached_property
    def is_covered(self) -> Mask:
        """Where the storey above has a floor or a wall."""
        return self.near_cover(0)

    def near_cover(self, reach: int) -> Mask:
        """Where it has one within so many cells."""
        if (above := self.level.links.above) is None:
            return np.zeros(self.region.shape, bool)
        is_built = above.window(self.region.grown(reach)) != EMPTY
        for _ in range(reach):
            is_built = count_around(is_built)[1:-1, 1:-1] > 0
        return is_built

    def cells(self, mask: Mask) -> Cells:
        return np.stack(np.divmod(np.flatnonzero(mask), max(mask.shape[1], 1)), axis=1) + self.region[:2]

    def at(self, cells: Cells) -> tuple[Indices, ...]:
        """An index into this region's arrays."""
        return tuple((cells - self.region[:2]).T)

    def in_window(self, cells: Cells) -> tuple[Indices, ...]:
        return tuple((cells - self.window[:2]).T)

    def pick(self, prefabs: Sequence[Prefab], dice: Dice, cells: Cells) -> Indices:
        """By weight, among the prefabs of each cell's style or, if that has none, among those of no style."""
        styles = [prefab.style for prefab in prefabs]
        if not any(styles):
            return dice.by_weight([prefab.weight for prefab in prefabs])
        picked, numbers = np.zeros(len(cells), np.intp), self.quarters.styles[self.in_window(cells)]
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            style = next(name for name in (self.quarters.names[number], "", styles[0]) if name in styles)
            weights = [prefab.weight * (prefab.style == style) for prefab in prefabs]
            np.copyto(picked, dice.by_weight(weights), where=numbers == number)
        return picked

    def centred(self, prefab: Prefab, cells: Cells, turn: NDArray[np.float64] | None = None) -> Batch:
        turn = np.zeros(len(cells)) if turn is None else turn
        yaw = np.floor(turn * 4) * 90 if prefab.rotate == "quarter" else turn * (360 if prefab.rotate == "free" else 0)
        return Batch(prefab, cells, self.layout.to_world(cells), yaw)

    def facing(self, prefab: Prefab, cells: Cells, sides: Indices, ahead: float) -> Batch:
        """With its front to a side of each cell, and `ahead` of the cell's centre in that direction."""
        positions = self.layout.to_world(cells) + (OUTWARD * ahead).take(sides, axis=0)
        return Batch(prefab, cells, positions, FACING_YAW[sides])
