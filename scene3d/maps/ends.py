"""Which cells are a map's start and goal, and the note that says how they were chosen."""

import numpy as np

from scene3d.level.checks import check_floor_cell
from scene3d.level.region import Cell
from scene3d.level.search import Flood, shortest_path
from scene3d.level.tile import FLOOR, Cells, Grid
from scene3d.maps.sketch import Sketch


def choose_ends(sketch: Sketch, start: Cell | None, goal: Cell | None) -> tuple[Cell | None, Cell | None, list[str]]:
    """The ends that are given or that the map shows. The Level finds any other."""
    notes = []
    if start is not None:
        start = check_floor_cell(start, sketch.tiles, "start")
    elif len(sketch.starts):
        start = _cell(sketch.starts[0])
        notes += _one_of_several(sketch.starts, "start", start, "first")
    if goal is None and len(sketch.goals):
        goal = _nearest(sketch.tiles, start, sketch.goals)
        notes += _one_of_several(sketch.goals, "goal", goal, "nearest" if start else "first")
    if start is None and goal is None:
        if sketch.has_entrances and len(gaps := openings(sketch.tiles)) == 2:
            way_in, way_out = sorted(gaps)
            if shortest_path(sketch.tiles == FLOOR, way_in, way_out) is not None:
                return way_in, way_out, ["no start or goal is marked, so they are the two gaps in the outer wall"]
        notes.append("no start or goal is marked, so they are two cells far apart; --start and --goal move them")
    elif start is None or goal is None:
        lacking, other = ("start", "goal") if start is None else ("goal", "start")
        notes.append(f"no {lacking} is marked, so it is the cell farthest from the {other}; --{lacking} moves it")
    return start, goal, notes


def _one_of_several(cells: Cells, end: str, chosen: Cell, how: str) -> list[str]:
    note = f"{len(cells)} {end}s are marked, and the {how} counts: {chosen[0]},{chosen[1]}; --{end} picks another"
    return [note] if len(cells) > 1 else []


def _nearest(tiles: Grid, start: Cell | None, goals: Cells) -> Cell:
    if start is not None and len(goals) > 1:
        last = Flood(tiles == FLOOR, start, goals).last
        if (goals == last).all(axis=1).any():
            return last
    return _cell(goals[0])


def openings(tiles: Grid) -> list[Cell]:
    """The middle of each gap in the outer wall; none if the edge is mostly open, as then there is no such wall."""
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    # Clockwise round the edge, from the top left.
    rows = np.concatenate([np.full(right, 0), np.arange(bottom), np.full(right, bottom), np.arange(bottom, 0, -1)])
    cols = np.concatenate([np.arange(right), np.full(bottom, right), np.arange(right, 0, -1), np.full(bottom, 0)])
    is_open = tiles[rows, cols] == FLOOR
    if 2 * is_open.sum() >= len(is_open):
        return []
    ring = np.roll(np.arange(len(is_open)), -is_open.argmin())  # begins on a wall, so that no gap is cut in two
    changes = np.flatnonzero(np.diff(is_open[ring], append=False))
    firsts, lasts = changes[::2] + 1, changes[1::2]
    middles = ring[(firsts + lasts) // 2]
    return [(int(rows[middle]), int(cols[middle])) for middle in middles]


def _cell(pair: np.ndarray) -> Cell:
    return int(pair[0]), int(pair[1])
