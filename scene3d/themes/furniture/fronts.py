"""Which way a piece of furniture faces in its file."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from scene3d.themes.fitting.colors import palest_colors
from scene3d.themes.fitting.shape import X, Y, Z
from scene3d.themes.fitting.upright import THIN
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.measurements import Measurements, side_towards
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST

TO_NORTH = {NORTH: 0, WEST: 90, SOUTH: 180, EAST: 270}  # the yaw that takes each side there
HIGH_BACKED = "seat", "sofa", "bed"
# Kinds whose front is their long side, and their short one.
WIDE = "table", "desk", "shelf", "sofa", "rug", "fence", "vehicle", "stall", "weapon", "tunnel"
DEEP = ("bed",)
OBLONG = 1.25  # length over depth
LYING_GRAVE = 0.6  # height over length: a lower one is a slab, and not a headstone
FOOT = 0.1  # of a post's height
BELOW_THE_HEAD = 0.6  # of a figure's triangles
MOST_VOTERS = 12
OFF_CENTRE = 0.3  # of its size: how far a model's middle is from its pivot, for the pivot to be where a wall is


def usual_back(pieces: Sequence[Piece]) -> int:
    """The side on which most of a kit's chairs, beds and figures have their backs. Authors mostly keep to one."""
    voters = [piece for piece in pieces if piece.kind in HIGH_BACKED and not piece.yaw][:MOST_VOTERS]
    votes = Counter(piece.measured.high_side for piece in voters)
    votes[NORTH] += 1  # as glTF has it
    figures = [piece.measured for piece in pieces if piece.kind == "character" and not piece.yaw][:MOST_VOTERS]
    if sum(map(_facing_north, figures)) > 0:
        votes[SOUTH] += 1 + len(figures)
    return max(TO_NORTH, key=lambda side: votes[side])


def standing_yaw(piece: Piece, back: int) -> int:
    """The yaw that turns its back to the north."""
    measured, kind = piece.measured, piece.kind
    is_oblong, runs_east_west = measured.length > OBLONG * measured.depth, measured.across == Z
    is_deep = kind in DEEP or (kind == "grave" and measured.height < LYING_GRAVE * measured.length)
    sides = list(TO_NORTH)
    if is_oblong and (is_deep or kind in WIDE or kind == "grave") and "turning" not in piece.tags:
        sides = [NORTH, SOUTH] if runs_east_west != is_deep else [EAST, WEST]
    if kind in HIGH_BACKED and measured.high_side in sides:
        return TO_NORTH[measured.high_side]
    if kind in ("light", "fixture") and is_oblong and measured.height > measured.length and (arm := _arm(piece)):
        return (TO_NORTH[arm] + 180) % 360
    return TO_NORTH[_likeliest_back(piece, sides, back)]


def hanging_yaw(piece: Piece, back: int) -> int:
    """The same for what hangs. Authors put the pivot where the wall is, so the model lies in front of it."""
    model = piece.measured.model
    centre = model.bounds.mean(axis=0) / model.size.clip(1e-9)
    ahead = np.abs(centre) > OFF_CENTRE
    is_edge_on = model.size[X] < THIN * model.size[Z]
    juts_out = "mirror" not in piece.tags  # a sign or a torch may stand out from its pivot
    if juts_out and ahead[X] and (is_edge_on or not ahead[Z]) and model.size[Z] > THIN * model.size[X]:
        return 90 if centre[X] > 0 else 270
    if ahead[Z] and not ahead[X] and not is_edge_on:
        return 180 if centre[Z] > 0 else 0
    sides = (EAST, WEST) if is_edge_on else (NORTH, SOUTH)
    return TO_NORTH[_likeliest_back(piece, sides, back)]


def _likeliest_back(piece: Piece, sides: Sequence[int], usual: int) -> int:
    """The kit's usual one if that is among these sides, or else the blankest of them."""
    return usual if usual in sides else min(sides, key=lambda side: piece.measured.detail_by_side[side])


def _facing_north(figure: Measurements) -> float:
    """Negative for south. A face has more triangles than the back of a head or, if it is painted on, more contrast."""
    middles, areas = figure.model.corners.mean(axis=1), figure.areas[:, Z]
    head = middles[middles[:, Y] >= np.quantile(middles[:, Y], BELOW_THE_HEAD), Z]
    modelled = (head.mean() - (head.min() + head.max()) / 2) / figure.length
    painted = (palest_colors(figure.model) - figure.colors).max(axis=1) @ areas / max(np.abs(areas).sum(), 1e-9)
    return float(modelled + painted)


def _arm(piece: Piece) -> int | None:
    """The side to which a post reaches out from its foot, as a street lamp does."""
    model = piece.measured.model
    points = model.corners.reshape(-1, 3)
    foot = points[points[:, Y] < model.bounds[0, Y] + FOOT * piece.measured.height]
    east, _, north = (model.bounds.mean(axis=0) - foot.mean(axis=0)) / piece.measured.length
    return side_towards(east, north)
