"""The floors of a quest's plain rooms. Few kits have the furniture for a large rectangle, so large ones have bays.

Each is no narrower than two cells anywhere, so that it is found again in a map that has only the tiles.
"""

import numpy as np

from scene3d.level.tile import Mask

# How often each is tried, in any of its orientations, and its rows. A large one fits less often than it is tried.
_DRAWN = (
    (1, "## ##"),
    (4, "### ###"),
    (3, "#### ####"),
    (1, "##### #####"),
    (16, "### ### ###"),
    (22, "#### #### ####"),
    (4, "##### ##### #####"),
    (6, ".##. #### #### ####"),
    (5, "..## #### #### ####"),
    (4, "...## ##### ##### #####"),
    (5, ".###. ##### ##### #####"),
    (5, "..### ..### ##### #####"),
    (4, ".##. #### #### #### ####"),
    (3, ".#### ##### ##### ####."),
    (4, ".###. ##### ##### ##### .###."),
    (4, "..### ..### ##### ##### #####"),
    (4, ".##. #### #### #### #### .##."),
    (3, ".###. ##### ##### ##### #####"),
)

SHAPES: tuple[tuple[int, Mask], ...] = tuple(
    (weight, np.array([list(row) for row in rows.split()]) == "#") for weight, rows in _DRAWN
)
SHORTEST_PLAIN, LONGEST_PLAIN = 2, max(max(floor.shape) for _, floor in SHAPES)
