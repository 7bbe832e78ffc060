"""Finding the files that a model names, often by a path that was only right on its author's disk."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from scene3d.assets.code_pages import spellings
from scene3d.assets.folders import files_around, files_in, is_inside, is_shared, real
from scene3d.assets.pictures import PICTURE_ENDINGS
from scene3d.remembered import Remembered

_is_file = os.path.isfile  # Path.is_file raises on a name that is too long


@dataclass(frozen=True)
class Reference:
    """A file as a model names it, and what came of looking for it."""

    model: Path
    text: str
    path: Path | None = None
    is_searched: bool = False  # `path` is not where the model says
    is_moved: bool = False  # `path` is elsewhere, but has the same name in a folder of the same name
    is_outside_kit: bool = False  # where the model says, there is a file outside its kit


class FileSearch:
    """A model inside `kit` gets no file from outside it. Any other model is "lone", and may name any file."""

    def __init__(self, kit: Path | None) -> None:
        self.kit = kit
        self._in_kit = Remembered(partial(_by_stem, files_in))
        self._around = Remembered(partial(_by_stem, files_around))
        self._found: dict[Hashable, Reference] = {}

    def is_lone(self, model: Path) -> bool:
        return self.kit is None or not is_inside(model, self.kit)

    def find(self, text: str, model: Path, folder: Path | None = None) -> Reference:
        """`folder` is where the path starts, if not beside the model."""
        is_lone = self.is_lone(model)
        key = text, model.parent, folder, is_lone
        if key in self._found:  # the models in one folder mostly name the same files
            return replace(self._found[key], model=model)
        reference = self._look_for(text, model, folder or model.parent, is_lone)
        if reference.path:
            self._found[key] = reference
        return reference

    def _look_for(self, text: str, model: Path, folder: Path, is_lone: bool) -> Reference:
        is_outside_kit = False
        names = [PurePosixPath(spelling.replace("\\", "/")) for spelling in spellings(text)]
        for named in names:
            on_a_server = named.root == "//"  # on Windows, even asking for it opens a connection
            if not on_a_server and _is_file(path := folder / str(named)):
                if is_lone or (self.kit and is_inside(path, self.kit)):
                    return Reference(model, text, path)
                is_outside_kit = True
        for named in names:
            if candidates := self._same_name(named, model.parent if is_lone else None):
                path = max(candidates, key=lambda path: _rank(path, named, folder))
                stated = Path(os.path.normpath(folder.absolute() / str(named)))
                is_moved = _common_suffix_length(path.absolute().parts, stated.parts) >= 2  # its name and its folder's
                return Reference(model, text, path, is_searched=True, is_moved=is_moved, is_outside_kit=is_outside_kit)
        return Reference(model, text, is_outside_kit=is_outside_kit)

    def _same_name(self, named: PurePosixPath, lone_folder: Path | None) -> list[Path]:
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


def _by_stem(list_files: Callable[[Path], Iterable[Path]], folder: Path) -> defaultdict[str, list[Path]]:
    index = defaultdict(list)
    for path in list_files(folder):
        index[path.stem.casefold()].append(path)
    return index


def _rank(path: Path, named: PurePosixPath, folder: Path) -> tuple[int, int, int]:
    """Best is the path that ends most like the named one, and then the one nearest to the model."""
    same_end = _common_suffix_length(path.parts, named.parts)
    return same_end, _common_prefix_length(real(path).parts, real(folder).parts), -len(path.parts)


def _common_suffix_length(one: Sequence[str], other: Sequence[str]) -> int:
    return _common_prefix_length(one[::-1], other[::-1])


def _common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    same = [mine.casefold() == theirs.casefold() for mine, theirs in zip(one, other, strict=False)]
    return [*same, False].index(False)
