"""The two walls of a room that its tall furniture stands against, and that its brook comes out of.

Whoever comes in then sees their fronts, over the low pieces at the other walls. A diorama looks the same way.
"""

import numpy as np

from scene3d.level import Tile
from scene3d.level.rooms import Room
from scene3d.placement.room_masks import hidden_cells
from scene3d.placement.sides import beside
from scene3d.remembered import weakly_cached

Backdrop = tuple[int, ...]  # the bearings of those walls, which are the yaws of what has its back to them

ALL_WALLS: Backdrop = 0, 90, 180, 270
LONGEST_ROOM = 9  # cells; a longer one is not taken in at a glance, so any of its walls will do
OPPOSITE_THE_DOOR = 3.0  # cells of wall that it is worth to face the doorway with the longest view


@weakly_cached
def backdrop_of(room: Room) -> Backdrop:
    """Of the corners whose walls hide least of the room itself, the one with the most wall."""
    if max(room.bounds.shape) > LONGEST_ROOM:
        return ALL_WALLS
    window = room.bounds.grown(3)
    inside = room.mask(window)
    walls = beside(room.level.window(window) == Tile.WALL, window, room.cells).sum(axis=0, dtype=float)
    if len(room.doorways):
        farthest = np.square(room.doorways - room.cells.mean(axis=0)).sum(axis=1).round(6).argmax()
        walls += OPPOSITE_THE_DOOR * beside(inside, window, room.doorways)[farthest]

    def merit(side: int) -> tuple[int, float]:
        return -hidden_cells(inside, 90 * side + 45), walls[side] + walls[(side + 1) % 4]

    side = max(range(4), key=merit)
    return ALL_WALLS[side], ALL_WALLS[(side + 1) % 4]
