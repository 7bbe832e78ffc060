"""What a file's name says about the piece in it.

The lists hold beginnings of words: "door" finds "doorway". A full stop ends one: "side." does not find "sidewalk".
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from scene3d.assets import MODEL_ENDINGS, PICTURE_ENDINGS


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# In the order in which they are tried; the first list that gives a usable piece is the only one used.
WALL_WORDS = _words("wall")
BUILDING_WORDS = _words("building house skyscraper")
BLOCK_WORDS = _words("hedge cliff block cube brick")
OPEN_WALL_WORDS = _words("wall"), _words("fence barrier railing")
THICKET_WORDS = _words("tree bush rock")
FLOOR_WORDS = (
    _words("floor"),
    _words("ground pavement paving sidewalk cobble tile grass dirt sand snow base."),
    _words("platform terrain plank"),
    _words("road path"),
)

# Pieces that only work in one place of a plan.
SPECIAL = _words(
    "door gate corner half quarter slope slant ramp stair steps hole open gap pit. pits spike trap grate"
    " tsplit split cross junction intersect endcap curve bend diagonal"
)
# Pieces that may well be special, and things that merely belong to a wall or a floor.
DOUBTFUL = _words(
    "window arch. arched archway round end edge side. curb top. bottom cap. cover trim inner outer short narrow"
    " foundation roof overhang hallway water river lava fountain grave. bridge bed. table switch button sign"
    " mount. mounted collision collider lod. character"
)

LIGHTS = _words("torch sconce lantern brazier lamp streetlight candelabra")
MOUNTED = _words("mount wall sconce")
HANGINGS = _words("banner tapestry painting")
CLUTTER = _words("barrel chest crate statue keg trophy vase urn rubble tree")

_PLAIN = frozenset(
    _words("sm env mod modular template prop plain basic default standard straight flat tile stone")
    + _words("large small big high tall")
)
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


@lru_cache(maxsize=8192)
def words(path: Path) -> tuple[str, ...]:
    """In lower case: sm, stone, wall and 01 for both SM_StoneWall01.fbx and sm-stonewall-01.obj."""
    parts = (part for word in _WORD.findall(label(path)) for part in re.split("(wall|floor)s?", word.lower()))
    return tuple(filter(None, parts))


def found_word(path: Path, beginnings: Iterable[str]) -> str | None:
    wanted = tuple(beginnings)
    return next((word for word in words(path) if f"{word}.".startswith(wanted)), None)


def oddness(path: Path, kind: Sequence[str]) -> tuple[int, int]:
    """How many words set a piece apart from the plain one of its kind, and how late in `kind` its own word is."""
    telling = {word for word in words(path) if len(word) > 1 and not word.isdigit() and word not in _PLAIN}
    place = next((index for index, beginning in enumerate(kind) if found_word(path, [beginning])), 0)
    return sum(not f"{word}.".startswith(tuple(kind)) for word in telling), place


def by_plainness(paths: Iterable[Path], kind: Sequence[str]) -> list[Path]:
    return sorted(paths, key=lambda path: (oddness(path, kind), len(words(path)), label(path).lower(), in_order(path)))


def is_colour_picture(path: Path) -> bool:
    """As opposed to a preview, or a map of normals or roughness."""
    return path.suffix.lower() in PICTURE_ENDINGS and not _OTHER_MAPS.search(label(path).lower())
