"""The pattern that places groups side by side along the walls, as kitchen counters stand."""

from dataclasses import replace
from itertools import product

from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.groups import Group, Pose
from scene3d.placement.furnishing.outline import WallFace
from scene3d.placement.furnishing.spots import TOUCH
from scene3d.themes.furniture.rules import Arrangement

STEP = 0.15  # cells that a run skips where no piece fits
OUT_OF_VIEW = 0.3  # of its length: what a wall is worth to a showy run, if it is no part of the backdrop
DEEP = 1.5  # depth over width
SHORTEST_IN_VIEW = 3  # pieces; a showy run that has so many at the backdrop is not scattered over the other walls
SHORTEST_RUN = 5  # pieces; a shorter one goes on along further walls


def in_a_run(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """Along the two longest walls that meet, from their corner. Every other piece is one of `among`."""
    run = _Run(furnisher, arrangement, count)
    for number, (face, from_the_right) in enumerate(_walls_for_a_run(furnisher, run.is_showy)):
        is_in_reserve = number >= 2
        if run.is_showy and face.yaw not in furnisher.plan.backdrop and len(run.placed) >= SHORTEST_IN_VIEW:
            continue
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
        items = furnisher.inventory.pool(arrangement.main)
        self.is_showy = any(item.is_a_screen or item.traits.frontage > 1 for item in items)

    def follow(self, face: WallFace, from_the_right: bool, is_in_reserve: bool) -> None:
        furnisher, arrangement = self._furnisher, self._arrangement
        plains, wants_plain = furnisher.groups(arrangement), not is_in_reserve
        for start, end in self._stretches(face, from_the_right, plains):
            while len(self.placed) < self.count or self.specials:
                candidates = plains if wants_plain else self.specials + plains
                if not (fitting := [group for group in candidates if start + group.width <= end + TOUCH]):
                    break
                if group := self._place_one(fitting, face, start, from_the_right, is_in_reserve):
                    wants_plain = group in self.specials and len(self.placed) + len(self.specials) <= self.count
                    self.specials = [other for other in self.specials if other is not group]
                    plains.sort(key=lambda other: other is group)  # they take turns
                    start += group.width + arrangement.spacing * furnisher.inventory.person
                else:
                    start += STEP

    def _stretches(self, face: WallFace, from_the_right: bool, plains: list[Group]) -> list[tuple[float, float]]:
        """Where the lowest of them could stand, measured from the end at which the run begins."""
        lowest = min(plains + self.specials, key=lambda group: group.main.top, default=None)
        stretches = self._furnisher.free_stretches(lowest, [face]) if lowest else []
        if from_the_right:
            return [(face.length - end, face.length - start) for _, start, end in reversed(stretches)]
        return [(start, end) for _, start, end in stretches]

    def _place_one(
        self, groups: list[Group], face: WallFace, done: float, from_the_right: bool, is_in_reserve: bool
    ) -> Group | None:
        for group in groups:
            start = face.length - done - group.width if from_the_right else done
            pose = self._furnisher.against(group, face, start - group.extent[0])
            is_in_the_corner = group in self.specials and done < group.depth  # the next wall's run would block it
            may_stand = is_in_reserve or (not is_in_the_corner and self._has_its_hood(group, pose))
            if may_stand and self._furnisher.place(self._arrangement, group, pose):
                self.placed.append((group, pose))
                if group.depth > DEEP * group.width:  # beds that met in a corner would box each other in
                    self._furnisher.keep_free(self._arrangement, group, pose)
                return group
        return None

    def _has_its_hood(self, group: Group, pose: Pose) -> bool:
        """A stove waits for a place where its hood can hang."""
        item = group.main.item
        return item.kind != "appliance" or self._furnisher.dresser.has_room_above(item, pose)


def _walls_for_a_run(furnisher: Furnisher, is_showy: bool) -> list[tuple[WallFace, bool]]:
    """The best two first, each with whether the run starts at its right end. The others are in reserve."""
    faces = {face: face.length * furnisher.rng.uniform(0.8, 1) for face in furnisher.zone.faces}
    for face in faces:
        faces[face] *= OUT_OF_VIEW if is_showy and face.yaw not in furnisher.plan.backdrop else 1
    corners = [(left, right) for left, right in product(faces, repeat=2) if left.turns_into(right)]
    best = max(corners, key=lambda pair: faces[pair[0]] + faces[pair[1]], default=())
    in_order = sorted(faces, key=lambda face: (face not in best, -faces[face]))

    def starts_at_the_right(face: WallFace) -> bool:
        """The best two start from the corner that they share, and any other from its left corner if it has one."""
        return face in best[:1] if face in best else not face.left_corner

    return [(face, starts_at_the_right(face)) for face in in_order]
