"""A rolling ball with momentum, and the camera that follows it."""

from math import atan2, degrees, exp

from scene3d.scene.body import Body, Controls, Eye
from scene3d.scene.collision import Size
from scene3d.scene.scene import Scene
from scene3d.themes.library import library_of

# Lengths are in cells.
DRAWN_RADIUS = 0.135  # the ball keeps further from walls than that, to clear their relief
RELIEF = 0.11  # how far a wall's trim may stick out of its box
BOOM = 1.35  # the length of the camera's boom: how far behind the ball it is where nothing is in the way
BOOM_MARGIN = 0.165  # from walls; under radius / sqrt(2), so a ball that rounds a corner leaves the camera room
BOOM_EASE = 3.0  # per second
LOWEST_CAMERA = 3.5 * DRAWN_RADIUS  # whatever it has to pass under
LOWEST_CEILING = 4 * DRAWN_RADIUS  # low walls do not hold it under this
HEIGHT_OVER_THE_BALL, HEIGHT_AT_FULL_BOOM = 0.54, 0.8  # of the camera
TILT = 0.006  # the height that it gains for each degree of looking down
START_AHEAD = 0.42  # of its cell's centre: a start is often a dead end, and the camera needs room behind
SWOOP = 0.4  # when the ball has fallen this far down a pit, the camera is right over it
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
        self.teleport(self.x + ahead_x * START_AHEAD * self.cell_size, self.z + ahead_z * START_AHEAD * self.cell_size)
        self._boom = BOOM

    def eye(self) -> Eye:
        """The camera stays in the corridor, with a clear line to the ball along the ground."""
        size, (ahead_x, ahead_z) = self.cell_size, self.facing
        boom = min(self._boom, self._longest_boom())
        ceiling = max(self.scene.theme.wall_height / size - BOOM_MARGIN, LOWEST_CEILING)
        untilted = HEIGHT_OVER_THE_BALL + (HEIGHT_AT_FULL_BOOM - HEIGHT_OVER_THE_BALL) * boom / BOOM
        height = min(max(untilted + self.pitch * TILT, LOWEST_CAMERA), ceiling)
        if self.scene.level.things.doors:  # under their lintels
            height = min(height, max(library_of(self.scene.theme).door().height / size - BOOM_MARGIN, LOWEST_CAMERA))
        x, z = self.x - ahead_x * boom * size, self.z - ahead_z * boom * size
        y = self._ground_for_the_camera(x, z) + height * size
        aim = min(self.y, self.ground) if self.footing.fallen < SWOOP * size else self.y
        pitch = degrees(atan2((y - aim) / size - DRAWN_RADIUS, boom)) - LOOK_ABOVE
        return Eye((x, y, z), self.heading, pitch, (BOOM_MARGIN - RELIEF) * size)

    def _tick(self, controls: Controls, seconds: float) -> None:
        super()._tick(controls, seconds)
        longest = self._longest_boom()
        self._boom = min(longest, longest + (self._boom - longest) * exp(-BOOM_EASE * seconds))  # snaps in, eases out

    def _ground_for_the_camera(self, x: float, z: float) -> float:
        theme, behind = self.scene.theme, self._scenes_of_its_flight()[0]
        if (fallen := self.footing.fallen - SWOOP * self.cell_size) > 0:  # it is over the pit by now, and follows
            fraction = fallen / (theme.storey_height - SWOOP * self.cell_size)
            return self.y + self.footing.fallen - fraction * theme.storey_height
        ground = behind.ground(x, z)
        if stairway := behind.terrain.stairway_at(x, z):  # going up, it rises into the stairwell, to see the landing
            return ground + min(max(self.ground - ground, 0) / 2, ground - stairway.bottom)
        return ground

    def _scenes_of_its_flight(self) -> list[Scene]:
        """On stairs, the two storeys that they join, with the one behind the ball first. Elsewhere, its own."""
        storeys, stairway = self.scene.storeys, self.scene.terrain.stairway_at(self.x, self.z)
        if stairway is None or len(storeys) == 1:
            return [self.scene]
        is_going_up = self.facing[0] * stairway.ahead[0] + self.facing[1] * stairway.ahead[1] > 0
        return [storeys[stairway.flight.storey + up] for up in ((0, 1) if is_going_up else (1, 0))]

    def _longest_boom(self) -> float:
        """How many cells behind the ball the camera can be."""
        size, (ahead_x, ahead_z) = self.cell_size, self.facing
        margins = Size(BOOM_MARGIN * size, (BOOM_MARGIN - RELIEF) * size, (BOOM_MARGIN - RELIEF) * size)
        # On stairs, each storey closes one end of the flight. The storey that is open behind the ball counts.
        scenes = self._scenes_of_its_flight()
        longest = max(it.obstacles.ray_length(self.x, self.z, (-ahead_x, -ahead_z), margins) for it in scenes) / size
        return min(longest, BOOM * max(1 - self.footing.fallen / (SWOOP * size), 0))
