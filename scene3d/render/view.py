"""What a camera can see of a level, walls aside."""

from math import ceil, floor, hypot, sqrt

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, Point3

from scene3d.level import Level, Region
from scene3d.placement import Layout
from scene3d.themes.theme import Theme

SMALLEST_MODEL = 4.0  # pixels a cell; smaller cells are left to the flat plan
FEW_CELLS = 51 * 51  # so few that they are drawn in full at any size on screen
WIDEST_REGION = 480  # cells of models across; the light maps hold no more

# As the camera leaves the level, the fog draws back by these multiples of its distance, so that a view from
# above is clear.
_FOG_RETREAT = (3.0, 6.0)

_SCREEN_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_NEXT = [1, 2, 3, 0]
_EDGES = np.array([(i + a, j + b) for i, j in enumerate(_NEXT) for a, b in ((0, 0), (4, 4), (0, i - j + 4))]).T


class View:
    """A camera in the level's own space."""

    def __init__(self, camera: NodePath, size: tuple[int, int], root: NodePath, level: Level, theme: Theme) -> None:
        self.layout, self._level, self._cell = Layout(level, theme), level, theme.cell_size
        lens = camera.node().get_lens()
        self.is_perspective = bool(lens.is_perspective())
        matrix = np.array(camera.get_mat(root), float)
        points = [Point3() for _ in range(8)]
        for index, corner in enumerate(_SCREEN_CORNERS):
            lens.extrude(corner, points[index], points[index + 4])
        corners = np.array([tuple(point) for point in points]) @ matrix[:3, :3] + matrix[3, :3]
        self.near, self.eye = corners[:4], matrix[3, :3]
        x, y, z = self.eye.tolist()
        self.cell = self.layout.to_cell(x, z)

        half_width, half_depth = self.layout.from_grid(0.0, float(level.width))
        self.away = hypot(max(abs(x) - half_width, 0), max(y - theme.wall_height, -y, 0), max(abs(z) - half_depth, 0))
        self.is_inside = self.is_perspective and not self.away
        self._sight = theme.look.sight * theme.cell_size
        self.fog_start = self._sight * theme.look.fog_start + self.away * _FOG_RETREAT[0]
        self.range = self._sight + self.away * _FOG_RETREAT[1] if self.is_perspective else np.inf

        rays = corners[4:] - self.near
        self.near_distance = float(np.linalg.norm(self.near.mean(axis=0) - self.eye))
        self._rays = rays * min(1.0, self.range / float(np.linalg.norm(rays.mean(axis=0))))
        # Pixels a cell: at a distance of 1 in perspective, and at any distance otherwise.
        self._zoom = self._cell * size[1] / float(np.linalg.norm(self.near[3] - self.near[0]))
        if self.is_perspective:
            self._zoom *= self.near_distance

    def planes(self, anchor: NDArray[np.float64]) -> NDArray[np.float64]:
        """(4, 4): each side's inward normal and offset, for positions measured from `anchor`."""
        rays, edges = self._rays, self.near[_NEXT] - self.near
        normals = rays[:, [1, 2, 0]] * edges[:, [2, 0, 1]] - rays[:, [2, 0, 1]] * edges[:, [1, 2, 0]]
        normals *= np.sign(normals[0] @ edges[1]) / np.linalg.norm(normals, axis=1, keepdims=True)
        return np.column_stack([normals, (normals * (anchor - self.near)).sum(axis=1)])

    def region(self, low: float, high: float) -> Region:
        """The cells on which something between these heights may be in the picture."""
        corners = np.concatenate([self.near, self.near + self._rays])
        starts, ends = corners[_EDGES]
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (np.array([[low], [high]]) - starts[:, 1]) / (ends[:, 1] - starts[:, 1])
            crossings = (starts + shares[..., None] * (ends - starts))[(shares >= 0) & (shares <= 1)]
        points = np.concatenate([crossings, corners[(corners[:, 1] >= low) & (corners[:, 1] <= high)]])
        if not len(points):
            return Region(0, 0, 0, 0)
        (west, _, south), (east, _, north) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        (top, left), (bottom, right) = self.layout.to_grid(west, north), self.layout.to_grid(east, south)
        region = Region(floor(top), floor(left), ceil(bottom), ceil(right)).grown(1).clipped(self._level.region)
        return region.clipped(self.around(self.range)) if self.is_perspective else region

    def around(self, distance: float) -> Region:
        return Region.around(self.cell, ceil(distance / self._cell) + 1)

    def modelled(self, region: Region) -> Region:
        """The part of `region` that is large enough on screen for models."""
        rows, cols = region.shape
        if rows * cols <= FEW_CELLS and max(rows, cols) <= WIDEST_REGION:
            return region
        reach = self.distance_at(SMALLEST_MODEL)
        if self.is_perspective and reach > abs(self.eye[1]):
            across = min(sqrt(reach**2 - self.eye[1] ** 2), (WIDEST_REGION / 2 - 2) * self._cell)
            return region.clipped(self.around(across))
        return region if reach == np.inf and max(rows, cols) <= WIDEST_REGION else Region(0, 0, 0, 0)

    def distance_at(self, pixels: float) -> float:
        """How far away a cell is still this many pixels wide. Within the theme's sight every cell counts as such."""
        if self.is_perspective:
            return max(self._zoom / pixels, self._sight)
        return np.inf if self._zoom >= pixels else 0.0
