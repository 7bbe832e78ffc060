"""Signs with a separator between them: CSV of any usual kind."""

import csv
import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.checks import check_size
from scene3d.maps.conventions import list_named, usual_legend
from scene3d.maps.meanings import Legend
from scene3d.maps.sign_table import BLANK, SignTable, check_sign_count, number_sign
from scene3d.maps.typed.lines import Line, counts_up, left_out_note, places_in
from scene3d.maps.typed.titles import check_one_map

_SAMPLE_LINES, _SAMPLE_LENGTH = 7, 400
_NUMBER = r"[-+\u2212]?\d{1,20}([.,]\d{0,20})?([eE][-+]?\d{1,3})?"
# What a cell looks like: nothing, one sign, a number or words, perhaps in quotes.
_FIELD = re.compile(rf"""\s*+(["']?(\s*+|.|{_NUMBER}|[^\W\d][\w ]*+)["']?|"[^"]*")\s*""")
_SPACED_FIELD = re.compile(r"[A-Za-z]|-?(0|[1-9]\d?|(?![01]+$)[1-9]\d+)(\.\d*)?(e[-+]?\d+)?")  # 000 and 101 are rows
_AS_PYTHON = str.maketrans(",\N{MINUS SIGN}", ".-")
_FLOOR_SIGNS = "0", ".", "-1"
_MIN_PAIRS = 5
_LIST_WIDTH, _LIST_SHAPE = 7, 4  # a table this narrow, and so many times as long, may be a list
_TIDY_PERCENT = 70  # of the fields that look like cells, for a character to be the separator


class _Row(NamedTuple):
    line: Line
    codes: array  # without the blanks at its end, whose code is 0

    @property
    def starts_blank(self) -> bool:
        return bool(self.codes) and self.codes[0] == 0


def separator_of(lines: list[Line], legend: Legend) -> str | None:
    """What stands between the cells, if anything does. It is judged by the middle lines, which are no titles."""
    middle = max(len(lines) // 2 - _SAMPLE_LINES // 2, 0)
    texts = [line.text[:_SAMPLE_LENGTH] for line in lines[middle : middle + _SAMPLE_LINES]]
    for separator in ";\t,":
        rows = [text.split(separator) for text in texts if separator in text.strip()]
        fields = [field for row in rows for field in row]
        is_tidy = 100 * sum(bool(_FIELD.fullmatch(field)) for field in fields) >= _TIDY_PERCENT * len(fields)
        if separator not in legend and rows and 2 * len(rows) >= len(texts) and is_tidy:
            return separator
    return " " if _is_separated_by_blanks(lines, texts) else None


def _is_separated_by_blanks(lines: list[Line], sample: list[str]) -> bool:
    rows = [line.text.split() for line in lines[-2:] if line.text[:1] != "#"]
    if not rows or len(rows[0]) != len(rows[-1]) or len(rows[0]) < 2:
        return False
    fields = [field for row in rows for field in row[:_SAMPLE_LENGTH]]
    numbers = {field for field in (*fields, *" ".join(sample).split()) if field[-1].isdigit()}
    is_spaced = all(map(_SPACED_FIELD.fullmatch, fields)) and any(field[-1].isdigit() for field in fields)
    return is_spaced and len(numbers) > 1  # with one number, the blanks may be the floor


def read_table(lines: list[Line], separator: str, legend: Legend) -> SignTable:
    if lines and (what := list_named(lines[0].text)):
        raise _no_grid(what)
    codes = {BLANK: 0}

    @lru_cache(maxsize=1024)
    def code_of(field: str) -> int:
        check_sign_count(len(codes))
        return codes.setdefault(_sign(field), len(codes))

    rows = [_Row(line, _split(line, separator, code_of, count)) for count, line in enumerate(lines, 1)]
    signs, known = list(codes), {*usual_legend("table"), *legend}
    filled = [place for place, row in enumerate(rows) if row.codes]
    if not filled:
        raise Scene3DError("the file holds no rows of 0 (floor) and 1 (wall), with commas, semicolons or tabs between")
    rows, titles = _without_titles(rows[filled[0] : filled[-1] + 1], signs, known)
    notes = left_out_note([row.line for row in titles if row.codes], "a title or the names of columns")
    has_floor_sign = BLANK not in legend and any(
        codes[sign] in row.codes for sign in _FLOOR_SIGNS if sign in codes for row in rows
    )
    if has_floor_sign:
        rows = [row for row in rows if row.codes]
    notes += check_one_map([row.line for row in rows])
    width = max(len(row.codes) for row in rows)
    check_size(width, len(rows))
    grid = np.zeros((len(rows), width), np.uint16)
    for cells, row in zip(grid, rows, strict=True):
        cells[: len(row.codes)] = row.codes
    if width == 2 and _are_pairs(grid, signs, known):
        raise _no_grid("a list of cells, one to a line")
    indent = int(grid.any(axis=0).argmax())
    has_blank_corner = bool(titles) and titles[-1].starts_blank
    if indent + 1 < width and counts_up([signs[code] for code in grid[:, indent]], has_blank_corner):
        indent += 1
        notes += (f"left out column {indent}, as it numbers the rows",)
    if width - indent <= _LIST_WIDTH and len(rows) >= _LIST_SHAPE * (width - indent):
        notes += (
            f"read {len(rows)} rows of only {width - indent} cells; if each line describes a room, it is no grid",
        )
    table = SignTable(grid[:, indent:], signs, "table", places_in([row.line for row in rows], indent), notes)
    if has_floor_sign:
        _refuse_gaps(table, rows, indent)
    return table


def _are_pairs(grid: np.ndarray, signs: list[str], known: set[str]) -> bool:
    """Whether the rows are coordinates: whole numbers that are not all signs, and no row twice."""
    used = {signs[code] for code in np.unique(grid)}
    if len(grid) < _MIN_PAIRS or not all(map(str.isdigit, used)) or used <= known:
        return False
    return len(np.unique(grid, axis=0)) == len(grid)


def _no_grid(what: str) -> Scene3DError:
    return Scene3DError(
        f"seems to be {what}, and not a grid; save a line for each row, with 1 for wall and 0 for floor"
    )


def _split(line: Line, separator: str, code_of: Callable[[str], int], rows_so_far: int) -> array:
    text = line.text.strip() if separator == " " else line.text
    check_size(text.rstrip(separator).count(separator) + 1, rows_so_far)
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Scene3DError(f"line {line.number}: not a row of a table: {error}") from error
    codes = array("H", map(code_of, fields))
    while codes and not codes[-1]:
        codes.pop()
    return codes


def _sign(field: str) -> str:
    field = field.strip()
    if len(field) > 2 and field[0] == field[-1] == "'":
        field = field[1:-1].strip()
    return number_sign(float(field.translate(_AS_PYTHON))) if re.fullmatch(_NUMBER, field) else field or BLANK


def _without_titles(rows: list[_Row], signs: list[str], known: set[str]) -> tuple[list[_Row], list[_Row]]:
    """The map, and what stands above it: words, its size, or the names or numbers of the columns."""
    below = {signs[code] for row in rows[len(rows) // 2 :][:_SAMPLE_LENGTH] for code in set(row.codes)}
    widest = max(len(row.codes) for row in rows)
    for place, row in enumerate(rows[:-1]):
        fields = [signs[code] for code in row.codes if code]
        words = {
            field for field in fields if field not in known and field not in below and field.upper() != field.lower()
        }
        is_size = place == 0 and len(row.codes) <= 2 and widest > 3 and all(map(str.isdigit, fields))
        has_blank_corner = row.starts_blank and not rows[place + 1].starts_blank
        is_numbering = counts_up(fields, has_blank_corner)
        is_mostly_words = 2 * len(words) >= len(fields)
        if not (is_mostly_words or (is_size and not set(fields) <= known) or is_numbering):
            return rows[place:], rows[:place]
    return rows[-1:], rows[:-1]


def _refuse_gaps(table: SignTable, rows: list[_Row], indent: int) -> None:
    """Where floor has a sign, a blank cell or a short row is a mistake."""
    first = rows[0]
    for number, row in enumerate(rows):
        if 0 in row.codes[indent:]:
            place = table.place((number, row.codes[indent:].index(0)))
            raise Scene3DError(
                f'{place}: the cell is blank; write 0 for floor or 1 for wall, or add --legend " =floor"'
            )
        if len(row.codes) != len(first.codes):
            counts = f"{len(row.codes) - indent} cells, but line {first.line.number} has {len(first.codes) - indent}"
            raise Scene3DError(f"line {row.line.number}: the row has {counts}; make them the same length")
