"""Furnishes a room for its use. One that is too large to do between two frames is done in sections."""

from collections.abc import Generator, Iterator
from itertools import pairwise, product
from math import ceil
from operator import itemgetter

import numpy as np

from scene3d.level import Level, Region
from scene3d.level.rooms import Room
from scene3d.placement.backdrop import backdrop_of
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.bare_patches import bare_share, fill_bare_patches
from scene3d.placement.furnishing.filling import arrange_all, furnish_for
from scene3d.placement.furnishing.fixtures import Fixtures
from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.flooring import flooring_of
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.outline import Outline, WallLayout
from scene3d.placement.furnishing.parts import furnish_bays, furnish_zones, partition_for
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import grown, square
from scene3d.placement.furnishing.uses import first_cell, standing_things
from scene3d.placement.heading import start_heading
from scene3d.placement.overrides import Overrides
from scene3d.placement.style_map import paved_way
from scene3d.themes.furniture.inventory import FRINGE, LAST_RESORT, Inventory
from scene3d.themes.theme import Theme

LONGEST_SECTION = 9  # cells
SPARSE = 0.08  # a room with less of its floor under furniture is topped up
BARE, MOST_TRIES = 0.09, 3  # a room whose `bare_share` is more is furnished anew, and the fullest try is kept
ODDS_AND_ENDS = "odds_and_ends"  # the use that fills what any other leaves bare


def sections(room: Room) -> Iterator[Region]:
    top, left, bottom, right = room.bounds
    for rows, cols in product(_cuts(top, bottom), _cuts(left, right)):
        yield Region(rows[0], cols[0], rows[1], cols[1])


def _cuts(first: int, end: int) -> list[tuple[int, int]]:
    count = ceil((end - first) / LONGEST_SECTION)
    return list(pairwise(first + (end - first) * number // count for number in range(count + 1)))


def furnish_section(
    level: Level, theme: Theme, inventory: Inventory, fixtures: Fixtures, room: Room, section: Region, use: str
) -> Generator[None, None, FurnitureArrays]:
    """It yields wherever it can pause, as a room takes longer than a frame has to spare."""
    window = section.grown(1)
    is_thing = standing_things(level, window)
    is_thing |= level.links.up.mask(window) | level.links.wells.mask(window)
    inside = np.pad(room.mask(section), 1) & ~is_thing  # a thing may be solid, so no walkway leads over it
    if not inside.any():
        return FurnitureArrays.joined([])
    outline = Outline(level.window(window), inside, WallLayout.of(theme))
    relief = inventory.relief(fixtures.walls_in(window))
    tries: list[tuple[float, FloorPlan]] = []
    for number in range(MOST_TRIES):
        plan = FloorPlan(outline, inventory, relief)
        _note_fixtures(plan, fixtures, window)
        _keep_open(plan, level, theme, room, window)
        plan.backdrop = backdrop_of(room)
        furnisher = Furnisher(plan, Rng(level.seed, "furniture" + " again" * number, *first_cell(room), *section))
        yield from _furnish_room(furnisher, level, theme, room, section, use)
        bare = bare_share(plan) if _is_built_in(inventory, use) else 0.0
        tries.append((bare, plan))
        if bare * min(inventory.amount, 1) ** 2 <= BARE:
            break
    _, plan = min(tries, key=itemgetter(0))
    return FurnitureArrays.of(plan.spots, [outline.cell_at(spot.x, spot.z) for spot in plan.spots], window)


def _is_built_in(inventory: Inventory, use: str) -> bool:
    """A theme's own use gets just what it asks for, however little that is."""
    return use not in inventory.rules.stated.get("uses", ())


def _furnish_room(
    furnisher: Furnisher, level: Level, theme: Theme, room: Room, section: Region, use: str
) -> Iterator[None]:
    plan, inventory, outline, window = furnisher.plan, furnisher.inventory, furnisher.outline, section.grown(1)
    uses = inventory.rules.uses
    yield
    if plan.roads:
        yield from furnish_for(furnisher, inventory.rules.passages["road"])
    if section.contains(goal := Region.around(level.goal)) and room.mask(goal).any():
        x, z = _on_the_plan(*level.goal, window)
        plan.keep_in_sight((x, z))
        furnisher.focus = square(x, z)
        yield from arrange_all(furnisher, inventory.rules.passages["goal"].holds)
    if uses[use].partitions and (partition := partition_for(level, theme, inventory, room)):
        yield from furnish_bays(furnisher, uses[use], partition, flooring_of(level, theme, room))
    else:
        yield from furnish_zones(furnisher, uses[use])
    yield from furnish_for(furnisher, uses[use])
    if _is_built_in(inventory, use):
        covered = sum(spot.item.width * spot.item.depth for spot in plan.spots if spot.y == 0)
        is_sparse = covered < SPARSE * inventory.amount * (len(outline.cells) - len(plan.roads))
        if is_sparse and use not in (LAST_RESORT, room.kind):
            yield from furnish_for(furnisher, uses[LAST_RESORT])
        furnisher.is_symmetric = False
        yield from fill_bare_patches(furnisher, uses[ODDS_AND_ENDS])
        yield from arrange_all(furnisher, uses[ODDS_AND_ENDS].last)


def _on_the_plan(row: int, col: int, window: Region) -> tuple[int, int]:
    """x and z, from the window's south-west corner."""
    return col - window.left, window.bottom - 1 - row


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
    for row, col in fixtures.rough_in(window):
        plan.uncarpeted.append(square(*_on_the_plan(row, col, window)))
    roads = {_on_the_plan(row, col, window) for row, col in fixtures.roads_in(window.grown(-1))}
    for x, z in sorted(roads):
        beside = (x - 1, z), (x, z - 1), (x + 1, z), (x, z + 1)
        to_west, to_south, to_east, to_north = (0 if cell in roads else plan.inventory.verge for cell in beside)
        plan.roads.append((x + to_west, z + to_south, x + 1 - to_east, z + 1 - to_north))


def _keep_open(plan: FloorPlan, level: Level, theme: Theme, room: Room, window: Region) -> None:
    """Tell the plan of the ways out, and of the cells that get no furniture."""
    outline = plan.outline
    is_kept = Overrides(level, theme, window.grown(-1)).is_kept_clear
    is_pickup = level.things.table.mask(window)  # the cells of other things are not in the outline
    is_kept &= ~is_pickup | level.cleared.mask(window)
    for cell in level.start, level.goal:
        is_kept[window.at_cell(cell)] = True
    doorway_cells = {_on_the_plan(row, col, window) for row, col in room.doorways.tolist()}
    doorways = [way for way in outline.openings if way.cell_outside in doorway_cells]
    if room.mask(Region.around(level.start)).any():
        plan.keep_clear_ahead(_on_the_plan(*level.start, window), start_heading(level))
    if flooring_of(level, theme, room) == "grass":
        way = (square(*_on_the_plan(row, col, window)) for row, col in paved_way(theme, room).tolist())
        plan.aisles += [grown(cell, -FRINGE) for cell in way]
    plan.add_pickups((x, z) for x, z in outline.cells if is_pickup[outline.rows - 1 - z, x])
    plan.keep_open(outline.openings, doorways, [(x, z) for x, z in outline.cells if is_kept[outline.rows - 1 - z, x]])
