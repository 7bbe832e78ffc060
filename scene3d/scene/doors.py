"""Doors in play: which are open, and how far their leaves have moved."""

from collections.abc import Callable, Iterable, Iterator
from math import copysign
from typing import Any, Protocol

from scene3d.arguments import check_callback
from scene3d.level import Cell, Level, Region, Thing
from scene3d.placement import Layout
from scene3d.placement.doors import GATEHOUSE, Frames, doors_in

OPENING_TIME = 0.55  # seconds
DOORWAY = 0.5  # cells from a door's middle, within which a body keeps it from closing


class Positioned(Protocol):
    x: float
    z: float


class Door:
    """It can be passed as soon as it is told to open. `key` is the name of the key that it needs, or None."""

    def __init__(self, doors: "Doors", thing: Thing) -> None:
        self.thing, self.cell = thing, thing.cell
        self.openness = 0.0  # of its leaves, from 0 to 1
        self.swing = 1  # 1 opens it towards the north or the east, and -1 the other way
        self.is_closing = False  # it waits for somebody to leave the doorway
        self._doors, self._is_open = doors, False
        self._on_open: Callable[[], object] | None = None
        self._frames: Frames | None = None

    @property
    def key(self) -> str | None:
        return self.thing.spec.key

    @property
    def is_open(self) -> bool:
        return self._is_open

    @property
    def is_shut(self) -> bool:
        """Whether it is fully closed, so that no light passes."""
        return not self._is_open and self.openness == 0

    @property
    def on_open(self) -> Callable[[], object] | None:
        return self._on_open

    @on_open.setter
    def on_open(self, callback: Any) -> None:
        self._on_open = check_callback(callback, "on_open")

    def open(self) -> None:
        """Opens it, even if it is locked."""
        self.open_towards(self.swing)
        self._doors.run_callbacks()

    def close(self) -> None:
        """Closes it as soon as nobody stands in it."""
        self.is_closing = self._is_open
        if self.is_closing and not any(self.is_in_the_way(body, DOORWAY) for body in self._doors.bodies):
            self._is_open = self.is_closing = False
            self._doors.on_move(self)
        self._doors.moving.add(self)

    def open_towards(self, swing: int) -> None:
        self.is_closing = False
        if not self._is_open:
            self._is_open = True
            if not self.openness:  # one that is ajar goes on the way that it went
                self.swing = swing
            self._doors.moving.add(self)
            self._doors.on_move(self)
            self._doors.call_soon(self._on_open)

    @property
    def frames(self) -> Frames:
        self._frames = self._frames or doors_in(self._doors.level, Region.around(self.cell))
        return self._frames

    def swing_of(self, yaw: float) -> int:
        """1 if the leaves of its frame with this yaw swing to that frame's back. A gatehouse opens outwards."""
        if self.frames.is_gatehouse.any():
            return -1
        return self.swing if yaw < 180 else -self.swing

    def in_own_axes(self, body: Positioned, x: float, z: float) -> tuple[float, float]:
        """The step as (along the frame, through it to the north or east). In a gatehouse, the frame by `body`."""
        east, north = self._offset(body)
        passes_north = abs(north) > abs(east) if self.frames.is_gatehouse.any() else self.frames.runs_east_west.all()
        return (x, z) if passes_north else (z, x)

    def position_of(self, body: Positioned) -> tuple[float, float]:
        """Where the body is in those axes, in cells from the leaves. A gatehouse's whole inside counts as on them."""
        aside, through = self.in_own_axes(body, *self._offset(body))
        return aside, copysign(max(abs(through) - GATEHOUSE * self.frames.is_gatehouse.any(), 0), through)

    def _offset(self, body: Positioned) -> tuple[float, float]:
        """Cells east and north from the middle of its cell to the body."""
        row, col = self._doors.layout.to_grid(body.x, body.z)
        return col - self.cell[1] - 0.5, self.cell[0] + 0.5 - row

    def is_in_the_way(self, body: Positioned, reach: float) -> bool:
        aside, through = self.position_of(body)
        return abs(aside) < 0.5 and abs(through) < reach

    def __repr__(self) -> str:
        return f"<Door at {self.cell}, {'open' if self.is_open else 'shut'}, key {self.key!r}>"


class Doors:
    """A level may have a million doors, so each gets its Door when something first asks for it."""

    level: Level  # `follow_level` gives both
    layout: Layout

    def __init__(
        self,
        bodies: Iterable[Positioned],
        on_move: Callable[[Door], None],
        call_soon: Callable[[Callable[[], object] | None], None],
        run_callbacks: Callable[[], None],
    ) -> None:
        self.known: dict[Cell, Door] = {}
        self.moving: set[Door] = set()
        self.bodies, self.on_move, self.call_soon, self.run_callbacks = bodies, on_move, call_soon, run_callbacks

    def __iter__(self) -> Iterator[Door]:
        return (self._door(Thing.of(*entry)) for entry in self.level.things.doors)

    def within(self, region: Region) -> list[Door]:
        return [self._door(Thing.of(*entry)) for entry in self.level.things.doors.within(region)]

    def is_open(self, cell: Cell) -> bool:
        return cell in self.known and self.known[cell].is_open

    def is_shut(self, cell: Cell) -> bool:
        return cell not in self.known or self.known[cell].is_shut

    def advance(self, seconds: float) -> None:
        for door in list(self.moving):
            if door.is_closing:
                door.close()
            step = seconds / OPENING_TIME * (1 if door.is_open else -1)
            if (openness := min(max(door.openness + step, 0.0), 1.0)) != door.openness:
                door.openness = openness
                self.on_move(door)
            has_stopped = openness == (1.0 if door.is_open else 0.0)
            if has_stopped and not door.is_closing:
                self.moving.discard(door)

    def forget(self) -> None:
        self.known, self.moving = {}, set()

    def follow_level(self, level: Level, layout: Layout) -> None:
        """A door that is still there after an edit keeps its state, though it may have to turn to fit."""
        self.level, self.layout = level, layout
        self.known = {cell: door for cell, door in self.known.items() if door.thing in level.things}
        self.moving &= set(self.known.values())
        for door in self.known.values():
            door._frames = None

    def _door(self, thing: Thing) -> Door:
        if thing.cell not in self.known:
            self.known[thing.cell] = Door(self, thing)
        return self.known[thing.cell]
