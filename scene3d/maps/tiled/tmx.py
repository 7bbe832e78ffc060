"""Tiled's XML, in the shape of its JSON, so that one reader serves both."""

from typing import TYPE_CHECKING, Any

from scene3d.errors import Scene3DError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}
_PROPERTY_TYPES: dict[str | None, Any] = {"int": int, "float": float, "bool": lambda text: text == "true"}


def from_xml(root: "Element") -> dict[str, Any]:
    if root.tag != "map":
        raise Scene3DError(f"is XML, but not a Tiled map, as it begins with {root.tag[:40]!r}; save it as CSV or PNG")
    return _plain(root) | {"tilesets": list(map(tileset_from_xml, root.findall("tileset"))), "layers": _layers(root)}


def tileset_from_xml(element: "Element") -> dict[str, Any]:
    tiles = [
        _plain(tile) | {"objectgroup": tile.find("objectgroup/object") is not None} for tile in element.findall("tile")
    ]
    return _plain(element) | {"tiles": tiles}


def template_from_xml(root: "Element") -> dict[str, Any]:
    return {child.tag: _object(child) for child in root}


def _plain(element: "Element") -> dict[str, Any]:
    """Its attributes and properties. Numbers stay text, and the reader converts those that it needs."""
    properties = [
        {
            "name": each.get("name"),
            "value": _PROPERTY_TYPES.get(each.get("type"), str)(each.get("value", each.text or "")),
        }
        for each in element.findall("properties/property")
    ]
    return {**element.attrib, "properties": properties}


def _object(element: "Element") -> dict[str, Any]:
    found = _plain(element) | {child.tag: True for child in element if child.tag in ("point", "ellipse", "text")}
    for shape in "polygon", "polyline":
        if (outline := element.find(shape)) is not None:
            points = outline.attrib["points"].split()
            found[shape] = [dict(zip("xy", point.split(","), strict=True)) for point in points]
    return found


def _layers(parent: "Element") -> list[dict[str, Any]]:
    layers = []
    for element in parent:
        if element.tag not in _LAYER_TYPES:
            continue
        layer = _plain(element) | {"type": _LAYER_TYPES[element.tag], "visible": element.get("visible") != "0"}
        layer |= {"layers": _layers(element), "objects": list(map(_object, element.findall("object")))}
        if (data := element.find("data")) is not None:
            layer |= {"encoding": data.get("encoding"), "compression": data.get("compression"), "data": _numbers(data)}
            layer["chunks"] = [chunk.attrib | {"data": _numbers(chunk)} for chunk in data.findall("chunk")]
        layers.append(layer)
    return layers


def _numbers(element: "Element") -> str | list[int]:
    return [int(tile.get("gid", 0)) for tile in element.findall("tile")] or (element.text or "").strip()
