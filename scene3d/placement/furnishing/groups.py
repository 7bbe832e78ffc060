"""An arrangement's pieces in their places round the main one, which stands on the origin and faces south."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Rectangle, Spot, bounds_of, collides, in_line, middle_of, rotated
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Arrangement

# As shares of a person's height.
NEAR = 0.03  # between pieces that stand together
KNEES = 0.22  # between a sofa and its table
VIEWING = 0.7  # between a piece and the one that faces it
WATCHING = 0.4  # between a television and the table before it
ELBOWS = 0.2  # between chairs

SIDE_FOR_TWO = 2  # of a round or square table: a longer side has two seats

# Width over depth.
BENCH_SHAPE = 1.5  # a wider seat is a bench
OBLONG_TABLE = 1.2

RUG_UNDER_A_BED, RUG_UNDER_OTHERS = 0.65, 0.35  # of its depth
FENCED = 0.7  # of a plot's sides, at least
MOST_PANELS = 6  # in a line
PUSHED_ASKEW = 9  # degrees that a chair may be
SOLID_ASKEW = 14  # degrees off a quarter turn, within which its box still fits a solid piece
FREE_STANDING = "middle", "centre", "rows"  # patterns


class Group(NamedTuple):
    main: Spot
    spots: list[Spot]  # the main piece first
    extent: Rectangle
    off_the_wall: float  # cells
    essential: list[Spot]  # it makes no sense without these

    @property
    def width(self) -> float:
        return self.extent[2] - self.extent[0]

    @property
    def depth(self) -> float:
        return self.extent[3] - self.extent[1]


class Pose(NamedTuple):
    """Where a group's main piece stands."""

    x: float
    z: float
    yaw: int
    face: WallFace | None = None  # that it has its back to
    along: float = 0.0


def centred(group: Group, x: float, z: float, yaw: int) -> Pose:
    """The pose that puts the middle of the whole group here."""
    east, north = rotated(*middle_of(group.extent), yaw)
    return Pose(x - east, z - north, yaw)


def make_group(arrangement: Arrangement, palette: Palette, rng: Rng, person: float) -> Group | None:
    if (item := palette.main_of(arrangement)) is None:
        return None
    main = Spot(item, yaw=_askew(item, arrangement.askew, rng))
    _, front, right, back, _, _ = main.box
    apart = (NEAR + arrangement.spacing) * person
    pitch = 2 * right + apart
    spots = [main._replace(x=number * pitch) for number in range(arrangement.abreast)]
    last, stands_free = spots[-1].x, arrangement.at in FREE_STANDING
    if seat := palette.pick(arrangement.around):
        spots += _seats_around(seat, right, back, apart, rng, person)
    for choice, sides in (arrangement.flanks, (-1, 1)), (arrangement.beside, (rng.choice((-1, 1)),)):
        if other := palette.pick(choice):
            width, _, depth = other.size
            aside = last / 2 + right + apart + width / 2
            spots += [Spot(other, last / 2 + side * aside, 0 if stands_free else back - depth / 2) for side in sides]
    if other := palette.pick(arrangement.before):
        spots.append(before := _before(main, other, person))
        front = before.box[1]
        if seat := palette.pick(arrangement.wings):
            aside = max(other.width / 2 + KNEES * person, right - ELBOWS * person) + seat.depth / 2
            z = min(before.z, main.box[1] - seat.width / 2 - ELBOWS * person)
            spots += [Spot(seat, side * aside, z, 90 * side % 360) for side in (-1, 1)]
    essential = [spot for spot in spots[1:] if spot.item.traits.needs_its_twin]
    essential += [spot for spot in spots[1:] if item.kind == "desk" and spot.item.kind == "seat"]
    is_a_match = arrangement.facing == arrangement.main  # so they take turns, and may differ
    if other := palette.main_of(arrangement) if is_a_match else palette.pick(arrangement.facing):
        gap = KNEES if other.traits.is_seating and arrangement.before else VIEWING
        spots.append(Spot(other, 0, front - gap * person - other.depth / 2, 180))
        essential.append(spots[-1])
    if panel := palette.pick(arrangement.behind):
        spots += _backdrop(panel, bounds_of(spot.box for spot in spots))
    if panel := palette.pick(arrangement.fence):
        fence = _fence(panel, bounds_of(spot.box for spot in spots))
        spots += fence
        essential += fence
    if arrangement.back_to_back:
        twins = [spot.moved(last, 2 * back + NEAR * person, 180) for spot in spots]
        spots += twins
        essential += twins if essential else []  # or a chair might be left without its desk
    spots = _without_collisions(spots)
    if arrangement.upon:
        bases = [spot for spot in spots if spot.item is item]
        raised = [_upon(base, palette.pick_upon(item, arrangement.upon)) for base in bases]
        spots += raised
        essential += bases + raised
    if rug := palette.pick(arrangement.under):
        spots.append(_rug(rug, spots, arrangement))
    return Group(spots[0], spots, bounds_of(spot.box for spot in spots), arrangement.off_the_wall, essential)


def _without_collisions(spots: list[Spot]) -> list[Spot]:
    kept, boxes = spots[:1], [spots[0].box]
    for spot in spots[1:]:
        if not collides(box := spot.box, boxes):
            kept.append(spot)
            boxes.append(box)
    return kept


def _before(main: Spot, item: Item, person: float) -> Spot:
    """A chair is drawn up to the main piece, and a sofa or a screen has some room in front of it."""
    if "screen" in main.item.tags and item.kind == "table":
        gap = WATCHING
    elif main.item.traits.is_seating or item.kind == "sofa":
        gap = KNEES
    else:
        gap = NEAR
    return Spot(item, 0, main.box[1] - gap * person - item.depth / 2, 180 if item.kind == "seat" else 0)


def _upon(base: Spot, item: Item) -> Spot:
    left, front, right, back, height, _ = base.item.ledges[0]
    return Spot(item, (left + right) / 2, (front + back) / 2, 0, height).moved(base.x, base.z, base.yaw)


def _panels_for(panel: Item, length: float) -> int:
    return min(max(ceil(length / panel.width - 0.01), 1), MOST_PANELS)


def _backdrop(panel: Item, area: Rectangle) -> list[Spot]:
    left, _, right, back = area
    places = in_line(panel.width, _panels_for(panel, right - left))
    return [Spot(panel, (left + right) / 2 + x, back + panel.depth / 2) for x in places]


def _fence(panel: Item, area: Rectangle) -> list[Spot]:
    """Along the back and both sides. The front stays open."""
    left, front, right, back = area
    across, along = _panels_for(panel, right - left), _panels_for(panel, FENCED * (back - front))
    middle, half_width, depth = (left + right) / 2, across * panel.width / 2, along * panel.width
    rear = back + max(depth - (back - front), 0) / 2
    spots = [Spot(panel, middle + x, rear + panel.depth / 2) for x in in_line(panel.width, across)]
    for side, z in product((-1, 1), in_line(panel.width, along)):
        spots.append(Spot(panel, middle + side * (half_width + panel.depth / 2), rear - depth / 2 + z, 90 * side % 360))
    return spots


def _askew(item: Item, most: float, rng: Rng) -> int:
    yaw = round(rng.uniform(-most, most))
    if item.kind == "tree":  # its box would grow at any other angle, and keep it from its neighbours
        return 90 * round(yaw / 90)
    if item.solid:
        return 90 * round(yaw / 90) + round(rng.uniform(-1, 1) * min(most, SOLID_ASKEW))
    return yaw


def _seats_around(seat: Item, right: float, back: float, gap: float, rng: Rng, person: float) -> Iterator[Spot]:
    """On each side of a table that has room, facing it."""
    width, _, depth = seat.size
    is_bench = width > BENCH_SHAPE * depth
    for yaw in 0, 180, 90, 270:
        side, out = (2 * right, back) if yaw % 180 == 0 else (2 * back, right)
        count = max(int(side / (width + ELBOWS * person)), 1)
        if right < OBLONG_TABLE * back:  # round or square
            count = min(count, 2 if side > SIDE_FOR_TWO * person else 1)
        elif yaw % 180:
            count = 0 if is_bench else 1
        for number in range(count):
            askew = 0 if is_bench else round(rng.uniform(-PUSHED_ASKEW, PUSHED_ASKEW))
            reach = Spot(seat, yaw=askew).box[3] + out + gap
            if is_bench and yaw % 180:  # clear of the ends of the other benches
                reach = max(reach, width / 2 + depth / 2)
            yield Spot(seat, side * ((number + 0.5) / count - 0.5), reach, askew).moved(0, 0, yaw)


def _rug(rug: Item, spots: list[Spot], arrangement: Arrangement) -> Spot:
    """Under the middle of them, but never behind the back of a group that stands at a wall."""
    _, front, _, back = bounds_of(spot.box for spot in spots)
    if arrangement.at in FREE_STANDING:
        return Spot(rug, spots[: arrangement.abreast][-1].x / 2, (front + back) / 2)
    if arrangement.facing:
        return Spot(rug, 0, min((front + spots[0].box[1]) / 2, back - rug.depth / 2))
    tucked_under = RUG_UNDER_A_BED if spots[0].item.kind == "bed" else RUG_UNDER_OTHERS
    return Spot(rug, 0, min(spots[0].box[1] + (tucked_under - 0.5) * rug.depth, back - rug.depth / 2))
