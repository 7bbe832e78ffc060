"""Text with one character a cell, as people type it and as other tools print it."""

import re
from collections.abc import Collection, Mapping

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, cells_of, count_sides
from scene3d.maps.lines import MARKS, Line, make_legend, to_grid
from scene3d.maps.meanings import Meaning
from scene3d.maps.sketch import GOAL, ROUTE, START, Sketch

_BLANK = ROUTE + 1  # floor inside the walls, and nothing outside them
_FIRST_OWN = _BLANK + 1  # the signs of a map's own legend are numbered on from here
_BLOCKS = "".join(map(chr, range(0x2580, 0x25A1))) + "\N{BLACK LARGE SQUARE}"
_LEGEND = make_legend(
    ("#*Xx%1" + _BLOCKS, WALL),
    (".-0\N{MIDDLE DOT}\N{WHITE LARGE SQUARE}", FLOOR),
    (" \N{NO-BREAK SPACE}", _BLANK),
    ("~", EMPTY),
    ("+", ROUTE),
    *MARKS,
)


def read_text(lines: list[Line], own: Mapping[str, Meaning]) -> Sketch:
    """`own` is the map's legend, which overrules the usual signs."""
    if long := [sign for sign in own if len(sign) != 1 or sign.isspace()]:
        raise Scene3DError(f"the legend's {long[0]!r:.20} must be one character, and not a blank")
    advice = "use # for wall, . for floor, ~ for empty, S for the start and G for the goal, or "
    advice += "add it to the legend, which needs plain rows with one sign a cell" if own else "add a [legend]"
    marks = to_grid(lines, {**_LEGEND, **{sign: _FIRST_OWN + number for number, sign in enumerate(own)}}, advice)
    if len(marks) > 1 and (marks[:, 1::2] == _BLANK).all() and (marks[0, ::2] != _BLANK).sum() > 2:
        marks = marks[:, ::2]  # typed with a space after each cell
    is_own = marks >= _FIRST_OWN
    signs = CellTable(cells_of(is_own), marks[is_own] - _FIRST_OWN, list(own))
    # A thing says nothing of whether the map draws its floor with blanks, and nor does a route.
    own_marks = [ROUTE if meaning.mark == FLOOR and meaning != Meaning() else meaning.mark for meaning in own.values()]
    marks[is_own] = np.array(own_marks, np.uint8)[signs.which]
    marks[_outside(marks)] = EMPTY
    return Sketch.from_marks(marks)._replace(signs=signs)


def drop_title(lines: list[Line], own_signs: Collection[str]) -> list[Line]:
    """The lines below any title and its underline. If all look like titles they stay, to be refused by name."""
    for place, line in enumerate(lines):
        text = line.text[:200].strip()
        is_size = re.fullmatch(r"\d+([ ,x]+\d+)?", text) and not re.search(r"\d", lines[-1].text)
        is_row = bool(set(text) & set(own_signs)) and set(text) <= {*_LEGEND, *own_signs}
        if is_row or not (is_size or _is_title(text) or _is_underline(lines, place)):
            return lines[place:]
    return lines


def _is_underline(lines: list[Line], place: int) -> bool:
    """Dashes could also be a row of floor, unless they match the line above or the map has no others."""
    text = lines[place].text
    if place == 0 or not re.fullmatch(r"\s*(=+|-+)", text):
        return False
    is_only_one = all("-" not in line.text for line in lines[place + 1 :])
    return "=" in text or len(text) == len(lines[place - 1].text) or is_only_one


def _is_title(text: str) -> bool:
    """Whether a line is mostly words. A row with a slip in it is not, and so gets its error."""
    if " " not in text and _LEGEND.get(text[0]) == _LEGEND.get(text[-1]) == WALL:
        return False
    words = [word for word in re.findall(r"[^\W_]+", text) if len(set(word)) > 1 and set(word) - _LEGEND.keys()]
    letters = sum(symbol not in "xX01" for symbol in "".join(words))
    return 3 * letters >= len(text.replace(" ", "")) and letters > 1


def _outside(marks: Grid) -> Mask:
    """The blanks that lie outside the level's walls."""
    blank = marks == _BLANK
    if not (blank[[0, -1]].any() or blank[:, [0, -1]].any()):
        return np.zeros_like(blank)
    labels, sizes = label_regions(blank)

    def regions_with(cells: Mask) -> Mask:
        chosen = np.zeros(len(sizes), bool)
        chosen[labels[cells]] = True
        return chosen[labels] & blank

    at_edge = regions_with(count_sides(np.ones_like(blank)) < 4)
    marked = (marks == START) | (marks == GOAL)
    drawn_floor = marks == FLOOR
    if drawn_floor.any():  # floor has a sign of its own, so blanks are floor only where they lie shut in with it
        return at_edge | (blank & ~regions_with(count_sides(drawn_floor | marked) > 0))

    # Blanks are all the floor there is. Those that reach the edge are the outside, or an entrance, or open ground.
    across, down = _between(~blank, axis=1), _between(~blank, axis=0)
    if marked.any():
        entered = regions_with(count_sides(marked) > 0)
    elif (deep := at_edge & across & down).sum() > (blank & ~at_edge).sum():
        entered = regions_with(deep)
    else:
        entered = at_edge & (at_edge == blank).all()
    outside = at_edge & ~(entered & (across | down))
    return outside if _has_outer_wall(marks, outside) else at_edge & ~entered


def _has_outer_wall(marks: Grid, outside: Mask) -> bool:
    """Whether it is mostly wall that faces the outside, and no start or goal stands out there by itself."""
    floor = ~outside & (marks != WALL) & (marks != EMPTY)
    facing = count_sides(~outside) < 4
    stranded = floor & (marks != _BLANK) & (count_sides(floor) == 0)
    return bool((facing & (marks == WALL)).sum() > 2 * (facing & floor).sum() and not stranded.any())


def _between(mask: Mask, axis: int) -> Mask:
    """The cells that have some of the mask both before and after them."""
    accumulate = np.logical_or.accumulate
    return accumulate(mask, axis) & np.flip(accumulate(np.flip(mask, axis), axis), axis)
