"""Which cells a walker may see soonest. It is a guess from the grid, and only decides what is prepared first."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region, Tile
from scene3d.level.tile import Cells, Mask, count_sides
from scene3d.scene.scene import Scene

AHEAD = 12  # steps of a walk from the camera, round corners and through doors
DOORS_OPEN = 2  # steps before the walker comes to them
RAYS = 48  # from each cell of the walk; a shorter one has time for more
NEVER = 100  # steps


def soonest_seen(scene: Scene, cell: Cell, sight: int, windows: Sequence[Cells], ahead: int = AHEAD) -> Cells:
    """(n, 2): the cells that may come into sight within so many steps, the soonest first, and of those the nearest."""
    reach = ahead + sight
    around, level = Region.around(cell, reach), scene.level
    tiles = level.window(around)
    steps = _steps_from_the_middle(tiles == Tile.FLOOR, ahead)

    opens_at = np.where(tiles == Tile.WALL, NEVER, 0)  # for each cell, the steps after which sight passes it
    for row, col in np.argwhere(level.things.doors.mask(around)).tolist():
        if scene.doors.is_shut((row + around.top, col + around.left)):
            opens_at[row, col] = steps[row, col] - DOORS_OPEN
    for cells in windows:
        opens_at[around.at(cells[around.holds(cells)])] = 0

    eyes = np.flatnonzero(steps < NEVER)
    walked = steps.take(eyes)[:, None, None]
    crossed = eyes[:, None, None] + _rays(sight, RAYS * AHEAD // ahead) @ (around.shape[1], 1)
    is_reached = np.logical_and.accumulate(opens_at.take(crossed) <= walked, axis=2)
    seen_at = steps.ravel().copy()
    np.minimum.at(seen_at, crossed[is_reached], np.broadcast_to(walked, crossed.shape)[is_reached])

    seen = np.flatnonzero((seen_at < NEVER) & (tiles.ravel() != Tile.EMPTY))
    offsets = np.column_stack(np.divmod(seen, around.shape[1])) - reach
    return offsets[np.lexsort((np.abs(offsets).sum(axis=1), seen_at[seen]))] + cell


def _steps_from_the_middle(is_floor: Mask, most: int) -> NDArray[np.intp]:
    steps, front = np.full(is_floor.shape, NEVER), np.zeros_like(is_floor)
    front[len(front) // 2, len(front) // 2] = True
    for walked in range(most + 1):
        steps[front] = walked
        front = (count_sides(front) > 0) & is_floor & (steps == NEVER)
    return steps


@cache
def _rays(sight: int, count: int) -> NDArray[np.intp]:
    """(count, sight, 2): the rows and columns that each crosses, from its own cell."""
    angles = np.arange(count) * 2 * np.pi / count
    directions = np.column_stack([np.sin(angles), np.cos(angles)])
    return np.rint(directions[:, None] * np.arange(1, sight + 1)[:, None]).astype(np.intp)
