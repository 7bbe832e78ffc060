"""Small glTF files for tests. Everything here is in glTF's space."""

import base64
import io
import json
import struct
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

# A unit square that faces +z, with a picture the right way up on it.
SQUARE = np.float32([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
SQUARE_UVS = np.float32([[0, 1], [1, 1], [1, 0], [0, 0]])
SQUARE_FACES = np.uint16([[0, 1, 2], [0, 2, 3]])


def box(low=(0, 0, 0), high=(1, 1, 1)):
    """(24, 3) positions, (12, 3) faces and (24, 2) UVs. Each upright side shows a picture the right way up."""
    corners = np.float32(list(product(*zip(low, high, strict=True))))
    sides = [[1, 5, 7, 3], [5, 4, 6, 7], [4, 0, 2, 6], [0, 1, 3, 2], [3, 7, 6, 2], [0, 4, 5, 1]]
    faces = np.concatenate([SQUARE_FACES + 4 * side for side in range(6)])
    return corners[np.ravel(sides)], faces, np.tile(SQUARE_UVS, (6, 1))


def picture_bytes(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(np.uint8(pixels)).save(file, kind, **options)
    return file.getvalue()


class Gltf:
    """`Gltf().part(positions, faces).save(path)`; `json` can be edited for anything else."""

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.binary = b""

    def add(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, content, **fields):
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(content), **fields}
        self.binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", view)

    def accessor(self, rows, **fields):
        rows = rows.reshape(len(rows), -1)
        layout = {"componentType": COMPONENTS[rows.dtype.name], "count": len(rows), "type": TYPES[rows.shape[1]]}
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", {"bufferView": self.view(rows.tobytes()), **layout, **bounds, **fields})

    def texture(self, image, **sampler):
        """A reference for a material, from a picture file's bytes or a URI."""
        item = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(image), "mimeType": "image/png"}
        texture = {"source": self.add("images", item), "sampler": self.add("samplers", sampler)}
        return {"index": self.add("textures", texture)}

    def part(self, positions=SQUARE, faces=SQUARE_FACES, material=None, node=None, **attributes):
        """Adds a mesh on a node of its own. Positions and attributes are arrays, or indices of accessors."""
        attributes = {"POSITION": positions, **attributes}
        primitive = {
            "attributes": {key: rows if type(rows) is int else self.accessor(rows) for key, rows in attributes.items()}
        }
        if faces is not None:
            primitive["indices"] = self.accessor(np.uint32(faces).ravel())
        if material is not None:
            primitive["material"] = self.add("materials", material)
        mesh = self.add("meshes", {"primitives": [primitive]})
        self.json["scenes"][0]["nodes"].append(self.add("nodes", {"mesh": mesh, **(node or {})}))
        return self

    def save(self, path):
        path, buffer = Path(path), {"byteLength": len(self.binary)}
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".gltf":
            buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
            path.write_text(json.dumps({"buffers": [buffer], **self.json}))
            return path
        text = json.dumps({"buffers": [buffer], **self.json}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary)
        return path


def glb_json(path):
    content = Path(path).read_bytes()
    return json.loads(content[20 : 20 + int.from_bytes(content[12:16], "little")])
