"""A Tiled map's objects: things, ends, rooms and walls."""

from collections.abc import Iterator
from math import cos, floor, radians, sin
from typing import Any, NamedTuple

import numpy as np
from pytiled_parser.tiled_object import Polygon, Polyline, Text, Tile, TiledObject

from scene3d.errors import Scene3DError
from scene3d.level.region import Cell, Region
from scene3d.level.styles import Style
from scene3d.level.tile import WALL, Mask
from scene3d.maps.meanings import Legend, Meaning
from scene3d.maps.tiled.layers import NUMBER_BITS, Layer, class_of, properties_of
from scene3d.maps.tiled.tilesets import Tilesets
from scene3d.maps.tiled.words import ROOM_NUMBER, TURNS, given_for, layer_role, mark_word, meaning_of, role_in

_ANCHORS = {"left": 0.0, "right": 1.0, "top": 0.0, "bottom": 1.0}


class Object(NamedTuple):
    label: str
    meaning: Meaning | None  # None for one that says nothing of what it is
    outline: np.ndarray  # (n, 2) row, col, in cells of the map
    room_number: Any = None
    doubt: str = ""  # why its properties were left out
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
            return Region(*self._bends().min(axis=0).tolist(), *(self._bends().max(axis=0) + 1).tolist())
        low, high = (np.floor(edge + 0.5).astype(int) for edge in (self.outline.min(axis=0), self.outline.max(axis=0)))
        middle = np.array(self.cell)
        return Region(*np.where(low < high, low, middle).tolist(), *np.where(low < high, high, middle + 1).tolist())

    def _bends(self) -> np.ndarray:
        """The cells of a line's points. One that ends on a cell's edge does not enter that cell."""
        cells = np.floor(self.outline.round(6)).astype(int)
        return np.minimum(
            cells, np.maximum(np.ceil(self.outline.round(6).max(axis=0)).astype(int) - 1, cells.min(axis=0))
        )

    def covers(self, area: Region) -> Mask:
        """[row, col] for a part of its area."""
        from PIL import Image, ImageDraw

        if self.is_line:
            picture = Image.new("1", area.shape[::-1])
            ImageDraw.Draw(picture).line((self._bends() - area[:2]).clip(-(2**20), 2**20)[:, ::-1].ravel().tolist(), 1)
            return np.asarray(picture)
        if (
            len(np.unique(self.outline.round(6))) <= len(self.outline) and len(self.outline) <= 4
        ):  # an upright rectangle
            return np.ones(area.shape, bool)
        picture = Image.new("1", area.shape[::-1])
        points = (self.outline - area[:2] - 0.5).round().clip(-(2**20), 2**20)[:, ::-1].ravel().tolist()
        ImageDraw.Draw(picture).polygon(points, 1, 1)
        return np.asarray(picture)


def read_objects(layers: list[Layer], document: dict[str, Any], tilesets: Tilesets, legend: Legend) -> Iterator[Object]:
    height, width = float(document["tileheight"]), float(document["tilewidth"])
    if not min(height, width) >= 1:
        raise Scene3DError("its tiles must be at least one pixel wide and high")
    pixels = (height, height) if document.get("orientation") == "isometric" else (height, width)
    for layer in layers:
        role, given = layer_role(layer), given_for(layer, legend)
        shift = np.array([part.offset for part in layer.chain], float).sum(axis=0)[::-1]
        for shape in map(tilesets.with_template, getattr(layer.own, "tiled_objects", ())):
            number = int(getattr(shape, "gid", 0)) & NUMBER_BITS
            tile = tilesets.tile(number)
            names = [name for name in (class_of(shape), class_of(tile), str(shape.name)) if name]
            label = f"{names[0][:40]!r}" if names else f"the object {str(shape.id)[:20]!r} in {layer.name[:40]!r}"
            properties = properties_of(tile) | properties_of(shape)
            stated = next((legend[sign] for sign in (*names[::-1], str(number or "")) if sign in legend), given)
            try:
                meaning, doubt = stated or _meaning(shape, names, properties, role, layer.name), ""
            except (Scene3DError, ValueError) as error:  # they may be meant for another game
                meaning, doubt = _meaning(shape, names, {}, role, layer.name), str(error)[:200]
            with np.errstate(all="ignore"):  # a size may be infinite, which is refused below
                outline = (_outline(shape, tilesets.alignment(number), pixels) + shift) / pixels
            if not np.isfinite(outline).all() or np.abs(outline).max() > 2**30:
                raise ValueError(label)
            is_room = role == "room" or "room" in map(str.lower, names)
            room_number = properties.get(ROOM_NUMBER) if is_room else None
            is_line = isinstance(shape, Polyline)
            yield Object(label, meaning, outline, room_number, doubt, is_line, (*names, str(number)))


def _meaning(
    shape: TiledObject, names: list[str], properties: dict[str, Any], role: str | None, layer_name: str
) -> Meaning | None:
    if isinstance(shape, Text):
        return None
    turns = round(shape.rotation / 90) % 4
    facing = TURNS[turns] if turns else None
    is_area = not isinstance(shape, Tile) and shape.size.width > 0
    if "room" in map(str.lower, names) or (role == "room" and is_area):
        kind = properties.get("room") or next((name for name in names if name.lower() != "room"), None)
        return meaning_of("", {"room": kind or "", "bare": "room" if properties.get("bare") else ""})
    name = next((name for name in names[::-1] if mark_word(name)), names[0] if names else "")
    if len(names) > 1 and mark_word(names[0]) == "start" and not mark_word(names[-1]):
        name = names[-1] if names[0].lower().startswith("spawn") else name  # the spawn point of something else
    is_shape = is_area or isinstance(shape, Polygon | Polyline)
    if is_shape and not mark_word(name) and name.lower() != "door" and (role_in(properties) or role) == "wall":
        return Meaning(WALL)
    if name and "name" not in properties and shape.name not in (None, "", name, properties.get("thing")):
        properties = properties | {"name": shape.name}
    meaning = meaning_of(name, properties, facing)
    if name or meaning.specs or meaning.style != Style():
        return meaning
    if role == "wall":
        return Meaning(WALL)
    return (
        None
        if role or layer_name.lower().startswith("object") or not layer_name
        else meaning_of(layer_name.removesuffix("s"), properties, facing)
    )


def _outline(shape: TiledObject, alignment: str, tile_size: tuple[float, float]) -> np.ndarray:
    """(n, 2) y, x in pixels. A shape hangs from its top left corner, and a tile stands on its bottom left."""
    is_tile = isinstance(shape, Tile)
    height, width = shape.size[::-1] if any(shape.size) or not is_tile else tile_size
    if isinstance(shape, Polygon | Polyline):
        corners = np.array(shape.points, float)[:, ::-1]
    else:
        anchor = [next((_ANCHORS[side] for side in sides if side in alignment), 0.5) * is_tile
                  for sides in (("top", "bottom"), ("left", "right"))]  # fmt: skip
        corners = (np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) - np.array(anchor)) * (height, width)
    turn = radians(shape.rotation)
    return corners @ np.array([(cos(turn), -sin(turn)), (sin(turn), cos(turn))]) + shape.coordinates[::-1]
