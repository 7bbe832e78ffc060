"""An arrangement's pieces in their places round the main one, which stands on the origin and faces south."""

from collections.abc import Iterator
from typing import NamedTuple

from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Rectangle, Spot, bounds_of, collides
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Arrangement

# As shares of a person's height.
NEAR = 0.03  # between pieces that stand together
KNEES = 0.22  # between a sofa and its table
VIEWING = 0.7  # between a piece and the one that faces it
ELBOWS = 0.2  # between chairs

PUSHED_ASKEW = 9  # degrees that a chair may be
SOLID_ASKEW = 14  # degrees off a quarter turn, within which its box still fits a solid piece
SEATS = "seat", "sofa"


class Group(NamedTuple):
    spots: list[Spot]  # the main piece first
    extent: Rectangle
    off_the_wall: float  # cells

    @property
    def width(self) -> float:
        return self.extent[2] - self.extent[0]

    @property
    def depth(self) -> float:
        return self.extent[3] - self.extent[1]


def make_group(arrangement: Arrangement, palette: Palette, rng: Rng, person: float) -> Group | None:
    if (item := palette.pick(arrangement.main, arrangement.variety)) is None:
        return None
    main = Spot(item, yaw=_askew(item, arrangement.askew, rng))
    spots = [main]
    _, front, right, back, _, _ = main.box
    if seat := palette.pick(arrangement.around):
        spots += _seats_around(seat, right, back, (NEAR + arrangement.spacing) * person, rng, person)
    for choice, sides in (arrangement.flanks, (-1, 1)), (arrangement.beside, (rng.choice((-1, 1)),)):
        if other := palette.pick(choice):
            width, _, depth = other.size
            spots += [Spot(other, side * (right + NEAR * person + width / 2), back - depth / 2) for side in sides]
    if other := palette.pick(arrangement.before):
        is_seat = other.kind == "seat"
        gap = KNEES if item.kind in SEATS or (other.kind == "sofa") else NEAR
        spots.append(Spot(other, 0, front - gap * person - other.depth / 2, 180 if is_seat else 0))
        front = spots[-1].box[1]
    if other := palette.pick(arrangement.facing):
        spots.append(Spot(other, 0, front - VIEWING * person - other.depth / 2, 180))
    apart: list[Spot] = []
    for spot in spots:
        if not collides(spot.box, [other.box for other in apart]):
            apart.append(spot)
    if rug := palette.pick(arrangement.under):
        apart.append(_rug(rug, apart, arrangement))
    return Group(apart, bounds_of(spot.box for spot in apart), arrangement.off_the_wall)


def _askew(item: Item, most: float, rng: Rng) -> int:
    yaw = round(rng.uniform(-most, most))
    if item.solid:
        return 90 * round(yaw / 90) + round(rng.uniform(-1, 1) * min(most, SOLID_ASKEW))
    return yaw


def _seats_around(seat: Item, right: float, back: float, gap: float, rng: Rng, person: float) -> Iterator[Spot]:
    """On each side of a table that has room, facing it."""
    width, _, depth = seat.size
    is_bench = width > 1.5 * depth
    for yaw in 0, 180, 90, 270:
        side, out = (2 * right, back) if yaw % 180 == 0 else (2 * back, right)
        count = max(int(side / (width + ELBOWS * person)), 1)
        if right < 1.2 * back:  # round or square
            count = min(count, 2 if side > 2 * person else 1)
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
    if arrangement.at in ("middle", "rows"):
        return Spot(rug, 0, (front + back) / 2)
    return Spot(rug, 0, min(spots[0].box[1] - 0.15 * rug.depth, back - rug.depth / 2))
