"""Brooks: water tiles that wind along one side of a room, from wall to wall."""

from collections.abc import Iterator, Sequence

import numpy as np

from scene3d.level import Level, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.joints import place_joined
from scene3d.placement.patch import Patch, split_by_prefab
from scene3d.placement.sides import STEPS, opposite
from scene3d.placement.style_map import ways_through
from scene3d.themes.prefab import Prefab

NARROWEST, LONGEST = 3, 9  # cells, of a room that has one


def place_brooks(patch: Patch, tiles: tuple[Prefab, ...], is_free: Mask) -> Iterator[Batch]:
    """On those of the region's cells that are free. A waterfall may stand in the first cell of each."""
    falls = [prop for prop in patch.theme.of_role("prop") if prop.on == "brook"]
    for course in _courses_near(patch, tiles):
        cells, flow = course[1:-1], _sides_of(np.diff(course, axis=0))
        downstream, upstream = flow[1:], opposite(flow[:-1])
        arms = (1 << downstream) | (1 << upstream)
        if any(tile.structure.arms.bit_count() == 1 for tile in tiles):  # it ends in a pool
            arms[-1] &= ~(1 << downstream[-1])
        is_placed = np.array([patch.region.contains(Region.around(cell)) for cell in cells.tolist()])
        is_placed[is_placed] = is_free[patch.at(cells[is_placed])]
        yield from place_joined(patch, tiles, cells[is_placed], arms[is_placed].astype(np.uint8), "brook")
        source = cells[:1][is_placed[:1]]
        picked = CellHash(patch.level.seed, "waterfall", source).by_chance([fall.chance for fall in falls] or [0])
        for fall, own_cells in split_by_prefab(falls, picked, source):
            yield patch.facing(fall, own_cells, flow[:1], 0.0)


def place_springs(patch: Patch, springs: Sequence[Prefab], is_suited: Mask) -> Iterator[Batch]:
    """On the wall that each brook comes out of, and facing down that."""
    tiles = [floor for floor in patch.theme.of_role("floor") if floor.on == "brook"]
    for course in _courses_near(patch, tiles) if tiles else ():
        source = course[:1]
        if patch.region.holds(source).all() and is_suited[patch.at(source)].all():
            picked = CellHash(patch.level.seed, "waterfall", course[1:2]).by_chance([it.chance for it in springs])
            for spring, own_cells in split_by_prefab(springs, picked, source):
                yield patch.facing(spring, own_cells, _sides_of(course[1:2] - source), 0.0)


def _courses_near(patch: Patch, tiles: Sequence[Prefab]) -> Iterator[Cells]:
    can_bend = any(tile.structure.is_a_bend for tile in tiles)
    rooms, _ = patch.style_map.rooms
    for room in rooms:
        if (course := _course(patch.level, room, tiles[0].chance, can_bend)) is not None:
            yield course


def _sides_of(steps: Cells) -> Cells:
    return (steps[:, None] == STEPS).all(axis=2).argmax(axis=1)


def _course(level: Level, room: Room, chance: float, can_bend: bool) -> Cells | None:
    """Its cells in order, between the wall that it comes out of and the one that it goes into. No way crosses it."""
    hashes = CellHash(level.seed, "brook", room.cells[:1])
    if hashes.choice[0] >= chance or min(room.bounds.shape) < NARROWEST or max(room.bounds.shape) > LONGEST:
        return None
    window = room.bounds.grown(1)
    is_wall, is_spare = level.window(window) == Tile.WALL, room.mask(window)
    doorsteps = (room.doorways[:, None] + STEPS).reshape(-1, 2)
    for cell in np.vstack([ways_through(room, level.goal), doorsteps, level.start, level.goal]).tolist():
        is_spare[window.at_cell(cell)] = False
    sides = (np.arange(4) + int(4 * hashes.rotation[0])) % 4
    courses = [course for side in sides.tolist() for course in _courses(room, side, can_bend)]
    for course in sorted(courses, key=len, reverse=True):
        rows, cols = (course - window[:2]).T
        if is_spare[rows[1:-1], cols[1:-1]].all() and is_wall[rows[[0, -1]], cols[[0, -1]]].all():
            return course
    return None


def _courses(room: Room, side: int, can_bend: bool) -> Iterator[Cells]:
    """Along a wall; and, with bends, a cell away from it at first, and then along it or into it."""
    out, along = STEPS[side], np.abs(STEPS[side][::-1])
    depths = room.cells @ out
    row = room.cells[depths == depths.max()]
    straight = row[0] + along * np.arange(-1, len(row) + 1)[:, None]
    if len(row) < NARROWEST:
        return
    yield straight
    for line in (straight, straight[::-1]) if can_bend else ():
        for bend in range(2, len(row)):
            yield np.vstack([line[: bend + 1] - out, line[bend:]])
            yield np.vstack([line[: bend + 1] - out, line[bend], line[bend] + out])
