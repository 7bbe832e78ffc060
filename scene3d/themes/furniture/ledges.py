"""The level places on a piece where small things can stand: a table's top, the boards of a shelf."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import area_vectors
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.furniture.largest_rectangle import largest_rectangle

RAYS = 14  # each way
LEVEL = 0.98  # the least upward share of a level face's normal
SAME_HEIGHT = 0.025  # of the piece's size
LEAST_SHARE = 0.12  # of the piece's ground
LEAST_HEADROOM = 5  # times SAME_HEIGHT, over a board
NARROWEST_LEDGE = 3  # rays
MOST_LEDGES = 5


class Ledge(NamedTuple):
    left: float
    front: float
    right: float
    back: float
    height: float
    headroom: float


def find_ledges(shape: Shape, inner: bool) -> list[Ledge]:
    """The highest first. Unless `inner`, only the largest that is open to the sky."""
    corners, areas = shape.corners, area_vectors(shape.corners)
    is_level = areas[:, Y] > LEVEL * np.linalg.norm(areas, axis=1)
    heights, sizes = corners[is_level, :, Y].max(axis=1), areas[is_level, Y].copy()
    slack, least = SAME_HEIGHT * float(shape.size.max()), LEAST_SHARE * shape.size[X] * shape.size[Z]
    ledges = []
    for _ in range(MOST_LEDGES):
        if sizes.sum() < least:
            break
        steps = np.round(heights / slack).astype(int)
        fullest = np.bincount(steps, sizes).argmax()
        height = float(heights[np.where(steps == fullest, sizes, -1).argmax()])
        near = np.abs(heights - height) <= slack
        if sizes[near].sum() >= least and (ledge := _ledge_at(shape, height, slack, inner)):
            ledges.append(ledge)
            if not inner:
                break
        sizes[near] = 0
    return sorted(ledges, key=lambda ledge: -ledge.height)


def _ledge_at(shape: Shape, height: float, slack: float, inner: bool) -> Ledge | None:
    columns, rows = (spread(shape.bounds[0, axis], shape.bounds[1, axis], RAYS) for axis in (X, Z))
    is_above = shape.corners[:, :, Y].max(axis=1) > height + slack
    ground = cast(shape.corners[~is_above], Y, 1, columns, rows)
    roof = cast(shape.corners[is_above], Y, -1, columns, rows) if is_above.any() else np.full_like(ground, np.nan)
    headroom = np.nan_to_num(roof - height, nan=np.inf, posinf=np.inf)
    is_at_its_height = np.abs(np.nan_to_num(ground, nan=-np.inf) - height) <= slack
    has_headroom = headroom > LEAST_HEADROOM * slack if inner else headroom == np.inf
    is_free = is_at_its_height & has_headroom
    if inner:
        is_free &= _within_its_panels(shape, height + 2 * slack, columns, rows)
    first_row, first_col, end_row, end_col = largest_rectangle(is_free)
    if min(end_row - first_row, end_col - first_col) < NARROWEST_LEDGE:
        return None
    part = np.s_[first_row:end_row, first_col:end_col]
    edges = columns[first_col], rows[first_row], columns[end_col - 1], rows[end_row - 1]
    return Ledge(*map(float, (*edges, np.median(ground[part]), headroom[part].min())))


def _within_its_panels(shape: Shape, height: float, columns: Floats, rows: Floats) -> NDArray[np.bool_]:
    """A shelf's board may run on through its back and sides, which are too thin for the rays from above to meet."""
    corners, level = shape.corners, np.array([height])
    offsets = corners - shape.bounds.mean(axis=0)
    back = cast(corners[offsets[:, :, Z].min(axis=1) > 0], Z, -1, columns, level)
    right = cast(corners[offsets[:, :, X].min(axis=1) > 0], X, -1, rows, level).T
    left = cast(corners[offsets[:, :, X].max(axis=1) < 0], X, 1, rows, level).T
    return np.asarray(~((rows[:, None] > back) | (columns > right) | (columns < left)))
