"""When each thing happens in a replay. Steps count from 1: at step n, n cells of the history are floor."""

from bisect import bisect_right
from itertools import accumulate

from scene3d.arguments import is_number, shown
from scene3d.errors import Scene3DError
from scene3d.level import Building, Level, Tile
from scene3d.level.building import levels_of

# Seconds.
PACE = 0.1
LONGEST_CARVING = 60.0  # with no pace given, a big level goes faster so as to take this long
RISE = 1.2
PAUSE = 0.6
FLIGHT = 2.4


class ReplayClock:
    """The phases are: carving, walls rising (in a level dug out of nothing), lone walls going, a pause, the flight."""

    def __init__(self, level: Level, pace: float | None = None, longest: float | None = None) -> None:
        """`longest` bounds the time of the steps even when a pace is given."""
        if level.history is None:
            raise Scene3DError(
                f"{level.source or 'the level'}: only a generated level has a history to replay; name a generator"
            )
        check_pace(pace)
        self.total = len(level.history)
        self.carved = self.total - len(level.removed_walls)
        self.pace = pace or min(PACE, LONGEST_CARVING / self.total)
        if longest:
            self.pace = min(self.pace, longest / self.total)
        self._rise = RISE if level.before_carving == Tile.EMPTY else 0.0
        self.built = self.total * self.pace + self._rise
        self.take_off = self.built + PAUSE
        self.end = self.take_off + FLIGHT

    def step_at(self, seconds: float) -> int:
        if seconds < self.carved * self.pace + self._rise:
            return min(int(seconds / self.pace) + 1, self.carved)
        return min(int((seconds - self._rise) / self.pace) + 1, self.total)

    def time_of(self, step: int) -> float:
        """The middle of a step. One past the last is the finished level."""
        return (min(max(step, 1), self.total + 1) - 0.5) * self.pace + (self._rise if step > self.carved else 0.0)

    def doing(self, seconds: float) -> str:
        if seconds >= self.built:
            return "Done"
        if self.step_at(seconds) > self.carved:
            return "Lone walls go"
        return "Carving" if seconds < self.carved * self.pace else "Walls rise"

    def risen(self, seconds: float) -> float:
        """From 0 to 1. Walls that the level was carved out of stand from the beginning."""
        return ease((seconds - self.carved * self.pace) / self._rise) if self._rise else 1.0

    def flown(self, seconds: float) -> float:
        return min(max((seconds - self.take_off) / FLIGHT, 0.0), 1.0)


def check_pace(pace: float | None) -> None:
    if pace is not None and not (is_number(pace) and pace > 0):
        raise Scene3DError(f"pace must be a number of seconds above 0; got {shown(pace)}")


def ease(share: float) -> float:
    """From 0 to 1, with a soft start and stop."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


class BuildingClock:
    """A ReplayClock for each storey, one after another. Steps are counted through all of them."""

    def __init__(self, whole: Level | Building, pace: float | None = None, longest: float | None = None) -> None:
        levels = levels_of(whole)
        longest = min(longest or LONGEST_CARVING, LONGEST_CARVING) if pace is None else longest
        self.of_storeys = [ReplayClock(level, pace, longest and longest / len(levels)) for level in levels]
        *self._starts, _ = accumulate([clock.built for clock in self.of_storeys], initial=0.0)
        *self._steps_before, self.total = accumulate([clock.total for clock in self.of_storeys], initial=0)
        self.pace = min(clock.pace for clock in self.of_storeys)
        last = self.of_storeys[-1]
        self.take_off, self.end = self._starts[-1] + last.take_off, self._starts[-1] + last.end

    def storey_at(self, seconds: float) -> tuple[int, float]:
        """The storey that is being made, and the time on its own clock."""
        number = max(bisect_right(self._starts, seconds) - 1, 0)
        return number, seconds - self._starts[number]

    def step_at(self, seconds: float) -> int:
        number, own = self.storey_at(seconds)
        return self._steps_before[number] + self.of_storeys[number].step_at(own)

    def time_of(self, step: int) -> float:
        number = max(bisect_right(self._steps_before, step - 1) - 1, 0)
        return self._starts[number] + self.of_storeys[number].time_of(step - self._steps_before[number])

    def doing(self, seconds: float) -> str:
        number, own = self.storey_at(seconds)
        return self.of_storeys[number].doing(own)

    def flown(self, seconds: float) -> float:
        return self.of_storeys[-1].flown(seconds - self._starts[-1])
