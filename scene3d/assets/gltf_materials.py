"""The materials of a glTF file: the channels that we draw, and the others, which are kept for export."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import PLAIN_COLOR
from scene3d.assets.gltf_document import Document, Json, embedded, extension, numbers
from scene3d.assets.mesh import Material, Mesh, Texture, UndrawnTexture, sampled
from scene3d.assets.relief import CHANNELS as RELIEF_CHANNELS
from scene3d.assets.search import Reference

ALPHA_MODES: Mapping[str, Literal["opaque", "cutout", "blend"]] = {
    "OPAQUE": "opaque",
    "MASK": "cutout",
    "BLEND": "blend",
}
_DRAWN_EXTENSIONS = ("KHR_materials_unlit", "KHR_materials_emissive_strength")


class UvMapping(NamedTuple):
    """Which of a mesh's UV sets a texture uses, and how it transforms them."""

    source: int = 0
    offset: tuple[float, ...] = (0.0, 0.0)
    rotation: float = 0.0
    scale: tuple[float, ...] = (1.0, 1.0)

    @classmethod
    def of(cls, info: Json) -> "UvMapping":
        if "extensions" not in info:
            return cls(info.get("texCoord", 0))
        transform = extension(info, "KHR_texture_transform")
        return cls(
            (info | transform).get("texCoord", 0),
            tuple(numbers(transform, "offset", (0, 0))),
            float(numbers(transform, "rotation", 0)),
            tuple(numbers(transform, "scale", (1, 1))),
        )

    def uvs(self, attributes: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float32]:
        uvs = attributes.get(f"TEXCOORD_{self.source}", attributes.get("TEXCOORD_0"))
        if uvs is None:
            uvs = np.zeros((len(attributes["POSITION"]), 2), np.float32)
        if self == UvMapping(self.source):
            return uvs.reshape(len(uvs), 2)
        cos, sin = math.cos(self.rotation), math.sin(self.rotation)
        return (uvs * self.scale @ np.array([[cos, -sin], [sin, cos]]) + self.offset).astype(np.float32)


@dataclass(frozen=True)
class Surface:
    """A material, and the UVs that a mesh needs for it."""

    material: Material
    mappings: tuple[UvMapping, ...] = ()  # for Mesh.uvs, and then for Mesh.undrawn_uvs
    emission_mapping: UvMapping | None = None

    def with_uvs(self, part: Mesh, attributes: Mapping[str, NDArray[np.float32]]) -> Mesh:
        if not self.mappings:
            return part
        uvs, *others = (mapping.uvs(attributes) for mapping in self.mappings)
        emission_uvs = self.emission_mapping.uvs(attributes) if self.emission_mapping else None
        return replace(part, uvs=uvs, emission_uvs=emission_uvs, undrawn_uvs=tuple(others))


class Materials:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._surfaces: dict[int, Surface] = {}
        self._plain = Surface(Material(color=PLAIN_COLOR))
        self._white = Surface(Material())

    def surface(self, index: int | None, *, colored: bool) -> Surface:
        """`colored` tells whether the mesh has vertex colours."""
        if index is None:
            return self._white if colored else self._plain
        if index not in self._surfaces:
            self._surfaces[index] = self._read(self._document.item("materials", index))
        return self._surfaces[index]

    def _read(self, source: Json) -> Surface:
        pbr = source.get("pbrMetallicRoughness", {})
        color, color_info = numbers(pbr, "baseColorFactor", np.ones(4)), pbr.get("baseColorTexture", {})
        if glossy := extension(source, "KHR_materials_pbrSpecularGlossiness"):
            color, color_info = numbers(glossy, "diffuseFactor", np.ones(4)), glossy.get("diffuseTexture", {})
        strength = numbers(extension(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1)
        emission = numbers(source, "emissiveFactor", (0, 0, 0)) * strength
        emission_info = source.get("emissiveTexture", {})

        texture, emission_texture = self._texture(color_info), self._texture(emission_info)
        if color_info and not texture:
            color = color * PLAIN_COLOR
        if emission_info and not emission_texture:
            emission = emission * 0
        drawn = [
            UvMapping.of(info) for info, found in ((color_info, texture), (emission_info, emission_texture)) if found
        ]
        mappings = drawn[:1]
        undrawn = self._with_textures(_undrawn_channels(source), mappings)
        is_unlit = "KHR_materials_unlit" in source.get("extensions", {})
        material = Material(
            name=str(source.get("name", "")),
            color=tuple(color.clip(0, 1).tolist()),
            texture=texture,
            emission=tuple(emission.clip(0).tolist()),
            emission_texture=emission_texture,
            alpha=ALPHA_MODES[source.get("alphaMode", "OPAQUE")],
            cutoff=float(numbers(source, "alphaCutoff", 0.5)),
            double_sided=bool(source.get("doubleSided")),
            unlit=is_unlit,
            undrawn=undrawn,
            relief=None if is_unlit else self._document.assets.relief(undrawn, self._document.path),
        )
        has_own_emission_uvs = len(drawn) == 2 and drawn[0] != drawn[1]
        return Surface(material, tuple(mappings), drawn[1] if has_own_emission_uvs else None)

    def _with_textures(self, channels: Json, mappings: list[UvMapping]) -> Json:
        """The same, with an UndrawnTexture for each reference to a texture. Adds the mappings that they need."""
        kept: Json = {}
        for key, value in channels.items():
            if not isinstance(value, dict):
                kept[key] = value
            elif not (key.endswith("Texture") and "index" in value):
                kept[key] = self._with_textures(value, mappings)
            elif image := self._image(value, drawn=key in RELIEF_CHANNELS, is_needed=False):
                mapping = UvMapping.of(value)
                if mapping not in mappings:
                    mappings.append(mapping)
                settings = {name: value[name] for name in ("scale", "strength") if name in value}
                kept[key] = UndrawnTexture(image.name, image.content, image.sampler, mappings.index(mapping), settings)
        return kept

    def _texture(self, info: Json) -> Texture | None:
        if not (info and (image := self._image(info, drawn=True, is_needed=True))):
            return None
        return sampled(self._document.assets.picture(image.content, image.name, image.label), image.sampler)

    def _image(self, info: Json, *, drawn: bool, is_needed: bool) -> "_Image | None":
        """None if it is missing, or is no picture and not needed. A needed one is refused later, as it is decoded."""
        document, assets = self._document, self._document.assets
        image = self._stored_image(info, drawn=drawn)
        if image is None or not (is_needed or assets.check_picture(image.content, image.name, document.path)):
            return None
        if image.file:
            assets.use(image.file)
        return image

    def _stored_image(self, info: Json, *, drawn: bool) -> "_Image | None":
        """None, and a note, if it is missing or only there in a form that we cannot decode."""
        document, assets = self._document, self._document.assets
        texture = document.item("textures", info["index"])
        index = texture.get("source", extension(texture, "EXT_texture_webp").get("source"))
        if index is None:
            assets.note(document.path, "a texture is left out, as it is not PNG, JPEG or WebP (KTX2 is not read)")
            return None
        image = document.item("images", index)
        sampler = document.item("samplers", texture["sampler"]) if "sampler" in texture else {}
        sampler = {key: int(sampler[key]) for key in ("magFilter", "minFilter", "wrapS", "wrapT") if key in sampler}
        name = str(image.get("name") or document.path.stem)
        label = f"{document.path}: the texture {name!r}"
        if "bufferView" in image:
            return _Image(name, label, bytes(document.view(image["bufferView"])), sampler)
        if image["uri"].startswith("data:"):
            return _Image(name, label, embedded(image["uri"]), sampler)
        file = assets.texture_file(document.locate(image["uri"]), document.path, drawn=drawn)
        if file.path is None:
            return None
        return _Image(file.path.stem, str(file.path), assets.read_texture(file.path), sampler, file)


class _Image(NamedTuple):
    name: str
    label: str
    content: bytes
    sampler: dict[str, int]
    file: Reference | None = None


def _undrawn_channels(source: Json) -> dict[str, Any]:
    """Other makers' extensions are left out: they may point at parts of the file that export does not keep."""
    pbr = {"metallicFactor": 1.0, "roughnessFactor": 1.0} | source.get("pbrMetallicRoughness", {})
    extensions = {
        name: settings
        for name, settings in source.get("extensions", {}).items()
        if name.startswith("KHR_materials_") and name not in _DRAWN_EXTENSIONS
    }
    return {
        "pbrMetallicRoughness": {key: value for key, value in pbr.items() if not key.startswith("baseColor")},
        **{key: source[key] for key in ("normalTexture", "occlusionTexture", "extras") if key in source},
        "extensions": extensions,
    }
