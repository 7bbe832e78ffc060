"""Closed shapes, for things that are seen from every side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from art.paint import Array
from art.shapes import Shape, box, disc, lathe, sheet, sphere, summed_normals, tile, unit


def triangles(corners: ArrayLike) -> Shape:
    """Flat faces from (n, 3 corners, 3), counter-clockwise from the front."""
    points = np.asarray(corners, float)
    normals = unit(np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]))[:, None].repeat(3, axis=1)
    return Shape(points, normals, np.zeros((len(points), 3, 2)), np.ones_like(points), np.full(len(points), None))


def block(width: float, height: float, depth: float, bevel: float = 0) -> Shape:
    """It stands on the origin. It has 12 triangles, or 44 with a bevel."""
    if not bevel:
        return (box(width, height, depth) + tile(width, depth).turned(x=180)).boxed()
    half = np.array([width, height, depth]) / 2

    def point(signs: Sequence[int], face: int) -> Array:
        """The corner that `signs` picks, where it lies on the face across the axis `face`."""
        return (half - bevel * (np.arange(3) != face)) * signs

    # A triangle at each corner; then, for each axis, the two faces across it and the four bevels along it.
    faces = [[point(signs, face) for face in range(3)] for signs in product((-1, 1), repeat=3)]
    for axis in range(3):
        second, third = (axis + 1) % 3, (axis + 2) % 3
        quads = [[point(np.roll((a, b, c), axis), axis) for b, c in product((-1, 1), repeat=2)] for a in (-1, 1)]
        for b, c in product((-1, 1), repeat=2):
            quads.append([point(np.roll((a, b, c), axis), face) for a, face in product((-1, 1), (second, third))])
        faces += [quad[start : start + 3] for quad in quads for start in (0, 1)]
    corners = np.array(faces)
    faces_inwards = np.linalg.det(corners) < 0
    corners[faces_inwards] = corners[faces_inwards, ::-1]
    return triangles(corners).moved(y=height / 2).boxed()


def bend(a: Array, b: Array, c: Array) -> float:
    """Positive where the way from a through b to c bends left."""
    return round(float((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])), 9)


def counter_clockwise(outline: ArrayLike) -> Array:
    points = np.asarray(outline, float)
    area = sum(bend(points[0], b, c) for b, c in zip(points, np.roll(points, -1, axis=0), strict=True))
    return points if area > 0 else points[::-1]


def polygon(outline: ArrayLike) -> Shape:
    """The face within (x, y) points, which may be concave, by ear clipping. The picture spans it."""
    points = counter_clockwise(outline)
    remaining, faces = list(points), []

    def is_ear(index: int) -> bool:
        a, b, c = remaining[index - 2], remaining[index - 1], remaining[index]
        others = (point for point in remaining if all(point is not corner for corner in (a, b, c)))
        return bend(a, b, c) > 0 and not any(min(bend(a, b, p), bend(b, c, p), bend(c, a, p)) >= 0 for p in others)

    while len(remaining) > 2:
        index = next(filter(is_ear, range(len(remaining))))
        faces.append([(*remaining[index - back], 0) for back in (2, 1, 0)])
        del remaining[index - 1]
    (low_x, low_y), (high_x, high_y) = points.min(axis=0), points.max(axis=0)
    return triangles(faces).projected((low_x, high_y, high_x, low_y))


def mitres(line: Array) -> Array:
    """For each (x, y) point but the first and last, the step that takes the line one unit to its left."""
    normals = unit(np.diff(line, axis=0)) @ [[0, 1], [-1, 0]]
    return (normals[:-1] + normals[1:]) / (1 + (normals[:-1] * normals[1:]).sum(axis=1, keepdims=True))


def prism(outline: ArrayLike, depth: float, bevel: float = 0) -> Shape:
    """An outline of (x, y) points, made thick about z = 0. The picture spans its front and its back."""
    outer = counter_clockwise(outline)
    inner = outer + bevel * mitres(np.vstack([outer[-1], outer, outer[0]]))
    rings = [(inner, -depth / 2), (outer, bevel - depth / 2), (outer, depth / 2 - bevel), (inner, depth / 2)]
    edge = sheet([[(x, y, z) for x, y in (*ring, ring[0])] for ring, z in rings])
    return polygon(inner).moved(z=depth / 2).paired("z") + edge


def tube(path: ArrayLike, radii: ArrayLike, sides: int = 5, smooth: bool = True) -> Shape:
    """Along (x, y, z) points, with one radius or one for each. Its ends are shut, unless they meet."""
    points = np.asarray(path, float)
    is_loop = np.allclose(points[0], points[-1])
    steps = unit(np.diff(points, axis=0))
    steps = np.vstack([steps[-1 if is_loop else 0], steps, steps[0 if is_loop else -1]])
    angles = (np.arange(sides + 1)[:, None] - 0.5) * 2 * np.pi / sides
    front, rings = np.eye(3)[0 if abs(steps[0, 2]) > 0.9 else 2], []
    for point, along, radius in zip(points, unit(steps[:-1] + steps[1:]), np.resize(radii, len(points)), strict=True):
        front = unit(front - along * (front @ along))
        rings.append(point + radius * (np.cos(angles) * front + np.sin(angles) * np.cross(along, front)))
    if is_loop:
        return sheet(rings, smooth)
    ends = sheet([[points[0]] * (sides + 1), rings[0]]) + sheet([rings[-1], [points[-1]] * (sides + 1)])
    return sheet(rings, smooth) + ends


def arc(radius: float, start: float, end: float, steps: int) -> Array:
    """(steps + 1, 3) points in the xy plane, between degrees counter-clockwise from +x."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return radius * np.c_[np.cos(angles), np.sin(angles), np.zeros(steps + 1)]


def ring(radius: float, thickness: float, steps: int = 8, sides: int = 4) -> Shape:
    """Upright, about the origin."""
    return tube(arc(radius, -90, 270, steps), thickness, sides)


def ball(radius: float) -> Shape:
    """Of 24 triangles, for knobs and fruit."""
    return sphere(radius, 6, 3)


def rod(start: ArrayLike, end: ArrayLike, radius: float, sides: int = 4) -> Shape:
    return tube([start, end], radius, sides, smooth=sides > 4)


def drum(radius: float, height: float, sides: int = 8) -> Shape:
    """It stands on the origin, and its picture is cast on its ends from above."""
    end = disc(radius, sides)
    return lathe([(radius, 0), (radius, height)], sides, smooth=True) + end.moved(y=height) + end.mirrored("y")


def section(outline: ArrayLike, width: float, bevel: float = 0) -> Shape:
    """An outline of (z, y) points, as seen from the side, made wide about x = 0."""
    return prism(outline, width, bevel).turned(y=-90).boxed()


def cushion(width: float, height: float, depth: float) -> Shape:
    firm = block(width, height, depth, 0.33 * min(width, height, depth))
    return replace(firm, normals=unit(summed_normals(firm.positions, firm.normals)))


def lump(
    rng: RandomState, radius: float, sides: int = 7, rings: int = 4, rough: float = 0.14, smooth: bool = False
) -> Shape:
    """An uneven ball about the origin."""
    down, around = np.meshgrid(np.linspace(np.pi, 0, rings + 1), np.arange(sides) * 2 * np.pi / sides, indexing="ij")
    around += np.arange(rings + 1)[:, None] * np.pi / sides  # each ring's corners lie between those of the last
    points = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], axis=-1)
    points[1:-1] += rng.uniform(-rough, rough, points[1:-1].shape)
    return sheet(radius * np.concatenate([points, points[:, :1]], axis=1), smooth)


def boulder(rng: RandomState, width: float, height: float, depth: float, sides: int = 8, rings: int = 5) -> Shape:
    """Cut off by the ground at the bottom, and worn flat on top."""
    whole = lump(rng, 1, sides, rings).positions
    whole[..., 1] = whole[..., 1].clip(-0.45, 0.85) + 0.45
    return triangles(whole[whole[..., 1].max(axis=1) > 0] * (width / 2, height / 1.3, depth / 2)).boxed()


def at_corners(shape: Shape, x: float, z: float) -> Shape:
    """Four mirrored copies, at plus and minus x and z, such as a table's legs."""
    return shape.moved(x, 0, z).paired().paired("z")


def both_sides(shape: Shape, behind: float = 1) -> Shape:
    """For cloth and leaves, which have no thickness. `behind` is the brightness of the back."""
    corners = shape.positions, -shape.normals, shape.uvs, shape.colors * behind
    return shape + Shape(*(values[:, ::-1] for values in corners), shape.materials)
