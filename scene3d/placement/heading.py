"""Which way a player looks at the start."""

import numpy as np

from scene3d.level import Level, Region, Tile
from scene3d.level.things import FACINGS
from scene3d.level.tile import Mask, full_squares
from scene3d.placement.sides import STEPS

LOOK_AHEAD = 12  # cells; corridors that are longer count as equally long
HEADING_STEP, HALF_VIEW = 15, 60  # degrees: between the headings that are tried in a room, and to either side of each
RAY_STEP = 0.25  # cells
ROUGHLY_AHEAD = 0.7  # a cosine; a heading along the grid that is this near to the best one is better still


def start_heading(level: Level) -> float:
    """Degrees clockwise from north: into the room that the start is in, or down the longest corridor that leaves it."""
    if stated := [style.heading for style in level.styles.at(level.start) if style.heading]:
        return 90.0 * FACINGS.index(stated[0])
    around = Region.around(level.start, LOOK_AHEAD)
    is_floor = level.window(around) == Tile.FLOOR
    ahead = LOOK_AHEAD + STEPS[:, None] * np.arange(1, LOOK_AHEAD + 1)[:, None]  # [side, distance, row or col]
    lengths = _leading_run(is_floor[ahead[..., 0], ahead[..., 1]])
    longest = int(lengths.argmax())
    # Looking for a square of floor first saves searching a maze for rooms.
    near = is_floor[Region.around(level.start, 1).within(around)]
    if full_squares(near).any() and (room := level.room_at(level.start)):
        heading = _into(room.mask(around))
        to_the_left, to_the_right = lengths[(longest - 1) % 4], lengths[(longest + 1) % 4]
        is_along_a_wall = to_the_left == 0 or to_the_right == 0
        if is_along_a_wall or np.cos(np.radians(heading - 90 * longest)) < ROUGHLY_AHEAD:
            return heading
    return 90.0 * longest


def _into(room: Mask) -> float:
    """From the middle of this mask: the heading that has most of the room in view, and most of that straight ahead."""
    angles = np.radians(np.arange(0, 360, HEADING_STEP))
    distances = np.arange(RAY_STEP, LOOK_AHEAD, RAY_STEP)
    rows = np.rint(LOOK_AHEAD - np.outer(np.cos(angles), distances)).astype(int)
    cols = np.rint(LOOK_AHEAD + np.outer(np.sin(angles), distances)).astype(int)
    areas = _leading_run(room[rows, cols]) ** 2  # of the wedge around each ray
    in_view = (np.cos(angles[:, None] - angles) - np.cos(np.radians(HALF_VIEW))).clip(0)
    return float(HEADING_STEP * (in_view @ areas).round(6).argmax())


def _leading_run(rays: Mask) -> np.ndarray:
    """For each row, how many values are true before the first that is not."""
    return rays.cumprod(axis=1).sum(axis=1)
