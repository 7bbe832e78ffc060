"""Where the frames of doors stand.

A door across a straight way has one frame, through the middle of its cell. Anywhere else, one frame could be walked
round or would bar the turn, so the door is a *gatehouse*: it has a frame on each of its cell's open sides.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.level import Level, Region, Thing
from scene3d.level.things import FACINGS, ThingSpec
from scene3d.level.tile import FLOOR
from scene3d.placement.batch import Batch
from scene3d.placement.layout import Layout
from scene3d.placement.sides import FACING_YAW, beside
from scene3d.themes.library import library_of
from scene3d.themes.theme import Theme

# In cells.
LEAF_DEPTH = 0.08  # for collision
GATEHOUSE = 0.42  # from its middle to its frames

# How firmly a neighbour closes a side of a door's cell. A door counts for less, so a row of them makes one wide gate.
BY_A_WALL, BY_A_DOOR = 4, 3
BOTH_ENDS = 16  # what having both ends closed counts for: more than any sum of single sides
CROSSWISE = {"north": "west", "west": "north", "south": "east", "east": "south"}


class Frames(NamedTuple):
    """A row for each frame."""

    cells: NDArray[np.int64]  # (n, 2)
    yaw: NDArray[np.float64]  # (n,) at 0 or 180 it is passed from north to south
    is_gatehouse: NDArray[np.bool_]  # (n,) and then its front looks outwards

    @property
    def runs_east_west(self) -> NDArray[np.bool_]:
        return self.yaw % 180 == 0

    def across_the_middle(self) -> "Frames":
        kept = ~self.is_gatehouse
        return Frames(self.cells[kept], self.yaw[kept], self.is_gatehouse[kept])

    def positions(self, layout: Layout) -> NDArray[np.float64]:
        ahead = rotated_points((0, 0, -GATEHOUSE * layout.cell_size), self.yaw)
        return layout.to_world(self.cells) + ahead * self.is_gatehouse[:, None]


def place_doors(
    level: Level, theme: Theme, region: Region, spec: ThingSpec, cells: NDArray[np.int64]
) -> Iterator[Batch]:
    model = library_of(theme).door(spec.key)
    frames = _frames(level, region, spec, cells)
    things = tuple(Thing.of((row, col), spec) for row, col in frames.cells.tolist())
    batch = Batch(model.frame, frames.cells, frames.positions(Layout(level, theme)), frames.yaw, things)
    yield batch
    for leaf in model.leaves:
        yield Batch(leaf.prefab, frames.cells, batch.positions_of(leaf.hinge), frames.yaw, things, leaf)


def doors_in(level: Level, region: Region) -> Frames:
    groups = [_frames(level, region, spec, cells) for spec, cells in level.things.doors.within(region).groups()]
    none = Frames(np.empty((0, 2), np.int64), np.empty(0), np.empty(0, bool))
    return Frames(*map(np.concatenate, zip(none, *groups, strict=True)))


def _frames(level: Level, region: Region, spec: ThingSpec, cells: NDArray[np.int64]) -> Frames:
    window = region.grown(1)
    is_wall, is_door = level.window(window) != FLOOR, level.things.doors.mask(window)
    closure = beside(np.select([is_wall, is_door], [BY_A_WALL, BY_A_DOOR]), window, cells)
    sides = _facings(closure, spec.facing)
    north, east, south, west = closure.T
    faces_east_or_west = sides % 2 == 1
    weaker_end = np.where(faces_east_or_west, np.minimum(north, south), np.minimum(east, west))
    is_gatehouse = (weaker_end == 0) | (cells == level.goal).all(axis=1)
    has_frame = np.where(is_gatehouse[:, None], closure < BY_A_WALL, np.arange(4) == sides[:, None])
    owners, sides = has_frame.nonzero()
    return Frames(cells[owners], FACING_YAW[sides], is_gatehouse[owners])


def _facings(closure: NDArray[np.int64], facing: str | None) -> NDArray[np.int64]:
    """The side that each door faces. A stated facing is kept, unless the frame is held clearly better crosswise."""
    north, east, south, west = closure.T
    # How well a frame that runs each way is held at its ends.
    support_east_west = BOTH_ENDS * np.minimum(east, west) + east + west
    support_north_south = BOTH_ENDS * np.minimum(north, south) + north + south
    east_west_lead = support_east_west - support_north_south
    if facing in ("east", "west"):
        is_crosswise = east_west_lead > BOTH_ENDS
    elif facing:
        is_crosswise = east_west_lead < -BOTH_ENDS
    else:
        is_crosswise = east_west_lead < 0
    facing = facing or "south"
    return np.where(is_crosswise, FACINGS.index(CROSSWISE[facing]), FACINGS.index(facing))


def door_solids(frames: Frames, level: Level, theme: Theme) -> NDArray[np.float64]:
    """(n, 4, 2, 3): the low and the high corner of each frame's two jambs, its lintel, and its shut leaves."""
    if not len(frames.cells):
        return np.empty((0, 4, 2, 3))
    door, top = library_of(theme).door(), theme.wall_height
    edge, depth = door.span / 2, door.depth / 2
    leaf_depth = LEAF_DEPTH * theme.cell_size / 2
    left_jamb = (-edge, 0, -depth), (door.left, top, depth)
    right_jamb = (door.right, 0, -depth), (edge, top, depth)
    lintel = (door.left, min(door.height, 0.999 * top), -depth), (door.right, top, depth)  # never quite flat
    leaves = (door.left, 0, -leaf_depth), (door.right, door.height, leaf_depth)
    boxes = [left_jamb, right_jamb, lintel, leaves]
    corners = rotated_points(boxes, frames.yaw[:, None, None]) + frames.positions(Layout(level, theme))[:, None, None]
    return np.sort(corners, axis=2)
