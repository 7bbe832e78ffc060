"""What stands on the walls of an outdoor kit: roofs on houses, towers on ramparts, and trees and rocks on the rest."""

from collections.abc import Sequence

from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import Kit, alike
from scene3d.themes.recipe import Entry

# The share of their places that they take.
TREES, ROCKS, TOWERS, TOWERS_AMONG_TREES = 0.7, 0.08, 0.55, 0.25
MOST_OF_A_KIND = 16
# In cells.
LOWEST_TREE, LOWEST_TOWER, LOWEST_ROCK = 0.45, 0.85, 0.15
WIDEST = 1.35


def choose_scenery(kit: Kit, wall: Entry, cell: float) -> list[Entry]:
    if not kit.is_outdoors or wall.rotate == "facing":
        return []

    def sized(kind: str, lowest: float) -> list[Piece]:
        pieces = [p for p in kit.of_kind(kind) if p.survey.height > lowest * cell and p.survey.length < WIDEST * cell]
        return [piece for piece in pieces if not _has_own_ground(piece, cell) or kind in ("roof", "building")]

    trees, rocks = sized("tree", LOWEST_TREE), sized("rock", LOWEST_ROCK)
    towers = [piece for piece in sized("roof", LOWEST_TOWER) + sized("building", LOWEST_TOWER) if _is_whole(piece)]
    return [
        *_shared(kit, towers, TOWERS_AMONG_TREES if trees else TOWERS, on="corner", rotate="quarter"),
        *_shared(kit, trees, TREES, on="wall", rotate="free"),
        *_shared(kit, rocks if trees or not towers else [], ROCKS, on="wall", rotate="free"),
    ]


def _has_own_ground(piece: Piece, cell: float) -> bool:
    return alike(piece.survey.length, cell) and piece.survey.plan_share > 0.97


def _is_whole(tower: Piece) -> bool:
    """As opposed to a storey that is meant to have another on it, or one that stands on stilts."""
    survey = tower.survey
    return "storey" not in tower.tags and survey.depth > 0.8 * survey.length and survey.outline[:6].mean() > 0.6


def _shared(kit: Kit, pieces: Sequence[Piece], chance: float, **keys: str) -> list[Entry]:
    some = pieces[:: 1 + (len(pieces) - 1) // MOST_OF_A_KIND] if pieces else []
    return [kit.entry("scenery", piece, chance=round(chance / len(some), 4), **keys) for piece in some]
