"""Mazes drawn with lines, such as `+--+` and `o---o`. Posts, walls and rooms each become a cell."""

import re

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.tile import FLOOR, WALL, Mask
from scene3d.maps.lines import MARKS, Line, common_indent, make_legend, to_grid
from scene3d.maps.sketch import ROUTE, Sketch

_POST = ROUTE + 1
_LEGEND = make_legend(("+oO", _POST), ("-|", WALL), (" .*\N{NO-BREAK SPACE}", FLOOR), *MARKS)


def is_drawn(lines: list[Line]) -> bool:
    return any("|" in line.text for line in lines) and bool(re.match(r"\s*[+oO][- ]", lines[0].text))


def read_drawn(lines: list[Line]) -> Sketch:
    signs = to_grid(lines, _LEGEND, "draw posts with + or o and walls with - and |; S is the start and G the goal")
    posts = signs == _POST
    rows, cols = _cell_starts(posts.any(axis=1), lines, "line"), _cell_starts(posts.any(axis=0), lines, "column")
    signs[posts] = WALL
    in_room = ~posts.any(axis=1)[:, None] & ~posts.any(axis=0)
    if (stray := in_room & (signs == WALL)).any():
        row, col = np.argwhere(stray)[0]
        place = f"line {lines[row].number}, column {col + common_indent(lines) + 1}"
        raise Scene3DError(f"{place}: this wall is not between two posts; line it up with them")
    marks = np.maximum.reduceat(np.maximum.reduceat(signs, rows, axis=0), cols, axis=1)
    marks[::2, ::2] = WALL
    return Sketch.from_marks(marks)


def _cell_starts(has_post: Mask, lines: list[Line], kind: str) -> np.ndarray:
    """Along one axis, where each cell begins: a post is one character, and a room all up to the next post."""
    crowded = np.flatnonzero(has_post[1:] & has_post[:-1]) + 1
    if len(crowded) or not (has_post[0] and has_post[-1]):
        index = crowded[0] if len(crowded) else len(has_post) - 1 if has_post[0] else 0
        number = lines[index].number if kind == "line" else index + common_indent(lines) + 1
        raise Scene3DError(f"{kind} {number}: posts and rooms must take turns, with posts first and last")
    return np.flatnonzero(has_post | np.roll(has_post, 1))
