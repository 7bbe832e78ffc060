"""Crags, which make a plain block of land look like rock."""

import numpy as np

from scene3d.assets.geometry import unit
from scene3d.assets.mesh import Material
from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.colors import triangle_colors
from scene3d.themes.fitting.patterns import hash_to_unit
from scene3d.themes.fitting.rays import first_hits
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.fitting.solids import faceted

# Rings of points round the block, from its top down. Their reach is in its widths, and stays within a player's radius.
#                  height   least and most reach
RINGS = np.array([(1.0, 0.0, 0.0),
                  (0.84, 0.03, 0.09),
                  (0.45, 0.02, 0.11),
                  (0.0, 0.07, 0.14)])  # fmt: skip
POINTS_A_SIDE = 3
STRAY = 0.12  # of the height, and of the width: how far a point may be from its place
CORNER_REACH = 0.35  # of the ring's, which rounds the corners off
UNDER_TURF = 0.7  # how rough a bank of earth is, beside bare rock
SAME_HUE = 0.15  # between linear colours of length 1
SHADES = 0.86, 1.08  # linear factors, from facet to facet


def with_crags(block: Shape, rock: RGB | None = None) -> Shape:
    """A sloping skin of facets round its sides, in its own colours. Between two blocks, each hides the other's."""
    bands = _band_colors(block)
    if rock:
        bands[1:] = to_linear(rock)
    roughness = 1.0 if rock or _is_one_hue(bands) else UNDER_TURF
    points = _rings(block.bounds, roughness)
    upper, lower = points[:-1], points[1:]
    upper_next, lower_next = np.roll(upper, -1, axis=1), np.roll(lower, -1, axis=1)
    halves = np.stack([lower, lower_next, upper], axis=2), np.stack([lower_next, upper_next, upper], axis=2)
    corners = np.concatenate(halves, axis=1)  # (bands, triangles, 3, 3)
    shades = np.interp(hash_to_unit(np.arange(corners[..., 0, 0].size)), (0, 1), SHADES) ** roughness
    colors = bands.repeat(corners.shape[1], axis=0) * shades[:, None]
    return block.joined(faceted(corners.reshape(-1, 3, 3), Material("crags"), colors.clip(0, 1))).noted("given crags")


def _rings(bounds: Floats, roughness: float) -> Floats:
    """(rings, points, 3), anticlockwise from above."""
    count, size = 4 * POINTS_A_SIDE, bounds[1] - bounds[0]
    side, step = np.divmod(np.arange(count), POINTS_A_SIDE)
    outward = np.array([(0, 0, -1), (1, 0, 0), (0, 0, 1), (-1, 0, 0)])[side]
    along = np.cross(outward, (0, 1, 0))
    is_corner = step == 0
    for_reach, for_height, for_place = hash_to_unit(np.arange(3 * len(RINGS) * count)).reshape(3, len(RINGS), count)

    heights, least, most = RINGS.T[..., None]
    is_inner_ring = (heights > 0) & (heights < 1)
    heights = heights + is_inner_ring * roughness * STRAY * (2 * for_height - 1)
    places = step / POINTS_A_SIDE - 0.5 + ~is_corner * STRAY * (2 * for_place - 1)
    reach = (least + roughness * for_reach * (most - least)) * np.where(is_corner, CORNER_REACH, 1)
    away = outward - along * is_corner[:, None]
    points = outward / 2 + along * places[..., None] + away * reach[..., None]
    points[..., Y] = heights - 0.5
    return bounds.mean(axis=0) + points * size


def _band_colors(block: Shape) -> Floats:
    """The topmost band has the colour of the block's top, as turf hangs over an edge. The others have its side's."""
    middle = block.bounds.mean(axis=0)
    heights = block.bounds[0, Y] + block.size[Y] * (RINGS[1:-1, 0] + RINGS[2:, 0])[::-1] / 2
    _, on_top = first_hits(block.corners, Y, 1, middle[[X]], middle[[Z]])
    _, on_the_side = first_hits(block.corners, Z, -1, middle[[X]], heights)
    colors = triangle_colors(block)[[*on_top.ravel(), *on_the_side.ravel()[::-1]]]
    return (colors + colors[0]) / 2 if _is_one_hue(colors) else colors  # painted shade would make facets murky


def _is_one_hue(colors: Floats) -> bool:
    return bool(np.ptp(unit(colors), axis=0).max() < SAME_HUE)
