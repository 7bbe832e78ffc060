"""A scene's triggers, and whom each one watches."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from scene3d.level import Level
from scene3d.placement import Layout
from scene3d.scene.trigger import Cells, Trigger

Callback = Callable[[], object]


class Triggers:
    """A trigger with no target of its own watches the destination's."""

    def __init__(self, layout: Layout, level: Level, on_arrival: Callback) -> None:
        self._layout = layout
        self._active: dict[Trigger, None] = {}  # a set that keeps its order
        self._restarts = 0
        self._arrival = self.add(level.goal, on_enter=on_arrival)  # leaves the destination's callbacks to the program
        self.destination = self.add(level.goal)

    def __iter__(self) -> Iterator[Trigger]:
        return iter([trigger for trigger in self._active if trigger is not self._arrival])

    def add(
        self,
        cells: Cells,
        target: Any = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
    ) -> Trigger:
        trigger = Trigger(self._layout, cells, target, on_enter, on_exit)
        self._active[trigger] = None
        return trigger

    def remove(self, trigger: Trigger) -> None:
        self._active.pop(trigger, None)

    def clear(self) -> None:
        self._active.clear()

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout
        for trigger in self._active:
            trigger.layout = layout

    def restart(self, level: Level) -> None:
        """For a new level."""
        self._restarts += 1
        for trigger in self._arrival, self.destination:
            trigger.cells, trigger.inside = level.goal, False
        for trigger in self._active:
            trigger.reset()

    def advance(self, target: Any, path: Sequence[Sequence[float]]) -> None:
        """A mover reports the (x, z) points, in the World's own space, that it went through in this frame."""
        restarts = self._restarts
        for trigger in self._watching(target):
            if trigger in self._active and restarts == self._restarts:  # a callback may end it, or swap the level
                trigger.advance(path)

    def reset(self, target: Any) -> None:
        """After a teleport, so that it does not count as a walk through the cells between."""
        for trigger in self._watching(target):
            trigger.reset()

    @property
    def targets(self) -> list[Any]:
        return list({id(target): target for target in map(self._target_of, self._active)}.values())

    def _watching(self, target: Any) -> list[Trigger]:
        return [trigger for trigger in self._active if self._target_of(trigger) is target]

    def _target_of(self, trigger: Trigger) -> Any:
        return self.destination.target if trigger.target is None else trigger.target
