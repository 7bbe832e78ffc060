"""Carpets and marked bays, which are put together from tiles to fit the group that stands on them."""

from collections.abc import Sequence
from itertools import product

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.spots import Rectangle, Spot, bounds_of, grown, in_line, middle_of, moved, rotated
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.rules import Arrangement

AS_ONE = "rows", "run", "pairs", "ring"  # patterns whose groups share a mat
FEWEST_TILES = 2  # each way
PITCH = 0.999  # of a tile's width, so that no crack shows
FROM_THE_WALLS, SHORTEST_RUNNER = 0.06, 2.4  # cells
# By the steps to a tile's outer sides. Unturned, an edge has its border to the south, and a corner to the south-west.
YAWS = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270, (-1, -1): 0, (-1, 1): 90, (1, 1): 180, (1, -1): 270}


def lay_mats(plan: FloorPlan, zone: Zone, arrangement: Arrangement, spots: Sequence[Spot]) -> None:
    """Under these pieces, which the arrangement has just placed. From one at the head, it runs down the room."""
    if not spots:
        return
    margin = arrangement.mat * plan.inventory.person
    floor = grown(zone.core, plan.outline.recess - plan.relief.most - FROM_THE_WALLS)
    if arrangement.at == "head":
        area = _within(_runner(spots[0], margin), floor)
        while _length(area, spots[0].yaw) >= SHORTEST_RUNNER and not _lay(plan, area):  # the goal may be in its way
            area = _shortened(area, spots[0])
        return
    for group in [spots] if arrangement.at in AS_ONE else _groups(plan, spots):
        _lay(plan, _within(grown(bounds_of(spot.box for spot in group), margin), floor))


def _groups(plan: FloorPlan, spots: Sequence[Spot]) -> list[list[Spot]]:
    mains = dict.fromkeys(plan.spots[spot] for spot in spots)
    return [[spot for spot in spots if plan.spots[spot] == main] for main in mains]


def _runner(head: Spot, half_width: float) -> Rectangle:
    """Straight ahead of it, to beyond any room."""
    return moved((-half_width, -100.0, half_width, head.item.depth / 2), head.x, head.z, head.yaw)


def _length(runner: Rectangle, yaw: int) -> float:
    return runner[2] - runner[0] if yaw % 180 else runner[3] - runner[1]


def _shortened(runner: Rectangle, head: Spot) -> Rectangle:
    """By a cell."""
    east, north = rotated(0, 1, head.yaw)
    return _within(runner, (runner[0] + east, runner[1] + north, runner[2] + east, runner[3] + north))


def _within(area: Rectangle, limits: Rectangle) -> Rectangle:
    return max(area[0], limits[0]), max(area[1], limits[1]), min(area[2], limits[2]), min(area[3], limits[3])


def _lay(plan: FloorPlan, area: Rectangle) -> bool:
    """As many whole tiles as the area holds."""
    tiles = plan.inventory.mat_tiles
    pitch, (x, z) = PITCH * tiles[0].width, middle_of(area)
    columns, rows = (in_line(pitch, int((area[axis + 2] - area[axis]) / pitch)) for axis in (0, 1))
    if min(len(columns), len(rows)) < FEWEST_TILES:
        return False
    spots = []
    for east, north in product(columns, rows):
        outwards = (east == columns[-1]) - (east == columns[0]), (north == rows[-1]) - (north == rows[0])
        spots.append(Spot(tiles[abs(outwards[0]) + abs(outwards[1])], x + east, z + north, YAWS.get(outwards, 0)))
    return plan.add_mat(spots)
