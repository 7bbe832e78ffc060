"""What whoever comes into a room sees first, which tall pieces have to keep out of."""

from collections.abc import Iterable
from math import dist

from scene3d.placement.furnishing.outline import Opening
from scene3d.placement.furnishing.spots import Rectangle, Spot, grown, overlaps, spanning

# In cells.
PAST_THE_DOOR = 0.25  # where the eye is
NEAR_THE_TARGET = 0.7  # within which anything may stand, as a centrepiece does
CONE_STEPS = 0.3, 0.55, 0.8  # from the eye: where the cone of its view is sampled
LINE_STEPS = 0.5, 0.75, 1.0, 1.25  # from the eye: where even a post is in the way
LINE_WIDTH = 0.15  # to either side

CONE_WIDTH = 0.6  # to either side, as a share of the distance from the eye
NEAREST = 1.5  # times its own size: a piece that is nearer to the eye fills the cone

Point = tuple[float, float]  # x, z


class FirstViews:
    def __init__(self) -> None:
        # Each with its distance from the eye. On a line of sight that counts as 0, so that any piece is too near.
        self._patches: list[tuple[float, Rectangle]] = []
        self._blind_spots: list[Rectangle] = []  # where even a pillar would hide what has to be seen

    def keep_open(self, door: Opening, target: Point) -> None:
        """The first few steps from a doorway towards the target."""
        cone = _on_the_way(door, target, CONE_STEPS)
        self._patches += [(step, grown(point, CONE_WIDTH * step)) for step, point in cone.items()]
        self._blind_spots += [grown(point, CONE_WIDTH * step) for step, point in cone.items() if step < CONE_STEPS[-1]]
        self._keep_line(door, target, LINE_STEPS)

    def keep_in_sight(self, door: Opening, target: Point) -> None:
        """The whole line from a doorway to the target."""
        pitch = 2 * LINE_WIDTH
        count = round(dist((door.x, door.z), target) / LINE_WIDTH / 2)
        self._blind_spots += self._keep_line(door, target, (pitch * number for number in range(count)))

    def are_filled_by(self, spot: Spot) -> bool:
        nearest = NEAREST * min(spot.item.length + spot.y, spot.top)
        return overlaps(spot.box, [patch for distance, patch in self._patches if distance < nearest])

    def are_blocked_by(self, spot: Spot) -> bool:
        """Whether it stands right before the eye, or before a target that is kept in sight."""
        return overlaps(spot.box, self._blind_spots)

    def are_crossed_by(self, spot: Spot) -> bool:
        """Whether it stands on a line of sight, however low it is."""
        return overlaps(spot.box, [patch for distance, patch in self._patches if distance == 0])

    def _keep_line(self, door: Opening, target: Point, steps: Iterable[float]) -> list[Rectangle]:
        line = [grown(point, LINE_WIDTH) for point in _on_the_way(door, target, steps).values()]
        self._patches += [(0.0, patch) for patch in line]
        return line


def _on_the_way(door: Opening, target: Point, steps: Iterable[float]) -> dict[float, Rectangle]:
    """For each distance from the eye, the point towards the target. Those that are near the target are left out."""
    x, z = door.x + door.east * PAST_THE_DOOR, door.z + door.north * PAST_THE_DOOR
    far = dist((x, z), target)
    shares = {step: step / far for step in steps if step < far - NEAR_THE_TARGET}
    return {
        step: spanning((x + (target[0] - x) * share, z + (target[1] - z) * share)) for step, share in shares.items()
    }
