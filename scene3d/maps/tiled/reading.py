"""From a Tiled map, in the shape of its JSON, to cells and what is on them."""

from pathlib import Path
from typing import Any

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import MAX_CELLS, check_seed
from scene3d.level.region import Cell, Region
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.things import DOOR
from scene3d.level.tile import EMPTY, FLOOR, WALL, Cells, Grid, cells_of
from scene3d.maps.interpreting import interpret
from scene3d.maps.meanings import Legend, Meaning
from scene3d.maps.sketch import GOAL, START, Sketch
from scene3d.maps.tiled.layers import extent, flattened, properties_of, tile_numbers
from scene3d.maps.tiled.objects import Object, read_objects
from scene3d.maps.tiled.painting import paint
from scene3d.maps.tiled.tilesets import Tilesets


def is_tiled(document: dict[str, Any]) -> bool:
    return "layers" in document and "tilewidth" in document


def read_tiled(document: dict[str, Any], folder: Path, legend: Legend) -> Sketch:
    if document.get("orientation") in ("hexagonal", "staggered"):
        raise Scene3DError(f"is a {document['orientation']} Tiled map, and cells are square; make it orthogonal")
    tilesets, layers = Tilesets(document.get("tilesets", []), folder), list(flattened(document["layers"]))
    tiled = [layer for layer in layers if layer.raw["type"] == "tilelayer"]
    whole = extent(document, tiled)
    grids = [tile_numbers(layer, whole) for layer in tiled]
    if any(layer.raw.get("chunks") for layer in tiled):
        whole, grids = _trimmed(whole, grids)
    objects = [
        each._replace(outline=each.outline - whole[:2]) for each in read_objects(layers, document, tilesets, legend)
    ]
    has_wall_objects = any(each.meaning and each.meaning.mark == WALL for each in objects)
    table, meanings = paint(list(zip(tiled, grids, strict=True)), whole.shape, tilesets, legend, has_wall_objects)
    sketch = _with_objects(interpret(table, meanings, is_ours=True), objects)
    notes = [
        f"{name[-60:]!r} {why}, so its classes and properties were not read"
        for name, why in list(tilesets.unread.items())[:8]
    ]
    if not (sketch.tiles == WALL).any():
        notes.append("the level has no wall; call a layer Walls, or add --legend LAYER=wall or --legend NUMBER=wall")
    return sketch.noting(*notes)._replace(seed=check_seed(int(properties_of(document).get("seed", 0))))


def _trimmed(whole: Region, grids: list[np.ndarray]) -> tuple[Region, list[np.ndarray]]:
    """An infinite map is stored in chunks, which reach past its tiles."""
    used = np.logical_or.reduce([grid > 0 for grid in grids])
    if not used.any():
        return whole, grids
    (top, bottom), (left, right) = (np.flatnonzero(used.any(axis=axis))[[0, -1]].tolist() for axis in (1, 0))
    part = Region(whole.top + top, whole.left + left, whole.top + bottom + 1, whole.left + right + 1)
    return part, [grid[part.within(whole)] for grid in grids]


def _with_objects(sketch: Sketch, objects: list[Object]) -> Sketch:
    tiles, region = sketch.tiles, Region(0, 0, *sketch.tiles.shape)
    areas = [each for each in objects if each.meaning and _is_area(each.meaning)]
    if sum(int(np.prod(each.area.clipped(region).shape)) for each in areas) > MAX_CELLS:
        raise Scene3DError(f"its objects cover over {MAX_CELLS:,} cells together, the limit")
    styled = [_fill(tiles, each) for each in areas if each.meaning and not _is_room(each.meaning)]
    points = [each for each in objects if each.meaning and not _is_area(each.meaning)]
    inside = [
        (each.cell, each.meaning) for each in points if each.meaning and region.contains(Region.around(each.cell))
    ]
    for cell, meaning in inside:
        if any(sort.name == DOOR for sort in meaning.sorts):
            tiles[cell] = FLOOR  # a door that is dropped on a wall makes its own doorway
    rooms = [each for each in areas if each.meaning and _is_room(each.meaning)]
    styled += [CellTable.filled(_floor_in(tiles, each)[:1], each.meaning) for each in rooms if each.meaning]
    placed = [(cell, meaning) for cell, meaning in inside if tiles[cell] == FLOOR or not meaning.sorts]
    astray = [
        each.label
        for each in points
        if each.meaning
        and (not region.contains(Region.around(each.cell)) or (each.meaning.sorts and tiles[each.cell] != FLOOR))
    ]
    nameless = [each.label for each in objects if each.meaning is None]
    ends = {mark: [cell for cell, meaning in inside if meaning.mark == mark] for mark in (START, GOAL)}
    starts, goals = (_on_floor(tiles, ends[mark], old) for mark, old in ((START, sketch.starts), (GOAL, sketch.goals)))
    walled = {
        end: ends[mark][0]
        for end, mark, free in (("start", START, starts), ("goal", GOAL, goals))
        if ends[mark] and not len(free)
    }
    return sketch._replace(
        starts=starts,
        goals=goals,
        ends=walled,
        placed=tuple(_still_fitting(table, tiles) for table in (*sketch.placed, *styled, CellTable.of(placed))),
        rooms=_given_rooms(rooms, region),
        notes=(*sketch.notes, *_left_out(astray, "not on floor"), *_left_out(nameless, "without a name or a class")),
    )


def _is_area(meaning: Meaning) -> bool:
    return meaning.mark in (WALL, EMPTY) or (meaning.mark == FLOOR and not meaning.sorts)


def _is_room(meaning: Meaning) -> bool:
    return meaning == Meaning() or bool(meaning.style.room or meaning.style.bare_room)


def _fill(tiles: Grid, shape: Object) -> CellTable[Meaning]:
    """Paints its tile, and gives the cells that get its style. A style alone leaves the tiles as they are."""
    region, meaning = Region(0, 0, *tiles.shape), shape.meaning or Meaning()
    area = shape.area.clipped(region)
    if min(area.shape) < 1:
        return CellTable()
    covered = shape.covers(area)
    if meaning.mark != FLOOR or meaning.style.floor:
        tiles[area.within(region)][covered] = meaning.mark
    return CellTable() if meaning == Meaning(meaning.mark) else CellTable.filled(cells_of(covered) + area[:2], meaning)


def _floor_in(tiles: Grid, room: Object) -> Cells:
    """Nearest to its middle first."""
    region = Region(0, 0, *tiles.shape)
    area = room.area.clipped(region)
    cells = np.argwhere(tiles[area.within(region)] == FLOOR) + area[:2]
    return cells[np.abs(cells - room.cell).sum(axis=1).argsort(kind="stable")]


def _on_floor(tiles: Grid, cells: list[Cell], painted: Cells) -> Cells:
    both = np.r_[np.array(cells, np.int32).reshape(-1, 2), painted]
    return both[tiles[tuple(both.T)] == FLOOR]


def _still_fitting(table: CellTable[Meaning], tiles: Grid) -> CellTable[Meaning]:
    """Without what an object has since painted over."""
    needed = [WALL if each.style.wall else FLOOR if each.sorts or each.style.floor else -1 for each in table.values]
    needs = np.array(needed, np.int8)[table.which]
    return table.take((needs < 0) | (needs == tiles[tuple(table.cells.T)]))


def _given_rooms(rooms: list[Object], region: Region) -> GivenRooms | None:
    """Only rooms with numbers replace those that would be found."""
    numbered = [room for room in rooms if room.room_number is not None]
    numbers: dict[str, int] = {}
    owners = [numbers.setdefault(str(room.room_number), len(numbers)) for room in numbered]
    return GivenRooms([room.area.clipped(region) for room in numbered], owners) if numbered else None


def _left_out(labels: list[str], why: str) -> list[str]:
    return [f"left out {len(labels)} of its objects, as {why}: {', '.join(list(dict.fromkeys(labels))[:5])}"] * bool(
        labels
    )
