"""Whether a level can be played to its end."""

from scene3d.errors import Scene3DError
from scene3d.level.level import Level
from scene3d.level.things import KEY


def why_unfinishable(level: Level) -> str | None:
    """One line that names the cause; None if it can be finished."""
    if level.is_as_generated or level.solution is not None:
        return None
    place = f"{level.source}: " if level.source else ""
    if level.route is None:
        ends = "the goal {},{} cannot be reached from the start {},{}".format(*level.goal, *level.start)
        return f"{place}{ends}; open a way between them, or give another start or goal"
    locks = [sort for cell in level.route.tolist() for sort in level.things.locked_doors.at(cell)]
    keys = {sort.key for sort in level.things.pickups.values if sort.name == KEY}
    if lacking := [sort.key for sort in locks if sort.key not in keys]:
        spare = sorted(map(str, keys - {sort.key for sort in level.things.locked_doors.values}))
        advice = f'add one, or rename the key "{spare[0]}"' if spare else "add one"
        return f'{place}a door on the way to the goal needs the key "{lacking[0]}", and there is none; {advice}'
    return f"{place}the goal cannot be reached, as a key lies behind its own door; move the key before it"


def check_finishable(level: Level) -> Level:
    if obstacle := why_unfinishable(level):
        raise Scene3DError(obstacle)
    return level
