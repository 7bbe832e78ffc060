"""Which plain supplies a kit gets, and in which of its colours. Many kits have a castle, and nothing to put in it."""

from collections.abc import Callable, Sequence

import numpy as np

from scene3d.color import RGB, to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.genres import OLDEN
from scene3d.themes.kits.choosing.kit import COLOR_SAMPLES, Kit, rgb
from scene3d.themes.supplies import SUPPLIES, Supplies

# How far a colour's channels differ, as a share of its brightest.
LEAST_BROWN, LEAST_DYE = 0.28, 0.3
WOOD_GREENS = 0.2, 0.65  # where its green lies between its blue and its red: less is red, and more is yellow
METAL_SHADE = 0.5  # the mean of its channels


def choose_supplies(kit: Kit, wall: Entry) -> Supplies | None:
    """For a kit of built walls, from the days of barrels, that has no container at all. It gets the kinds it lacks."""
    piece = kit.piece(wall)
    is_built = piece is not None and piece.kind == "wall" and "natural" not in piece.tags
    if kit.genre is not OLDEN or not is_built or kit.of_kind("container"):
        return None
    has_soldiers = any("arms" in piece.tags or piece.kind == "weapon" for piece in kit.catalogue.pieces)
    names = [name for name, supply in SUPPLIES.items() if not kit.of_kind(supply.kind)]
    names = [
        name for name in names if SUPPLIES[name].where in ("anywhere", "outdoors" if kit.is_outdoors else "indoors")
    ]
    names = [name for name in names if has_soldiers or not SUPPLIES[name].is_for_soldiers]
    stone = kit.measure(wall).color_from()
    others = [piece for piece in kit.catalogue.pieces if piece.kind not in ("floor", "road", "unused")]
    flags = [piece for piece in kit.catalogue.pieces if "cloth" in piece.tags]
    return Supplies(
        tuple(names),
        wood=_commonest(others[:: 1 + len(others) // COLOR_SAMPLES], _is_wood) or Supplies.wood,
        metal=rgb(stone + METAL_SHADE - stone.mean()),
        stone=rgb(stone),
        cloth=_commonest(flags, _is_dyed) or Supplies.cloth,
    )


def _commonest(pieces: Sequence[Piece], is_wanted: Callable[[Floats], Floats]) -> RGB | None:
    """The median of such colours, in which each piece counts for the share of its surface that has them."""
    if not pieces:
        return None
    colors = to_srgb(np.concatenate([piece.measured.colors for piece in pieces]))
    sizes = [np.linalg.norm(piece.measured.areas, axis=1) for piece in pieces]
    weights = np.concatenate([each / each.sum() for each in sizes]) * is_wanted(colors)
    return rgb(np.quantile(colors, 0.5, axis=0, weights=weights, method="inverted_cdf")) if weights.any() else None


def _is_wood(colors: Floats) -> Floats:
    red, green, blue = colors.T
    least, most = (blue + share * (red - blue) for share in WOOD_GREENS)
    return (red - blue > LEAST_BROWN * red) & (least < green) & (green < most)


def _is_dyed(colors: Floats) -> Floats:
    return (np.ptp(colors, axis=1) > LEAST_DYE * colors.max(axis=1)) & ~_is_wood(colors)
