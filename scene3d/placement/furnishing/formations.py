"""The patterns that place several groups in order: in a run, in rows, in pairs."""

from dataclasses import replace
from itertools import chain, product
from math import dist
from statistics import median

from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.spots import TOUCH, rotated
from scene3d.themes.furniture.rules import Arrangement

# In cells.
RUN_STEP = 0.07  # that a run skips where a piece does not fit
AISLE = 0.45  # between rows, at least
BORDER = 0.15  # that rows leave of the room
NAVE = 1.0  # between a pair of pillars, at least
PAIR_SPACING = 2  # from one pair to the next, in a long room
JAMB = 0.1  # between a doorway and what stands beside it
BY_A_DOOR = 1.4  # from a doorway's middle to the end of its wall, at most

SHORTEST_RUN = 5  # pieces
SPREAD = 1.5  # how much farther apart rows may be, to fill the floor
TOO_MANY = 1.3  # times the count: the most places that rows have


def in_a_run(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Side by side along the two longest walls that meet, from their corner. Every other piece is one of `among`."""
    specials = [
        group for it in arrangement.among if (group := furnisher.group(replace(arrangement, main=it, variety=1)))
    ]
    placed: list[tuple[Group, Pose]] = []
    for number, (face, from_the_right) in enumerate(_walls_for_a_run(furnisher)):
        if number >= 2 and len(placed) >= SHORTEST_RUN:
            break
        done, wants_plain = furnisher.plan.relief.most, True
        while done < face.length and (len(placed) < count or specials):
            plains = filter(None, (furnisher.group(arrangement) for _ in range(arrangement.variety)))
            for group in chain([] if wants_plain else specials, plains):
                start = face.length - done - group.width if from_the_right else done
                pose = furnisher.against(group, face, start - group.extent[0])
                if done + group.width <= face.length and furnisher.place(arrangement, group, pose):
                    placed.append((group, pose))
                    wants_plain = group in specials and len(placed) + len(specials) <= count
                    specials = [other for other in specials if other is not group]
                    done += group.width + arrangement.spacing * furnisher.inventory.person
                    break
            else:
                done += RUN_STEP
    for group, pose in placed:  # only now, so that two runs can meet in a corner
        furnisher.keep_free(arrangement, group, pose)
    return len(placed)


def _walls_for_a_run(furnisher: Furnisher) -> list[tuple[WallFace, bool]]:
    """The best two first, each with whether the run starts at its right end. The others are in reserve."""
    faces = {face: face.length * furnisher.rng.uniform(0.8, 1) for face in furnisher.outline.faces}
    corners = [
        (left, right)
        for left, right in product(faces, repeat=2)
        if left.right_corner and dist(left.point(left.length, 0), right.point(0, 0)) < TOUCH
    ]
    best = max(corners, key=lambda pair: faces[pair[0]] + faces[pair[1]], default=())
    in_order = sorted(faces, key=lambda face: (face not in best, -faces[face]))
    return [(face, face in best[:1] or not (face in best or face.left_corner)) for face in in_order]


def in_rows(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Evenly over the floor, facing the door unless more of them fit across."""
    groups = list(filter(None, (furnisher.group(arrangement) for _ in range(2 * arrangement.variety - 1))))
    if not groups:
        return 0
    gap, to_the_door = arrangement.gap * furnisher.inventory.person, furnisher.yaw_to_the_door
    width = median(group.width for group in groups) + gap
    depth = median(group.depth for group in groups) + (max(gap, AISLE) if groups[0].spots[0].solid else gap)
    spreads = (SPREAD, 1) if gap else (1,)
    grids = [_grid(furnisher, width, depth, yaw + to_the_door, count, spread) for spread in spreads for yaw in (0, 90)]
    places = max(grids, key=lambda poses: sum(furnisher.plan.fits(groups[0].spots[0].moved(*it[:3])) for it in poses))
    placed = []
    for x, z, yaw, _, _ in places:
        for group in furnisher.rng.shuffled(groups)[:2]:
            east, north = rotated(0, (group.extent[1] + group.extent[3]) / 2, yaw)
            if furnisher.place(arrangement, group, pose := Pose(x - east, z - north, yaw)):
                placed.append((group, pose))
                break
    for group, pose in placed:
        furnisher.keep_free(arrangement, group, pose)
    return len(placed)


def _grid(furnisher: Furnisher, width: float, depth: float, yaw: int, count: int, spread: float) -> list[Pose]:
    left, front, right, back = furnisher.outline.bounds
    length, breadth = (back - front, right - left) if yaw % 180 else (right - left, back - front)
    columns, rows = max(int((length - BORDER) / width), 1), max(int((breadth - BORDER) / depth), 1)
    while columns * rows > TOO_MANY * count:
        if rows == 1 or (columns > 1 and columns * width / length > rows * depth / breadth):
            columns -= 1
        else:
            rows -= 1
    width, depth = min(length / columns, spread * width), min(breadth / rows, spread * depth)
    steps = (
        rotated((column - (columns - 1) / 2) * width, (row - (rows - 1) / 2) * depth, yaw)
        for row, column in product(range(rows), range(columns))
    )
    return [Pose((left + right) / 2 + east, (front + back) / 2 + north, yaw) for east, north in steps]


def _both(furnisher: Furnisher, arrangement: Arrangement, group: Group, poses: list[Pose]) -> bool:
    """Place both of a pair, or neither."""
    spots = [group.spots[0].moved(*pose[:3]) for pose in poses]
    fits = all(furnisher.plan.fits(spot, pose.face) for spot, pose in zip(spots, poses, strict=True))
    if not (fits and furnisher.plan.add(spots)):
        return False
    for pose in poses:
        furnisher.keep_free(arrangement, group, pose)
    return True


def in_pairs(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Down both sides of the room's long axis and facing it, on the lines between cells. One pair is no row."""
    left, front, right, back = furnisher.outline.bounds
    yaw = 0 if right - left >= back - front else 90
    length, breadth = round(max(right - left, back - front)), round(min(right - left, back - front))
    group, aside = furnisher.group(arrangement), breadth / 2 - max(breadth // 4, 1)
    if group is None or 2 * aside < NAVE or 2 * aside - group.depth < AISLE:
        return 0
    count, step = max(length // PAIR_SPACING, 2), PAIR_SPACING if length > 5 else max(length - 2, 1)
    pairs = []
    for along in (step * (number - (count - 1) / 2) for number in range(count)):
        places = ((rotated(along, side * aside, yaw), side) for side in (1, -1))
        poses = [Pose((left + right) / 2 + x, (front + back) / 2 + z, yaw + 90 - 90 * side) for (x, z), side in places]
        if all(furnisher.plan.fits(group.spots[0].moved(*pose[:3])) for pose in poses):
            pairs.append(poses)
    return 2 * sum(_both(furnisher, arrangement, group, poses) for poses in pairs) if len(pairs) > 1 else 0


def by_doorways(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """One on each side of a door."""
    placed = 0
    for door in furnisher.rng.shuffled(furnisher.plan.doorways):
        if placed >= count or (group := furnisher.group(arrangement)) is None:
            break
        poses = [
            furnisher.against(group, face, along)
            for face in furnisher.outline.faces
            if rotated(0, -1, face.yaw) == (door.east, door.north)
            for end, along in ((0.0, JAMB + group.width / 2), (face.length, face.length - JAMB - group.width / 2))
            if abs(face.point(end, 0)[0] - door.x) + abs(face.point(end, 0)[1] - door.z) < BY_A_DOOR
        ]
        placed += len(poses) == 2 and _both(furnisher, arrangement, group, poses)
    return placed
