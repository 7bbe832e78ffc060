"""What keeps wild scenery from looking planted: it stands off its cell's middle, and in clumps."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Cells
from scene3d.placement.cell_hash import CellHash

JITTER = 0.2  # cells from the middle
CLUMP = 3  # cells across
DENSITIES = 0.3, 1.7  # the least and the most, as factors of a chance


def jitter(hashes: CellHash, cell_size: float) -> NDArray[np.float64]:
    """(n, 3): a level offset of up to JITTER each way."""
    offsets = np.column_stack([hashes.choice - 0.5, np.zeros_like(hashes.choice), hashes.rotation - 0.5])
    return offsets * 2 * JITTER * cell_size


def density(seed: int, cells: Cells) -> NDArray[np.float64]:
    """For each cell, a factor of its chances that is 1 on average. Cells outside the level have one too."""
    return np.interp(CellHash(seed, "clump", np.abs(cells // CLUMP)).choice, (0, 1), DENSITIES)
