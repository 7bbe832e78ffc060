"""A grid written as an array in source code: C, Python, JSON or the like. It is only searched, and never run."""

import json
import re
from typing import Any

from scene3d.errors import Scene3DError
from scene3d.maps.typed.lines import Line

# A bracket, and then a number, a string or a truth value with another to follow.
_ARRAY_START = re.compile(r"""[\[{]\s*(-?\d[\d.]*(\s*,|\s+\d)|["'][^\n"']*["']\s*[,\]}]|(?i:true|false)\s*,)""")
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|(?<!\S)#[^\n]*")
_ESCAPES = re.compile(r"(?:\\u(?!00[0-7])[0-9a-fA-F]{4})+")  # as JSON writes signs beyond ASCII
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")  # a group of brackets with none inside it
_HOLDS_VALUES = re.compile(r"[,\"']|\d[.\s]+\d")
_HOLDS_ROWS = re.compile(r"[\"']\s*,|,[ \t]*+\n\s*+\S|^[-\d.,\s]+;")  # strings, several lines, or MATLAB's semicolons
_QUOTED_ROW = re.compile(r"""\s*(["'])([^"']{2,})\1\s*,?""")
_DECLARED = re.compile(r"\[\s*(\w{1,40})\s*(\]\s*\[|\*)\s*(\w{1,40})\s*\]\s*=?\s*$")
_OUTER_WALL = re.compile(r"(\S)\1{3}|([#*])\2{2}|\+-+\+")  # in a string that is a row, as against a word or a number
SEVERAL_ARRAYS = "the file holds several arrays that could be maps; give each a file of its own"
_HEAD = 20_000  # characters within which an array has to begin
_MAIN_ARRAY = 3  # the map is at least so many times as long as any other array


Run = list[re.Match[str]]  # groups of brackets with nothing but commas between them, as the rows of one array have


def array_rows(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]] | None:
    """The rows without their brackets and quotes, and a note; None if this is no array."""
    if len(lines) > 1 and all(_QUOTED_ROW.fullmatch(line.text) for line in lines):
        return [Line(number, text.strip().rstrip(", ")[1:-1]) for number, text in lines], ()
    if not _ARRAY_START.search("\n".join(line.text[:200] for line in lines[:200])[:_HEAD]):
        return None
    source = _ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), "\n".join(line.text for line in lines))
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), source)
    run = _find_array(text)
    if run is None:
        return None
    first = lines[text.count("\n", 0, run[0].start())].number
    rows = _rows_in(run, text, source)
    has_code = re.search(r"\w", text[: run[0].start()] + text[run[-1].end() :])
    notes = (f"read the array that begins on line {first}, and left out the code around it",) if has_code else ()
    return [Line(number, row) for number, row in enumerate(rows, first)], notes


def _rows_in(run: Run, text: str, source: str) -> list[str]:
    """`text` is the `source` without its comments."""
    inside = run[0][1]
    strings = [quoted[1:-1] for quoted in re.findall(_STRING, inside)]
    if len(run) > 1:
        if are_rows(strings):
            raise Scene3DError(SEVERAL_ARRAYS)
        return [_row(group[1]) for group in run]
    if (declared := _declared_size(text, run[0])) and '"' not in inside:
        return _rows_of_flat_array(inside, declared, source)
    if strings:
        return strings
    if ";" in inside:  # MATLAB
        return [_row(row) for row in re.split("[;\n]", inside) if row.strip()]
    return [row for row in inside.split("\n") if row.strip()]


def _find_array(text: str) -> Run | None:
    """The groups of brackets that make up the longest array."""
    runs: list[Run] = []
    for group in _INNERMOST.finditer(text):
        if not _HOLDS_VALUES.search(group[1]):
            continue
        if not runs or text[runs[-1][-1].end() : group.start()].strip(", \t\n"):
            runs.append([])
        runs[-1].append(group)
    grids = [run for run in runs if len(run) > 1 or _HOLDS_ROWS.search(run[0][1]) or _declared_size(text, run[0])]
    if not grids:
        return None
    grids = [run for run in grids if not _is_list_of_pairs(run)] or grids
    longest, *others = sorted(grids, key=_length, reverse=True)
    if others and _MAIN_ARRAY * _length(others[0]) > _length(longest):
        raise Scene3DError(SEVERAL_ARRAYS)
    return longest


def _is_list_of_pairs(run: Run) -> bool:
    """Those are cells or steps, and seldom a map."""
    return len(run) > 1 and run[0][1].count(",") == 1


def _length(run: Run) -> int:
    return run[-1].end() - run[0].start()


def _declared_size(text: str, array: re.Match[str]) -> re.Match[str] | None:
    """The size before an array, as in `[5][9] =` or `[W * H] =`."""
    return _DECLARED.search(text[max(array.start() - 200, 0) : array.start()])


def _rows_of_flat_array(inside: str, declared: re.Match[str], source: str) -> list[str]:
    """The rows of a flat array, whose lines may break anywhere."""
    typed = [row for row in inside.split("\n") if row.strip()]
    height, width = (_constant(declared[place], source) for place in (1, 3))
    if not height or not width:
        return typed
    values = [value.strip() for value in inside.strip().rstrip(",").split(",")]
    if declared[2] == "*":  # either may be the width
        if len(typed) in (height, width) or (height * width != len(values) and len(typed) > 1):
            return typed
        if height != width:
            raise Scene3DError(f"the array's width may be {height} or {width}; declare it as [rows][columns]")
    if height * width != len(values):
        raise Scene3DError(f"the array is declared as {height} rows of {width}, but has {len(values)} values")
    return [",".join(values[first : first + width]) for first in range(0, len(values), width)]


def _constant(name: str, source: str) -> int | None:
    """A size that is a number, or a name that the source defines as one."""
    if name.isdecimal():
        return int(name)
    found = re.search(rf"\b{name}[ \t=]+(\d{{1,9}})[ \t]*(;|,|/[/*]|$)", source, re.MULTILINE)
    return int(found[1]) if found else None


def are_rows(values: list[Any]) -> bool:
    """Whether these are a whole map's rows, and not one row's cells."""
    return len(values) > 2 and all(
        isinstance(each, str) and _OUTER_WALL.search(each) for each in (values[0], values[-1])
    )


def _row(inside: str) -> str:
    inside = inside.strip()
    if _QUOTED_ROW.fullmatch(inside):
        return inside.rstrip(", ")[1:-1]
    return inside.replace("\n", "") if "," in inside else ",".join(inside.split())  # NumPy prints no commas
