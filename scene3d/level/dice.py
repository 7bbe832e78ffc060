"""The random state that `kernel.roll` draws from."""

import os

import numpy as np
from numpy.typing import NDArray

CERTAIN = 1 << 30  # kernels take a chance as so many in CERTAIN: `roll(dice, CERTAIN) < odds`


def make_dice(seed: int) -> NDArray[np.int64]:
    """Dice that roll the same numbers for the same seed, and unrelated ones for neighbouring seeds."""
    state = seed + 0x9E3779B97F4A7C15
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's mixing
        state = (state ^ state >> 30) * multiplier % 2**64
    return np.array([(state ^ state >> 31) % 2**62 + 1], np.int64)


def draw_seed() -> int:
    """A fresh seed that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


def odds(chance: float) -> int:
    return round(chance * CERTAIN)
