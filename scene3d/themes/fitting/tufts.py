"""Tufts of grass and pebbles, which keep a floor of one colour from looking painted."""

from dataclasses import replace

import numpy as np

from scene3d.assets.geometry import rotated_points, unit
from scene3d.assets.mesh import Material
from scene3d.color import is_green, to_srgb
from scene3d.themes.fitting.colors import mean_material, triangle_colors
from scene3d.themes.fitting.patterns import hash_to_unit
from scene3d.themes.fitting.rays import first_hits
from scene3d.themes.fitting.shape import Floats, Shape, Y
from scene3d.themes.fitting.solids import UP, ball, faceted

# In cells.
SPREAD = 0.43  # from the middle, each way
BESIDE_A_ROAD = 0.25
BLADE_HEIGHT, BLADE_WIDTH, BLADE_LEAN = 0.062, 0.011, 0.028
PEBBLE = 0.034, 0.02, 0.026  # half its width, its height and half its depth
SIZES = 0.55, 1.0  # factors
UPRIGHT = 1.6  # how much their normals lean up: upright faces by the floor would be shaded like a wall's foot
GRASS_SHADES, PEBBLE_SHADES = (0.7, 1.6), (0.55, 0.9)  # linear factors of the floor's colour


def with_tufts(tile: Shape, count: int, cell: float, has_a_road: bool) -> Shape:
    """Of grass on a green floor, and pebbles on any other. The same count gives the same ones."""
    ground = _corner_color(tile, cell) if has_a_road else np.array(mean_material(tile, UP).color[:3])
    is_grass = is_green(to_srgb(ground))
    one, shades = (_tuft(), GRASS_SHADES) if is_grass else (_pebble(), PEBBLE_SHADES)
    x, z, yaw, size, shade = hash_to_unit(np.arange(5 * count) + 17 * count).reshape(5, count)
    places = SPREAD * np.column_stack([2 * x - 1, 0 * x, 2 * z - 1])
    if has_a_road:  # whichever way that leads, it leaves the corners free
        places = np.sign(places) * np.interp(np.abs(places), (0, SPREAD), (BESIDE_A_ROAD, SPREAD))
    corners = [
        cell * (rotated_points(one.reshape(-1, 3), 360 * turn) * factor + place)
        for turn, factor, place in zip(yaw, np.interp(size, (0, 1), SIZES), places, strict=True)
    ]
    colors = np.outer(np.interp(shade, (0, 1), shades), ground).clip(0, 1).repeat(len(one), axis=0)
    [mesh] = faceted(np.reshape(corners, (-1, 3, 3)), Material("tufts"), colors).meshes
    normals = unit(mesh.normals + np.multiply(UP, UPRIGHT)).astype(np.float32)
    strewn = Shape((replace(mesh, normals=normals),))
    return tile.joined(strewn).noted("given tufts of grass" if is_grass else "strewn with pebbles")


def _corner_color(tile: Shape, cell: float) -> Floats:
    corner = np.array([SPREAD * cell])
    _, triangle = first_hits(tile.corners, Y, 1, corner, corner)
    return triangle_colors(tile)[triangle.item()]


def _tuft() -> Floats:
    """(9, 3, 3): three blades that lean apart, each with three sides."""
    foot = rotated_points(np.array([BLADE_WIDTH, 0, 0]), np.array([0, 240, 120])) + np.array([BLADE_WIDTH, 0, 0])
    tips = np.tile((BLADE_WIDTH + BLADE_LEAN, BLADE_HEIGHT, 0), (3, 1))
    blade = np.stack([foot, np.roll(foot, -1, axis=0), tips], axis=1).reshape(-1, 3)
    blades = [rotated_points(blade, yaw) * (1, height, 1) for yaw, height in ((0, 1), (130, 0.8), (235, 0.65))]
    return np.reshape(blades, (-1, 3, 3))


def _pebble() -> Floats:
    """Half sunk."""
    corners = ball(1, Material()).corners
    return corners[corners[..., 1].max(axis=1) > 0] * PEBBLE
