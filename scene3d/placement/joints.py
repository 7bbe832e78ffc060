"""Which joined piece, turned which way, meets the neighbours of a wall or a road."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.site import Cells, Site, shares
from scene3d.themes.prefab import Prefab, turned

Piece = tuple[Prefab, int]  # and its quarter turns


def place_joined(
    site: Site, pieces: tuple[Prefab, ...], cells: Cells, neighbours: NDArray[np.uint8], purpose: str
) -> Iterator[Batch]:
    picked, yaw = np.zeros(len(cells), np.intp), np.zeros(len(cells))
    for mask in np.flatnonzero(np.bincount(neighbours)).tolist():
        alike, fitting = np.flatnonzero(neighbours == mask), pieces_for(pieces, mask)
        choice = Dice(site.level.seed, purpose, cells.take(alike, axis=0)).by_weight([p.weight for p, _ in fitting])
        picked[alike] = np.array([pieces.index(piece) for piece, _ in fitting])[choice]
        yaw[alike] = np.array([90.0 * quarters for _, quarters in fitting])[choice]
    for piece, mine, turn in shares(pieces, picked, cells, yaw):
        yield Batch(piece, mine, site.layout.to_world(mine), turn)


def pieces_for(walls: tuple[Prefab, ...], neighbours: int) -> list[Piece]:
    """The pieces that reach the most of these sides, with the fewest arms to spare. All have the same arms."""
    arms = arms_table(tuple(wall.structure.arms for wall in walls))[neighbours]
    return [
        (wall, quarters) for wall in walls for quarters in range(4) if turned(wall.structure.arms, quarters) == arms
    ]


@lru_cache(maxsize=16)
def arms_table(available: tuple[int, ...]) -> tuple[int, ...]:
    """For each mask of neighbouring walls, the arms of the piece that stands there."""
    shapes = sorted({turned(arms, quarters) for arms in available for quarters in range(4)})
    return tuple(min(shapes, key=lambda arms: ((wanted & ~arms).bit_count(), arms.bit_count())) for wanted in range(16))
