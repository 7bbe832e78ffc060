"""A building's triggers, and whom each one watches."""

from collections.abc import Iterator, Sequence
from typing import Any

from scene3d.level import Place
from scene3d.placement import Layout
from scene3d.scene.trigger import Area, Callback, Destination, Trigger


class Triggers:
    """A trigger with no target of its own watches the destination's."""

    def __init__(self, layout: Layout, goal: Place, on_arrival: Callback) -> None:
        self._layout = layout
        self._by_target: dict[int, dict[Trigger, None]] = {}  # sets that keep their order, by the target's id
        self._active: dict[Trigger, Any] = {}  # and the target that each watches
        self._restarts = 0
        self.destination = Destination(layout, goal, on_arrival)
        self._register(self.destination)

    def __iter__(self) -> Iterator[Trigger]:
        return iter(list(self._active))

    def add(
        self,
        cells: Area,
        target: Any = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
        storey: int = 0,
    ) -> Trigger:
        return self._register(Trigger(self._layout, cells, target, on_enter, on_exit, storey))

    def remove(self, trigger: Trigger) -> None:
        if trigger in self._active:
            self._unindex(trigger)
            del self._active[trigger]

    def clear(self) -> None:
        self._active.clear()
        self._by_target.clear()

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout
        for trigger in self._active:
            trigger.layout = layout

    def restart(self, goal: Place) -> None:
        """Call it when a new level begins."""
        self._restarts += 1
        self.destination.cells, self.destination.storey, self.destination.inside = goal[1:], goal[0], False
        for trigger in self._active:
            trigger.reset()

    def advance(self, target: Any, path: Sequence[Sequence[float]], storey: int = 0) -> None:
        """A mover reports the (x, z) points, in the World's own space, that it went through on one storey."""
        restarts = self._restarts
        for trigger in list(self._by_target.get(id(target), ())):
            # A callback may end it, give it another target, or swap the level.
            if trigger in self._active and self._active[trigger] is target and restarts == self._restarts:
                trigger.advance(path, target, storey)

    def reset(self, target: Any) -> None:
        """After a teleport, so that it does not count as a walk through the cells between."""
        for trigger in self._by_target.get(id(target), ()):
            trigger.reset()

    @property
    def targets(self) -> list[Any]:
        return [self._active[next(iter(triggers))] for triggers in self._by_target.values()]

    def _register(self, trigger: Trigger) -> Trigger:
        trigger.on_new_target = self._retarget
        self._index(trigger)
        return trigger

    def _retarget(self, changed: Trigger) -> None:
        followers = [trigger for trigger in self if trigger.target is None] if changed is self.destination else []
        for trigger in changed, *followers:
            if trigger in self._active:
                self._unindex(trigger)
                self._index(trigger)

    def _index(self, trigger: Trigger) -> None:
        target = self._active[trigger] = self.destination.target if trigger.target is None else trigger.target
        self._by_target.setdefault(id(target), {})[trigger] = None

    def _unindex(self, trigger: Trigger) -> None:
        key = id(self._active[trigger])
        del self._by_target[key][trigger]
        if not self._by_target[key]:
            del self._by_target[key]
