"""Modelling with arrays, in glTF's space: x right, y up, and the front towards +z."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from art.paint import Array, Color, rgb
from scene3d.color import to_linear

GOLDEN_ANGLE = 137.5  # degrees; things turned by it one after another never line up


@dataclass(frozen=True)
class Material:
    name: str
    picture: str = ""  # a file in the theme's textures
    glows: bool = False  # the picture is light that it gives off
    cutout: bool = False
    gleam: float = 0  # the fraction of its colour that it gives off besides, so that it shows in the dark


@dataclass(frozen=True)
class Patch:
    """A rectangle of a material's picture, in texture coordinates."""

    material: Material
    corner: tuple[float, float]
    size: tuple[float, float]

    def with_material(self, name: str, gleam: float = 0) -> "Patch":
        return replace(self, material=replace(self.material, name=name, gleam=gleam))


Patches = dict[str, Patch]


@dataclass(frozen=True)
class Shape:
    """Loose triangles: each array but `materials` is (triangles, 3 corners, components)."""

    positions: Array
    normals: Array
    uvs: Array
    colors: Array  # linear
    materials: NDArray[np.object_]

    def __add__(self, other: "Shape") -> "Shape":
        return join([self, other])

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return replace(self, positions=self.positions + np.array([x, y, z]))

    def scaled(self, factors: ArrayLike) -> "Shape":
        return replace(self, positions=self.positions * factors, normals=unit(self.normals / factors))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        """By degrees counter-clockwise about z, then about x, then about y."""
        matrix = np.eye(3)
        for angle, plane in ((z, (0, 1)), (x, (1, 2)), (y, (2, 0))):
            cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
            rotation = np.eye(3)
            rotation[np.ix_(plane, plane)] = [[cos, sin], [-sin, cos]]
            matrix = matrix @ rotation
        return replace(self, positions=self.positions @ matrix, normals=self.normals @ matrix)

    def around(self, count: int) -> "Shape":
        """Copies, evenly about the y axis."""
        return join(self.turned(y=360 * index / count) for index in range(count))

    def mirrored(self, axis: str = "x") -> "Shape":
        flip = [-1 if name == axis else 1 for name in "xyz"]
        corners = self.positions * flip, self.normals * flip, self.uvs, self.colors
        return Shape(*(values[:, ::-1] for values in corners), self.materials)

    def paired(self, axis: str = "x") -> "Shape":
        """With its mirror image."""
        return self + self.mirrored(axis)

    def boxed(self) -> "Shape":
        """With its picture cast from six sides. The picture's height, and so wood's grain, runs the longer way."""
        low, size = self.positions.min(axis=(0, 1)), np.ptp(self.positions, axis=(0, 1)).clip(1e-6)
        # For each axis that a face may look along: the other two, the shorter first.
        across = np.array([sorted({0, 1, 2} - {axis}, key=lambda other: size[other]) for axis in range(3)])
        # The weights settle a tie, as on a bevel, the same way on every machine.
        axes = across[(abs(self.normals.sum(axis=1)) * (1, 1.02, 1.01)).argmax(axis=1)]
        return replace(self, uvs=1 - np.take_along_axis((self.positions - low) / size, axes[:, None], axis=2))

    def projected(self, box: Sequence[float], axes: str = "xy") -> "Shape":
        """With its picture cast along an axis, so that it spans (left, top, right, bottom)."""
        flat = self.positions[..., ["xyz".index(axis) for axis in axes]]
        return replace(self, uvs=((flat - box[:2]) / np.subtract(box[2:], box[:2])).clip(0, 1))

    def painted(self, patch: Patch, tint: Color = "white") -> "Shape":
        """This fits its texture coordinates into the patch, so `projected` and `boxed` must come before it."""
        materials = np.full(len(self.uvs), patch.material)
        colors = self.colors * to_linear(rgb(tint))
        return replace(self, uvs=patch.corner + self.uvs * patch.size, colors=colors, materials=materials)

    def shaded(self, brightness: Callable[[Array, Array, Array], Array]) -> "Shape":
        """Darkened by a function of x, y and z."""
        return replace(self, colors=self.colors * brightness(*np.moveaxis(self.positions, -1, 0))[..., None])

    def grounded(self, darkest: float = 0.4) -> "Shape":
        """Darker towards the base, where less light reaches."""
        return self.shaded(lambda x, y, z: np.interp(y, [y.min(), y.max()], [darkest, 1]))

    def sculpted(self) -> "Shape":
        """Shaded as if lit from the upper left, which keeps its form readable in light that has no direction."""
        facing = self.normals @ unit(np.array([-0.45, 0.75, 0.5]))
        return replace(self, colors=self.colors * np.interp(facing, [-0.6, 0.75], [0.3, 1])[..., None])

    def toplit(self) -> "Shape":
        """Like `sculpted`, for what is seen from every side."""
        _, up, front = np.moveaxis(self.normals, -1, 0)
        brightness = np.interp(up, [-1, 0, 0.7], [0.36, 0.6, 1]) + 0.2 * front**2
        return replace(self, colors=self.colors * brightness.clip(max=1)[..., None])

    def facing(self, normal: ArrayLike) -> "Shape":
        """Lit as if all of it faced one way, which suits cards of leaves."""
        return replace(self, normals=np.broadcast_to(unit(np.asarray(normal, float)), self.normals.shape))


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)


def join(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    return Shape(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Shape)))


def summed_normals(positions: Array, normals: Array) -> Array:
    """For each corner, the sum of the normals of all corners at the same position."""
    _, vertex = np.unique(positions.reshape(-1, 3).round(5), axis=0, return_inverse=True)
    sums = np.zeros((vertex.max() + 1, 3))
    np.add.at(sums, vertex.reshape(-1, 3), normals)
    return sums[vertex.reshape(-1, 3)]


def sheet(points: ArrayLike, smooth: bool = False) -> Shape:
    """A surface through (rows, columns, 3) points. From its front, rows run upwards and columns to the right."""
    grid = np.asarray(points, float)
    rows, columns = grid.shape[:2]
    rise = np.append(0, np.linalg.norm(np.diff(grid, axis=0), axis=-1).mean(axis=1).cumsum())
    uvs = np.stack(np.meshgrid(np.linspace(0, 1, columns), 1 - rise / rise[-1]), axis=-1).reshape(-1, 2)
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    corners = (first + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)
    positions = grid.reshape(-1, 3)[corners]
    areas = np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])
    keep = np.linalg.norm(areas, axis=1) > 1e-9
    positions, normals = positions[keep], areas[keep, None].repeat(3, axis=1)
    if smooth:
        normals = summed_normals(positions, normals)
    return Shape(positions, unit(normals), uvs[corners[keep]], np.ones_like(positions), np.full(len(positions), None))


def card(width: float, height: float) -> Shape:
    """An upright rectangle that stands on the origin."""
    return sheet([[(x, y, 0) for x in (-width / 2, width / 2)] for y in (0, height)])


def tile(width: float, depth: float | None = None) -> Shape:
    """A level rectangle about the origin."""
    depth = depth or width
    return card(width, depth).moved(y=-depth / 2).turned(x=-90)


def lathe(profile: Sequence[tuple[float, float]], sides: int = 8, smooth: bool = False) -> Shape:
    """(radius, y) pairs, from the bottom up, swept about the y axis. A side faces the front."""
    angles = (np.arange(sides + 1) - 0.5) * 2 * np.pi / sides
    return sheet([[(r * np.sin(angle), y, r * np.cos(angle)) for angle in angles] for r, y in profile], smooth)


def box(width: float, height: float, depth: float) -> Shape:
    """It stands on the origin and has no underside. Each face shows the whole picture."""
    front, side = card(width, height).moved(z=depth / 2), card(depth, height).moved(z=width / 2).turned(y=90)
    return (front + side).around(2) + tile(width, depth).moved(y=height)


def slab(width: float, height: float, depth: float, bevel: float) -> Shape:
    """A plate with sloping edges that is fixed to the plane z = 0, about the origin."""
    ring = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    back, front = ring * (width / 2, height / 2), ring * (width / 2 - bevel, height / 2 - bevel)
    edges = sheet([np.c_[back, np.zeros(5)], np.c_[front, np.full(5, depth)]])
    face = card(width - 2 * bevel, height - 2 * bevel).moved(y=bevel - height / 2, z=depth)
    return (edges + face).projected((-width / 2, height / 2, width / 2, -height / 2))


def sphere(radius: float, sides: int = 8, rings: int = 5, smooth: bool = True) -> Shape:
    angles = np.linspace(0, np.pi, rings + 1)
    return lathe(list(zip(radius * np.sin(angles), -radius * np.cos(angles), strict=True)), sides, smooth)


def rock(rng: RandomState, radius: float) -> Shape:
    """A faceted lump that lies on the ground."""
    lump = lathe([(0.85, 0), (1, 0.45), (0.6, 0.95), (0, 1.05)], 5).turned(z=rng.uniform(-12, 12))
    return lump.moved(y=-0.15).scaled(radius * rng.uniform(0.75, 1.25, 3)).turned(y=rng.uniform(0, 360))


def moulding(half: float, profile: Sequence[tuple[float, float]]) -> Shape:
    """A band of (how far out, y) pairs on the front of a block. It ends where its neighbour's begins."""
    return sheet([[(-half, y, half + out), (half, y, half + out)] for out, y in profile])


def corner_post(half: float, width: float, profile: Sequence[tuple[float, float]]) -> Shape:
    """(how far out, y) pairs around a block's front right corner. With its neighbour's, it makes one pilaster."""
    rings = []
    for out, y in profile:
        near, far = half - (width + out) / 2, half + out
        front = [(near - 0.02, half), (near + 0.02, far), (half, far)]
        rings.append([(x, y, z) for x, z in front] + [(z, y, x) for x, z in reversed(front)])
    return sheet(rings)


def square_outline(fronts: Sequence[Array] | Array) -> Array:
    """(4 n, 2) x, z all round, from (4, n, 2) points of four fronts: each is a quarter turn on from the last."""
    sides = []
    for side, points in enumerate(fronts):
        x, z = points.T
        for _ in range(side):
            x, z = z, -x
        sides.append(np.c_[x, z])
    return np.concatenate(sides)


def on_each_side(fronts: Iterable[Shape]) -> Shape:
    """Four shapes that face the front, each a quarter turn on from the last."""
    return join(front.turned(y=90 * side) for side, front in enumerate(fronts))


def disc(radius: float, sides: int) -> Shape:
    """Level, with its picture cast from above."""
    return lathe([(radius, 0), (0, 0)], sides).projected((-radius, -radius, radius, radius), "xz")


def strewn(rng: RandomState, shapes: Iterable[Shape], across: float, deep: float) -> Shape:
    """Each turned at random, and put within these distances of the origin."""
    return join(
        shape.turned(y=rng.uniform(0, 360)).moved(rng.uniform(-across, across), 0, rng.uniform(-deep, deep))
        for shape in shapes
    )
