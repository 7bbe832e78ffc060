"""Furnishes a room for its use. One that is too large to do between two frames is done a bay at a time."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.level.things import PICKUPS
from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.ground import Ground
from scene3d.placement.furnishing.obstacles import obstacles
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.plan import Plan
from scene3d.placement.furnishing.spots import grown
from scene3d.placement.furnishing.uses import first_cell
from scene3d.placement.instancer import place_fixed
from scene3d.placement.layout import Layout
from scene3d.placement.wishes import Wishes
from scene3d.themes.furniture.rules import Use
from scene3d.themes.furniture.store import Store
from scene3d.themes.theme import Theme

LONGEST_BAY = 10  # cells
USUAL_AREA = 30.0  # squares of a person's height: the room that a use's numbers are meant for
LARGEST_AREA = 5.0  # usual rooms; a larger one gets no more
WELL_FILLED = 0.55  # of the walls' length
LIT_BY_ONE = 7  # cells
MOST_MISSES = 4
VERGE = 0.15  # cells at the edge of a road on which things may stand


def bays(room: Room) -> Iterator[Region]:
    top, left, bottom, right = room.bounds
    for rows, cols in product(_cuts(top, bottom), _cuts(left, right)):
        yield Region(rows[0], cols[0], rows[1], cols[1])


def _cuts(first: int, end: int) -> list[tuple[int, int]]:
    count = -((first - end) // LONGEST_BAY)
    return list(pairwise(first + (end - first) * number // count for number in range(count + 1)))


def furnish_bay(level: Level, theme: Theme, store: Store, room: Room, bay: Region, use: Use) -> Furnished:
    window = bay.grown(1)
    if (plan := _empty_plan(level, theme, store, room, window)) is None:
        return Furnished.joined([])
    furnisher = Furnisher(plan, Chance(level.seed, "furniture", *first_cell(room), *bay))
    cells = len(plan.ground.cells)
    area = min(cells / store.person**2 / USUAL_AREA, LARGEST_AREA)
    wall_length = sum(face.length for face in plan.ground.faces)

    for name, amount in store.at_hand(use.holds).items():
        arrange(furnisher, name, amount * store.amount, area)
    _until(furnisher, store.rules.lighting, lambda: len(plan.lamps) >= max(1, round(cells / LIT_BY_ONE)))
    _until(furnisher, use.fills, lambda: furnisher.wall_filled >= WELL_FILLED * store.amount * wall_length)
    for name, amount in store.at_hand(use.last).items():
        arrange(furnisher, name, amount * store.amount, area)
    return Furnished.of(plan.spots, [plan.ground.cell_at(spot.x, spot.z) for spot in plan.spots], window)


def _until(furnisher: Furnisher, weights: Mapping[str, float], is_done: Callable[[], bool]) -> None:
    """Each arrangement that is drawn becomes less likely, and one that finds no place is not drawn again."""
    left, misses = furnisher.store.at_hand(weights), 0
    for _ in range(4 * len(furnisher.ground.cells) + len(left)):
        if not left or misses >= MOST_MISSES or is_done():
            return
        name = furnisher.chance.by_weight(left)
        left[name] /= 2
        if not arrange(furnisher, name, 1, area=0):
            del left[name]
            misses += 1


def _empty_plan(level: Level, theme: Theme, store: Store, room: Room, window: Region) -> Plan | None:
    """A thing may be solid, so its cell is no part of the room. That of a pickup is, but it stays free."""
    bay = window.grown(-1)
    is_kept = Wishes(level, theme, bay).is_kept_clear
    inside = np.pad(room.mask(bay), 1)
    inside &= ~level.things.table.within(window).where(lambda sort: sort.name not in PICKUPS).mask(window)
    if not inside.any():
        return None
    for cell in level.start, level.goal:
        is_kept[Region.around(cell).clipped(window).within(window)] = True
    ground = Ground(level.window(window), inside, theme.joint_width)
    fixed = place_fixed(level, theme, window.grown(1))
    plan = Plan(ground, store, store.relief(batch.prefab for batch in fixed if batch.prefab in store.plain_walls))

    boxes, is_lit = obstacles(fixed, store, Layout(level, theme))
    boxes = boxes[:, [0, 3, 2, 1, 4, 5]] * (1, -1, 1, -1, 1, 1) + (*(-window.left, window.bottom) * 2, 0, 0)
    margin = 1.001 - (1 - theme.joint_width) / 2 * bool(theme.joint_width)
    is_near = ((boxes[:, 2:4] > margin) & (boxes[:, :2] < np.array(window.shape[::-1]) - margin)).all(axis=1)
    plan.taken += map(tuple, boxes[is_near].round(5).tolist())
    plan.lamps += map(tuple, ((boxes[:, :2] + boxes[:, 2:4]) / 2)[is_near & is_lit].tolist())

    for row, col in (
        cell for batch in fixed if batch.role == "floor" and batch.prefab.arms for cell in batch.cells.tolist()
    ):
        x, z = col - window.left, window.bottom - 1 - row
        plan.aisles.append(grown((x, z, x + 1, z + 1), -VERGE))

    beyond = {(col - window.left, window.bottom - 1 - row) for row, col in room.doorways.tolist()}
    doorways = [m for m in ground.mouths if (int(m.x - m.east / 2), int(m.z - m.north / 2)) in beyond]
    plan.keep_open(ground.mouths, doorways, [(x, z) for x, z in ground.cells if is_kept[ground.rows - 1 - z, x]])
    return plan
