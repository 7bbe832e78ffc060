"""A catalogue while it is being chosen from."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from os.path import realpath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scene3d.color import RGB
from scene3d.themes.fitting.part import Part
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.catalogue import Catalogue, Piece
from scene3d.themes.kits.survey import Survey
from scene3d.themes.prefab import Role
from scene3d.themes.recipe import Entry

SEASONS = "winter", "autumn", "tropical"
SAME_COLOR = 0.11  # as a distance in sRGB
SAME_SIZE = 0.05
OUTDOORS = "tree", "building", "roof", "road", "vehicle", "tent", "stall", "grave", "weapon", "terrain"
INDOORS = "table", "desk", "seat", "bed", "shelf", "counter", "appliance", "bath", "ceiling", "machine", "rug", "chest"
SAMPLE = 60
FEW = 6  # of one kind; more say nothing more about a kit

Fault = Callable[[Piece], str | None]


class Kit:
    def __init__(self, catalogue: Catalogue, listed: Collection[Entry]) -> None:
        """What is `listed` already is not chosen again."""
        self.catalogue, self.module = catalogue, catalogue.module
        self.reasons: dict[Piece, str] = {}  # why each was passed over
        files = {realpath(entry.source) for entry in listed}
        self._taken = {piece for piece in catalogue.pieces if realpath(piece.file) in files}
        counts = {kind: min(len(catalogue.of_kind(kind)), FEW) for kind in (*OUTDOORS, *INDOORS)}
        outdoors, indoors = (sum(counts[kind] for kind in kinds) for kinds in (OUTDOORS, INDOORS))
        self.is_outdoors = outdoors > max(indoors, 0 if counts["tree"] else FEW / 2) and not counts["ceiling"] > FEW / 2
        self.has_cars = any("motor" in piece.tags for piece in catalogue.of_kind("vehicle"))
        self.is_futuristic = len(catalogue.of_kind("machine")) > 1 + len(catalogue.of_kind("table", "light", "tree"))

    def of_kind(self, *kinds: str) -> list[Piece]:
        """The plainest first, and all of one season."""
        pieces = [piece for piece in self.catalogue.of_kind(*kinds) if piece not in self._taken]
        for season in SEASONS:
            if sum(season in piece.tags for piece in self.catalogue.pieces) <= len(self.catalogue.pieces) / 2:
                pieces = (
                    self.sifted(pieces, lambda piece, tag=season: f"is {tag}" if tag in piece.tags else None) or pieces
                )
        return pieces

    @cached_property
    def colors(self) -> list[Floats]:
        """sRGB, of a sample of its pieces."""
        return [
            piece.survey.color_from() for piece in self.catalogue.pieces[:: 1 + len(self.catalogue.pieces) // SAMPLE]
        ]

    def sifted(self, pieces: Iterable[Piece], fault: Callable[..., str | None]) -> list[Piece]:
        faults = {piece: fault(piece) for piece in pieces}
        self.reasons = {piece: reason for piece, reason in faults.items() if reason} | self.reasons
        return [piece for piece, reason in faults.items() if not reason]

    def entry(self, role: Role, piece: Piece, **keys: Any) -> Entry:
        return self.catalogue.entry(role, piece, **keys)

    def piece(self, entry: Entry) -> Piece | None:
        return next((p for p in self.catalogue.pieces if (p.file, p.nodes) == (entry.model, entry.node)), None)

    def part(self, entry: Entry) -> Part:
        return self.catalogue.cache.part(entry)

    def survey(self, entry: Entry) -> Survey:
        return Survey(self.part(entry).shape)


def special(piece: Piece) -> str | None:
    return "is not a plain piece, by its name" if piece.tags & {"special", "water"} else None


def alike(first: float, second: float, tolerance: float = SAME_SIZE) -> bool:
    return abs(first - second) <= tolerance * second


def clash(first: ArrayLike, second: ArrayLike, times: float = 1) -> bool:
    return bool(np.linalg.norm(np.subtract(first, second)) > times * SAME_COLOR)


def rgb(color: ArrayLike) -> RGB:
    """In steps that a theme file can hold."""
    red, green, blue = (np.rint(np.clip(np.asarray(color, float), 0, 1) * 255) / 255).tolist()
    return red, green, blue
