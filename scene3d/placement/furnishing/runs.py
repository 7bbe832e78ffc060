"""The pattern that places groups side by side along the walls, as kitchen counters stand."""

from dataclasses import replace
from itertools import product
from math import dist

from scene3d.placement.furnishing.furnisher import Furnisher, Pose
from scene3d.placement.furnishing.groups import Group
from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.spots import TOUCH
from scene3d.themes.furniture.rules import Arrangement

STEP = 0.1  # cells that a run skips, at least, where no piece fits
SHORTEST_RUN = 5  # pieces; a shorter one goes on along further walls


def in_a_run(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Along the two longest walls that meet, from their corner. Every other piece is one of `among`."""
    run = _Run(furnisher, arrangement, count)
    for number, (face, from_the_right) in enumerate(_walls_for_a_run(furnisher)):
        is_in_reserve = number >= 2
        if is_in_reserve and len(run.placed) >= SHORTEST_RUN:
            if number > 2 or not run.specials:
                break
            run.count = len(run.placed)  # only the fridge or the sink that is still missing
        run.follow(face, from_the_right, is_in_reserve)
    for group, pose in run.placed:  # only now, so that two walls' runs can meet in a corner
        furnisher.keep_free(arrangement, group, pose)
    return len(run.placed)


class _Run:
    def __init__(self, furnisher: Furnisher, arrangement: Arrangement, count: int) -> None:
        self._furnisher, self._arrangement, self.count = furnisher, arrangement, count
        variants = (replace(arrangement, main=choice, variety=1) for choice in arrangement.among)
        self.specials = list(filter(None, map(furnisher.group, variants)))  # those of `among` that are still to come
        self.placed: list[tuple[Group, Pose]] = []

    def follow(self, face: WallFace, from_the_right: bool, is_in_reserve: bool) -> None:
        furnisher, arrangement = self._furnisher, self._arrangement
        done, wants_plain = furnisher.plan.relief.most, not is_in_reserve
        plains = furnisher.groups(arrangement)
        while len(self.placed) < self.count or self.specials:
            candidates = plains if wants_plain else self.specials + plains
            tries = [
                (group, self._pose(group, face, done, from_the_right))
                for group in candidates
                if done + group.width <= face.length
            ]
            if not tries:
                return
            for group, pose in tries:
                if (is_in_reserve or self._has_its_hood(group, pose)) and furnisher.place(arrangement, group, pose):
                    self.placed.append((group, pose))
                    wants_plain = group in self.specials and len(self.placed) + len(self.specials) <= self.count
                    self.specials = [other for other in self.specials if other is not group]
                    done += group.width + arrangement.spacing * furnisher.inventory.person
                    plains = furnisher.groups(arrangement)
                    break
            else:
                lowest = min(tries, key=lambda pair: pair[0].spots[0].top)
                done = max(done + STEP, self._past_obstacles(*lowest, face, from_the_right))

    def _pose(self, group: Group, face: WallFace, done: float, from_the_right: bool) -> Pose:
        start = face.length - done - group.width if from_the_right else done
        return self._furnisher.against(group, face, start - group.extent[0])

    def _has_its_hood(self, group: Group, pose: Pose) -> bool:
        """A stove waits for a place where its hood can hang."""
        item = group.spots[0].item
        return item.kind != "appliance" or self._furnisher.has_room_above(item, pose)

    def _past_obstacles(self, group: Group, pose: Pose, face: WallFace, from_the_right: bool) -> float:
        """How far along the run the obstacles end that are in this group's way."""
        box = group.spots[0].moved(pose.x, pose.z, pose.yaw).box
        ends = [
            face.locate(x, z)[0]
            for west, south, east, north in self._furnisher.plan.obstacles(box)
            for x, z in ((west, south), (east, north))
        ]
        return max((face.length - end if from_the_right else end for end in ends), default=0)


def _walls_for_a_run(furnisher: Furnisher) -> list[tuple[WallFace, bool]]:
    """The best two first, each with whether the run starts at its right end. The others are in reserve."""
    faces = {face: face.length * furnisher.rng.uniform(0.8, 1) for face in furnisher.zone.faces}
    corners = [
        (left, right)
        for left, right in product(faces, repeat=2)
        if left.right_corner and dist(left.point(left.length, 0), right.point(0, 0)) < TOUCH
    ]
    best = max(corners, key=lambda pair: faces[pair[0]] + faces[pair[1]], default=())
    in_order = sorted(faces, key=lambda face: (face not in best, -faces[face]))
    return [(face, face in best[:1] or not (face in best or face.left_corner)) for face in in_order]
