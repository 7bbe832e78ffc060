"""Choosing a kit's walls and floors: by subfolder, then by name, then by shape alone."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from scene3d.color import to_srgb
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.part import Part, Shelf
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.fitting.solids import UP
from scene3d.themes.fitting.upright import STOOD_UP
from scene3d.themes.kits import names, suitability
from scene3d.themes.kits.listing import other_formats
from scene3d.themes.prefab import Role
from scene3d.themes.recipe import Entry

MAX_VARIANTS = 6
MAX_TRIED = 14  # models read in full for one list of words
MAX_OUTLINED = 300  # models whose outline is read, where names say nothing
ENOUGH_FLOORS = 3  # beyond these, a floor of another colour only makes patchwork
SAME_COLOUR = 0.12  # as a distance in sRGB

Fault = Callable[[Part], str | None]


class Kit:
    """A folder's models while they are being chosen from. `reasons` says why each of the others was not."""

    def __init__(self, folder: Path, models: Sequence[Path], shelf: Shelf, required: Collection[Path] = ()) -> None:
        """A model that cannot be read is passed over, unless it is `required`."""
        self.folder, self.shelf, self.required = folder, shelf, required
        repeats = other_formats(models)
        self.reasons = {path: f"the same piece as {best.name}" for path, best in repeats.items()}
        self.models = [path for path in models if path not in repeats]
        self.errors: dict[Path, Scene3DError] = {}

    def walls(self) -> list[Entry]:
        for kind, paths, fault in self._wall_candidates():
            if parts := self._variants("wall", paths, fault, suitability.wall_mismatch):
                return self._taken(parts, kind)
        return []

    def floors(self, module: float | None) -> list[Entry]:
        """Those that are `module` wide, as the walls are, come first."""
        for kind, paths in self._floor_candidates():
            if module:
                paths.sort(key=lambda path: abs(self._span(path) / module - 1) > 0.2)
            if parts := self._variants("floor", paths, suitability.floor_fault, suitability.floor_mismatch):
                return self._taken(self._matching_colour(parts), kind)
        return []

    def size(self, path: Path) -> Floats:
        """From the model's outline; zero if it cannot be read."""
        try:
            return self.shelf.shape(path).size
        except Scene3DError as error:
            self._refuse(path, error)
            return np.zeros(3)

    def part(self, entry: Entry) -> Part | None:
        try:
            return self.shelf.part(entry)
        except Scene3DError as error:
            self._refuse(entry.source, error)
            return None

    def _refuse(self, path: Path, error: Scene3DError) -> None:
        if path in self.required:
            raise error
        self.errors[path], self.reasons[path] = error, str(error).removeprefix(f"{path}: ")

    def _wall_candidates(self) -> Iterator[tuple[Sequence[str], list[Path], Fault]]:
        """From the surest kind of wall to the last resort."""
        unwanted = (*names.SPECIAL, "floor")
        for kind, fault in (
            (names.WALL_WORDS, suitability.wall_fault),
            (names.BUILDING_WORDS, suitability.building_fault),
            (names.BLOCK_WORDS, suitability.stand_in_fault),
        ):
            yield kind, self._named("wall", kind, unwanted + names.DOUBTFUL), fault
        yield ["wall"], self._named("wall", ["wall"], unwanted), suitability.wall_fault
        for kind in names.OPEN_WALL_WORDS:
            yield kind, self._named("wall", kind, unwanted + names.DOUBTFUL), suitability.no_fault
        grounds = [word for kind in names.FLOOR_WORDS for word in kind]
        shaped = [path for path in self._shaped(suitability.outline_unlike_wall) if not names.found_word(path, grounds)]
        yield (), shaped, suitability.stand_in_fault
        yield names.THICKET_WORDS, self._named("wall", names.THICKET_WORDS, unwanted), suitability.no_fault

    def _floor_candidates(self) -> Iterator[tuple[Sequence[str], list[Path]]]:
        unwanted = (*names.SPECIAL, "wall", "building")
        for kind in names.FLOOR_WORDS:
            ways = () if kind == names.FLOOR_WORDS[-1] else names.FLOOR_WORDS[-1]  # they lead somewhere
            yield kind, self._named("floor", kind, unwanted + names.DOUBTFUL + ways)
        yield ["floor"], self._named("floor", ["floor"], unwanted)
        yield (), self._shaped(suitability.outline_unlike_floor)

    def _named(self, role: Role, kind: Sequence[str], unwanted: Sequence[str]) -> list[Path]:
        """The plainest first. A subfolder that is named for the role outranks any file's name."""
        filed = [path for path in self.models if role in kind and _is_filed_under(path, self.folder, role)]
        paths = filed or [path for path in self.models if names.found_word(path, kind)]
        return names.by_plainness(self._without(unwanted, paths), kind)

    def _shaped(self, unlike: Callable[[Floats], str | None]) -> list[Path]:
        """Among those that no name has ruled out, the ones of the commonest size first."""
        paths = self._without(names.SPECIAL + names.DOUBTFUL + names.CLUTTER, set(self.models) - set(self.reasons))
        sizes = {path: self.size(path) for path in names.by_plainness(paths, ())[:MAX_OUTLINED]}
        widths = {path: size[[X, Z]].max() for path, size in sizes.items() if size.any() and not unlike(size)}
        known = np.array([size[[X, Z]].max() for size in sizes.values()])
        return sorted(widths, key=lambda path: (-np.isclose(known, widths[path], rtol=0.03).sum(), -widths[path]))

    def _without(self, beginnings: Sequence[str], paths: Iterable[Path]) -> Iterator[Path]:
        unwanted = (*beginnings, *names.LIGHTS, *names.HANGINGS)
        for path in paths:
            if word := names.found_word(path, unwanted):
                self.reasons.setdefault(path, f'is not a plain piece: its name says "{word}"')
            else:
                yield path

    def _variants(
        self, role: Role, paths: Sequence[Path], fault: Fault, mismatch: Callable[[Part, Part], str | None]
    ) -> list[Part]:
        parts: list[Part] = []
        tried = 0
        for path in paths:
            if len(parts) == MAX_VARIANTS or tried == MAX_TRIED:
                self.reasons.setdefault(path, f"plainer {role}s, or better sized ones, came first")
            elif parts and not self._is_about_as_wide(path, parts[0]):
                self.reasons.setdefault(path, f"has another size than the plain {role}")
            elif part := self.part(Entry(role, path)):
                tried += 1
                if reason := (mismatch(part, parts[0]) if parts else None) or fault(part):
                    self.reasons[path] = reason
                else:
                    parts.append(part)
        return parts

    def _is_about_as_wide(self, path: Path, lead: Part) -> bool:
        depth = Y if STOOD_UP in lead.shape.corrections else Z
        return 0.7 < self._span(path, depth) / self._span(lead.entry.source, depth) < 1.45

    def _span(self, path: Path, depth: int = Z) -> float:
        return float(self.size(path)[[X, depth]].max()) or 1e-30

    def _matching_colour(self, floors: list[Part]) -> list[Part]:
        colors = to_srgb([mean_material(part.shape, UP).color[:3] for part in floors])
        distances = dict(zip(floors, np.linalg.norm(colors - colors[0], axis=1), strict=True))
        nearest = sorted(floors, key=lambda part: distances[part] // SAME_COLOUR)
        kept = nearest[:ENOUGH_FLOORS] + [part for part in nearest[ENOUGH_FLOORS:] if distances[part] < SAME_COLOUR]
        self.reasons |= {p.entry.source: "its colour is far from the plain floor's" for p in floors if p not in kept}
        return kept

    def _taken(self, parts: list[Part], kind: Sequence[str]) -> list[Entry]:
        """The plainest pieces take about four cells in five. With no names to go by, few triangles are plain."""
        parts = parts if kind else sorted(parts, key=lambda part: len(part.shape.corners))
        counts = [names.oddness(part.entry.source, kind) if kind else len(part.shape.corners) for part in parts]
        plain = counts.count(counts[0])
        weight = max(2, round(4 * (len(parts) - plain) / plain)) if plain < len(parts) else 1
        self.models = [path for path in self.models if all(path != part.entry.source for part in parts)]
        return [replace(p.entry, weight=weight if n == counts[0] else 1) for p, n in zip(parts, counts, strict=True)]


def _is_filed_under(path: Path, top: Path, role: Role) -> bool:
    return any(folder.lower() in (role, f"{role}s") for folder in path.parts[len(top.parts) : -1])
