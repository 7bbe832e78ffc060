"""The room that is left on a plan's walls: where a piece can have its back to one, or hang on it."""

from collections.abc import Iterable, Iterator

from scene3d.placement.furnishing.floor_plan import FLAT_ON_A_WALL, FloorPlan
from scene3d.placement.furnishing.outline import Stretch, WallFace
from scene3d.placement.furnishing.spots import HIGH_Y, LOW_Y, TOUCH, Box, Rectangle, Spot, collides, overlaps, rectangle
from scene3d.themes.furniture.item import WHOLE_WALL, Item
from scene3d.themes.furniture.relief import CRACK

UNDER_THE_BEAMS = 0.88  # of the walls' height
BEFORE_A_HANGING = 0.3  # cells in which nothing may hide it; furniture stands well out from a sloping wall


def free_stretches(
    plan: FloorPlan, faces: Iterable[WallFace], width: float, depth: float, height: float, out: float = 0.0
) -> Iterator[Stretch]:
    """Where a piece of this size could have its back to these walls, so far out from them."""
    in_the_way: list[Rectangle | Box] = [*plan.aisles, *plan.rugs]
    in_the_way += [box for box in plan.taken if box[LOW_Y] < height]
    relief = plan.relief.most
    for face in (face for face in faces if face.length >= width):
        left, front, right, back = face.strip(relief + out + TOUCH, relief + out + depth)
        met = [it for it in in_the_way if it[0] < right and it[2] > left and it[1] < back and it[3] > front]
        extents = [face.extent_of(it) for it in met if not _may_stand_before(plan, it, height)]
        start = relief if face.left_corner else 0.0
        last = face.length - relief if face.right_corner else face.length
        for first, end in sorted([*extents, (last, last)]):
            if first - start >= width and first <= last:
                yield Stretch(face, start, first)
            start = end if end > start else start


def _may_stand_before(plan: FloorPlan, area: Rectangle | Box, height: float) -> bool:
    """Whether it is flat on a wall, and a piece of this height would hide less than half of it."""
    return area in plan.on_walls and height < sum(area[LOW_Y:]) / 2


def relief_of(
    plan: FloorPlan, face: WallFace, left: float, right: float, low: float, high: float
) -> tuple[float, bool]:
    """How far out a piece must be to clear this part of a wall, and whether it can then hang there."""
    out, is_backed = plan.relief.behind(face.on_grid(left), face.on_grid(right), low, high)
    return (CRACK if face.is_partition else out), is_backed


def on_the_wall(plan: FloorPlan, item: Item, face: WallFace, along: float, lowest: float = 0.0) -> Spot | None:
    """Where a piece would hang, if it fits there."""
    width, height, depth = item.size
    y = max(item.hanging_height, lowest)
    is_near_beams = y > item.hanging_height and plan.inventory.has_ceiling
    highest_top = (UNDER_THE_BEAMS if is_near_beams else WHOLE_WALL) * plan.inventory.wall_height
    if y <= 0 or y + height > highest_top:
        return None
    if not width / 2 <= along <= face.length - width / 2:
        return None
    out, is_backed = relief_of(plan, face, along - width / 2, along + width / 2, y, y + height)
    spot = Spot(item, *face.point(along, out + depth / 2), face.yaw, y)
    before_it = (
        *rectangle(*face.point(along, out + BEFORE_A_HANGING / 2), width, BEFORE_A_HANGING, face.yaw),
        y,
        y + height,
    )
    is_in_sight = is_backed and not collides(before_it, [box for box in plan.taken if box[HIGH_Y] > y + height / 2])
    return spot if is_in_sight and plan.fits(spot, face) and not plan.crowds_a_lamp(spot) else None


def hang(plan: FloorPlan, item: Item, face: WallFace, along: float, lowest: float = 0.0) -> Spot | None:
    if "picture" in item.tags and any(spot.item is item for spot in plan.spots):  # nobody hangs the same one twice
        return None
    if spot := on_the_wall(plan, item, face, along, lowest):
        plan.record(spot)
        plan.on_walls.append(spot.box)
    return spot


def clearance(plan: FloorPlan, face: WallFace, left: float, right: float, height: float) -> float:
    """How far out a piece must stand to be in front of what is on this wall, if it hides less than half of that."""
    in_the_way = [box for box in plan.on_walls if box[LOW_Y] < height < (box[LOW_Y] + box[HIGH_Y]) / 2]
    if not in_the_way:
        return 0.0
    x, z = face.point((left + right) / 2, FLAT_ON_A_WALL / 2)
    strip = rectangle(x, z, right - left, FLAT_ON_A_WALL, face.yaw)
    clearance = 0.0
    for west, south, east, north, _, _ in in_the_way:
        if overlaps((west, south, east, north), [strip]):
            out = max(face.locate(west, south)[1], face.locate(east, north)[1])
            clearance = max(clearance, out) if out < FLAT_ON_A_WALL + plan.relief.most else clearance
    return clearance
