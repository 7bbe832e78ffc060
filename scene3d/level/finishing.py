"""Whether a level can be played to its end."""

from typing import TypeVar

from scene3d.errors import Scene3DError
from scene3d.level.building import Building
from scene3d.level.level import Level
from scene3d.level.things import KEY

Whole = TypeVar("Whole", bound=Level | Building)


def why_unfinishable(level: Level | Building) -> str | None:
    """One line that names the cause; None if it can be finished."""
    if level.is_as_generated or level.solution is not None:
        return None
    place = f"{level.source}: " if level.source else ""
    if level.route is None:
        ends = f"the goal {_named(level.goal)} cannot be reached from the start {_named(level.start)}"
        return f"{place}{ends}; open a way between them, or give another start or goal"
    things = [storey.things for storey in (level.storeys if isinstance(level, Building) else [level])]
    route = [(0, *step)[-3:] for step in level.route.tolist()]
    locks = [sort for storey, row, col in route for sort in things[storey].locked_doors.at((row, col))]
    keys = {sort.key for each in things for sort in each.pickups.values if sort.name == KEY}
    if lacking := [sort.key for sort in locks if sort.key not in keys]:
        spare = sorted(map(str, keys - {sort.key for each in things for sort in each.locked_doors.values}))
        advice = f'add one, or rename the key "{spare[0]}"' if spare else "add one"
        return f'{place}a door on the way to the goal needs the key "{lacking[0]}", and there is none; {advice}'
    if pits := [(storey, row, col) for storey, row, col in route if things[storey].pits.at((row, col))]:
        pit = _named(pits[0][-len(level.goal) :])
        return f"{place}the pit at {pit} is in the way to the goal; leave a way round it"
    return f"{place}the goal cannot be reached, as a key lies behind its own door; move the key before it"


def _named(place: tuple[int, ...]) -> str:
    return "{},{}".format(*place[-2:]) + f" on storey {place[0]}" * (len(place) == 3)


def check_finishable(level: Whole) -> Whole:
    if obstacle := why_unfinishable(level):
        raise Scene3DError(obstacle)
    return level
