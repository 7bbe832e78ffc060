"""A thin wall and a window, for a kit that has furniture and nothing to build with. Both are 1 long and 1 high."""

import numpy as np

from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.solids import solid
from scene3d.themes.fitting.surfaces import paint, plain_material

HALF_THICKNESS = 0.04
PROUD = 0.012  # of the wall's faces, that a moulding or a frame stands
MOULDINGS = (0.0, 0.055), (0.95, 1.0)  # the foot and the top of a skirting board, and of a cornice
MOULDING_SHADE = 0.5  # linear
HALF_OPENING, SILL, HEAD = 0.22, 0.38, 0.8
FRAME, GLAZING_BAR = 0.03, 0.012  # how wide they are
FRAME_COLOR = 0.95, 0.94, 0.92


def wall(color: RGB) -> Shape:
    return _piece(-0.5, 0.5, 0, 1, color).joined(*_mouldings(color))


def window(color: RGB) -> Shape:
    left, right, middle = -HALF_OPENING, HALF_OPENING, (SILL + HEAD) / 2
    round_it = (-0.5, left, 0, 1), (right, 0.5, 0, 1), (left, right, 0, SILL), (left, right, HEAD, 1)
    frame = [
        *((x - FRAME / 2, x + FRAME / 2, SILL, HEAD, PROUD) for x in (left, right)),
        *((left - FRAME, right + FRAME, y - FRAME / 2, y + FRAME / 2, 2 * PROUD) for y in (SILL, HEAD)),
        (-GLAZING_BAR / 2, GLAZING_BAR / 2, SILL, HEAD, -2 * PROUD),
        (left, right, middle - GLAZING_BAR / 2, middle + GLAZING_BAR / 2, -2.5 * PROUD),
    ]
    pieces = [_piece(left, right, low, high, color) for left, right, low, high in round_it]
    pieces += [_piece(left, right, low, high, FRAME_COLOR, proud) for left, right, low, high, proud in frame]
    return Shape.joined(*pieces, *_mouldings(color))


def _piece(left: float, right: float, low: float, high: float, color: RGB, proud: float = 0.0) -> Shape:
    depth = HALF_THICKNESS + proud
    return solid((left, low, -depth), (right, high, depth), plain_material(color))


def _mouldings(color: RGB) -> list[Shape]:
    depth, darker = HALF_THICKNESS + PROUD, paint(np.multiply(to_linear(color), MOULDING_SHADE), "moulding")
    # A hair higher than the wall, or the cornice's top would flicker in its own.
    return [solid((-0.5, low, -depth), (0.5, 1.001 * high, depth), darker) for low, high in MOULDINGS]
