"""A person on foot, seen from their own eyes."""

from math import inf

from scene3d.motion.body import RELIEF, Body, Eye


class Walker(Body):
    radius = 0.27
    speed = 2.2
    grip = inf
    bounce = 0.0

    def eye(self) -> Eye:
        height = self.obstacles.theme.eye_height
        return Eye((self.x, height, self.z), self.heading, self.pitch, (self.radius - RELIEF) * self.cell_size)
