"""A level as a .tmx map, with a picture of its tileset beside it."""

import json
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.files import check_writable, is_signed, replacing
from scene3d.level import Building, Level
from scene3d.level.region import Cell
from scene3d.level.things import ThingSpec
from scene3d.level.tile import EMPTY, WALL
from scene3d.maps.documents import MAX_BYTES
from scene3d.maps.marking import MarkedStorey, marked_storeys
from scene3d.maps.signs import listed_rooms
from scene3d.maps.storeys import heading
from scene3d.maps.tiled.palette import BASICS, COLUMNS, SIDE, Pictures, Swatch, atlas_height, to_png
from scene3d.maps.tiled.words import FACING_BY_ROTATION, JSON_PROPERTY, ROOM_NUMBER

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_LARGEST_INT = 2**31 - 1  # that Tiled keeps
_BYTES_A_CELL = 4  # at least, in the two layers


def check_savable(path: Path) -> Path:
    """The path of the tileset's picture, which may replace only one that we wrote."""
    picture = path.with_name(f"{path.stem}.tileset.png")
    check_writable(path)
    check_writable(picture)
    if picture.exists() and not is_signed(picture):
        raise Scene3DError(f"{picture}: would be replaced by the map's tileset; move it, or give the map another name")
    if not picture.name.isprintable():
        raise Scene3DError(f"{path.name!r}: a Tiled map cannot hold this name; choose another")
    return picture


def save_tmx(level: Level | Building, path: Path, pictures: Pictures) -> None:
    """`pictures` are what a theme offers to paint with."""
    picture = check_savable(path)
    too_large = Scene3DError(f"{path}: the level needs over {MAX_BYTES >> 20} MB as a Tiled map; save it as .txt")
    storeys = marked_storeys(level)
    if level.width * level.height * len(storeys) * _BYTES_A_CELL > MAX_BYTES:
        raise too_large
    needed = [Swatch("thing", spec.name) for storey in storeys for spec in storey.level.things.table.values]
    needed += [
        Swatch(role, name)
        for storey in storeys
        for style in storey.level.styles.values
        for role in ("wall", "floor")
        if (name := getattr(style, role))
    ]
    numbers = {swatch: number for number, swatch in enumerate(dict.fromkeys([*BASICS, *pictures, *needed]), 1)}
    root = _map(storeys, numbers, picture.name)
    indent(root, " ")
    data = tostring(root, "UTF-8", xml_declaration=True)
    if len(data) > MAX_BYTES:
        raise too_large
    with replacing(path) as map_file, replacing(picture) as picture_file:
        map_file.write(data)
        map_file.flush()  # so that a full disk shows before either file is replaced
        picture_file.write(to_png(numbers, pictures))


def _map(storeys: list[MarkedStorey], numbers: dict[Swatch, int], picture: str) -> Element:
    """Each storey of a building is a group of layers. All but the bottom one are hidden, as they would cover it."""
    level = storeys[0].level
    size = {"width": level.width, "height": level.height}
    tile_size = {"tilewidth": SIDE, "tileheight": SIDE}
    root = Element(
        "map", _texts(version="1.8", orientation="orthogonal", renderorder="right-down", **size, **tile_size)
    )
    _add_properties(root, {"seed": str(level.seed)})
    tileset = _add(
        root,
        "tileset",
        firstgid=1,
        name="scene3d",
        **tile_size,
        tilecount=len(numbers),
        columns=COLUMNS,
        objectalignment="center",
    )
    _add(tileset, "image", source=picture, width=COLUMNS * SIDE, height=atlas_height(len(numbers)))
    for swatch, number in numbers.items():
        name = swatch.name if swatch.role == "thing" else swatch.role
        _add_properties(_add(tileset, "tile", id=number - 1, type=name), swatch.properties)
    for number, storey in enumerate(storeys):
        parent = root
        if len(storeys) > 1:
            parent = _add(root, "group", name=heading(number), visible=1 if number == 0 else 0)
            _add_properties(parent, {"seed": str(storey.level.seed)})
        _add_layers(parent, storey, numbers)
    for counter, tags in ("nextlayerid", ("group", "layer", "objectgroup")), ("nextobjectid", ("object",)):
        elements = [element for element in root.iter() if element.tag in tags]
        for number, element in enumerate(elements, 1):
            element.set("id", str(number))
        root.set(counter, str(len(elements) + 1))
    return root


def _add_layers(parent: Element, storey: MarkedStorey, numbers: dict[Swatch, int]) -> None:
    level = storey.level
    for name, grid in _tile_layers(level, numbers).items():
        rows = ",\n".join(",".join(map(str, row.tolist())) for row in grid)
        layer = _add(parent, "layer", name=name, width=level.width, height=level.height)
        _add(layer, "data", encoding="csv").text = f"\n{rows}\n"
    _add_rooms(_add(parent, "objectgroup", name="Rooms"), level)
    things = _add(parent, "objectgroup", name="Things")
    facing = next((style.heading for style in level.styles.at(level.start) if style.heading), None)
    for end, cell in storey.ends.items():
        _add_tile(things, cell, numbers[Swatch(end)], facing if end == "start" else None, {})
    for cell, spec in level.things.table:
        _add_tile(things, cell, numbers[Swatch("thing", spec.name)], spec.facing, _thing_properties(spec))


def _tile_layers(level: Level, numbers: dict[Swatch, int]) -> dict[str, np.ndarray]:
    """Floor lies under the walls too, so that rubbing out a wall opens a way."""
    floors = np.where(level.tiles == EMPTY, 0, numbers[Swatch("floor")])
    walls = np.where(level.tiles == WALL, numbers[Swatch("wall")], 0)
    for cell, style in reversed(list(level.styles)):
        for grid, swatch in (floors, Swatch("floor", style.floor or "")), (walls, Swatch("wall", style.wall or "")):
            if swatch.name:
                grid[cell] = numbers[swatch]
    return {"Floor": floors, "Walls": walls}


def _add_rooms(layer: Element, level: Level) -> None:
    for number, areas in enumerate(listed_rooms(level) or ()):
        for top, left, bottom, right in areas:
            box = {"x": left * SIDE, "y": top * SIDE, "width": (right - left) * SIDE, "height": (bottom - top) * SIDE}
            _add_properties(_add(layer, "object", type="room", **box), {ROOM_NUMBER: number})
    for (row, col), style in level.styles:
        stated: list[dict[str, Any]] = []
        if style.room:
            stated.append({"room": style.room})
        if style.bare_room:
            stated.append({"bare": "room"})
        if style.bare:
            stated.append({"bare": True})
        for properties in stated:
            point = _add(layer, "object", x=col * SIDE + SIDE // 2, y=row * SIDE + SIDE // 2)
            _add_properties(point, properties)
            _add(point, "point")


def _add_tile(layer: Element, cell: Cell, number: int, facing: str | None, properties: dict[str, Any]) -> None:
    """An object with no rotation faces wherever it fits, so south is written as a property."""
    x, y = (place * SIDE + SIDE // 2 for place in cell[::-1])
    rotation = 90 * FACING_BY_ROTATION.index(facing) if facing else 0
    element = _add(layer, "object", gid=number, x=x, y=y, width=SIDE, height=SIDE, rotation=rotation)
    _add_properties(element, properties | ({"facing": facing} if facing and not rotation else {}))


def _thing_properties(spec: ThingSpec) -> dict[str, Any]:
    own: dict[str, Any] = json.loads(spec.properties)
    more = {name: value for name, value in own.items() if not _suits_tiled(name, value)}
    properties = {name: value for name, value in own.items() if name not in more}
    if more:
        properties[JSON_PROPERTY] = json.dumps(more)
    if any(spec.offset):
        properties["offset"] = ", ".join(map(str, spec.offset))
    if spec.scale != 1:
        properties["scale"] = spec.scale
    return properties


def _suits_tiled(name: str, value: Any) -> bool:
    if not name or name == JSON_PROPERTY or not name.isprintable() or type(value) not in _TYPES:
        return False
    if isinstance(value, str):
        return bool(value) and value.isprintable()
    return bool(abs(value) <= _LARGEST_INT)


def _add_properties(parent: Element, properties: dict[str, Any]) -> None:
    if properties:
        listing = _add(parent, "properties")
        for name, value in properties.items():
            text = str(value).lower() if isinstance(value, bool) else value
            _add(listing, "property", name=name, type=_TYPES[type(value)], value=text)


def _add(parent: Element, tag: str, **attributes: Any) -> Element:
    return SubElement(parent, tag, _texts(**attributes))


def _texts(**attributes: Any) -> dict[str, str]:
    return {name: str(value) for name, value in attributes.items()}
