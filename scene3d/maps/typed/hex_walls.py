"""A maze with a hexadecimal digit for each room, whose bits are its walls: 1 north, 2 east, 4 south and 8 west."""

import re
from itertools import takewhile

import numpy as np

from scene3d.level.checks import check_size
from scene3d.maps.sign_table import SignTable
from scene3d.maps.typed.lines import Line, left_out_note, to_table
from scene3d.maps.wall_bits import are_wall_bits, to_tiles

_SIGNS = ".", "#", "S", "G"


def read_hex_walls(lines: list[Line]) -> SignTable | None:
    """None unless each room agrees with its neighbours. Two lines of x,y below the rows are the start and the goal."""
    rows = list(takewhile(lambda line: re.fullmatch("[0-9A-Fa-f]+", line.text), lines))
    if len(rows) < 2 or len({len(row.text) for row in rows}) > 1 or not any(row.text.strip("01") for row in rows):
        return None
    digits = to_table(rows, "text")
    numbers = np.array([int(sign.strip() or "0", 16) for sign in digits.signs], np.uint8)[digits.codes]
    if not are_wall_bits(numbers):
        return None
    height, width = numbers.shape
    check_size(2 * width + 1, 2 * height + 1)
    codes = to_tiles(numbers)
    rest = lines[len(rows) :]
    for sign in "SG":
        found = re.fullmatch(r"(\d{1,6}), ?(\d{1,6})", rest[0].text) if rest else None
        if not found:
            break
        x, y = int(found[1]), int(found[2])
        if x < width and y < height:
            codes[2 * y + 1, 2 * x + 1] = _SIGNS.index(sign)
            rest = rest[1:]
    notes = "read each hexadecimal digit as the four walls of a room", *left_out_note(rest, "words below the map")
    return SignTable(codes, _SIGNS, "drawing", notes=notes)
