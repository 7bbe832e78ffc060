"""File names, as labels and as words."""

import re
from pathlib import Path

from scene3d.assets import MODEL_ENDINGS, PICTURE_ENDINGS

_OTHER_MAPS = re.compile(r"preview|thumb|normal|rough|metallic|occlusion|height|specular|emissi|[-_ ](n|nrm|ao|orm)$")
_ENDINGS = re.compile(rf"(?<=.)({'|'.join(map(re.escape, (*MODEL_ENDINGS, *PICTURE_ENDINGS)))})+$", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")


def label(path: Path) -> str:
    """The name without its endings: "wall" for wall.gltf.glb."""
    return _ENDINGS.sub("", path.name)


def in_order(path: Path) -> tuple[str, ...]:
    """A key for sorting. The order of files decides the variants, and paths themselves sort without case on Windows."""
    return path.parts


def split_words(name: str) -> list[str]:
    """In lower case: sm, stone, wall and 01 for both SM_StoneWall01 and sm-stone-wall-01."""
    return [word.lower() for word in _WORD.findall(name)]


def is_colour_picture(path: Path) -> bool:
    """As opposed to a preview, or a map of normals or roughness."""
    return path.suffix.lower() in PICTURE_ENDINGS and not _OTHER_MAPS.search(label(path).lower())
