"""Moving AI's grid benchmarks: `type`, `height`, `width`, `map`, and then the rows."""

import re

from scene3d.errors import Scene3DError
from scene3d.maps.sign_table import SignTable
from scene3d.maps.typed.lines import Line, to_table

_HEAD_LINES = 12  # the four of the format, and room for a title


def is_movingai(lines: list[Line]) -> bool:
    return any(re.fullmatch(r"type\s+(octile|tile)", line.text.strip().lower()) for line in lines[:_HEAD_LINES])


def read_movingai(lines: list[Line]) -> SignTable:
    head = [line.text.strip().lower() for line in lines[:_HEAD_LINES]]
    size = dict(re.findall(r"^(height|width)\s+(\d{1,9})$", "\n".join(head), re.MULTILINE))
    if "map" not in head or len(size) < 2:
        raise Scene3DError('a Moving AI map must begin with the lines "type octile", "height N", "width N" and "map"')
    rows = lines[head.index("map") + 1 :]
    height, width = int(size["height"]), int(size["width"])
    if len(rows) != height:
        raise Scene3DError(f"the height is given as {height}, but {len(rows)} rows follow")
    rows = [Line(number, text.strip()) for number, text in rows]
    for number, text in rows:
        if len(text) != width:
            raise Scene3DError(f"line {number}: the width is given as {width}, but this row has {len(text)} cells")
    return to_table(rows, "movingai")
