"""The measures that shapes.toml and name_checks.toml speak of. Lengths are in modules, the width of a kit's tiles."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from scene3d.color import to_srgb
from scene3d.themes.fitting.measure import faces_away
from scene3d.themes.fitting.rays import ACROSS, first_hits, is_opaque, spread, view
from scene3d.themes.fitting.shape import Floats, Y, Z
from scene3d.themes.kits.measurements import KNEE, RAYS, SIDES, Measurements, enclosed, gap_from_the_ground
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST

Needs = Mapping[str, bool | Sequence[float]]  # for each measure, its value or its least and greatest

ABOUT, NEARLY, EXACTLY = 0.11, 0.075, 0.012  # how far a length may be from a whole or half module, as a share of that
ON_THE_GROUND = 0.03
HEXAGON, HEXAGON_AREA = 0.866, 0.75  # its width across the flats, of that across the points; its share of its bounds
CUT = 0.9  # of a side that lies on the model's bounds, where it is cut to meet a neighbour
SAME_HEIGHT = 0.015  # of a model's height: the mean difference between a plan and its mirror image
NARROW_OPENING, LOW_OPENING = 0.2, 0.4  # of a doorway's own width and height
BARS = 4  # gaps or posts along one line
BAND = 3  # rows of rays that a band across a door may take up
JAMB = 4  # columns of rays at each end, which are taken to be wall
INFILL = 0.6  # of the wall's thickness: anything thinner is a pane or a leaf
SHEET = 0.04  # of its length: a wall that is thinner has no thickness to speak of

# In sRGB.
BLUER = 0.11  # water and glass have so much more green than red
BRIGHT = 0.6  # and so much blue
EARTHY = 0.04  # a bank has so much more green than blue
WHITE = 0.85

PITCHES = np.linspace(0.25, 0.95, 15)  # as the upward part of a face's normal
MEASURED = {"triangles", *vars(Measurements)}
MIDDLE = slice(RAYS // 3, -RAYS // 3)


class Features:
    """What the rules can ask about a model: all that is defined here, and all of its Measurements."""

    def __init__(self, measured: Measurements, module: float) -> None:
        self.measured = measured
        self.length, self.depth, self.height = (
            measured.length / module,
            measured.depth / module,
            measured.height / module,
        )
        self.longest = max(self.length, self.height)
        self.thickness, self.tallness = measured.depth / measured.length, measured.height / measured.length
        self.lift = measured.model.bounds[0, Y] / module  # of its lowest point, above its pivot
        self.lift_share = self.lift / self.height
        self.stands = self.lift < ON_THE_GROUND
        self.on_grid = self._spans(ABOUT, 1, 2)
        self.is_half = self._spans(EXACTLY, 0.5)
        self.is_modular = self._spans(EXACTLY, 0.5, 1, 2)
        is_oblong = abs(2 * self.thickness - 1) < NEARLY
        self.is_hexagon = abs(self.thickness - HEXAGON) < EXACTLY
        is_even = measured.is_square or is_oblong or self.is_hexagon
        self.is_plot = is_even and (self._spans(NEARLY, 1, 2) or self._spans(ABOUT, 0.5))  # it covers a grid's square

    def fits(self, needs: Needs) -> bool:
        """The needs are tried in order, so those that cast rays come last."""
        for name, wanted in needs.items():
            value = getattr(self.measured if name in MEASURED else self, name)
            is_met = bool(value) == wanted if isinstance(wanted, bool) else wanted[0] <= value <= wanted[1]
            if not is_met:
                return False
        return True

    def _spans(self, within: float, *counts: float) -> bool:
        """Whether its length is any of these numbers of modules."""
        return any(abs(self.length / count - 1) < within for count in counts)

    # Seen from the front

    @property
    def solid(self) -> float:
        """How much of its front is not seen through."""
        return float(self.measured.outline.mean())

    @property
    def solid_all_round(self) -> float:
        return min(self.solid, float(self.measured.end_outline.mean()))

    @property
    def solid_foot(self) -> float:
        return float(self.measured.outline[:2].mean())

    @property
    def solid_below(self) -> float:
        return float(self.measured.outline[: RAYS // 2].mean())

    @property
    def solid_head(self) -> float:
        return float(self.measured.outline[-2:].mean(axis=1).max())

    @property
    def stem(self) -> float:
        """Its width near the ground, of its greatest."""
        widths = self.measured.outline.mean(axis=1)
        return float(widths[1] / max(widths.max(), 1 / RAYS))

    @property
    def waist(self) -> float:
        """Its width half way up, of that at its foot or its head, whichever is less."""
        return float(self.measured.outline[MIDDLE].mean() / max(min(self.solid_foot, self.solid_head), 1 / RAYS))

    @property
    def has_opening(self) -> bool:
        """One way through, or two; more are the gaps of a fence."""
        is_barred = self.measured.gaps >= BARS or _most_parts(self.measured.outline[[KNEE]]) >= BARS
        return _is_passable(*self.measured.opening) and not is_barred

    @cached_property
    def _faces(self) -> list[tuple[Floats, Floats]]:
        """From the front and from behind: the depth that each ray reaches, and the triangle that it meets."""
        model, across = self.measured.model, self.measured.across
        columns, rows = (spread(*model.bounds[:, axis]) for axis in ACROSS[across])
        return [first_hits(model.corners, across, side, columns, rows) for side in (1, -1)]

    @cached_property
    def _thicknesses(self) -> Floats:
        return np.nan_to_num(self._faces[0][0] - self._faces[1][0]) / self.measured.length

    @property
    def body(self) -> float:
        """Its thickness without handles and trims, of its length."""
        return float(np.median(self._thicknesses))

    @cached_property
    def _frame(self) -> Floats:
        """[up, along]: its outline without what is much thinner than the wall on both sides."""
        left, right = self._thicknesses[:, 1:JAMB], self._thicknesses[:, -JAMB:-1]
        wall = np.minimum(np.median(left, axis=1), np.median(right, axis=1))[:, None]
        return self.measured.outline & ((wall < SHEET) | (self._thicknesses > INFILL * wall))

    @property
    def has_leaf(self) -> bool:
        """Its opening is closed by something thinner, on which there may be bands and a handle."""
        nearby = [np.roll(self._frame, shift, axis=0) for shift in range(-BAND, BAND + 1)]
        mostly = np.sum(nearby, axis=0) > BAND + 1
        return not self._frame[0, MIDDLE].any() and _is_passable(*gap_from_the_ground(mostly))

    @cached_property
    def pane_share(self) -> float:
        """Of its front, how much is framed and open, thin, clear, or the colour of glass."""
        meshes = self.measured.model.meshes
        is_clear = np.repeat([not is_opaque(mesh) for mesh in meshes], [len(mesh.triangles) for mesh in meshes])
        wall = self._frame.copy()
        for _, met in self._faces:
            colors = to_srgb(self.measured.colors[met])
            is_glass = is_clear[met] | _is_blue(colors) | (colors.min(axis=-1) > WHITE)
            wall &= ~is_glass | (is_glass.mean() > 0.5)  # or else the wall itself is white or blue
        return float(enclosed(wall).mean())

    # Seen from every side

    @cached_property
    def _cuts(self) -> int:
        """The sides that are cut flat to meet a neighbour."""
        model, cuts = self.measured.model, 0
        for side, (axis, end) in SIDES.items():
            depths = view(model, axis, end)
            is_flush = np.abs(depths - model.bounds[(end + 1) // 2, axis]) < EXACTLY * self.measured.length
            if is_flush.sum() > CUT * np.isfinite(depths).sum():
                cuts |= side
        return cuts

    @property
    def cut_sides(self) -> int:
        return self._cuts.bit_count()

    @property
    def runs_on(self) -> bool:
        """It is cut at both ends and nowhere else."""
        return self._cuts in (NORTH | SOUTH, EAST | WEST)

    @property
    def ends(self) -> bool:
        """It is cut at one end and nowhere else."""
        return self._cuts in ((EAST, WEST) if self.measured.across == Z else (NORTH, SOUTH))

    @property
    def turns(self) -> bool:
        """It is cut on two sides that meet and nowhere else."""
        return self.cut_sides == 2 and not self.runs_on

    # Seen from above

    @cached_property
    def _heights(self) -> Floats:
        return np.nan_to_num(self.measured.top) / self.measured.height

    def _is_like(self, *plans: Floats) -> bool:
        return any(np.abs(self._heights - plan).mean() < SAME_HEIGHT for plan in plans)

    @property
    def is_centred(self) -> bool:
        """It is the same when turned half round."""
        return self._is_like(self._heights[::-1, ::-1])

    @property
    def is_diagonal(self) -> bool:
        """It is its own mirror image across a diagonal."""
        return self.measured.is_square and self._is_like(self._heights.T, self._heights[::-1, ::-1].T)

    @property
    def level(self) -> float:
        """The height that most of its top has, of its own."""
        return self.measured.surface / self.measured.height

    @property
    def top_of_ground(self) -> float:
        """How far the height that most of its top has is from its pivot."""
        return abs(self.lift + self.level * self.height)

    @property
    def peak(self) -> float:
        """How far its middle rises above the rest, of its height. A hollow is below zero."""
        return float(self._heights[MIDDLE, MIDDLE].mean() - self._heights.mean() / (self.measured.plan_share or 1))

    @property
    def pieces_across(self) -> int:
        """The most separate parts along any line of its plan."""
        plan = np.isfinite(self.measured.top)
        return max(_most_parts(plan), _most_parts(plan.T))

    @property
    def water_share(self) -> float:
        """Of its plan, how much is blue and lies below a bank of earth or grass."""
        top, colors = self.measured.top, self.measured.top_colors
        is_bank = (colors[..., 1] - colors[..., 2] > EARTHY) & np.isfinite(top)
        return float((_is_blue(colors) & (top < top[is_bank].mean())).mean()) if is_bank.any() else 0.0

    @property
    def cover(self) -> float:
        """How much of its square or hexagon it covers."""
        return min(1.0, self.measured.plan_share / (HEXAGON_AREA if self.is_hexagon else 1))

    @property
    def faces_down(self) -> bool:
        return faces_away(self.measured.model, Y, 1)

    @property
    def one_pitch(self) -> float:
        """Of its plan, how much slopes at one and the same angle."""
        areas = self.measured.areas
        by_pitch, _ = np.histogram(areas[:, Y] / (np.linalg.norm(areas, axis=1) + 1e-30), PITCHES, weights=areas[:, Y])
        return float(by_pitch.max() / (self.measured.length * self.measured.depth))


def _most_parts(lines: Floats) -> int:
    return int(np.diff(lines, prepend=False, append=False).sum(axis=1).max()) // 2


def _is_passable(width: float, height: float) -> bool:
    return width > NARROW_OPENING and LOW_OPENING < height < 1


def _is_blue(colors: Floats) -> Floats:
    """As water and glass are painted."""
    red, green, blue = np.moveaxis(colors, -1, 0)
    return (green - red > BLUER) & (blue >= green) & (blue > BRIGHT)
