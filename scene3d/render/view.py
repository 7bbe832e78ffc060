"""What a camera can see of a level, walls aside."""

from functools import lru_cache
from math import atan2, ceil, cos, dist, floor, hypot, pi, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, PTA_LMatrix4f

from scene3d.level import Level, Region
from scene3d.placement import Layout
from scene3d.themes.theme import Theme

SMALLEST_MODEL = 5.0  # pixels a cell; smaller cells are left to the flat plan
FEW_CELLS = 51 * 51  # so few that they are drawn in full at any size on screen
WIDEST_REGION = 480  # cells of models across; the light maps hold no more
NOWHERE = Region(0, 0, 0, 0)

# As the camera leaves the level, the fog draws back by these multiples of its distance, so that a view from
# above is clear.
_FOG_START_RETREAT, _FOG_END_RETREAT = 3.0, 6.0

# The frustum's edges, as pairs of its corners: round the near plane, round the far one, and from one to the other.
_EDGES = np.array([(0, 1), (1, 2), (2, 3), (3, 0), (4, 5), (5, 6), (6, 7), (7, 4), (0, 4), (1, 5), (2, 6), (3, 7)]).T


class StoreyContext(NamedTuple):
    """What the rest of a building means for drawing one storey. A level on its own has the defaults."""

    below: float = 0.0  # the height of the storeys under it; an eye in them still counts as inside
    above: float = 0.0  # the same for the storeys over it
    roofs: tuple[Level, ...] = ()  # the storeys over it
    skylights: NDArray[np.float32] | None = None  # (6, n) boxes, from the eye: the gaps in the roof, if it has one
    through: NDArray[np.float32] | None = None  # such boxes of the openings, if it is seen only through those
    is_from_outside: bool = False  # seen from outside and below, so its outer walls hide all that is no taller
    has_sky: bool = True  # one storey draws the sky for all


ALONE = StoreyContext()


def direction(heading: float, pitch: float) -> NDArray[np.float64]:
    """A unit vector. `heading` is in degrees clockwise from north, and `pitch` in degrees below the horizon."""
    heading, pitch = radians(heading), radians(pitch)
    return np.array([sin(heading) * cos(pitch), -sin(pitch), cos(heading) * cos(pitch)])


class _Frustum(NamedTuple):
    """A lens, in the camera's own space."""

    corners: NDArray[np.float64]  # (8, 3): of the near plane, anticlockwise from the lower left; then of the far one
    sides: NDArray[np.float32]  # (4, 3) inward normals
    offsets: NDArray[np.float32]  # (4, 1)


@lru_cache(maxsize=8)
def _frustum(projection: bytes) -> _Frustum:
    matrix = np.frombuffer(projection, np.float32).reshape(4, 4).astype(float)
    screen = [(x, y, z, 1) for z in (-1, 1 - 1e-9) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    corners = screen @ np.linalg.inv(matrix)
    planes = np.array([matrix[:, 3] + sign * matrix[:, axis] for axis in (0, 1) for sign in (1, -1)], np.float32)
    # With a very distant far plane, rounding can put it beyond infinity.
    return _Frustum(corners[:, :3] / np.abs(corners[:, 3:]), planes[:, :3], planes[:, 3:])


class View:
    """A camera in the level's own space."""

    def __init__(
        self,
        camera: NodePath,
        size: tuple[int, int],
        root: NodePath,
        level: Level,
        theme: Theme,
        context: StoreyContext,
    ) -> None:
        self.context = context
        self.layout, self._level, self._cell = Layout(level, theme), level, theme.cell_size
        lens = camera.node().get_lens()
        # Read through an array, since NumPy would take a matrix apart number by number.
        matrices = np.asarray(PTA_LMatrix4f([lens.get_projection_mat(), camera.get_mat(root), root.get_mat(camera)]))
        self._frustum, matrix = _frustum(matrices[0].tobytes()), matrices[1].astype(float)
        normals = self._frustum.sides @ matrices[2, :3, :3].T
        self._sides = np.concatenate([normals, np.abs(normals)], axis=1)  # for a box's centre, and for its half size
        self._corners = self._frustum.corners @ matrix[:3, :3]  # from the eye
        self.near: list[list[float]] = self._corners[:4].tolist()
        self.gaze = [(a + b) / 2 for a, b in zip(self.near[0], self.near[2], strict=True)]  # to the near plane's middle
        self.eye = matrix[3, :3]
        x, y, z = self.eye.tolist()
        self.cell = self.layout.to_cell(x, z)

        half_width, half_depth = self.layout.from_grid(0.0, float(level.width))
        off_height = max(y - theme.wall_height - context.above, -y - context.below, 0)
        self.distance_outside = hypot(max(abs(x) - half_width, 0), off_height, max(abs(z) - half_depth, 0))
        self.is_perspective = bool(lens.is_perspective())
        self.is_inside = self.is_perspective and not self.distance_outside
        # A cell's width in pixels: at a distance of 1 in perspective, and at any distance otherwise.
        self.cell_pixels = self._cell * size[1] / dist(self.near[0], self.near[3])
        if self.is_perspective:
            self.cell_pixels *= hypot(*self.gaze)
        self._sight = theme.look.sight * theme.cell_size
        self.fog_start = self._sight * theme.look.fog_start + self.distance_outside * _FOG_START_RETREAT
        self.range = self._sight + self.distance_outside * _FOG_END_RETREAT if self.is_perspective else np.inf

    def shows(self, boxes: NDArray[np.float32]) -> NDArray[np.bool_]:
        """For (6, n) boxes, given by their centres as seen from the eye and their half sizes."""
        return np.minimum.reduce(self._sides @ boxes + self._frustum.offsets) >= 0

    def bearings(self) -> tuple[float, float]:
        """The picture's left and right ends, in radians clockwise from north. Looking up or down, it is all round."""
        ahead_x, _, ahead_z = self.gaze
        angles = [atan2(x * ahead_z - z * ahead_x, x * ahead_x + z * ahead_z) for x, _, z in self.near]
        if not 0 < max(angles) - min(angles) < pi:
            return -pi, pi
        return atan2(ahead_x, ahead_z) + min(angles), atan2(ahead_x, ahead_z) + max(angles)

    def region(self, low: float, high: float) -> Region:
        """The cells on which something between these heights may be in the picture."""
        in_range = self.around(self.range).clipped(self._level.region) if self.is_perspective else self._level.region
        if self.is_inside:
            return in_range
        near, rays = self._corners[:4] + self.eye, self._corners[4:] - self._corners[:4]
        corners = np.concatenate([near, near + rays * min(1.0, self.range / hypot(*rays.mean(axis=0)))])
        starts, ends = corners[_EDGES]
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (np.array([[low], [high]]) - starts[:, 1]) / (ends[:, 1] - starts[:, 1])
            crossings = (starts + shares[..., None] * (ends - starts))[(shares >= 0) & (shares <= 1)]
        points = np.concatenate([crossings, corners[(corners[:, 1] >= low) & (corners[:, 1] <= high)]])
        if not len(points):
            return NOWHERE
        (west, _, south), (east, _, north) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        (top, left), (bottom, right) = self.layout.to_grid(west, north), self.layout.to_grid(east, south)
        return Region(floor(top), floor(left), ceil(bottom), ceil(right)).grown(1).clipped(in_range)

    def around(self, distance: float) -> Region:
        return Region.around(self.cell, ceil(distance / self._cell) + 1)

    def modelled(self, region: Region) -> Region:
        """The part of `region` that is large enough on screen for models."""
        if self.is_all_close(region):
            return region
        reach = self.distance_at(SMALLEST_MODEL)
        if self.is_perspective and reach > abs(self.eye[1]):
            across = min(sqrt(reach**2 - self.eye[1] ** 2), (WIDEST_REGION / 2 - 2) * self._cell)
            return region.clipped(self.around(across))
        return region if reach == np.inf and max(region.shape) <= WIDEST_REGION else NOWHERE

    def is_all_close(self, region: Region) -> bool:
        """Whether all of the region is drawn in full, however small it is on screen."""
        rows, cols = region.shape
        return self.is_inside or (rows * cols <= FEW_CELLS and max(rows, cols) <= WIDEST_REGION)

    def distance_at(self, pixels: float) -> float:
        """How far away a cell is still this many pixels wide. Within the theme's sight every cell counts as such."""
        if self.is_perspective:
            return max(self.cell_pixels / pixels, self._sight)
        return np.inf if self.cell_pixels >= pixels else 0.0
