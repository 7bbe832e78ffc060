"""What the text formats share: numbered lines, and a grid from their characters."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.checks import MAX_SIDE, check_size
from scene3d.level.tile import Grid
from scene3d.maps.sketch import GOAL, START

MARKS = (("SP@sp", START), ("GEge", GOAL))
_MAX_LINES = 4 * MAX_SIDE  # room for blank lines between the rows

Legend = Mapping[str, int]


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str


def make_legend(*meanings: tuple[str, int]) -> Legend:
    """What each character stands for, from pairs of several characters and their one meaning."""
    return {symbol: meaning for symbols, meaning in meanings for symbol in symbols}


def decode(data: bytes) -> str:
    """With every line end as a line feed."""
    import webencodings

    try:
        text = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise Scene3DError("not UTF-8 text; save it as UTF-8, or give it its true ending, such as .png") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_lines(content: str) -> list[Line]:
    """The lines that are not blank, without the blanks at their ends or a Markdown fence around them."""
    if content.count("\n") > _MAX_LINES:
        raise Scene3DError(f"the file has too many lines; the limit is {MAX_SIDE:,} rows")
    texts = (line.rstrip() for line in content.split("\n"))
    return [Line(number, text) for number, text in enumerate(texts, 1) if text and not text.startswith("```")]


def common_indent(lines: list[Line]) -> int:
    return min(len(line.text) - len(line.text.lstrip()) for line in lines)


def to_grid(lines: list[Line], legend: Legend, advice: str) -> Grid:
    """The meaning of each character, without the common indent. Short rows are filled up with blanks."""
    if not lines:
        raise Scene3DError("the file holds no rows of a map")
    indent = common_indent(lines)
    width = max(len(line.text) for line in lines) - indent
    check_size(width, len(lines))
    unknown = re.compile(f"[^{re.escape(''.join(legend))}]")
    table = {ord(symbol): meaning for symbol, meaning in legend.items()}
    grid = np.empty((len(lines), width), np.uint8)
    for row, (number, text) in enumerate(lines):
        if stray := unknown.search(text, indent):
            raise Scene3DError(f"line {number}, column {stray.start() + 1}: {stray[0]!r} has no meaning; {advice}")
        grid[row] = np.frombuffer(text[indent:].ljust(width).translate(table).encode("latin-1"), np.uint8)
    return grid
