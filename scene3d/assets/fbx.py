"""FBX files."""

import re
import struct
from pathlib import Path, PureWindowsPath

from scene3d.assets.assets import Assets
from scene3d.assets.assimp import NO_MATERIAL, Properties, imported_parts
from scene3d.assets.legacy_materials import LegacyMaterial, TextureMap, roughness, with_materials
from scene3d.assets.mesh import Mesh

# By Assimp's texture types. 12 and 14 are the base colour and the emission of a PBR material.
_MAP_USES = {1: "color", 12: "color", 4: "emission", 14: "emission", 8: "opacity", 6: "normal"}
_SHINIEST = 100  # the shininess that Blender writes for a roughness of 0

# Assimp's Python binding does not hand over embedded pictures. In a binary file, each is a name and then content.
_NAME = re.compile(rb"\x10RelativeFilenameS(.{4})", re.DOTALL)
_CONTENT = re.compile(rb".{0,64}?\x07ContentR(.{4})", re.DOTALL)
# The centimetres in a unit: as a double in a binary file, or as a number in a text file.
_UNIT = re.compile(rb'(?<!Original)UnitScaleFactor(?:S[^D]{0,48}D(.{8})|"[^\n]*,\s*([\d.e+-]+))', re.DOTALL)


def fbx_parts(path: Path, assets: Assets) -> list[Mesh]:
    content = assets.read(path)
    parts = imported_parts(content, ".fbx", _metres_a_unit(content))
    embedded = _embedded_pictures(content)
    from_blender = b"Blender (stable FBX IO)" in content[:4096]
    materials = {id(source): _material(source, embedded, from_blender) for _, source in parts}
    return with_materials(((part, materials[id(source)]) for part, source in parts), path, assets)


def _metres_a_unit(content: bytes) -> float:
    """Assimp could apply this, but would then drop the faces that have become small."""
    centimetres = 1.0
    if stated := _UNIT.search(content):
        as_binary, as_text = stated.groups()
        centimetres = struct.unpack("<d", as_binary)[0] if as_binary else float(as_text)
    return centimetres / 100


def _material(source: Properties, embedded: dict[str, bytes], from_blender: bool) -> LegacyMaterial:
    if source.get("NAME") == NO_MATERIAL:
        return LegacyMaterial()
    transform = source.get("UVTRANSFORM_BASE", (0, 0, 1, 1))
    offset, scale = tuple(transform[:2]), tuple(transform[2:4])
    if from_blender:  # it writes the size of a tile where others write the number of tiles
        scale = tuple(1 / (size or 1) for size in scale)
    return LegacyMaterial(
        source.get("NAME", ""),
        color=tuple(source.get("COLOR_DIFFUSE", ()))[:3] or None,
        emission=tuple(source.get("COLOR_EMISSIVE", (0, 0, 0)))[:3],
        opacity=source.get("OPACITY", 1.0),
        roughness=roughness(source.get("SHININESS", 0.0), _SHINIEST),
        maps={
            _MAP_USES[kind]: TextureMap(
                names[0], offset, scale, content=embedded.get(PureWindowsPath(names[0]).name, b"")
            )
            for kind, names in source["TEXTURES"].items()
            if kind in _MAP_USES and any(names[:1])
        },
    )


def _embedded_pictures(content: bytes) -> dict[str, bytes]:
    def field(length: re.Match[bytes]) -> bytes:
        return content[length.end() : length.end() + int.from_bytes(length[1], "little")]

    pictures = {}
    for name in _NAME.finditer(content):
        if (picture := _CONTENT.match(content, name.end() + len(field(name)))) and field(picture):
            pictures[PureWindowsPath(field(name).decode(errors="replace")).name] = field(picture)
    return pictures
