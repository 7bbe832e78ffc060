"""The random number generator. A seed gives the same numbers on every platform, in plain Python and in a kernel.

Its state, called `rng`, is an array of one number, so that a kernel can update it in place.
"""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

CERTAIN = 1 << 30  # the `threshold` of a chance of 1

_MULTIPLIER = 2_083_801_278
_LOW_32_BITS = 0xFFFFFFFF


def make_rng(seed: int) -> NDArray[np.int64]:
    """The first state for a seed. SplitMix64 hashes it, so that neighbouring seeds give unrelated numbers."""
    state = seed + 0x9E3779B97F4A7C15
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        state = (state ^ (state >> 30)) * multiplier % 2**64
    return np.array([(state ^ (state >> 31)) % 2**62 + 1], np.int64)


def random_below(rng: NDArray[Any], limit: int) -> int:
    """A number from 0 to `limit` - 1, for a limit of up to 2**31.

    This is a multiply-with-carry generator. Nothing in it exceeds 63 bits, so plain and compiled integers agree.
    """
    rng[0] = _MULTIPLIER * (rng[0] & _LOW_32_BITS) + (rng[0] >> 32)
    return ((rng[0] & _LOW_32_BITS) * limit) >> 32


def threshold(chance: float) -> int:
    """Kernels take only integers: `random_below(rng, CERTAIN) < threshold(chance)` is true with that chance."""
    return round(chance * CERTAIN)


def draw_seed() -> int:
    """A fresh seed that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000
