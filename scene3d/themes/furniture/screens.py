"""A readout for the screen of a console that was modelled switched off."""

import numpy as np

from scene3d.assets.geometry import unit
from scene3d.assets.mesh import Material, area_vectors
from scene3d.color import to_linear, to_srgb
from scene3d.themes.fitting.colors import glowing_point, triangle_colors
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.fitting.solids import faceted

DARK = 0.36  # sRGB, of a screen's brightest channel
LEAST_SCREEN = 0.06  # of the console's front
FILLED = 0.85  # of its bounds, as a rectangle is
PROUD = 0.002  # of the console's height
GLOW, TEXT, ALERT = (0.07, 0.36, 0.5), (0.45, 0.93, 1.0), (1.0, 0.76, 0.3)  # sRGB
# Left, bottom, right and top, as shares of the screen. The first lies under the others.
READOUT = (
    ((0.06, 0.06, 0.94, 0.94), GLOW),
    ((0.14, 0.76, 0.7, 0.84), TEXT),
    ((0.76, 0.76, 0.86, 0.84), ALERT),
    ((0.14, 0.62, 0.48, 0.68), TEXT),
    ((0.14, 0.16, 0.26, 0.32), TEXT),
    ((0.34, 0.16, 0.46, 0.46), TEXT),
    ((0.54, 0.16, 0.66, 0.38), TEXT),
    ((0.74, 0.16, 0.86, 0.6), ALERT),
)


def switched_on(console: Shape) -> Shape:
    """It stays as it is if any of it glows already, or if it has no dark rectangle that faces the front."""
    if glowing_point(console) is not None or (screen := _screen(console)) is None:
        return console
    corner, across, up = screen
    out = unit(np.cross(up, across)) * PROUD * console.size[Y]
    quads = []
    for number, ((left, low, right, high), _) in enumerate(READOUT):
        layer = 1 if number == 0 else 2
        outline = (left, low), (right, low), (right, high), (left, high)
        quads.append([corner + x * across + y * up + out * layer for x, y in outline])
    triangles = np.array(quads)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3).clip(*console.bounds)
    colors = to_linear([color for _, color in READOUT]).repeat(2, axis=0)
    return console.joined(faceted(triangles, Material("readout", unlit=True), colors)).noted("switched on")


def _screen(console: Shape) -> tuple[Floats, Floats, Floats] | None:
    """The lower left corner of its largest dark face, and that face's two edges."""
    areas = area_vectors(console.corners)
    sizes, normals = np.linalg.norm(areas, axis=1), unit(areas)
    is_dark = to_srgb(triangle_colors(console)).max(axis=1) < DARK
    may_be = is_dark & (normals[:, Z] < -0.1) & (np.abs(normals[:, X]) < 0.01) & (normals[:, Y] > -0.01)
    if not may_be.any():
        return None
    largest = int((sizes * may_be).argmax())
    normal, depths = normals[largest], console.corners @ normals[largest]
    on_it = may_be & (np.abs(depths - depths[largest, 0]).max(axis=1) < PROUD * console.size[Y])
    axes = np.array([(1, 0, 0), (0, -normal[Z], normal[Y])])
    points = console.corners[on_it].reshape(-1, 3) @ axes.T
    (width, height), area = np.ptp(points, axis=0), sizes[on_it].sum()
    if area < LEAST_SCREEN * console.size[X] * console.size[Y] or area < FILLED * width * height:
        return None
    return points.min(axis=0) @ axes + depths[largest, 0] * normal, width * axes[0], height * axes[1]
