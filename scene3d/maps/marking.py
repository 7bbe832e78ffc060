"""What a saved map marks on a level besides tiles and things. A building's start and goal are on one storey each."""

from typing import NamedTuple

from scene3d.level import Building, Cell, Level
from scene3d.level.tile import Cells


class MarkedStorey(NamedTuple):
    level: Level
    ends: dict[str, Cell]  # "start" and "goal", where they are on this level
    route: Cells | None = None


def marked_storeys(level: Level | Building, route: bool = False) -> list[MarkedStorey]:
    if isinstance(level, Level):
        return [MarkedStorey(level, {"start": level.start, "goal": level.goal}, level.route if route else None)]
    steps = level.route if route else None
    places = {"start": level.start, "goal": level.goal}
    storeys = []
    for number, storey in enumerate(level.storeys):
        ends = {end: (row, col) for end, (on_storey, row, col) in places.items() if on_storey == number}
        storeys.append(MarkedStorey(storey, ends, None if steps is None else steps[steps[:, 0] == number, 1:]))
    return storeys
