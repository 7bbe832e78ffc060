"""The replay of a building: its storeys are made in turn, and cut away again for the flight down to the player."""

from scene3d.render.replay import BODY, HEAD, Replay
from scene3d.render.replay_clock import BuildingClock
from scene3d.render.stack import Stack
from scene3d.render.viewpoints import Viewpoint

CUT_AWAY = 0.6  # of the flight, by which all storeys over the player's are gone


class BuildingReplay:
    """Takes over a stack until `close`. Any moment can be shown, in any order."""

    def __init__(self, stack: Stack, clock: BuildingClock, head: str = HEAD, body: str = BODY) -> None:
        self._stack, self.clock, self._colors = stack, clock, (head, body)
        self._number, self._replay = 0, Replay(stack.ground, clock.of_storeys[0], head, body)

    def show(self, seconds: float) -> None:
        stack, (number, own) = self._stack, self.clock.storey_at(seconds)
        if number != self._number:
            self._replay.close()
            self._number, self._replay = number, Replay(stack[number], self.clock.of_storeys[number], *self._colors)
        self._replay.show(own)
        is_from_above = stack.ground.daylight = stack[number].daylight
        players_storey = stack.storeys.start[0]
        cut_away = int(self.clock.flown(seconds) / CUT_AWAY * (number - players_storey + 1))
        stack.top = min(number, max(number - cut_away, players_storey)) if is_from_above else None

    def viewpoint(self, seconds: float, aspect: float, player: Viewpoint) -> Viewpoint:
        storeys = self._stack.storeys
        return self._replay.viewpoint(
            self.clock.storey_at(seconds)[1], aspect, player, storeys.floor_of(len(storeys) - 1)
        )

    def close(self) -> None:
        self._replay.close()
        self._stack.top, self._stack.ground.daylight = None, False
