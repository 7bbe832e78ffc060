"""The patterns that go by a room's roads: plots beside them, lanes on them, and their ends."""

from collections.abc import Iterator
from functools import partial
from math import dist

from scene3d.placement.furnishing.furnisher import MOST_DRAWS, Furnisher
from scene3d.placement.furnishing.groups import Group, Pose
from scene3d.placement.furnishing.spots import (
    QUARTER_YAWS,
    Rectangle,
    encloses,
    forward,
    rotated,
)
from scene3d.themes.furniture.rules import Arrangement

LANE_OFFSET = 0.22  # of a road's width, from its middle
NEAR_THE_EDGE = 0.45  # cells from a cell's middle, past any verge


def _is_on(roads: list[Rectangle], x: float, z: float) -> bool:
    return any(encloses(road, (x, z, x, z)) for road in roads)


def on_plots(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Each on a cell of its own, with its front to a road if one runs by. Between roads they stand side by side."""
    placed, roads, zone = 0, furnisher.plan.roads, furnisher.zone
    yaws = [(zone.lengthwise + turn) % 360 for turn in (*furnisher.rng.shuffled((0, 180)), 90, 270)]
    middles = [(x + 0.5, z + 0.5) for x, z in (zone.cells if roads else furnisher.rng.shuffled(zone.cells))]
    if arrangement.most == 1:  # a centrepiece
        middles.sort(key=lambda middle: dist(middle, zone.middle))
    elif arrangement.main[0][0].kind == "terrain":  # trees keep off the house fronts, where they can
        middles.sort(key=lambda middle: _is_before_the_backdrop(furnisher, *middle))
    for x, z in middles:
        if placed >= count:
            break
        if _is_on(roads, x, z):
            continue
        ahead = {yaw: forward(yaw) for yaw in (yaws if roads else furnisher.rng.shuffled(yaws))}
        to_a_road = [yaw for yaw, (east, north) in ahead.items() if _is_on(roads, x + east, z + north)]
        yaw = max(to_a_road or ahead, key=partial(furnisher.plan.faces_a_door, x, z))  # nobody comes upon a back
        groups = (furnisher.group(arrangement) for _ in range(min(arrangement.variety, MOST_DRAWS)))
        placed += any(furnisher.place(arrangement, group, Pose(x, z, yaw)) for group in groups if group)
    return placed


def _is_before_the_backdrop(furnisher: Furnisher, x: float, z: float) -> bool:
    return _is_on([face.strip(0, 1) for face in furnisher.zone.backdrop_faces], x, z)


def in_lanes(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """On the right of a straight piece of road, and facing along it."""
    roads, offset = furnisher.plan.roads, LANE_OFFSET * (1 - 2 * furnisher.inventory.verge)
    for x, z in ((x + 0.5, z + 0.5) for x, z in furnisher.rng.shuffled(furnisher.zone.cells)):
        for yaw in furnisher.rng.shuffled(QUARTER_YAWS):
            ahead, aside = rotated(NEAR_THE_EDGE, 0, yaw), rotated(0, offset, yaw)
            if all(_is_on(roads, x + way * ahead[0], z + way * ahead[1]) for way in (1, -1)):
                yield Pose(x + aside[0], z + aside[1], yaw)
                break


def at_a_roads_end(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """Just past it, and facing down it."""
    plan = furnisher.plan
    for x, z in ((x + 0.5, z + 0.5) for x, z in furnisher.zone.cells if _is_on(plan.roads, x + 0.5, z + 0.5)):
        ways = {yaw: forward(yaw) for yaw in QUARTER_YAWS}
        is_a_doorstep = any(dist((x, z), door[:2]) < 1 for door in plan.doorways)
        yaws = [yaw for yaw, (east, north) in ways.items() if _is_on(plan.roads, x + east, z + north)]
        if len(yaws) == 1 and not is_a_doorstep:
            east, north = ways[yaws[0]]
            for back in 0.5 - group.extent[1], 1.0:
                yield Pose(x - back * east, z - back * north, yaws[0])
