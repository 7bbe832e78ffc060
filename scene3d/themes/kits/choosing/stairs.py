"""The kit's own stairs: a straight flight, the plainer the better."""

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import X, Z
from scene3d.themes.fitting.stairs import measure_treads
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import Kit

MOST_TRIED = 6
MOST_UNEVEN = 0.34  # of its climb; three even steps stray a little less
FEWEST_STEPS = 3
FLATTEST, STEEPEST = 0.25, 1.6  # climb over run; a ladder is steeper


def choose_stairs(kit: Kit) -> list[Entry]:
    pieces = sorted(kit.of_kind("stairs"), key=lambda piece: len(piece.tags - {"boards"}))
    for piece in pieces[:MOST_TRIED]:
        if kit.without_faults([piece], _fault):
            return [kit.entry("stairs", piece)]
    return []


def _fault(piece: Piece) -> str | None:
    model = piece.measured.model
    treads = measure_treads(model)
    if treads.steps < FEWEST_STEPS or treads.unevenness > MOST_UNEVEN:
        return "is not one straight flight of steps"
    slope = treads.climb / model.size[X if treads.yaw % 180 else Z]
    return None if FLATTEST < slope < STEEPEST else "is too steep or too flat for a flight of stairs"
