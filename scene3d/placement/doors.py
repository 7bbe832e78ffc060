"""Where the frames of doors stand.

A door across a straight way has one frame, through the middle of its cell. Anywhere else, one frame could be walked
round or would bar the turn, so the door is a *gatehouse*: it has a frame on each of its cell's open sides.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Thing
from scene3d.level.things import FACINGS, ThingSpec
from scene3d.level.tile import FLOOR
from scene3d.placement.batch import Batch, turned_by
from scene3d.placement.layout import Layout
from scene3d.placement.sides import FACING_YAW, STEPS
from scene3d.themes.theme import Theme

# In cells.
LEAF_DEPTH = 0.08  # for collision
GATEHOUSE = 0.42  # from its middle to its frames


class Doors(NamedTuple):
    """A row for each frame."""

    cells: NDArray[np.int64]  # (n, 2)
    yaw: NDArray[np.float64]  # (n,) at 0 or 180 it is passed from north to south
    is_gatehouse: NDArray[np.bool_]  # (n,) and then its front looks outwards

    @property
    def runs_east_west(self) -> NDArray[np.bool_]:
        return self.yaw % 180 == 0

    def across_the_middle(self) -> "Doors":
        kept = ~self.is_gatehouse
        return Doors(self.cells[kept], self.yaw[kept], self.is_gatehouse[kept])

    def positions(self, layout: Layout) -> NDArray[np.float64]:
        ahead = turned_by((0, 0, -GATEHOUSE * layout.cell_size), self.yaw)
        return layout.to_world(self.cells) + ahead * self.is_gatehouse[:, None]


def place_doors(
    level: Level, theme: Theme, region: Region, sort: ThingSpec, cells: NDArray[np.int64]
) -> Iterator[Batch]:
    model, doors = theme.stock.door(sort.key), _frames(level, region, sort, cells)
    things = tuple(Thing.of((row, col), sort) for row, col in doors.cells.tolist())
    frames = Batch(model.frame, doors.cells, doors.positions(Layout(level, theme)), doors.yaw, things)
    yield frames
    yield from (
        Batch(leaf.prefab, doors.cells, frames.spots(leaf.hinge), doors.yaw, things, leaf) for leaf in model.leaves
    )


def doors_in(level: Level, region: Region) -> Doors:
    groups = [_frames(level, region, sort, cells) for sort, cells in level.things.doors.within(region).groups()]
    none = Doors(np.empty((0, 2), np.int64), np.empty(0), np.empty(0, bool))
    return Doors(*map(np.concatenate, zip(none, *groups, strict=True)))


def _frames(level: Level, region: Region, sort: ThingSpec, cells: NDArray[np.int64]) -> Doors:
    """Other doors count for less than walls, so a row of them makes one wide gate."""
    window = region.grown(1)
    closure = np.where(level.window(window) != FLOOR, 4, 3 * level.things.doors.mask(window))
    beside = closure[tuple(np.moveaxis(cells[:, None] - window[:2] + STEPS, -1, 0))].astype(np.int64)
    north, east, south, west = beside.T
    leaning = (np.minimum(east, west) - np.minimum(north, south)) * 16 + (east + west - north - south)
    side = FACINGS.index(sort.facing or "south")
    sides = np.where(np.where(side % 2, leaning > 16, leaning < (-16 if sort.facing else 0)), 3 - side, side)
    ends = np.where(sides % 2, np.minimum(north, south), np.minimum(east, west))
    is_gatehouse = (ends == 0) | (cells == level.goal).all(axis=1)
    owners, sides = np.where(is_gatehouse[:, None], beside < 4, np.arange(4) == sides[:, None]).nonzero()
    return Doors(cells[owners], FACING_YAW[sides], is_gatehouse[owners])


def door_solids(doors: Doors, level: Level, theme: Theme) -> NDArray[np.float64]:
    """(n, 4, 2, 3): the low and the high corner of each frame's two jambs, its lintel, and its shut leaves."""
    if not len(doors.cells):
        return np.empty((0, 4, 2, 3))
    door, top = theme.stock.door(), theme.wall_height
    edge, depth = door.span / 2, door.depth / 2
    boxes = [
        [(-edge, 0, -depth), (door.left, top, depth)],
        [(door.right, 0, -depth), (edge, top, depth)],
        [(door.left, min(door.height, 0.999 * top), -depth), (door.right, top, depth)],
        [
            (door.left, 0, -LEAF_DEPTH * theme.cell_size / 2),
            (door.right, door.height, LEAF_DEPTH * theme.cell_size / 2),
        ],
    ]
    corners = turned_by(boxes, doors.yaw[:, None, None]) + doors.positions(Layout(level, theme))[:, None, None]
    return np.sort(corners, axis=2)
