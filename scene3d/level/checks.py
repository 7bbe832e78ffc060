"""What a level may be made of. Each check returns the value in its one clean form, or says what is wrong."""

from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.region import Cell, Region
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, highest_cell

MAX_CELLS = 150_000_000
MAX_SIDE = 100_000
MAX_STOREYS = 100
MAX_SEED = 2**63 - 1


def check_size(width: int, height: int, storeys: int = 1) -> None:
    if storeys > MAX_STOREYS:
        raise Scene3DError(f"a building has at most {MAX_STOREYS} storeys; got {storeys}")
    if max(width, height) > MAX_SIDE or width * height * storeys > MAX_CELLS:
        size = f"{width}x{height} on {storeys} storeys" if storeys > 1 else f"{width}x{height}"
        raise Scene3DError(f"size {size} is too large; the limit is {MAX_CELLS:,} cells, and {MAX_SIDE:,} on a side")


def check_seed(seed: Any) -> int:
    if not is_whole(seed) or not 0 <= seed <= MAX_SEED:
        raise Scene3DError(f"seed must be a whole number from 0 to {MAX_SEED}; got {shown(seed)}")
    return int(seed)


def check_max_steps(max_steps: Any) -> int:
    if not is_whole(max_steps) or max_steps < 1:
        raise Scene3DError(f"max_steps must be a whole number, at least 1; got {shown(max_steps)}")
    return int(max_steps)


def check_pair(cell: Any, label: str) -> Cell:
    """A cell that may lie outside any level."""
    try:
        row, col = map(index, cell)
    except (TypeError, ValueError):
        has_a_storey = isinstance(cell, tuple) and len(cell) == 3
        advice = "; in a building, give the last two to that storey, as in storeys[n]" if has_a_storey else ""
        raise Scene3DError(f"{label} must be two whole numbers, row and column; got {shown(cell)}{advice}") from None
    return row, col


def check_region(region: Any) -> Region:
    try:
        top, left, bottom, right = map(index, region)
    except (TypeError, ValueError):
        raise Scene3DError(
            f"region must be four whole numbers: top, left, bottom, right; got {shown(region)}"
        ) from None
    if bottom < top or right < left:
        raise Scene3DError(f"region is top, left, bottom, right, and cannot end before it begins; got {shown(region)}")
    return Region(top, left, bottom, right)


def check_cells(cells: Any, shape: tuple[int, ...], label: str) -> list[Cell]:
    """One cell, or any number of them."""
    if not np.iterable(cells) or isinstance(cells, str):
        raise Scene3DError(f"{label} must be (row, col) or a list of them; got {shown(cells)}")
    items = list(cells)
    is_one_cell = bool(items) and np.isscalar(items[0])
    return [check_cell(cell, shape, label) for cell in ([items] if is_one_cell else items)]


def check_cell(cell: Any, shape: tuple[int, ...], label: str) -> Cell:
    row, col = check_pair(cell, label)
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise Scene3DError(
            f"{label} {row},{col} is outside the level; "
            f"rows run from 0 to {shape[0] - 1} and columns from 0 to {shape[1] - 1}"
        )
    return row, col


def check_floor_cell(cell: Any, tiles: Grid, label: str) -> Cell:
    row, col = check_cell(cell, tiles.shape, label)
    if tiles[row, col] != FLOOR:
        place = "in a wall" if tiles[row, col] == WALL else "on an empty cell"
        raise Scene3DError(f"{label} {row},{col} is {place}; choose a floor cell{_floor_near(tiles, row, col)}")
    return row, col


def _floor_near(tiles: Grid, row: int, col: int, reach: int = 20) -> str:
    """The end of a message, which suggests the nearest floor cell if there is one within reach."""
    top, left = max(row - reach, 0), max(col - reach, 0)
    cells = np.argwhere(tiles[top : row + reach, left : col + reach] == FLOOR) + np.array([top, left])
    if not len(cells):
        return ""
    return ", such as {},{}".format(*cells[np.abs(cells - (row, col)).sum(axis=1).argmin()])


def check_grid(grid: ArrayLike) -> Grid:
    """A private, read-only copy of the grid."""
    try:
        values = np.asarray(grid)
    except ValueError:
        raise Scene3DError("the grid's rows must all have the same length") from None
    if values.dtype.kind not in "biuf":
        raise Scene3DError(f"the grid must hold numbers or booleans, not {values.dtype.name}; load_map reads text")
    if values.ndim != 2 or not values.size:
        raise Scene3DError(f"the grid must be a 2-D array with at least one cell; got the shape {values.shape}")
    check_size(values.shape[1], values.shape[0])
    if values.dtype.kind == "f" or values.min() < FLOOR or values.max() > EMPTY:
        wrong = (values != FLOOR) & (values != WALL) & (values != EMPTY)
        if wrong.any():
            row, col = highest_cell(wrong)
            raise Scene3DError(
                f"cell {row},{col} of the grid is {values[row, col]}; it must be 0 (floor), 1 (wall) or 2 (empty)"
            )
    tiles = values.astype(np.uint8, order="C")
    if tiles.min() != FLOOR:
        raise Scene3DError("the grid has no floor; at least one cell must be floor (0)")
    tiles.flags.writeable = False
    return tiles
