"""Whether a level can be played to its end."""

from typing import TypeVar

from scene3d.errors import Scene3DError
from scene3d.level.building import Building
from scene3d.level.flights import describe_cell
from scene3d.level.level import Level
from scene3d.level.things import KEY

Whole = TypeVar("Whole", bound=Level | Building)


def why_unfinishable(level: Level | Building) -> str | None:
    """One line that names the cause; None if it can be finished."""
    if level.is_as_generated or level.solution is not None:
        return None
    place = f"{level.source}: " if level.source else ""
    if level.route is None:
        ends = f"the goal {describe_cell(level.goal)} cannot be reached from the start {describe_cell(level.start)}"
        return f"{place}{ends}; open a way between them, or give another start or goal"
    things = [storey.things for storey in (level.storeys if isinstance(level, Building) else [level])]
    route = [(0, *step)[-3:] for step in level.route.tolist()]
    locks = [spec for storey, row, col in route for spec in things[storey].locked_doors.at((row, col))]
    keys = {spec.key for each in things for spec in each.pickups.values if spec.name == KEY}
    if lacking := [spec.key for spec in locks if spec.key not in keys]:
        spare = sorted(map(str, keys - {spec.key for each in things for spec in each.locked_doors.values}))
        advice = f'add one, or rename the key "{spare[0]}"' if spare else "add one"
        return f'{place}a door on the way to the goal needs the key "{lacking[0]}", and there is none; {advice}'
    if pits := [(storey, row, col) for storey, row, col in route if things[storey].pits.at((row, col))]:
        pit = describe_cell(pits[0][-len(level.goal) :])
        return f"{place}the pit at {pit} is in the way to the goal; leave a way round it"
    return f"{place}the goal cannot be reached, as a key lies behind its own door; move the key before it"


def check_finishable(level: Whole) -> Whole:
    if obstacle := why_unfinishable(level):
        raise Scene3DError(obstacle)
    return level
