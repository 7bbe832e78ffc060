"""What a theme can show besides what it places itself: the doors, things, walls and floors that a level names."""

import os
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from scene3d.assets import MODEL_ENDINGS, PICTURE_ENDINGS, ModelReader
from scene3d.assets.folders import is_inside
from scene3d.remembered import weakly_cached
from scene3d.themes.doors import DoorModel
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset, Model, ModelCache
from scene3d.themes.fitting.doors import Passage, fit_door, with_lock
from scene3d.themes.fitting.picks import fit_picked_floor, fit_picked_wall
from scene3d.themes.fitting.pickups import SIZES, fit_pickup, key_color, tinted
from scene3d.themes.fitting.props import PropSpace, fit_prop, rescaled
from scene3d.themes.fitting.shape import base_centre
from scene3d.themes.furniture.fronts import HIGH_BACKED, standing_yaw, usual_back
from scene3d.themes.kits.catalogue import Catalogue, Piece
from scene3d.themes.kits.names import label
from scene3d.themes.kits.vocabulary import words_of
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.storey_parts import StoreyParts
from scene3d.themes.theme import Theme

Fitted = TypeVar("Fitted")
_REFITTED = "core", "door", "pillar", "scenery", "stairs", "railing"  # roles whose prefabs suit only their own place
_STRUCTURE = "wall", "window", "doorway", "corner", "floor", "road", "ceiling"


class PrefabLibrary:
    """A name means the theme's prefab or the kit's model of that name, then any of that kind, then a file.

    Each is fitted when it is first asked for. `folder` is the map's, or None for a level that has no map file.
    """

    def __init__(self, theme: Theme) -> None:
        self._theme = replace(theme)  # a copy, so that the library does not keep its own theme alive
        self._fitted: dict[Hashable, Any] = {}

    @cached_property
    def storey_parts(self) -> StoreyParts:
        return StoreyParts(self._theme)

    def door(self, key: str | None = None) -> DoorModel:
        theme = self._theme
        if key:
            return self._cached(("door", key), lambda: with_lock(self.door(), key_color(key), theme.eye_height))
        return theme.door or self._cached("door", lambda: fit_door(None, None, passage_of(theme)))

    def thing(self, name: str, folder: Path | None, scale: float = 1.0, key: str | None = None) -> Prefab | None:
        """None for a name that finds nothing."""
        prefab: Prefab | None
        if name in SIZES:
            prefab = self._cached((name, key), lambda: self._pickup(name, key))
        elif name == "stairs":
            prefab = self.storey_parts.lone_stairs
        else:
            prefab = self._find("thing", name, folder, self._fit_thing)
        if prefab is None:
            return None
        return self._cached((prefab, scale), lambda: replace(rescaled(prefab, scale), role="thing"))

    def as_made(self, name: str, folder: Path | None) -> Prefab | None:
        """As `thing`, but a kit's piece that is called "stairs" is that piece, at the kit's scale."""
        is_kits_stairs = name == "stairs" and name in self._by_name
        return self._find("thing", name, folder, self._fit_thing) if is_kits_stairs else self.thing(name, folder)

    def wall(self, name: str, folder: Path | None) -> list[Prefab] | None:
        """A block, a joined piece, or a panel and the cores that go with it."""
        return self._find("wall", name, folder, self._fit_wall)

    def floor(self, name: str, folder: Path | None) -> Prefab | None:
        return self._find("floor", name, folder, self._fit_floor)

    def file(self, name: str, folder: Path | None, endings: tuple[str, ...] = MODEL_ENDINGS) -> Path | None:
        """A map may leave out the ending, and reaches no file outside its own folder."""
        if folder is None:  # a bare word is not taken for a file in the working folder
            choices = [Path(name + ending) for ending in (("", *endings) if "/" in name else ("",))]
        elif PureWindowsPath(name).anchor:
            return None
        else:
            choices = [folder / f"{PureWindowsPath(name).as_posix()}{ending}" for ending in ("", *endings)]
        found = (path for path in choices if path.suffix.lower() in endings and os.path.isfile(path))  # noqa: PTH113
        return next((path for path in found if folder is None or is_inside(path, folder)), None)

    @cached_property
    def _by_name(self) -> dict[str, Prefab | Piece]:
        own = [prefab for prefab in self._theme.prefabs if prefab.role not in _REFITTED]
        pieces = self._theme.catalogue.pieces if self._theme.catalogue else []
        known: list[Prefab | Piece] = [*own, *pieces]
        return {each.name.casefold(): each for each in reversed(known)}

    def _matches(self, role: Role, name: str) -> Iterator[Prefab | Piece]:
        """The one of that name, then those that have its words in theirs, then those of that kind. Plain ones first."""
        wanted = label(Path(name)).casefold()
        if wanted in self._by_name:
            yield self._by_name[wanted]
        words = _words(wanted)
        if wanted != name.casefold() or not words:  # a file's name has to match exactly
            return
        for other in sorted(self._by_name.values(), key=lambda other: (len(_words(other.name)), other.name)):
            is_structure = (other.kind if isinstance(other, Piece) else other.role) in _STRUCTURE
            if words <= _words(other.name) and is_structure == (role != "thing"):
                yield other
        if self._theme.catalogue:
            yield from self._theme.catalogue.of_kind(wanted)

    def _find(
        self, role: Role, name: str, folder: Path | None, fit: Callable[[Prefab | Asset, bool], Fitted]
    ) -> Fitted | None:
        """`fit` is given what was found, and whether that is at the kit's scale."""
        match = self._cached((role, name, "match"), lambda: next(self._matches(role, name), None))
        entry_role: Role = "prop" if role == "thing" else role
        if isinstance(match, Prefab) and role in ("thing", match.role):
            return self._cached((role, match), lambda: fit(match, True))
        catalogue = self._theme.catalogue
        pieces = [piece for piece in catalogue.pieces if piece.name == match.name] if match and catalogue else []
        if catalogue and pieces:
            return self._cached((role, pieces[0]), lambda: fit(_facing_south(catalogue, entry_role, pieces[0]), True))
        endings = MODEL_ENDINGS if role == "thing" else (*MODEL_ENDINGS, *PICTURE_ENDINGS)
        if path := self.file(name, folder, endings):
            entry, cache = Entry.of_file(entry_role, path), ModelCache(ModelReader(folder))
            return self._cached((role, path, path.stat().st_mtime_ns), lambda: fit(cache.asset(entry), False))
        return None

    def _fit_thing(self, model: Prefab | Asset, is_from_the_kit: bool) -> Prefab:
        theme = self._theme
        if isinstance(model, Prefab):
            return model
        if is_from_the_kit:
            return model.prefab(model.shape.fitted(base_centre(model.shape.bounds), theme.kit_scale))
        return fit_prop(model, PropSpace(theme.cell_size, theme.wall_height, theme.kit_scale))

    def _fit_wall(self, model: Prefab | Asset, is_from_the_kit: bool) -> list[Prefab]:
        theme = self._theme
        if isinstance(model, Prefab):
            cores = [
                core for core in theme.of_role("core") if core.structure.fit != "lid" and not core.structure.is_link
            ]
            return [model, *cores] if model.structure.fit == "panel" else [model]
        kit_scale = theme.kit_scale if is_from_the_kit else None
        return fit_picked_wall(model, theme, kit_scale)

    def _fit_floor(self, model: Prefab | Asset, is_from_the_kit: bool) -> Prefab:
        if isinstance(model, Prefab):
            return model
        return fit_picked_floor(model, self._theme.cell_size, self._theme.kit_scale if is_from_the_kit else None)

    def _pickup(self, name: str, key: str | None) -> Prefab:
        theme = self._theme
        own = (prefab for prefab in theme.of_role("thing") if prefab.name == name)
        prefab = next(own, None) or fit_pickup(name, None, theme.eye_height)
        return tinted(prefab, key_color(key)) if key else prefab

    def _cached(self, key: Hashable, make: Callable[[], Fitted]) -> Fitted:
        if key not in self._fitted:
            self._fitted[key] = make()
        return self._fitted[key]


@weakly_cached
def library_of(theme: Theme) -> PrefabLibrary:
    return PrefabLibrary(theme)


def _facing_south(catalogue: Catalogue, role: Role, piece: Piece) -> Asset:
    """A chair or a figure shows by its shape which way it faces, whichever way its author turned it."""
    asset = catalogue.asset(role, piece)
    if role != "prop" or asset.shape.meshes[0].rig:
        return asset
    has_a_front = piece.kind in (*HIGH_BACKED, "character")
    yaw = piece.yaw + (standing_yaw(piece, usual_back(catalogue.pieces)) if has_a_front else 0)
    return Asset(asset.entry, Model(asset.shape.rotated(yaw).meshes)) if yaw % 360 else asset


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(name)}


def passage_of(theme: Theme) -> Passage:
    walls = theme.of_role("wall")
    straight = [wall for wall in walls if wall.structure.is_straight]
    wall = max(straight or walls, key=lambda wall: wall.weight)
    return Passage(theme.cell_size, theme.wall_height, theme.eye_height, wall, theme.wall_width)
