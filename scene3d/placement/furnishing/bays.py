"""Parts a room that is large for its furniture into bays, with thin walls between them."""

from itertools import combinations
from math import dist

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.outline import Opening, WallFace
from scene3d.placement.furnishing.spots import Spot, bounds_of, middle_of, rectangle, rotated
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.item import Item

GAP = 0.8, 1.0  # cells of floor that stay free in the way from one bay to the next: across it, and along it

Edge = tuple[float, float, int]  # x and z of its middle, and the yaw of what has its back to it in the first bay


def partitioned(plan: FloorPlan, zones: list[Zone], partition: Item) -> list[Zone]:
    """The zones, with the walls that could be built between them. The way through each is nearest the room's middle."""
    middle = middle_of(bounds_of(zone.bounds for zone in zones))
    faces: dict[Zone, list[WallFace]] = {zone: [] for zone in zones}
    gaps: dict[Zone, list[Opening]] = {zone: [] for zone in zones}
    for first, second in combinations(zones, 2):
        edges = sorted(_edges_between(first, second), key=lambda edge: (round(dist(edge[:2], middle), 3), edge))
        if not edges:
            continue
        (x, z, yaw), *walled = edges
        plan.aisles.append(rectangle(x, z, *GAP, yaw))
        for zone, inwards in (first, yaw), (second, yaw + 180):
            east, north = rotated(0, -1, inwards)
            gaps[zone].append(Opening(x, z, round(east), round(north)))
        for stretch in _stretches(walled, (x, z)):
            if built := _built(plan, partition, stretch):
                faces[first].append(_face(built, yaw))
                faces[second].append(_face(built, yaw + 180))
    return [Zone(zone.cells, zone.faces + faces[zone], [*plan.doorways, *gaps[zone]]) for zone in zones]


def _edges_between(first: Zone, second: Zone) -> list[Edge]:
    others = set(second.cells)
    steps = {yaw: rotated(0, 1, yaw) for yaw in (0, 90, 180, 270)}
    return [
        (x + 0.5 + east / 2, z + 0.5 + north / 2, yaw)
        for x, z in first.cells
        for yaw, (east, north) in steps.items()
        if (x + east, z + north) in others
    ]


def _stretches(edges: list[Edge], gap: tuple[float, float]) -> list[list[Edge]]:
    """Those on each side of the gap, from the room's own wall inwards."""
    return [[edge for edge in reversed(edges) if (edge[:2] < gap) == is_before] for is_before in (True, False)]


def _built(plan: FloorPlan, partition: Item, edges: list[Edge]) -> list[Spot]:
    """As far as it gets. One that did not start at a wall would stand lost in the room."""
    built = []
    for x, z, yaw in edges:
        spot = Spot(partition, x, z, yaw)
        if not (plan.has_room_for_a_wall(spot) and plan.add([spot])):
            break
        built.append(spot)
    return built


def _face(wall: list[Spot], yaw: int) -> WallFace:
    x, z = middle_of(bounds_of(spot.box for spot in wall))
    east, north = rotated(-len(wall) / 2, -wall[0].item.depth / 2, yaw)
    return WallFace(x + east, z + north, len(wall), yaw % 360, True, True, is_partition=True)
