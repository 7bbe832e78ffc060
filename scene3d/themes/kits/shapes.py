"""What each kind of piece looks like. `module` is the width of the kit's tiles and walls; lengths are in modules.

A `could_be` test only rules out what a name cannot mean. An `is_` test is enough to decide with no name at all.
"""

import numpy as np

from scene3d.themes.fitting.measure import faces_away
from scene3d.themes.fitting.shape import Y
from scene3d.themes.kits.survey import RAYS, Survey

ON_MODULE = 0.08  # how far a length may be from a half, one or two modules
SLAB = 0.26  # a tile's height, of its length
THIN = 0.45  # a panel's depth, of its length
LOW_WALL = 0.42  # anything lower is a fence
CLOSED = 0.8  # of a front or a plan that is solid
NARROW_OPENING, LOW_OPENING = 0.2, 0.4  # of a doorway's own width and height
SMALL = 0.3  # a small thing's longest side


def spans(piece: Survey, module: float, *counts: float) -> bool:
    return any(abs(piece.length / module / count - 1) < ON_MODULE * (1.5 if count == 1 else 1) for count in counts)


def is_slab(piece: Survey, module: float) -> bool:
    return piece.height < SLAB * piece.length


def is_plot(piece: Survey, module: float) -> bool:
    """It covers a square of the kit's grid, or two."""
    is_even = piece.is_square or abs(piece.depth / piece.length - 0.5) < 0.03
    return is_even and spans(piece, module, 0.5, 1, 2) and piece.plan_share > 0.7


def is_panel(piece: Survey, module: float) -> bool:
    return piece.depth < THIN * piece.length and spans(piece, module, 1, 2) and piece.height > 0.2 * module


def has_opening(piece: Survey, module: float) -> bool:
    width, height = piece.opening
    return width > NARROW_OPENING and LOW_OPENING < height < 1 and piece.gaps < 4


def is_floor(piece: Survey, module: float) -> bool:
    return (
        is_plot(piece, module) and is_slab(piece, module) and (piece.flat_share > 0.25 or piece.height < 0.1 * module)
    )


def is_road(piece: Survey, module: float) -> bool:
    return is_floor(piece, module) and piece.is_square and piece.length > 0.9 * module and bool(piece.arms)


def is_ceiling(piece: Survey, module: float) -> bool:
    return is_floor(piece, module) and faces_away(piece.model, Y, 1)


def is_stairs(piece: Survey, module: float) -> bool:
    return piece.length > 0.7 * module and piece.height > 0.25 * module and piece.steps >= 3


def is_doorway(piece: Survey, module: float) -> bool:
    is_wide = piece.length > 0.85 * module and piece.height > 0.6 * module
    return is_wide and piece.depth < 0.7 * piece.length and has_opening(piece, module) and piece.outline.mean() > 0.25


def is_fence(piece: Survey, module: float) -> bool:
    is_open = piece.outline.mean() < CLOSED and piece.gaps >= 3
    is_low = piece.height < LOW_WALL * module and piece.depth < 0.2 * piece.length
    return is_panel(piece, module) and piece.height < 0.95 * module and (is_low or is_open)


def is_window(piece: Survey, module: float) -> bool:
    return is_panel(piece, module) and piece.height > 0.6 * module and piece.hole_share > 0.03


def is_wall(piece: Survey, module: float) -> bool:
    is_half = spans(piece, module, 0.5) and piece.depth < 0.55 * piece.length and piece.height > 0.95 * module
    is_whole = piece.depth < 0.55 * piece.length and spans(piece, module, 1, 2) and piece.height > LOW_WALL * module
    return (is_half or is_whole) and piece.outline.mean() > 0.65 and piece.length >= piece.height * 0.35


def is_corner(piece: Survey, module: float) -> bool:
    """Tall, solid from both sides, and yet with much of its ground bare."""
    is_tall = piece.height > LOW_WALL * module and 0.45 * module < piece.length < 1.35 * module
    is_solid = min(piece.outline.mean(), piece.end_outline.mean()) > CLOSED
    return is_tall and piece.depth > 0.5 * piece.length and is_solid and piece.plan_share < 0.7


def is_pillar(piece: Survey, module: float) -> bool:
    is_slender = piece.height > 2.3 * piece.length and piece.height > 0.7 * module and piece.is_square
    return is_slender and piece.outline.mean() > 0.6 and piece.outline[-2].mean() > 0.3


def is_door(piece: Survey, module: float) -> bool:
    is_sized = 0.3 * module < piece.length < 0.75 * module and 0.55 * module < piece.height < 0.95 * module
    is_leaf = piece.depth < 0.3 * piece.length and piece.outline[: RAYS // 2].mean() > 0.9
    return is_sized and is_leaf and piece.height > piece.length and abs(piece.model.bounds[0, Y]) < 0.02 * module


def is_roof(piece: Survey, module: float) -> bool:
    """It narrows to a ridge or a point in its middle."""
    if not (0.7 * module < piece.length < 1.3 * module and piece.is_square and piece.plan_share > 0.6):
        return False
    top = np.nan_to_num(piece.top)
    is_peaked = top[RAYS // 3 : -RAYS // 3, RAYS // 3 : -RAYS // 3].mean() > 0.6 * piece.height
    is_even = min(np.abs(top - top[::-1]).mean(), np.abs(top - top[:, ::-1]).mean()) < 0.01 * piece.height
    return (
        piece.height > 0.4 * module
        and piece.slope_share > 0.45
        and is_peaked
        and is_even
        and piece.outline[0].mean() > 0.6
    )


def is_building(piece: Survey, module: float) -> bool:
    is_large = 0.6 * module < piece.length < 1.3 * module and piece.depth > 0.55 * piece.length
    is_solid = min(piece.outline.mean(), piece.end_outline.mean()) > 0.55 and piece.plan_share > 0.7
    return is_large and is_solid and piece.height > 0.45 * module and piece.triangles > 100 and piece.squareness > 0.4


def is_terrain(piece: Survey, module: float) -> bool:
    is_grounded = piece.outline[:2].mean() > 0.85 or piece.squareness > 0.6
    return spans(piece, module, 1, 2) and piece.plan_share > 0.7 and piece.depth > 0.45 * piece.length and is_grounded


def is_table(piece: Survey, module: float) -> bool:
    is_sized = 0.2 * module < piece.length and 0.15 * module < piece.height < 0.45 * module
    return (
        is_sized
        and piece.flat_share > 0.65
        and piece.surface > 0.85 * piece.height
        and piece.outline[:12].mean() < 0.55
    )


def is_seat(piece: Survey, module: float) -> bool:
    is_sized = 0.12 * module < piece.length < 0.4 * module and piece.depth > 0.75 * piece.length
    return (
        is_sized
        and 1.2 < piece.height / piece.length < 2.6
        and piece.high_side is not None
        and piece.outline.mean() < 0.7
    )


def is_container(piece: Survey, module: float) -> bool:
    is_sized = 0.15 * module < piece.length < 0.6 * module and 0.5 < piece.height / piece.length < 1.6
    return is_sized and piece.is_square and piece.outline.mean() > CLOSED and piece.flat_share > 0.3


def is_tree(piece: Survey, module: float) -> bool:
    is_tall = piece.height > 0.7 * module and piece.height > 1.3 * piece.length and piece.depth > 0.6 * piece.length
    return is_tall and piece.outline[1].mean() < 0.5 * piece.outline.mean(axis=1).max() and piece.squareness < 0.5


def is_hanging(piece: Survey, module: float) -> bool:
    return piece.depth < 0.25 * piece.length and piece.model.bounds[0, Y] > 0.1 * module


def is_rock(piece: Survey, module: float) -> bool:
    return (
        piece.length > 0.15 * module
        and piece.squareness < 0.55
        and piece.outline[0].mean() > 0.7
        and piece.triangles < 400
    )


def is_small(piece: Survey, module: float) -> bool:
    return max(piece.length, piece.height) < SMALL * module


def could_be_wall(piece: Survey, module: float) -> bool:
    return piece.height > 0.25 * piece.length and piece.length > 0.2 * module


def could_be_floor(piece: Survey, module: float) -> bool:
    return piece.height < 0.6 * piece.length and piece.length > 0.2 * module and piece.plan_share > 0.2


def could_be_ground(piece: Survey, module: float) -> bool:
    """For a word such as "grass" or "dirt", which may also be a tuft or a heap."""
    return is_plot(piece, module) and is_slab(piece, module) and piece.plan_share > 0.95


def could_be_building(piece: Survey, module: float) -> bool:
    return piece.length > 0.5 * module
