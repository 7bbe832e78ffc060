"""Parts a room that is large for its furniture into bays, with thin walls between them."""

from itertools import combinations
from math import dist, sqrt

from scene3d.placement.furnishing.closet_doors import hang_a_door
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
NARROWEST_BAY = 2
SLENDEREST = 2  # its length over its breadth: a longer bay would be a corridor
SECLUSION = 1.5  # what a bay with no doorway is worth, beside the evenness of a cut
CLOSET = 2  # each way
LEAST_BESIDE_A_CLOSET = 8


def bays_of(plan: FloorPlan, room: Zone, partition: Item, most: int, sizes: tuple[int, int]) -> list[Zone]:
    """The largest bay is cut in two for as long as it is too large, and a whole wall can be built across it."""
    bays, (fewest_cells, most_cells) = [room], sizes
    while len(bays) < most:
        largest = max(bays, key=lambda bay: len(bay.cells))
        if len(largest.cells) <= most_cells or not (parts := _cut_in_two(plan, largest, partition, fewest_cells)):
            break
        bays = [bay for bay in bays if bay is not largest] + parts
    return bays


def with_a_closet(plan: FloorPlan, room: Zone, partition: Item) -> list[Zone] | None:
    """What is left of the room, and a closet in a corner that has no door."""
    cuts = [(rest, closet) for rest, closet in room.corners(CLOSET) if len(rest.cells) >= LEAST_BESIDE_A_CLOSET]
    cuts = [(rest, closet) for rest, closet in cuts if not closet.ways_in and plan.may_be_covered(closet.cells)]
    for rest, closet in sorted(filter(_wall_in_view, cuts), key=_wall_in_view, reverse=True):
        if parts := _parted(plan, rest, closet, partition):
            hang_a_door(plan, parts[1].doorways[-1])
            return parts
    return None


def _wall_in_view(cut: tuple[Zone, Zone]) -> float:
    """The length of backdrop behind a closet. With none, a diorama would show it with no walls at all."""
    _, closet = cut
    return sum(face.length for face in closet.backdrop_faces)


def _cut_in_two(plan: FloorPlan, bay: Zone, partition: Item, fewest_cells: int) -> list[Zone] | None:
    """Along the best cut on which a wall can be built."""
    cuts = [cut for cut in bay.cuts(NARROWEST_BAY) if min(len(part.cells) for part in cut) >= fewest_cells]
    cuts = [cut for cut in cuts if max(map(_slenderness, cut)) <= SLENDEREST]
    for first, second in sorted(cuts, key=_awkwardness):
        is_a_stub = len(_edges_between(first, second)) < sqrt(fewest_cells)
        if not is_a_stub and (parts := _parted(plan, first, second, partition)):
            return parts
    return None


def _awkwardness(cut: tuple[Zone, Zone]) -> float:
    """Bays of one size are best, and square ones, and one that nobody has to walk through."""
    smaller, larger = sorted(len(bay.cells) for bay in cut)
    return larger / smaller + sum(map(_slenderness, cut)) - SECLUSION * any(not bay.ways_in for bay in cut)


def _slenderness(bay: Zone) -> float:
    left, front, right, back = bay.bounds
    return max(right - left, back - front) / min(right - left, back - front)


def _parted(plan: FloorPlan, first: Zone, second: Zone, partition: Item) -> list[Zone] | None:
    """Both, with walls between them and a way through, best at one end. None if there is no place for that."""
    edges = [Spot(partition, *edge) for edge in _edges_between(first, second)]
    for gap in dict.fromkeys([*edges[:1], *edges[-1:], *edges]):
        spots = [spot for spot in edges if spot is not gap]
        is_clear = all(plan.has_room_for_a_wall(it) and _leaves_no_slot(it, first, second) for it in spots)
        if spots and is_clear and not _meet_at_a_corner(spots) and plan.add(spots):
            plan.aisles.append(rectangle(gap.x, gap.z, *GAP, gap.yaw))
            walls = _in_lines(spots)
            return [_with_partitions(first, walls, gap, 0), _with_partitions(second, walls, gap, 180)]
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
    east, north = backward(wall.yaw)
    before, behind = (
        (int(wall.x + way * east), int(wall.z + way * north)) for way in (0.5 - NARROWEST_BAY, NARROWEST_BAY - 0.5)
    )
    return before in first.cells and behind in second.cells


def _distance(one: Spot, other: Spot) -> float:
    return dist((one.x, one.z), (other.x, other.z))


def _meet_at_a_corner(spots: list[Spot]) -> bool:
    """There they would cut into each other."""
    return any(_distance(one, other) < 1 for one, other in combinations(spots, 2))


def _in_lines(spots: list[Spot]) -> list[list[Spot]]:
    """Those that stand end to end. They must be in order from the south-west."""
    lines: list[list[Spot]] = []
    for spot in spots:
        joined = [line for line in lines if line[-1].yaw == spot.yaw and _distance(line[-1], spot) == 1]
        if joined:
            joined[0].append(spot)
        else:
            lines.append([spot])
    return lines


def _with_partitions(zone: Zone, walls: list[list[Spot]], gap: Spot, turn: int) -> Zone:
    """The zone, with these walls as further faces and the gap as a doorway. `turn` is 180 if it lies behind them."""
    faces = []
    for wall in walls:
        (x, z), yaw = middle_of(bounds_of(spot.box for spot in wall)), (wall[0].yaw + turn) % 360
        east, north = rotated(-len(wall) / 2, -wall[0].item.depth / 2, yaw)
        faces.append(WallFace(x + east, z + north, len(wall), yaw, True, True, is_partition=True))
    way_in = Opening(gap.x, gap.z, *map(round, forward(gap.yaw + turn)))
    return Zone(zone.cells, [*zone.faces, *faces], [*zone.doorways, way_in], zone.backdrop)
