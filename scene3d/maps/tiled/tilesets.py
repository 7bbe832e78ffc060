"""The tilesets and templates of a Tiled map. They add classes and properties, and the map loads without them."""

import os
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from attrs import evolve
from pytiled_parser import Tile, Tileset

from scene3d.errors import Scene3DError
from scene3d.files import read_bytes
from scene3d.maps.documents import MAX_BYTES, is_xml, parse_json, parse_xml, refusing_damage
from scene3d.maps.tiled.layers import NUMBER_BITS, properties_of
from scene3d.maps.tiled.parsing import Parser, Raw, attributes, tilesets_in
from scene3d.maps.typed.lines import decode

NO_TILE = Tile(id=0)


class Tilesets:
    def __init__(self, document: Raw, folder: Path, parser: Parser) -> None:
        self._folder, self._parser = Path(os.path.realpath(folder)), parser
        self._files: dict[Path, Any] = {}
        self._budget = MAX_BYTES  # for all files together
        self._first_number_of: dict[str, int] = {}  # by the name of the tileset's file
        self.unread: dict[str, str] = {}  # names of files, and why
        self._sets: dict[int, Tileset | None] = {0: None}
        for entry in tilesets_in(document):
            first, source = int(attributes(entry).get("firstgid", 1)), attributes(entry).get("source", "")
            self._sets[first] = self._file(source, parser.tileset) if source else parser.tileset(entry)
            self._first_number_of[PureWindowsPath(source).name] = first
        self._first_numbers = sorted(self._sets)

    def alignment(self, number: int) -> str:
        """The point by which an object of this tile is placed."""
        stated = getattr(self._sets[self._first_number(number)], "alignment", None)
        return "bottomleft" if stated in (None, "unspecified") else str(stated)

    def tile(self, number: int) -> Tile:
        """What its tileset says of it, if anything."""
        first = self._first_number(number)
        return (getattr(self._sets[first], "tiles", None) or {}).get(number - first, NO_TILE)

    def with_template(self, own: Any) -> Any:
        """An object, with all that it takes from its template. If that is missing, its file's name says what it is."""
        if (name := self._parser.templates.get(own.id)) is None:
            return own
        if (base := self._file(name, self._template)) is None:
            return evolve(own, name=own.name or PureWindowsPath(name).stem)
        stated = {key: getattr(own, key) or getattr(base, key) for key in ("name", "class_", "rotation")}
        return evolve(
            own if hasattr(own, "gid") or hasattr(own, "points") else base,
            **stated,
            coordinates=own.coordinates,
            size=own.size if any(own.size) else base.size,
            properties=properties_of(base) | properties_of(own),
        )

    def _template(self, raw: Raw) -> Any:
        """Its object, with the number that its tile has in the map."""
        sources = [PureWindowsPath(attributes(each).get("source", "")).name for each in tilesets_in(raw)]
        found = self._parser.template(raw)
        if hasattr(found, "gid"):
            first = self._first_number_of.get(sources[0]) if sources else None
            found.gid = (found.gid & NUMBER_BITS) - 1 + first if first else 0
        return found

    def _first_number(self, number: int) -> int:
        """The number of the first tile in the tileset that holds this one."""
        return self._first_numbers[bisect_right(self._first_numbers, number) - 1]

    def _file(self, name: str, parse: Callable[[Raw], Any]) -> Any:
        """A map reads nothing outside its own folder, wherever links and ".." lead."""
        written = PureWindowsPath(name)
        leaves = bool(written.anchor) or os.path.normpath(written.as_posix()).startswith("..")
        path = self._folder if leaves else Path(os.path.realpath(self._folder / written.as_posix()))
        if leaves or not path.is_relative_to(self._folder):
            self.unread[name] = "lies outside the map's folder"
            return None
        if path not in self._files:
            self._files[path] = None
            try:
                data = read_bytes(path, self._budget)
                self._budget -= len(data)
                text = decode(data)
                with refusing_damage("a tileset"):
                    self._files[path] = parse(parse_xml(text) if is_xml(text) else parse_json(text))
            except Scene3DError:
                self.unread[name] = "is missing or cannot be read"
        return self._files[path]
