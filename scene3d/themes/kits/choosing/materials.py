"""The colours of a kit's wood, cloth and leaves, for the plain pieces that are to go with it."""

from collections.abc import Callable, Sequence

import numpy as np

from scene3d.color import RGB, to_srgb
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import COLOR_SAMPLES, Kit, rgb

# How far a colour's channels differ, as a share of its brightest.
LEAST_BROWN, LEAST_DYE = 0.28, 0.3
WOOD_GREENS = 0.2, 0.65  # where its green lies between its blue and its red: less is red, and more is yellow
NEVER_WOODEN = "floor", "road", "terrain", "rock", "character"  # earth and skin are brown too


def wood_color(kit: Kit) -> RGB | None:
    pieces = [piece for piece in kit.catalogue.pieces if piece.kind not in NEVER_WOODEN and "natural" not in piece.tags]
    return _commonest(pieces[:: 1 + len(pieces) // COLOR_SAMPLES], _is_wood)


def cloth_color(kit: Kit) -> RGB | None:
    return _commonest([piece for piece in kit.catalogue.pieces if "cloth" in piece.tags], _is_dyed)


def leaf_color(kit: Kit) -> RGB | None:
    pieces = kit.of_kind("tree", "plant") or kit.of_kind("terrain")
    return _commonest(pieces[:COLOR_SAMPLES], lambda colors: _is_dyed(colors) & (colors.argmax(axis=1) == 1))


def dye_colors(kit: Kit) -> list[RGB]:
    """The bright colours of its furniture that are not wood: a cool one and a warm one, if it has both."""
    pieces = kit.of_kind("sofa", "seat", "bed", "rug", "appliance")
    cool = _commonest(pieces, lambda colors: _is_dyed(colors) & (colors[:, 2] > colors[:, 0]))
    warm = _commonest(pieces, lambda colors: _is_dyed(colors) & (colors[:, 2] <= colors[:, 0]))
    return [color for color in (cool, warm) if color]


def _commonest(pieces: Sequence[Piece], is_wanted: Callable[[Floats], Floats]) -> RGB | None:
    """The median of such colours, in which each piece counts for the share of its surface that has them."""
    if not pieces:
        return None
    colors = to_srgb(np.concatenate([piece.measured.colors for piece in pieces]))
    weights = np.concatenate([piece.measured.area_shares for piece in pieces]) * is_wanted(colors)
    return rgb(np.quantile(colors, 0.5, axis=0, weights=weights, method="inverted_cdf")) if weights.any() else None


def _is_wood(colors: Floats) -> Floats:
    red, green, blue = colors.T
    least, most = (blue + share * (red - blue) for share in WOOD_GREENS)
    return (red - blue > LEAST_BROWN * red) & (least < green) & (green < most)


def _is_dyed(colors: Floats) -> Floats:
    return (np.ptp(colors, axis=1) > LEAST_DYE * colors.max(axis=1)) & ~_is_wood(colors)
