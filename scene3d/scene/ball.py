"""A rolling ball with momentum, and the camera that follows it."""

from math import atan2, degrees, exp

from scene3d.scene.body import Body, Controls, Eye
from scene3d.scene.collision import Size

SIZE = 0.135  # the radius that is drawn; the ball keeps further from walls than that, to clear their relief
RELIEF = 0.11  # how far a wall's trim may stick out of its box
BOOM = 1.35  # how far behind the ball the camera likes to be
BOOM_MARGIN = 0.165  # from walls; under radius / sqrt(2), so a ball that rounds a corner leaves the camera room
BOOM_EASE = 3.0  # per second
LOW, HIGH = 0.54, 0.8  # the camera's height, right over the ball and at the boom's full length
TILT = 0.006  # the height that it gains for each degree of looking down
START_AHEAD = 0.42  # of its cell's centre: a start is often a dead end, and the camera needs room behind
LOOK_ABOVE = 15.0  # degrees, so that the ball sits low in the picture and the way ahead shows


class Ball(Body):
    radius = 0.24
    speed = 2.6
    grip = 2.6
    bounce = 0.35

    _boom = BOOM

    def restart(self) -> None:
        super().restart()
        ahead_x, ahead_z = self.facing
        self.jump_to(self.x + ahead_x * START_AHEAD * self.cell_size, self.z + ahead_z * START_AHEAD * self.cell_size)
        self._boom = BOOM

    def eye(self) -> Eye:
        """The camera stays in the corridor, with a clear line to the ball along the ground."""
        size, (ahead_x, ahead_z) = self.cell_size, self.facing
        boom = min(self._boom, self._room_behind())
        ceiling = max(self.scene.theme.wall_height / size - BOOM_MARGIN, 4 * SIZE)
        height = min(max(LOW + (HIGH - LOW) * boom / BOOM + self.pitch * TILT, 3.5 * SIZE), ceiling)
        if self.scene.level.things.doors:  # under their lintels
            height = min(height, max(self.scene.theme.stock.door().height / size - BOOM_MARGIN, 3.5 * SIZE))
        position = self.x - ahead_x * boom * size, height * size, self.z - ahead_z * boom * size
        pitch = degrees(atan2(height - SIZE, boom)) - LOOK_ABOVE
        return Eye(position, self.heading, pitch, (BOOM_MARGIN - RELIEF) * size)

    def _tick(self, controls: Controls, seconds: float) -> None:
        super()._tick(controls, seconds)
        room = self._room_behind()
        self._boom = min(room, room + (self._boom - room) * exp(-BOOM_EASE * seconds))  # snaps in, eases out

    def _room_behind(self) -> float:
        size, (ahead_x, ahead_z) = self.cell_size, self.facing
        margins = Size(BOOM_MARGIN * size, (BOOM_MARGIN - RELIEF) * size, (BOOM_MARGIN - RELIEF) * size)
        return min(BOOM, self.scene.obstacles.free_run(self.x, self.z, (-ahead_x, -ahead_z), margins) / size)
