"""Roads on floor tiles: a plain one with painted edges, and a kit's own made narrower."""

from dataclasses import replace

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.plain import flat_ring
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Shape, X, Z
from scene3d.themes.fitting.solids import UP, box
from scene3d.themes.fitting.surfaces import paint
from scene3d.themes.prefab import EAST, NORTH, rotated_sides

# In cells. Each layer lies on a wider one, which shows as a line along its edges, however its arms join.
#          half its width, its height
KERB, LINE, LANE = (0.27, 0.001), (0.245, 0.002), (0.225, 0.003)  # below the shadows of furniture
WIDEST_ROAD = 0.43  # half its width, with its banks; beyond that a tile has only its verge
TURNING_CIRCLE = 0.13  # wider than the road, at its end
KERB_SHADE, LINE_PALER = 0.7, 0.45  # linear: a factor, and a share of the way to white
SIDES_OF_A_CIRCLE = 24


def paved(ground: Shape, arms: int, color: RGB, cell: float) -> Shape:
    """`arms` are the sides that the road leads to."""
    lane = to_linear(color)
    layers = (
        (KERB, paint(KERB_SHADE * lane, "kerb")),
        (LINE, paint(lane + LINE_PALER * (1 - lane), "line")),
        (LANE, paint(lane)),
    )
    road = Shape.joined(*(_layer(arms, half, height, material) for (half, height), material in layers))
    return ground.joined(road.scaled(cell)).noted("paved")


def narrowed(tile: Shape, share: float, cell: float) -> Shape:
    """Its middle is drawn together, and its verges stretch. All tiles are drawn alike, so they still join up."""
    before = cell * np.array([-1, -0.5, -WIDEST_ROAD, WIDEST_ROAD, 0.5, 1])
    after = before * (1, 1, share, share, 1, 1)
    meshes = []
    for mesh in tile.meshes:
        positions = mesh.positions.copy()
        positions[:, [X, Z]] = np.interp(positions[:, [X, Z]], before, after)
        meshes.append(replace(mesh, positions=positions))
    return replace(tile, meshes=tuple(meshes)).noted("narrowed")


def _layer(arms: int, half: float, height: float, material: Material) -> Shape:
    for quarters in range(4):
        if arms == rotated_sides(NORTH | EAST, quarters):
            circle = flat_ring(0.5 + half, 0.5 - half, height, material, SIDES_OF_A_CIRCLE)
            return sliced(sliced(circle, X, 0, -1), Z, 0, -1).moved((0.5, 0, 0.5)).rotated(90 * quarters)
    north = box((-half, height, 0), (half, height, 0.5), material, [UP])
    parts = [north.rotated(90 * side) for side in range(4) if arms & rotated_sides(NORTH, side)]
    if len(parts) == 1:
        parts.append(flat_ring(half + TURNING_CIRCLE, 0, height, material, SIDES_OF_A_CIRCLE))
    return Shape.joined(*parts)
