"""Files that hold maps, but that we do not read: what each is, and how to convert it."""

import codecs
import re
from typing import NamedTuple

from scene3d.errors import Scene3DError

_HEAD_BYTES = 2000


class _Foreign(NamedTuple):
    what: str
    advice: str
    endings: str
    head: bytes | None = None  # a pattern that its first bytes match, whatever its ending


_FOREIGN = (
    _Foreign("a spreadsheet", "save the sheet as CSV", ".xlsx .xlsm .xls .ods .numbers"),
    _Foreign("an LDtk project", 'turn on "Save as Tiled" in its settings, and load the .tmx', ".ldtk .ldtkl",
             rb'(?s)\s*\{.*"LDtk Project'),
    _Foreign("an SVG drawing", "export it as PNG", ".svg .svgz", rb"(?s)\s*<(.*<)?svg\b"),
    _Foreign("a PDF document", "export the page as PNG", ".pdf", rb"%PDF-"),
    _Foreign("a drawing", "export it as PNG", ".dxf .dwg .psd .xcf .kra .ase .aseprite .heic .avif"),
    _Foreign("a word processor's document", "save it as plain text", ".doc .docx .odt .rtf", rb"\{\\rtf"),
    _Foreign("a Tiled tileset, template or project", "give the map, a .tmx or .tmj",
             ".tsx .tsj .tx .tj .world .tiled-project"),
    _Foreign("a robot map's description", "give the picture that it names", "", rb"(?ms).*^image:.*^resolution:"),
    _Foreign("a 3D model", "give it as --wall or --floor, or its folder as --theme", ".glb .gltf .obj .fbx .stl"),
    _Foreign("a list of Moving AI's scenarios", "give the .map that it names", ".scen"),
    _Foreign("a NumPy archive", "save the one array with numpy.save", ".npz"),
    _Foreign("an archive or a spreadsheet", "unpack it, or save the sheet as CSV", ".zip .gz .7z", rb"PK\x03\x04"),
)  # fmt: skip


def refuse_foreign(data: bytes, ending: str) -> None:
    """Raise an error for any of these files. A map that scene3d saved loads under any name."""
    head = data[:_HEAD_BYTES].removeprefix(codecs.BOM_UTF8)
    if head.startswith(b"scene3d map"):
        return
    for what, advice, endings, pattern in _FOREIGN:
        if ending in endings.split() or (pattern and re.match(pattern, head)):
            raise Scene3DError(f"is {what}, which is not read as a map; {advice}")
