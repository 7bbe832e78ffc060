"""A World's triggers, and whom each one watches."""

from collections.abc import Callable, Iterator, Sequence

from panda3d.core import NodePath

from scene3d.errors import Scene3DError
from scene3d.level import Cell
from scene3d.placement import Layout
from scene3d.scene.triggers import Cells, Trigger

Callback = Callable[[], object]


class Triggers:
    """A trigger with no target of its own watches the destination's."""

    def __init__(self, layout: Layout, goal: Cell, on_arrival: Callback) -> None:
        self._layout = layout
        self._active: dict[Trigger, None] = {}  # a set that keeps its order
        self._restarts = 0
        self._arrival = self.add(goal, on_enter=on_arrival)  # leaves the destination's callbacks to the program
        self.destination = self.add(goal)

    def __iter__(self) -> Iterator[Trigger]:
        return iter([trigger for trigger in self._active if trigger is not self._arrival])

    def add(
        self,
        cells: Cells,
        target: NodePath | None = None,
        on_enter: Callback | None = None,
        on_exit: Callback | None = None,
    ) -> Trigger:
        if not isinstance(target, NodePath | None):
            raise Scene3DError(f"a trigger's target must be an Entity; got {target!r:.60}")
        for name, callback in ("on_enter", on_enter), ("on_exit", on_exit):
            if not (callback is None or callable(callback)):
                raise Scene3DError(f"{name} must be a function that takes no arguments; got {callback!r:.60}")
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

    def restart(self, goal: Cell) -> None:
        """For a new level."""
        self._restarts += 1
        for trigger in self._arrival, self.destination:
            trigger.cells, trigger.inside = goal, False
        for trigger in self._active:
            trigger.reset()

    def advance(self, target: NodePath, path: Sequence[Sequence[float]]) -> None:
        """A mover reports the (x, z) points, in the World's own space, that it went through in this frame."""
        restarts = self._restarts
        for trigger in self._watching(target):
            if trigger in self._active and restarts == self._restarts:  # a callback may end it, or swap the level
                trigger.advance(path)

    def reset(self, target: NodePath) -> None:
        """After a teleport, so that it does not count as a walk through the cells between."""
        for trigger in self._watching(target):
            trigger.reset()

    def follow(self, world: NodePath) -> None:
        """Advance every trigger to where its target is now."""
        for target in {id(target): target for target in map(self._target_of, self._active)}.values():
            if target and world:  # a destroyed node is false, and a callback may destroy either
                x, _, z = target.get_pos(world)
                self.advance(target, [(x, z)])

    def _watching(self, target: NodePath) -> list[Trigger]:
        return [trigger for trigger in self._active if self._target_of(trigger) is target]

    def _target_of(self, trigger: Trigger) -> NodePath | None:
        return self.destination.target if trigger.target is None else trigger.target
