"""A mask as one long integer with a bit for each cell. A shift then moves all of its cells at once."""

import numpy as np

from scene3d.level.tile import Mask


def to_bits(mask: Mask) -> int:
    """The first cell in reading order is the lowest bit."""
    return int.from_bytes(np.packbits(mask, bitorder="little").data, "little")


def from_bits(bits: int, count: int) -> Mask:
    """The first `count` cells, in one dimension."""
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(bool)
