"""Furnishes a room for its use. One that is too large to do between two frames is done a bay at a time."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product
from math import ceil, sqrt

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.level.things import PICKUPS
from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.clearings import clearings
from scene3d.placement.furnishing.fixtures import Fixtures
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.ground import Ground
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.plan import Plan
from scene3d.placement.furnishing.spots import grown
from scene3d.placement.furnishing.uses import first_cell
from scene3d.placement.wishes import Wishes
from scene3d.themes.furniture.rules import Use
from scene3d.themes.furniture.store import LAST_RESORT, Store
from scene3d.themes.theme import Theme

LONGEST_BAY = 9  # cells
USUAL_AREA = 25.0  # squares of a person's height: the room that a use's numbers are meant for
SMALLEST_AREA, LARGEST_AREA = 0.7, 5.0  # usual rooms; one beyond these gets no less, or no more
WELL_FILLED = 0.6  # of the walls' length
LIT_INDOORS, LIT_OUTDOORS = 5, 10  # cells to a lamp
SPARSE = 0.17  # of the floor, under furniture
CLEARING_CELLS, CLEARING_PERSONS = 0.62, 1.05  # bare floor that reaches so far each way gets another group
NUDGES = (0, 0), (0.2, 0.2), (-0.2, -0.2), (0.2, -0.2)  # cells
VERGE = 0.12  # cells at the edge of a road on which things may stand


def bays(room: Room) -> Iterator[Region]:
    top, left, bottom, right = room.bounds
    for rows, cols in product(_cuts(top, bottom), _cuts(left, right)):
        yield Region(rows[0], cols[0], rows[1], cols[1])


def _cuts(first: int, end: int) -> list[tuple[int, int]]:
    count = ceil((end - first) / LONGEST_BAY)
    return list(pairwise(first + (end - first) * number // count for number in range(count + 1)))


def furnish_bay(
    level: Level, theme: Theme, store: Store, fixtures: Fixtures, room: Room, bay: Region, use: str
) -> Furnished:
    window = bay.grown(1)
    is_thing = level.things.table.within(window).where(lambda sort: sort.name not in PICKUPS).mask(window)
    is_thing |= level.links.up.mask(window) | level.links.wells.mask(window)
    if not (inside := np.pad(room.mask(bay), 1) & ~is_thing).any():  # a thing may be solid, so no way leads over it
        return Furnished.joined([])
    ground = Ground(level.window(window), inside, theme)
    plan = Plan(ground, store, store.relief(fixtures.walls_in(window)))
    _note_fixtures(plan, fixtures, window)
    _keep_open(plan, level, theme, room, window)
    furnisher = Furnisher(plan, Chance(level.seed, "furniture", *first_cell(room), *bay))
    if plan.roads:
        _furnish(furnisher, store.rules.passages["road"])
    _furnish(furnisher, store.rules.uses[use])
    covered = sum(spot.item.size[0] * spot.item.size[2] for spot in plan.spots if spot.y == 0)
    is_sparse = covered < SPARSE * store.amount * (len(ground.cells) - len(plan.roads))
    if is_sparse and use != LAST_RESORT and use not in store.rules.stated.get("uses", ()):
        _furnish(furnisher, store.rules.uses[LAST_RESORT])
    return Furnished.of(plan.spots, [ground.cell_at(spot.x, spot.z) for spot in plan.spots], window)


def _furnish(room: Furnisher, use: Use) -> None:
    store, cells = room.store, len(room.ground.cells)
    area = min(max(cells / store.person**2 / USUAL_AREA, SMALLEST_AREA), LARGEST_AREA)
    wall_length = sum(face.length for face in room.ground.faces)

    _light(room, 1)  # while there is still room for it
    for name, amount in store.at_hand(use.holds).items():
        arrange(room, name, amount * store.amount, area)
    _light(room, round(cells / (LIT_OUTDOORS if store.is_outdoors else LIT_INDOORS)))
    fills = {name: weight * store.amount * sqrt(area) for name, weight in store.at_hand(use.fills).items()}
    _fill(room, fills, lambda: room.wall_filled >= WELL_FILLED * store.amount * wall_length)
    if floors := store.at_hand(use.floors):
        _fill_clearings(room, floors)
    for name, amount in store.at_hand(use.last).items():
        arrange(room, name, amount * store.amount, area)


def _light(room: Furnisher, lamps: int) -> None:
    for name in room.store.at_hand(dict.fromkeys(room.store.rules.lighting, 1)):
        if len(room.plan.lamps) < lamps:
            arrange(room, name, lamps - len(room.plan.lamps))


def _fill(room: Furnisher, most: Mapping[str, float], is_done: Callable[[], bool]) -> None:
    """At most so many of each, rounded up. One that finds no place is not drawn again."""
    left = dict(most)
    while left and not is_done():
        name = room.chance.by_weight(left)
        left[name] -= 1
        if not arrange(room, name, 1) or left[name] <= 0:
            del left[name]


def _fill_clearings(room: Furnisher, weights: Mapping[str, float]) -> None:
    """A second of a group is less likely than a first of another."""
    store, chance, left = room.store, room.chance, dict(weights)
    radius = max(CLEARING_CELLS, CLEARING_PERSONS * store.person) / sqrt(store.amount)
    arrangements, yaw = store.rules.arrangements, 90 * chance.whole(0, 3)
    for x, z in clearings(room.plan, radius):
        left = {name: weight for name, weight in left.items() if room.still_allowed(name) > 0}
        if left and (group := room.group(arrangement := arrangements[name := chance.by_weight(left)])):
            poses = (Pose(x + east, z + north, yaw + turn) for east, north in NUDGES for turn in (0, 90))
            stands = room.stand_first(arrangement, group, poses)
            room.stood[name] += stands
            left[name] /= 1 + 2 * stands


def _note_fixtures(plan: Plan, fixtures: Fixtures, window: Region) -> None:
    near, (left, top, right, bottom) = 1 - plan.ground.recess, fixtures.boxes[:, :4].T
    is_near = (right > window.left + near) & (left < window.right - near)
    is_near &= (bottom > window.top + near) & (top < window.bottom - near)
    boxes = fixtures.boxes[is_near][:, [0, 3, 2, 1, 4, 5]] * (1, -1, 1, -1, 1, 1)
    boxes[:, :4] += (-window.left, window.bottom) * 2
    plan.taken += map(tuple, boxes.round(5).tolist())
    plan.lamps += map(tuple, ((boxes[:, :2] + boxes[:, 2:4]) / 2)[fixtures.is_lit[is_near]].round(5).tolist())
    for row, col in fixtures.roads_in(window.grown(-1)):
        x, z = col - window.left, window.bottom - 1 - row
        plan.roads.append(grown((x, z, x + 1, z + 1), -VERGE))


def _keep_open(plan: Plan, level: Level, theme: Theme, room: Room, window: Region) -> None:
    ground, is_kept = plan.ground, Wishes(level, theme, window.grown(-1)).is_kept_clear
    for cell in level.start, level.goal:
        is_kept[Region.around(cell).clipped(window).within(window)] = True
    beyond = {(col - window.left, window.bottom - 1 - row) for row, col in room.doorways.tolist()}
    doorways = [way for way in ground.mouths if (int(way.x - way.east / 2), int(way.z - way.north / 2)) in beyond]
    plan.keep_open(ground.mouths, doorways, [(x, z) for x, z in ground.cells if is_kept[ground.rows - 1 - z, x]])
