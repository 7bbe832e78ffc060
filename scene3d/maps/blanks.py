"""Which blanks of a typed map are floor, and which lie outside it."""

from itertools import pairwise

import numpy as np

from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_sides, rim
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import GOAL, ROUTE, START
from scene3d.maps.sign_table import BLANK, SignTable

BLANK_MARK = ROUTE + 1  # floor inside the walls, and nothing outside them
_OPEN_EDGE = 0.1  # share of the rim; with more floor there, no wall says where the outside begins
_MIN_SIDE_WALL = 3  # cells


def outside(marks: Grid) -> Mask:
    """The blanks that lie outside the level's walls."""
    blank = marks == BLANK_MARK
    if not rim(blank).any():
        return np.zeros_like(blank)
    labels, sizes = label_regions(blank)

    def regions_with(cells: Mask) -> Mask:
        """The connected blanks that include any of these cells."""
        chosen = np.zeros(len(sizes), bool)
        chosen[labels[cells]] = True
        return chosen[labels] & blank

    is_on_the_edge = count_sides(np.ones_like(blank)) < 4
    open_to_edge = regions_with(is_on_the_edge)
    marked = (marks == START) | (marks == GOAL)
    drawn_floor = marks == FLOOR
    if drawn_floor.any():  # floor has a sign of its own, so blanks are floor only where they lie shut in with it
        return open_to_edge | (blank & ~regions_with(count_sides(drawn_floor | marked) > 0))

    # Blanks are all the floor there is. Those that reach the edge are the outside, or an entrance, or open ground.
    flanked_in_row, flanked_in_column = between(~blank, axis=1), between(~blank, axis=0)
    flanked_all_round = open_to_edge & flanked_in_row & flanked_in_column
    if marked.any():
        walked_on = regions_with(count_sides(marked) > 0)
    elif flanked_all_round.sum() > (blank & ~open_to_edge).sum():  # a maze whose entrance lets the outside in
        walked_on = regions_with(flanked_all_round)
    elif (open_to_edge == blank).all():  # nothing is walled in
        walked_on = open_to_edge
    else:
        walked_on = np.zeros_like(blank)
    outer = open_to_edge & ~(walked_on & (flanked_in_row | flanked_in_column))
    outer &= ~_bridges(walked_on & ~outer)
    return outer if _has_outer_wall(marks, outer) else open_to_edge & ~walked_on


def _bridges(floor: Mask) -> Mask:
    """The cells that have floor on two opposite sides."""
    padded = np.pad(floor, 1)
    return (padded[:-2, 1:-1] & padded[2:, 1:-1]) | (padded[1:-1, :-2] & padded[1:-1, 2:])


def _has_outer_wall(marks: Grid, outer: Mask) -> bool:
    """Whether it is mostly wall that faces the outside, and no start or goal stands out there by itself."""
    floor = ~outer & (marks != WALL) & (marks != EMPTY)
    facing = count_sides(~outer) < 4
    stranded = floor & (marks != BLANK_MARK) & (count_sides(floor) == 0)
    return bool((facing & (marks == WALL)).sum() > 2 * (facing & floor).sum() and not stranded.any())


def blank_warnings(table: SignTable, tiles: Grid) -> list[str]:
    """A note if a blank column may separate two maps, or if blanks that were read as empty may be floor."""
    is_blank, floor = table.mask(BLANK), tiles == FLOOR
    if (col := _parting_column(is_blank, tiles)) is not None:
        return [f"a blank column parts the map at {table.place((0, col))}; if these are two maps, give each a file"]
    beyond = is_blank & (tiles == EMPTY)
    if not beyond.any():
        return []
    if count_sides(floor)[beyond].any() or rim(is_blank & floor).mean() > _OPEN_EDGE:
        advice = as_options({BLANK: "floor"})
        return [f"blanks at the edge were taken for the outside; if they are a way, add {advice}"]
    return []


def _parting_column(is_blank: Mask, tiles: Grid) -> int | None:
    """The first blank column that lies between two columns of wall, with floor beyond both."""
    used = np.flatnonzero(~is_blank.all(axis=0)).tolist()
    if len(used) == tiles.shape[1] or len(tiles) < _MIN_SIDE_WALL:
        return None
    is_all_wall = (tiles == WALL).sum(axis=0) >= np.maximum((~is_blank).sum(axis=0), _MIN_SIDE_WALL)
    with_floor = np.flatnonzero(((tiles == FLOOR) & between(~is_blank, axis=0)).any(axis=0)).tolist() or [0]
    for left, right in pairwise(used):
        if right > left + 1 and is_all_wall[left] and is_all_wall[right] and with_floor[0] < left < with_floor[-1]:
            return left + 1
    return None


def between(mask: Mask, axis: int) -> Mask:
    """The cells that have some of the mask both before and after them."""
    accumulate = np.logical_or.accumulate
    return accumulate(mask, axis) & np.flip(accumulate(np.flip(mask, axis), axis), axis)
