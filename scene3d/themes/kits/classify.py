"""Giving a model its kind: by its name where its shape allows that, and else by its shape alone."""

from collections.abc import Sequence

import numpy as np

from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.shapes import Features
from scene3d.themes.kits.vocabulary import named_kind, named_kinds, read_table

SAME_LENGTH = 0.04
PREFABRICATED = 2.5  # modules across, from which a model with no telling name is a whole room or scene
# How much a model's length counts towards the module.
VOTES = {"wall": 4, "window": 2, "floor": 2, "road": 2, "building": 1, "fence": 1, "terrain": 1}
FURNITURE_VOTE, TILE_OR_PANEL_VOTE, UNKNOWN_VOTE = 0.02, 1.0, 0.25
MOST_FOR_SIZE = 3  # a model that is longer than most counts up to so many times
TILE = {"thickness": (0.85, 1), "tallness": (0, 0.26)}
PANEL = {"thickness": (0, 0.45), "tallness": (0.5, 1.5)}


def classify(words: tuple[str, ...], folders: tuple[str, ...], piece: Measurements, module: float) -> tuple[str, str]:
    """The kind, and the reason. `folders` are the words of the folders that it lies in, the innermost first."""
    features = Features(piece, module)
    return _by_name(words, folders, features) or _by_shape(features)


def _by_name(words: tuple[str, ...], folders: tuple[str, ...], features: Features) -> tuple[str, str] | None:
    checks = read_table("name_checks.toml")
    for source, said, table in ("name", words, "kinds"), ("name", words, "hints"), ("folder", folders, "kinds"):
        is_hint = table == "hints"
        for kind, word in named_kinds(said, table):
            if not features.fits(checks["could_be_hinted" if is_hint else "could_be"].get(kind, {})):
                continue
            for look in checks["second_look"]:
                if kind in look["named"] and (is_hint or not look.get("only_hinted")) and features.fits(look["needs"]):
                    return look["kind"], f'its {source} says "{word}", and {look["because"]}'
            return kind, f'its {source} says "{word}"'
    return None


def _by_shape(features: Features) -> tuple[str, str]:
    if features.length < PREFABRICATED:
        for looks, shape in read_table("shapes.toml").items():
            if features.fits(shape["size"]) and features.fits(shape.get("form", {})):
                return shape["kind"], f"its shape: {looks}"
    return "unused", "neither its name nor its shape says what it is"


def find_module(pieces: Sequence[tuple[tuple[str, ...], Measurements]]) -> float:
    """The length that the kit is built on: the one that most of its tiles and walls share."""
    if not pieces:
        return 1.0
    lengths = np.array([piece.length for _, piece in pieces])
    votes = np.array([_vote(words, piece) for words, piece in pieces])
    votes = votes * np.minimum(lengths / np.median(lengths), MOST_FOR_SIZE)
    order = lengths.argsort()
    lengths = lengths[order]
    totals = np.append(0, votes[order].cumsum())
    # For each length, the range of those that count as the same.
    firsts, ends = (lengths.searchsorted(lengths * (1 + end * SAME_LENGTH)) for end in (-1, 1))
    best = int((totals[ends] - totals[firsts]).argmax())
    return float(np.median(lengths[firsts[best] : ends[best]]))


def _vote(words: tuple[str, ...], piece: Measurements) -> float:
    if kind := named_kind(words):
        return VOTES.get(kind, FURNITURE_VOTE)
    features = Features(piece, piece.length)
    return TILE_OR_PANEL_VOTE if features.fits(TILE) or features.fits(PANEL) else UNKNOWN_VOTE
