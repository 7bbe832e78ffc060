"""A body that goes wherever somebody else's controller has gone, as far as the level lets it."""

from math import ceil, dist, inf

from scene3d.scene.blockers import Point
from scene3d.scene.body import Body, Eye

STRIDE = 0.05  # cells; less than its radius, so that no wall is jumped


class Follower(Body):
    radius = door_radius = 0.12
    speed = grip = inf
    bounce = 0.0

    def eye(self) -> Eye:
        return Eye((self.x, self.y + self.scene.theme.eye_height, self.z), self.heading, self.pitch, self.size.radius)

    def follow(self, x: float, z: float) -> Point:
        """Moves towards that point, and returns the point that it reached."""
        strides = max(1, ceil(dist((x, z), (self.x, self.z)) / (STRIDE * self.cell_size)))
        self.wish = step_x, step_z = (x - self.x) / strides, (z - self.z) / strides
        for _ in range(strides):
            self.x, self.z = self.scene.obstacles.slide(self.x + step_x, self.z + step_z, self.size) or (self.x, self.z)
            self.enter(self.scene.scene_at(self.x, self.z))
            self.interactor.visit(self, self.wish)
        return self.x, self.z
