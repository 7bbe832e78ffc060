"""A body's height: stairs, jumps and falls. What blocks it on the ground blocks it in the air too."""

from math import hypot
from typing import TYPE_CHECKING

from scene3d.level import Cell
from scene3d.scene.headroom import full_jump, highest_jump

if TYPE_CHECKING:
    from scene3d.scene.body import Body

AIR_TIME = 0.62  # seconds of a jump; at a walk, that clears a cell
DEEPEST = 0.7  # of the eye's height: so far down a pit that leads nowhere, a body is put back
STEPS_BACK, STEP_BACK = 3, 0.1  # cells; that far from the edge at which it left the ground


class Footing:
    def __init__(self, body: "Body") -> None:
        self._body = body
        self._edge = 0, 0.0, 0.0  # the storey, row and column at which it last stood
        self.stand()

    def stand(self) -> None:
        self._lift = self._rate = 0.0  # above the ground, in a jump with nothing overhead; and its speed upwards
        self._pit: Cell | None = None  # that it is falling down
        self._has_dropped = False  # out of that pit, into the storey below

    @property
    def is_on_the_ground(self) -> bool:
        return self._lift == self._rate == 0

    @property
    def is_falling(self) -> bool:
        return self._pit is not None

    @property
    def fallen(self) -> float:
        """How far it is down a pit."""
        return (self._has_dropped * self._body.scene.theme.storey_height - self._lift) if self._pit else 0.0

    @property
    def lift(self) -> float:
        """Under a low ceiling or a lintel a jump is flatter, and carries just as far."""
        body = self._body
        if self._lift <= 0 or self._pit:
            return self._lift
        return self._lift * highest_jump(body.scene, body.x, body.z) / full_jump(body.scene.theme)

    def jump(self) -> None:
        if self.is_on_the_ground:
            self._rate = 4 * full_jump(self._body.scene.theme) / AIR_TIME

    def advance(self, seconds: float) -> None:
        """After each of the body's steps."""
        scene = self._body.scene
        if scene.terrain.is_flat and self.is_on_the_ground:
            return
        slowing = 8 * full_jump(scene.theme) / AIR_TIME**2 * seconds
        self._lift = self.allowed(self._lift + (self._rate - slowing / 2) * seconds)
        self._rate = self._rate - slowing if self._lift else 0.0

    def allowed(self, lift: float) -> float:
        """The height above the ground that the level leaves of that one. The body may come to another storey."""
        body = self._body
        body.enter(body.scene.beside(body.x, body.z))
        if self._pit is None and lift < 0 and body.scene.terrain.is_hole(body.x, body.z):
            self._pit = body.cell
        if self._pit:
            return self._fall(self._pit, lift)
        if lift <= 0 and not body.scene.terrain.is_pit(body.cell):
            self.note_edge()
        return max(lift, 0.0)

    def note_edge(self) -> None:
        body = self._body
        self._edge = body.scene.number, *body.scene.layout.to_grid(body.x, body.z)

    def _fall(self, pit: Cell, lift: float) -> float:
        body, scene = self._body, self._body.scene
        self._keep_within(pit, 1.0 if self._has_dropped else -lift / (DEEPEST * scene.theme.eye_height))
        if not self._has_dropped and not (scene.number and scene.level.links.drops.at(pit)):
            if lift > -DEEPEST * scene.theme.eye_height:
                return lift
            self._put_back(pit)
            return 0.0
        if not self._has_dropped and lift < -scene.theme.storey_height / 2:
            body.enter(scene.storeys[scene.number - 1])
            lift, self._has_dropped = lift + scene.theme.storey_height, True
        if self._has_dropped and lift <= 0:
            body.jump_to(body.x, body.z)
            return 0.0
        return lift

    def _keep_within(self, pit: Cell, depth: float) -> None:
        """It slips off the edge as it sinks. At a depth of 1 it has its usual room from the sides."""
        body = self._body
        middle_x, _, middle_z = body.scene.layout.to_world(pit).tolist()
        room = (0.5 - body.radius * min(max(depth, 0), 1)) * body.cell_size
        body.x = min(max(body.x, middle_x - room), middle_x + room)
        body.z = min(max(body.z, middle_z - room), middle_z + room)

    def _put_back(self, pit: Cell) -> None:
        body, storeys, (number, row, col) = self._body, self._body.scene.storeys, self._edge
        body.enter(storeys[min(number, len(storeys) - 1)])
        body.jump_to(*body.scene.layout.from_grid(row, col))
        away_x, away_z = col - pit[1] - 0.5, pit[0] + 0.5 - row
        step = STEP_BACK * body.cell_size / (hypot(away_x, away_z) or 1)
        for _ in range(STEPS_BACK):
            place = body.scene.obstacles.slide(body.x + away_x * step, body.z + away_z * step, body.size)
            if place and not body.scene.terrain.is_hole(*place):
                body.x, body.z = place
        if body.scene.terrain.is_hole(body.x, body.z):  # it was put there, or the pit was dug under it
            body.jump_to(*body.scene.layout.to_world(body.scene.obstacles.nearest_floor(body.x, body.z) or pit)[::2])
