"""Where the cells lie in a picture that has several pixels to a cell."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level.tile import Mask

Bounds = NDArray[np.intp]  # along one axis: the pixel at which each cell begins, and then the end of the last
Changes = NDArray[np.intp]  # (2, length): see _count_changes

_MIN_STRENGTHS = 0.2, 0.04  # shares of the longest edge below which one is ignored, tried in turn
_MIN_SEEN = 0.7  # share of the rooms' edges that must show somewhere in the picture
_MAX_SPECKS = 0.05  # share of the changes from dark to light and back that may lie on no edge
_MIN_RESIZED = 5  # the smallest pitch at which a picture may have been resized, which puts edges a pixel out
_MIN_STRETCHED = 6  # rooms a side, for each axis to show a pitch of its own
_MIN_EDGES, _SURE_PITCH = 3, 16  # with fewer edges and a smaller pitch, walls may be nearly even by chance
_RESIZED_SLACK, _EXACT_SLACK = 1.25, 0.25  # pixels by which an edge may be out


def pitched_bounds(walls: Mask) -> list[Bounds] | None:
    """The bounds of a maze's rooms and walls, or else of equal cells of several pixels; None if there are neither."""
    changes = [_count_changes(walls), _count_changes(walls.T)]
    edges = [np.flatnonzero(axis.any(axis=0)) for axis in changes]
    # The largest square of pixels that no edge cuts through.
    unit = int(np.gcd.reduce(np.concatenate([*edges, walls.shape]))) if all(map(len, edges)) else 1
    for min_strength in _MIN_STRENGTHS:
        if maze := _maze_bounds(changes, unit, min_strength):
            return maze
    return [np.arange(0, length + 1, unit) for length in walls.shape] if unit > 1 else None


def middles(bounds: Bounds) -> Bounds:
    return (bounds[:-1] + bounds[1:]) // 2


def at_middles(pixels: np.ndarray, rows: Bounds, cols: Bounds) -> np.ndarray:
    """[row, col] the pixel in the middle of each cell."""
    return pixels[np.ix_(middles(rows), middles(cols))]


def any_in_cells(pixels: Mask, rows: Bounds, cols: Bounds) -> Mask:
    """[row, col] whether any pixel of each cell is set."""
    by_row = np.logical_or.reduceat(pixels[: rows[-1], : cols[-1]], rows[:-1])
    return np.logical_or.reduceat(by_row, cols[:-1], axis=1)


def is_one_pixel_a_cell(bounds: Bounds) -> bool:
    return bool(np.diff(bounds).max() == 1)


def _count_changes(walls: Mask) -> Changes:
    """For each row, how many pixels are light below a dark one, and how many are dark below a light one."""
    above, below = walls[:-1], walls[1:]
    return np.pad([(above > below).sum(axis=1), (above < below).sum(axis=1)], ((0, 0), (1, 0)))


def _maze_bounds(changes: list[Changes], unit: int, min_strength: float) -> list[Bounds] | None:
    """The bounds, if rooms of one width and walls of another take turns on both axes, and are not `unit` each.

    In such a maze dark turns light only where a room begins, and light turns dark only where one ends.
    """
    edges = [(_peaks(lighter, min_strength), _peaks(darker, min_strength)) for lighter, darker in changes]
    fewest = min(len(places) for axis in edges for places in axis)
    if fewest < 2:
        return None
    spacing = _spacing(edges)
    pitch, room = spacing
    if (room, pitch) == (unit, 2 * unit):
        return None
    may_be_chance = fewest < _MIN_EDGES and pitch < _SURE_PITCH
    may_be_resized = unit == 1 and pitch >= _MIN_RESIZED and not may_be_chance
    slack = _RESIZED_SLACK if may_be_resized else _EXACT_SLACK
    bounds = []
    for axis, places in zip(changes, edges, strict=True):
        fitted = _fit_even_rooms(axis, *places, *spacing, slack)
        if fitted is None and may_be_resized and fewest >= _MIN_STRETCHED:
            fitted = _fit_even_rooms(axis, *places, *_spacing([places]), slack)
        if fitted is None:
            return None
        bounds.append(fitted)
    return bounds


def _spacing(edges: list[tuple[Bounds, Bounds]]) -> tuple[float, float]:
    """The pitch and a room's width, from where rooms begin and end on these axes."""
    # A small maze may lack an edge altogether, which makes some distances too long, but none too short.
    pitch = _typical([np.diff(places) for axis in edges for places in axis])
    return pitch, _typical([_distances_to_next(begins, ends) for begins, ends in edges])


def _peaks(counts: NDArray[np.intp], min_strength: float) -> Bounds:
    """The clear edges, without the faint ones that smoothing or the end of a line leaves beside them."""
    padded = np.pad(counts, 1)
    return np.flatnonzero((counts > padded[:-2]) & (counts >= padded[2:]) & (counts > min_strength * counts.max()))


def _distances_to_next(places: Bounds, others: Bounds) -> Bounds:
    places = places[places < others[-1]]
    return others[others.searchsorted(places)] - places


def _typical(distances: list[Bounds]) -> float:
    """The mean of the shortest distances and those a pixel longer; 0 if there are none."""
    values = np.concatenate(distances)
    return float(values[values <= values.min() + 1].mean()) if len(values) else 0


def _fit_even_rooms(
    changes: Changes, begins: Bounds, ends: Bounds, pitch: float, room: float, slack: float
) -> Bounds | None:
    """Evenly spaced rooms along one axis; None if the edges are more than `slack` pixels from where they put them."""
    if not 0 < room < pitch:
        return None
    seen = np.sort(np.concatenate([begins, ends - room]))  # where rooms begin, by either of their edges
    numbers = np.append(0, np.round(np.diff(seen) / pitch).cumsum())  # of those rooms
    count = int(numbers[-1]) + 1
    if count < 2 or len(seen) < _MIN_SEEN * 2 * count:
        return None
    pitch, first = np.polyfit(numbers, seen, 1)
    firsts = first + pitch * np.arange(count)
    room_edges = np.column_stack([firsts, firsts + room]).ravel().round()
    bounds = np.concatenate([[0], room_edges, [changes.shape[1]]]).astype(np.intp)
    if np.abs(first + pitch * numbers - seen).max() > slack or np.diff(bounds).min() < 1:
        return None
    # For each row of pixels: the room that it lies in or after, and how far past that room's beginning.
    number, depth = np.divmod(np.arange(changes.shape[1]) - first + slack, pitch)
    may_change = (depth <= 2 * slack) | (depth >= room)  # at a room's two edges, or in the wall after it
    stray = ~may_change | (number < -1) | (number > count)
    allowed_share = _MAX_SPECKS if slack > _EXACT_SLACK else 0
    return bounds if changes[:, stray].sum() <= allowed_share * changes.sum() else None
