"""Furnishes a room for its use. One that is too large to do between two frames is done in sections."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product
from math import ceil, sqrt

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.level.things import PICKUPS
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.clearings import clearings
from scene3d.placement.furnishing.fixtures import Fixtures
from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.furnisher import Furnisher, centred
from scene3d.placement.furnishing.outline import Outline, WallLayout
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import grown
from scene3d.placement.furnishing.uses import first_cell
from scene3d.placement.overrides import Overrides
from scene3d.themes.furniture.inventory import LAST_RESORT, Inventory
from scene3d.themes.furniture.rules import Use
from scene3d.themes.theme import Theme

LONGEST_SECTION = 9  # cells
USUAL_AREA = 25.0  # in squares of a person's height: the room that the counts in the rules are meant for
SMALLEST_AREA, LARGEST_AREA = 0.7, 5.0  # as multiples of that; counts are scaled within these limits
WELL_FILLED = 0.6  # of the walls' length
LIT_INDOORS, LIT_OUTDOORS = 5, 10  # cells per lamp
SPARSE = 0.08  # a room with less of its floor under furniture is topped up
CLEARING_CELLS, CLEARING_PERSONS = 0.62, 1.05  # bare floor that reaches so far each way gets another group
NUDGES = (0, 0), (0.2, 0.2), (-0.2, -0.2), (0.2, -0.2)  # cells
NARROWEST_ZONE = 2.7  # persons
VERGE = 0.12  # cells at the edge of a road on which things may stand


def sections(room: Room) -> Iterator[Region]:
    top, left, bottom, right = room.bounds
    for rows, cols in product(_cuts(top, bottom), _cuts(left, right)):
        yield Region(rows[0], cols[0], rows[1], cols[1])


def _cuts(first: int, end: int) -> list[tuple[int, int]]:
    count = ceil((end - first) / LONGEST_SECTION)
    return list(pairwise(first + (end - first) * number // count for number in range(count + 1)))


def furnish_section(
    level: Level, theme: Theme, inventory: Inventory, fixtures: Fixtures, room: Room, section: Region, use: str
) -> FurnitureArrays:
    window = section.grown(1)
    is_thing = level.things.table.within(window).where(lambda sort: sort.name not in PICKUPS).mask(window)
    is_thing |= level.links.up.mask(window) | level.links.wells.mask(window)
    inside = np.pad(room.mask(section), 1) & ~is_thing  # a thing may be solid, so no walkway leads over it
    if not inside.any():
        return FurnitureArrays.joined([])
    outline = Outline(level.window(window), inside, WallLayout.of(theme))
    plan = FloorPlan(outline, inventory, inventory.relief(fixtures.walls_in(window)))
    _note_fixtures(plan, fixtures, window)
    _keep_open(plan, level, theme, room, window)
    furnisher = Furnisher(plan, Rng(level.seed, "furniture", *first_cell(room), *section))
    if plan.roads:
        _furnish(furnisher, inventory.rules.passages["road"])
    _furnish_zones(furnisher, inventory.rules.uses[use])
    _furnish(furnisher, inventory.rules.uses[use])
    covered = sum(spot.item.width * spot.item.depth for spot in plan.spots if spot.y == 0)
    is_sparse = covered < SPARSE * inventory.amount * (len(outline.cells) - len(plan.roads))
    if is_sparse and use != LAST_RESORT and use not in inventory.rules.stated.get("uses", ()):
        _furnish(furnisher, inventory.rules.uses[LAST_RESORT])
    return FurnitureArrays.of(plan.spots, [outline.cell_at(spot.x, spot.z) for spot in plan.spots], window)


def _furnish_zones(furnisher: Furnisher, use: Use) -> None:
    """The first of its zones gets the part of the room with the most free wall."""
    inventory, whole = furnisher.inventory, furnisher.zone
    uses = [part for name in use.zones if inventory.can_serve(part := inventory.rules.uses[name])]
    zones = whole.split(len(uses), max(round(NARROWEST_ZONE * inventory.person), 2))
    for part, zone in zip(uses, sorted(zones, key=lambda zone: -zone.free_wall), strict=False):
        furnisher.enter(zone, part.symmetric)
        _arrange_all(furnisher, part.holds)
    furnisher.enter(whole, use.symmetric)


def _area(furnisher: Furnisher) -> float:
    """The zone's, as a multiple of the usual room's."""
    area = len(furnisher.zone.cells) / furnisher.inventory.person**2 / USUAL_AREA
    return min(max(area, SMALLEST_AREA), LARGEST_AREA)


def _arrange_all(furnisher: Furnisher, amounts: Mapping[str, float]) -> None:
    for name, amount in furnisher.inventory.available(amounts).items():
        arrange(furnisher, name, amount * furnisher.inventory.amount, _area(furnisher))


def _furnish(furnisher: Furnisher, use: Use) -> None:
    inventory, area = furnisher.inventory, _area(furnisher)
    wall_length = sum(face.length for face in furnisher.zone.faces)
    if inventory.is_outdoors:  # a lamp post needs ground, so it comes while there still is some
        _light(furnisher, 1)
    _arrange_all(furnisher, use.holds)
    lamps = len(furnisher.zone.cells) / (LIT_OUTDOORS if inventory.is_outdoors else LIT_INDOORS)
    _light(furnisher, max(round(lamps), 1))
    fills = {name: weight * inventory.amount * sqrt(area) for name, weight in inventory.available(use.fills).items()}
    _fill(furnisher, fills, lambda: furnisher.wall_filled >= WELL_FILLED * inventory.amount * wall_length)
    if floors := inventory.available(use.floors):
        _fill_clearings(furnisher, floors)
    _arrange_all(furnisher, use.last)


def _light(furnisher: Furnisher, lamps: int) -> None:
    for name in furnisher.inventory.available(dict.fromkeys(furnisher.inventory.rules.lighting, 1)):
        if len(furnisher.plan.lamps) < lamps:
            arrange(furnisher, name, lamps - len(furnisher.plan.lamps))


def _fill(furnisher: Furnisher, most: Mapping[str, float], is_done: Callable[[], bool]) -> None:
    """Add arrangements at random until `is_done`, up to `most` of each. One that does not fit is not tried again."""
    left = dict(most)
    while left and not is_done():
        name = furnisher.rng.weighted_choice(left)
        left[name] -= 1
        if not arrange(furnisher, name, 1) or left[name] <= 0:
            del left[name]


def _fill_clearings(furnisher: Furnisher, weights: Mapping[str, float]) -> None:
    """Put a group on each patch of bare floor. An arrangement becomes less likely each time that it is used."""
    inventory = furnisher.inventory
    radius = max(CLEARING_CELLS, CLEARING_PERSONS * inventory.person) / sqrt(inventory.amount)
    yaw = 90 * furnisher.rng.randint(0, 3)
    for x, z in clearings(furnisher.plan, radius):
        weights = {name: weight for name, weight in weights.items() if furnisher.still_allowed(name) > 0}
        if not weights:
            return
        name = furnisher.rng.weighted_choice(weights)
        arrangement = inventory.rules.arrangements[name]
        if (group := furnisher.group(arrangement)) is None or furnisher.blocks_the_view(group):
            continue
        poses = (centred(group, x + east, z + north, yaw + rotation) for east, north in NUDGES for rotation in (0, 90))
        if added := furnisher.place_first(arrangement, group, poses):
            furnisher.placed[name] += added
            weights[name] /= 3


def _note_fixtures(plan: FloorPlan, fixtures: Fixtures, window: Region) -> None:
    """Copy the fixtures that reach into the room to its plan, where z runs north from the window's corner."""
    margin = 1 - plan.outline.recess
    left, top, right, bottom, low, high = fixtures.boxes.T
    is_near = (right > window.left + margin) & (left < window.right - margin)
    is_near &= (bottom > window.top + margin) & (top < window.bottom - margin)
    west, east = left - window.left, right - window.left
    south, north = window.bottom - bottom, window.bottom - top
    boxes = np.stack([west, south, east, north, low, high], axis=1)
    middles = np.stack([west + east, south + north], axis=1) / 2
    plan.add_fixtures(list(map(tuple, boxes[is_near].round(5).tolist())))
    plan.lamps += map(tuple, middles[is_near & fixtures.is_lit].round(5).tolist())
    for row, col in fixtures.roads_in(window.grown(-1)):
        x, z = col - window.left, window.bottom - 1 - row
        plan.roads.append(grown((x, z, x + 1, z + 1), -VERGE))


def _keep_open(plan: FloorPlan, level: Level, theme: Theme, room: Room, window: Region) -> None:
    """Tell the plan of the ways out, and of the cells that get no furniture."""
    outline = plan.outline
    is_kept = Overrides(level, theme, window.grown(-1)).is_kept_clear
    for cell in level.start, level.goal:
        is_kept[Region.around(cell).clipped(window).within(window)] = True
    beyond = {(col - window.left, window.bottom - 1 - row) for row, col in room.doorways.tolist()}
    doorways = [way for way in outline.openings if (int(way.x - way.east / 2), int(way.z - way.north / 2)) in beyond]
    plan.keep_open(outline.openings, doorways, [(x, z) for x, z in outline.cells if is_kept[outline.rows - 1 - z, x]])
