"""What the text formats share: numbered lines, and a table from their characters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.checks import MAX_SIDE, check_size
from scene3d.level.region import Cell
from scene3d.maps.sign_table import BLANK, SignTable

_MAX_LINES = 4 * MAX_SIDE  # room for blank lines between the rows
_MAX_CHARACTERS = 256  # distinct ones, so that a cell takes one byte
_TAB_WIDTHS = 8, 4, 2
_MIN_NUMBERED = 4  # rows or columns; fewer may count up by chance
_BLOCKS = re.compile("[ ▀▄█]*")
_HALVES = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")  # the upper and the lower
_EVEN = 0.6  # share of the rows that have one length, in a map that is meant to be a rectangle


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str


def decode(data: bytes) -> str:
    """With every line end as a line feed."""
    import webencodings

    try:
        text = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise Scene3DError("not UTF-8 text; save it as UTF-8, or give it its true ending, such as .png") from None
    return without_emoji_styles(text).replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", BLANK)


def without_emoji_styles(text: str) -> str:
    """Some keyboards type an unseen character after an emoji, which would be a cell of its own."""
    return text.replace("\N{VARIATION SELECTOR-16}", "")


def split_lines(content: str) -> list[Line]:
    """The lines that are not blank, without the blanks at their ends or a Markdown fence around them."""
    if content.count("\n") > _MAX_LINES:
        raise Scene3DError(f"the file has too many lines; the limit is {MAX_SIDE:,} rows")
    texts = (line.rstrip() for line in content.split("\n"))
    return [Line(number, text) for number, text in enumerate(texts, 1) if text and not text.startswith("```")]


def common_indent(lines: list[Line]) -> int:
    return min((len(line.text) - len(line.text.lstrip()) for line in lines if line.text), default=0)


def usual_spacing(lines: list[Line]) -> int:
    """How many lines of the file lie from one row to the next. It is 2 where a blank line follows every row."""
    steps = [below.number - above.number for above, below in pairwise(lines) if below.number != above.number]
    return min(steps) if len(steps) > 1 else 1


def counts_up(fields: list[str], has_blank_corner: bool = False) -> bool:
    """Whether these number rows or columns, from 0 or 1. A few could be cells, unless the table's corner is blank."""
    fewest = 2 if has_blank_corner else _MIN_NUMBERED
    return len(fields) >= fewest and any(
        all(field == str(number) for number, field in enumerate(fields, first)) for first in (0, 1)
    )


def left_out_note(lines: Sequence[Line], what: str, part: str = "") -> tuple[str, ...]:
    """The note for lines that are no part of the map."""
    if not lines:
        return ()
    numbers = ", ".join(str(line.number) for line in lines[:8])
    if len(lines) > 8:
        numbers += " and more"
    noun = "lines" if len(lines) > 1 else "line"
    return (f"left out {part}{noun} {numbers} as {what}: {lines[0].text.strip()[:40]!r}",)


def with_halves_as_rows(lines: list[Line]) -> list[Line]:
    """A maze that is printed in half blocks has two rows on each line. Any other lines stay as they are."""
    if not all(_BLOCKS.fullmatch(line.text) for line in lines) or not any(line.text.strip(" █") for line in lines):
        return lines
    rows = [Line(number, text.translate(half).rstrip()) for number, text in lines for half in _HALVES]
    drawn = [place for place, row in enumerate(rows) if row.text]
    return rows[drawn[0] : drawn[-1] + 1]


def uneven_note(lines: list[Line]) -> tuple[str, ...]:
    """In a map that draws every cell, a row of another length is a slip, or no row at all."""
    lengths = Counter(len(line.text) for line in lines)
    if len(lengths) < 2 or any(BLANK in line.text.lstrip() or not line.text for line in lines[1:-1]):
        return ()
    usual, count = lengths.most_common(1)[0]
    if count < _EVEN * len(lines):
        return ()
    odd = next(line for line in lines if len(line.text) != usual)
    return (f"line {odd.number} was read as a row, though it has {len(odd.text)} cells and most rows have {usual}",)


def expand_tabs(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """At the width that lines the rows up best; and a note, unless all rows have the same indent."""
    tabbed = [line for line in lines if "\t" in line.text]
    if not tabbed:
        return lines, ()
    check_size(max(len(line.text) + line.text.count("\t") * (max(_TAB_WIDTHS) - 1) for line in tabbed), len(lines))
    width = min(_TAB_WIDTHS, key=lambda width: len({len(line.text.expandtabs(width)) for line in lines}))
    is_indent = len({line.text[: line.text.rfind("\t") + 1] for line in lines}) == 1
    note = f"line {tabbed[0].number} has a tab, which was taken for up to {width} blanks; type blanks to be sure"
    return [Line(number, text.expandtabs(width)) for number, text in lines], () if is_indent else (note,)


def to_table(lines: list[Line], form: str) -> SignTable:
    """Each character is a sign, without the common indent. Short rows are filled up with blanks."""
    if not lines:
        raise Scene3DError("the file holds no rows of a map")
    indent = common_indent(lines)
    width = max(len(line.text) for line in lines) - indent
    check_size(width, len(lines))
    codes = {ord(BLANK): 0}
    unseen = re.compile(f"[^{BLANK}]")  # matches a character that has no code yet
    grid = np.empty((len(lines), width), np.uint8)
    for row, (number, text) in enumerate(lines):
        if unseen.search(text, indent):
            for sign in dict.fromkeys(text[indent:]):
                codes.setdefault(ord(sign), len(codes))
            if len(codes) > _MAX_CHARACTERS:
                raise Scene3DError(f"line {number}: over {_MAX_CHARACTERS} different characters; this is not a map")
            unseen = re.compile(f"[^{re.escape(''.join(map(chr, codes)))}]")
        grid[row] = np.frombuffer(text[indent:].ljust(width).translate(codes).encode("latin-1"), np.uint8)
    return SignTable(grid, list(map(chr, codes)), form, places_in(lines, indent))


def places_in(rows: list[Line], indent: int) -> Callable[[Cell], str]:
    """For `SignTable.place`: a cell's line and column in the file."""
    numbers = [row.number for row in rows]  # so that the text need not be kept
    return lambda cell: f"line {numbers[cell[0]]}, column {cell[1] + indent + 1}"
