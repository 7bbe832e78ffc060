"""Finding the files that a model names, often by a path that was only right on its author's disk."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from scene3d.assets.pictures import PICTURE_ENDINGS
from scene3d.assets.places import files_around, files_in, is_inside, is_shared, real
from scene3d.assets.spelling import spellings

_is_file = os.path.isfile  # Path.is_file raises on a name that is too long


@dataclass(frozen=True)
class Reference:
    """A file as a model names it, and what came of looking for it."""

    model: Path
    text: str
    path: Path | None = None
    is_searched: bool = False  # `path` is not where the model says
    is_moved: bool = False  # but its name and its folder's name are the same
    is_barred: bool = False  # where the model says, there is a file outside its kit


class FileSearch:
    """A model inside `kit` gets no file from outside it. Any other is lone, and its paths lead where they say."""

    def __init__(self, kit: Path | None) -> None:
        self.kit = kit
        self._in_kit = cache(lambda folder: _by_stem(files_in(folder)))
        self._around = cache(lambda folder: _by_stem(files_around(folder)))

    def is_lone(self, model: Path) -> bool:
        return self.kit is None or not is_inside(model, self.kit)

    def find(self, text: str, model: Path, folder: Path | None = None) -> Reference:
        """`folder` is where the path starts, if not beside the model."""
        folder, is_lone, is_barred = folder or model.parent, self.is_lone(model), False
        names = [PurePosixPath(spelling.replace("\\", "/")) for spelling in spellings(text)]
        for named in names:
            on_a_server = named.root == "//"  # on Windows, even asking for it opens a connection
            if not on_a_server and _is_file(path := folder / str(named)):
                if is_lone or (self.kit and is_inside(path, self.kit)):
                    return Reference(model, text, path)
                is_barred = True
        for named in names:
            if namesakes := self._namesakes(named, model.parent if is_lone else None):
                path = max(namesakes, key=lambda path: _likeness(path, named, folder))
                stated = Path(os.path.normpath(folder.absolute() / str(named)))
                is_moved = _shared_start(path.absolute().parts[::-1], stated.parts[::-1]) >= 2
                return Reference(model, text, path, is_searched=True, is_moved=is_moved, is_barred=is_barred)
        return Reference(model, text, is_barred=is_barred)

    def _namesakes(self, named: PurePosixPath, lone_folder: Path | None) -> list[Path]:
        stem, ending = named.stem.casefold(), named.suffix.lower()
        paths = [path for path in self._in_kit(self.kit)[stem] if is_inside(path, self.kit)] if self.kit else []
        if lone_folder:
            paths += [path for path in self._around(lone_folder)[stem] if real(path) == path]  # through no link
        paths = list(filter(_is_file, paths))
        if found := [path for path in paths if path.suffix.lower() == ending]:
            return found
        # Among unrelated files, image.jpg is more likely a stranger than image.png saved anew.
        if ending == ".psd" or (ending in PICTURE_ENDINGS and not (lone_folder and is_shared(lone_folder))):
            return [path for path in paths if path.suffix.lower() in PICTURE_ENDINGS]
        return []


def _by_stem(files: Iterable[Path]) -> defaultdict[str, list[Path]]:
    index = defaultdict(list)
    for path in files:
        index[path.stem.casefold()].append(path)
    return index


def _likeness(path: Path, named: PurePosixPath, folder: Path) -> tuple[int, int, int]:
    """Best is the path that ends most like the named one, and then the one nearest to the model."""
    same_end = _shared_start(path.parts[::-1], named.parts[::-1])
    return same_end, _shared_start(real(path).parts, real(folder).parts), -len(path.parts)


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    same = [mine.casefold() == theirs.casefold() for mine, theirs in zip(one, other, strict=False)]
    return [*same, False].index(False)
