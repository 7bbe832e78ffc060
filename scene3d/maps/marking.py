"""What a saved map marks on a level besides tiles and things. A building's start and goal are on one storey each."""

from typing import NamedTuple

from scene3d.level import Building, Cell, Level
from scene3d.level.tile import Cells


class Marked(NamedTuple):
    level: Level
    ends: dict[str, Cell]  # "start" and "goal", where they are on this level
    route: Cells | None = None


def marked(whole: Level | Building, route: bool = False) -> list[Marked]:
    """One for each storey."""
    ends = {"start": whole.start, "goal": whole.goal}
    steps = whole.route if route else None
    if isinstance(whole, Level):
        return [Marked(whole, {end: (cell[0], cell[1]) for end, cell in ends.items()}, steps)]
    return [
        Marked(
            level,
            {end: (place[-2], place[-1]) for end, place in ends.items() if place[0] == number},
            None if steps is None else steps[steps[:, 0] == number, 1:],
        )
        for number, level in enumerate(whole.storeys)
    ]
