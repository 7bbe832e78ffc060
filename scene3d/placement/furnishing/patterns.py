"""The ways in which groups are put in a room. Each pattern places up to `count`, and returns how many it did."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from math import sqrt

from scene3d.placement.furnishing.formations import by_doorways, in_a_run, in_pairs, in_rows
from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.spots import Spot, middle_of, overlaps, rectangle, rotated
from scene3d.themes.furniture.rules import Arrangement

TRIES = 12  # places for one group
MOST_FAILURES = 2
HANGING_GAP = 0.04  # cells
DEEPEST_HANGING = 0.16  # cells, for what hangs with nothing under it
PAST_A_PILLAR = 0.15  # cells from a corner, as one may stand there
EDGE = 0.7  # cells from a wall, within which what grows wild stands
STRAYS = 0, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.7, 0.75, 0.8  # of the room: how far each try may be from its middle

Pattern = Callable[[Furnisher, Arrangement, int], int]
Poses = Callable[[Furnisher, Group], Iterator[Pose]]


def _each(poses: Poses, furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    placed = failures = 0
    while placed < count and failures < MOST_FAILURES + count // 3 and (group := furnisher.group(arrangement)):
        if furnisher.place_first(arrangement, group, islice(poses(furnisher, group), TRIES)):
            placed += 1
        else:
            failures += 1
            if not placed:
                furnisher.palette.forget(arrangement.main, arrangement.variety)
    return placed


def _span(furnisher: Furnisher, group: Group, face: WallFace) -> tuple[float, float]:
    """The first and the last place on a face for a group's main piece."""
    side = furnisher.plan.relief.most
    return side * face.left_corner - group.extent[0], face.length - side * face.right_corner - group.extent[2]


def _along_walls(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    faces = {face: face.length for face in furnisher.outline.faces if face.length >= group.spots[0].item.width}
    while faces:
        face = furnisher.rng.weighted_choice(faces)
        first, last = _span(furnisher, group, face)
        yield furnisher.against(group, face, furnisher.rng.uniform(first, last) if first < last else face.length / 2)


def _at_the_head(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """In the middle of the wall that is farthest from the doors."""

    def remoteness(face: WallFace) -> float:
        x, z = face.point(face.length / 2, 0)
        nearest = min((sqrt((x - door.x) ** 2 + (z - door.z) ** 2) for door in furnisher.plan.doorways), default=0)
        return nearest + face.length

    for face in sorted(furnisher.outline.faces, key=remoteness, reverse=True)[:4]:
        if face.length >= group.spots[0].item.width:
            yield furnisher.against(group, face, face.length / 2)
    yield from _along_walls(furnisher, group)


def _in_corners(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    corners = [
        (face, is_right)
        for face in furnisher.outline.faces
        for is_right, is_corner in ((False, face.left_corner), (True, face.right_corner))
        if is_corner
    ]
    for face, is_right in furnisher.rng.shuffled(corners)[: TRIES // 2]:
        first, last = _span(furnisher, group, face)
        inset = furnisher.rng.choice((0, 0, PAST_A_PILLAR))
        yield furnisher.against(group, face, last - inset if is_right else first + inset)
    yield from _along_walls(furnisher, group)


def _in_the_middle(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    left, front, right, back = furnisher.outline.bounds
    yaw = 0 if right - left >= back - front else 90
    yaw += furnisher.rng.choice((0, 180))
    east, north = rotated(*middle_of(group.extent), yaw)
    for stray in STRAYS[: 3 if group.spots[0].item.is_rug else None]:
        x, z = (
            (low + high) / 2 + stray * furnisher.rng.uniform(-0.5, 0.5) * (high - low)
            for low, high in ((left, right), (front, back))
        )
        yield Pose(x - east, z - north, yaw)


def _on_the_axis(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """In the very middle or nowhere, facing the wall that has a door."""
    left, front, right, back = furnisher.outline.bounds
    yaw = furnisher.yaw_to_the_door
    for back_by in 0, 0.5:  # the middle of an even room is where four cells meet, and a large piece would bar them
        east, north = rotated(0, back_by, yaw)
        yield Pose((left + right) / 2 + east, (front + back) / 2 + north, yaw)


def _at_the_edges(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    faces = {face: face.length for face in furnisher.outline.faces}
    while faces:
        face = furnisher.rng.weighted_choice(faces)
        out = furnisher.plan.relief.most + group.extent[3] + EDGE * furnisher.rng.random() * furnisher.rng.random()
        yield Pose(*face.point(furnisher.rng.uniform(0, face.length), out), face.yaw)
    yield from _anywhere(furnisher, group)


def _anywhere(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    while True:
        x, z = furnisher.rng.choice(furnisher.outline.cells)
        yield Pose(x + furnisher.rng.random(), z + furnisher.rng.random(), 90 * furnisher.rng.randint(0, 3))


def _on_plots(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Each on a cell of its own, with its front to a road if one runs by."""
    placed, roads = 0, furnisher.plan.roads
    for x, z in ((x + 0.5, z + 0.5) for x, z in furnisher.rng.shuffled(furnisher.outline.cells)):
        if placed >= count:
            break
        ahead = {yaw: rotated(0, -1, yaw) for yaw in furnisher.rng.shuffled((0, 90, 180, 270))}
        yaw = max(ahead, key=lambda yaw: overlaps(rectangle(x + ahead[yaw][0], z + ahead[yaw][1], 0.1, 0.1, 0), roads))
        groups = filter(None, (furnisher.group(arrangement) for _ in range(arrangement.variety)))
        placed += any(furnisher.place(arrangement, group, Pose(x, z, yaw)) for group in groups)
    return placed


def _rows(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    return in_rows(furnisher, arrangement, count) or _each(_in_the_middle, furnisher, arrangement, min(count, 2))


def _hung(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """In the middle of a cell's wall, or in a cluster round that."""
    places = [
        (face, step + (0.5 - face.on_grid(0)) % 1)
        for face in furnisher.outline.faces
        for step in range(int(face.length + 0.5))
    ]
    placed = 0
    for face, along in furnisher.rng.shuffled(places)[: 4 * count + 2]:
        if placed >= count or (item := furnisher.palette.pick(arrangement.main, arrangement.variety)) is None:
            break
        if item.depth <= DEEPEST_HANGING and (spot := furnisher.plan.hang(item, face, along)):
            furnisher.dress(spot, arrangement)
            placed += 1
            for number in range(1, furnisher.rng.randint(*arrangement.cluster)):
                other = furnisher.palette.pick(arrangement.main, arrangement.variety) or item
                side, rank = (-1 if number % 2 else 1), (number + 1) // 2
                aside = side * rank * ((item.width + other.width) / 2 + HANGING_GAP)
                if other.depth <= DEEPEST_HANGING:
                    furnisher.plan.hang(other, face, along + aside)
        elif not placed:
            furnisher.palette.forget(arrangement.main, arrangement.variety)
    return placed


def _overhead(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    plan, inventory = furnisher.plan, furnisher.inventory
    placed = 0
    if not inventory.has_ceiling or (group := furnisher.group(arrangement)) is None:
        return 0
    item = group.spots[0].item
    for x, z, yaw, _, _ in islice(_in_the_middle(furnisher, group), TRIES):
        spot = Spot(item, x, z, yaw, inventory.wall_height - item.height)
        if (
            placed < count
            and spot.y > inventory.person
            and furnisher.plan.fits(spot)
            and not furnisher.plan.crowds_a_lamp(spot)
        ):
            plan.record(spot)
            placed += 1
    return placed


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


def arrange(furnisher: Furnisher, name: str, amount: float, area: float = 1.0, instead: Mapping[str, str] = {}) -> int:
    """Place an arrangement by its pattern, or by the one that `instead` has for that.

    `amount` is for a room of usual size, and `area` is this room's as a multiple of that.
    """
    arrangement = furnisher.inventory.rules.arrangements[name]
    count = furnisher.rng.rounded(amount * (area if arrangement.at in BY_AREA else sqrt(area)))
    if amount >= 1:
        count = max(count, 1)
    count = min(count, furnisher.still_allowed(name))
    if count <= 0:
        return 0
    placed = PATTERNS[instead.get(arrangement.at, arrangement.at)](furnisher, arrangement, count)
    furnisher.placed[name] += placed
    return placed
