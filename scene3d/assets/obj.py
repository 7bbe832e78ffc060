"""OBJ files."""

import re
from collections.abc import Collection
from pathlib import Path

from scene3d.assets.assets import Assets
from scene3d.assets.assimp import imported_parts
from scene3d.assets.geometry import NO_TRIANGLES
from scene3d.assets.legacy_materials import LegacyMaterial, with_materials
from scene3d.assets.limits import MAX_CORNERS, MAX_TRIANGLES, ModelError, check_count
from scene3d.assets.mesh import Mesh
from scene3d.assets.mtl import mtl_materials
from scene3d.assets.search import Reference
from scene3d.assets.wavefront import decoded, statements
from scene3d.assets.winding import outward

_LIBRARY = re.compile(r"^mtllib\b(.*)", re.MULTILINE)
_MATERIAL = re.compile(r"^usemtl[ \t]+(.+)", re.MULTILINE)
_LINE_OR_POINT = re.compile(r"^(?:[lp]\b.*|f(?:[ \t]+\S+){0,2}$)", re.MULTILINE)  # Assimp's binding refuses them
_LONG_FACE = re.compile(rf"\nf[ \t](.{{{MAX_CORNERS},}})")
_U_ALONE = re.compile(r"^(vt[ \t]+[^\s#]+)[ \t]*(?:#.*)?$", re.MULTILINE)  # Assimp needs a v too, which is 0


def obj_parts(path: Path, assets: Assets) -> list[Mesh]:
    text = decoded(assets.read(path), path)
    check_count(text.count("\nf "), MAX_TRIANGLES, "faces")
    has_no_last_newline = not text.rstrip(" \t").endswith(("\n", "\r"))
    text = statements(text)
    if has_no_last_newline and _is_cut_short(text[:-1].rpartition("\n")[2]):
        raise ValueError("it is cut short")
    text = _U_ALONE.sub(r"\1 0", _LINE_OR_POINT.sub("", text))
    if not re.search(r"^f\s", text, re.MULTILINE):
        raise ModelError(NO_TRIANGLES)
    for face in _LONG_FACE.findall(text):
        check_count(len(face.split()), MAX_CORNERS, "corners in one face")
    # Assimp gets numbers for names, as its binding hands back only those that are UTF-8.
    numbers = {name: str(number) for number, name in enumerate(dict.fromkeys(_MATERIAL.findall(text)))}
    geometry = _MATERIAL.sub(lambda line: f"usemtl {numbers[line[1]]}", _LIBRARY.sub("", text))
    # Assimp would read any remaining backslash as a line continuation.
    parts = imported_parts(geometry.replace("\\", "/").encode(errors="replace"), ".obj")
    in_use = {source["NAME"] for _, source in parts}
    wanted = [name for name, number in numbers.items() if number in in_use]
    by_name = _materials(_libraries(text, path, assets), wanted, assets)
    by_number = {numbers[name]: material for name, material in by_name.items()}
    plain = LegacyMaterial()
    pairs = ((part, by_number.get(source["NAME"], plain)) for part, source in parts)
    return outward(with_materials(pairs, path, assets))


def _is_cut_short(last_line: str) -> bool:
    """An OBJ file has no end mark, so only a vertex or a face that breaks off gives that away."""
    key, *values = last_line.partition("#")[0].split() or [""]
    forms = {(value.count("/"), value.endswith("/")) for value in values}
    return key in ("v", "vn", "f") and (len(values) < 3 or len(forms) > 1)


def _libraries(text: str, path: Path, assets: Assets) -> list[Reference]:
    libraries = []
    for line in dict.fromkeys(_LIBRARY.findall(text)):
        for name in re.split(r"(?<=\.mtl)\s+", line.strip().replace('"', ""), flags=re.IGNORECASE):
            libraries.append(assets.find(name, path, "material file"))
    # A model and its library are often renamed together, which leaves the old name inside.
    lost = next((library for library in libraries if library.path is None), None)
    if lost and (renamed := assets.search.find(f"{path.stem}.mtl", path).path):
        libraries.insert(0, Reference(path, lost.text, renamed, is_searched=True))
    return libraries


def _materials(libraries: list[Reference], wanted: Collection[str], assets: Assets) -> dict[str, LegacyMaterial]:
    """The last library that holds a material gives it. A file that gives none is not used."""
    materials: dict[str, LegacyMaterial] = {}
    for library in reversed(libraries):
        left = [name for name in wanted if name not in materials]
        if left and library.path and (found := mtl_materials(library.path, left, library.model, assets)):
            assets.use(library)
            materials |= found
    lost = [library for library in libraries if library.path is None]
    for name in sorted(set(wanted) - materials.keys()):
        for library in lost:
            assets.note_missing(library, "material file")
        if libraries and not lost and (first := libraries[0].path):
            assets.note(libraries[0].model, f'the material "{name}" is missing from {first.name}')
    return materials
