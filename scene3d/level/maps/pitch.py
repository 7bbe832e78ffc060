"""Where the cells lie in a picture that may have a margin, and several pixels to a cell."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Mask

Bounds = NDArray[np.intp]  # along one axis: the pixel at which each cell begins, and then the end of the last

_LEAST_FRAMED = 0.6  # share of wall on the outline of the dark pixels, for what lies around it to be a margin


def find_cells(walls: Mask, marks: Mask) -> tuple[Bounds, Bounds]:
    """The bounds of the rows and of the columns, from the picture's dark and marked pixels."""
    rows, cols = _drawing(walls, marks)
    drawing = walls[rows, cols]
    changes = (drawing[1:] != drawing[:-1]).sum(axis=1), (drawing[:, 1:] != drawing[:, :-1]).sum(axis=0)
    unit = int(np.gcd.reduce(np.concatenate([_bounds(count > 0) for count in changes])))
    for find_bounds in (_strong_edges, _widest_gaps):
        bounds = [find_bounds(count) for count in changes]
        if _is_maze(bounds, unit):
            break
    else:
        step = unit if all(count.any() for count in changes) else 1
        bounds = [np.arange(0, length + 1, step) for length in drawing.shape]
    return bounds[0] + rows.start, bounds[1] + cols.start


def _drawing(walls: Mask, marks: Mask) -> tuple[slice, slice]:
    """The part of the picture inside a light margin; all of it, if there is no outer wall to have one."""
    whole = slice(0, walls.shape[0]), slice(0, walls.shape[1])
    if not walls.any():
        return whole
    rows, cols = (_extent(walls.any(axis=axis)) for axis in (1, 0))
    box = walls[rows, cols]
    # An outline that was smoothed may be faint, so the line inside it counts too.
    outline = np.concatenate([side[:2].any(axis=0) for side in (box, box[::-1], box.T, box.T[::-1])])
    lone_marks_outside = 0 < np.count_nonzero(marks) - np.count_nonzero(marks[rows, cols]) <= 2
    return whole if box.all() or outline.mean() < _LEAST_FRAMED or lone_marks_outside else (rows, cols)


def _extent(used: Mask) -> slice:
    return slice(int(used.argmax()), len(used) - int(used[::-1].argmax()))


def _strong_edges(changes: NDArray[np.intp]) -> Bounds:
    """Bounds where many pixels change, without the faint edges that smoothing leaves beside those."""
    padded = np.pad(changes, 1, constant_values=changes.max(initial=0))
    return _bounds(3 * changes > np.maximum(padded[:-2], padded[2:]))


def _widest_gaps(changes: NDArray[np.intp]) -> Bounds:
    """Bounds around the widest stretches with no change. A wall drawn as a line may end inside a post."""
    bounds = _bounds(changes > 0)
    runs = np.diff(bounds)
    is_room = 4 * runs > 3 * runs.max()
    return bounds[np.r_[True, is_room[:-1] | is_room[1:], True]]


def _bounds(is_edge: Mask) -> Bounds:
    return np.flatnonzero(np.r_[True, is_edge, True])


def _is_maze(bounds: list[Bounds], unit: int) -> bool:
    """Whether rooms of one width and walls of another take turns on both axes, and are not simply `unit` each."""
    runs = [np.diff(axis)[1:-1] for axis in bounds]  # the outer wall may be thicker than the others
    if any(len(axis) < 3 or len(axis) % 2 == 0 for axis in runs):
        return False
    rooms, walls = (np.concatenate([axis[first::2] for axis in runs]) for first in (0, 1))
    slack = int(rooms.min() + walls.min() >= 6)  # a picture that was resized is a pixel out here and there
    return bool(np.ptp(rooms) <= slack and np.ptp(walls) <= slack and max(rooms.max(), walls.max()) > unit)
