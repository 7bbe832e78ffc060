"""The tilesets and templates of a Tiled map. They add classes and properties, and the map loads without them."""

import os
from bisect import bisect_right
from pathlib import Path, PureWindowsPath
from typing import Any

from scene3d.errors import Scene3DError
from scene3d.files import read_bytes
from scene3d.maps.documents import MAX_BYTES, is_xml, parse_json, parse_xml
from scene3d.maps.tiled.layers import NUMBER_BITS, properties_of
from scene3d.maps.tiled.tmx import template_from_xml, tileset_from_xml
from scene3d.maps.typed.lines import decode


class Tilesets:
    def __init__(self, listed: list[dict[str, Any]], folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))
        self._files: dict[Path, dict[str, Any]] = {}
        self._budget = MAX_BYTES  # for all files together
        self._first_of: dict[str, int] = {}  # by the name of the tileset's file
        self.unread: dict[str, str] = {}  # names of files, and why
        self._sets: dict[int, dict[str, Any]] = {0: {}}
        for entry in listed:
            first = int(entry.get("firstgid", 1))
            self._sets[first] = self._file(entry["source"]) if "source" in entry else entry
            self._first_of[PureWindowsPath(entry.get("source", "")).name] = first
        self._firsts = sorted(self._sets)
        self._tiles: dict[int, dict[int, dict[str, Any]]] = {}

    def tileset(self, number: int) -> dict[str, Any]:
        return self._sets[self._first(number)]

    def tile(self, number: int) -> dict[str, Any]:
        """What its tileset says of it, if anything."""
        first = self._first(number)
        if first not in self._tiles:
            self._tiles[first] = _tiles_by_id(self._sets[first])
        return self._tiles[first].get(number - first, {})

    def with_template(self, raw: dict[str, Any]) -> dict[str, Any]:
        """An object, with all that it takes from its template. If that is missing, its file's name says what it is."""
        if "template" not in raw:
            return raw
        template = self._file(raw["template"])
        base = dict(template.get("object", {"name": PureWindowsPath(raw["template"]).stem}))
        source = PureWindowsPath(template.get("tileset", {}).get("source", "")).name
        if "gid" in base and source in self._first_of:
            base["gid"] = (int(base["gid"]) & NUMBER_BITS) - 1 + self._first_of[source]
        elif "gid" in base:
            base["gid"] = 0
        return base | raw | {"properties": properties_of(base) | properties_of(raw)}

    def _first(self, number: int) -> int:
        return self._firsts[bisect_right(self._firsts, number) - 1]

    def _file(self, name: str) -> dict[str, Any]:
        """A map reads nothing outside its own folder, wherever links and ".." lead."""
        written = PureWindowsPath(name)
        leaves = bool(written.anchor) or os.path.normpath(written.as_posix()).startswith("..")
        path = self._folder if leaves else Path(os.path.realpath(self._folder / written.as_posix()))
        if leaves or not path.is_relative_to(self._folder):
            self.unread[name] = "lies outside the map's folder"
            return {}
        if path not in self._files:
            self._files[path] = {}
            try:
                self._files[path] = self._parsed(path)
            except Scene3DError:
                self.unread[name] = "is missing or cannot be read"
        return self._files[path]

    def _parsed(self, path: Path) -> dict[str, Any]:
        data = read_bytes(path, self._budget)
        self._budget -= len(data)
        if not is_xml(text := decode(data)):
            return parse_json(text)
        root = parse_xml(text)
        return template_from_xml(root) if root.tag == "template" else tileset_from_xml(root)


def _tiles_by_id(tileset: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """Before Tiled 1.2, the JSON kept tiles and their properties in two tables."""
    tiles = tileset.get("tiles", [])
    found = (
        {int(key): tile for key, tile in tiles.items()}
        if isinstance(tiles, dict)
        else {int(tile["id"]): tile for tile in tiles}
    )
    for key, properties in tileset.get("tileproperties", {}).items():
        found[int(key)] = found.get(int(key), {}) | {"properties": properties}
    return found
