"""The ways in which groups are put in a room. Each pattern stands up to `count` of them, and says how many it did."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice, product
from math import sqrt

from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.ground import Face
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.spots import Spot, turned
from scene3d.placement.furnishing.walkways import GIRTH
from scene3d.themes.furniture.rules import Arrangement

TRIES = 12  # places for one group
MOST_FAILURES = 2
DEEPEST_HUNG = 0.16  # cells, for what hangs with nothing under it
RUN_STEP = 0.125  # cells that a run skips where a piece does not fit
EDGE = 0.7  # cells from a wall, within which what grows wild stands
NAVE = 1.0  # cells: the least between a pair of pillars

Pattern = Callable[[Furnisher, Arrangement, int], int]
Poses = Callable[[Furnisher, Group], Iterator[Pose]]


def _each(poses: Poses, room: Furnisher, arrangement: Arrangement, count: int) -> int:
    stood = failures = 0
    while stood < count and failures < MOST_FAILURES and (group := room.group(arrangement)):
        if room.stand_first(arrangement, group, islice(poses(room, group), TRIES)):
            stood += 1
        else:
            failures += 1
            if not stood:
                room.palette.forget(arrangement.main, arrangement.variety)
    return stood


def _span(room: Furnisher, group: Group, face: Face) -> tuple[float, float]:
    """The first and the last place on a face for a group's main piece."""
    side = room.plan.relief.most
    return side * face.left_corner - group.extent[0], face.length - side * face.right_corner - group.extent[2]


def _along_walls(room: Furnisher, group: Group) -> Iterator[Pose]:
    faces = {face: face.length for face in room.ground.faces if face.length >= group.spots[0].item.size[0]}
    while faces:
        face = room.chance.by_weight(faces)
        first, last = _span(room, group, face)
        yield room.against(group, face, room.chance.between(first, last) if first < last else face.length / 2)


def _at_the_head(room: Furnisher, group: Group) -> Iterator[Pose]:
    """In the middle of the wall that is farthest from the doors."""

    def remoteness(face: Face) -> float:
        x, z = face.point(face.length / 2, 0)
        nearest = min((abs(x - door.x) + abs(z - door.z) for door in room.plan.doorways), default=0)
        return nearest + face.length

    for face in sorted(room.ground.faces, key=remoteness, reverse=True)[:4]:
        if face.length >= group.width:
            yield room.against(group, face, face.length / 2)
    yield from _along_walls(room, group)


def _in_corners(room: Furnisher, group: Group) -> Iterator[Pose]:
    ends = [(face, end) for face in room.ground.faces for end in (0, 1) if (face.left_corner, face.right_corner)[end]]
    for face, end in room.chance.shuffled(ends)[: TRIES // 2]:  # a pillar may stand in the corner itself
        yield room.against(
            group, face, _span(room, group, face)[end] + (1 - 2 * end) * room.chance.one_of((0, 0, 0.15))
        )
    yield from _along_walls(room, group)


def _in_the_middle(room: Furnisher, group: Group) -> Iterator[Pose]:
    left, front, right, back = room.ground.bounds
    yaw = 0 if right - left >= back - front else 90
    yaw += room.chance.one_of((0, 180)) if len(room.ground.cells) > 1 else 0
    east, north = turned((group.extent[0] + group.extent[2]) / 2, (group.extent[1] + group.extent[3]) / 2, yaw)
    for stray in 0, 0.15, 0.25, 0.35, 0.45, *[0.6, 0.7, 0.8] * 3:
        x, z = (
            (low + high) / 2 + stray * room.chance.between(-0.5, 0.5) * (high - low)
            for low, high in ((left, right), (front, back))
        )
        yield Pose(x - east, z - north, yaw)


def _at_the_edges(room: Furnisher, group: Group) -> Iterator[Pose]:
    faces = {face: face.length for face in room.ground.faces}
    while faces:
        face = room.chance.by_weight(faces)
        out = room.plan.relief.most + group.extent[3] + EDGE * room.chance.share() * room.chance.share()
        yield Pose(*face.point(room.chance.between(0, face.length), out), face.yaw)
    yield from _anywhere(room, group)


def _anywhere(room: Furnisher, group: Group) -> Iterator[Pose]:
    while True:
        x, z = room.chance.one_of(room.ground.cells)
        yield Pose(x + room.chance.share(), z + room.chance.share(), 90 * room.chance.whole(0, 3))


def _run(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Side by side from a corner, along the longest walls."""
    faces = sorted(room.ground.faces, key=lambda face: face.length * room.chance.between(0.7, 1), reverse=True)
    stood: list[tuple[Group, Pose]] = []
    for face in faces:
        way = 1 if face.left_corner or not face.right_corner else -1
        done, group = room.plan.relief.most, room.group(arrangement)
        while group and len(stood) < count and done + group.width <= face.length:
            along = done - group.extent[0] if way > 0 else face.length - done - group.extent[2]
            if room.stand(arrangement, group, pose := room.against(group, face, along)):
                stood.append((group, pose))
                done, group = done + group.width, room.group(arrangement)
            else:
                done += RUN_STEP
                group = room.group(arrangement) if room.chance.share() < 0.3 else group
    for group, pose in stood:  # only now, so that two runs can meet in a corner
        room.keep_free(arrangement, group, pose)
    return len(stood)


def _rows(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Evenly over the floor, with a walk all round."""
    if (first := room.group(arrangement)) is None:
        return 0
    left, front, right, back = room.ground.bounds
    yaw = (0 if right - left >= back - front else 90) + room.chance.one_of((0, 180))
    length, breadth = max(right - left, back - front), min(right - left, back - front)
    gap = arrangement.gap * room.store.person
    width, depth = first.width + gap, first.depth + max(gap, 2.6 * GIRTH)
    columns, rows = max(int((length - 2 * GIRTH) / width), 1), max(int((breadth - 2 * GIRTH) / depth), 1)
    while columns * rows > max(count, 1) * 1.3:
        columns, rows = (
            (columns - 1, rows)
            if (columns * width > rows * depth * length / breadth and columns > 1) or rows == 1
            else (columns, rows - 1)
        )
    width, depth = min(length / columns, 1.35 * width), min(breadth / rows, 1.35 * depth)
    stood = []
    for row, column in product(range(rows), range(columns)):
        group = room.group(arrangement) or first
        middle = (group.extent[1] + group.extent[3]) / 2
        east, north = turned((column - (columns - 1) / 2) * width, (row - (rows - 1) / 2) * depth - middle, yaw)
        if room.stand(arrangement, group, pose := Pose((left + right) / 2 + east, (front + back) / 2 + north, yaw)):
            stood.append((group, pose))
    for group, pose in stood:
        room.keep_free(arrangement, group, pose)
    return len(stood) or _each(_in_the_middle, room, arrangement, 1)


def _both(room: Furnisher, arrangement: Arrangement, group: Group, poses: list[Pose]) -> bool:
    """Both of a pair, or neither."""
    spots = [group.spots[0].moved(*pose[:3]) for pose in poses]
    fits = all(room.plan.fits(spot, pose.face) for spot, pose in zip(spots, poses, strict=True))
    if not (fits and room.plan.add(spots)):
        return False
    for pose in poses:
        room.keep_free(arrangement, group, pose)
    return True


def _pairs(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Down both sides of the room's long axis and facing it, where four cells meet."""
    left, front, right, back = room.ground.bounds
    yaw = 0 if right - left >= back - front else 90
    length, breadth = round(max(right - left, back - front)), round(min(right - left, back - front))
    group, aside = room.group(arrangement), breadth / 2 - 1 - (breadth > 7)
    if group is None or 2 * aside < NAVE or 2 * aside - group.depth < 4 * GIRTH:
        return 0
    stood, step = 0, 2 if length % 2 == 0 or length > 5 else length - 2
    for along in range(1, length, max(step, 1)):
        places = ((turned(along - length / 2, side * aside, yaw), side) for side in (1, -1))
        poses = [Pose((left + right) / 2 + x, (front + back) / 2 + z, yaw + 90 - 90 * side) for (x, z), side in places]
        stood += 2 * _both(room, arrangement, group, poses)
    return stood


def _by_doorways(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """One on each side of a door."""
    stood = 0
    for door in room.chance.shuffled(room.plan.doorways):
        if stood >= count or (group := room.group(arrangement)) is None:
            break
        poses = [
            room.against(group, face, along)
            for face in room.ground.faces
            if turned(0, -1, face.yaw) == (door.east, door.north)
            for end, along in ((0.0, 0.1 + group.width / 2), (face.length, face.length - 0.1 - group.width / 2))
            if abs(face.point(end, 0)[0] - door.x) + abs(face.point(end, 0)[1] - door.z) < 1.4
        ]
        stood += len(poses) == 2 and _both(room, arrangement, group, poses)
    return stood


def _hung(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """In the middle of a cell's wall, or in a cluster round that."""
    places = [
        (face, step + (0.5 - face.on_grid(0)) % 1)
        for face in room.ground.faces
        for step in range(int(face.length + 0.5))
    ]
    stood = 0
    for face, along in room.chance.shuffled(places)[: 4 * count + 2]:
        if stood >= count or (item := room.palette.pick(arrangement.main, arrangement.variety)) is None:
            break
        if item.size[2] <= DEEPEST_HUNG and (spot := room.plan.hang(item, face, along)):
            room.dress(spot, arrangement)
            stood += 1
            for number in range(1, room.chance.whole(*arrangement.cluster)):
                other = room.palette.pick(arrangement.main, arrangement.variety) or item
                aside = ((item.size[0] + other.size[0]) / 2 + 0.04) * (-1) ** number * ((number + 1) // 2)
                if other.size[2] <= DEEPEST_HUNG:
                    room.plan.hang(other, face, along + aside)
        elif not stood:
            room.palette.forget(arrangement.main, arrangement.variety)
    return stood


def _overhead(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    store, stood = room.store, 0
    if not store.has_ceiling or (group := room.group(arrangement)) is None:
        return 0
    item = group.spots[0].item
    for x, z, yaw, _, _ in islice(_in_the_middle(room, group), TRIES):
        spot = Spot(item, x, z, yaw, store.wall_height - item.size[1])
        if stood < count and spot.y > store.person and room.plan.fits(spot) and not room.plan.dazzles(spot):
            room.plan.note(spot)
            stood += 1
    return stood


PATTERNS: Mapping[str, Pattern] = {
    "wall": partial(_each, _along_walls),
    "head": partial(_each, _at_the_head),
    "corner": partial(_each, _in_corners),
    "middle": partial(_each, _in_the_middle),
    "edges": partial(_each, _at_the_edges),
    "anywhere": partial(_each, _anywhere),
    "run": _run,
    "rows": _rows,
    "pairs": _pairs,
    "doorway": _by_doorways,
    "hung": _hung,
    "overhead": _overhead,
}
BY_AREA = "middle", "rows", "anywhere", "overhead"  # the others grow in number with the walls' length


def arrange(room: Furnisher, name: str, amount: float, area: float = 1.0) -> int:
    """`amount` is for a room of usual size, and `area` is this one's over that. What is asked for whole is not left out."""
    arrangement = room.store.rules.arrangements[name]
    count = max(room.chance.rounded(amount * (area if arrangement.at in BY_AREA else sqrt(area))), int(amount >= 1))
    return PATTERNS[arrangement.at](room, arrangement, min(count, arrangement.most)) if count else 0
