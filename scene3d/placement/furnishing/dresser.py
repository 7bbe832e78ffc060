"""Puts small things on the pieces that have been placed, and hangs things over them."""

from scene3d.placement.furnishing import wall_space
from scene3d.placement.furnishing.floor_plan import FloorPlan
from scene3d.placement.furnishing.groups import Pose
from scene3d.placement.furnishing.palette import Palette
from scene3d.placement.furnishing.rng import Rng
from scene3d.placement.furnishing.spots import Spot
from scene3d.placement.furnishing.tops import dress_top, lay_places
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Arrangement, Dressing

ABOVE = 0.22  # persons between a piece and what hangs over it
HANGING_VARIETY = 2
USUAL_COUNT = 2, 4  # of things on a top


class Dresser:
    def __init__(self, plan: FloorPlan, palette: Palette, rng: Rng) -> None:
        self.plan, self.inventory, self.palette, self.rng = plan, plan.inventory, palette, rng

    def dress_group(self, arrangement: Arrangement, pose: Pose, main: Spot, others: list[Spot]) -> None:
        if arrangement.places:
            seats = [spot for spot in others if spot.item.traits.is_seating]
            lay_places(self.plan, main, seats, arrangement.places, self.palette)
        self.dress(main, arrangement, pose)
        for spot in others:
            self.dress(spot, arrangement if spot.item is main.item else None)

    def dress(self, spot: Spot, arrangement: Arrangement | None = None, pose: Pose | None = None) -> None:
        default = self.inventory.dressing(spot.item) or Dressing((), count=USUAL_COUNT)
        on_top = (arrangement and arrangement.on_top) or default.on_top
        above = (arrangement and arrangement.above) or default.above
        if pose and pose.face and (hanging := self.palette.pick(above, HANGING_VARIETY)):
            lowest = self._lowest_over(spot.item, hanging)
            if hung := wall_space.hang(self.plan, hanging, pose.face, pose.along, lowest):
                self.dress(hung)
        if on_top and "laid" not in spot.item.tags:
            count = self.rng.randint(*(USUAL_COUNT if on_top is not default.on_top else default.count))
            if spot.item.kind == "container":  # a heap is uneven
                count = min(count, self.rng.randint(0, 1))
            dress_top(self.plan, spot, on_top, count, self.palette, self.rng)

    def has_room_above(self, item: Item, pose: Pose) -> bool:
        """Whether what belongs over this piece, such as a stove's hood, could hang there."""
        dressing = self.inventory.dressing(item)
        hanging = self.palette.pick(dressing.above, HANGING_VARIETY) if dressing else None
        if hanging is None or pose.face is None:
            return True
        return (
            wall_space.on_the_wall(self.plan, hanging, pose.face, pose.along, self._lowest_over(item, hanging))
            is not None
        )

    def _lowest_over(self, item: Item, hanging: Item) -> float:
        return 0 if hanging.hanging_height > item.height else item.height + ABOVE * self.inventory.person
