"""The patterns that stand several groups in order: in a run, in rows, in pairs."""

from dataclasses import replace
from itertools import chain, product
from math import dist
from statistics import median

from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.ground import Face
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.spots import TOUCH, turned
from scene3d.themes.furniture.rules import Arrangement

# In cells.
RUN_STEP = 0.07  # that a run skips where a piece does not fit
AISLE = 0.45  # between rows, at least
BORDER = 0.15  # that rows leave of the room
NAVE = 1.0  # between a pair of pillars, at least
BAY = 2  # from one pair to the next, in a long room
JAMB = 0.1  # between a doorway and what stands beside it
BY_A_DOOR = 1.4  # from a doorway's middle to the end of its wall, at most

SHORTEST_RUN = 5  # pieces
SPREAD = 1.5  # how much farther apart rows may be, to fill the floor
TOO_MANY = 1.3  # times the count: the most places that rows have


def in_a_run(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Side by side along the two longest walls that meet, from their corner. Every other piece is one of `among`."""
    specials = [group for it in arrangement.among if (group := room.group(replace(arrangement, main=it, variety=1)))]
    stood: list[tuple[Group, Pose]] = []
    for number, (face, from_the_right) in enumerate(_walls_for_a_run(room)):
        if number >= 2 and len(stood) >= SHORTEST_RUN:
            break
        done, wants_plain = room.plan.relief.most, True
        while done < face.length and (len(stood) < count or specials):
            plains = filter(None, (room.group(arrangement) for _ in range(arrangement.variety)))
            for group in chain(specials * (not wants_plain), plains):
                start = face.length - done - group.width if from_the_right else done
                pose = room.against(group, face, start - group.extent[0])
                if done + group.width <= face.length and room.stand(arrangement, group, pose):
                    stood.append((group, pose))
                    wants_plain = group in specials and len(stood) + len(specials) <= count
                    specials = [other for other in specials if other is not group]
                    done += group.width + arrangement.spacing * room.store.person
                    break
            else:
                done += RUN_STEP
    for group, pose in stood:  # only now, so that two runs can meet in a corner
        room.keep_free(arrangement, group, pose)
    return len(stood)


def _walls_for_a_run(room: Furnisher) -> list[tuple[Face, bool]]:
    """Each with whether the run starts at its right end. The rest follow, for where doors break those two up."""
    faces = {face: face.length * room.chance.between(0.8, 1) for face in room.ground.faces}
    corners = [
        (left, right)
        for left, right in product(faces, repeat=2)
        if left.right_corner and dist(left.point(left.length, 0), right.point(0, 0)) < TOUCH
    ]
    best = max(corners, key=lambda pair: faces[pair[0]] + faces[pair[1]], default=())
    in_order = sorted(faces, key=lambda face: (face not in best, -faces[face]))
    return [(face, face in best[:1] or not (face in best or face.left_corner)) for face in in_order]


def in_rows(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Evenly over the floor, facing the door unless more of them fit across."""
    groups = list(filter(None, (room.group(arrangement) for _ in range(2 * arrangement.variety - 1))))
    if not groups:
        return 0
    gap, to_the_door = arrangement.gap * room.store.person, room.yaw_to_the_door
    width = median(group.width for group in groups) + gap
    depth = median(group.depth for group in groups) + max(gap, AISLE * bool(groups[0].spots[0].solid))
    spreads = (SPREAD, 1) if gap else (1,)
    lattices = [_lattice(room, width, depth, yaw + to_the_door, count, spread) for spread in spreads for yaw in (0, 90)]
    places = max(lattices, key=lambda poses: sum(room.plan.fits(groups[0].spots[0].moved(*it[:3])) for it in poses))
    stood = []
    for x, z, yaw, _, _ in places:
        for group in room.chance.shuffled(groups)[:2]:
            east, north = turned(0, (group.extent[1] + group.extent[3]) / 2, yaw)
            if room.stand(arrangement, group, pose := Pose(x - east, z - north, yaw)):
                stood.append((group, pose))
                break
    for group, pose in stood:
        room.keep_free(arrangement, group, pose)
    return len(stood)


def _lattice(room: Furnisher, width: float, depth: float, yaw: int, count: int, spread: float) -> list[Pose]:
    left, front, right, back = room.ground.bounds
    length, breadth = (back - front, right - left) if yaw % 180 else (right - left, back - front)
    columns, rows = max(int((length - BORDER) / width), 1), max(int((breadth - BORDER) / depth), 1)
    while columns * rows > TOO_MANY * count:
        is_too_long = rows == 1 or (columns > 1 and columns * width / length > rows * depth / breadth)
        columns, rows = columns - is_too_long, rows - (not is_too_long)
    width, depth = min(length / columns, spread * width), min(breadth / rows, spread * depth)
    steps = (
        turned((column - (columns - 1) / 2) * width, (row - (rows - 1) / 2) * depth, yaw)
        for row, column in product(range(rows), range(columns))
    )
    return [Pose((left + right) / 2 + east, (front + back) / 2 + north, yaw) for east, north in steps]


def _both(room: Furnisher, arrangement: Arrangement, group: Group, poses: list[Pose]) -> bool:
    """Both of a pair, or neither."""
    spots = [group.spots[0].moved(*pose[:3]) for pose in poses]
    fits = all(room.plan.fits(spot, pose.face) for spot, pose in zip(spots, poses, strict=True))
    if not (fits and room.plan.add(spots)):
        return False
    for pose in poses:
        room.keep_free(arrangement, group, pose)
    return True


def in_pairs(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Down both sides of the room's long axis and facing it, on the lines between cells. One pair is no row."""
    left, front, right, back = room.ground.bounds
    yaw = 0 if right - left >= back - front else 90
    length, breadth = round(max(right - left, back - front)), round(min(right - left, back - front))
    group, aside = room.group(arrangement), breadth / 2 - max(breadth // 4, 1)
    if group is None or 2 * aside < NAVE or 2 * aside - group.depth < AISLE:
        return 0
    count, step = max(length // BAY, 2), BAY if length > 5 else max(length - 2, 1)
    pairs = []
    for along in (step * (number - (count - 1) / 2) for number in range(count)):
        places = ((turned(along, side * aside, yaw), side) for side in (1, -1))
        poses = [Pose((left + right) / 2 + x, (front + back) / 2 + z, yaw + 90 - 90 * side) for (x, z), side in places]
        if all(room.plan.fits(group.spots[0].moved(*pose[:3])) for pose in poses):
            pairs.append(poses)
    return 2 * sum(_both(room, arrangement, group, poses) for poses in pairs) if len(pairs) > 1 else 0


def by_doorways(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """One on each side of a door."""
    stood = 0
    for door in room.chance.shuffled(room.plan.doorways):
        if stood >= count or (group := room.group(arrangement)) is None:
            break
        poses = [
            room.against(group, face, along)
            for face in room.ground.faces
            if turned(0, -1, face.yaw) == (door.east, door.north)
            for end, along in ((0.0, JAMB + group.width / 2), (face.length, face.length - JAMB - group.width / 2))
            if abs(face.point(end, 0)[0] - door.x) + abs(face.point(end, 0)[1] - door.z) < BY_A_DOOR
        ]
        stood += len(poses) == 2 and _both(room, arrangement, group, poses)
    return stood
