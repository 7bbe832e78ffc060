"""Places an arrangement's groups where a pattern proposes, and puts small things on and above them."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.groups import SEATS, Group, make_group
from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Spot, bounds_of, grown, rectangle, rotated
from scene3d.placement.furnishing.tops import dress_top, lay_places
from scene3d.themes.furniture.rules import Arrangement, Dressing

LONGEST_PIECE = 0.9  # of the room's shorter side
WHOLE_TRIES = 6  # places that are tried for a whole group, before one that takes most of it will do
CLUSTER_GAP = 0.01, 0.08  # persons
ABOVE = 0.22  # persons between a piece and what hangs over it
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
USUAL_COUNT = 2, 4  # of things on a top


class Pose(NamedTuple):
    """Where a group's main piece stands."""

    x: float
    z: float
    yaw: int
    face: WallFace | None = None  # that it has its back to
    along: float = 0.0


class Furnisher:
    def __init__(self, plan: FloorPlan, rng: Rng, broadest: float = float("inf")) -> None:
        self.plan, self.rng = plan, rng
        self.inventory, self.outline = plan.inventory, plan.outline
        narrowest = min(self.outline.rows, self.outline.columns) - 2 + 2 * self.outline.recess
        self.palette = Palette(self.inventory, rng, max(LONGEST_PIECE * narrowest, 1.001), broadest)
        self.wall_filled = 0.0  # cells
        self.placed: Counter[str] = Counter()  # of each arrangement

    def group(self, arrangement: Arrangement) -> Group | None:
        return make_group(arrangement, self.palette, self.rng, self.inventory.person)

    @property
    def yaw_to_the_door(self) -> int:
        """The yaw of a piece that faces the wall with the first doorway."""
        inwards = [(door.east, door.north) for door in self.plan.doorways[:1]]
        return next((yaw for yaw in (0, 90, 180, 270) if rotated(0, 1, yaw) in inwards), 0)

    def still_allowed(self, name: str) -> int:
        """How many more of this arrangement the room may have."""
        return (
            int(self.inventory.rules.arrangements[name].most * max(sqrt(self.inventory.amount), 1)) - self.placed[name]
        )

    def against(self, group: Group, face: WallFace, along: float) -> Pose:
        """With its back as near to the wall as the wall's relief allows."""
        left, _, right, back, _, height = group.spots[0].box
        if len(group.spots) > 1:
            left, right, height = group.extent[0], group.extent[2], self.inventory.wall_height
        middle = face.on_grid(along)
        out, _ = self.plan.relief.behind(middle + left, middle + right, 0, height)
        return Pose(*face.point(along, out + group.off_the_wall + back), face.yaw, face, along)

    def place_first(self, arrangement: Arrangement, group: Group, poses: Iterable[Pose]) -> bool:
        """Place a group in the first of these poses where it fits."""
        for number, pose in enumerate(poses):
            if main := self.place(arrangement, group, pose, whole=number < WHOLE_TRIES):
                self._cluster(arrangement, main)
                self.keep_free(arrangement, group, pose)
                return True
        return False

    def place(self, arrangement: Arrangement, group: Group, pose: Pose, whole: bool = False) -> Spot | None:
        """Place and dress a group, and return its main piece. Unless `whole`, half of the others may be left out."""
        x, z, yaw, face, _ = pose
        main = group.spots[0].moved(x, z, yaw)
        if not self.plan.fits(main, face) or self.plan.crowds_a_lamp(main):
            return None
        others = [spot.moved(x, z, yaw) for spot in group.spots[1:]]
        fitting = [spot for spot in others if self.plan.fits(spot, face)]
        missing = sum(not spot.item.is_rug for spot in others if spot not in fitting)
        if missing > (0 if whole else (len(others) + 1) // 2) or not self.plan.add([main, *fitting]):
            return None
        self.wall_filled += group.width if face else 0
        if arrangement.places:
            seats = [spot for spot in fitting if spot.item.kind in SEATS]
            lay_places(self.plan, main, seats, arrangement.places, self.palette)
        self.dress(main, arrangement, pose)
        for spot in fitting:
            self.dress(spot)
        return main

    def keep_free(self, arrangement: Arrangement, group: Group, pose: Pose) -> None:
        """Reserve the floor in front of a group at a wall, or all round one that stands free."""
        if gap := arrangement.gap * self.inventory.person:
            pieces = bounds_of(
                spot.box for spot in [spot for spot in group.spots if not spot.item.is_rug] or group.spots
            )
            left, front, right, back = (pieces[0], pieces[1] - gap, *pieces[2:]) if pose.face else grown(pieces, gap)
            east, north = rotated((left + right) / 2, (front + back) / 2, pose.yaw)
            self.plan.aisles.append(rectangle(pose.x + east, pose.z + north, right - left, back - front, pose.yaw))

    def dress(self, spot: Spot, arrangement: Arrangement | None = None, pose: Pose | None = None) -> None:
        default = self.inventory.dressing(spot.item) or Dressing((), count=USUAL_COUNT)
        on_top = (arrangement and arrangement.on_top) or default.on_top
        above = (arrangement and arrangement.above) or default.above
        if pose and pose.face and (hanging := self.palette.pick(above, 2)):
            height = spot.item.height
            lowest = 0 if hanging.hanging_height > height else height + ABOVE * self.inventory.person
            if hung := self.plan.hang(hanging, pose.face, pose.along, lowest):
                self.dress(hung)
        if on_top and "laid" not in spot.item.tags:
            count = self.rng.randint(*(USUAL_COUNT if on_top is not default.on_top else default.count))
            dress_top(self.plan, spot, on_top, count, self.palette, self.rng)

    def _cluster(self, arrangement: Arrangement, first: Spot) -> None:
        """More of the same, each beside one of those that stand already."""
        heap, rng, yaw = [first], self.rng, round(first.yaw / 90) * 90
        for _ in range(rng.randint(*arrangement.cluster) - 1):
            if (group := self.group(arrangement)) is None:
                return
            size = (group.depth, group.width) if yaw % 180 else (group.width, group.depth)
            for step in rng.shuffled(SIDES):
                box, gap = rng.choice(heap).box, rng.uniform(*CLUSTER_GAP) * self.inventory.person
                flush = rng.choice((-1, 1))
                x, z = (_next_to(box[axis], box[axis + 2], size[axis], step[axis], gap, flush) for axis in (0, 1))
                if spot := self.place(arrangement, group, Pose(x, z, yaw)):
                    heap.append(spot)
                    if arrangement.at in ("wall", "corner"):
                        self.wall_filled += group.width / 2
                    break


def _next_to(low: float, high: float, length: float, step: int, gap: float, flush: int) -> float:
    """On one axis: the middle of what stands a step beyond this span or, with no step, flush with one of its ends."""
    middle, span = (low + high) / 2, high - low
    if step:
        return middle + step * ((span + length) / 2 + gap)
    return middle + flush * (span - length) / 2
