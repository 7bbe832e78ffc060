"""A person on foot, seen from their own eyes."""

from math import inf

from scene3d.scene.body import Body, Eye

DECORATION = 0.18  # how far banners and the like, at eye height, may stick out of a wall


class Walker(Body):
    radius = 0.3
    speed = 2.2
    grip = inf
    bounce = 0.0

    def eye(self) -> Eye:
        height = self.y + self.scene.theme.eye_height
        return Eye((self.x, height, self.z), self.heading, self.pitch, (self.radius - DECORATION) * self.cell_size)
