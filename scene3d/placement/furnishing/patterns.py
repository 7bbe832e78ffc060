"""The ways in which groups are put in a room. Each pattern stands up to `count` of them, and says how many it did."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from math import sqrt

from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.ground import Face
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.ranks import by_doorways, in_a_run, in_pairs, in_rows
from scene3d.placement.furnishing.spots import Spot, meets, rectangle, turned
from scene3d.themes.furniture.rules import Arrangement

TRIES = 12  # places for one group
MOST_FAILURES = 2
DEEPEST_HUNG = 0.16  # cells, for what hangs with nothing under it
EDGE = 0.7  # cells from a wall, within which what grows wild stands
STRAYS = 0, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.7, 0.75, 0.8  # of the room, in turn, for what wants its middle

Pattern = Callable[[Furnisher, Arrangement, int], int]
Poses = Callable[[Furnisher, Group], Iterator[Pose]]


def _each(poses: Poses, room: Furnisher, arrangement: Arrangement, count: int) -> int:
    stood = failures = 0
    while stood < count and failures < MOST_FAILURES + count // 3 and (group := room.group(arrangement)):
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
        nearest = min((sqrt((x - door.x) ** 2 + (z - door.z) ** 2) for door in room.plan.doorways), default=0)
        return nearest + face.length

    for face in sorted(room.ground.faces, key=remoteness, reverse=True)[:4]:
        if face.length >= group.spots[0].item.size[0]:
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
    yaw += room.chance.one_of((0, 180))
    east, north = turned((group.extent[0] + group.extent[2]) / 2, (group.extent[1] + group.extent[3]) / 2, yaw)
    for stray in STRAYS[: 3 if group.spots[0].item.is_rug else None]:
        x, z = (
            (low + high) / 2 + stray * room.chance.between(-0.5, 0.5) * (high - low)
            for low, high in ((left, right), (front, back))
        )
        yield Pose(x - east, z - north, yaw)


def _on_the_axis(room: Furnisher, group: Group) -> Iterator[Pose]:
    """In the very middle or nowhere, facing the wall that has a door."""
    left, front, right, back = room.ground.bounds
    yaw = room.yaw_to_the_door
    for back_by in 0, 0.5:  # the middle of an even room is where four cells meet, and a large piece would bar them
        east, north = turned(0, back_by, yaw)
        yield Pose((left + right) / 2 + east, (front + back) / 2 + north, yaw)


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


def _on_plots(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Each on a cell of its own, with its front to a road if one runs by."""
    stood, roads = 0, room.plan.roads
    for x, z in ((x + 0.5, z + 0.5) for x, z in room.chance.shuffled(room.ground.cells)):
        if stood >= count:
            break
        ahead = {yaw: turned(0, -1, yaw) for yaw in room.chance.shuffled((0, 90, 180, 270))}
        yaw = max(ahead, key=lambda yaw: meets(rectangle(x + ahead[yaw][0], z + ahead[yaw][1], 0.1, 0.1, 0), roads))
        groups = filter(None, (room.group(arrangement) for _ in range(arrangement.variety)))
        stood += any(room.stand(arrangement, group, Pose(x, z, yaw)) for group in groups)
    return stood


def _rows(room: Furnisher, arrangement: Arrangement, count: int) -> int:
    return in_rows(room, arrangement, count) or _each(_in_the_middle, room, arrangement, min(count, 2))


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
    "centre": partial(_each, _on_the_axis),
    "edges": partial(_each, _at_the_edges),
    "anywhere": partial(_each, _anywhere),
    "plots": _on_plots,
    "run": in_a_run,
    "rows": _rows,
    "pairs": in_pairs,
    "doorway": by_doorways,
    "hung": _hung,
    "overhead": _overhead,
}
BY_AREA = "middle", "rows", "anywhere", "plots", "overhead"  # the others grow in number with the walls' length


def arrange(room: Furnisher, name: str, amount: float, area: float = 1.0, instead: Mapping[str, str] = {}) -> int:
    """`amount` is for a room of usual size, and `area` is this one's over that. One or more never becomes none.

    `instead` has other patterns for some.
    """
    arrangement = room.store.rules.arrangements[name]
    count = max(room.chance.rounded(amount * (area if arrangement.at in BY_AREA else sqrt(area))), int(amount >= 1))
    if (count := min(count, room.still_allowed(name))) <= 0:
        return 0
    stood = PATTERNS[instead.get(arrangement.at, arrangement.at)](room, arrangement, count)
    room.stood[name] += stood
    return stood
