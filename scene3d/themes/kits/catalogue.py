"""A kit's catalogue: each of its pieces once, measured and given a kind."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from scene3d.errors import Scene3DError, nearest
from scene3d.progress import progress
from scene3d.remembered import Remembered
from scene3d.themes.entry import Correction, Entry
from scene3d.themes.fitting.asset import Asset, Model, ModelCache
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.upright import Z_TO_Y
from scene3d.themes.kits.classify import classify, find_module
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.kits.listing import other_formats
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.names import label
from scene3d.themes.kits.vocabulary import named_kind, oddness, tags_of, telling_words, words_of
from scene3d.themes.prefab import Role
from scene3d.themes.value_checks import quoted

FEW_FILES, MANY_NODES = 4, 4  # a kit of so few files is split into the nodes of those that have so many
MANY_NODES_IF_NAMED = 12  # where the file's name says that it is one piece
MOST_PIECES = 3000
MOST_TYPOS = 10  # in [kinds], that get a note each
TILE_VOTE = 5  # for the up axis, beside the 1 of a model that rests on its pivot
RESTING = 0.02  # of its size: how near a model's lowest point is to its pivot, for it to stand on that
Source = tuple[str, Path, tuple[str, ...]]  # a piece's name, its file, and its nodes in that


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    words: tuple[str, ...]  # of its name
    file: Path
    nodes: tuple[str, ...]  # where it is only a part of its file
    measured: Measurements = field(repr=False)
    classify: Callable[[], tuple[str, str]] = field(repr=False)  # gives its kind and the reason, when they are needed
    yaw: float = 0.0  # that theme.toml corrects its front by

    @cached_property
    def kind(self) -> str:
        return self.classify()[0]

    @property
    def reason(self) -> str:
        return self.classify()[1]

    @cached_property
    def tags(self) -> frozenset[str]:
        return tags_of(self.words)

    @property
    def plainness(self) -> tuple[int, int, str]:
        """A key for sorting: the fewest telling words come first, and then the fewest triangles."""
        return oddness(self.words) + 2 * ("special" in self.tags), self.measured.triangles, self.name


class Contents(NamedTuple):
    pieces: list[Piece]
    module: Callable[[], float]
    up: Literal["y", "z"]


class Catalogue:
    """The files are read when it is first asked anything."""

    def __init__(
        self,
        folder: Path,
        files: Sequence[Path],
        cache: ModelCache,
        corrections: Mapping[str, Correction],
        up: Literal["y", "z"] | None = None,
        required: Collection[Path] = (),
    ) -> None:
        """A model that cannot be read is left out, unless it is `required`. `up` overrules what the models show."""
        self.folder, self.files, self.cache = folder, files, cache
        self._corrections, self._up, self._required = corrections, up, required
        self.errors: dict[Path, Scene3DError] = {}
        self.notes: list[str] = []  # from reading it
        self.left_out: dict[Path, str] = {}
        self.shown_as: Callable[[Path], Path] = Path  # for a file that was unpacked, its place in the zip file

    @property
    def pieces(self) -> list[Piece]:
        return self._contents.pieces

    @property
    def module(self) -> float:
        """The width of the kit's tiles and walls, in its own units."""
        return self._contents.module()

    @property
    def up(self) -> Literal["y", "z"]:
        return self._contents.up

    @cached_property
    def _contents(self) -> Contents:
        self.left_out = {path: f"the same piece as {best.name}" for path, best in other_formats(self.files).items()}
        files = [path for path in self.files if path not in self.left_out]
        self.left_out |= dict.fromkeys(files[MOST_PIECES:], f"the kit has over {MOST_PIECES} models")
        shapes = dict(self._read(files[:MOST_PIECES], self._corrections, self._required))
        up = self._up or _up_axis(shapes)
        measurements = self._without_copies({key: _measure(shape, up) for key, shape in shapes.items()})
        words = telling_words([name for name, _, _ in measurements])
        named = [(words[name], measured) for (name, _, _), measured in measurements.items()]
        module = Remembered(partial(find_module, named))
        self.notes = [f"{path.name} is left out: {self.left_out[path]}" for path in self.errors] + self._typos(shapes)
        return Contents(
            [self._piece(key, words[key[0]], measured, module) for key, measured in measurements.items()], module, up
        )

    def _parts_of(self, file: Path) -> tuple[str, ...]:
        """Of its path within the kit. Path.relative_to takes a fifth as long as reading a small model."""
        return file.parts[len(self.folder.parts) :]

    def _typos(self, sources: Iterable[Source]) -> list[str]:
        names = {name.casefold() for name in (*(name for name, _, _ in sources), *map(label, self.files))}
        paths = {"/".join(self._parts_of(path)).casefold() for path in self.files}
        known = names | paths
        unknown = [name for name in self._corrections if name not in known]
        notes = []
        for name in unknown[:MOST_TYPOS]:
            meant = nearest(name, names)
            advice = f'; did you mean "{meant}"?' if meant else ""
            notes.append(f"[kinds] names {quoted(name)}, which is no model here{advice}")
        if len(unknown) > MOST_TYPOS:
            notes.append(f"[kinds] has {len(unknown) - MOST_TYPOS} more names that are no models here")
        return notes

    def of_kind(self, *kinds: str) -> list[Piece]:
        """The plainest first."""
        return sorted((piece for piece in self.pieces if piece.kind in kinds), key=lambda piece: piece.plainness)

    def by_kind(self) -> dict[str, list[Piece]]:
        return {kind: pieces for kind in KINDS if (pieces := self.of_kind(kind))}

    def entry(self, role: Role, piece: Piece, **keys: Any) -> Entry:
        return replace(Entry(role, piece.file, piece.nodes, up=self.up, yaw=piece.yaw), **keys)

    def asset(self, role: Role, piece: Piece) -> Asset:
        """Under the path that the user knows it by."""
        entry = self.entry(role, piece)
        return Asset(replace(entry, model=self.shown_as(piece.file)), self.cache.asset(entry).shape)

    def _read(
        self, files: Sequence[Path], corrections: Collection[str], required: Collection[Path]
    ) -> Iterator[tuple[Source, Shape]]:
        for path in progress(files, "reading the kit"):
            try:
                file = self.cache.file(path)
                is_one_piece = label(path).casefold() in corrections or named_kind(words_of(label(path)))
                fewest_nodes = MANY_NODES_IF_NAMED if is_one_piece else MANY_NODES
                is_kit = len(files) <= FEW_FILES and len(file.nodes) >= fewest_nodes
                parts = {node: (node,) for node in file.nodes[:MOST_PIECES]} if is_kit else {label(path): ()}
                shapes = [((name, path, nodes), self.cache.shape(path, nodes)) for name, nodes in parts.items()]
            except Scene3DError as error:
                if path in required:
                    raise
                self.errors[path] = error
                self.left_out[path] = str(error).removeprefix(f"{path}: ")
            else:
                yield from shapes

    def _without_copies(self, measurements: dict[Source, Measurements]) -> dict[Source, Measurements]:
        """Files with names of their own are different pieces even where they are alike: the author meant them so."""
        kept: dict[object, Source] = {}
        namesakes = Counter(_stem(name) for name, _, _ in measurements)
        for key in sorted(measurements, key=lambda key: (len(key[0]), key[0])):
            name, path, nodes = key
            stem = () if nodes else _stem(name)
            may_be_a_copy = nodes or namesakes[stem] > 1
            first = kept.setdefault((stem, measurements[key].signature) if may_be_a_copy else key, key)
            if first != key and not nodes:
                self.left_out[path] = f"a copy of {first[1].relative_to(self.folder).as_posix()}"
        originals = set(kept.values())
        return {key: measured for key, measured in measurements.items() if key in originals}

    def _piece(
        self, source: Source, words: tuple[str, ...], measured: Measurements, module: Callable[[], float]
    ) -> Piece:
        name, path, nodes = source
        corrections = self._corrections
        inside = self._parts_of(path)
        given = corrections.get(name.casefold()) or corrections.get("/".join(inside).casefold()) or Correction()
        folders = tuple(word for part in reversed(inside[:-1]) for word in words_of(part))
        classified = Remembered(partial(_kind_and_reason, given, words, folders, measured, module))
        return Piece(name, words, path, nodes, measured, classified, given.yaw)


def _kind_and_reason(
    given: Correction,
    words: tuple[str, ...],
    folders: tuple[str, ...],
    measured: Measurements,
    module: Callable[[], float],
) -> tuple[str, str]:
    return (given.kind, "theme.toml says so") if given.kind else classify(words, folders, measured, module())


def _stem(name: str) -> tuple[str, ...]:
    """The same for "wall", "wall (2)" and "wall - Copy"."""
    return tuple(word for word in words_of(name) if word != "copy")


def _measure(shape: Shape, up: str) -> Measurements:
    return Measurements(Model(shape.transformed(Z_TO_Y).meshes if up == "z" else shape.meshes))


def _up_axis(shapes: Mapping[Source, Shape]) -> Literal["y", "z"]:
    """Tiles lie flat, and other models stand on their pivots. The tiles are the surer sign."""
    for_y = for_z = 0.0
    for (name, _, _), shape in shapes.items():
        size, (low, high) = shape.size, shape.bounds
        kind = named_kind(words_of(name))
        if kind in ("floor", "road", "ceiling"):
            for_y += TILE_VOTE * (size[Y] < 0.5 * min(size[X], size[Z]))
            for_z += TILE_VOTE * (size[Z] < 0.5 * min(size[X], size[Y]))
        rests_on_y, rests_on_z = abs(low[Y]) <= RESTING * size.max(), abs(high[Z]) <= RESTING * size.max()
        if kind != "hanging":
            for_y += rests_on_y and not rests_on_z
            for_z += rests_on_z and not rests_on_y
    return "z" if for_z > for_y else "y"
