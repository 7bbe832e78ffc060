"""From a map file to a Level."""

import re
from pathlib import Path

import numpy as np

from scene3d.arguments import check_path
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, read_bytes
from scene3d.level.checks import check_cell, check_floor_cell, check_grid, check_seed
from scene3d.level.level import Level
from scene3d.level.region import Cell
from scene3d.level.search import Flood, shortest_path
from scene3d.level.things import Things
from scene3d.level.tile import FLOOR, Cells, Grid, Tile
from scene3d.maps.formats import read_sketch
from scene3d.maps.sketch import MAX_FILE_BYTES, Sketch


def load_map(path: PathLike, *, start: Cell | None = None, goal: Cell | None = None, seed: int | None = None) -> Level:
    """The level in a text, CSV, JSON, Moving AI, .npy or picture file. The keywords overrule what the file says."""
    path = check_path(path, "path")
    seed = None if seed is None else check_seed(seed)
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        sketch = read_sketch(data, path.suffix.lower())
        return _level(sketch if seed is None else sketch._replace(seed=seed), start, goal, path)
    except Scene3DError as error:
        raise Scene3DError(f"{path}: {error}") from error


def _level(sketch: Sketch, start: Cell | None, goal: Cell | None, path: Path) -> Level:
    """An end that was walled in is opened, as a Level wants floor there, and then walled in again."""
    given = {"start": start, "goal": goal}
    stated = {end: check_cell(cell, sketch.tiles.shape, end) for end, cell in sketch.ends.items() if given[end] is None}
    closed = {cell: Tile(sketch.tiles[cell]) for cell in stated.values() if sketch.tiles[cell] != FLOOR}
    tiles = sketch.tiles.copy() if closed else sketch.tiles
    for cell in closed:
        tiles[cell] = FLOOR
    start, goal = _choose_ends(sketch._replace(tiles=check_grid(tiles)), **(given | stated))
    things = Things(sketch.things)
    level = Level(tiles, start, goal, sketch.seed, things=things, styles=sketch.styles, rooms=sketch.rooms, source=path)
    for cell, tile in closed.items():
        level = level.with_tile(cell, tile)
    return level


def _choose_ends(sketch: Sketch, start: Cell | None, goal: Cell | None) -> tuple[Cell | None, Cell | None]:
    """The ends that are given or that the map shows. The Level finds any other."""
    if start is not None:
        start = check_floor_cell(start, sketch.tiles, "start")
    elif len(sketch.starts):
        start = _cell(sketch.starts[0])
    if goal is None and len(sketch.goals):
        goal = _nearest(sketch.tiles, start, sketch.goals)
    if start is None and goal is None and sketch.has_entrances and len(openings := _openings(sketch.tiles)) == 2:
        way_in, way_out = sorted(openings)
        if shortest_path(sketch.tiles == FLOOR, way_in, way_out) is not None:
            return way_in, way_out
    return start, goal


def _nearest(tiles: Grid, start: Cell | None, goals: Cells) -> Cell:
    if start is not None and len(goals) > 1:
        last = Flood(tiles == FLOOR, start, goals).last
        if (goals == last).all(axis=1).any():
            return last
    return _cell(goals[0])


def _openings(tiles: Grid) -> list[Cell]:
    """The middle of each gap in the outer wall; none if the edge is mostly open, as then there is no such wall."""
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    rows = np.r_[[0] * right, 0:bottom, [bottom] * right, bottom:0:-1].astype(int)
    cols = np.r_[0:right, [right] * bottom, right:0:-1, [0] * bottom].astype(int)
    is_open = tiles[rows, cols] == FLOOR
    if 2 * is_open.sum() >= len(is_open):
        return []
    ring = np.roll(np.arange(len(is_open)), -is_open.argmin())  # begins on a wall, so that no gap is cut in two
    middles = [ring[(gap.start() + gap.end() - 1) // 2] for gap in re.finditer(b"\1+", is_open[ring].tobytes())]
    return [(int(rows[middle]), int(cols[middle])) for middle in middles]


def _cell(pair: np.ndarray) -> Cell:
    return int(pair[0]), int(pair[1])
