"""Meshes, materials and pictures in glTF's form."""

import io
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from scene3d.assets.geometry import NEGATE_Z, unit
from scene3d.assets.gltf_materials import ALPHA_MODES
from scene3d.assets.mesh import NEAREST, WRAPS, Material, Mesh, Picture, Texture, UndrawnTexture
from scene3d.assets.metadata import JPEG, PNG, without_metadata
from scene3d.assets.pictures import decode_picture
from scene3d.gltf.container import INDICES, Container, Json, to_text

_LINEAR, _NEAREST_MIPMAP_LINEAR, _LINEAR_MIPMAP_LINEAR = 9729, 9986, 9987
_MATTE = {"metallicFactor": 0.0, "roughnessFactor": 1.0}  # glTF's default is metal, which is not what we draw


class Library:
    def __init__(self, container: Container) -> None:
        self._container = container
        self._by_name: dict[str, dict[str, int]] = {}
        self._image = cache(self._add_image)
        self._decoded = cache(lambda content, name: decode_picture(content, name, f"the texture {name!r}"))

    def mesh(self, name: str, meshes: Iterable[Mesh]) -> int:
        return self._container.add("meshes", {"name": name, "primitives": [self._primitive(mesh) for mesh in meshes]})

    def _primitive(self, mesh: Mesh) -> Json:
        uv_sets = [uvs for uvs in (mesh.uvs, *mesh.undrawn_uvs, mesh.emission_uvs) if uvs is not None]
        arrays = {"POSITION": mesh.positions * NEGATE_Z, "NORMAL": unit(mesh.normals) * NEGATE_Z}
        arrays |= {f"TEXCOORD_{index}": uvs for index, uvs in enumerate(uv_sets)}
        if mesh.colors is not None:
            arrays["COLOR_0"] = mesh.colors.clip(0, 1)
        indices = mesh.triangles.reshape(-1, 1).astype(np.uint16 if len(mesh.positions) < 2**16 else np.uint32)
        return {
            "attributes": {name: self._container.accessor(rows.astype(np.float32)) for name, rows in arrays.items()},
            "indices": self._container.accessor(indices, INDICES),
            "material": self._material(mesh.material, 0 if mesh.emission_uvs is None else len(uv_sets) - 1),
        }

    def _material(self, material: Material, emission_set: int) -> int:
        item = self._with_references(material.undrawn)
        pbr = item["pbrMetallicRoughness"] = _MATTE | item.get("pbrMetallicRoughness", {})
        extensions = item.pop("extensions", {})
        pbr["baseColorFactor"] = np.clip(material.color, 0, 1).tolist()
        if material.texture:
            pbr["baseColorTexture"] = self._drawn(material.texture, 0)
        if strength := max(material.emission):
            item["emissiveFactor"] = [value / max(strength, 1) for value in material.emission]
        if strength > 1:
            extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
        if material.emission_texture:
            item["emissiveTexture"] = self._drawn(material.emission_texture, emission_set)
        if material.alpha == "cutout":
            item["alphaCutoff"] = max(material.cutoff, 0)
        if material.unlit:
            extensions["KHR_materials_unlit"] = {}
        if extensions:
            item["extensions"] = extensions
            self._container.extensions.update(extensions)
        item |= {"doubleSided": material.double_sided, "alphaMode": _key_of(material.alpha, ALPHA_MODES)}
        return self._container.add("materials", item | {"name": self._unique_name(material.name or "material", item)})

    def _unique_name(self, name: str, material: Json) -> str:
        """Importers keep materials in files by name, so different ones must not share a name."""
        same_name = self._by_name.setdefault(name.casefold(), {})
        number = same_name.setdefault(to_text(material), len(same_name))
        return f"{name}.{number:03}" if number else name

    def _with_references(self, channels: Mapping[str, Any]) -> Json:
        """A copy, with glTF's reference in place of each UndrawnTexture."""
        item = dict(channels)
        for key, value in channels.items():
            if isinstance(value, UndrawnTexture):
                picture = self._decoded(value.content, value.name)
                item[key] = {**self._reference(picture, dict(value.sampler), value.uv_set), **value.settings}
            elif isinstance(value, Mapping):
                item[key] = self._with_references(value)
        return item

    def _drawn(self, texture: Texture, uv_set: int) -> Json:
        sampler = {
            "magFilter": _LINEAR if texture.smooth else NEAREST,
            "minFilter": _LINEAR_MIPMAP_LINEAR if texture.smooth else _NEAREST_MIPMAP_LINEAR,
            "wrapS": _key_of(texture.wrap[0], WRAPS),
            "wrapT": _key_of(texture.wrap[1], WRAPS),
        }
        return self._reference(texture.picture, sampler, uv_set)

    def _reference(self, picture: Picture, sampler: Json, uv_set: int) -> Json:
        texture = {"source": self._image(picture), "sampler": self._container.add("samplers", sampler)}
        return {"index": self._container.add("textures", texture), "texCoord": uv_set}

    def _add_image(self, picture: Picture) -> int:
        content = without_metadata(picture.content) if picture.content.startswith((PNG, JPEG)) else _as_png(picture)
        kind = "image/png" if content.startswith(PNG) else "image/jpeg"
        return self._container.add("images", {"bufferView": self._container.view(content), "mimeType": kind})


def _as_png(picture: Picture) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(picture.pixels).save(file, "PNG")
    return file.getvalue()


def _key_of(value: str, table: Mapping[Any, str]) -> Any:
    return next(key for key, each in table.items() if each == value)
