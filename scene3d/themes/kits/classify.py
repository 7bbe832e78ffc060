"""Giving a model its kind: by its name where its shape allows that, and else by its shape alone."""

from collections.abc import Sequence

import numpy as np

from scene3d.themes.kits import shapes
from scene3d.themes.kits.kinds import KINDS, STRUCTURE, Test
from scene3d.themes.kits.survey import Survey
from scene3d.themes.kits.vocabulary import named_kinds

SAME_LENGTH = 0.04
PREFABRICATED = 2.5  # modules across, from which a model with no telling name is a whole room or scene
# Authors use these words loosely, so the shape has the last word: the named kind, a test, the true kind and why.
SECOND_LOOKS: Sequence[tuple[str, Test, str, str]] = (
    ("wall", shapes.is_doorway, "doorway", "it has an opening"),
    ("door", shapes.is_doorway, "doorway", "it has an opening"),
    (
        "door",
        lambda piece, module: shapes.spans(piece, module, 1) and piece.height > 0.9 * module,
        "doorway",
        "it fills a module",
    ),
    ("doorway", lambda piece, module: piece.length < 0.7 * module and not piece.opening[0], "door", "it is a leaf"),
    ("roof", shapes.could_be_ground, "ceiling", "it is flat"),
    ("floor", shapes.is_road, "road", "a way runs across it"),
    (
        "shelf",
        lambda piece, module: abs(piece.model.bounds[0, 1]) > 0.25 * piece.height,
        "hanging",
        "it is off the ground",
    ),
    ("counter", lambda piece, module: piece.model.bounds[0, 1] > 0.5 * piece.height, "hanging", "it is off the ground"),
    ("tableware", lambda piece, module: piece.depth < 0.2 * piece.height, "hanging", "it is flat and upright"),
    (
        "chest",
        lambda piece, module: piece.squareness < 0.45 and piece.outline.mean() < 0.85 and piece.triangles < 300,
        "rock",
        "it is rough",
    ),
)


def classify(words: tuple[str, ...], folders: tuple[str, ...], piece: Survey, module: float) -> tuple[str, str]:
    """The kind, and the reason. `folders` are the words of the folders that it lies in, the innermost first."""
    for source, said, table in ("name", words, "kinds"), ("name", words, "hints"), ("folder", folders, "kinds"):
        for kind, word in named_kinds(said, table):
            if not _allows(kind, table, piece, module):
                continue
            for named, test, other, why in SECOND_LOOKS:
                if named == kind and test(piece, module) and not (other == "road" and table == "kinds"):
                    return other, f'its {source} says "{word}", and {why}'
            return kind, f'its {source} says "{word}"'
    if piece.length < PREFABRICATED * module:
        for kind, facts in KINDS.items():
            if facts.shape and facts.shape(piece, module):
                return kind, f"its shape: {facts.looks}"
    return "unused", "neither its name nor its shape says what it is"


def _allows(kind: str, table: str, piece: Survey, module: float) -> bool:
    facts = KINDS[kind]
    if table == "hints" and facts.group == STRUCTURE:
        test = shapes.could_be_ground if kind == "floor" else facts.shape
        return bool(test and test(piece, module))
    return facts.could_be is None or facts.could_be(piece, module)


def find_module(pieces: Sequence[tuple[tuple[str, ...], Survey]]) -> float:
    """The length that the kit is built on: the one that most of its tiles and walls share."""
    lengths = np.array([piece.length for _, piece in pieces])
    votes = np.array([_vote(words, piece) for words, piece in pieces]) * np.minimum(lengths / np.median(lengths), 3)
    order = lengths.argsort()
    lengths, totals = lengths[order], np.append(0, votes[order].cumsum())
    firsts, ends = (lengths.searchsorted(lengths * (1 + end * SAME_LENGTH)) for end in (-1, 1))
    best = int((totals[ends] - totals[firsts]).argmax())
    return float(np.median(lengths[firsts[best] : ends[best]]))


def _vote(words: tuple[str, ...], piece: Survey) -> float:
    kind = next((kind for kind, _ in named_kinds(words, "kinds")), None)
    if kind:
        return {"wall": 4, "window": 2, "floor": 2, "road": 2, "building": 1, "fence": 1, "terrain": 1}.get(kind, 0.02)
    is_tile = piece.is_square and piece.height < shapes.SLAB * piece.length
    is_panel = piece.depth < shapes.THIN * piece.length and 0.5 < piece.height / piece.length < 1.5
    return 1.0 if is_tile or is_panel else 0.25
