"""A shape as a glTF binary file that names its pictures instead of holding them, so that models share them."""

import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np

from art.shapes import Material, Shape

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTICES, INDICES = 34962, 34963


def glb(name: str, shape: Shape, picture_folder: str) -> bytes:
    tables: dict[str, list[Any]] = defaultdict(list)
    data = bytearray()

    def append(table: str, entry: object) -> int:
        tables[table].append(entry)
        return len(tables[table]) - 1

    def accessor(values: np.ndarray) -> int:
        indices = values.ndim == 1
        view = {"buffer": 0, "byteOffset": len(data), "byteLength": values.nbytes}
        data.extend(values.tobytes() + bytes(-values.nbytes % 4))
        entry = {
            "bufferView": append("bufferViews", view | {"target": INDICES if indices else VERTICES}),
            "componentType": UNSIGNED_SHORT if indices else FLOAT,
            "type": "SCALAR" if indices else f"VEC{values.shape[1]}",
            "count": len(values),
        }
        return append("accessors", entry if indices else entry | {"min": values.min(0), "max": values.max(0)})

    def material(source: Material) -> int:
        surface: dict[str, Any] = {"metallicFactor": 0}
        entry: dict[str, Any] = {"name": source.name, "pbrMetallicRoughness": surface}
        image = append("images", {"uri": f"{picture_folder}/{source.picture}"})
        texture = {"index": append("textures", {"source": image})}
        if source.glows:
            surface["baseColorFactor"] = [0, 0, 0, 1]
            entry |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": texture}
        else:
            surface["baseColorTexture"] = texture
        if source.gleam:
            entry |= {"emissiveFactor": [source.gleam] * 3, "emissiveTexture": texture}
        if source.cutout:
            entry |= {"alphaMode": "MASK", "doubleSided": True}
        return append("materials", entry)

    primitives = []
    corners = np.concatenate([shape.positions, shape.normals, shape.uvs, shape.colors.clip(0, 1)], axis=-1)
    for source in dict.fromkeys(shape.materials):
        own = corners[shape.materials == source].reshape(-1, corners.shape[-1]).round(4) + 0.0  # no -0.0
        vertices, indices = np.unique(own.astype("<f4"), axis=0, return_inverse=True)
        positions, normals, uvs, colors = np.split(vertices, [3, 6, 8], axis=1)
        attributes = {"POSITION": accessor(positions), "NORMAL": accessor(normals), "TEXCOORD_0": accessor(uvs)}
        if (colors < 1).any():
            attributes["COLOR_0"] = accessor(colors)
        triangles = accessor(indices.ravel().astype("<u2"))
        primitives.append({"attributes": attributes, "indices": triangles, "material": material(source)})

    document = {
        "asset": {"version": "2.0", "generator": "scene3d"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": name, "mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "buffers": [{"byteLength": len(data)}],
        **tables,
    }
    text = json.dumps(document, separators=(",", ":"), default=np.ndarray.tolist).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
