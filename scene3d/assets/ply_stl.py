"""PLY and STL files: bare surfaces, as scanners and CAD programs write them."""

import re
from codecs import BOM_UTF8
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from scene3d.assets.assets import Assets
from scene3d.assets.assimp import imported_parts
from scene3d.assets.geometry import NO_TRIANGLES
from scene3d.assets.legacy_materials import LegacyMaterial, TextureMap, with_materials
from scene3d.assets.limits import MAX_TRIANGLES, MAX_VERTICES, ModelError, check_count
from scene3d.assets.mesh import Mesh
from scene3d.assets.winding import outward

_STL_HEADER, _STL_TRIANGLE = 84, 50  # bytes
_PLY_BYTES = {
    name: size
    for size, names in (
        (1, b"char uchar int8 uint8"),
        (2, b"short ushort int16 uint16"),
        (4, b"int uint float int32 uint32 float32"),
        (8, b"double float64"),
    )
    for name in names.split()
}


def ply_parts(path: Path, assets: Assets) -> list[Mesh]:
    content = assets.read(path).removeprefix(BOM_UTF8)
    header, _, body = content.partition(b"end_header")
    counts = {name: int(count) for name, count in re.findall(rb"\belement\s+(\w+)\s+(\d+)", header)}
    if b"vertex" not in counts or b"end_header" not in content:
        raise ValueError("it has no PLY header")
    if not (counts.get(b"face") or counts.get(b"tristrips")):
        raise ModelError(NO_TRIANGLES)
    check_count(counts.get(b"face", 0), MAX_TRIANGLES, "faces")
    check_count(counts[b"vertex"], MAX_VERTICES, "vertices")
    if b"format ascii" in header:
        is_whole = len(body.strip().splitlines()) >= sum(counts.values())  # a line for each element
    else:
        is_whole = _is_complete(header, body)
    if not is_whole:
        raise ValueError("it is cut short")
    texture = re.search(rb"comment\s+TextureFile\s+(.*\S)", header)
    material = LegacyMaterial(
        maps={"color": TextureMap(texture[1].decode(errors="surrogateescape"))} if texture else {}
    )
    return outward(with_materials(((part, material) for part, _ in imported_parts(content, ".ply")), path, assets))


def _is_complete(header: bytes, body: bytes) -> bool:
    """Whether a binary PLY holds all that it states. Assimp would allocate for it, and make up what is missing."""
    order: Literal["big", "little"] = "big" if b"binary_big_endian" in header else "little"
    offset = body.index(b"\n") + 1
    for element in re.split(rb"^element\s+\w+", header, flags=re.MULTILINE)[1:]:
        count = int(element.split()[0])
        properties = re.findall(rb"^property\s+(?:list\s+(\w+)\s+)?(\w+)", element, re.MULTILINE)
        # For each property, the bytes of a list's length (0 if it is no list) and of one item.
        sizes = [(_PLY_BYTES[length] if length else 0, _PLY_BYTES[item]) for length, item in properties]
        if not any(length for length, _ in sizes):
            offset += count * sum(item for _, item in sizes)
            continue
        for _ in range(count):
            for length, item in sizes:
                offset += length + item * (int.from_bytes(body[offset : offset + length], order) if length else 1)
            if offset > len(body):
                return False
    return offset <= len(body)


def stl_parts(path: Path, assets: Assets) -> list[Mesh]:
    content = assets.read(path).removeprefix(BOM_UTF8)
    count = int.from_bytes(content[_STL_HEADER - 4 : _STL_HEADER], "little")
    is_binary = b"\0" in content[:1000]  # a binary file too may begin with "solid"
    if is_binary:
        size = _STL_HEADER + count * _STL_TRIANGLE
        if size > len(content):
            raise ValueError("it is cut short")
        content = content[:size]
    else:
        content = content.lower()
        count = content.count(b"endfacet")
        if b"endsolid" not in content:
            raise ValueError('it does not end in "endsolid"' if content else "it is empty")
    if not count:
        raise ModelError(NO_TRIANGLES)
    check_count(count, MAX_TRIANGLES, "triangles")
    # Its normals say nothing that the corners do not, and many programs write them wrongly.
    parts = (replace(part, normals=np.zeros_like(part.normals)) for part, _ in imported_parts(content, ".stl"))
    material = LegacyMaterial()
    return outward(with_materials(((part, material) for part in parts), path, assets))
