"""Grids of numbers: CSV with any usual separator, and NumPy's .npy."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.checks import check_grid, check_size
from scene3d.level.tile import EMPTY, FLOOR, WALL
from scene3d.maps.lines import Line
from scene3d.maps.sketch import GOAL, START, Sketch

_WORDS = {"s": START, "g": GOAL, "e": GOAL, "false": FLOOR, "true": WALL}
_BLANK, _UNKNOWN = b"\xfe", b"\xff"


def is_table(lines: list[Line]) -> bool:
    """Whether the last row is numbers with separators. Blanks separate only where no wall could be meant."""
    pattern = r'[\s,;"]*\d[\d.e+]*"?(\s*[,;\t][\s\d.,;"eSGE+]*|( +\d[\d.e+]*)+)'
    if not lines or not re.fullmatch(pattern, lines[-1].text[:200].rstrip()):
        return False
    return _separator(lines) != " " or any("0" in line.text for line in lines)


def read_table(lines: list[Line]) -> Sketch:
    rows = list(_rows(lines))
    if not rows:
        raise Scene3DError("the file holds no rows of 0 (floor) and 1 (wall), with commas, semicolons or tabs between")
    indent = min(len(row) - len(row.lstrip(_BLANK)) for _, row in rows)
    for number, row in rows:
        if (col := row.find(_BLANK, indent)) >= 0:
            raise Scene3DError(f"line {number}, column {col + 1}: the cell is blank; write 0 for floor or 1 for wall")
        if len(row) != len(rows[0][1]):
            counts = f"{len(row) - indent} cells, but line {rows[0][0]} has {len(rows[0][1]) - indent}"
            raise Scene3DError(f"line {number}: the row has {counts}; make them the same length")
    marks = np.frombuffer(b"".join(row[indent:] for _, row in rows), np.uint8)
    return Sketch.from_marks(marks.reshape(len(rows), -1))


def _rows(lines: list[Line]) -> Iterator[tuple[int, bytes]]:
    """Each row's line number and a byte for each cell, without titles and blank rows."""
    separator = _separator(lines)
    meaning = lru_cache(maxsize=256)(_meaning)
    count = 0
    for number, text in lines:
        text = text.strip() if separator == " " else text
        check_size(text.count(separator), count + 1)
        try:
            fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise Scene3DError(f"line {number}: not a row of a table: {error}") from error
        row = b"".join(map(meaning, fields)).rstrip(_BLANK)
        if not row or (count == 0 and _is_title(fields, row)):
            continue
        if (col := row.find(_UNKNOWN)) >= 0:
            raise Scene3DError(
                f"line {number}, column {col + 1}: {fields[col][:20]!r} has no meaning; "
                "write 0 for floor, 1 for wall or 2 for empty"
            )
        count += 1
        yield number, row


def _separator(lines: list[Line]) -> str:
    sample = "".join(line.text[:200] for line in lines[-3:])
    return next((separator for separator in ";\t," if separator in sample), " ")


def _meaning(field: str) -> bytes:
    field = field.strip().lower()
    if not field:
        return _BLANK
    if field in _WORDS:
        return bytes([_WORDS[field]])
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return _UNKNOWN
    return bytes([int(number)]) if number in (FLOOR, WALL, EMPTY) else _UNKNOWN


def _is_title(fields: list[str], row: bytes) -> bool:
    """Whether at least half of a row is words: a title, or the names of the columns. pandas numbers them instead."""
    if len(fields) > EMPTY + 1 and all(field == str(col) for col, field in enumerate(fields)):
        return True
    words = sum(
        code == _UNKNOWN[0] and field.upper() != field.lower() for field, code in zip(fields, row, strict=False)
    )
    return 2 * words >= len(row) - row.count(_BLANK) and words > 0


def read_npy(data: bytes) -> Sketch:
    """The header is read by itself, as `np.load` would allocate whatever size it claims."""
    file, npy = BytesIO(data), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(file)
        values = np.frombuffer(data, dtype, offset=file.tell()).reshape(shape, order="F" if by_column else "C")
    except Exception as error:  # the header is parsed as Python, which fails in many ways
        raise Scene3DError("not a whole .npy file of numbers; write it with numpy.save") from error
    return Sketch(check_grid(values))
