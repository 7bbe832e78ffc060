"""Chance as a hash of the seed, the cell, the purpose and the face.

No draw depends on another, so any part of a level can be placed alone, in any order, on any platform.
"""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

_HALF = 2.0**32


class Dice:
    """Two independent numbers from 0 to 1 for each cell: `choice` picks a prefab, and `turn` rotates it."""

    def __init__(self, seed: int, purpose: str, cells: NDArray[np.intp], faces: NDArray[np.intp] | int = 0) -> None:
        key = int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest(), "little")
        places = cells[:, 0].astype(np.int64) << 32 | cells[:, 1] << 2 | faces
        bits = places.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(key)
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):  # SplitMix64's finaliser
            bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
        bits ^= bits >> np.uint64(31)
        self.choice: NDArray[np.float64] = (bits >> np.uint64(32)) / _HALF
        self.turn: NDArray[np.float64] = bits.astype(np.uint32) / _HALF

    def by_weight(self, weights: Sequence[float]) -> NDArray[np.intp]:
        """An index into `weights` for each cell."""
        bounds = np.cumsum(weights)
        return np.searchsorted(bounds / bounds[-1], self.choice, side="right")

    def by_chance(self, chances: Sequence[float]) -> NDArray[np.intp]:
        """An index into `chances` for each cell, or one past the end where none comes up."""
        bounds = np.cumsum(chances)
        return np.searchsorted(bounds / max(bounds[-1], 1.0), self.choice, side="right")
