"""A shape as a glTF binary file that names its pictures instead of holding them, so that models share them."""

import io
from typing import Any

import numpy as np

from art.shapes import Material, Shape
from scene3d.gltf.container import INDICES, Container, Json, to_text

ATTRIBUTES = "POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"


def glb(name: str, shape: Shape, picture_folder: str) -> bytes:
    file = Glb(picture_folder)
    return file.content([{"name": name, "mesh": file.mesh(shape)}])


class Glb(Container):
    def __init__(self, picture_folder: str) -> None:
        super().__init__(generator="scene3d")
        self._picture_folder = picture_folder

    def mesh(self, shape: Shape) -> int:
        primitives = []
        corners = np.concatenate([shape.positions, shape.normals, shape.uvs, shape.colors.clip(0, 1)], axis=-1)
        for source in dict.fromkeys(shape.materials):
            own = corners[shape.materials == source].reshape(-1, corners.shape[-1]).round(4) + 0.0  # no -0.0
            vertices, indices = np.unique(own.astype("<f4"), axis=0, return_inverse=True)
            columns = dict(zip(ATTRIBUTES, np.split(vertices, [3, 6, 8], axis=1), strict=True))
            if (columns["COLOR_0"] >= 1).all():
                del columns["COLOR_0"]
            if not source.picture:
                del columns["TEXCOORD_0"]
            attributes = {name: self.accessor(values) for name, values in columns.items()}
            triangles = self.accessor(indices.reshape(-1, 1).astype("<u2"), INDICES)
            primitives.append({"attributes": attributes, "indices": triangles, "material": self._material(source)})
        return self.add("meshes", {"primitives": primitives})

    def content(self, nodes: list[Json]) -> bytes:
        """The first node is the root."""
        file = io.BytesIO()
        self.write(file, map(to_text, nodes), {"nodes": [0]})
        return file.getvalue()

    def _material(self, source: Material) -> int:
        surface: dict[str, Any] = {"metallicFactor": 0}
        entry: dict[str, Any] = {"name": source.name, "pbrMetallicRoughness": surface}
        if not source.picture:
            return self.add("materials", entry)
        image = self.add("images", {"uri": f"{self._picture_folder}/{source.picture}"})
        texture = {"index": self.add("textures", {"source": image})}
        if source.glows:
            surface["baseColorFactor"] = [0, 0, 0, 1]
            entry |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": texture}
        else:
            surface["baseColorTexture"] = texture
        if source.gleam:
            entry |= {"emissiveFactor": [source.gleam] * 3, "emissiveTexture": texture}
        if source.cutout:
            entry |= {"alphaMode": "MASK", "doubleSided": True}
        return self.add("materials", entry)
