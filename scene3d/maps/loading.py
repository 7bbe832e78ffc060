"""From a map file to a Level or a Building."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.arguments import check_path
from scene3d.errors import Scene3DError, errors_in
from scene3d.files import PathLike, read_bytes
from scene3d.level import Building, Level
from scene3d.level.cell_table import CellTable, concatenated_ranges
from scene3d.level.checks import MAX_SEED, check_cell, check_grid, check_seed
from scene3d.level.region import Cell
from scene3d.level.styles import Style
from scene3d.level.things import Things, ThingSpec
from scene3d.level.tile import FLOOR, Tile
from scene3d.maps.ends import choose_ends
from scene3d.maps.formats import read_sketch
from scene3d.maps.legends import check_legends, read_legends
from scene3d.maps.sketch import MAX_FILE_BYTES, Sketch
from scene3d.maps.storeys import heading

MAX_THINGS = 20_000_000


def load_map(
    path: PathLike,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    seed: int | None = None,
    legend: Mapping[Any, Any] | PathLike | list[Mapping[Any, Any] | PathLike] | None = None,
    size: tuple[int, int] | None = None,
) -> Any:
    """The Level in a text, CSV, JSON, Tiled, .npy or picture file. The keywords overrule what the file says.

    `legend` gives signs their meanings, as a dict, a TOML file or a list of those. `size` is the (width, height) in
    cells that a picture is brought down to. The level's `notes` say what was assumed.

    A map of several storeys gives a Building, with `start` on the bottom storey and `goal` on the top one.
    """
    path = check_path(path, "path")
    seed = None if seed is None else check_seed(seed)
    legends = check_legends(legend)
    meanings = read_legends(legends)
    read_with = {"legend": legends, "size": size}
    data = read_bytes(path, MAX_FILE_BYTES)
    with errors_in(path):
        sketch = read_sketch(data, path, meanings, size)
        if sketch.unused_signs:
            signs = ", ".join(repr(sign[:20]) for sign in sketch.unused_signs[:8])
            sketch = sketch.with_notes_first(f"the map has no {signs}, which the legend names")
        if sketch.above:
            return _building([sketch, *sketch.above], start, goal, seed, path, read_with)
        return _level(sketch if seed is None else sketch._replace(seed=seed), start, goal, path, read_with)


def _building(
    sketches: list[Sketch],
    start: Cell | None,
    goal: Cell | None,
    seed: int | None,
    path: Path,
    read_with: dict[str, Any],
) -> Building:
    """The lowest start and the highest goal count. `seed` is the bottom storey's, and the others' move with it."""
    top = len(sketches) - 1
    shift = 0 if seed is None else seed - sketches[0].seed
    levels = []
    starts = [0] if start else []  # the storeys that have one
    goals = []
    for number, sketch in enumerate(sketches):
        sketch = sketch._replace(seed=(sketch.seed + shift) % (MAX_SEED + 1), notes=(), has_entrances=False)
        own_start = start if number == 0 else None
        own_goal = goal if number == top else None
        with errors_in(heading(number)):
            levels.append(_level(sketch, own_start, own_goal, path, read_with))
        if len(sketch.starts) or "start" in sketch.ends:
            starts.append(number)
        if len(sketch.goals) or "goal" in sketch.ends or own_goal:
            goals.append(number)
    notes = list(sketches[0].notes)
    if not starts:
        notes.append("no start is marked, so it is on the bottom storey; --start moves it")
    if not goals:
        notes.append("no goal is marked, so it is on the top storey; --goal moves it")
    return Building(
        levels,
        (starts[0], *levels[starts[0]].start) if starts else None,
        (goals[-1], *levels[goals[-1]].goal) if goals else None,
        source=path,
        read_with=read_with,
        notes=tuple(f"{path.name}: {note}" for note in notes),
    )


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


def _things_and_styles(sketch: Sketch) -> tuple[CellTable[ThingSpec], CellTable[Style]]:
    """What shares a cell keeps the order in which the map lists it."""
    placed = CellTable.joined(sketch.placed)
    specs = [spec for meaning in placed.values for spec in meaning.specs]
    lengths = np.array([len(meaning.specs) for meaning in placed.values], np.intp)
    firsts = lengths.cumsum() - lengths  # where each meaning's things begin in `specs`
    counts = lengths[placed.indices]
    if counts.sum() > MAX_THINGS:
        raise Scene3DError(f"its legend puts {counts.sum():,} things into the level; the limit is {MAX_THINGS:,}")
    indices = concatenated_ranges(firsts[placed.indices], counts)
    things = CellTable(placed.cells.repeat(counts, axis=0), indices, specs).take(slice(None))  # drops unused specs
    styled = placed.where(lambda meaning: meaning.style != Style())
    styles = CellTable(styled.cells, styled.indices, [meaning.style for meaning in styled.values])
    return CellTable.joined([things]), CellTable.joined([styles])  # joining merges the values that are equal
