"""A shape as a glTF binary file that names its pictures instead of holding them, so that models share them."""

import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np

from art.shapes import Material, Shape

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTICES, INDICES = 34962, 34963
ATTRIBUTES = "POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"


def glb(name: str, shape: Shape, picture_folder: str) -> bytes:
    file = Glb(picture_folder)
    file.append("nodes", {"name": name, "mesh": file.mesh(shape)})
    return file.content()


class Glb:
    """Its first node is the root."""

    def __init__(self, picture_folder: str) -> None:
        self._picture_folder = picture_folder
        self._tables: dict[str, list[Any]] = defaultdict(list)
        self._data = bytearray()
        self._materials: dict[Material, int] = {}

    def append(self, table: str, entry: object) -> int:
        self._tables[table].append(entry)
        return len(self._tables[table]) - 1

    def accessor(self, values: np.ndarray, target: int | None = None) -> int:
        """For (n,) indices or (n, width) floats."""
        view = {"buffer": 0, "byteOffset": len(self._data), "byteLength": values.nbytes}
        self._data.extend(values.tobytes() + bytes(-values.nbytes % 4))
        entry = {
            "bufferView": self.append("bufferViews", view | {"target": target} if target else view),
            "componentType": UNSIGNED_SHORT if target == INDICES else FLOAT,
            "type": "SCALAR" if values.size == len(values) else f"VEC{values.shape[1]}",
            "count": len(values),
        }
        bounds = {} if target == INDICES else {"min": values.min(0), "max": values.max(0)}
        return self.append("accessors", entry | bounds)

    def mesh(self, shape: Shape) -> int:
        primitives = []
        corners = np.concatenate([shape.positions, shape.normals, shape.uvs, shape.colors.clip(0, 1)], axis=-1)
        for source in dict.fromkeys(shape.materials):
            own = corners[shape.materials == source].reshape(-1, corners.shape[-1]).round(4) + 0.0  # no -0.0
            vertices, indices = np.unique(own.astype("<f4"), axis=0, return_inverse=True)
            columns = dict(zip(ATTRIBUTES, np.split(vertices, [3, 6, 8], axis=1), strict=True))
            if (columns["COLOR_0"] >= 1).all():
                del columns["COLOR_0"]
            attributes = {name: self.accessor(values, VERTICES) for name, values in columns.items()}
            triangles = self.accessor(indices.ravel().astype("<u2"), INDICES)
            if source not in self._materials:
                self._materials[source] = self._material(source)
            primitives.append({"attributes": attributes, "indices": triangles, "material": self._materials[source]})
        return self.append("meshes", {"primitives": primitives})

    def content(self) -> bytes:
        data = self._data
        document = {
            "asset": {"version": "2.0", "generator": "scene3d"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": self._tables["nodes"],
            "meshes": self._tables["meshes"],
            "buffers": [{"byteLength": len(data)}],
            **self._tables,
        }
        text = json.dumps(document, separators=(",", ":"), default=np.ndarray.tolist).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _material(self, source: Material) -> int:
        surface: dict[str, Any] = {"metallicFactor": 0}
        entry: dict[str, Any] = {"name": source.name, "pbrMetallicRoughness": surface}
        image = self.append("images", {"uri": f"{self._picture_folder}/{source.picture}"})
        texture = {"index": self.append("textures", {"source": image})}
        if source.glows:
            surface["baseColorFactor"] = [0, 0, 0, 1]
            entry |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": texture}
        else:
            surface["baseColorTexture"] = texture
        if source.gleam:
            entry |= {"emissiveFactor": [source.gleam] * 3, "emissiveTexture": texture}
        if source.cutout:
            entry |= {"alphaMode": "MASK", "doubleSided": True}
        return self.append("materials", entry)
