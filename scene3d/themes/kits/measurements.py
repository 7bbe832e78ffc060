"""What can be measured of one of a kit's models. Each fact is worked out when it is first needed."""

from functools import cached_property

import numpy as np

from scene3d.assets.mesh import area_vectors
from scene3d.color import to_srgb
from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.colors import mean_color, triangle_colors
from scene3d.themes.fitting.measure import FLAT, main_surface, runs_of, share_hit
from scene3d.themes.fitting.rays import ACROSS, first_hits, spread, view
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST

RAYS = 24  # each way, as `view` casts them
KNEE = 3  # the row of rays at which a doorway must be open
STAIR_LINES = [1, RAYS // 2, -2]  # stairs that turn a corner rise from edge to edge only along a side

# Of a stair's height.
LEVEL = 0.01  # a tread rises less from one ray to the next
LOW_STEP, HIGH_STEP = 0.05, 0.4
LEAST_CLIMB = 0.45

TREADS = 0.4  # of its length, at the least
ANOTHER_COLOR = 0.07  # as a distance in sRGB
LEVEL_TOP = 0.03  # of its length: how near to its main surface a point of its top counts as level
SLOPES = 0.25, 0.95  # the upward part of the normals of faces that are neither steep nor level
ALONG_AN_AXIS = 0.97  # a normal's largest part
UPPER_THIRD, ABOVE_THE_SEAT = 0.72, 0.08  # of its height
OFF_CENTRE = 0.15  # of its width
SIDES = {NORTH: (Z, 1), EAST: (X, 1), SOUTH: (Z, -1), WEST: (X, -1)}  # the axis that each lies on, and its end


class Measurements:
    """The model stands upright. Its length is its longer side on the ground, and it is seen across that."""

    def __init__(self, model: Model) -> None:
        self.model = model
        width, self.height, depth = (model.size.clip(1e-9)).tolist()
        self.length, self.depth = max(width, depth), min(width, depth)
        self.across = Z if width >= depth else X
        self.triangles = model.triangle_count

    @property
    def is_square(self) -> bool:
        return self.depth > 0.9 * self.length

    @cached_property
    def _from_above(self) -> tuple[Floats, Floats]:
        return first_hits(self.model.corners, Y, 1, *(spread(*self.model.bounds[:, axis]) for axis in ACROSS[Y]))

    @cached_property
    def top(self) -> Floats:
        """[z, x] the height above its base, or NaN."""
        return self._from_above[0] - self.model.bounds[0, Y]

    @cached_property
    def plan_share(self) -> float:
        """Of its bounds on the ground, how much it covers."""
        return share_hit(self.top)

    @cached_property
    def corner_share(self) -> float:
        """Of the four corners of its bounds on the ground, how many it covers."""
        return share_hit(self.top[np.ix_([1, -2], [1, -2])])

    @cached_property
    def surface(self) -> float:
        """The height that most of its top has."""
        return main_surface(self.top, FLAT * self.length) if self.plan_share else 0.0

    @cached_property
    def flat_share(self) -> float:
        """Of its bounds on the ground, how much is at about that height."""
        return float((np.abs(np.nan_to_num(self.top, nan=-1e30) - self.surface) < LEVEL_TOP * self.length).mean())

    @cached_property
    def outline(self) -> Floats:
        """[up, along]: whether it is solid there, seen from the front."""
        return np.isfinite(view(self.model, self.across, -1))

    @cached_property
    def end_outline(self) -> Floats:
        along = X if self.across == Z else Z
        return np.isfinite(view(self.model, along, -1))

    @cached_property
    def opening(self) -> tuple[float, float]:
        """The width and height of a gap that rises from the ground between two sides, as shares of its own."""
        outlines = [self.outline, self.end_outline] if self.is_square else [self.outline]
        return max(map(gap_from_the_ground, outlines))

    @cached_property
    def gaps(self) -> int:
        """The most gaps along any line across its front: many, for bars."""
        return max(int((lines[:, :-1] & ~lines[:, 1:]).sum(axis=1).max()) for lines in (self.outline, self.outline.T))

    @cached_property
    def areas(self) -> Floats:
        return area_vectors(self.model.corners)

    @property
    def area_shares(self) -> Floats:
        """(triangles,) each one's share of its whole surface."""
        sizes = np.linalg.norm(self.areas, axis=1)
        return sizes / sizes.sum()

    @cached_property
    def slope_share(self) -> float:
        """Of the surface that faces up at all, how much is neither level nor steep."""
        sizes = np.linalg.norm(self.areas, axis=1) + 1e-30
        rise = self.areas[:, Y] / sizes
        steepest, flattest = SLOPES
        return float(sizes[(rise > steepest) & (rise < flattest)].sum() / (sizes[rise > steepest].sum() + 1e-30))

    @cached_property
    def squareness(self) -> float:
        """Of its surface, how much faces along an axis: most of what is built, and little of what grows."""
        sizes = np.linalg.norm(self.areas, axis=1)
        return float(sizes[np.abs(self.areas).max(axis=1) > ALONG_AN_AXIS * sizes].sum() / (sizes.sum() + 1e-30))

    @cached_property
    def steps(self) -> int:
        """How many level treads rise evenly from one edge to the other."""
        most = 0
        for line in (*self.top[STAIR_LINES], *self.top.T[STAIR_LINES]):
            rises = np.diff(line[np.isfinite(line)]) / self.height
            rises = rises * np.sign(rises.sum())
            is_step = rises > LOW_STEP
            climbs = rises.sum() > LEAST_CLIMB and rises.min() > -LOW_STEP and rises.max() < HIGH_STEP
            if climbs and (np.abs(rises) < LEVEL).mean() > TREADS:
                most = max(most, int(is_step.sum()))
        return most

    @cached_property
    def colors(self) -> Floats:
        """(triangles, 3), linear."""
        return triangle_colors(self.model)

    def color_from(self, direction: tuple[int, int, int] | None = None) -> Floats:
        """sRGB: the mean of the faces that look that way, or of all upright ones."""
        weights = (self.areas @ direction).clip(0) if direction else np.hypot(self.areas[:, X], self.areas[:, Z])
        return to_srgb(mean_color(self.colors, weights))

    @cached_property
    def top_colors(self) -> Floats:
        """[z, x, 3] sRGB, seen from above."""
        return to_srgb(self.colors[self._from_above[1]])

    @property
    def middle_color(self) -> Floats:
        """sRGB, seen from above: of a tile's road or river."""
        return self.top_colors[RAYS // 2, RAYS // 2]

    @cached_property
    def edges(self) -> dict[int, Floats]:
        """For each side, (RAYS, 4) along that edge clockwise: the colour, and the height in tenths of its length."""
        ground = np.dstack([self.top_colors, np.nan_to_num(self.top - self.surface) / self.length * 10])
        return {NORTH: ground[-1], EAST: ground[::-1, -1], SOUTH: ground[0, ::-1], WEST: ground[:, 0]}

    @cached_property
    def arms(self) -> int:
        """The sides of a tile by which a way leaves it: those whose middle is unlike its corners."""
        corners = np.median([edge[end] for edge in self.edges.values() for end in (0, -1)], axis=0)
        middles = {side: np.median(edge[RAYS // 3 : -RAYS // 3], axis=0) for side, edge in self.edges.items()}
        return sum(side for side, middle in middles.items() if np.linalg.norm(middle - corners) > 1.5 * ANOTHER_COLOR)

    @cached_property
    def detail_by_side(self) -> dict[int, float]:
        """How many triangles face each side. A front has the most."""
        sizes = np.linalg.norm(self.areas, axis=1) + 1e-30
        centres = (self.model.corners.mean(axis=1) - self.model.bounds.mean(axis=0)) / self.model.size.clip(1e-9)
        return {
            side: float(((end * self.areas[:, axis] / sizes > -0.5) & (end * centres[:, axis] > 0.25)).sum())
            for side, (axis, end) in SIDES.items()
        }

    @cached_property
    def high_side(self) -> int | None:
        """The side towards which its upper third lies, as the back of a chair or the head of a bed does."""
        high = max(UPPER_THIRD * self.height, self.surface + ABOVE_THE_SEAT * self.height)
        rows, cols = np.nonzero(np.nan_to_num(self.top) > high)
        if not len(rows):
            return None
        east, north = cols.mean() / (RAYS - 1) - 0.5, rows.mean() / (RAYS - 1) - 0.5
        return side_towards(east, north)

    @cached_property
    def signature(self) -> tuple[float, ...]:
        """The same for copies of a model, however they are moved or turned."""
        sizes = np.linalg.norm(self.areas, axis=1)
        paint = sum(
            np.sum(mesh.material.color) + (0 if mesh.uvs is None else mesh.uvs.mean()) for mesh in self.model.meshes
        )
        tints = sum(mesh.colors.mean() for mesh in self.model.meshes if mesh.colors is not None)
        pictures = [hash(mesh.material.texture.picture) for mesh in self.model.meshes if mesh.material.texture]
        return self.triangles, *(float(f"{value:.4g}") for value in (sizes.sum(), self.height, paint, tints)), *pictures


def side_towards(east: float, north: float) -> int | None:
    """For an offset from a model's middle, in shares of its size. None if it is too small to tell."""
    if max(abs(east), abs(north)) < OFF_CENTRE:
        return None
    if abs(east) > abs(north):
        return EAST if east > 0 else WEST
    return NORTH if north > 0 else SOUTH


def enclosed(outline: Floats) -> Floats:
    """Where it is open, with something solid on all four sides."""
    holes = ~outline
    for axis in 0, 1:
        before = np.logical_or.accumulate(outline, axis)
        holes &= before & np.flip(np.logical_or.accumulate(np.flip(outline, axis), axis), axis)
    return holes


def gap_from_the_ground(outline: Floats) -> tuple[float, float]:
    """The width and the height, as shares, of the widest gap at knee height that has something on both sides."""
    gaps = runs_of(~outline[KNEE])
    inner = gaps[(gaps[:, 0] > 0) & (gaps[:, 1] < RAYS)]
    if not len(inner):
        return 0.0, 0.0
    first, end = inner[np.diff(inner).argmax()]
    middle = outline[:, (first + end) // 2]
    top = KNEE + int(middle[KNEE:].argmax()) if middle[KNEE:].any() else RAYS
    return ((end - first) / RAYS, top / RAYS) if not middle[1:KNEE].any() else (0.0, 0.0)
