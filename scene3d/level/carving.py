"""How a generator made a level."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import FLOOR, Tile


class Carving(NamedTuple):
    order: NDArray[np.int32]  # indices into the flattened grid: half the memory of rows and columns
    before: Tile
    removed_walls: int  # this many entries at the end of `order`

    def changed(self, tiles: Mapping[int, int]) -> "Carving":
        """As if these indices had been given these tiles."""
        dug = np.array([index for index, tile in tiles.items() if tile == FLOOR], np.int32)
        parts = np.split(self.order, [len(self.order) - self.removed_walls])
        carved, removed = (part[~np.isin(part, list(tiles))] for part in parts)
        return Carving(np.concatenate([carved, dug, removed]), self.before, len(removed))
