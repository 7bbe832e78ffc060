"""A maze with a hexadecimal digit for each room, whose bits are its walls: 1 north, 2 east, 4 south and 8 west."""

import re
from itertools import takewhile

import numpy as np

from scene3d.level.checks import check_size
from scene3d.maps.sign_table import SignTable
from scene3d.maps.typed.lines import Line, left_out, to_table

_SIGNS = ".", "#", "S", "G"
_LEAST_SHAPES = 5  # different digits, for the bits not to agree by chance


def read_hex_walls(lines: list[Line]) -> SignTable | None:
    """None unless each room agrees with its neighbours. Two lines of x,y below the rows are the start and the goal."""
    rows = list(takewhile(lambda line: re.fullmatch("[0-9A-Fa-f]+", line.text), lines))
    if len(rows) < 2 or len({len(row.text) for row in rows}) > 1 or not any(row.text.strip("01") for row in rows):
        return None
    digits = to_table(rows, "text")
    numbers = np.array([int(sign.strip() or "0", 16) for sign in digits.signs], np.uint8)[digits.codes]
    north, east, south, west = (numbers & bit > 0 for bit in (1, 2, 4, 8))
    if len(digits.counts()) < _LEAST_SHAPES or (east[:, :-1] != west[:, 1:]).any() or (south[:-1] != north[1:]).any():
        return None
    height, width = numbers.shape
    check_size(2 * width + 1, 2 * height + 1)
    codes = np.ones((2 * height + 1, 2 * width + 1), np.uint8)
    codes[1::2, 1::2] = north & east & south & west  # a room with no way in is rock
    codes[:-1:2, 1::2], codes[-1, 1::2], codes[1::2, :-1:2], codes[1::2, -1] = north, south[-1], west, east[:, -1]
    rest = lines[len(rows) :]
    for sign in "SG":
        found = re.fullmatch(r"(\d{1,6}), ?(\d{1,6})", rest[0].text) if rest else None
        if found and int(found[1]) < width and int(found[2]) < height:
            codes[2 * int(found[2]) + 1, 2 * int(found[1]) + 1] = _SIGNS.index(sign)
            rest = rest[1:]
    notes = "read each hexadecimal digit as the four walls of a room", *left_out(rest, "words below the map")
    return SignTable(codes, _SIGNS, "drawing", notes=notes)
