"""How a typed map is laid out: as characters, as a table, as an array in a program, or as a line drawing."""

import re
from collections import Counter

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.maps.conventions import conventions_for, settings_pattern
from scene3d.maps.documents import is_meant_as_json, parse_json, without_wrapping
from scene3d.maps.header import read_header
from scene3d.maps.interpreting import interpret
from scene3d.maps.meanings import Legend
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.sketch import Sketch
from scene3d.maps.typed.arrays import array_rows
from scene3d.maps.typed.blank_rows import with_blank_columns, with_blank_rows
from scene3d.maps.typed.drawn import is_drawn, read_drawn
from scene3d.maps.typed.hex_walls import read_hex_walls
from scene3d.maps.typed.json_grid import grid_in_json
from scene3d.maps.typed.lines import (
    Line,
    expand_tabs,
    left_out_note,
    split_lines,
    to_table,
    uneven_note,
    with_halves_as_rows,
)
from scene3d.maps.typed.margins import without_bars, without_numbers, without_remarks
from scene3d.maps.typed.movingai import is_movingai, read_movingai
from scene3d.maps.typed.table import read_table, separator_of
from scene3d.maps.typed.titles import check_one_map, without_size_lines, without_titles


def read_typed(text: str, ending: str, own: Legend, given: Legend) -> Sketch:
    """`own` is the legend in the file, which `given` overrules."""
    legend, lines = {**own, **given}, split_lines(text)
    if is_movingai(lines):
        return interpret(read_movingai(lines), legend)._replace(has_entrances=False)
    seed = None  # only a map that we saved has one
    notes: list[str] = []
    for place, line in enumerate(lines):
        if (seed := read_header(line.text)) is not None:
            notes += left_out_note(lines[:place], "a title")
            lines = lines[place + 1 :]
            break
    if pattern := settings_pattern(ending):
        notes += left_out_note([line for line in lines if re.match(pattern, line.text[:200])], "settings")
        lines = [line for line in lines if not re.match(pattern, line.text[:200])]
    if seed is not None and any(read_header(line.text) is not None for line in lines):
        raise Scene3DError("the file holds several saved maps; give each a file of its own")
    table = _signs(lines, text, legend, ending, is_ours=seed is not None)
    if table.form != "table" and (long := [sign for sign in own if len(sign) != 1]):
        raise Scene3DError(f"the legend's {long[0]!r:.20} must be one character, as the map's signs are")
    sketch = interpret(table, legend, ending, is_literal=seed is not None).with_notes_first(*notes)
    return sketch._replace(seed=seed or 0, unused_signs=tuple(sign for sign in given if sign not in table.signs))


def _signs(lines: list[Line], text: str, legend: Legend, ending: str, is_ours: bool) -> SignTable:
    notes: tuple[str, ...] = ()
    if not is_ours and (rooms := read_hex_walls(lines)):
        return rooms
    may_be_array = not is_ours and legend.keys().isdisjoint("[]{}")
    array = array_rows(lines) if may_be_array else None
    if array:
        lines, notes = array
    elif may_be_array and is_meant_as_json(bare := without_wrapping(text), ending):
        return grid_in_json(parse_json(bare))
    elif not is_ours and not settings_pattern(ending):
        lines, notes = without_size_lines(without_bars(lines, legend))
    is_one_column = ending == ".csv" and all(len(line.text) == 1 for line in lines)
    separator = "," if is_one_column else separator_of(lines, legend)
    if separator:
        table = read_table(lines, separator, legend)
    else:
        lines, row_notes = _rows_of_characters(lines, text, legend, is_ours, is_array=bool(array))
        notes += row_notes
        has_strokes = is_drawn(lines, legend) and not _has_bars_as_signs(lines, ending)
        table = read_drawn(lines) if has_strokes else _unspaced(to_table(lines, "text"))
    return table._replace(notes=(*notes, *table.notes))


def _rows_of_characters(
    lines: list[Line], text: str, legend: Legend, is_ours: bool, is_array: bool
) -> tuple[list[Line], tuple[str, ...]]:
    """The map's rows, without what is typed around them and with the blanks that belong to them; and the notes."""
    notes: tuple[str, ...] = ()
    may_have_lost_blanks = not is_ours and not is_array
    if not is_ours:
        lines, number_notes = without_numbers(lines)
        lines, remark_notes = without_remarks(lines, legend)
        notes += (*number_notes, *remark_notes)
    lines, title_notes = without_titles(lines, legend, is_ours)
    lines, tab_notes = expand_tabs(lines)
    notes += (*title_notes, *tab_notes)
    if may_have_lost_blanks:
        lines, blank_notes = with_blank_rows(lines, text, legend)
        notes += blank_notes
    notes += check_one_map(lines)
    if not is_ours:
        notes += uneven_note(lines)
    if may_have_lost_blanks:
        lines, blank_notes = with_blank_columns(lines, text, legend)
        notes += blank_notes
    if legend.keys().isdisjoint("▀▄"):
        lines = with_halves_as_rows(lines)
    return lines, notes


def _has_bars_as_signs(lines: list[Line], ending: str) -> bool:
    """Whether a convention explains the lines. A plus in the top line is a corner, so that is a drawing."""
    if "+" in lines[0].text:
        return False
    counts = Counter("".join(line.text for line in lines))
    return any("|" in legend for _, legend in conventions_for(counts, ending))


def _unspaced(table: SignTable) -> SignTable:
    """The table without the blanks that some people type after each cell."""
    codes, blank = table.codes, table.signs.index(BLANK)
    is_drawn_on = codes != blank
    pitch = int(np.gcd.reduce(np.flatnonzero(is_drawn_on.any(axis=0))))
    if len(codes) > 1 and pitch > 1 and is_drawn_on[0].sum() > 2:
        return table._replace(codes=codes[:, ::pitch], place=lambda cell: table.place((cell[0], pitch * cell[1])))
    return table
