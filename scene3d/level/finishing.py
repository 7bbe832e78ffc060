"""Whether a level can be played to its end."""

from typing import TypeVar

from scene3d.errors import Scene3DError
from scene3d.level.building import Building
from scene3d.level.flights import describe_cell
from scene3d.level.level import Level
from scene3d.level.things import KEY

LevelOrBuilding = TypeVar("LevelOrBuilding", bound=Level | Building)


def why_unfinishable(level: Level | Building) -> str | None:
    """One line that names the cause; None if it can be finished."""
    if _is_finishable_by_design(level) or level.solution is not None:
        return None
    return f"{level.source}: {_cause(level)}" if level.source else _cause(level)


def _is_finishable_by_design(level: Level | Building) -> bool:
    """A generated level needs no search, unless it is one storey of a building and has left a key on another."""
    if not level.is_as_generated:
        return False
    if isinstance(level, Building):
        return True
    needed_keys = {door.key for door in level.things.locked_doors.values}
    return needed_keys <= {pickup.key for pickup in level.things.pickups.values}


def _cause(level: Level | Building) -> str:
    if level.route is None:
        ends = f"the goal {describe_cell(level.goal)} cannot be reached from the start {describe_cell(level.start)}"
        return f"{ends}; open a way between them, or give another start or goal"
    if isinstance(level, Building):
        things, route = [storey.things for storey in level.storeys], level.route.tolist()
    else:
        things, route = [level.things], [(0, row, col) for row, col in level.route.tolist()]
    needed_keys = [door.key for storey, row, col in route for door in things[storey].locked_doors.at((row, col))]
    keys = {spec.key for each in things for spec in each.pickups.values if spec.name == KEY}
    if lacking := [key for key in needed_keys if key not in keys]:
        spare = sorted(map(str, keys - {door.key for each in things for door in each.locked_doors.values}))
        advice = f'add one, or rename the key "{spare[0]}"' if spare else "add one"
        return f'a door on the way to the goal needs the key "{lacking[0]}", and there is none; {advice}'
    for storey, row, col in route:
        if things[storey].pits.at((row, col)):
            pit = describe_cell((storey, row, col) if isinstance(level, Building) else (row, col))
            return f"the pit at {pit} is in the way to the goal; leave a way round it"
    return "the goal cannot be reached, as a key lies behind its own door; move the key before it"


def check_finishable(level: LevelOrBuilding) -> LevelOrBuilding:
    if obstacle := why_unfinishable(level):
        raise Scene3DError(obstacle)
    return level
