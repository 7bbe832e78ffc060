"""Bringing a floor plan down to fewer cells, without losing a thin wall or closing a door."""

from typing import Any

import numpy as np

from scene3d.arguments import few_items, is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_around
from scene3d.maps.meanings import Meaning
from scene3d.maps.pictures.pitch import Bounds, any_in_cells, at_middles, middles
from scene3d.maps.sketch import Sketch

_MIN_SIDE = 3
_THICKEST_WALL = 4  # cells, through which a door that is narrower than a cell is kept open
_STRETCHED = 1.25  # ratio of the two axes' scales, from which there is a note
_MIN_ROOM = 4  # cells; a smaller part that is cut off gets no note


def shrink(sketch: Sketch, size: Any) -> Sketch:
    sides = few_items(size)
    if len(sides) != 2 or not all(is_whole(side) and side >= _MIN_SIDE for side in sides):
        raise Scene3DError(f"size must be a width and a height of at least {_MIN_SIDE} cells; got {shown(size)}")
    fine = sketch.tiles
    height, width = min(int(sides[1]), fine.shape[0]), min(int(sides[0]), fine.shape[1])
    if (height, width) == fine.shape:
        return sketch.with_notes_first(f"the picture has just {width}x{height} cells, and --size only makes it smaller")
    rows, cols = (np.arange(new + 1) * old // new for new, old in zip((height, width), fine.shape, strict=True))
    tiles = _reduced(fine, rows, cols)

    def moved(cells: np.ndarray) -> np.ndarray:
        new_rows = rows[1:].searchsorted(cells[:, 0], "right")
        new_cols = cols[1:].searchsorted(cells[:, 1], "right")
        return np.unique(np.column_stack([new_rows, new_cols]), axis=0)

    def onto_floor(cells: np.ndarray) -> np.ndarray:
        """Those that land on floor, or else the floor nearest to the first. Opening a wall would join two rooms."""
        cells = moved(cells)
        free = cells[tiles[tuple(cells.T)] == FLOOR]
        if len(free) or not len(cells) or not (tiles == FLOOR).any():
            return free
        floor = np.argwhere(tiles == FLOOR)
        return floor[[np.abs(floor - cells[0]).sum(axis=1).argmin()]]

    def kept(meaning: Meaning, cells: np.ndarray) -> np.ndarray:
        if meaning.mark not in (WALL, EMPTY):
            return onto_floor(cells)
        cells = moved(cells)
        return cells[tiles[tuple(cells.T)] == meaning.mark]

    groups = (group for table in sketch.placed for group in table.groups())
    placed = (CellTable.filled(kept(meaning, cells), meaning) for meaning, cells in groups)
    notes = (*sketch.notes, *_shrinking_notes(fine, tiles, rows, cols))
    return Sketch(
        tiles, onto_floor(sketch.starts), onto_floor(sketch.goals), sketch.seed, placed=tuple(placed), notes=notes
    )


def _reduced(fine: Grid, rows: Bounds, cols: Bounds) -> Grid:
    """A cell is what its middle is. Where a wall runs between two middles, the cell that holds it is wall too."""
    sampled = at_middles(fine, rows, cols)
    solid, walls = fine != FLOOR, fine == WALL
    tiles = sampled.copy()
    _keep_walls(tiles, sampled, walls, rows, cols)
    _keep_walls(tiles.T, sampled.T, walls.T, cols, rows)
    _keep_doors(tiles, solid, rows, cols)
    _keep_doors(tiles.T, solid.T, cols, rows)
    has_wall = any_in_cells(walls, rows, cols)
    tiles[(tiles == EMPTY) & has_wall & (count_around(tiles == FLOOR) > 0)] = WALL
    return tiles


def _keep_walls(tiles: Grid, sampled: Grid, walls: Mask, rows: Bounds, cols: Bounds) -> None:
    """Where a wall lies between the middles of two cells in a row, make one of them wall."""
    half_bounds = np.column_stack([cols[:-1], middles(cols)]).ravel()
    halves = np.logical_or.reduceat(walls[middles(rows)], half_bounds, axis=1)  # whether each half of a cell has wall
    before, after = halves[:, ::2], halves[:, 1::2]
    is_open = np.pad(sampled != WALL, ((0, 0), (1, 1)), constant_values=True)
    in_left = after & is_open[:, 2:]
    in_right = before & is_open[:, :-2] & ~np.pad(in_left, ((0, 0), (1, 0)))[:, :-1]  # one of the two is enough
    tiles[in_left | in_right] = WALL


def _keep_doors(tiles: Grid, solid: Mask, rows: Bounds, cols: Bounds) -> None:
    """Opens a wall where some row of pixels runs clear through it, from the floor on one side to that on the other."""
    blocked = np.logical_or.reduceat(solid, middles(cols), axis=1)  # from each cell's middle to the next one's
    is_wall, is_floor = np.pad(tiles == WALL, ((1, 1), (0, 0)), constant_values=True), tiles == FLOOR
    for thickness in range(1, min(_THICKEST_WALL, tiles.shape[1] - 2) + 1):
        count = tiles.shape[1] - thickness - 1
        spans = [slice(step, step + count) for step in range(thickness + 2)]  # floor, the wall's cells, and floor
        is_clear = ~np.logical_or.reduce([blocked[:, span] for span in spans[:-1]])
        doors = np.logical_or.reduceat(is_clear, rows[:-1]) & is_floor[:, spans[0]] & is_floor[:, spans[-1]]
        doors &= np.logical_and.reduce([is_wall[1:-1, span] for span in spans[1:-1]])
        for side in is_wall[:-2], is_wall[2:]:  # or this is the end of a wall, beside a door that is open already
            doors &= np.logical_or.reduce([side[:, span] for span in spans[1:-1]])
        for span in spans[1:-1]:
            tiles[:, span][doors] = FLOOR


def _shrinking_notes(fine: Grid, tiles: Grid, rows: Bounds, cols: Bounds) -> list[str]:
    (old_height, old_width), (height, width) = fine.shape, tiles.shape
    notes = [f"brought down from {old_width}x{old_height} to {width}x{height} cells"]
    if not 1 / _STRETCHED < (old_width / width) / (old_height / height) < _STRETCHED:
        notes.append(f"that stretches the plan; --size {width}x{round(width * old_height / old_width)} keeps its shape")
    old_labels = at_middles(label_regions(fine == FLOOR)[0], rows, cols)
    labels, sizes = label_regions(tiles == FLOOR)
    counted = (sizes[labels] >= _MIN_ROOM) & (labels > 0) & (old_labels > 0)
    pairs = np.unique(old_labels[counted].astype(np.int64) * len(sizes) + labels[counted])
    cut_off = len(pairs) - len(np.unique(pairs // len(sizes)))  # how many more regions there are than before
    if cut_off:
        notes.append(f"at this size {cut_off} of its parts lost their way in; a larger --size keeps more")
    return notes
