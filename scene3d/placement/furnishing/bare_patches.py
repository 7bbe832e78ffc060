"""Finds the wall and the floor that a room's own groups have left bare, and gives them further groups."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from scene3d.placement.furnishing import wall_space
from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.groups import centred
from scene3d.placement.furnishing.patterns import arrange
from scene3d.placement.furnishing.spots import HIGH_Y, LOW_Y, Rectangle, bounds_of, moved
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.rules import Use

# As shares of a person's height.
BARE_WALL = 1.4  # a longer stretch gets another group
WALL_PIECE = 0.6  # the depth and the height that such a stretch must have room for
BARE_FLOOR = 0.85  # floor that is bare so far each way gets one
STEP = 0.6  # floor that is farther from everything counts towards `bare_share`
LITTER = 0.2  # what is lower leaves the floor looking bare

# In cells.
LEAST_BARE_WALL, LEAST_BARE_FLOOR, LEAST_STEP = 0.8, 0.5, 0.45
OFFERS_APART = 0.6  # between two bare places that are tried
NUDGES = (0, 0), (0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)

LARGE_ROOM = 1.6  # times the usual area; a larger one may have more than the `most` of an arrangement
MOST_PATCHES = 10  # so that no room takes long
TRIES_PER_PATCH = 3  # arrangements
REUSE_WEIGHT = 1 / 3  # the share of its weight that an arrangement keeps each time it is used


def fill_bare_patches(furnisher: Furnisher, use: Use, area: float = 1.0) -> Iterator[None]:
    """`area` is the room's, as a multiple of the usual one. It yields wherever it can pause."""
    inventory = furnisher.inventory
    if floors := inventory.available(use.floors):
        yield from _fill_floor(furnisher, floors, max(area / LARGE_ROOM, 1))
    fills = inventory.available(use.fills)
    yield from _fill_walls(furnisher, {name: most * inventory.amount * sqrt(area) for name, most in fills.items()})


def _fill_walls(furnisher: Furnisher, most: Mapping[str, float]) -> Iterator[None]:
    """Add arrangements at random, up to `most` of each. One that does not fit is not tried again."""
    remaining, is_known_bare = dict(most), False
    while remaining and (is_known_bare or _has_bare_wall(furnisher)):
        name = furnisher.rng.weighted_choice(remaining)
        remaining[name] -= 1
        added = 0 if furnisher.has_plenty(name) else arrange(furnisher, name, 1)
        is_known_bare = not added
        if not added or remaining[name] <= 0:
            del remaining[name]
        yield


def _has_bare_wall(furnisher: Furnisher) -> bool:
    person, amount = furnisher.inventory.person, furnisher.inventory.amount
    length, size = max(BARE_WALL * person, LEAST_BARE_WALL) / amount, WALL_PIECE * person
    return any(wall_space.free_stretches(furnisher.plan, furnisher.zone.faces, length, size, size))


def _fill_floor(furnisher: Furnisher, weights: dict[str, float], rooms: float) -> Iterator[None]:
    """Put a group on each patch of bare floor, the largest first. Its limits are those of so many `rooms`."""
    inventory = furnisher.inventory
    radius = max(LEAST_BARE_FLOOR, BARE_FLOOR * inventory.person) / sqrt(inventory.amount)
    for x, z in islice(_bare_places(furnisher.plan, furnisher.zone, radius), round(MOST_PATCHES * inventory.amount)):
        untried = {name: weight for name, weight in weights.items() if furnisher.still_allowed(name, rooms) > 0}
        untried = {name: weight for name, weight in untried.items() if not furnisher.has_plenty(name)}
        if not untried:
            return
        for _ in range(min(TRIES_PER_PATCH, len(untried))):
            name = furnisher.rng.weighted_choice(untried)
            del untried[name]
            if _place_near(furnisher, name, x, z):
                weights[name] *= REUSE_WEIGHT
                break
        yield


def _place_near(furnisher: Furnisher, name: str, x: float, z: float) -> bool:
    """In line with the room's rows, if it has any."""
    arrangement = furnisher.inventory.rules.arrangements[name]
    if (group := furnisher.group(arrangement)) is None or furnisher.blocks_the_view(group):
        return False
    main = group.main
    yaws = furnisher.yaws_in_view if furnisher.row_yaw is None else [furnisher.row_yaw]
    if main.item.traits.faces_the_door:
        yaws = [furnisher.yaw_of_figures(group)]
    # A large group may fit only in the middle of a cell, where it leaves those of the next cells free.
    places = [*((x + east, z + north) for east, north in NUDGES), (int(x) + 0.5, int(z) + 0.5)]
    standing = bounds_of(spot.box for spot in group.spots if spot is main or not spot.item.is_rug)
    poses = (centred(group, *place, yaw) for place, yaw in product(places, yaws))
    if not main.item.is_rug:
        poses = (it for it in poses if furnisher.plan.is_clear(moved(standing, it.x, it.z, it.yaw), main.top))
    with furnisher.on_its_mat(arrangement):
        added = furnisher.place_first(arrangement, group, poses)
    furnisher.placed[name] += added
    return added > 0


def _bare_places(plan: FloorPlan, zone: Zone, radius: float) -> Iterator[tuple[float, float]]:
    """x, z of places with nothing within so many cells, the barest first. What is added meanwhile counts."""
    points = _lattice(zone.cells)
    clearance = _distances(points, np.array(plan.outline.walls + plan.roads))
    known = 0
    while True:
        clearance = np.minimum(clearance, _distances(points, np.array(_furnished_floor(plan, known))))
        known = len(plan.taken)
        best = int(clearance.round(4).argmax())
        if clearance[best] < radius:
            return
        x, z = points[best].tolist()
        yield x, z
        clearance[np.abs(points - (x, z)).max(axis=1) < OFFERS_APART] = 0


def bare_share(plan: FloorPlan) -> float:
    """The share of its floor that is more than a step from any wall, road, rug or piece."""
    points = _lattice(plan.outline.cells) + 0.125  # the middles of its squares
    clearance = _distances(points, np.array(plan.outline.walls + plan.roads + _furnished_floor(plan)))
    return float(np.mean(clearance.round(4) > max(LEAST_STEP, STEP * plan.inventory.person)))


def _lattice(cells: ArrayLike) -> np.ndarray:
    """x, z of four by four points in each cell, from its corner on."""
    corners = np.array(cells, float)
    return np.concatenate([corners + step for step in product((0, 0.25, 0.5, 0.75), repeat=2)])


def _furnished_floor(plan: FloorPlan, first: int = 0) -> list[Rectangle]:
    """Under the rugs, and under what stands there, from this number on in `taken`."""
    litter = LITTER * plan.inventory.person
    return [box[:4] for box in plan.taken[first:] if box[LOW_Y] <= 0 and box[HIGH_Y] > litter] + plan.rugs


def _distances(points: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """From each point to the nearest of these rectangles, along the axis on which it is farther."""
    (x, z), (left, front, right, back) = points.T, areas.reshape(-1, 4).T[..., None]
    aside, ahead = np.maximum(left - x, x - right), np.maximum(front - z, z - back)
    return np.maximum(aside, ahead).min(axis=0, initial=np.inf)
