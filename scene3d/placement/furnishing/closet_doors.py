"""The way into a closet: a doorcase, and a leaf that stands wide open."""

from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.outline import Opening
from scene3d.placement.furnishing.spots import QUARTER_YAWS, Spot, collides, forward


def hang_a_door(plan: FloorPlan, way_in: Opening) -> None:
    """The leaf opens into the closet. Whatever has no room is left out."""
    x, z, east, north = way_in
    yaw = next(yaw for yaw in QUARTER_YAWS if forward(yaw) == (east, north))
    halves = [half for turn in (0, 180) if (half := _half_a_doorcase(plan, x, z, yaw + turn))]
    if len(halves) < 2 or not plan.add(halves) or not (leaf := plan.inventory.open_door):
        return
    case = min((half.item for half in halves), key=lambda item: item.width)
    aside, inwards = case.width - leaf.depth, (case.depth + leaf.width) / 2
    for side in -1, 1:
        spot = Spot(leaf, side * aside, -inwards, 90).moved(x, z, yaw)
        if not collides(spot.box, plan.taken) and plan.add([spot]):
            return


def _half_a_doorcase(plan: FloorPlan, x: float, z: float, yaw: int) -> Spot | None:
    """The longest that has room."""
    spots = (Spot(half, half.width / 2).moved(x, z, yaw) for half in plan.inventory.doorcases)
    return next(filter(plan.has_room_for_a_doorcase, spots), None)
