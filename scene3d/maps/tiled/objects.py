"""A Tiled map's objects: things, ends, rooms and walls."""

from collections.abc import Iterator
from math import cos, floor, radians, sin
from typing import Any, NamedTuple

import numpy as np
from pytiled_parser.tiled_object import Polygon, Polyline, Text, Tile, TiledObject

from scene3d.errors import Scene3DError
from scene3d.level.region import Cell, Region
from scene3d.level.tile import Mask
from scene3d.maps.meanings import PLAIN_WALL, Legend, Meaning
from scene3d.maps.tiled.layers import NUMBER_BITS, Layer, class_of, properties_of
from scene3d.maps.tiled.tilesets import Tilesets
from scene3d.maps.tiled.words import (
    FACING_BY_ROTATION,
    ROOM_NUMBER,
    layer_role,
    legend_meaning,
    mark_word,
    meaning_of,
    role_in,
)

_MAX_COORDINATE = 2**20  # cells; what is given to Pillow to draw stays within it
_MAX_DISTANCE = 2**30  # cells; an object that lies farther out is damaged


class MapObject(NamedTuple):
    label: str
    meaning: Meaning | None  # None for one that says nothing of what it is
    outline: np.ndarray  # (n, 2) row, col, in cells of the map
    room_number: Any = None
    property_error: str = ""  # why its properties were left out
    is_line: bool = False
    names: tuple[str, ...] = ()  # by which a legend can call it

    @property
    def cell(self) -> Cell:
        row, col = (self.outline.min(axis=0) + self.outline.max(axis=0)) / 2
        return floor(row), floor(col)

    @property
    def area(self) -> Region:
        """The cells whose middles it covers. A thin one has those that it lies in."""
        if self.is_line:
            return Region.bounding(self._line_cells())
        low, high = (np.floor(edge + 0.5).astype(int) for edge in (self.outline.min(axis=0), self.outline.max(axis=0)))
        middle = np.array(self.cell)
        return Region(*np.where(low < high, low, middle).tolist(), *np.where(low < high, high, middle + 1).tolist())

    def _line_cells(self) -> np.ndarray:
        """The cells of a line's points. One that ends on a cell's edge does not enter that cell."""
        points = self.outline.round(6)
        cells = np.floor(points).astype(int)
        last_entered = np.ceil(points.max(axis=0)).astype(int) - 1
        return np.minimum(cells, np.maximum(last_entered, cells.min(axis=0)))

    def covers(self, area: Region) -> Mask:
        """[row, col] for a part of its area."""
        from PIL import Image, ImageDraw

        corners = np.unique(self.outline.round(6), axis=0)
        is_upright_rectangle = len(corners) == len(np.unique(corners[:, 0])) * len(np.unique(corners[:, 1])) <= 4
        if is_upright_rectangle and not self.is_line:
            return np.ones(area.shape, bool)
        points = self._line_cells() - area[:2] if self.is_line else (self.outline - area[:2] - 0.5).round()
        xs_and_ys = points.clip(-_MAX_COORDINATE, _MAX_COORDINATE)[:, ::-1].ravel().tolist()
        picture = Image.new("1", area.shape[::-1])
        if self.is_line:
            ImageDraw.Draw(picture).line(xs_and_ys, 1)
        else:
            ImageDraw.Draw(picture).polygon(xs_and_ys, 1, 1)
        return np.asarray(picture)


def read_objects(
    layers: list[Layer], document: dict[str, Any], tilesets: Tilesets, legend: Legend
) -> Iterator[MapObject]:
    height, width = float(document["tileheight"]), float(document["tilewidth"])
    if not min(height, width) >= 1:
        raise Scene3DError("its tiles must be at least one pixel wide and high")
    tile_size = (height, height) if document.get("orientation") == "isometric" else (height, width)
    for layer in layers:
        role, given = layer_role(layer), legend_meaning(layer, legend)
        shift = np.array([part.offset for part in layer.with_groups], float).sum(axis=0)[::-1]
        for shape in map(tilesets.with_template, getattr(layer.parsed, "tiled_objects", ())):
            number = int(getattr(shape, "gid", 0)) & NUMBER_BITS
            tile = tilesets.tile(number)
            names = [name for name in (class_of(shape), class_of(tile), str(shape.name)) if name]
            label = f"{names[0][:40]!r}" if names else f"the object {str(shape.id)[:20]!r} in {layer.name[:40]!r}"
            properties = properties_of(tile) | properties_of(shape)
            signs = [*reversed(names), str(number or "")]
            stated = next((legend[sign] for sign in signs if sign in legend), given)
            try:
                meaning, property_error = stated or _meaning(shape, names, properties, role, layer.name), ""
            except (Scene3DError, ValueError) as error:  # they may be meant for another game
                meaning, property_error = _meaning(shape, names, {}, role, layer.name), str(error)[:200]
            with np.errstate(all="ignore"):  # a size may be infinite, which is refused below
                outline = (_outline(shape, tilesets.alignment(number), tile_size) + shift) / tile_size
            if not np.isfinite(outline).all() or np.abs(outline).max() > _MAX_DISTANCE:
                raise ValueError(label)
            is_room = role == "room" or "room" in map(str.lower, names)
            room_number = properties.get(ROOM_NUMBER) if is_room else None
            is_line = isinstance(shape, Polyline)
            yield MapObject(label, meaning, outline, room_number, property_error, is_line, (*names, str(number)))


def _meaning(
    shape: TiledObject, names: list[str], properties: dict[str, Any], role: str | None, layer_name: str
) -> Meaning | None:
    if isinstance(shape, Text):
        return None
    quarter_turns = round(shape.rotation / 90) % 4
    facing = FACING_BY_ROTATION[quarter_turns] if quarter_turns else None
    is_area = not isinstance(shape, Tile) and shape.size.width > 0
    if "room" in map(str.lower, names) or (role == "room" and is_area):
        kind = properties.get("room") or next((name for name in names if name.lower() != "room"), None)
        return meaning_of("", {"room": kind or "", "bare": "room" if properties.get("bare") else ""})
    name = _telling_name(names)
    is_shape = is_area or isinstance(shape, Polygon | Polyline)
    if is_shape and not mark_word(name) and name.lower() != "door" and (role_in(properties) or role) == "wall":
        return PLAIN_WALL
    if name and "name" not in properties and shape.name not in (None, "", name, properties.get("thing")):
        properties = properties | {"name": shape.name}
    meaning = meaning_of(name, properties, facing)
    if name or meaning.has_thing_or_style:
        return meaning
    if role == "wall":
        return PLAIN_WALL
    if role or not layer_name or layer_name.lower().startswith("object"):
        return None
    return meaning_of(layer_name.removesuffix("s"), properties, facing)  # an object in "Coins" is a coin


def _telling_name(names: list[str]) -> str:
    """Of an object's class, its tile's class and its own name: the last that is a mark's word, or else the first."""
    if not names:
        return ""
    first, last = names[0], names[-1]
    is_spawn_point = first.lower().startswith("spawn") and mark_word(first) == "start"
    if is_spawn_point and not mark_word(last):  # it spawns something other than the player
        return last
    return next((name for name in reversed(names) if mark_word(name)), first)


def _outline(shape: TiledObject, alignment: str, tile_size: tuple[float, float]) -> np.ndarray:
    """(n, 2) y, x in pixels. A shape hangs from its top left corner, and a tile stands on its bottom left."""
    is_tile = isinstance(shape, Tile)
    height, width = shape.size[::-1] if any(shape.size) or not is_tile else tile_size
    if isinstance(shape, Polygon | Polyline):
        corners = np.array(shape.points, float)[:, ::-1]
    else:
        anchor = [_anchor(alignment, "top", "bottom"), _anchor(alignment, "left", "right")] if is_tile else [0.0, 0.0]
        corners = (np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) - np.array(anchor)) * (height, width)
    angle = radians(shape.rotation)
    rotation = np.array([(cos(angle), -sin(angle)), (sin(angle), cos(angle))])
    return corners @ rotation + shape.coordinates[::-1]


def _anchor(alignment: str, low_side: str, high_side: str) -> float:
    """Where an alignment such as "bottomleft" lies between two sides, from 0 to 1."""
    if low_side in alignment:
        return 0.0
    return 1.0 if high_side in alignment else 0.5
