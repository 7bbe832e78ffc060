"""Which pictures are the maps of one material, told from their names. texture_names.toml lists the words."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from scene3d.assets.pictures import PICTURE_ENDINGS

UNREAD_ENDINGS = (".exr",)  # they belong to their set, but cannot be decoded
BEST_SIDE = 2048  # pixels; of several resolutions, the nearest is taken

_MAP_ENDINGS = (*PICTURE_ENDINGS, *UNREAD_ENDINGS)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")
_LONGEST_USE, _LONGEST_VARIANT = 3, 2  # words


class MapName(NamedTuple):
    path: Path
    stem: str  # the name's letters and digits before the use, without tags such as "1k"
    use: str = ""  # none for a bare stem
    is_doubtful: bool = False  # the word for its use may also be an ordinary part of a name
    variant: str = ""  # what follows the use, where a set has several colour maps
    side: int = 0  # pixels, if the name tells


@dataclass(frozen=True)
class TextureSet:
    stem: str
    color: Path
    maps: Mapping[str, Path]  # the others that suit that colour map, by their use
    files: tuple[Path, ...]  # all that have its stem: also previews, heights and other resolutions
    has_named_color: bool  # False where the colour map is the bare stem
    states_resolution: bool


@cache
def naming_rules() -> Mapping[str, Any]:
    return tomllib.loads(Path(__file__).with_name("texture_names.toml").read_text("utf-8"))


def find_sets(files: Iterable[Path]) -> list[TextureSet]:
    """In the order of their colour maps. A set's maps lie in one folder."""
    groups: dict[tuple[Path, str], list[MapName]] = defaultdict(list)
    for path in files:
        if path.suffix.lower() in _MAP_ENDINGS:
            name = map_name(path)
            groups[path.parent, name.stem].append(name)
    return sorted((each for names in groups.values() for each in _sets(names)), key=lambda each: each.color.parts)


def set_of(picture: Path, neighbours: Iterable[Path]) -> TextureSet | None:
    """The set that this picture belongs to, also if it is only that set's preview or height map."""
    own = map_name(picture)
    names = [own, *(name for name in map(map_name, neighbours) if name.stem == own.stem and name.path != picture)]
    names = [name for name in names if name.path.suffix.lower() in _MAP_ENDINGS]
    found = list(_sets(names, wanted=picture))
    meant = [each for each in found if each.color == picture] or [each for each in found if each.has_named_color]
    return next(iter(meant), None)


@lru_cache(maxsize=8192)
def map_name(path: Path) -> MapName:
    """Splits a file's name into its stem, its use and its variant."""
    tags, side, words = naming_rules()["tags"], 0, []
    for part in re.split(r"[\W_]+", path.stem):
        if re.fullmatch(tags["resolution"], part.lower()):
            side = int(_WORD.findall(part)[0]) * (1024 if part.lower().endswith("k") else 1)
        elif not re.fullmatch(tags["ignored"], part.lower()):
            words += words_of(part)
    # The use is the last words, or those just before a variant. Of several that end there, the longest counts.
    for end in range(len(words), max(len(words) - _LONGEST_VARIANT - 1, 0), -1):
        variant = "".join(words[end:])
        if not variant or re.fullmatch(tags["variant"], variant):
            for start in range(max(end - _LONGEST_USE, 0), end):
                if meaning := _uses().get("".join(words[start:end])):
                    return MapName(path, "".join(words[:start]), *meaning, variant, side)
    return MapName(path, "".join(words), side=side)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def is_named_as_preview(path: Path, kind: str) -> bool:
    """`kind` is "picture" or "model"."""
    return bool(re.search(naming_rules()["previews"][kind], "_".join(words_of(path.stem))))


@cache
def _uses() -> dict[str, tuple[str, bool]]:
    """For each word: the use, and whether it is doubtful."""
    tables = (naming_rules()["uses"], False), (naming_rules()["doubtful_uses"], True)
    return {word: (use, doubt) for table, doubt in tables for use, words in table.items() for word in words.split()}


def _sets(names: Sequence[MapName], wanted: Path | None = None) -> Iterator[TextureSet]:
    """One for each variant of the colour map, among names with one stem."""
    if not any(name.use not in ("", "color") and not name.is_doubtful for name in names):
        return
    readable = [name for name in names if name.path.suffix.lower() in PICTURE_ENDINGS]
    named = [name for name in readable if name.use == "color"]
    bare = [name for name in readable if not name.use]
    clearly_named = [name for name in named if not name.is_doubtful]
    colors = clearly_named or bare or named
    has_named_color = bool(clearly_named) or not bare
    members = [name for name in names if has_named_color or not name.is_doubtful]
    for variant in dict.fromkeys(name.variant for name in colors):
        color = min(
            (name for name in colors if name.variant == variant),
            key=lambda name: (name.path != wanted, abs(name.side - BEST_SIDE), name.path.name),
        )
        worst_first = sorted(members, key=lambda name: _mismatch(name, color), reverse=True)
        maps = {name.use: name.path for name in worst_first if name.use not in ("", "color", "unused")}
        files = tuple(name.path for name in members)
        yield TextureSet(color.stem, color.path, maps, files, has_named_color, bool(color.side))


def _mismatch(name: MapName, color: MapName) -> tuple[object, ...]:
    """A sort key: the lowest is the map that best suits this colour map."""
    is_unread = name.path.suffix.lower() in UNREAD_ENDINGS
    return is_unread, name.is_doubtful, name.variant != color.variant, abs(name.side - color.side), name.path.name
