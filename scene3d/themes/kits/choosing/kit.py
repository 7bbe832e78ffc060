"""A kit's catalogue as the choosers see it, and the comparisons of size and colour that they share."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil
from os.path import realpath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.color import RGB
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.catalogue import Catalogue, Piece
from scene3d.themes.kits.choosing.genres import BASE, CITY, HOME, OLDEN, SHIP, Genre
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.prefab import Role

SEASONS = "winter", "autumn", "tropical"
SAME_COLOR = 0.11  # as a distance in sRGB
# How far two lengths may differ, as a share of the second.
SAME_SIZE, CLOSE, ABOUT, ROUGHLY = 0.05, 0.1, 0.15, 0.25
OUTDOORS = "tree", "building", "roof", "road", "vehicle", "tent", "stall", "grave", "weapon", "terrain"
INDOORS = "table", "desk", "seat", "bed", "shelf", "counter", "appliance", "bath", "ceiling", "machine", "rug", "chest"
MOSTLY = 0.75  # of its pieces; a dungeon has some rubble too
FEWEST_SOFAS = 2  # of a home; a castle may have one
COLOR_SAMPLES = 60  # pieces

# Of scenery, in cells.
LOWEST_TREE = 0.45
LOWEST_ROCK = 0.15
LOWEST_ROOF = 0.25
WIDEST = 1.35

MOST_OF_A_KIND = 16  # as scenery
FEW = 6  # of one kind; more say nothing more about a kit

Fault = Callable[[Piece], str | None]  # why a piece cannot be used, or None if it can


class Kit:
    def __init__(self, catalogue: Catalogue, listed: Collection[Entry]) -> None:
        """The models that are `listed` in the recipe already are not chosen again."""
        self.catalogue, self.module = catalogue, catalogue.module
        self.reasons: dict[Piece, str] = {}  # why each was passed over
        files = {realpath(entry.source) for entry in listed}
        self._taken = {piece for piece in catalogue.pieces if realpath(piece.file) in files}
        self.is_outdoors = _is_outdoors(catalogue)
        self.has_cars = any("motor" in piece.tags for piece in catalogue.of_kind("vehicle"))
        self.genre = self._genre()

    def _genre(self) -> Genre:
        def count(*kinds: str) -> int:
            return len(self.catalogue.of_kind(*kinds))

        if count("machine") > 1 + count("table", "light", "tree"):
            return BASE if self.is_outdoors else SHIP
        sofas = [piece for piece in self.catalogue.of_kind("sofa") if "bench" not in piece.tags]
        if (count("appliance", "bath") >= FEW or len(sofas) >= FEWEST_SOFAS) and not self.is_outdoors:
            return HOME
        return CITY if self.has_cars else OLDEN

    def of_kind(self, *kinds: str) -> list[Piece]:
        """The plainest first, and all of one season."""
        pieces = [piece for piece in self.catalogue.of_kind(*kinds) if piece not in self._taken]
        for season in SEASONS:
            is_the_kits_season = sum(season in it.tags for it in self.catalogue.pieces) > len(self.catalogue.pieces) / 2
            others = [piece for piece in pieces if season not in piece.tags]
            if not is_the_kits_season:
                self.pass_over((piece for piece in pieces if season in piece.tags), f"is {season}")
                pieces = others or pieces
        return pieces

    @cached_property
    def colors(self) -> list[Floats]:
        """sRGB, of a sample of its pieces."""
        step = 1 + len(self.catalogue.pieces) // COLOR_SAMPLES
        return [piece.measured.color_from() for piece in self.catalogue.pieces[::step]]

    def without_faults(self, pieces: Iterable[Piece], fault: Fault) -> list[Piece]:
        """The pieces that have no fault. That of each other piece is kept as the reason why it was passed over."""
        faults = {piece: fault(piece) for piece in pieces}
        for piece, reason in faults.items():
            if reason:
                self.pass_over([piece], reason)
        return [piece for piece, reason in faults.items() if not reason]

    def pass_over(self, pieces: Iterable[Piece], reason: str) -> None:
        """The first reason that is given for a piece stays."""
        for piece in pieces:
            self.reasons.setdefault(piece, reason)

    def entry(self, role: Role, piece: Piece, **keys: Any) -> Entry:
        return self.catalogue.entry(role, piece, **keys)

    def piece(self, entry: Entry) -> Piece | None:
        return next((p for p in self.catalogue.pieces if (p.file, p.nodes) == (entry.model, entry.node)), None)

    def asset(self, entry: Entry) -> Asset:
        return self.catalogue.cache.asset(entry)

    def measure(self, entry: Entry) -> Measurements:
        return Measurements(self.asset(entry).shape)

    def is_built_wall(self, entry: Entry) -> bool:
        """As opposed to a cliff, a house, a block of land or a plain colour."""
        piece = self.piece(entry)
        return piece is not None and piece.kind == "wall" and "natural" not in piece.tags

    def is_snowy(self, entry: Entry) -> bool:
        piece = self.piece(entry)
        return piece is not None and "winter" in piece.tags

    def is_building(self, entry: Entry) -> bool:
        return self.piece(entry) in self.catalogue.of_kind("building")


def _is_outdoors(catalogue: Catalogue) -> bool:
    """Whether it has more things of the open air than of rooms. With no tree, that takes several of them."""
    counts = {kind: min(len(catalogue.of_kind(kind)), FEW) for kind in (*OUTDOORS, *INDOORS)}
    outdoors, indoors = (sum(counts[kind] for kind in kinds) for kinds in (OUTDOORS, INDOORS))
    if counts["ceiling"] > FEW / 2:
        return False
    wild = len(catalogue.of_kind("rock", "plant"))
    if wild >= FEW and wild > MOSTLY * len(catalogue.pieces):
        return True
    return outdoors > indoors and (counts["tree"] > 0 or outdoors > FEW / 2)


def scenery_sized(kit: Kit, kind: str, lowest: float, cell: float) -> list[Piece]:
    """The pieces of a kind that are tall enough to be seen, and narrow enough for a cell."""
    return [p for p in kit.of_kind(kind) if p.measured.height > lowest * cell and p.measured.length < WIDEST * cell]


def sharing_a_chance(kit: Kit, pieces: Sequence[Piece], chance: float, **keys: str) -> list[Entry]:
    """Scenery that shares a chance evenly. Each part is rounded up, so that a chance of 1 leaves no place out."""
    if not pieces:
        return []
    some = pieces[:: ceil(len(pieces) / MOST_OF_A_KIND)]
    each = ceil(1e4 * chance / len(some)) / 1e4
    return [kit.entry("scenery", piece, chance=each, **keys) for piece in some]


def no_wider_than(kit: Kit, entries: Sequence[Entry], width: float) -> list[Entry]:
    factors = (round(min(1.0, width / kit.measure(entry).length), 3) for entry in entries)
    return [replace(entry, scale=(factor, factor, factor)) for entry, factor in zip(entries, factors, strict=True)]


def first_of_each_style(entries: Sequence[Entry]) -> dict[str, Entry]:
    """By style. The styles are in the order of their last entries, from the end."""
    return {entry.style: entry for entry in reversed(entries)}


def style_name(number: int) -> str:
    """Walls, floors and ceilings of the same number go into the same rooms."""
    return str(number)


def special_fault(piece: Piece) -> str | None:
    return "is not a plain piece, by its name" if piece.tags & {"special", "water"} else None


def alike(first: float, second: float, tolerance: float = SAME_SIZE) -> bool:
    return abs(first - second) <= tolerance * second


def clash(first: ArrayLike, second: ArrayLike, times: float = 1) -> bool:
    """Whether two colours differ, by so many times what counts as the same."""
    return bool(np.linalg.norm(np.subtract(first, second)) > times * SAME_COLOR)


def rgb(color: ArrayLike) -> RGB:
    """Rounded to the 256 steps that a theme file can hold."""
    red, green, blue = (np.rint(np.clip(np.asarray(color, float), 0, 1) * 255) / 255).tolist()
    return red, green, blue
