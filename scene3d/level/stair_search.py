"""Finds a place for a flight between two storeys: where the fewest walls have to move, and near a given cell."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scene3d.level.flights import USUAL_LENGTH, Flight
from scene3d.level.level import Level
from scene3d.level.region import SIDE_STEPS, Cell, Region
from scene3d.level.stair_site import NEVER, CellCosts, Costs, StairSite

MAZE_LENGTH = 3  # cells: from one node of a maze to the next, so that its walls stay in line
REACHES = 24, 400  # cells round the wanted place that are looked at; the second only if the first has no room
DISTANCE_COST = 0.15  # for each cell from the wanted place
TRIES = 24  # of the cheapest places, each of which takes a search of both storeys


class Found(NamedTuple):
    flight: Flight
    lower: Level  # with room made for it
    upper: Level


def find_flight(
    number: int, lower: StairSite, upper: StairSite, near: Cell, zones: tuple[int | None, int | None]
) -> Found | None:
    """A flight from the first of `zones` to the second, where None is any. It has one cell only if no more fit."""
    is_maze = lower.is_maze and upper.is_maze
    lengths = [MAZE_LENGTH, USUAL_LENGTH, 1] if is_maze else [USUAL_LENGTH, 1]
    windows = dict.fromkeys(Region.around(near, reach).clipped(lower.level.region) for reach in REACHES)
    reconnect_choices = [True] if is_maze else [False, True]  # outside a maze, opening walls is the last resort
    for length in lengths:
        for window in windows:
            costs = lower.costs(window, zones[0]), upper.costs(window, zones[1])
            flights = list(_cheapest(number, length, window, near, *costs))
            for may_reconnect in reconnect_choices:
                for flight in flights:
                    below = lower.changes_for(flight, flight.approach, zones[0], may_reconnect)
                    if below is None:
                        continue
                    above = upper.changes_for(flight, flight.landing, zones[1], may_reconnect)
                    if above is not None:
                        return Found(flight, lower.level.recarved(below), upper.level.recarved(above))
    return None


def _cheapest(
    number: int, length: int, window: Region, near: Cell, below: CellCosts, above: CellCosts
) -> Iterator[Flight]:
    """The cheapest flights of this length in the window. None touches its rim, and so none is in the outer wall."""
    rows, cols = np.indices(window.shape)
    is_rim = np.ones(window.shape, bool)
    is_rim[1:-1, 1:-1] = False
    under, beside = below.under + above.under, below.beside + above.beside
    approach, landing = below.entry + above.beside, above.entry + below.beside
    for costs in under, approach, landing:
        costs[is_rim] = NEVER
    totals = np.zeros((len(SIDE_STEPS), *window.shape))  # [the way up, row, col] of a flight's foot
    totals += DISTANCE_COST * (np.abs(rows + window.top - near[0]) + np.abs(cols + window.left - near[1]))
    for total, (down, right) in zip(totals, SIDE_STEPS, strict=True):
        side_row, side_col = right, down  # at right angles to the flight
        total += _shifted(approach, -down, -right) + _shifted(landing, length * down, length * right)
        for step in range(length):
            row, col = step * down, step * right
            total += _shifted(under, row, col)
            total += _shifted(beside, row + side_row, col + side_col) + _shifted(beside, row - side_row, col - side_col)
    cheapest_first = totals.round(6).argsort(axis=None, kind="stable")  # rounded, so that float error breaks no tie
    for place in cheapest_first[:TRIES].tolist():
        side, row, col = map(int, np.unravel_index(place, totals.shape))
        if totals[side, row, col] < NEVER:
            yield Flight(number, (row + window.top, col + window.left), side, length)


def _shifted(costs: Costs, rows: int, cols: int) -> Costs:
    """For each cell, the cost of the cell that lies `rows` down and `cols` to the right of it."""
    reach = max(abs(rows), abs(cols))
    padded = np.pad(costs, reach, constant_values=NEVER)
    return padded[reach + rows :, reach + cols :][: costs.shape[0], : costs.shape[1]]
