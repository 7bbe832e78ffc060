"""A body's height: stairs, jumps and falls. What blocks it on the ground blocks it in the air too."""

from math import hypot
from typing import Protocol

from scene3d.level import Cell
from scene3d.scene.collision import Size
from scene3d.scene.headroom import full_jump, highest_jump
from scene3d.scene.scene import Occupant
from scene3d.themes.theme import Theme

AIR_TIME = 0.62  # seconds of a jump; at a walk, that clears a cell
DEEPEST = 0.7  # of the eye's height: so far down a pit that leads nowhere, a body is put back
RETREAT_STEPS, RETREAT_STRIDE = 3, 0.1  # it is put back so many steps, of so many cells, from the edge


class Faller(Occupant, Protocol):
    """What a fall needs of a Body."""

    radius: float

    @property
    def size(self) -> Size: ...

    def teleport(self, x: float, z: float) -> None: ...


class Footing:
    def __init__(self, body: Faller) -> None:
        self._body = body
        self._last_stood = 0, 0.0, 0.0  # the storey, row and column at which it last stood
        self.stand()

    def stand(self) -> None:
        self._lift = 0.0  # above the ground, in a jump with nothing overhead
        self._rise_speed = 0.0
        self._pit: Cell | None = None  # the one that it is falling down
        self._is_in_storey_below = False  # it has come out at the bottom of that pit

    @property
    def is_on_the_ground(self) -> bool:
        return self._lift == self._rise_speed == 0

    @property
    def is_falling(self) -> bool:
        return self._pit is not None

    @property
    def fallen(self) -> float:
        """How far it is down a pit."""
        if not self._pit:
            return 0.0
        return (self._body.scene.theme.storey_height if self._is_in_storey_below else 0.0) - self._lift

    @property
    def lift(self) -> float:
        """Its height above the ground. Under a low ceiling or a lintel a jump is flatter, and carries just as far."""
        body = self._body
        if self._lift <= 0 or self._pit:
            return self._lift
        return self._lift * highest_jump(body.scene, body.x, body.z) / full_jump(body.scene.theme)

    def jump(self) -> None:
        if self.is_on_the_ground:
            self._rise_speed = _gravity(self._body.scene.theme) * AIR_TIME / 2

    def advance(self, seconds: float) -> None:
        """Applies gravity. Call it after each of the body's steps."""
        scene = self._body.scene
        if scene.terrain.is_flat and self.is_on_the_ground:
            return
        speed_lost = _gravity(scene.theme) * seconds
        self._lift = self.settle(self._lift + (self._rise_speed - speed_lost / 2) * seconds)
        self._rise_speed = self._rise_speed - speed_lost if self._lift else 0.0

    def settle(self, lift: float) -> float:
        """Takes a wanted height above the ground, and returns what the level allows. The body may change storey."""
        body = self._body
        body.enter(body.scene.scene_at(body.x, body.z))
        if self._pit is None and lift < 0 and body.scene.terrain.is_hole(body.x, body.z):
            self._pit = body.scene.layout.to_cell(body.x, body.z)
        if self._pit:
            return self._fall(self._pit, lift)
        if lift <= 0 and not body.scene.terrain.is_pit(body.scene.layout.to_cell(body.x, body.z)):
            self.note_standing_place()
        return max(lift, 0.0)

    def note_standing_place(self) -> None:
        body = self._body
        self._last_stood = body.scene.number, *body.scene.layout.to_grid(body.x, body.z)

    def _fall(self, pit: Cell, lift: float) -> float:
        body, scene = self._body, self._body.scene
        self._keep_within(pit, 1.0 if self._is_in_storey_below else -lift / (DEEPEST * scene.theme.eye_height))
        if not (self._is_in_storey_below or self._leads_down(pit)):
            if lift > -DEEPEST * scene.theme.eye_height:
                return lift
            self._put_back(pit)
            return 0.0
        if not self._is_in_storey_below and lift < -scene.theme.storey_height / 2:
            body.enter(scene.storeys[scene.number - 1])
            lift, self._is_in_storey_below = lift + scene.theme.storey_height, True
        if self._is_in_storey_below and lift <= 0:
            body.teleport(body.x, body.z)
            return 0.0
        return lift

    def _leads_down(self, pit: Cell) -> bool:
        scene = self._body.scene
        return scene.number > 0 and bool(scene.level.links.drops.at(pit))

    def _keep_within(self, pit: Cell, depth: float) -> None:
        """The body slips off the edge as it sinks. At a depth of 1 it keeps its whole radius from the sides."""
        body = self._body
        middle_x, _, middle_z = body.scene.layout.to_world(pit).tolist()
        leeway = (0.5 - body.radius * min(max(depth, 0), 1)) * body.scene.theme.cell_size
        body.x = min(max(body.x, middle_x - leeway), middle_x + leeway)
        body.z = min(max(body.z, middle_z - leeway), middle_z + leeway)

    def _put_back(self, pit: Cell) -> None:
        body, storeys = self._body, self._body.scene.storeys
        number, row, col = self._last_stood
        body.enter(storeys[min(number, len(storeys) - 1)])
        body.teleport(*body.scene.layout.from_grid(row, col))
        away_x, away_z = col - pit[1] - 0.5, pit[0] + 0.5 - row
        step = RETREAT_STRIDE * body.scene.theme.cell_size / (hypot(away_x, away_z) or 1)
        for _ in range(RETREAT_STEPS):
            place = body.scene.obstacles.slide(body.x + away_x * step, body.z + away_z * step, body.size)
            if place and not body.scene.terrain.is_hole(*place):
                body.x, body.z = place
        if body.scene.terrain.is_hole(body.x, body.z):  # it was put there, or the pit was dug under it
            body.teleport(*body.scene.layout.to_world(body.scene.obstacles.nearest_floor(body.x, body.z) or pit)[::2])


def _gravity(theme: Theme) -> float:
    """That under which a body falls from the top of a full jump in half of AIR_TIME."""
    return 2 * full_jump(theme) / (AIR_TIME / 2) ** 2
