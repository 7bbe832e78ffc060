"""MTL files. They are read here, because Assimp finds them only by an exact path and drops options."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np

from scene3d.assets.assets import Assets
from scene3d.assets.code_pages import readable
from scene3d.assets.legacy_materials import LegacyMaterial, TextureMap, roughness
from scene3d.assets.wavefront import decoded, statements
from scene3d.errors import Scene3DError

_MAP_USES = {"map_kd": "color", "map_ke": "emission", "map_d": "opacity", "map_bump": "normal", "norm": "normal"}
_SHINIEST = 1000  # the Ns that Blender writes for a roughness of 0
# An option with one to three numbers, such as -s 2 2, or with one word, such as -clamp on.
_MAP_OPTION = re.compile(r"-(?:(o|s|t|mm)((?:\s+[-+]?[\d.][\d.eE+-]*(?=\s)){1,3})|([a-z]+)\s+(\S+))\s+")
_RGB_FROM_XYZ = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])


def mtl_materials(library: Path, wanted: Collection[str], model: Path, assets: Assets) -> dict[str, LegacyMaterial]:
    """Those of the wanted materials that the MTL file `library` holds, by name."""
    blocks: dict[str, dict[str, str]] = {}
    block: dict[str, str] = {}
    text = statements(decoded(assets.read(library), library))
    for key, value in re.findall(r"^(\w+)[ \t]*(.*)", text, re.MULTILINE):
        if key.lower() == "newmtl":
            block = blocks.setdefault(value, {})
        elif not value.lower().startswith("spectral ") or key.lower() in _MAP_USES:
            block[key.lower()] = value
        elif key.lower() in ("kd", "ke"):
            assets.note(model, f'"{key} {value}" is left out, as spectra are not read; give red, green and blue')
    materials = {}
    for name in filter(blocks.__contains__, wanted):
        try:
            materials[name] = _material(readable(name), blocks[name], library.parent)
        except (ValueError, IndexError) as error:
            cause = "has a value that is no number such as 0.5"
            raise Scene3DError(f"{library}: the material {readable(name)!r} {cause}") from error
    return materials


def _material(name: str, block: dict[str, str], folder: Path) -> LegacyMaterial:
    def rgb(key: str, default: float = 0) -> tuple[float, ...]:
        """Always three numbers: a single one stands for a grey."""
        text = block.get(key, str(default)).partition("#")[0].lower()
        numbers = [float(word) for word in text.removeprefix("-halo").removeprefix("xyz").split()]
        if text.startswith("xyz") and len(numbers) == 3:
            numbers = (_RGB_FROM_XYZ @ numbers).tolist()
        return tuple((numbers * 3)[:3]) or (default,) * 3

    def number(key: str, default: float = 0) -> float:
        return rgb(key, default)[0]

    return LegacyMaterial(
        name,
        color=rgb("kd") if "kd" in block else None,
        emission=rgb("ke"),
        opacity=number("d", default=1 - number("tr")),
        roughness=number("pr", default=roughness(number("ns"), _SHINIEST)),
        metallic=number("pm"),
        maps={use: _map(block[key], folder) for key, use in _MAP_USES.items() if block.get(key)},
    )


def _map(text: str, folder: Path) -> TextureMap:
    """From options and then a file's name, which may hold spaces: `-s 2 2 1 -clamp on old brick.png`."""
    options = {}
    while option := _MAP_OPTION.match(text):
        numeric_key, numbers, other_key, word = option.groups()
        options[numeric_key or other_key] = (numbers or word).split()
        text = text[option.end() :]
    return TextureMap(
        text.strip('"'),
        offset=tuple(map(float, [*options.get("o", []), 0, 0][:2])),
        scale=tuple(map(float, [*options.get("s", []), 1, 1][:2])),
        wrap="clamp" if options.get("clamp") == ["on"] else "repeat",
        folder=folder,
    )
