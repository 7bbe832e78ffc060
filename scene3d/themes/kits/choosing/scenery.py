"""What stands on the walls of an outdoor kit: roofs on houses, towers on ramparts, and trees and rocks on the rest."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import Kit, alike
from scene3d.themes.recipe import Entry

# The share of their places that they take.
TREES, ROCKS, TOWERS, TOWERS_AMONG_TREES, ROOF_GEAR = 0.7, 0.08, 0.65, 0.3, 0.85
OUTSKIRTS, HOUSES_ON_CLIFFS = 0.4, 0.4
ONE_TREE = 0.15  # more of the same would be a plantation
MOST_OF_A_KIND = 16
# In cells.
LOWEST_TREE, LOWEST_TOWER, LOWEST_ROCK, LOWEST_ROOF = 0.45, 0.85, 0.15, 0.25
WIDEST = 1.35
STUBBY = 1.3  # a tower's height over its width; less is only the top of one
EVEN = 0.02  # of its height: between a roof and its mirror image


def choose_scenery(kit: Kit, walls: Sequence[Entry], cell: float) -> list[Entry]:
    if not kit.is_outdoors:
        return []
    trees, rocks = _sized(kit, "tree", LOWEST_TREE, cell), _sized(kit, "rock", LOWEST_ROCK, cell)
    outskirts = _shared(kit, trees, OUTSKIRTS, on="outside", rotate="free")
    outskirts += _shared(kit, rocks, ROCKS if trees else OUTSKIRTS / 2, on="outside", rotate="free")
    if kit.piece(walls[0]) in kit.catalogue.of_kind("building"):
        return _on_houses(kit, walls, rocks, cell) + outskirts
    if is_panel(kit.part(walls[0])) and (roofs := whole_roofs(kit, cell)):
        return _roofs(kit, roofs) + outskirts
    towers = [piece for kind in ("roof", "building") for piece in _sized(kit, kind, LOWEST_TOWER, cell)]
    towers = list(filter(_is_whole, towers))
    towers = [piece for piece in towers if piece.survey.height > STUBBY * piece.survey.length] or towers
    tree_cover = ONE_TREE * sum(cell / max(piece.survey.length, cell / 2) for piece in trees)
    return [
        *_shared(kit, towers, TOWERS_AMONG_TREES if trees else TOWERS, on="corner", rotate="quarter"),
        *_shared(kit, trees, min(TREES, tree_cover), on="wall", rotate="free"),
        *_shared(kit, rocks if trees or not towers else [], ROCKS, on="wall", rotate="free"),
        *outskirts,
    ]


def _on_houses(kit: Kit, walls: Sequence[Entry], rocks: list[Piece], cell: float) -> list[Entry]:
    """Gear stands on the roofs, if they are all as high. Where cliffs take the houses' place, those stand on top."""
    houses = [wall for wall in walls if not wall.style]
    heights = [kit.survey(wall).surface for wall in houses]
    gear = _sized(kit, "roof", LOWEST_ROOF, cell) + _sized(kit, "machine", LOWEST_TOWER, cell)
    entries = _shared(kit, gear, ROOF_GEAR, on="wall") if alike(max(heights), min(heights), 0.2) else []
    for style in {wall.style for wall in walls} - {""}:
        entries += _shared(kit, list(filter(None, map(kit.piece, houses))), HOUSES_ON_CLIFFS, on="wall", style=style)
        entries += _shared(
            kit, rocks + _sized(kit, "machine", LOWEST_TOWER, cell), HOUSES_ON_CLIFFS, on="wall", style=style
        )
    return entries


def whole_roofs(kit: Kit, cell: float) -> list[Piece]:
    """Those that cover a cell by themselves. With panels for walls, they make houses."""
    roofs = [piece for piece in _sized(kit, "roof", LOWEST_ROOF, cell) if alike(piece.survey.depth, cell, 0.25)]
    roofs = [piece for piece in roofs if kit.is_outdoors and not piece.tags & {"tower", "special"}]
    return [piece for piece in roofs if all(_is_like(piece, np.flip, axis) for axis in (0, 1))]


def _is_like(roof: Piece, change: Any, argument: int) -> bool:
    top = np.nan_to_num(roof.survey.top)
    return bool(np.abs(top - change(top, argument)).mean() < EVEN * roof.survey.height)


def _roofs(kit: Kit, roofs: list[Piece]) -> list[Entry]:
    """Ridges run along the walls, and points stand at their corners."""
    points = [piece for piece in roofs if _is_like(piece, np.rot90, 1)]
    ridges = [piece for piece in roofs if piece not in points] or points
    entries = _shared(kit, points, 1.0, on="corner")
    for piece in ridges:
        top = np.nan_to_num(piece.survey.top)
        front = "east" if top[[0, -1]].mean() > top[:, [0, -1]].mean() else "south"
        entries += _shared(kit, [piece], 1 / len(ridges), on="wall", rotate="facing", front=front)
    return entries


def _sized(kit: Kit, kind: str, lowest: float, cell: float) -> list[Piece]:
    return [p for p in kit.of_kind(kind) if p.survey.height > lowest * cell and p.survey.length < WIDEST * cell]


def _is_whole(tower: Piece) -> bool:
    """As opposed to a storey that is meant to have another on it, or one that stands on stilts."""
    survey = tower.survey
    return "storey" not in tower.tags and survey.depth > 0.8 * survey.length and survey.outline[:6].mean() > 0.6


def _shared(kit: Kit, pieces: Sequence[Piece], chance: float, **keys: str) -> list[Entry]:
    """Chances are rounded up, so that a share of 1 leaves no place out."""
    some = pieces[:: 1 + (len(pieces) - 1) // MOST_OF_A_KIND] if pieces else []
    return [
        kit.entry("scenery", piece, chance=np.ceil(1e4 * chance / len(some)).item() / 1e4, **keys) for piece in some
    ]
