"""What stands on a piece: plates before the chairs, books on the boards, a crate on a crate."""

from collections.abc import Iterable
from math import sqrt

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Spot, rotated
from scene3d.themes.furniture.item import VERY_TOP, Item
from scene3d.themes.furniture.ledges import Ledge
from scene3d.themes.furniture.rules import Choice

VARIETY = 12  # of small things in a room, for each choice
DISHES = 6  # that a room's tables are laid with
ASKEW = 35  # degrees
STACKED_ASKEW = 12
ROOM_TO_TURN = 0.8  # of the width of the piece below: a wider one is stacked straight
SUPPORTED = 0.55  # of a stacked piece's width and depth must rest on the one below
MOST_ALIKE = 2  # in a room, unless their kind is plentiful; a kitchen has one of each gadget
USUAL_TOP = 0.5  # squares of a person's height; a larger one gets more
IN_REACH = 1.4  # persons: the highest ledge that is used
MANY_BOARDS = 3
TRIES = 3


def lay_places(plan: FloorPlan, table: Spot, seats: Iterable[Spot], choice: Choice, palette: Palette) -> None:
    """A full plate where one fits, and otherwise a smaller or an empty one."""
    for seat in seats if table.item.ledges else ():
        x, z = rotated(seat.x - table.x, seat.z - table.z, -table.yaw)
        dishes = filter(None, (palette.pick(choice, DISHES) for _ in range(TRIES)))
        for dish in sorted(dishes, key=lambda dish: "meal" not in dish.tags):
            if _put_on_ledge(plan, table, table.item.ledges[0], dish, x, z, (seat.yaw - table.yaw) // 90 * 90):
                break


def dress_top(plan: FloorPlan, base: Spot, choice: Choice, count: int, palette: Palette, rng: Rng) -> None:
    """So many things on each of its ledges, as far as they fit."""
    if not count or not plan.inventory.pool(choice):
        return
    used: list[Item] = []
    ledges = base.item.ledges
    for ledge in ledges[1:] if len(ledges) > MANY_BOARDS else ledges:  # nobody stores things on top of a rack
        if base.y + ledge.height > IN_REACH * plan.inventory.person and not base.item.traits.has_a_high_top:
            continue
        area = (ledge.right - ledge.left) * (ledge.back - ledge.front) / plan.inventory.person**2
        left, failures = round(count * max(sqrt(area / USUAL_TOP), 1)), 0
        low_enough = [item for item in plan.inventory.pool(choice) if item.height <= ledge.headroom]
        while low_enough and left and failures < TRIES + count and (item := palette.pick(choice, VARIETY)):
            item = item if item in low_enough else rng.choice(low_enough)
            if not _is_one_too_many(item, base.item, used, palette) and _set_down(plan, base, ledge, item, rng):
                used.append(item)
                palette.set_down[item] += MOST_ALIKE if "kitchen" in item.tags else 1
                left -= 1
            else:
                failures += 1


def _is_one_too_many(item: Item, base: Item, on_the_base: list[Item], palette: Palette) -> bool:
    """On this piece, or in the room."""
    if item.traits.is_plentiful and "cookware" not in item.tags:
        return False
    if item in on_the_base and "books" not in item.tags:
        return True
    belongs_there = "books" in item.tags & base.tags or (base.kind == "desk" and "screen" in item.tags)
    return palette.set_down[item] >= MOST_ALIKE and not (item.is_lit or belongs_there)


def _set_down(plan: FloorPlan, base: Spot, ledge: Ledge, item: Item, rng: Rng) -> bool:
    if item.traits.is_centred or (item.traits.stacks and base.item.traits.stacks):
        return _stack(plan, base, ledge, item, rng)
    x, z = rng.uniform(ledge.left, ledge.right), rng.uniform(ledge.front, ledge.back)
    if item.tags & {"screen", "cushion"}:
        z = ledge.back
    if "screen" in item.tags:
        x = (ledge.left + ledge.right) / 2
    is_straight = (
        base.item.traits.has_boards or item.traits.stacks or item.tags & {"long", "screen", "cushion", "kitchen"}
    )
    return _put_on_ledge(plan, base, ledge, item, x, z, 0 if is_straight else rng.randint(-ASKEW, ASKEW))


def _put_on_ledge(plan: FloorPlan, base: Spot, ledge: Ledge, item: Item, x: float, z: float, yaw: int) -> bool:
    """As near to x, z as it can be without overhanging the ledge."""
    _, _, across, along, _, height = Spot(item, yaw=yaw).box
    if 2 * across > ledge.right - ledge.left or 2 * along > ledge.back - ledge.front or height > ledge.headroom:
        return False
    x, z = min(max(x, ledge.left + across), ledge.right - across), min(max(z, ledge.front + along), ledge.back - along)
    return _put(plan, base, Spot(item, x, z, yaw, ledge.height))


def _stack(plan: FloorPlan, base: Spot, ledge: Ledge, item: Item, rng: Rng) -> bool:
    """On the middle of its very top, most of which must bear it."""
    (width, _, depth), (base_width, base_height, _) = item.size, base.item.size
    is_supported = min(-ledge.left, ledge.right) > SUPPORTED * width / 2
    is_supported &= min(-ledge.front, ledge.back) > SUPPORTED * depth / 2
    yaw = rng.randint(-STACKED_ASKEW, STACKED_ASKEW) if item.traits.stacks and width < ROOM_TO_TURN * base_width else 0
    return (
        is_supported and ledge.height > VERY_TOP * base_height and _put(plan, base, Spot(item, 0, 0, yaw, ledge.height))
    )


def _put(plan: FloorPlan, base: Spot, spot: Spot) -> bool:
    spot = spot.moved(base.x, base.z, base.yaw, base.y)
    if fits := plan.fits_on(spot, base):
        plan.record(spot, base)
    return fits
