"""The record of how a generator dug a level, which the replay shows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import FLOOR, Tile


class Carving(NamedTuple):
    order: NDArray[np.int32]  # the cells as they were dug, as flat indices: half the memory of rows and columns
    before: Tile  # what every cell was at first
    removed_walls: int  # the last so many entries of `order` are lone walls that were removed at the end

    @property
    def removed(self) -> NDArray[np.int32]:
        return self.order[len(self.order) - self.removed_walls :]

    def changed(self, tiles: Mapping[int, int]) -> "Carving":
        """The record as if the generator had left these tiles, which are given by flat index."""
        dug = np.array([index for index, tile in tiles.items() if tile == FLOOR], np.int32)
        parts = np.split(self.order, [len(self.order) - self.removed_walls])
        carved, removed = (part[~np.isin(part, list(tiles))] for part in parts)
        return Carving(np.concatenate([carved, dug, removed]), self.before, len(removed))
