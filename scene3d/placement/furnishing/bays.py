"""Parts a room that is large for its furniture into bays, with thin walls between them."""

from itertools import combinations, groupby
from math import dist

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.outline import Opening, WallFace
from scene3d.placement.furnishing.spots import Spot, bounds_of, middle_of, rectangle, rotated
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.item import Item

GAP = 0.8, 1.0  # cells of floor that stay free in the way from one bay to the next: across it, and along it

Edge = tuple[float, float, int]  # x and z of its middle, and the yaw of what has its back to it in the first bay


def partitioned(plan: FloorPlan, zones: list[Zone], partition: Item) -> list[Zone]:
    """The zones, with the walls that could be built between them."""
    middle = middle_of(bounds_of(zone.bounds for zone in zones))
    faces: dict[Zone, list[WallFace]] = {zone: [] for zone in zones}
    gaps: dict[Zone, list[Opening]] = {zone: [] for zone in zones}
    for first, second in combinations(zones, 2):
        if not (line := [Spot(partition, *edge) for edge in _edges_between(first, second)]):
            continue
        # The way through is where no wall fits, as beside a door, or else nearest to the room's middle.
        gap = min(line, key=lambda spot: (plan.has_room_for_a_wall(spot), round(dist((spot.x, spot.z), middle), 3)))
        is_built = {spot: spot != gap and plan.has_room_for_a_wall(spot) and plan.add([spot]) for spot in line}
        plan.aisles.append(rectangle(gap.x, gap.z, *GAP, gap.yaw))
        walls = [list(stretch) for has_wall, stretch in groupby(line, is_built.get) if has_wall]
        for zone, yaw in (first, gap.yaw), (second, gap.yaw + 180):
            east, north = rotated(0, -1, yaw)
            gaps[zone].append(Opening(gap.x, gap.z, round(east), round(north)))
            faces[zone] += [_face(wall, yaw) for wall in walls]
    return [Zone(zone.cells, zone.faces + faces[zone], [*plan.doorways, *gaps[zone]]) for zone in zones]


def _edges_between(first: Zone, second: Zone) -> list[Edge]:
    others = set(second.cells)
    steps = {yaw: rotated(0, 1, yaw) for yaw in (0, 90, 180, 270)}
    return sorted(
        (x + 0.5 + east / 2, z + 0.5 + north / 2, yaw)
        for x, z in first.cells
        for yaw, (east, north) in steps.items()
        if (x + east, z + north) in others
    )


def _face(wall: list[Spot], yaw: int) -> WallFace:
    """That side of it to which a piece with this yaw has its back."""
    x, z = middle_of(bounds_of(spot.box for spot in wall))
    east, north = rotated(-len(wall) / 2, -wall[0].item.depth / 2, yaw)
    return WallFace(x + east, z + north, len(wall), yaw % 360, True, True, is_partition=True)
