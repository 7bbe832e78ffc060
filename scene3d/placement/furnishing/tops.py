"""What stands on a piece: plates before the chairs, books on the boards, a crate on a crate."""

from collections.abc import Iterable
from math import sqrt

from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.plan import Plan
from scene3d.placement.furnishing.spots import Spot, turned
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.ledges import Ledge
from scene3d.themes.furniture.rules import Choice

VARIETY = 8  # of small things in a room, for each choice
DISHES = 6  # that a room's tables are laid with
ASKEW = 35  # degrees
STACKED_ASKEW = 12
BORNE = 0.55  # of a stacked piece's width and depth
STACKED = "container", "chest"
PLENTIFUL = "tableware", "treasure", "coin", "container", "weapon"  # of other kinds, a top has no two alike
MOST_ALIKE = 2  # and a room no more than this; a kitchen has one of each gadget
USUAL_TOP = 0.5  # squares of a person's height; a larger one gets more
IN_REACH = 1.3  # persons: the highest ledge that is used
TRIES = 3


def lay_places(plan: Plan, table: Spot, seats: Iterable[Spot], choice: Choice, palette: Palette) -> None:
    """A full plate where one fits, and otherwise a smaller or an empty one."""
    for seat in seats if table.item.ledges else ():
        x, z = turned(seat.x - table.x, seat.z - table.z, -table.yaw)
        dishes = filter(None, (palette.pick(choice, DISHES) for _ in range(TRIES)))
        for dish in sorted(dishes, key=lambda dish: "meal" not in dish.tags):
            if _stand(plan, table, table.item.ledges[0], dish, x, z, (seat.yaw - table.yaw) // 90 * 90):
                break


def dress_top(plan: Plan, base: Spot, choice: Choice, count: int, palette: Palette, chance: Chance) -> None:
    """So many things on each of its ledges, as far as they fit."""
    if not count or not plan.store.pool(choice):
        return
    used: list[Item] = []
    for ledge in base.item.ledges:
        if base.y + ledge.height > IN_REACH * plan.store.person and base.item.kind != "building":
            continue
        area = (ledge.right - ledge.left) * (ledge.back - ledge.front) / plan.store.person**2
        left, failures = round(count * max(sqrt(area / USUAL_TOP), 1)), 0
        while left and failures < TRIES + count and (item := palette.pick(choice, VARIETY)):
            is_plentiful = item.kind in PLENTIFUL or item.is_lit or ("books" in item.tags and base.item.kind == "shelf")
            is_repeat = palette.set_down[item] >= MOST_ALIKE and not is_plentiful
            is_repeat |= item in used and item.kind not in PLENTIFUL and "books" not in item.tags
            if not is_repeat and _set_down(plan, base, ledge, item, chance):
                used.append(item)
                palette.set_down[item] += 1 + ("kitchen" in item.tags)
                left -= 1
            else:
                failures += 1


def _set_down(plan: Plan, base: Spot, ledge: Ledge, item: Item, chance: Chance) -> bool:
    is_shelf = base.item.kind in ("shelf", "hanging")
    if item.kind in ("machine", "weapon", "vehicle") or (item.kind in STACKED and base.item.kind in STACKED):
        return _stack(plan, base, ledge, item, chance)
    x, z = chance.between(ledge.left, ledge.right), chance.between(ledge.front, ledge.back)
    if item.tags & {"screen", "cushion"}:
        x, z = (ledge.left + ledge.right) / 2 if "screen" in item.tags else x, ledge.back
    is_straight = is_shelf or item.kind in STACKED or item.tags & {"long", "screen", "cushion", "kitchen"}
    return _stand(plan, base, ledge, item, x, z, 0 if is_straight else chance.whole(-ASKEW, ASKEW))


def _stand(plan: Plan, base: Spot, ledge: Ledge, item: Item, x: float, z: float, yaw: int) -> bool:
    """As near to this place as it is wholly on the ledge."""
    _, _, across, along, _, height = Spot(item, yaw=yaw).box
    if 2 * across > ledge.right - ledge.left or 2 * along > ledge.back - ledge.front or height > ledge.headroom:
        return False
    x, z = min(max(x, ledge.left + across), ledge.right - across), min(max(z, ledge.front + along), ledge.back - along)
    return _put(plan, base, Spot(item, x, z, yaw, ledge.height))


def _stack(plan: Plan, base: Spot, ledge: Ledge, item: Item, chance: Chance) -> bool:
    """On the middle of its very top, most of which must bear it."""
    (width, _, depth), (base_width, base_height, _) = item.size, base.item.size
    bears = min(-ledge.left, ledge.right) > BORNE * width / 2 and min(-ledge.front, ledge.back) > BORNE * depth / 2
    yaw = chance.whole(-STACKED_ASKEW, STACKED_ASKEW) if item.kind in STACKED and width < 0.8 * base_width else 0
    return bears and ledge.height > 0.75 * base_height and _put(plan, base, Spot(item, 0, 0, yaw, ledge.height))


def _put(plan: Plan, base: Spot, spot: Spot) -> bool:
    spot = spot.moved(base.x, base.z, base.yaw, base.y)
    if fits := plan.fits_on(spot, base):
        plan.note(spot, base)
    return fits
