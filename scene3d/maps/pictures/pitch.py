"""Where the cells lie in a picture that has several pixels to a cell."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Mask

Bounds = NDArray[np.intp]  # along one axis: the pixel at which each cell begins, and then the end of the last
Steps = NDArray[np.intp]  # (2, length): see _steps

_FAINTEST = 0.2, 0.04  # shares of the longest edge below which one is ignored, tried in turn
_LEAST_SEEN = 0.7  # share of the rooms' edges that must show somewhere in the picture
_MOST_SPECKS = 0.05  # share of the changes from dark to light and back that may lie on no edge
_LEAST_RESIZED = 5  # pixels from room to room, for edges to be allowed a pixel out here and there


def pitched_bounds(walls: Mask) -> list[Bounds] | None:
    """The bounds of a maze's rooms and walls, or else of equal cells of several pixels; None if there are neither."""
    steps = [_steps(walls), _steps(walls.T)]
    changes = [np.flatnonzero(axis.any(axis=0)) for axis in steps]
    unit = int(np.gcd.reduce(np.concatenate([*changes, walls.shape]))) if all(map(len, changes)) else 1
    for faintest in _FAINTEST:
        if maze := _maze_bounds(steps, unit, faintest):
            return maze
    return [np.arange(0, length + 1, unit) for length in walls.shape] if unit > 1 else None


def _steps(walls: Mask) -> Steps:
    """For each row, how many pixels are light below a dark one, and how many are dark below a light one."""
    above, below = walls[:-1], walls[1:]
    return np.pad([(above > below).sum(axis=1), (above < below).sum(axis=1)], ((0, 0), (1, 0)))


def _maze_bounds(steps: list[Steps], unit: int, faintest: float) -> list[Bounds] | None:
    """The bounds, if rooms of one width and walls of another take turns on both axes, and are not `unit` each.

    In such a maze dark turns light only where a room begins, and light turns dark only where one ends.
    """
    edges = [(_peaks(lighter, faintest), _peaks(darker, faintest)) for lighter, darker in steps]
    fewest = min(len(places) for axis in edges for places in axis)
    if fewest < 2:
        return None
    # A small maze may lack an edge altogether, which makes some distances too long, but none too short.
    pitch = _typical([np.diff(places) for axis in edges for places in axis])
    room = _typical([_distances_to_next(begins, ends) for begins, ends in edges])
    if not 0 < room < pitch or (room, pitch) == (unit, 2 * unit):
        return None
    may_be_typed = fewest < 3 and pitch < 16  # a few walls, at a pixel a cell, may be nearly even by chance
    slack = 1.25 if unit == 1 and pitch >= _LEAST_RESIZED and not may_be_typed else 0.25
    rows, cols = (_fit(axis, *places, pitch, room, slack) for axis, places in zip(steps, edges, strict=True))
    return None if rows is None or cols is None else [rows, cols]


def _peaks(counts: NDArray[np.intp], faintest: float) -> Bounds:
    """The clear edges, without the faint ones that smoothing or the end of a line leaves beside them."""
    padded = np.pad(counts, 1)
    return np.flatnonzero((counts > padded[:-2]) & (counts >= padded[2:]) & (counts > faintest * counts.max()))


def _distances_to_next(places: Bounds, others: Bounds) -> Bounds:
    places = places[places < others[-1]]
    return others[others.searchsorted(places)] - places


def _typical(distances: list[Bounds]) -> float:
    """The mean of the shortest distances and those a pixel longer; 0 if there are none."""
    values = np.concatenate(distances)
    return float(values[values <= values.min() + 1].mean()) if len(values) else 0


def _fit(steps: Steps, begins: Bounds, ends: Bounds, pitch: float, room: float, slack: float) -> Bounds | None:
    """Evenly spaced rooms along one axis; None if the edges are more than `slack` pixels from where they put them."""
    seen = np.sort(np.r_[begins, ends - room])
    numbers = np.r_[0, np.round(np.diff(seen) / pitch).cumsum()]
    count = int(numbers[-1]) + 1
    if count < 2 or len(seen) < _LEAST_SEEN * 2 * count:
        return None
    pitch, first = np.polyfit(numbers, seen, 1)
    firsts = first + pitch * np.arange(count)
    bounds = np.r_[0, np.c_[firsts, firsts + room].ravel().round(), steps.shape[1]].astype(np.intp)
    if np.abs(first + pitch * numbers - seen).max() > slack or np.diff(bounds).min() < 1:
        return None
    number, depth = np.divmod(np.arange(steps.shape[1]) - first + slack, pitch)
    in_wall = (depth <= 2 * slack) | (depth >= room)
    stray = ~in_wall | (number < -1) | (number > count)
    return bounds if steps[:, stray].sum() <= (_MOST_SPECKS if slack > 1 else 0) * steps.sum() else None
