"""Parts a room that is large for its furniture into bays, with thin walls between them."""

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.outline import Opening, WallFace
from scene3d.placement.furnishing.spots import (
    QUARTER_YAWS,
    Spot,
    backward,
    bounds_of,
    forward,
    middle_of,
    rectangle,
    rotated,
)
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.item import Item

# In cells.
GAP = 0.8, 1.0  # of floor that stays free in the way from one bay to the next: across it, and along it
LARGEST_BAY, SMALLEST_BAY = 12, 6  # of floor
NARROWEST_BAY = 2
SLENDEREST = 2  # its length over its breadth: a longer bay would be a corridor
SHORTEST_WALL = 2  # a shorter one would be a stub


def bays_of(plan: FloorPlan, room: Zone, partition: Item, most: int) -> list[Zone]:
    """The largest bay is cut in two for as long as it is too large, and a whole wall can be built across it."""
    bays = [room]
    while len(bays) < most:
        largest = max(bays, key=lambda bay: len(bay.cells))
        if len(largest.cells) <= LARGEST_BAY or not (parts := _cut_in_two(plan, largest, partition)):
            break
        bays = [bay for bay in bays if bay is not largest] + parts
    return bays


def _cut_in_two(plan: FloorPlan, bay: Zone, partition: Item) -> list[Zone] | None:
    """Along the most even cut on which a wall can be built."""
    cuts = [cut for cut in bay.cuts(NARROWEST_BAY) if max(map(_slenderness, cut)) <= SLENDEREST]
    for first, second in sorted(cuts, key=_unevenness):
        if parts := _parted(plan, first, second, partition):
            return parts
    return None


def _unevenness(cut: tuple[Zone, Zone]) -> float:
    """Bays of one size are best, and square ones."""
    return abs(len(cut[0].cells) - len(cut[1].cells)) / SMALLEST_BAY + sum(map(_slenderness, cut))


def _slenderness(bay: Zone) -> float:
    left, front, right, back = bay.bounds
    return max(right - left, back - front) / min(right - left, back - front)


def _parted(plan: FloorPlan, first: Zone, second: Zone, partition: Item) -> list[Zone] | None:
    """Both, with a wall between them that has a way through, best at one end. None if there is no place for that."""
    line = [Spot(partition, *edge) for edge in _edges_between(first, second)]
    if min(len(first.cells), len(second.cells)) < SMALLEST_BAY or len(line) <= SHORTEST_WALL or not _is_unbroken(line):
        return None
    for place in 0, len(line) - 1, *range(1, len(line) - 1):
        gap, walls = line[place], [wall for wall in (line[:place], line[place + 1 :]) if wall]
        spots = [spot for spot in line if spot is not gap]
        is_clear = all(plan.has_room_for_a_wall(spot) and _leaves_no_slot(spot, first, second) for spot in spots)
        if is_clear and plan.add(spots):
            plan.aisles.append(rectangle(gap.x, gap.z, *GAP, gap.yaw))
            return [_with_partitions(first, walls, gap, gap.yaw), _with_partitions(second, walls, gap, gap.yaw + 180)]
    return None


def _edges_between(first: Zone, second: Zone) -> list[tuple[float, float, int]]:
    """x and z of each one's middle, and the yaw of what has its back to it in the first zone."""
    others = set(second.cells)
    steps = {yaw: backward(yaw) for yaw in QUARTER_YAWS}
    return sorted(
        (x + 0.5 + east / 2, z + 0.5 + north / 2, yaw)
        for x, z in first.cells
        for yaw, (east, north) in steps.items()
        if (x + east, z + north) in others
    )


def _leaves_no_slot(wall: Spot, first: Zone, second: Zone) -> bool:
    """Whether there is floor for a bay on both its sides. A wall through a nook leaves two slots of no use."""
    east, north = rotated(0, NARROWEST_BAY - 0.5, wall.yaw)
    behind, before = (int(wall.x + east), int(wall.z + north)), (int(wall.x - east), int(wall.z - north))
    return before in first.cells and behind in second.cells


def _is_unbroken(line: list[Spot]) -> bool:
    return line[-1].x - line[0].x + line[-1].z - line[0].z == len(line) - 1


def _with_partitions(zone: Zone, walls: list[list[Spot]], gap: Spot, yaw: int) -> Zone:
    """The zone, with these walls as further faces and the gap as a doorway. `yaw` is of what has its back to them."""
    faces = []
    for wall in walls:
        x, z = middle_of(bounds_of(spot.box for spot in wall))
        east, north = rotated(-len(wall) / 2, -wall[0].item.depth / 2, yaw)
        faces.append(WallFace(x + east, z + north, len(wall), yaw % 360, True, True, is_partition=True))
    way_in = Opening(gap.x, gap.z, *map(round, forward(yaw)))
    return Zone(zone.cells, [*zone.faces, *faces], [*zone.doorways, way_in], zone.backdrop)
