"""The patterns that place several groups in order: in rows, in pairs, in a ring."""

from collections.abc import Sequence
from itertools import cycle, product
from math import dist

from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.groups import Group, Pose, centred
from scene3d.placement.furnishing.spots import (
    Rectangle,
    bounds_of,
    forward,
    grown,
    in_line,
    middle_of,
    overlaps,
    rectangle,
    rotated,
    spanning,
)
from scene3d.themes.furniture.rules import Arrangement

# In cells.
AISLE = 0.45  # between rows, at least
BORDER = 0.15  # that rows leave of the room
SHIFT = 0.6  # by which rows may draw back from one side
NAVE = 1.3  # between a pair of pillars that stand free, at least
NAVE_SIDES = 0.75, 1.0  # from the axis, in a room that is not wide
SHORTEST_NAVE = 3
PAIR_SPACING = 2  # from one pair to the next, in a long room; otherwise 1
LONG_ROOM = 7
OFF_A_DOOR = 0.7  # from a doorway's middle to the side of the nearest of them, at least
OFF_THE_HEAD = 0.45  # from the group at the head of a room to the middle of the nearest of them
JAMB = 0.1  # between a doorway and what stands beside it
BY_A_DOOR = 1.4  # from a doorway's middle to the end of its wall, at most

LONGEST_ROW = 30
SPREAD = 1.5  # how much farther apart rows may be, to fill the floor
TOO_MANY = 1.3  # times the count: the most places that rows have

# Steps east and north from a centrepiece, opposite ones together.
FACING_THE_SIDES = (0, 1), (0, -1), (1, 0), (-1, 0)
AT_THE_CORNERS = (1, 1), (-1, -1), (-1, 1), (1, -1)
INWARD_YAWS = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}  # from each side

Size = tuple[float, float]  # width and depth


def in_rows(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Evenly over the floor, facing the door unless more of them fit across."""
    groups = furnisher.groups(arrangement)
    if not groups:
        return 0
    places = _best_grid(furnisher, arrangement, groups, count)
    placed, in_turn = [], cycle(furnisher.rng.shuffled(groups))
    for _ in range(2):  # a group may block a cell's middle only once that cell has furniture, so it gets a second try
        refused = []
        for place in places:
            group = next(in_turn)
            pose = centred(group, place.x, place.z, place.yaw)
            if furnisher.place(arrangement, group, pose):
                placed.append((group, pose))
            else:
                refused.append(place)
        places = refused
    for group, pose in placed:
        furnisher.row_yaw = pose.yaw
        furnisher.keep_free(arrangement, group, pose, share=0.5)  # the next row has the other half
    return len(placed)


def _best_grid(furnisher: Furnisher, arrangement: Arrangement, groups: list[Group], count: int) -> list[Pose]:
    """The clear places of the grid that has most of them. Of equally good ones, the first is the most regular."""
    person, main = furnisher.inventory.person, groups[0].main
    width, depth = max(group.width for group in groups), max(group.depth for group in groups)
    gap = arrangement.gap * person
    between = arrangement.spacing * person if arrangement.spacing and not arrangement.around else gap
    solids = [solid for spot in groups[0].spots if (solid := spot.solid)]
    pitch_with_an_aisle = 0.0
    if solids:
        _, front, _, back = bounds_of(solids)
        pitch_with_an_aisle = back - front + AISLE
    pitch = width + between, max(depth + gap, pitch_with_an_aisle)

    best: list[Pose] = []
    yaws = furnisher.yaws_in_view
    if main.item.traits.faces_the_door:
        yaws = yaws[:1]
    elif furnisher.row_yaw is not None:
        yaws = [furnisher.row_yaw]
    for area, yaw, spread in product(_areas_for_rows(furnisher), yaws, (SPREAD, 1) if gap else (1,)):
        grid = _grid(area, pitch, (width, depth), yaw, count, spread)
        if len(grid) > len(best):
            areas = (rectangle(x, z, width, depth, yaw) for x, z, yaw, _, _ in grid)
            clear = [pose for pose, it in zip(grid, areas, strict=True) if furnisher.plan.is_clear(it, main.top)]
            best = max(best, clear, key=len)
        if len(best) >= count:
            break
    return best


def _areas_for_rows(furnisher: Furnisher) -> list[Rectangle]:
    """The zone, and the zone with each side drawn in, for when a door, a road or furniture is in the way."""
    left, front, right, back = whole = furnisher.zone.bounds
    return [
        whole,
        grown(whole, -SHIFT / 2),
        (left + SHIFT, front, right, back),
        (left, front + SHIFT, right, back),
        (left, front, right - SHIFT, back),
        (left, front, right, back - SHIFT),
    ]


def _grid(area: Rectangle, pitch: Size, size: Size, yaw: int, count: int, spread: float) -> list[Pose]:
    """Centred in the area. The pitch may grow by `spread` to fill it."""
    left, front, right, back = area
    length, breadth = (back - front, right - left) if yaw % 180 else (right - left, back - front)
    width, depth = pitch
    columns = min(max(int((length - BORDER - size[0]) / width) + 1, 1), LONGEST_ROW)
    rows = min(max(int((breadth - BORDER - size[1]) / depth) + 1, 1), LONGEST_ROW)
    while columns * rows > TOO_MANY * count:
        if rows == 1 or (columns > 1 and columns * width / length > rows * depth / breadth):
            columns -= 1
        else:
            rows -= 1
    width = max(min(length / columns, spread * width), width)
    depth = max(min(breadth / rows, spread * depth), depth)
    x, z = middle_of(area)
    steps = (rotated(across, along, yaw) for along, across in product(in_line(depth, rows), in_line(width, columns)))
    return [Pose(x + east, z + north, yaw % 360) for east, north in steps]


def in_a_ring(steps: Sequence[tuple[int, int]], furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Round the centrepiece, if there is one, and facing it. Its sides as seen from the door come first."""
    if furnisher.focus is None:
        return 0
    to_the_door = forward(furnisher.yaw_to_the_door)
    placed: list[tuple[Group, Pose]] = []
    for east, north in sorted(steps, key=lambda step: abs(step[0] * to_the_door[0] + step[1] * to_the_door[1])):
        if len(placed) >= count or (group := furnisher.group(arrangement)) is None:
            break
        area = grown(furnisher.focus, arrangement.spacing * furnisher.inventory.person)
        pose, opposite = (_facing_inwards(group, area, way * east, way * north) for way in (1, -1))
        is_a_lone_statue = group.main.item.kind == "statue" and not placed and not _fits(furnisher, group, opposite)
        if not is_a_lone_statue and furnisher.place(arrangement, group, pose):
            placed.append((group, pose))
    for group, pose in placed:
        furnisher.keep_free(arrangement, group, pose)
    return len(placed)


def _facing_inwards(group: Group, area: Rectangle, east: int, north: int) -> Pose:
    """Just outside the area, a step from its middle."""
    (left, front, right, back), (x, z) = area, middle_of(area)
    yaw = INWARD_YAWS[(0, north) if north else (east, 0)]  # from a corner, it faces north or south
    half_x, half_z = rectangle(0, 0, group.width, group.depth, yaw)[2:]
    return centred(group, x + east * ((right - left) / 2 + half_x), z + north * ((back - front) / 2 + half_z), yaw)


def _fits(furnisher: Furnisher, group: Group, pose: Pose) -> bool:
    return furnisher.plan.fits(group.main.moved(pose.x, pose.z, pose.yaw), pose.face)


def _place_pairs(furnisher: Furnisher, arrangement: Arrangement, group: Group, pairs: list[list[Pose]]) -> int:
    """They fill the room's length, whatever the count, unless `most` allows fewer. Those in the middle come first."""
    allowed = max(arrangement.most // 2, 1)
    first = max(len(pairs) - allowed, 0) // 2
    return 2 * sum(furnisher.place_pair(arrangement, group, poses) for poses in pairs[first : first + allowed])


def in_pairs(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Down both sides of the room's axis and facing it. A lone pair would frame nothing, unless the room has a head."""
    yaw = furnisher.zone.axis if furnisher.is_symmetric else furnisher.zone.lengthwise
    length, breadth = _length_and_breadth(furnisher, yaw)
    if (group := furnisher.group(arrangement)) is None or length < SHORTEST_NAVE:
        return 0
    step = PAIR_SPACING if length > LONG_ROOM else 1
    on_lines, in_cells = in_line(step, (length - 1) // step), in_line(step, length // step)
    ways = product(_nave_sides(breadth, group), (on_lines, in_cells))
    pairs = max((_fitting_pairs(furnisher, group, places, aside, yaw) for aside, places in ways), key=len, default=[])
    if len(pairs) < (1 if furnisher.head else 2):
        return 0
    placed = _place_pairs(furnisher, arrangement, group, pairs)
    if placed:  # the nave stays free
        furnisher.plan.aisles.append(grown(spanning(*((pose.x, pose.z) for pair in pairs for pose in pair)), BORDER))
    return placed


def _nave_sides(breadth: int, group: Group) -> list[float]:
    """The distances from the axis that are worth a try, the best first. A wide room needs a wide nave."""
    widest = breadth / 2 - max(breadth // 4, 1)
    narrowest = max(widest - 1, NAVE / 2, (AISLE + group.depth) / 2)
    return [aside for aside in (*NAVE_SIDES, widest) if aside >= narrowest]


def along_the_sides(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """In pairs against the long walls: at every other cell or, if more fit there, on the lines between cells."""
    yaw = furnisher.zone.lengthwise
    length, breadth = _length_and_breadth(furnisher, yaw)
    if (group := furnisher.group(arrangement)) is None:
        return 0
    aside = breadth / 2 + furnisher.outline.recess - furnisher.plan.relief.most - group.depth / 2
    if aside < group.depth / 2:  # the two would overlap
        return 0
    middles, lines = in_line(1, length - 2), in_line(1, length - 1)  # a corner may have a pillar of its own
    rows = (places[first::PAIR_SPACING] for places in (lines, middles) for first in range(PAIR_SPACING))
    pairs = max((_fitting_pairs(furnisher, group, places, aside, yaw) for places in rows), key=len)
    return _place_pairs(furnisher, arrangement, group, pairs)


def _length_and_breadth(furnisher: Furnisher, yaw: int) -> tuple[int, int]:
    left, front, right, back = furnisher.zone.core
    width, depth = round(right - left), round(back - front)
    return (depth, width) if yaw else (width, depth)


def _fitting_pairs(
    furnisher: Furnisher, group: Group, distances: list[float], aside: float, yaw: int
) -> list[list[Pose]]:
    """At these distances along an axis from the room's middle, and so far to each side of it."""
    x, z = furnisher.zone.middle
    pairs = []
    for along in distances:
        places = (rotated(along, aside, yaw), yaw), (rotated(along, -aside, yaw), yaw + 180)
        poses = [Pose(x + east, z + north, facing) for (east, north), facing in places]
        if all(_has_elbow_room(furnisher, group, pose) and _fits(furnisher, group, pose) for pose in poses):
            pairs.append(poses)
    return pairs


def _has_elbow_room(furnisher: Furnisher, group: Group, pose: Pose) -> bool:
    """Whether it keeps its distance from the doorways, and from the group at the head of the room."""
    place = pose.x, pose.z
    if furnisher.head and overlaps(spanning(place), [grown(furnisher.head, OFF_THE_HEAD)]):
        return False
    return all(dist(place, (door.x, door.z)) >= OFF_A_DOOR + group.width / 2 for door in furnisher.plan.doorways)


def by_doorways(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """One on each side of a door. Each pair counts as one."""
    placed = 0
    for door in furnisher.rng.shuffled(furnisher.plan.doorways):
        if placed >= count or (group := furnisher.group(arrangement)) is None:
            break
        poses = [
            furnisher.against(group, face, along)
            for face in furnisher.zone.faces
            if forward(face.yaw) == (door.east, door.north)
            for end, along in ((0.0, JAMB + group.width / 2), (face.length, face.length - JAMB - group.width / 2))
            if abs(face.point(end, 0)[0] - door.x) + abs(face.point(end, 0)[1] - door.z) < BY_A_DOOR
        ]
        if len(poses) == 2 and furnisher.place_pair(arrangement, group, poses):
            placed += 1
    return placed
