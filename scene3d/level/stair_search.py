"""Finds a place for a flight between two storeys: where the fewest walls have to move, and near a given cell."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scene3d.level.flights import STEPS, USUAL_LENGTH, Flight
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.stair_site import NEVER, Costs, StairSite

MAZE_LENGTH = 3  # cells: from one node of a maze to the next, so that its walls stay in line
REACHES = 24, 400  # cells round the wanted place that are looked at; the second only if the first has no room
A_CELL_AWAY = 0.15  # the cost of each cell from the wanted place
TRIES = 24  # of the cheapest places, each of which takes a search of both storeys


class Found(NamedTuple):
    flight: Flight
    lower: Level  # with room made for it
    upper: Level


def find_flight(
    number: int, lower: StairSite, upper: StairSite, near: Cell, zones: tuple[int | None, int | None]
) -> Found | None:
    """It begins in the first of `zones` and lands in the second; None is any. It has one cell only if no more fit."""
    lengths = [MAZE_LENGTH] * (lower.is_maze and upper.is_maze) + [USUAL_LENGTH, 1]
    windows = dict.fromkeys(Region.around(near, reach).clipped(lower.level.region) for reach in REACHES)
    for length in lengths:
        for window in windows:
            costs = lower.costs(window, zones[0]), upper.costs(window, zones[1])
            flights = list(_cheapest(number, length, window, near, *costs))
            for may_mend in (True,) if lower.is_maze and upper.is_maze else (False, True):
                for flight in flights:
                    below = lower.changes_for(flight, flight.approach, zones[0], may_mend)
                    above = None if below is None else upper.changes_for(flight, flight.landing, zones[1], may_mend)
                    if below is not None and above is not None:
                        return Found(flight, lower.level.recarved(below), upper.level.recarved(above))
    return None


def _cheapest(
    number: int, length: int, window: Region, near: Cell, below: tuple[Costs, ...], above: tuple[Costs, ...]
) -> Iterator[Flight]:
    """None touches the window's rim, and so none is in the outer wall."""
    rows, cols = np.indices(window.shape)
    is_rim = ~np.pad(np.ones(window.shape, bool)[1:-1, 1:-1], 1)[: window.shape[0], : window.shape[1]]
    own, beside = below[0] + above[0], below[1] + above[1]
    before, after = below[2] + above[1], above[2] + below[1]
    for costs in own, before, after:
        costs[is_rim] = NEVER
    totals = np.zeros((4, *window.shape))
    totals += A_CELL_AWAY * (np.abs(rows + window.top - near[0]) + np.abs(cols + window.left - near[1]))
    for total, (down, right) in zip(totals, STEPS, strict=True):
        total += _shifted(before, -down, -right) + _shifted(after, length * down, length * right)
        for step in range(length):
            row, col = step * down, step * right
            total += _shifted(own, row, col)
            total += _shifted(beside, row + right, col + down) + _shifted(beside, row - right, col - down)
    for place in totals.round(6).argsort(axis=None, kind="stable")[:TRIES].tolist():
        side, row, col = map(int, np.unravel_index(place, totals.shape))
        if totals[side, row, col] < NEVER:
            yield Flight(number, (row + window.top, col + window.left), side, length)


def _shifted(costs: Costs, rows: int, cols: int) -> Costs:
    """For each cell, the cost of the one that is so far from it."""
    reach = max(abs(rows), abs(cols))
    padded = np.pad(costs, reach, constant_values=NEVER)
    return padded[reach + rows :, reach + cols :][: costs.shape[0], : costs.shape[1]]
