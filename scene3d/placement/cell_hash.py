"""Random numbers as a hash of the seed, the purpose, the cell and its side.

No number depends on another, so any part of a level can be placed alone, in any order, on any platform.
"""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Cells


class CellHash:
    """Two independent numbers from 0 to 1 for each cell: `choice` picks a prefab, and `rotation` rotates it."""

    def __init__(self, seed: int, purpose: str, cells: Cells, sides: NDArray[np.intp] | int = 0) -> None:
        key = int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest(), "little")
        rows, cols = cells[:, 0].astype(np.int64), cells[:, 1]
        counters = (rows << 32) | (cols << 2) | sides  # one number for each side of each cell
        bits = _splitmix64(counters.view(np.uint64), key)
        self.choice: NDArray[np.float64] = (bits >> np.uint64(32)) / 2.0**32  # the high half
        self.rotation: NDArray[np.float64] = bits.astype(np.uint32) / 2.0**32  # the low half

    def by_weight(self, weights: Sequence[float]) -> NDArray[np.intp]:
        """An index into `weights` for each cell."""
        bounds = np.cumsum(weights)
        return np.searchsorted(bounds / bounds[-1], self.choice, side="right")

    def by_chance(self, chances: Sequence[float], density: NDArray[np.float64] | float = 1.0) -> NDArray[np.intp]:
        """An index into `chances` for each cell, or `len(chances)` for a cell that gets none.

        Each cell's chances are multiplied by its `density`.
        """
        bounds = np.cumsum(chances)
        return np.searchsorted(bounds, self.choice * np.maximum(bounds[-1], 1 / density), side="right")


def _splitmix64(counters: NDArray[np.uint64], key: int) -> NDArray[np.uint64]:
    bits = counters * np.uint64(0x9E3779B97F4A7C15) + np.uint64(key)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
