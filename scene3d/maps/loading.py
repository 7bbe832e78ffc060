"""From a map file to a Level."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.arguments import check_path
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, read_bytes
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell, check_grid, check_seed
from scene3d.level.level import Level
from scene3d.level.region import Cell
from scene3d.level.styles import Style
from scene3d.level.things import Sort, Things
from scene3d.level.tile import FLOOR, Tile
from scene3d.maps.ends import choose_ends
from scene3d.maps.formats import read_sketch
from scene3d.maps.legends import check_legend
from scene3d.maps.sketch import MAX_FILE_BYTES, Sketch


def load_map(
    path: PathLike,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    seed: int | None = None,
    legend: Mapping[Any, Any] | PathLike | None = None,
    size: tuple[int, int] | None = None,
) -> Level:
    """The level in a text, CSV, JSON, Tiled, .npy or picture file. The keywords overrule what the file says.

    `legend` gives signs their meanings, as a dict or a TOML file. `size` is the (width, height) in cells that a picture
    is brought down to. The level's `notes` say what was assumed.
    """
    path = check_path(path, "path")
    seed = None if seed is None else check_seed(seed)
    meanings = check_legend(legend)
    read_with = {"legend": deepcopy(dict(legend)) if isinstance(legend, Mapping) else legend, "size": size}
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        sketch = read_sketch(data, path, meanings, size)
        return _level(sketch if seed is None else sketch._replace(seed=seed), start, goal, path, read_with)
    except Scene3DError as error:
        raise Scene3DError(f"{path}: {error}") from error


def _level(sketch: Sketch, start: Cell | None, goal: Cell | None, path: Path, read_with: dict[str, Any]) -> Level:
    """An end that was walled in is opened, as a Level wants floor there, and then walled in again."""
    given = {"start": start, "goal": goal}
    stated = {end: check_cell(cell, sketch.tiles.shape, end) for end, cell in sketch.ends.items() if given[end] is None}
    closed = {cell: Tile(sketch.tiles[cell]) for cell in stated.values() if sketch.tiles[cell] != FLOOR}
    tiles = sketch.tiles.copy() if closed else sketch.tiles
    for cell in closed:
        tiles[cell] = FLOOR
    start, goal, notes = choose_ends(sketch._replace(tiles=check_grid(tiles)), **(given | stated))
    things, styles = _things_and_styles(sketch)
    level = Level(
        tiles,
        start,
        goal,
        sketch.seed,
        things=Things(things),
        styles=styles,
        rooms=sketch.rooms,
        source=path,
        read_with=read_with,
        notes=tuple(f"{path.name}: {note}" for note in (*sketch.notes, *notes)),
    )
    for cell, tile in closed.items():
        level = level.with_tile(cell, tile)
    return level


def _things_and_styles(sketch: Sketch) -> tuple[CellTable[Sort], CellTable[Style]]:
    """What shares a cell keeps the order in which the map lists it."""
    placed = CellTable.joined(sketch.placed)
    sorts = [sort for meaning in placed.values for sort in meaning.sorts]
    lengths = np.array([len(meaning.sorts) for meaning in placed.values], np.intp)
    counts, firsts = lengths[placed.which], (lengths.cumsum() - lengths)[placed.which]
    which = np.arange(counts.sum()) + (firsts - counts.cumsum() + counts).repeat(counts)
    things = CellTable(placed.cells.repeat(counts, axis=0), which, sorts).take(slice(None))
    styled = placed.where(lambda meaning: meaning.style != Style())
    styles = CellTable(styled.cells, styled.which, [meaning.style for meaning in styled.values])
    return CellTable.joined([things]), CellTable.joined([styles])  # joining merges the values that are equal
