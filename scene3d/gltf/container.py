"""A GLB file under construction. Whatever is added twice is stored once."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.files import SIGNATURE

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963  # glTF's numbers for what a buffer view holds
_COMPONENTS = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_HEADERS = struct.Struct("<4sII I4s")  # of the file, and of its JSON chunk
_CHUNK_HEADER = struct.Struct("<I4s")


class Container:
    def __init__(self, generator: str = SIGNATURE) -> None:
        """The usual `generator` marks the file as an export, which may be overwritten and is no model of a kit."""
        self._asset = {"version": "2.0", "generator": generator}
        self.extensions: set[str] = set()
        self._items: dict[str, dict[str, int]] = defaultdict(dict)  # kind -> JSON text -> index
        self._views: dict[tuple[bytes, object], int] = {}
        self._binary = bytearray()

    def add(self, kind: str, item: Json) -> int:
        """Its index among the "meshes", the "materials" or the like."""
        items = self._items[kind]
        return items.setdefault(to_text(item), len(items))

    def view(self, content: bytes, target: int | None = None, layout: object = None) -> int:
        """Equal bytes share a view only if they have the same `layout` too."""
        if (content, layout) not in self._views:
            view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)}
            self._views[content, layout] = self.add("bufferViews", view | ({"target": target} if target else {}))
            self._binary += content + bytes(_padding(len(content)))
        return self._views[content, layout]

    def accessor(self, rows: NDArray[Any], target: int | None = VERTICES) -> int:
        """Stores (n, 1) to (n, 4) numbers, and gives their index. The keys of a clip have no `target`."""
        accessor = {
            "bufferView": self.view(rows.tobytes(), target, (rows.dtype, rows.shape, target)),
            "componentType": _COMPONENTS[rows.dtype.name],
            "count": len(rows),
            "type": "SCALAR" if rows.shape[1] == 1 else f"VEC{rows.shape[1]}",
            "min": np.min(rows, axis=0).tolist(),
            "max": np.max(rows, axis=0).tolist(),
        }
        return self.add("accessors", accessor)

    def write(self, file: BinaryIO, nodes: Iterable[str], scene: Json) -> None:
        """`nodes` comes as runs of JSON text, so that millions of them are never in memory at once."""
        file.seek(_HEADERS.size)
        file.write(f'{{"asset":{to_text(self._asset)},"nodes":['.encode())
        for index, run in enumerate(nodes):
            file.write(f"{',' if index else ''}{run}".encode())
        file.write(f"],{to_text(self._root(scene)).removeprefix('{')}".encode())
        file.write(b" " * _padding(file.tell()))
        text_length = file.tell() - _HEADERS.size
        length = file.tell() + _CHUNK_HEADER.size + len(self._binary)
        if length >= 2**32:
            raise Scene3DError("the export would pass 4 GB, which is all that a GLB file holds; use smaller textures")
        file.write(_CHUNK_HEADER.pack(len(self._binary), b"BIN\0"))
        file.write(self._binary)
        file.seek(0)
        file.write(_HEADERS.pack(b"glTF", 2, length, text_length, b"JSON"))

    def _root(self, scene: Json) -> Json:
        root: Json = {"scene": 0, "scenes": [scene]}
        root["buffers"] = [{"byteLength": len(self._binary)}]
        root |= {kind: [json.loads(text) for text in items] for kind, items in self._items.items()}
        if lights := root.pop("lights", None):
            root["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
        if used := self.extensions | root.get("extensions", {}).keys():
            root["extensionsUsed"] = sorted(used)
        return root


def _padding(length: int) -> int:
    """glTF aligns its chunks and buffer views to four bytes."""
    return -length % 4


def to_text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=float)  # NumPy's floats are not all Python's
