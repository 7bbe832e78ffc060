"""Which cells make a room: as a generator or a map gave them, or else found from the grid.

Both ways label a window of the level: each room's cells get one number above 0.

To find rooms, a square is slid over the floor. All that it can sweep without leaving the floor is an *area*. A small
square sweeps a whole cave or a whole maze of wide corridors; a larger one sticks in the passages, and the area falls
apart into chambers. An area is a room if it is compact, and does not fall apart into several rooms. Of two rooms that
touch, as they may in a cave, the larger is kept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.level.region import Region
from scene3d.level.search import label_regions
from scene3d.level.tile import Mask, count_around, full_squares

LONGEST_ROOM = 64  # cells; so a room is found from its surroundings alone, however large the level
MARGIN = 2 * LONGEST_ROOM + 2  # labels are right only this far inside a window: a room, and one that touches it
SMALLEST_SQUARE = 2
MAX_SQUARES = 4  # an area larger than this many of its largest square is a corridor; a maze of four nodes is just over

Labels = NDArray[np.int32]  # [row, col]


class GivenRooms:
    """A room is the floor within its rectangles."""

    def __init__(self, rectangles: ArrayLike, owners: ArrayLike) -> None:
        """(n, 4) top, left, bottom, right; and for each the number of its room, from 0."""
        boxes, numbers = np.asarray(rectangles, np.int32).reshape(-1, 4), np.asarray(owners, np.int32)
        order = boxes[:, 0].argsort(kind="stable")
        self.rectangles, self.owners = boxes[order], numbers[order]
        corners = np.full((numbers.max(initial=0) + 1, 2), np.iinfo(np.int32).max)  # the top left of each room
        for axis in 0, 1:
            np.minimum.at(corners[:, axis], numbers, boxes[:, axis])
        self.longest = int((boxes[:, 2:] - corners[numbers]).max(initial=1))  # the longest side of any room

    def label(self, floor: Mask, window: Region) -> Labels:
        first, end = self.rectangles[:, 0].searchsorted((window.top - self.longest, window.bottom))
        height, width = window.shape
        boxes = self.rectangles[first:end] - (window.top, window.left, window.top, window.left)
        boxes = boxes.clip(0, (height, width, height, width))
        has_width = boxes[:, 1] < boxes[:, 3]
        owners = self.owners[first:end][has_width]
        labels = np.zeros(window.shape, np.int32)
        for (top, left, bottom, right), owner in zip(boxes[has_width].tolist(), owners.tolist(), strict=True):
            labels[top:bottom, left:right] = owner + 1
        return labels * floor


class _Areas(NamedTuple):
    """All that a square of one side sweeps. The arrays have a row for each area, and an unused first row."""

    side: int
    rows: NDArray[np.intp]  # of the square's top left corner, in each place where it fits
    cols: NDArray[np.intp]
    numbers: NDArray[np.int32]  # the area of each of those places
    parents: NDArray[np.int32]  # the area of the next smaller square that holds it
    bounds: NDArray[np.intp]  # (n, 4) top, left, bottom, right
    cells: NDArray[np.float64]  # about how many it covers


def find_rooms(floor: Mask) -> Labels:
    pillars = ~floor & (count_around(floor) == 8)
    wall_sums = np.pad((~floor & ~pillars).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))  # a summed-area table
    sweeps = _sweeps(floor)
    is_room, has_pillars = _classify(sweeps, wall_sums)
    ranks = _rank_rooms(sweeps, is_room)
    labels = _highest_ranks(floor.shape, sweeps, ranks)
    labels[_outranked(labels, sweeps, ranks)[labels]] = 0
    _add_aisles(labels, floor, sweeps, ranks, has_pillars)
    return labels


def _highest_ranks(shape: tuple[int, ...], sweeps: list[_Areas], ranks: list[NDArray[np.int32]]) -> Labels:
    """For each cell, the rank of the largest room that covers it."""
    labels = np.zeros(shape, np.int32)
    for areas, rank in zip(sweeps, ranks, strict=True):
        if rank.any():
            corners = np.zeros_like(labels)
            corners[areas.rows, areas.cols] = rank[areas.numbers]
            np.maximum(labels, _max_over_squares(corners, areas.side), out=labels)
    return labels


def _add_aisles(
    labels: Labels, floor: Mask, sweeps: list[_Areas], ranks: list[NDArray[np.int32]], has_pillars: list[Mask]
) -> None:
    """A hall with pillars also gets the aisles that are too narrow for its square."""
    for areas, rank, pillared in zip(sweeps, ranks, has_pillars, strict=True):
        for number in np.flatnonzero(pillared & (rank > 0)):
            top, left, bottom, right = areas.bounds[number]
            hall = labels[top:bottom, left:right]
            if (hall == rank[number]).any():
                hall[floor[top:bottom, left:right] & (hall == 0)] = rank[number]


def _sweeps(floor: Mask) -> list[_Areas]:
    """The areas for each size of square, from the smallest up."""
    sweeps = []
    fits = floor  # where the square's top left corner can be
    smaller = np.zeros(floor.shape, np.int32)  # the labels of the last size
    for side in range(SMALLEST_SQUARE, LONGEST_ROOM + 1):
        fits = full_squares(fits)
        if not fits.any():
            break
        labels, places = label_regions(fits)
        rows, cols = np.nonzero(fits)
        numbers = labels[rows, cols]
        parents = np.zeros(len(places), np.int32)
        parents[numbers] = smaller[rows, cols]
        bounds = np.zeros((len(places), 4), np.intp)
        bounds[1:, :2] = fits.shape
        for axis, along in enumerate((rows, cols)):
            np.minimum.at(bounds[:, axis], numbers, along)
            np.maximum.at(bounds[:, axis + 2], numbers, along + side)
        # An area is larger than the places of the corner by a strip of side - 1 cells, along half of their outline.
        padded = np.pad(fits, ((1, 0), (1, 0)))
        fits_above, fits_to_the_left = padded[rows, cols + 1], padded[rows + 1, cols]
        half_outline = np.bincount(numbers, 2.0 - fits_above - fits_to_the_left)
        cells = places + (side - 1) * half_outline + (side - 1) ** 2
        sweeps.append(_Areas(side, rows, cols, numbers, parents, bounds, cells))
        smaller = labels
    return sweeps


def _classify(sweeps: list[_Areas], wall_sums: NDArray[np.intp]) -> tuple[list[Mask], list[Mask]]:
    """For each square's areas: whether each is a room, and whether it is a rectangle with nothing but pillars in it."""
    is_room: list[Mask] = []
    has_pillars: list[Mask] = []
    larger: _Areas | None = None
    larger_squares = larger_rooms = np.zeros(0, np.intp)
    for areas in reversed(sweeps):
        largest_square, rooms_inside = np.full(len(areas.cells), areas.side), np.zeros(len(areas.cells), np.intp)
        if larger:
            np.maximum.at(largest_square, larger.parents[1:], larger_squares[1:])
            np.add.at(rooms_inside, larger.parents[1:], larger_rooms[1:])
        top, left, bottom, right = areas.bounds.T
        shortest, longest = np.sort([bottom - top, right - left], axis=0)
        walls = wall_sums[bottom, right] - wall_sums[top, right] - wall_sums[bottom, left] + wall_sums[top, left]
        is_rectangle = (walls == 0) & (longest <= MAX_SQUARES * shortest)
        is_compact = (areas.cells <= MAX_SQUARES * largest_square**2) & (rooms_inside < 2)
        rooms = (is_rectangle | is_compact) & (longest <= LONGEST_ROOM)
        rooms[0] = False
        is_room.insert(0, rooms)
        has_pillars.insert(0, is_rectangle & (largest_square < shortest))
        larger, larger_squares = areas, largest_square
        larger_rooms = np.where(rooms, 1, rooms_inside)
    return is_room, has_pillars


def _rank_rooms(sweeps: list[_Areas], is_room: list[Mask]) -> list[NDArray[np.int32]]:
    """For each area, a number that rises with its size if it is a room and lies in no other, and else 0."""
    if not sweeps:
        return []
    is_taken, chosen = np.zeros(1, bool), []
    for areas, rooms in zip(sweeps, is_room, strict=True):
        chosen.append(rooms & ~is_taken[areas.parents])
        is_taken = is_taken[areas.parents] | rooms
    order = np.concatenate([areas.cells for areas in sweeps]).argsort(kind="stable")
    place_by_size = order.argsort().astype(np.int32)
    ranks = (place_by_size + 1) * np.concatenate(chosen)
    return np.split(ranks, np.cumsum([len(mask) for mask in chosen])[:-1])


def _outranked(labels: Labels, sweeps: list[_Areas], ranks: list[NDArray[np.int32]]) -> Mask:
    """For each rank: whether that room overlaps or touches a larger one. `labels` has the highest rank on each cell."""
    padded = np.pad(labels, 1)
    highest_near = np.max([labels, padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]], axis=0)
    is_outranked = np.zeros(sum(map(len, ranks)) + 1, bool)
    for areas, rank in zip(sweeps, ranks, strict=True):
        if rank.any():
            under_square = _max_under_squares(highest_near, areas.side)[areas.rows, areas.cols]
            own = rank[areas.numbers]
            is_outranked[own[under_square > own]] = True
    return is_outranked


def _max_under_squares(values: Labels, side: int) -> Labels:
    """For each cell, the highest value in the square that it is the top left corner of."""
    return _max_over_squares(values[::-1, ::-1], side)[::-1, ::-1]


def _max_over_squares(values: Labels, side: int) -> Labels:
    """Each value covers the square that it is the top left corner of, and the highest wins."""
    spread, covered = values.copy(), 1  # `covered` doubles in each round
    while covered < side:
        step = min(covered, side - covered)
        spread[step:] = np.maximum(spread[step:], spread[:-step])
        spread[:, step:] = np.maximum(spread[:, step:], spread[:, :-step])
        covered += step
    return spread
