"""OBJ files. Their MTL files are read here, because Assimp finds them only by an exact path and drops options."""

import re
from collections.abc import Iterator
from pathlib import Path

from scene3d.assets.assets import Assets
from scene3d.assets.assimp import NO_MATERIAL, imported_parts
from scene3d.assets.geometry import NO_TRIANGLES
from scene3d.assets.limits import MAX_TRIANGLES, ModelError, check_count
from scene3d.assets.mesh import Mesh
from scene3d.assets.paint import Map, Paint, painted, roughness
from scene3d.assets.winding import outward
from scene3d.errors import Scene3DError

_LIBRARY = re.compile(r"^mtllib\b(.*)", re.MULTILINE)
_LINE_OR_POINT = re.compile(r"^(?:[lp]\b.*|f(?:[ \t]+\S+){0,2}$)", re.MULTILINE)  # Assimp's binding refuses them
_MAP_USES = {"map_kd": "color", "map_ke": "emission", "map_d": "opacity", "map_bump": "normal", "norm": "normal"}
_MAP_OPTION = re.compile(r"-(?:(o|s|t|mm)((?:\s+[-+]?[\d.][\d.eE+-]*(?=\s)){1,3})|([a-z]+)\s+(\S+))\s+")


def obj_parts(path: Path, assets: Assets) -> list[Mesh]:
    content = assets.read(path)
    check_count(content.count(b"\nf "), MAX_TRIANGLES, "faces")
    if _is_cut_short(content):
        raise ValueError("it is cut short")
    text = _LINE_OR_POINT.sub("", _text(content, path))
    if not re.search(r"^f\s", text, re.MULTILINE):
        raise ModelError(NO_TRIANGLES)
    libraries = list(_libraries(text, path, assets))
    paints = {paint.name: paint for library in libraries for paint in _paints(library, assets)}
    unpainted = Paint()
    parts = imported_parts(_LIBRARY.sub("", text).encode(), ".obj")
    unknown = {source["NAME"] for _, source in parts} - paints.keys() - {NO_MATERIAL}
    for name in sorted(unknown) if libraries else ():
        assets.note(path, f'the material "{name}" is missing from {libraries[0].name}')
    return outward(painted(((part, paints.get(source["NAME"], unpainted)) for part, source in parts), path, assets))


def _is_cut_short(content: bytes) -> bool:
    """An OBJ file has no end mark, so only a vertex or a face that breaks off gives that away."""
    key, *values = content.rpartition(b"\n")[2].partition(b"#")[0].split() or [b""]
    forms = {(value.count(b"/"), value.endswith(b"/")) for value in values}
    return key in (b"v", b"vn", b"f") and (len(values) < 3 or len(forms) > 1)


def _text(content: bytes, path: Path) -> str:
    """Its lines, trimmed and unwrapped. Only names and comments go beyond ASCII, so a stray byte does no harm."""
    text = content.decode("utf-8-sig", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise Scene3DError(f"{path}: is binary or UTF-16; export it again, or save it as UTF-8 text")
    return "".join(f"{line.strip()}\n" for line in text.splitlines()).replace(" \\\n", " ")


def _libraries(text: str, path: Path, assets: Assets) -> Iterator[Path]:
    for line in dict.fromkeys(_LIBRARY.findall(text)):
        for reference in re.split(r"(?<=\.mtl)\s+", line.strip().replace('"', ""), flags=re.IGNORECASE):
            # A model and its library are often renamed together, which leaves the old name inside.
            found = assets.search.find(reference, path.parent) or assets.search.find(f"{path.stem}.mtl", path.parent)
            if library := found or assets.find(reference, path, "material file"):
                yield library


def _paints(library: Path, assets: Assets) -> Iterator[Paint]:
    blocks: dict[str, dict[str, str]] = {}
    block: dict[str, str] = {}
    for key, value in re.findall(r"^(\w+)[ \t]*(.*)", _text(assets.read(library), library), re.MULTILINE):
        if key.lower() == "newmtl":
            block = blocks.setdefault(value, {})
        else:
            block[key.lower()] = value
    for name, block in blocks.items():
        try:
            yield _paint(name, block, library.parent)
        except (ValueError, IndexError) as error:
            raise Scene3DError(f"{library}: the material {name!r} has a value that is no number such as 0.5") from error


def _paint(name: str, block: dict[str, str], folder: Path) -> Paint:
    def values(key: str, default: float = 0) -> tuple[float, ...]:
        """Three, as one value stands for a grey."""
        words = block.get(key, str(default)).partition("#")[0].removeprefix("-halo").split()
        return tuple(map(float, (words * 3)[:3])) or (default,) * 3

    return Paint(
        name,
        color=values("kd") if "kd" in block else None,
        emission=values("ke"),
        opacity=values("d", 1 - values("tr")[0])[0],
        roughness=values("pr", roughness(values("ns")[0], 1000))[0],
        metallic=values("pm")[0],
        maps={use: _map(block[key], folder) for key, use in _MAP_USES.items() if block.get(key)},
    )


def _map(text: str, folder: Path) -> Map:
    """From options and then a file's name, which may hold spaces: `-s 2 2 1 -clamp on old brick.png`."""
    options = {}
    while option := _MAP_OPTION.match(text):
        options[option[1] or option[3]] = (option[2] or option[4]).split()
        text = text[option.end() :]
    return Map(
        text.strip('"'),
        offset=tuple(map(float, [*options.get("o", []), 0, 0][:2])),
        scale=tuple(map(float, [*options.get("s", []), 1, 1][:2])),
        wrap="clamp" if options.get("clamp") == ["on"] else "repeat",
        folder=folder,
    )
