"""Finding the files that a model names, often by a path that was only right on its author's disk."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from scene3d.assets.pictures import PICTURE_ENDINGS

_MAX_FOLDERS = 2_000
_TEXTURE_FOLDER = re.compile(r"\b(tex|textures?|materials?|images?|sourceimages|maps|fbm)\b", re.IGNORECASE)


class FileSearch:
    """Looks in a kit's folder or, with no kit, beside the model and in texture folders next to its own."""

    def __init__(self, root: Path | None) -> None:
        self._root = root
        self._indexes: dict[Path, dict[str, list[Path]]] = {}

    def find(self, reference: str, folder: Path) -> Path | None:
        """The file that `reference` stands for, in a file of `folder`."""
        named = PurePosixPath(reference.replace("\\", "/"))
        on_a_server = named.root == "//"  # on Windows, even asking for it opens a connection
        is_file = os.path.isfile  # Path.is_file raises on a name that is too long
        if not on_a_server and is_file(folder / str(named)):
            return folder / str(named)
        namesakes = list(filter(is_file, self._index(folder).get(named.stem.casefold(), [])))
        found = [path for path in namesakes if path.suffix.lower() == named.suffix.lower()]
        if not found and named.suffix.lower() in (*PICTURE_ENDINGS, ".psd"):
            found = [path for path in namesakes if path.suffix.lower() in PICTURE_ENDINGS]
        return max(found, key=lambda path: _likeness(path, named, folder), default=None)

    def _index(self, folder: Path) -> dict[str, list[Path]]:
        """The files in reach, by their stems."""
        top = self._root or folder
        if top not in self._indexes:
            index = self._indexes[top] = defaultdict(list)
            for parent, names in islice(_walk(top) if self._root else _walk_nearby(top), _MAX_FOLDERS):
                for name in sorted(names):
                    index[name.rpartition(".")[0].casefold()].append(Path(parent, name))
        return self._indexes[top]


def _walk(top: Path) -> Iterator[tuple[str, list[str]]]:
    for parent, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        yield parent, names


def _walk_nearby(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Not everything around a lone model: in a downloads folder, that would find other models' textures."""
    own = folder.resolve()
    for top in (own, own.parent):
        for parent, folders, names in islice(os.walk(top), 1):
            yield parent, names
            for name in sorted(folders):
                if _TEXTURE_FOLDER.search(name):
                    yield from _walk(top / name)


def _likeness(path: Path, named: PurePosixPath, folder: Path) -> tuple[int, int, int]:
    """Best is the path that ends most like the named one, and then the one nearest to the model."""
    same_end = _shared_start(path.parts[::-1], named.parts[::-1])
    return same_end, _shared_start(path.resolve().parts, folder.resolve().parts), -len(path.parts)


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    same = [mine.casefold() == theirs.casefold() for mine, theirs in zip(one, other, strict=False)]
    return [*same, False].index(False)
