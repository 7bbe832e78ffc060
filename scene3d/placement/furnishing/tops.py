"""What stands on a piece: plates before the chairs, books on the boards, a crate on a crate."""

from collections.abc import Iterable

from scene3d.placement.furnishing.chance import Chance
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.plan import Plan
from scene3d.placement.furnishing.spots import Spot, turned
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.ledges import Ledge
from scene3d.themes.furniture.rules import Choice

VARIETY = 8  # of small things in a room, for each choice
ASKEW = 35  # degrees
OVERHANG = 1.1  # of a piece's size: the largest that is stacked on it
SQUARE_KINDS = "machine", "appliance", "container", "chest"  # they stand in the middle, and straight
TRIES = 3


def lay_places(plan: Plan, table: Spot, seats: Iterable[Spot], choice: Choice, palette: Palette) -> None:
    for seat in seats:
        if table.item.ledges and (item := palette.pick(choice, 3)):
            x, z = turned(seat.x - table.x, seat.z - table.z, -table.yaw)
            _stand(plan, table, table.item.ledges[0], item, x, z, (seat.yaw - table.yaw) // 90 * 90)


def dress_top(plan: Plan, base: Spot, choice: Choice, count: int, palette: Palette, chance: Chance) -> None:
    """So many things on each of its ledges, as far as they fit."""
    if not count or not plan.store.pool(choice):
        return
    for ledge in base.item.ledges:
        left, failures = count, 0
        while left and failures < TRIES and (item := palette.pick(choice, VARIETY)):
            if item.kind in SQUARE_KINDS and (item.solid or base.item.kind in SQUARE_KINDS):
                stands = _stack(plan, base, ledge, item, chance)
            else:
                x, z = chance.between(ledge.left, ledge.right), chance.between(ledge.front, ledge.back)
                is_straight = item.kind in SQUARE_KINDS or "long" in item.tags or base.item.kind in ("shelf", "hanging")
                stands = _stand(plan, base, ledge, item, x, z, 0 if is_straight else chance.whole(-ASKEW, ASKEW))
            left, failures = left - stands, failures + (not stands)


def _stand(plan: Plan, base: Spot, ledge: Ledge, item: Item, x: float, z: float, yaw: int) -> bool:
    """As near to this place as it is wholly on the ledge."""
    _, _, across, along, _, height = Spot(item, yaw=yaw).box
    if 2 * across > ledge.right - ledge.left or 2 * along > ledge.back - ledge.front or height > ledge.headroom:
        return False
    x, z = min(max(x, ledge.left + across), ledge.right - across), min(max(z, ledge.front + along), ledge.back - along)
    return _put(plan, base, Spot(item, x, z, yaw, ledge.height))


def _stack(plan: Plan, base: Spot, ledge: Ledge, item: Item, chance: Chance) -> bool:
    (width, height, depth), (base_width, _, base_depth) = item.size, base.item.size
    is_borne = ledge.right - ledge.left > 0.55 * width and ledge.back - ledge.front > 0.55 * depth
    if not is_borne or height > ledge.headroom or width > OVERHANG * base_width or depth > OVERHANG * base_depth:
        return False
    yaw = chance.whole(-12, 12) if item.kind == "container" and width < 0.8 * base_width else 0
    spot = Spot(item, (ledge.left + ledge.right) / 2, (ledge.front + ledge.back) / 2, yaw, ledge.height)
    return plan.is_inside(spot.moved(base.x, base.z, base.yaw), base) and _put(plan, base, spot)


def _put(plan: Plan, base: Spot, spot: Spot) -> bool:
    spot = spot.moved(base.x, base.z, base.yaw, base.y)
    if fits := plan.fits_on(spot, base):
        plan.note(spot)
    return fits
