"""Carpets and marked bays, which are put together from tiles to fit the group that stands on them."""

from collections.abc import Sequence
from itertools import product

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.spots import Rectangle, Spot, bounds_of, encloses, grown, in_line, moved
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.rules import Arrangement

AS_ONE = "rows", "run", "pairs", "ring"  # patterns whose groups share a mat
FEWEST_TILES = 2  # each way
PITCH = 0.999  # of a tile's width, so that no crack shows

# In cells.
FROM_THE_WALLS = 0.06
APRON = 1.1  # before a focus that faces no door; a longer carpet would lead nowhere
PAST_ANY_ROOM = 100.0

# By the steps to a tile's outer sides. Unturned, an edge has its border to the south, and a corner to the south-west.
YAWS = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270, (-1, -1): 0, (-1, 1): 90, (1, 1): 180, (1, -1): 270}


def lay_mats(plan: FloorPlan, zone: Zone, arrangement: Arrangement, spots: Sequence[Spot]) -> None:
    """Under these pieces, which were just placed. A runner leads from a door to one that faces it."""
    if not spots:
        return
    margin = arrangement.mat * plan.inventory.person
    floor = grown(zone.core, plan.outline.recess - plan.relief.most - FROM_THE_WALLS)
    if arrangement.at == "head":
        head = spots[0]
        lengths = [PAST_ANY_ROOM] if plan.faces_a_door(head.x, head.z, head.yaw) else []
        lengths += [APRON] if arrangement.focus else []
        if any(_lay(plan, _runner(head, margin, length), floor, spots) for length in lengths) or arrangement.focus:
            return
    for group in [spots] if arrangement.at in AS_ONE and not arrangement.back_to_back else _groups(plan, spots):
        if encloses(zone.core, covered := bounds_of(spot.box for spot in group)):
            _lay(plan, grown(covered, margin), floor, group)


def _groups(plan: FloorPlan, spots: Sequence[Spot]) -> list[list[Spot]]:
    mains = dict.fromkeys(plan.spots[spot] for spot in spots)
    return [[spot for spot in spots if plan.spots[spot] == main] for main in mains]


def _runner(head: Spot, half_width: float, length: float) -> Rectangle:
    front = -head.item.depth / 2
    return moved((-half_width, front - length, half_width, front), head.x, head.z, head.yaw)


def _places(low: float, high: float, first: float, last: float, pitch: float) -> list[float]:
    """On one axis: the middles of the tiles that best cover from `low` to `high`, within `first` and `last`."""
    low, high = max(low, first), min(high, last)
    count = min(max(round((high - low) / pitch), FEWEST_TILES), int((last - first) / pitch))
    half = count * pitch / 2
    middle = min(max((low + high) / 2, first + half), last - half)
    return [middle + place for place in in_line(pitch, count if low < high else 0)]


def _lay(plan: FloorPlan, area: Rectangle, floor: Rectangle, group: Sequence[Spot]) -> bool:
    tiles = plan.inventory.mat_tiles
    columns, rows = (
        _places(area[axis], area[axis + 2], floor[axis], floor[axis + 2], PITCH * tiles[0].width) for axis in (0, 1)
    )
    if min(len(columns), len(rows)) < FEWEST_TILES:
        return False
    spots = []
    for x, z in product(columns, rows):
        outwards = _outwards(x, columns), _outwards(z, rows)
        borders = abs(outwards[0]) + abs(outwards[1])
        spots.append(Spot(tiles[borders], x, z, YAWS.get(outwards, 0)))
    return plan.add_mat(spots, group)


def _outwards(place: float, line: list[float]) -> int:
    """The step that leaves a line of tiles from this place, or 0 between its ends."""
    if place == line[0]:
        return -1
    return 1 if place == line[-1] else 0
