"""Cells to world space and back: the one place that converts coordinates."""

from math import floor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level import Cell, Level, Region, Tile
from scene3d.level.things import FACINGS
from scene3d.placement.sides import STEPS
from scene3d.themes.theme import Theme

Numbers = TypeVar("Numbers", float, NDArray[Any])

LOOK_AHEAD = 12  # cells; corridors that are longer count as equally long
TURN, HALF_VIEW = 15, 60  # degrees: between the headings that are tried in a room, and to either side of each
ROUGHLY_AHEAD = 0.7  # a cosine; a heading along the grid that is this near to the best one is better still


class Layout:
    """The level is centred on the origin, with row 0 at the north (+z) and column 0 at the west (-x).

    Grid coordinates are fractions of cells from the north-west corner: cell (0, 0) spans 0 to 1 both ways.
    """

    def __init__(self, level: Level, theme: Theme) -> None:
        self.cell_size, self.shape = theme.cell_size, level.region.shape
        self._half_height, self._half_width = level.height / 2, level.width / 2  # the offset correction

    def from_grid(self, row: Numbers, col: Numbers) -> tuple[Numbers, Numbers]:
        """x, z."""
        return (col - self._half_width) * self.cell_size, (self._half_height - row) * self.cell_size

    def to_grid(self, x: Numbers, z: Numbers) -> tuple[Numbers, Numbers]:
        """row, col."""
        return self._half_height - z / self.cell_size, x / self.cell_size + self._half_width

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(..., 2) row, col -> (..., 3): the cells' centres, on the floor."""
        centres = np.asarray(cells) + 0.5  # the centring correction
        positions = np.zeros((*centres.shape[:-1], 3))
        positions[..., 0], positions[..., 2] = self.from_grid(centres[..., 0], centres[..., 1])
        return positions

    def to_cell(self, x: float, z: float) -> Cell:
        row, col = self.to_grid(x, z)
        return floor(row), floor(col)


def start_heading(level: Level) -> float:
    """Degrees clockwise from north: into the room that the start is in, or down the longest corridor that leaves it."""
    if stated := [style.heading for style in level.styles.at(level.start) if style.heading]:
        return 90.0 * FACINGS.index(stated[0])
    around = Region.around(level.start, LOOK_AHEAD)
    is_floor = level.window(around) == Tile.FLOOR
    ahead = LOOK_AHEAD + STEPS[:, None] * np.arange(1, LOOK_AHEAD + 1)[:, None]
    lengths = is_floor[ahead[..., 0], ahead[..., 1]].cumprod(axis=1).sum(axis=1)
    longest = int(lengths.argmax())
    # A start in a corridor has no square of floor at it, and so a maze is never searched for rooms.
    near = is_floor[LOOK_AHEAD - 1 : LOOK_AHEAD + 2, LOOK_AHEAD - 1 : LOOK_AHEAD + 2]
    if (near[:-1, :-1] & near[1:, :-1] & near[:-1, 1:] & near[1:, 1:]).any() and (room := level.room_at(level.start)):
        heading = _into(room.mask(around))
        is_along_a_wall = not (lengths[(longest + 1) % 4] and lengths[longest - 1])
        if is_along_a_wall or np.cos(np.radians(heading - 90 * longest)) < ROUGHLY_AHEAD:
            return heading
    return 90.0 * longest


def _into(room: NDArray[np.bool_]) -> float:
    """From the middle of this mask: the heading that has most of the room in view, and most of that straight ahead."""
    angles, steps = np.radians(np.arange(0, 360, TURN)), np.arange(0.25, LOOK_AHEAD, 0.25)
    rows, cols = np.rint(LOOK_AHEAD + np.array([-np.cos(angles), np.sin(angles)])[..., None] * steps).astype(int)
    areas = room[rows, cols].cumprod(axis=1).sum(axis=1) ** 2
    in_view = (np.cos(angles[:, None] - angles) - np.cos(np.radians(HALF_VIEW))).clip(0)
    return float(TURN * (in_view @ areas).round(6).argmax())
