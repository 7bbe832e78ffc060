"""From a Tiled map's XML or JSON to cells and what is on them."""

from functools import partial
from math import prod
from pathlib import Path

import numpy as np
from pytiled_parser import TileLayer

from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import MAX_CELLS, check_seed
from scene3d.level.region import Cell, Region
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.things import DOOR
from scene3d.level.tile import EMPTY, FLOOR, WALL, Cells, Grid, bounding_box, cells_of
from scene3d.maps.interpreting import interpret
from scene3d.maps.meanings import GOAL, PLAIN_FLOOR, START, Legend, Meaning
from scene3d.maps.sketch import Sketch
from scene3d.maps.storeys import stacked
from scene3d.maps.tiled.layers import Layer, class_of, extent, flattened, properties_of, storey_of, tile_numbers
from scene3d.maps.tiled.objects import MapObject, read_objects
from scene3d.maps.tiled.painting import paint
from scene3d.maps.tiled.parsing import MAX_LAYERS, Parser, Raw, attributes
from scene3d.maps.tiled.tilesets import Tilesets


def read_tiled(raw: Raw, folder: Path, legend: Legend) -> Sketch:
    document, parser = attributes(raw), Parser()
    if document.get("orientation") in ("hexagonal", "staggered"):
        raise Scene3DError(f"is a {document['orientation']} Tiled map, and cells are square; make it orthogonal")
    tilesets, group = Tilesets(raw, folder, parser), parser.group(raw)
    layers = list(flattened(group.layers))
    if len(layers) > MAX_LAYERS:
        raise Scene3DError(f"it has {len(layers):,} layers; the limit is {MAX_LAYERS}")
    tiled = [layer for layer in layers if isinstance(layer.parsed, TileLayer)]
    whole = extent(document, tiled)
    grids = [tile_numbers(layer, whole) for layer in tiled]
    if any(layer.is_infinite for layer in tiled):
        whole, grids = _trimmed(whole, grids)
    map_seed = properties_of(group).get("seed", 0)
    storeys = _by_storey(layers)
    grid_of = {id(layer): grid for layer, grid in zip(tiled, grids, strict=True)}

    def read(own: list[Layer]) -> Sketch:
        painted = [(layer, grid_of[id(layer)]) for layer in own if id(layer) in grid_of]
        found = read_objects(own, document, tilesets, legend)
        objects = [each._replace(outline=each.outline - whole[:2]) for each in found]
        seeds = [properties_of(part).get("seed") for layer in own if (part := storey_of(layer)[1])]
        sketch = _sketch(own, painted, objects, whole, tilesets, legend)
        seed = next((seed for seed in seeds if seed is not None), map_seed)
        return sketch._replace(seed=check_seed(int(seed)))

    if len(storeys) < 2:
        return read(layers)
    return stacked({number: partial(read, own) for number, own in storeys.items()})


def _by_storey(layers: list[Layer]) -> dict[int, list[Layer]]:
    """A layer that names no storey belongs to the lowest."""
    numbers = [storey_of(layer)[0] for layer in layers]
    lowest = min((number for number in numbers if number is not None), default=0)
    storeys: dict[int, list[Layer]] = {}
    for number, layer in zip(numbers, layers, strict=True):
        storeys.setdefault(lowest if number is None else number, []).append(layer)
    return storeys


def _sketch(
    layers: list[Layer],
    painted: list[tuple[Layer, np.ndarray]],
    objects: list[MapObject],
    whole: Region,
    tilesets: Tilesets,
    legend: Legend,
) -> Sketch:
    has_wall_objects = any(each.meaning and each.meaning.mark == WALL for each in objects)
    table, meanings, things = paint(painted, whole.shape, tilesets, legend, has_wall_objects)
    sketch = interpret(table, meanings, is_literal=True)
    sketch = _with_objects(sketch._replace(placed=(*sketch.placed, CellTable.joined(things))), objects)
    notes = [
        f"{name[-60:]!r} {why}, so its classes and properties were not read"
        for name, why in list(tilesets.unread.items())[:8]
    ]
    if legend:
        unused = _unused_signs(legend, layers, [grid for _, grid in painted], objects, tilesets)
        sketch = sketch._replace(unused_signs=tuple(unused))
    if not (sketch.tiles == WALL).any():
        notes.append("the level has no wall; call a layer Walls, or add --legend LAYER=wall or --legend NUMBER=wall")
    return sketch.with_notes_first(*notes)


def _unused_signs(
    legend: Legend, layers: list[Layer], grids: list[np.ndarray], objects: list[MapObject], tilesets: Tilesets
) -> list[str]:
    numbers = {number for grid in grids for number in np.unique(grid).tolist()}
    names = {name for layer in layers for name in layer.names}
    names |= {*map(str, numbers), *(class_of(tilesets.tile(number)) for number in numbers if number)}
    names |= {name for each in objects for name in each.names}
    return [sign for sign in legend if sign not in names]


def _trimmed(whole: Region, grids: list[np.ndarray]) -> tuple[Region, list[np.ndarray]]:
    """An infinite map is stored in chunks, which reach past its tiles."""
    used = np.logical_or.reduce([grid > 0 for grid in grids])
    if not used.any():
        return whole, grids
    rows, cols = bounding_box(used)
    part = Region(whole.top + rows.start, whole.left + cols.start, whole.top + rows.stop, whole.left + cols.stop)
    return part, [grid[part.within(whole)] for grid in grids]


def _with_objects(sketch: Sketch, objects: list[MapObject]) -> Sketch:
    tiles, region = sketch.tiles, Region(0, 0, *sketch.tiles.shape)
    areas = [(each, each.meaning) for each in objects if each.meaning and _is_area(each.meaning)]
    points = [(each, each.meaning) for each in objects if each.meaning and not _is_area(each.meaning)]
    if sum(prod(each.area.clipped(region).shape) for each, _ in areas) > MAX_CELLS:
        raise Scene3DError(f"its objects cover over {MAX_CELLS:,} cells together, the limit")
    filled = [_fill(tiles, each, meaning) for each, meaning in areas if not _is_room(meaning)]
    placed, misplaced = _place(tiles, points)
    rooms = [(each, meaning) for each, meaning in areas if _is_room(meaning)]
    kinds = [CellTable.filled(_floor_in(tiles, each)[:1], meaning) for each, meaning in rooms]
    notes = _left_out_note(misplaced, "not on floor")
    notes += _left_out_note([each.label for each in objects if each.meaning is None], "without a name or a class")
    unreadable = [each for each in objects if each.property_error]
    errors = dict.fromkeys(f"left out the properties of {each.label}: {each.property_error}" for each in unreadable)
    notes += list(errors)[:5]
    return _with_ends(sketch, placed)._replace(
        placed=tuple(
            _without_painted_over(table, tiles) for table in (*sketch.placed, *filled, *kinds, CellTable.of(placed))
        ),
        rooms=_given_rooms([each for each, _ in rooms], region),
        notes=(*sketch.notes, *notes),
    )


def _place(tiles: Grid, points: list[tuple[MapObject, Meaning]]) -> tuple[list[tuple[Cell, Meaning]], list[str]]:
    """The things and ends on their cells, and the labels of those that cannot stand there."""
    placed, misplaced = [], []
    for each, meaning in points:
        row, col = cell = each.cell
        is_inside = 0 <= row < tiles.shape[0] and 0 <= col < tiles.shape[1]
        if is_inside and any(spec.name == DOOR for spec in meaning.specs):
            tiles[cell] = FLOOR  # a door that is dropped on a wall makes its own doorway
        if is_inside and (tiles[cell] == FLOOR or not meaning.specs):
            placed.append((cell, meaning))
        else:
            misplaced.append(each.label)
    return placed, misplaced


def _with_ends(sketch: Sketch, placed: list[tuple[Cell, Meaning]]) -> Sketch:
    """An end that was painted over with wall stays where it is, so that the designer is told."""
    free, walled = {}, {}
    for end, mark, painted in ("start", START, sketch.starts), ("goal", GOAL, sketch.goals):
        cells = [cell for cell, meaning in placed if meaning.mark == mark]
        free[end] = _on_floor(sketch.tiles, cells, painted)
        if cells and not len(free[end]):
            walled[end] = cells[0]
    return sketch._replace(starts=free["start"], goals=free["goal"], ends=walled)


def _is_area(meaning: Meaning) -> bool:
    return meaning.mark in (WALL, EMPTY) or (meaning.mark == FLOOR and not meaning.specs)


def _is_room(meaning: Meaning) -> bool:
    return meaning == PLAIN_FLOOR or bool(meaning.style.room or meaning.style.bare_room)


def _fill(tiles: Grid, shape: MapObject, meaning: Meaning) -> CellTable[Meaning]:
    """Paints its tile, and gives the cells that get its style. A style alone leaves the tiles as they are."""
    region = Region(0, 0, *tiles.shape)
    if shape.is_line:  # one along the map's far edge belongs to the last cells
        shape = shape._replace(outline=shape.outline - 0.5 * (shape.outline == tiles.shape))
    area = shape.area.clipped(region)
    if min(area.shape) < 1:
        return CellTable()
    covered = shape.covers(area)
    if meaning.mark != FLOOR or meaning.style.floor:
        tiles[area.within(region)][covered] = meaning.mark
    return CellTable() if meaning == Meaning(meaning.mark) else CellTable.filled(cells_of(covered) + area[:2], meaning)


def _floor_in(tiles: Grid, room: MapObject) -> Cells:
    """Nearest to its middle first."""
    region = Region(0, 0, *tiles.shape)
    area = room.area.clipped(region)
    cells = np.argwhere(tiles[area.within(region)] == FLOOR) + area[:2]
    return cells[np.abs(cells - room.cell).sum(axis=1).argsort(kind="stable")]


def _on_floor(tiles: Grid, cells: list[Cell], painted: Cells) -> Cells:
    both = np.concatenate([np.array(cells, np.int32).reshape(-1, 2), painted])
    return both[tiles[tuple(both.T)] == FLOOR]


def _without_painted_over(table: CellTable[Meaning], tiles: Grid) -> CellTable[Meaning]:
    """The table without the things and models whose tile an object has since changed."""
    needs_wall = table.matches(lambda meaning: meaning.style.wall)
    needs_floor = table.matches(lambda meaning: meaning.specs or meaning.style.floor)
    tile = tiles[tuple(table.cells.T)]
    return table.take(np.where(needs_wall, tile == WALL, ~needs_floor | (tile == FLOOR)))


def _given_rooms(rooms: list[MapObject], region: Region) -> GivenRooms | None:
    """Rooms with numbers replace those that would be found. Then any other is a new one, unless it lies on them."""
    numbered = [(str(room.room_number), room.area.clipped(region)) for room in rooms if room.room_number is not None]
    if not numbered:
        return None
    taken = np.zeros(region.shape, bool)
    for _, area in numbered:
        taken[area.within(region)] = True
    others = (room.area.clipped(region) for room in rooms if room.room_number is None)
    listed = numbered + [(str(area), area) for area in others if not taken[area.within(region)].any()]
    numbers: dict[str, int] = {}
    return GivenRooms([area for _, area in listed], [numbers.setdefault(name, len(numbers)) for name, _ in listed])


def _left_out_note(labels: list[str], why: str) -> list[str]:
    some = ", ".join(list(dict.fromkeys(labels))[:5])
    return [f"left out {len(labels)} of its objects, as {why}: {some}"] if labels else []
