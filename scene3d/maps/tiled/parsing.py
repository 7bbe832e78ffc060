"""pytiled-parser reads a Tiled file's XML or JSON. It trusts its input, so that is first made safe and complete.

Its `parse_map` would open any file that a map names, and so it is given the parts one by one.
"""

import base64
import zlib
from collections.abc import Sized
from typing import Any
from xml.etree.ElementTree import Element

import zstandard
from pytiled_parser import Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import tileset as xml_tileset

from scene3d.errors import Scene3DError
from scene3d.maps.documents import MAX_BYTES

Raw = Element | dict[str, Any]

MAX_TILES = MAX_BYTES // 2  # in all layers: as many as the largest file holds as CSV
# A group's name and properties are read again for each layer in it, and a tile's for each object.
MAX_LAYERS, MAX_PROPERTIES, MAX_NAME_LENGTH = 4000, 1000, 1000
_BYTES_PER_TILE = 4
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
# The library demands these of any part, and older versions of Tiled and other programs leave them out.
_DEFAULTS: dict[str, Any] = {"name": "", "draworder": ""}
_DEFAULTS |= dict.fromkeys(("id", "x", "y", "width", "height", "rotation", "offsetx", "offsety", "visible"), 0)
_DEFAULTS |= dict.fromkeys(("opacity", "tilecount", "tilewidth", "tileheight", "columns", "spacing", "margin"), 0)
# What only says how a map looks. The library refuses some of the forms that these have had.
_DISPLAY_ONLY = "imagelayer", "image", "animation", "wangsets", "transformations", "grid", "tileoffset", "tintcolor"


def attributes(raw: Raw) -> dict[str, Any]:
    return raw.attrib if isinstance(raw, Element) else raw


def tilesets_in(raw: Raw) -> list[Raw]:
    """A map lists several, and a template has one at most."""
    if isinstance(raw, Element):
        return list(raw.findall("tileset"))
    return [raw["tileset"]] if "tileset" in raw else raw.get("tilesets", [])


def _check_properties(properties: Sized) -> None:
    if len(properties) > MAX_PROPERTIES:
        raise Scene3DError(f"a layer, tile or object has over {MAX_PROPERTIES} properties, the limit")


class Parser:
    def __init__(self) -> None:
        self.templates: dict[int, str] = {}  # by the id of the object that has it
        self._tiles = 0

    def group(self, raw: Raw) -> Any:
        """A map, as the group of all its layers."""
        return self._layer(raw, "group")

    def template(self, raw: Raw) -> Any:
        holder = raw if isinstance(raw, Element) else {"objects": [raw["object"]]}
        return self._layer(holder, "objectgroup").tiled_objects[0]

    def tileset(self, raw: Raw) -> Tileset:
        if isinstance(raw, Element):
            return xml_tileset.parse(self._safe_xml(raw), 1, "utf-8")
        if isinstance(tiles := raw.get("tiles", {}), dict):  # before Tiled 1.2, in two tables
            more = {key: {"properties": each} for key, each in raw.get("tileproperties", {}).items()}
            raw["tiles"] = [tiles.get(key, {}) | more.get(key, {}) | {"id": int(key)} for key in tiles | more]
        return json_tileset.parse(self._safe_json(raw), 1, "utf-8")

    def _layer(self, raw: Raw, kind: str) -> Any:
        if not isinstance(raw, Element):
            return json_layer.parse(self._safe_json(raw | {"type": kind}), "utf-8")
        layer = Element(kind, raw.attrib)
        layer.extend(child for child in raw if child.tag != "tileset")
        return xml_layer.parse(self._safe_xml(layer), "utf-8")

    def _safe_xml(self, element: Element) -> Element:
        element[:] = [child for child in element if child.tag not in _DISPLAY_ONLY]
        if element.tag == "properties":
            _check_properties(element)
        if element.tag != "property":
            element.attrib = self._with_defaults(element.attrib)
        elif element.get("type") in ("color", "file"):
            element.set("type", "string")
        for child in list(element):
            if child.tag != "data":
                self._safe_xml(child)
            elif not len(child) and not (child.text or "").strip():
                element.remove(child)
            else:
                for chunk in child.findall("chunk") or [child]:
                    listed = ",".join(tile.get("gid", "0") for tile in chunk.findall("tile"))
                    text = listed or (chunk.text or "").rstrip(", \t\n")
                    chunk.text = self._unpacked(text, child.attrib, element.attrib | chunk.attrib)
                child.set("compression", "")
        return element

    def _safe_json(self, raw: dict[str, Any]) -> Any:
        part = self._with_defaults(raw)
        for key in "layers", "objects", "tiles":
            part[key] = [self._safe_json(each) for each in part.get(key) or () if each.get("type") != "imagelayer"]
        if part.get("objectgroup"):
            part["objectgroup"] = self._safe_json(part["objectgroup"] | {"type": "objectgroup"})
        if isinstance(listed := part.get("properties"), list):
            part["properties"] = {str(each["name"]): each.get("value", "") for each in listed}
        _check_properties(part.get("properties") or ())
        for chunk in part.get("chunks") or ([part] if part.get("data") else []):
            chunk["data"] = self._unpacked(chunk["data"], part, chunk)
        return part | {"compression": "", "encoding": "base64" if part.get("encoding") == "base64" else None}

    def _with_defaults(self, given: dict[str, Any]) -> Any:
        part = _DEFAULTS | {key: value for key, value in given.items() if key not in _DISPLAY_ONLY}
        if any(len(str(part.get(key))) > MAX_NAME_LENGTH for key in ("name", "class", "type")):
            raise Scene3DError(f"a name or a class has over {MAX_NAME_LENGTH} characters, the limit")
        if "template" in part:  # the library would open it
            part["id"] = -1 - len(self.templates)
            self.templates[part["id"]] = str(part.pop("template"))
        return part

    def _unpacked(self, data: Any, packing: dict[str, Any], size: dict[str, Any]) -> Any:
        """The library would unpack without bound. This stops just past the layer's size, whatever the data claims."""
        count = max(int(size["width"]), 0) * max(int(size["height"]), 0)
        self._tiles += count
        if self._tiles > MAX_TILES:
            raise Scene3DError(f"its layers have over {MAX_TILES:,} tiles together, the limit")
        compression = packing.get("compression")
        if packing.get("encoding") != "base64" or not compression:
            return data
        if compression not in ("zlib", "gzip", "zstd"):
            raise Scene3DError(f"a layer is compressed with {str(compression)[:20]!r}; save the map with CSV or zlib")
        packed = base64.b64decode(data)
        limit = _BYTES_PER_TILE * (count + 1)
        try:
            if compression == "zstd":
                return base64.b64encode(zstandard.ZstdDecompressor().stream_reader(packed).read(limit)).decode()
            return base64.b64encode(zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, limit)).decode()
        except (zlib.error, zstandard.ZstdError):
            raise Scene3DError(f"a layer's {compression} data is damaged; save the map again") from None
