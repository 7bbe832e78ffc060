"""The ways in which groups are put in a room. Each pattern places up to `count`, and returns how many it did."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice, product
from math import dist, sqrt

from scene3d.placement.backdrop import ALL_WALLS
from scene3d.placement.furnishing.by_roads import at_a_roads_end, in_lanes, on_plots
from scene3d.placement.furnishing.formations import (
    AT_THE_CORNERS,
    FACING_THE_SIDES,
    along_the_sides,
    by_doorways,
    in_a_ring,
    in_pairs,
    in_rows,
)
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.groups import Group, Pose, centred
from scene3d.placement.furnishing.hangings import hung
from scene3d.placement.furnishing.outline import Stretch, WallFace
from scene3d.placement.furnishing.runs import in_a_run
from scene3d.placement.furnishing.spots import (
    Spot,
    backward,
    middle_of,
    rotated,
    square,
)
from scene3d.themes.furniture.rules import Arrangement

TRIES = 12  # places for one group
HEADS_TRIED = 4  # walls
MOST_FAILURES = 2
SHORTER_APPROACH = 1.5  # cells by which the way from a door to a room's focus may fall short of the room's length
SHORTEST_APPROACH = 2.5
OFF_A_CORNER = 1.2  # cells from that focus to the ends of its wall
PAST_A_PILLAR = 0.4  # cells from a corner that still count as in it, as a pillar may stand there
EDGE = 0.7  # cells from a wall, within which what grows wild stands
STRAYS = 0, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.7, 0.75, 0.8  # of the room: how far each try may be from its middle
RUG_STRAYS = STRAYS[:3]
# The middle of an even room is where cells meet, and a large piece there would block them all. So it may move.
NEAR_THE_CENTRE = 1.2  # cells
OFF_CENTRE = (0, 0), (0, 0.5), (0, -0.5), (0.5, 0), (-0.5, 0), (0.5, 0.5), (0, 1), (0, -1)  # cells aside and back

Pattern = Callable[[Furnisher, Arrangement, int], int]
Poses = Callable[[Furnisher, Group], Iterator[Pose]]


def _one_by_one(poses: Poses, furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    placed = failures = 0
    while placed < count and failures < MOST_FAILURES + count // 3 and (group := furnisher.group(arrangement)):
        tries = TRIES // 2 if failures >= furnisher.inventory.amount else TRIES  # the room is filling up
        if added := furnisher.place_first(arrangement, group, islice(poses(furnisher, group), tries)):
            placed += added
        else:
            failures += 1
            if not placed:
                furnisher.palette.forget(arrangement)
    return placed


def _walls_for(furnisher: Furnisher, group: Group) -> list[WallFace]:
    """A big tree or a boulder keeps to the backdrop, where it hides nothing. Figures face the door."""
    faces = furnisher.zone.faces
    if any(spot.item.traits.faces_the_door for spot in group.spots) and furnisher.plan.backdrop != ALL_WALLS:
        return [face for face in faces if face.yaw == furnisher.yaws_in_view[0]]
    return furnisher.zone.backdrop_faces if furnisher.blocks_the_view(group) else faces


def _along_walls(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """Where most wall is bare: next to other furniture, in a corner or halfway between, as people push it."""
    rng = furnisher.rng
    gap = group.main.item.traits.gap * furnisher.inventory.person
    stretches = furnisher.free_stretches(group, _walls_for(furnisher, group))
    for stretch in sorted(stretches, key=lambda stretch: -stretch.length * rng.uniform(0.5, 1)):
        first, last = _ends(group, stretch, gap)
        places = (first, last, (first + last) / 2) if first < last else [(stretch.start + stretch.end) / 2]
        for along in rng.shuffled(places):
            yield furnisher.against(group, stretch.face, along)


def _ends(group: Group, stretch: Stretch, gap: float) -> tuple[float, float]:
    """The first and the last place for a group's main piece."""
    return stretch.start + gap - group.extent[0], stretch.end - gap - group.extent[2]


def _at_the_head(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """In the middle of the backdrop's best wall, or else on the longest stretch of it that is free."""
    faces = [face for face in furnisher.zone.heads if face.yaw in furnisher.plan.backdrop]
    for face in faces[:HEADS_TRIED]:
        if face.length >= group.main.item.width:
            yield furnisher.against(group, face, face.length / 2)
            if group.main.item.width > 1 and round(face.length) % 2 == 0:  # there, it would block two cells
                yield furnisher.against(group, face, face.length / 2 + furnisher.rng.choice((-0.5, 0.5)))
    stretches = sorted(furnisher.free_stretches(group, faces), key=lambda stretch: -stretch.length)
    for stretch in stretches:
        yield furnisher.against(group, stretch.face, (stretch.start + stretch.end) / 2)
    for stretch in stretches if "dais" not in group.main.item.tags else ():  # it would look pushed aside
        yield from (furnisher.against(group, stretch.face, along) for along in _ends(group, stretch, 0))


def _opposite_a_door(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """So that a carpet can run from the one to the other, down the length of the room."""
    left, front, right, back = furnisher.zone.core
    approach = max(max(right - left, back - front) - SHORTER_APPROACH, SHORTEST_APPROACH)
    for door, face in product(furnisher.zone.doorways, furnisher.zone.heads):
        along, out = face.locate(door.x, door.z)
        is_opposite = backward(face.yaw) == (door.east, door.north) and out > approach
        if is_opposite and OFF_A_CORNER < along < face.length - OFF_A_CORNER:
            yield furnisher.against(group, face, along)


def _head(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    placed = _one_by_one(_opposite_a_door, furnisher, arrangement, 1) if arrangement.focus else 0
    return placed or _one_by_one(_at_the_head, furnisher, arrangement, count)


def _in_corners(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    for stretch in furnisher.rng.shuffled(furnisher.free_stretches(group, _walls_for(furnisher, group))):
        face, (first, last) = stretch.face, _ends(group, stretch, 0)
        if face.left_corner and stretch.start < PAST_A_PILLAR:
            yield furnisher.against(group, face, first)
        if face.right_corner and stretch.end > face.length - PAST_A_PILLAR:
            yield furnisher.against(group, face, last)
    yield from _along_walls(furnisher, group)


def _in_the_middle(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    left, front, right, back = furnisher.zone.core
    yaws = [furnisher.zone.lengthwise + turn for turn in furnisher.rng.shuffled((0, 180))]
    yaw = next(yaw for yaw in yaws if yaw in furnisher.plan.backdrop)
    if group.main.item.traits.faces_the_door:
        yaw = furnisher.yaw_of_figures(group)
    for stray in RUG_STRAYS if group.main.item.is_rug else STRAYS:
        x, z = (
            (low + high) / 2 + stray * furnisher.rng.uniform(-0.5, 0.5) * (high - low)
            for low, high in ((left, right), (front, back))
        )
        yield centred(group, x, z, yaw)


def _on_the_axis(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    """In the very middle or near it, facing the wall that has a door. A table or a tunnel lies along the room."""
    x, z = furnisher.zone.middle
    yaw = furnisher.zone.lengthwise if group.main.item.traits.lies_lengthwise else furnisher.yaw_to_the_door
    for aside, behind in OFF_CENTRE:
        east, north = rotated(aside, behind, yaw)
        yield Pose(x + east, z + north, yaw)
    middle = middle_of(furnisher.zone.core)
    for x, z in sorted((middle_of(square(*cell)) for cell in furnisher.zone.cells), key=partial(dist, middle)):
        if dist((x, z), middle) < NEAR_THE_CENTRE:
            yield Pose(x, z, yaw)


def _at_the_edges(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    faces = {face: face.length for face in _walls_for(furnisher, group)}
    while faces:
        face = furnisher.rng.weighted_choice(faces)
        off_the_wall = EDGE * furnisher.rng.random() * furnisher.rng.random()  # two draws, so that most stand near it
        out = furnisher.plan.relief.most + group.extent[3] + off_the_wall
        yield Pose(*face.point(furnisher.rng.uniform(0, face.length), out), face.yaw)
    yield from _anywhere(furnisher, group)


def _anywhere(furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    while True:
        x, z = furnisher.rng.choice(furnisher.zone.cells)
        yield Pose(x + furnisher.rng.random(), z + furnisher.rng.random(), 90 * furnisher.rng.randint(0, 3))


def _unless_it_blocks_the_view(poses: Poses, furnisher: Furnisher, group: Group) -> Iterator[Pose]:
    return _in_corners(furnisher, group) if furnisher.blocks_the_view(group) else poses(furnisher, group)


def _rows(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    return in_rows(furnisher, arrangement, count) or _one_by_one(_in_the_middle, furnisher, arrangement, min(count, 2))


def _overhead(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    plan, inventory = furnisher.plan, furnisher.inventory
    placed = 0
    if not inventory.has_ceiling or (group := furnisher.group(arrangement)) is None:
        return 0
    item = group.main.item
    for x, z, yaw, _, _ in islice(_in_the_middle(furnisher, group), TRIES):
        spot = Spot(item, x, z, yaw, inventory.wall_height - item.height)
        if placed < count and spot.y > inventory.person and plan.fits(spot) and not plan.crowds_a_lamp(spot):
            plan.record(spot)
            placed += 1
    return placed


PATTERNS: Mapping[str, Pattern] = {
    "wall": partial(_one_by_one, _along_walls),
    "head": _head,
    "corner": partial(_one_by_one, _in_corners),
    "middle": partial(_one_by_one, _in_the_middle),
    "centre": partial(_one_by_one, _on_the_axis),
    "edges": partial(_one_by_one, partial(_unless_it_blocks_the_view, _at_the_edges)),
    "anywhere": partial(_one_by_one, partial(_unless_it_blocks_the_view, _anywhere)),
    "plots": on_plots,
    "lanes": partial(_one_by_one, in_lanes),
    "road_end": partial(_one_by_one, at_a_roads_end),
    "run": in_a_run,
    "rows": _rows,
    "pairs": in_pairs,
    "sides": along_the_sides,
    "ring": partial(in_a_ring, FACING_THE_SIDES),
    "diagonals": partial(in_a_ring, AT_THE_CORNERS),
    "doorway": by_doorways,
    "hung": hung,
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
    with furnisher.on_its_mat(arrangement):
        placed = PATTERNS[instead.get(arrangement.at, arrangement.at)](furnisher, arrangement, count)
    furnisher.placed[name] += placed
    return placed
