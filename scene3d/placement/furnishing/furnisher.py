"""Places an arrangement's groups where a pattern proposes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, product
from math import inf, sqrt

from scene3d.placement.furnishing import wall_space
from scene3d.placement.furnishing.dresser import Dresser
from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.groups import Group, Pose, make_group
from scene3d.placement.furnishing.mats import lay_mats
from scene3d.placement.furnishing.outline import Stretch, WallFace
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import (
    QUARTER_YAWS,
    Rectangle,
    Spot,
    backward,
    bounds_of,
    grown,
    moved,
    overlaps,
)
from scene3d.placement.furnishing.zones import Zone
from scene3d.themes.furniture.rules import Arrangement

WHOLE_TRIES = 6  # places that are tried for a whole group, before one that takes most of it will do
SIDE_BY_SIDE = 0.3  # of the usual distance between lamps: so near another, a group does without its own
CLUSTER_GAP = 0.01, 0.08  # persons
UNIQUE = "head", "centre"  # patterns whose groups never get a twin
ON_THE_AXIS = 0.05  # cells
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
CLEAR_HEIGHTS, CLEAR_LENGTHS = 2.1, 3.5  # of a tall, wild piece: the narrowest room in which it may stand free
MOST_DRAWS = 6
USUAL_AREA = 25.0  # in squares of a person's height: the room that the counts in the rules are meant for
SMALLEST_AREA, LARGEST_AREA = 0.7, 5.0  # as multiples of that; counts are scaled within these limits


class Furnisher:
    def __init__(self, plan: FloorPlan, rng: Rng, broadest: float = inf) -> None:
        self.plan, self.rng = plan, rng
        self.inventory, self.outline = plan.inventory, plan.outline
        cells_across = min(self.outline.rows, self.outline.columns) - 2  # without the window's ring
        narrowest = cells_across + 2 * self.outline.recess
        self.palette = Palette(self.inventory, rng, narrowest, broadest)
        self.dresser = Dresser(plan, self.palette, rng)
        self.zone = Zone(self.outline.cells, self.outline.faces, plan.doorways, plan.backdrop)
        self.is_symmetric = False  # whether groups get a mirror image across the zone's axis
        self.focus: Rectangle | None = None  # the zone's centrepiece
        self.row_yaw: int | None = None  # all the rows in a zone face one way
        self.head: Rectangle | None = None  # the first group at a head wall, which sets the zone's axis
        self.placed: Counter[str] = Counter()  # of each arrangement

    def enter(self, zone: Zone, is_symmetric: bool) -> None:
        self.zone, self.is_symmetric = zone, is_symmetric
        self.focus = self.head = self.row_yaw = None

    def group(self, arrangement: Arrangement) -> Group | None:
        return make_group(arrangement, self.palette, self.rng, self.inventory.person)

    def groups(self, arrangement: Arrangement) -> list[Group]:
        """One for each different main piece that a few draws give."""
        groups = filter(None, (self.group(arrangement) for _ in range(min(arrangement.variety, MOST_DRAWS))))
        return list({group.main.item: group for group in groups}.values())

    @property
    def area(self) -> float:
        """The zone's, as a multiple of the usual room's."""
        area = len(self.zone.cells) / self.inventory.person**2 / USUAL_AREA
        return min(max(area, SMALLEST_AREA), LARGEST_AREA)

    @property
    def yaw_to_the_door(self) -> int:
        """The yaw of a piece that faces the wall with the first doorway."""
        inwards = [(door.east, door.north) for door in self.plan.doorways[:1]]
        return next((yaw for yaw in QUARTER_YAWS if backward(yaw) in inwards), 0)

    @property
    def yaws_in_view(self) -> list[int]:
        """For a piece that stands free: facing the door's way or, failing that, across it. Neither shows its back."""
        door = self.yaw_to_the_door
        return [
            next(it for it in (yaw % 360, (yaw + 180) % 360) if it in self.plan.backdrop) for yaw in (door, door + 90)
        ]

    def yaw_of_figures(self, group: Group) -> int:
        """They face the door. Two who face each other stand side on to it, so that neither shows it a back."""
        are_face_to_face = any(abs(spot.yaw - group.main.yaw) == 180 for spot in group.spots)
        return self.yaws_in_view[are_face_to_face]

    def still_allowed(self, name: str, rooms: float = 1.0) -> int:
        """How many more of this arrangement the room may have, if it is as large as so many usual rooms."""
        arrangement = self.inventory.rules.arrangements[name]
        if any(self.placed[other] for other in arrangement.unless) or (arrangement.focus and self._has_its_focus):
            return 0
        crowding = max(self.inventory.amount, 1) * rooms if arrangement.most > 1 else 1  # a room never has two thrones
        return int(arrangement.most * crowding) - self.placed[name]

    @property
    def _has_its_focus(self) -> bool:
        return any(count and self.inventory.rules.arrangements[name].focus for name, count in self.placed.items())

    def has_plenty(self, name: str) -> bool:
        """Whether the room has enough of this arrangement's kind. More barrels would be clutter."""
        inventory, rules = self.inventory, self.inventory.rules
        if name in rules.stated.get("arrangements", ()):  # a theme's own get what it asks for
            return False
        kind = inventory.pool(rules.arrangements[name].main)[0].kind
        alike = (spot for spot in self.plan.spots if spot.item.kind == kind and spot.y == 0)
        standing = sum(overlaps(spot.box, [self.zone.bounds]) for spot in alike)
        return standing >= rules.plenty.get(kind, inf) * inventory.amount * sqrt(self.area)

    def blocks_the_view(self, group: Group) -> bool:
        """Whether it is a tree or a boulder that is too big for the middle of this room. A passage has no middle."""
        item, (left, front, right, back) = group.main.item, self.zone.core
        if not item.traits.is_wild or "tall" not in item.tags or len(self.zone.cells) == 1:
            return False
        return min(right - left, back - front) < max(CLEAR_HEIGHTS * item.height, CLEAR_LENGTHS * item.length)

    def free_stretches(self, group: Group, faces: Iterable[WallFace]) -> list[Stretch]:
        """The parts of these walls that the group's main piece could stand at."""
        left, front, right, _, _, height = group.main.box
        faces = [face for face in faces if self.plan.suits(face, group.main.item)]
        return list(
            wall_space.free_stretches(
                self.plan, faces, right - left, group.extent[3] - front, height, group.off_the_wall
            )
        )

    def against(self, group: Group, face: WallFace, along: float) -> Pose:
        """With its back as near to the wall as the wall's relief allows."""
        left, _, right, back = group.extent
        height = group.main.item.height
        clearance = wall_space.clearance(self.plan, face, along + left, along + right, height)
        if len(group.spots) > 1:
            height = max(spot.item.height for spot in group.spots)
        out, _ = wall_space.relief_of(self.plan, face, along + left, along + right, 0, height)
        return Pose(*face.point(along, max(out + group.off_the_wall, clearance) + back), face.yaw, face, along)

    def place_first(self, arrangement: Arrangement, group: Group, poses: Iterable[Pose]) -> int:
        """Place a group in the first of these poses where it fits. Return how many were placed: 2 with its twin."""
        wants_twin = self.is_symmetric and arrangement.at not in UNIQUE and arrangement.most > 1
        for number, pose in enumerate(poses):
            is_choosy = number < WHOLE_TRIES
            twin = self._twin(group, pose) if wants_twin else pose
            if twin is None and is_choosy:
                continue
            if self._place_all(arrangement, group, pose, whole=is_choosy):
                has_a_twin = twin and twin != pose and self._place_all(arrangement, group, twin, whole=False)
                return 2 if has_a_twin else 1
        return 0

    def _place_all(self, arrangement: Arrangement, group: Group, pose: Pose, whole: bool) -> bool:
        """With the rest of its cluster, and its free floor."""
        if main := self.place(arrangement, group, pose, whole):
            self._cluster(arrangement, main)
            self.keep_free(arrangement, group, pose)
            may_be_the_head = arrangement.at == "head" and self.is_symmetric and pose.face and not self.head
            if may_be_the_head and self.zone.align_with(pose.x, pose.z, pose.yaw):
                self.head = moved(group.extent, pose.x, pose.z, pose.yaw)
            if arrangement.at in ("centre", "middle") and not main.item.is_rug:
                self.focus = self.focus or moved(group.extent, pose.x, pose.z, pose.yaw)
        return main is not None

    def _twin(self, group: Group, pose: Pose) -> Pose | None:
        """Its mirror image, if the main piece fits there. A pose on the axis is its own."""
        x, z, yaw = self.zone.mirrored(pose.x, pose.z, pose.yaw)
        apart = abs(x - pose.x) + abs(z - pose.z)
        if apart < group.width:
            return pose if apart < ON_THE_AXIS else None
        twin = Pose(x, z, yaw)
        if pose.face:
            places = ((face, *face.locate(x, z)) for face in self.zone.faces if face.yaw == yaw)
            behind = [(out, along, face) for face, along, out in places if 0 < along < face.length and out > 0]
            if not behind:
                return None
            _, along, face = min(behind)
            twin = self.against(group, face, along)
        return twin if self.plan.fits(group.main.moved(twin.x, twin.z, yaw), twin.face) else None

    def place(self, arrangement: Arrangement, group: Group, pose: Pose, whole: bool = False) -> Spot | None:
        """Place and dress a group, and return its main piece. Unless `whole`, half of the others may be left out."""
        x, z, yaw, face, _ = pose
        main = group.main.moved(x, z, yaw)
        if not self.plan.fits(main, face) or self.plan.crowds_a_lamp(main):
            return None
        fitting, may_lack = [], 0 if whole else len(group.spots) // 2
        for local in group.spots[1:]:
            spot = local.moved(x, z, yaw)
            if self.plan.crowds_a_lamp(spot, SIDE_BY_SIDE):
                continue
            if self.plan.fits(spot, face):
                fitting.append(spot)
            elif not spot.item.is_rug:
                may_lack -= 1
                if may_lack < 0 or local in group.essential:
                    return None
        if not self.plan.add([main, *fitting]):
            return None
        self.dresser.dress_group(arrangement, pose, main, fitting)
        return main

    def place_pair(self, arrangement: Arrangement, group: Group, poses: Sequence[Pose]) -> bool:
        """Both main pieces or neither, and then as much of each group as fits."""
        mains = [group.main.moved(pose.x, pose.z, pose.yaw) for pose in poses]
        fit = all(self.plan.fits(main, pose.face) for main, pose in zip(mains, poses, strict=True))
        if not (fit and self.plan.add(mains)):
            return False
        for main, pose in zip(mains, poses, strict=True):
            others = [spot.moved(pose.x, pose.z, pose.yaw) for spot in group.spots[1:]]
            added = [
                spot for spot in others if not spot.y and self.plan.fits(spot, pose.face) and self.plan.add([spot])
            ]
            for raised, base in product([spot for spot in others if spot.y], [main, *added]):
                if not base.item.is_rug and self.plan.fits_on(raised, base):
                    self.plan.record(raised, base)
            self.dresser.dress_group(arrangement, pose, main, added)
            self.keep_free(arrangement, group, pose)
        return True

    @contextmanager
    def on_its_mat(self, arrangement: Arrangement) -> Iterator[None]:
        """What is placed meanwhile gets the arrangement's mat, if that has one."""
        before = len(self.plan.spots)
        yield
        if arrangement.mat and self.inventory.mat_tiles:
            standing = [spot for spot in islice(self.plan.spots, before, None) if spot.y == 0]
            lay_mats(self.plan, self.zone, arrangement, standing)

    def keep_free(self, arrangement: Arrangement, group: Group, pose: Pose, share: float = 1.0) -> None:
        """Reserve the floor in front of a group at a wall, or all round one that stands free."""
        if gap := share * arrangement.gap * self.inventory.person / max(self.inventory.amount, 1):
            standing = [spot for spot in group.spots if not spot.item.is_rug]
            pieces = bounds_of(spot.box for spot in standing or group.spots)
            left, front, right, back = pieces
            free = (left, front - gap, right, back) if pose.face else grown(pieces, gap)
            self.plan.aisles.append(moved(free, pose.x, pose.z, pose.yaw))

    def _cluster(self, arrangement: Arrangement, first: Spot) -> None:
        """More of the same, each beside the first or the second, so that the heap stays compact."""
        heap, rng, yaw = [first], self.rng, round(first.yaw / 90) * 90
        for _ in range(rng.randint(*arrangement.cluster) - 1):
            if (group := self.group(arrangement)) is None:
                return
            tags = group.main.item.tags
            would_swamp_it = "laid" in tags or ("large" in tags and len(heap) > 1)
            if would_swamp_it or self.blocks_the_view(group):
                continue
            size = (group.depth, group.width) if yaw % 180 else (group.width, group.depth)
            for step in rng.shuffled(SIDES):
                box, gap = rng.choice(heap[:2]).box, rng.uniform(*CLUSTER_GAP) * self.inventory.person
                flush = rng.choice((-1, 1))
                x, z = (_next_to(box[axis], box[axis + 2], size[axis], step[axis], gap, flush) for axis in (0, 1))
                if spot := self.place(arrangement, group, Pose(x, z, yaw)):
                    heap.append(spot)
                    break


def _next_to(low: float, high: float, length: float, step: int, gap: float, flush: int) -> float:
    """On one axis: the middle of what stands a step beyond this span or, with no step, flush with one of its ends."""
    middle, span = (low + high) / 2, high - low
    if step:
        return middle + step * ((span + length) / 2 + gap)
    return middle + flush * (span - length) / 2
