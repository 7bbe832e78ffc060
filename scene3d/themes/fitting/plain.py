"""A door, a lock, a key, a coin and the like, for a theme that has none of its own."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from scene3d.assets.mesh import Material, Mesh
from scene3d.color import RGB, to_linear, to_srgb
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.solids import ball, quad_triangles, solid
from scene3d.themes.fitting.surfaces import paint, plain_material

GOLD = (1.0, 0.76, 0.2)
WOOD = np.array([0.3, 0.15, 0.06])  # linear; a leaf is this, mixed with the walls' colour
GLOW = 0.3  # of its own colour that a key, a lock or a coin gives off, so that it shows in the dark
LIT = 0.55  # and that it takes from the light, so that it is not too bright by day
PLANKS, STRIPES = 5, 6
STONE, WHITE, WARNING = (0.2, 0.21, 0.25), (0.72, 0.72, 0.74), (0.72, 0.09, 0.06)  # linear
PEBBLE = 0.45, 0.48, 0.55  # linear


def shining(color: RGB) -> Material:
    linear = to_linear(color).astype(float)
    red, green, blue = (GLOW * linear).tolist()
    return replace(paint(LIT * linear, "shining"), emission=(red, green, blue))


def frame(cell: float, height: float, width: float, opening: float, wall: Material) -> Shape:
    """A piece of wall with an opening of this width and height, in a darker casing. Too low a wall has no lintel."""
    half, depth, casing = width / 2, 0.09 * cell, 0.06 * cell
    dark = paint(np.multiply(wall.color, 0.5), "casing")
    parts = [
        solid((half + casing / 2, 0, -depth), (cell / 2, height, depth), wall),
        solid((half, 0, -1.3 * depth), (half + casing, min(opening, 1.01 * height), 1.3 * depth), dark),
    ]
    parts += [part.rotated(180) for part in parts]
    if opening < height:
        edge, top = half + 1.3 * casing, min(opening + 1.2 * casing, 0.995 * height)
        parts.append(solid((-half - casing / 2, (opening + top) / 2, -depth), (half + casing / 2, height, depth), wall))
        parts.append(solid((-edge, opening, -1.45 * depth), (edge, top, 1.45 * depth), dark))
    return Shape.joined(*parts)


def wood_for(wall: Material) -> RGB:
    """Brown, with a little of the wall's colour."""
    red, green, blue = to_srgb(0.75 * WOOD + 0.12 * np.array(wall.color[:3])).tolist()
    return red, green, blue


def planks(width: float, height: float, color: RGB) -> Shape:
    """With two dark battens."""
    wood, depth = to_linear(color), 0.035 * width
    edges = np.linspace(-width / 2, width / 2, PLANKS + 1)
    shades = paint(wood, "plank"), paint(0.8 * wood, "darker plank")
    groove, batten = 0.008 * width, paint(0.35 * wood, "batten")
    parts = [
        solid((edges[n] + groove, 0, -depth), (edges[n + 1] - groove, height, depth), shades[n % 2])
        for n in range(PLANKS)
    ]
    parts.append(solid((-width / 2, 0, -depth / 2), (width / 2, 0.999 * height, depth / 2), batten))
    for share in 0.18, 0.78:
        parts.append(
            solid(
                (-0.49 * width, share * height, -1.4 * depth),
                (0.49 * width, (share + 0.045) * height, 1.4 * depth),
                batten,
            )
        )
    return Shape.joined(*parts)


def panelled(width: float, height: float, color: RGB) -> Shape:
    """An indoor door, with four raised panels and a brass handle."""
    wood, half, depth = to_linear(color), width / 2, 0.03 * width
    parts = [solid((-half, 0, -depth), (half, height, depth), paint(wood, "leaf"))]
    for (left, right), (low, high) in product([(-0.74, -0.1), (0.1, 0.74)], [(0.1, 0.4), (0.5, 0.9)]):
        parts.append(
            solid(
                (left * half, low * height, -1.5 * depth),
                (right * half, high * height, 1.5 * depth),
                paint(0.75 * wood, "panel"),
            )
        )
    handle = (0.62 * half, 0.44 * height, -2.8 * depth), (0.9 * half, 0.46 * height, 2.8 * depth)
    return Shape.joined(*parts, solid(*handle, plain_material(GOLD)))


def sheet(width: float, height: float, color: RGB) -> Shape:
    """Sheet metal, with a pane, a kick plate and a warning stripe down its free edge."""
    metal, half, depth = to_linear(color), width / 2, 0.03 * height
    patches = (
        ((-0.7 * half, 0.5 * height), (0.4 * half, 0.85 * height), paint((0.1, 0.25, 0.4), "pane")),
        ((-half, 0), (0.75 * half, 0.14 * height), paint(0.35 * metal, "kick plate")),
        ((0.75 * half, 0), (0.97 * half, height), paint(to_linear(GOLD), "stripe")),
    )
    parts = [solid((*low, -1.15 * depth), (*high, 1.15 * depth), material) for low, high, material in patches]
    return solid((-half, 0, -depth), (half, height, depth), paint(metal)).joined(*parts)


def barrier(width: float, height: float, color: RGB) -> Shape:
    """Two boards with warning stripes, on posts of this colour, as across a closed road."""
    half, post, depth = width / 2, 0.035 * height, 0.02 * height
    steel, paints = paint(to_linear(color), "post"), (paint(WARNING, "stripe"), paint(WHITE, "board"))
    parts = [solid((x - post, 0, -depth), (x + post, height, depth), steel) for x in (-0.8 * half, 0.8 * half)]
    stripes = pairwise(np.linspace(-half, half, STRIPES + 1))
    for (number, (left, right)), low in product(enumerate(stripes), (0.32, 0.72)):
        board = (left, low * height, -1.5 * depth), (right, (low + 0.2) * height, 1.5 * depth)
        parts.append(solid(*board, paints[number % 2]))
    return Shape.joined(*parts)


LEAVES = {"planks": planks, "panels": panelled, "sheet": sheet, "barrier": barrier}


def gateposts(cell: float, height: float, width: float) -> Shape:
    """From an opening of this width to the cell's edges."""
    half, side, stone = width / 2, (cell - width) / 2, paint(STONE, "gatepost")
    post = solid((half, 0, -side / 2), (half + side, 0.93 * height, side / 2), stone).joined(
        solid((half - side / 8, 0.93 * height, -5 * side / 8), (half + 9 * side / 8, height, 5 * side / 8), stone)
    )
    return post.joined(post.rotated(180))


def torch(color: RGB) -> Shape:
    """One unit high: a wooden stave with a cup, in a bracket of this colour that reaches a wall to the north."""
    iron = plain_material(color)
    return Shape.joined(
        solid((-0.06, 0, -0.06), (0.06, 0.85, 0.06), paint(2 * WOOD, "stave")),
        solid((-0.1, 0.7, -0.1), (0.1, 0.82, 0.1), iron),
        solid((-0.15, 0.82, -0.15), (0.15, 1, 0.15), iron),
        solid((-0.085, 0.32, -0.085), (0.085, 0.44, 0.26), iron),
        solid((-0.13, 0.14, 0.26), (0.13, 0.62, 0.3), iron),
    )


def tree_bed(radius: float, height: float, leaves: Material) -> Shape:
    """Turf in a darker shade of the leaves, in a kerb of eight stones."""
    turf = flat_ring(0.85 * radius, 0, 0.7 * height, paint(np.multiply(leaves.color, 0.45), "turf"), sides=8)
    return turf.joined(flat_ring(radius, 0.8 * radius, height, paint(PEBBLE, "kerb"), sides=8)).rotated(22.5)


def shrub(color: RGB, cell: float) -> Shape:
    """Three half-sunk balls of leaves. The smaller ones are paler."""
    parts = [
        ball(radius, paint((shade * to_linear(color)).clip(0, 1), f"leaves {shade}")).moved((x, radius / 2, z))
        for x, z, radius, shade in ((-0.025, -0.025, 0.13, 1.0), (0.07, 0.02, 0.09, 1.3), (-0.04, 0.09, 0.07, 1.6))
    ]
    return Shape.joined(*parts).scaled(cell)


def padlock(color: RGB) -> Shape:
    """One unit wide, about the origin, with its back at z = 0."""
    metal, dark = shining(color), paint((0.01, 0.01, 0.01), "keyhole")
    return Shape.joined(
        solid((-0.5, -0.5, -0.3), (0.5, 0.3, 0), metal),
        ring(0.36, 0.2, 0.16, metal).moved((0, 0.38, -0.13)),
        ring(0.12, 0, 0.04, dark).moved((0, 0.02, -0.3)),
        solid((-0.05, -0.32, -0.315), (0.05, 0, -0.29), dark),
    )


def key() -> Shape:
    metal = shining(GOLD)
    teeth = [solid((0, y, -0.025), (0.2, y + 0.08, 0.025), metal) for y in (0.02, 0.17)]
    return (
        ring(0.22, 0.11, 0.09, metal)
        .moved((0, 0.78, 0))
        .joined(solid((-0.04, 0, -0.04), (0.04, 0.6, 0.04), metal), *teeth)
    )


def coin() -> Shape:
    return ring(0.5, 0.38, 0.16, shining(GOLD)).joined(ring(0.4, 0, 0.09, shining((0.9, 0.62, 0.12))))


def flat_ring(outer: float, inner: float, height: float, material: Material, sides: int) -> Shape:
    """It lies on the ground."""
    return ring(outer, inner, height, material, sides).transformed(np.eye(3)[[X, Z, Y]]).moved((0, height / 2, 0))


def ring(outer: float, inner: float, depth: float, material: Material, sides: int = 14) -> Shape:
    """It stands in the plane z = 0, about the origin."""
    profile = np.array([(inner, -1), (outer, -1), (outer, 1), (inner, 1), (inner, -1)]) * (1, depth / 2)
    angles = np.linspace(0, 2 * np.pi, sides + 1)[None, :, None]
    radius, z = profile.T[..., None, None]
    grid = np.concatenate(np.broadcast_arrays(radius * np.cos(angles), radius * np.sin(angles), z), axis=2)
    quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2).reshape(-1, 4, 3)
    normals = np.cross(quads[:, 3] - quads[:, 1], quads[:, 2] - quads[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    has_area = lengths[:, 0] > 0  # a disc has no inner side
    quads, normals = quads[has_area], normals[has_area] / lengths[has_area]
    triangles = quad_triangles(len(quads))
    positions = quads.reshape(-1, 3).astype(np.float32)
    return Shape((Mesh(positions, normals.repeat(4, axis=0).astype(np.float32), triangles, material),))
