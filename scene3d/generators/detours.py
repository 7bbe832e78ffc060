"""More stairs between two perfect mazes, so that the way may lead up, down and up again.

Each further flight closes one loop, and one passage on that loop is walled up for it.
"""

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.level import Cell, Flight, Level
from scene3d.level.search import shortest_path
from scene3d.level.stacking import Stack
from scene3d.level.tile import FLOOR, WALL, count_sides

SMALLEST_SIDE = 15  # a smaller maze would be mostly stairs
REACH = 20  # cells from the first flight, so that a detour stays short in a large maze


def is_perfect(level: Level) -> bool:
    """Whether a connected level has no loop. It is then a tree, with one edge fewer than it has cells."""
    floor = level.tiles == FLOOR
    return int(count_sides(floor)[floor].sum()) // 2 == np.count_nonzero(floor) - 1


def add_detour(stack: Stack, first: Flight, arrival: Cell, rng: Draft) -> Flight | None:
    """Add two flights, and return the last. If they do not fit, the stack stays as it was and it returns None."""
    if min(stack.levels[first.storey].region.shape) < SMALLEST_SIDE:
        return None
    number = first.storey
    before = list(stack.levels), list(stack.flights)
    height, width = stack.levels[number].region.shape

    def somewhere() -> Cell:
        row, col = first.foot
        return (
            rng.between(max(row - REACH, 0), min(row + REACH, height - 1)),
            rng.between(max(col - REACH, 0), min(col + REACH, width - 1)),
        )

    # The way becomes: up one of the first two flights, down the other, and up the third.
    second = stack.add_flight(number, somewhere(), first.approach, None)
    if second and _block_passage(stack, number, first.approach, second.approach):
        zones = stack.site(number).zones
        down = second if zones[arrival] == zones[first.approach] else first
        third = stack.add_flight(number, somewhere(), down.approach, None)
        if third and _block_passage(stack, number + 1, down.landing, third.landing):
            return third
    stack.levels, stack.flights = before
    return None


def _block_passage(stack: Stack, number: int, a: Cell, b: Cell) -> bool:
    """Walls up a straight passage, halfway between two cells."""
    site = stack.site(number)
    path = shortest_path(site.walkable, a, b)
    if path is None or len(path) < 3:
        return False
    cells = path[1:-1]
    is_straight = (path[2:] == path[:-2]).any(axis=1)
    is_passage = (count_sides(site.tiles == FLOOR) == 2) & ~site.is_reserved
    cells = cells[is_straight & is_passage[tuple(cells.T)]]
    if not len(cells):
        return False
    between_nodes = cells[cells.sum(axis=1) % 2 == 1]
    cells = between_nodes if len(between_nodes) else cells
    row, col = cells[len(cells) // 2].tolist()
    stack.levels[number] = site.level.recarved({(row, col): WALL})
    return True
