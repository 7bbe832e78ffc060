"""What whoever comes into a room sees first, which tall pieces have to keep out of."""

from collections.abc import Iterable
from itertools import product
from math import dist, sqrt

from scene3d.placement.furnishing.outline import Opening
from scene3d.placement.furnishing.spots import Box, Rectangle, Spot, grown, overlaps, spanning
from scene3d.themes.theme import EYE_LEVEL

# In cells.
PAST_THE_DOOR = 0.25  # where the eye is
NEAR_THE_TARGET = 0.7  # within which anything may stand, as a centrepiece does
CONE_STEPS = 0.3, 0.55, 0.8  # from the eye: where the cone of its view is sampled
LINE_STEPS = 0.5, 0.75, 1.0, 1.25  # from the eye: where even a post is in the way
LINE_WIDTH = 0.15  # to either side

CONE_WIDTH = 0.6  # to either side, as a share of the distance from the eye
UP_TO_THE_EYES = 0.78  # persons: what is lower is seen over
NEAREST = 1.5  # times its own size: a piece that is nearer to the eye fills the cone

# As slopes from the line of sight.
VIEW_WIDTH, VIEW_HEIGHT = 0.6, 0.55  # the middle of the picture, to either side and up and down
MOST_HIDDEN = 0.3  # of that, by one piece
NEAR_PLANE = 0.05  # cells

Point = tuple[float, float]  # x, z


class FirstViews:
    def __init__(self, person: float) -> None:
        self._person, self._eye_height = person, EYE_LEVEL * person
        self._gazes: list[tuple[Point, Point]] = []  # each eye, and a step of length 1 towards its target
        # Each with its distance from the eye. On a line of sight that counts as 0, so that any piece is too near.
        self._patches: list[tuple[float, Rectangle]] = []
        self._blind_spots: list[Rectangle] = []  # where even a pillar would hide what has to be seen

    def keep_open(self, door: Opening, target: Point) -> None:
        """The first few steps from a doorway towards the target."""
        cone = _on_the_way(door, target, CONE_STEPS)
        self._patches += [(step, grown(point, CONE_WIDTH * step)) for step, point in cone.items()]
        self._blind_spots += [grown(point, CONE_WIDTH * step) for step, point in cone.items() if step < CONE_STEPS[-1]]
        self._keep_line(door, target, LINE_STEPS)

    def keep_wide(self, door: Opening, target: Point) -> None:
        """From this doorway, no one piece takes up much of the picture."""
        x, z = eye = _eye_in(door)
        if far := dist(eye, target):
            self._gazes.append((eye, ((target[0] - x) / far, (target[1] - z) / far)))

    def keep_in_sight(self, door: Opening, target: Point) -> None:
        """The whole line from a doorway to the target."""
        pitch = 2 * LINE_WIDTH
        count = round(dist((door.x, door.z), target) / LINE_WIDTH / 2)
        self._blind_spots += self._keep_line(door, target, (pitch * number for number in range(count)))

    def are_spoilt_by(self, spot: Spot, has_roads: bool) -> bool:
        """Whether whoever comes in would see little else. In a street, that is what houses do."""
        item = spot.item
        if item.traits.is_filler and "small" not in item.tags and self.are_crossed_by(spot):
            return True
        if spot.top <= UP_TO_THE_EYES * self._person or ("stilts" in item.tags and "plot" not in item.tags):
            return False
        if has_roads and (item.traits.lines_streets or "plot" in item.tags) and "tower" not in item.tags:
            return False
        if item.kind not in ("pillar", "tree") and self._are_hidden_by(spot):
            return True
        is_the_focus = "huge" in item.tags and item.traits.may_be_the_focus
        if is_the_focus or item.kind == "pillar":  # the eye passes between pillars, and gaps in a row would look worse
            return self._are_blocked_by(spot)
        return self._are_filled_by(spot)

    def _are_filled_by(self, spot: Spot) -> bool:
        nearest = NEAREST * min(spot.item.length + spot.y, spot.top)
        return overlaps(spot.box, [patch for distance, patch in self._patches if distance < nearest])

    def _are_hidden_by(self, spot: Spot) -> bool:
        """Whether it takes up so much of one that the room is not seen. What has gaps, such as a frame, takes less."""
        share = max((_share_taken(spot.box, eye, self._eye_height, way) for eye, way in self._gazes), default=0.0)
        return share > MOST_HIDDEN and share * sqrt(spot.item.opacity) > MOST_HIDDEN

    def _are_blocked_by(self, spot: Spot) -> bool:
        """Whether it stands right before the eye, or before a target that is kept in sight."""
        return overlaps(spot.box, self._blind_spots)

    def are_crossed_by(self, spot: Spot) -> bool:
        """Whether it stands on a line of sight, however low it is."""
        return overlaps(spot.box, [patch for distance, patch in self._patches if distance == 0])

    def _keep_line(self, door: Opening, target: Point, steps: Iterable[float]) -> list[Rectangle]:
        line = [grown(point, LINE_WIDTH) for point in _on_the_way(door, target, steps).values()]
        self._patches += [(0.0, patch) for patch in line]
        return line


def _eye_in(door: Opening) -> Point:
    return door.x + door.east * PAST_THE_DOOR, door.z + door.north * PAST_THE_DOOR


def _share_taken(box: Box, eye: Point, eye_height: float, way: Point) -> float:
    """Of the middle of the picture, by the rectangle round the box's corners."""
    left, front, right, back, low, high = box
    corners = list(product((left - eye[0], right - eye[0]), (front - eye[1], back - eye[1])))
    depths = [max(x * way[0] + z * way[1], NEAR_PLANE) for x, z in corners]
    slopes = [(x * way[1] - z * way[0]) / depth for (x, z), depth in zip(corners, depths, strict=True)]
    nearest = min(depths)
    across = _share_between(min(slopes), max(slopes), VIEW_WIDTH)
    upright = _share_between((low - eye_height) / nearest, (high - eye_height) / nearest, VIEW_HEIGHT)
    return across * upright if max(depths) > NEAR_PLANE else 0.0


def _share_between(low: float, high: float, limit: float) -> float:
    """Of the span from minus the limit to the limit."""
    return max(min(high, limit) - max(low, -limit), 0.0) / (2 * limit)


def _on_the_way(door: Opening, target: Point, steps: Iterable[float]) -> dict[float, Rectangle]:
    """For each distance from the eye, the point towards the target. Those that are near the target are left out."""
    x, z = _eye_in(door)
    far = dist((x, z), target)
    shares = {step: step / far for step in steps if step < far - NEAR_THE_TARGET}
    return {
        step: spanning((x + (target[0] - x) * share, z + (target[1] - z) * share)) for step, share in shares.items()
    }
