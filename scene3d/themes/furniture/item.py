"""One piece of furniture. Its measures are in cells, with the middle of its base at the origin and its front south."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from scene3d.themes.fitting.facades import can_stand_free, with_fronts_all_round
from scene3d.themes.fitting.props import MOUNT_HEIGHT
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.furniture.fronts import hanging_yaw, standing_yaw
from scene3d.themes.furniture.lamps import light_of, with_flame
from scene3d.themes.furniture.ledges import Ledge, find_ledges
from scene3d.themes.furniture.plots import in_a_kerbed_bed, is_a_plot, on_its_lawn, rim_of, without_its_tile
from scene3d.themes.furniture.rules import Lamp
from scene3d.themes.furniture.scale import PLATFORMS, Scale
from scene3d.themes.furniture.screens import switched_on
from scene3d.themes.furniture.stock import stocked, with_goods, with_produce
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.prefab import Prefab, Structure
from scene3d.themes.theme import EYE_LEVEL

# As shares of a person's height.
TINY, SMALL = 0.36, 0.62  # its length and its height are both less
LARGE, HUGE = 1.25, 2.2  # its length is more
FLAT, LOW = 0.09, 0.33  # its height is less
TALL = 0.85
LADEN = 1.05  # a table that is so high has more on it than a meal
STEP = 0.2  # what is lower is walked over
ABOVE_THE_EYES = 1.15  # the middle of what hangs on a high wall
BROAD = 0.5  # what is narrower hides little
BUSHY = 0.55  # what is higher is solid, whatever its kind

LID_AREA, LID_HEIGHT = 0.85, 0.9  # so much of a shut crate's plan reaches so much of its height
VERY_TOP = 0.75  # of a piece's height: a ledge so high is its top, though planks or a rim stand proud of it
LONG = 1.6  # length over depth
TOWERING, SLENDER = 1.35, 5.0  # height over length
FOOT = 0.12  # of a tree's or a post's height: the part that gives its solid box
LIGHT_OFF_A_WALL = 0.12  # cells, or the wall would swallow it
LEG_ROWS = slice(2, 10)  # of the 24 in an outline, from the ground
PARTITION = "partition"  # the tag of a thin wall
DOORCASE = "doorcase"  # the tag of half the frame of a gap in one
TILING = "tiling"  # the tag of a floor that is laid over another
LINKED = "linked"  # the tag of two modules with a tunnel between them
STOCKED = "stocked"  # the tag of a shelf that gets plain boxes
POSTS = "tree", "light", "fixture"
SEEN_PAST = *POSTS, "pillar", "vehicle", "weapon"

# As shares of the walls' height.
HANGING_TOP, HANGING_MIDDLE, HANGING_BOTTOM = 0.93, 0.58, 0.15
MODELLED_HANGING = 0.1  # a model that begins higher above its pivot was made at the height where it hangs
OFF_THE_FLOOR = 0.01  # even the tallest hanging is, or it would count as standing
WHOLE_WALL = 1.001  # with a margin for rounding


class Solid(NamedTuple):
    x: float
    z: float
    width: float
    depth: float


class Item:
    def __init__(
        self, number: int, piece: Piece, tags: frozenset[str], lamp: Lamp | None, scale: Scale, stock: Sequence[Piece]
    ) -> None:
        """`stock` is what may stand in it, if it is a rack."""
        self.number, self.piece, self.kind = number, piece, piece.kind
        scale = scale.for_piece(piece)
        self._lamp, self._scale, self._stock = lamp, scale, stock
        self._to_cells = scale.kit / scale.cell
        self.length, self.breadth = piece.measured.length * self._to_cells, piece.measured.depth * self._to_cells
        self.tags = tags | self._measured_tags()
        if self.kind in ("fixture", "shelf") and self.tags >= {"small", "long"} and self.tags & {"hooks", "bathroom"}:
            self.kind = "hanging"  # coat hooks, or a cabinet for over a basin
        self.traits = KINDS[self.kind]
        self.is_lit = lamp is not None
        self.hangs = self.kind == "hanging" or (piece.kind == "light" and self._is_for_a_wall())
        is_wall_light = self.hangs and piece.kind == "light"
        self.tags = self.tags | {"mounted"} if is_wall_light else self.tags - {"mounted"}
        self.is_rug = (piece.kind == "rug" and "flat" in self.tags) or self.tags >= {"soil", "crop", "low"}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.piece.name}>"

    @cached_property
    def size(self) -> tuple[float, float, float]:
        """Width, height and depth. Rounded, so that no platform's last digit decides what fits."""
        if self._yaw % 90 or self.is_lit or self._stock or "plot" in self.tags:
            width, height, depth = (self._shape.size / self._scale.cell).tolist()
        else:
            width, height, depth = (self.piece.measured.model.size * self._to_cells).tolist()
            width, depth = (depth, width) if self._yaw % 180 else (width, depth)
        return round(width, 5), round(height, 5), round(depth, 5)

    @cached_property
    def width(self) -> float:
        return self.size[0]

    @cached_property
    def height(self) -> float:
        return self.size[1]

    @cached_property
    def depth(self) -> float:
        return self.size[2]

    @cached_property
    def solid(self) -> Solid | None:
        """The floor that it blocks: for a tree or a post, only that under its foot."""
        (width, height, depth), person = self.size, self._scale.person
        is_slight = height < STEP * person or "tiny" in self.tags
        is_firm = self.traits.is_solid or self.kind in PLATFORMS or height > BUSHY * person
        if self.hangs or "overhead" in self.tags or is_slight or not is_firm:
            return None
        if self.kind not in POSTS or height < self.length:
            return Solid(0.0, 0.0, width, depth)
        points = self._shape.corners.reshape(-1, 3) / self._scale.cell
        foot = points[points[:, Y] <= FOOT * height][:, [X, Z]]
        low, high = foot.min(axis=0), foot.max(axis=0)
        return Solid(*((low + high) / 2).round(5).tolist(), *(high - low).clip(0.02).round(5).tolist())

    @cached_property
    def is_a_screen(self) -> bool:
        """Whether it is too high to see over, and too broad to see past."""
        person = self._scale.person
        return self.height > EYE_LEVEL * person and self.width > BROAD * person and self.kind not in SEEN_PAST

    @cached_property
    def opacity(self) -> float:
        """How much of its bounds it fills, seen from the side."""
        return round(float(self.piece.measured.outline.mean()), 3)

    @cached_property
    def ledges(self) -> list[Ledge]:
        found = find_ledges(self._shape, inner=self.traits.has_boards and "shut" not in self.tags)
        if self.kind == "container" and "produce" not in self.tags and _has_a_lid(self.piece.measured):
            low, high = self._shape.bounds.tolist()  # straps and ribs break up a lid, but it bears a crate all the same
            found = [Ledge(low[X], low[Z], high[X], high[Z], high[Y], inf)]
        return [Ledge(*(round(value / self._scale.cell, 5) for value in ledge)) for ledge in found]

    def bears(self, other: "Item") -> bool:
        """Whether its very top is level, and has room for that. What is walked over bears nothing solid."""
        if other.solid and not self.solid:
            return False
        if not self.ledges or self.ledges[0].height < VERY_TOP * self.height:
            return False
        top = self.ledges[0]
        return other.width <= top.right - top.left and other.depth <= top.back - top.front

    @cached_property
    def hanging_height(self) -> float:
        """The height of its lowest point on a wall: as it was modelled, or else with its middle before the eyes."""
        height, wall = self.size[1], self._scale.wall
        authored = round(float(self.piece.measured.model.bounds[0, Y]) * self._to_cells, 5)
        if authored > MODELLED_HANGING * wall and authored + height <= WHOLE_WALL * wall:
            return authored
        middle = (
            MOUNT_HEIGHT * wall
            if self.kind == "light"
            else min(HANGING_MIDDLE * wall, ABOVE_THE_EYES * self._scale.person)
        )
        wanted = max(middle - height / 2, HANGING_BOTTOM * wall)
        highest = HANGING_TOP * wall - height
        return max(min(wanted, highest), OFF_THE_FLOOR * wall)

    @cached_property
    def prefab(self) -> Prefab:
        shape, scale = self._shape, self._scale
        is_small = "small" in self.tags and not self.hangs
        out = LIGHT_OFF_A_WALL * scale.cell if self.hangs else None
        return Prefab(
            self.piece.name,
            "furniture",
            shape.meshes,
            is_solid=self.solid is not None,
            structure=Structure(fit="panel" if PARTITION in self.tags else "block"),
            light=None if self._lamp is None else light_of(shape, self._lamp, scale.look, is_small, out),
            source=scale.shown_as(self.piece.file),
            corrections=shape.corrections,
        )

    @cached_property
    def _yaw(self) -> float:
        if self.tags & {"plain", LINKED, TILING, DOORCASE} and not self.hangs:  # these were made to face south
            return 0.0
        return (hanging_yaw if self.hangs else standing_yaw)(self.piece, self._scale.back()) + self.piece.yaw

    @cached_property
    def _shape(self) -> Shape:
        """In world units."""
        shape = Shape(self.piece.measured.model.meshes).rotated(self._yaw)
        shape = shape.noted(f"turned by {self._yaw % 360:g}") if self._yaw % 360 else shape
        shape = shape.fitted(base_centre(shape.bounds), self._scale.kit)
        if "plot" in self.tags:
            standing = without_its_tile(shape, rim_of(self.piece.measured) * self._scale.kit)
            return on_its_lawn(standing, shape, self._scale.cell) if self._scale.is_a_city else standing
        if self.kind == "tree" and self._scale.is_a_village:
            return in_a_kerbed_bed(shape, self._scale.cell)
        if self._stock:
            return stocked(shape, self.piece, self._stock, self._scale.kit)
        if self.kind in ("machine", "item") and self.tags & {"controls", "screen"} and "loose" not in self.tags:
            return switched_on(shape)
        if STOCKED in self.tags:
            return with_goods(shape)
        if self.kind == "stall" and "tall" in self.tags:
            return with_produce(shape)
        if self.kind == "building" and "tower" not in self.tags:
            fronted = with_fronts_all_round(shape)
            shape = fronted.moved(-base_centre(fronted.bounds)).scaled(shape.size / fronted.size)
        if self.is_lit and "burning" in self.tags and not self.tags & {"lit", "glazed"}:
            return with_flame(shape, self._scale.person * self._scale.cell)
        return shape

    def _is_for_a_wall(self) -> bool:
        return "mounted" in self.tags or ("torch" in self.tags and "tall" not in self.tags)

    def _measured_tags(self) -> frozenset[str]:
        measured, to_persons = self.piece.measured, self._to_cells / self._scale.person
        length, height = measured.length * to_persons, measured.height * to_persons
        rests_on_its_pivot = abs(measured.model.bounds[0, Y]) < 0.01 * measured.height
        facts = {
            "tiny": max(length, height) < TINY,
            "small": max(length, height) < SMALL,
            "large": length > LARGE,
            "huge": length > HUGE,
            "flat": height < FLAT,
            "low": height < LOW,
            "tall": height > TALL,
            "long": measured.length > LONG * measured.depth,
            "laden": self.kind == "table" and height > LADEN,
            "towering": measured.height > TOWERING * measured.length,
            "slender": measured.height > SLENDER * measured.length,
            "raised": measured.model.bounds[0, Y] * to_persons > LOW,
            "grounded": rests_on_its_pivot and measured.depth > measured.length / 4,
            "plot": self.kind == "terrain" and is_a_plot(measured, self.length),
            "stilts": self.kind == "terrain" and _is_on_stilts(measured, self.length),
            "posed": self.kind == "character" and not _holds_arms_out(measured),
            "terraced": self.kind == "building" and not self.piece.tags and not can_stand_free(measured.model),
            "glowing": self._lamp is not None,
        }
        return frozenset(tag for tag, holds in facts.items() if holds)


def _has_a_lid(crate: Measurements) -> bool:
    return bool((np.nan_to_num(crate.top) > LID_HEIGHT * crate.height).mean() > LID_AREA)


def _is_on_stilts(platform: Measurements, cells: float) -> bool:
    """It is about a cell long at most, and is mostly seen through where legs would be."""
    return bool(cells < 1.1 and platform.outline[LEG_ROWS].mean() < 0.5)


def _holds_arms_out(figure: Measurements) -> bool:
    """As a model that was made to be animated does: its sides reach far out, and are thin and high there."""
    sides = figure.outline[:, :2] | figure.outline[:, -2:]
    rows = np.flatnonzero(sides.any(axis=1)) / len(sides)
    is_wide = figure.length > 0.65 * figure.height
    are_thin = 0 < len(rows) < 0.25 * len(sides)
    return bool(is_wide and are_thin and rows.mean() > 0.35)
