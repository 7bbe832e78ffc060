"""Which blank lines and columns of a typed map belong to it, and which are only spacing."""

import re
from itertools import pairwise

from scene3d.level.tile import WALL
from scene3d.maps.conventions import usual_legend
from scene3d.maps.meanings import PLAIN_FLOOR, ROUTE_SIGN, Legend
from scene3d.maps.sign_table import BLANK
from scene3d.maps.typed.drawn import is_drawn
from scene3d.maps.typed.lines import Line, common_indent, usual_spacing

_LINE_OF_POSTS = re.compile(r" *[+oO][ +oO-]*")
_OUTER_WALL = 0.6  # share of a row that is wall


def with_blank_rows(lines: list[Line], text: str, legend: Legend) -> tuple[list[Line], tuple[str, ...]]:
    """The rows with those blank lines of `text` put back that belong to the map, and a note where that is a guess."""
    gaps = [(above, below) for above, below in pairwise(lines) if below.number > above.number + 1]
    if not gaps:
        return lines, ()
    if is_drawn(lines, legend):
        # There is always a row of rooms between two lines of posts. It is blank if it has no walls.
        rooms = [above.number + 1 for above, below in gaps if _has_only_posts(above) and _has_only_posts(below)]
        return _with_rows_at(lines, rooms), ()
    meanings = {**usual_legend("text"), **legend}
    if not _are_blanks_floor(lines, meanings):
        return lines, ()

    walls = _wall_signs(meanings)
    is_walled = _is_outer_wall(lines[0], walls) and _is_outer_wall(lines[-1], walls)
    is_double_spaced = usual_spacing(lines) > 1
    file_lines = text.split("\n")
    typed, guessed = [], []
    for above, below in gaps:
        if _is_outer_wall(above, walls) and _is_outer_wall(below, walls) and is_walled:
            continue  # two maps may meet here
        has_side_walls = is_walled and all({row.text.lstrip()[0], row.text[-1]} <= walls for row in (above, below))
        for number in range(above.number + 1, below.number):
            blanks = file_lines[number - 1]
            if blanks.strip():
                continue
            if len(blanks) >= min(len(above.text), len(below.text)):
                typed.append(number)
            elif not has_side_walls and not is_double_spaced:  # many editors trim the blanks at a line's end
                guessed.append(number)

    notes: tuple[str, ...] = ()
    if guessed:
        notes = (f"line {guessed[0]} is empty, and was read as a row of floor; delete it if it is not one",)
    elif is_double_spaced and not is_walled and not typed:
        notes = ("left out the empty line after each row; if those are rows, fill them with blanks",)
    return _with_rows_at(lines, typed + guessed), notes


def with_blank_columns(lines: list[Line], text: str, legend: Legend) -> tuple[list[Line], tuple[str, ...]]:
    """Where no wall closes a side, blanks that were typed there are floor. An indent may be too."""
    meanings = {**usual_legend("text"), **legend}
    rows = [line for line in lines if line.text]
    if not rows or is_drawn(lines, legend) or not _are_blanks_floor(lines, meanings):
        return lines, ()
    walls = _wall_signs(meanings)

    def is_open(side: list[str]) -> bool:
        return sum(sign in walls for sign in side) < _OUTER_WALL * len(side)

    indent, width = common_indent(rows), max(len(row.text) for row in rows)
    file_lines = text.split("\n")
    typed_width, *other_widths = {len(file_lines[row.number - 1]) for row in rows}
    is_padded = not other_widths and all(file_lines[row.number - 1].rstrip() == row.text for row in rows)
    notes: tuple[str, ...] = ()
    if is_padded and typed_width > width and is_open([row.text[width - 1 :] for row in rows]):
        lines = [Line(number, row.ljust(typed_width)) for number, row in lines]
        notes += ("the blanks after every row were read as floor; delete them if they are not",)
    if indent == 1 and is_open([row.text[indent] for row in rows]):  # a deeper one is meant as an indent
        notes += ("left out the blank before every row; if it is floor, draw the floor with dots",)
    return lines, notes


def _wall_signs(meanings: Legend) -> set[str]:
    return {sign for sign, meaning in meanings.items() if meaning.mark == WALL}


def _with_rows_at(lines: list[Line], numbers: list[int]) -> list[Line]:
    return sorted([*lines, *(Line(number, "") for number in numbers)], key=lambda line: line.number)


def _has_only_posts(line: Line) -> bool:
    return bool(_LINE_OF_POSTS.fullmatch(line.text))


def _are_blanks_floor(lines: list[Line], meanings: Legend) -> bool:
    """The legend may say so. Or else they are if the rows have some, and no other sign for floor."""
    if BLANK in meanings:
        return meanings[BLANK] == PLAIN_FLOOR
    indent = common_indent(lines)
    signs = {sign for line in lines for sign in set(line.text[indent:])}
    has_blanks = BLANK in signs or len({len(line.text) for line in lines}) > 1  # a short row ends in blanks
    return has_blanks and all(meanings.get(sign) != PLAIN_FLOOR for sign in signs - {ROUTE_SIGN})


def _is_outer_wall(line: Line, walls: set[str]) -> bool:
    row = line.text.strip()
    return len(row) > 2 and sum(map(row.count, walls)) >= _OUTER_WALL * len(row)
