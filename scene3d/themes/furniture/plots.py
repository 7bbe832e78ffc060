"""The ground under trees: tiles that they are taken off, and the beds that they get among houses."""

from dataclasses import replace

import numpy as np

from scene3d.color import is_green, to_srgb
from scene3d.themes.fitting import plain
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import UP, box
from scene3d.themes.kits.measurements import Measurements

ON_THE_TILE = 0.05  # of a plot's height, above its rim
BED_HEIGHT = 0.025  # cells
KERB_RADIUS = 0.46  # of a tree's width


def rim_of(tile: Measurements) -> float:
    """The height of its edges."""
    return float(np.nanmedian(np.concatenate([tile.top[[0, -1]].ravel(), tile.top[:, [0, -1]].ravel()])))


def is_a_plot(tile: Measurements, cells: float) -> bool:
    """A tile with trees or a fountain on it."""
    fills_a_cell = 0.9 < cells < 1.15 and tile.plan_share > 0.8
    if not fills_a_cell:
        return False
    rim = rim_of(tile)
    shows_its_ground = (tile.top > 2 * rim).mean() < 0.6
    is_thin_under_something_tall = rim < 0.25 * tile.length < tile.height - rim
    return bool(shows_its_ground and is_thin_under_something_tall)


def without_its_tile(plot: Shape, rim: float) -> Shape:
    """What stands on it, to stand on the floor itself. A tile on top of that would look like a mat."""
    meshes = []
    for mesh in plot.moved((0, -rim, 0)).meshes:
        if (stands := mesh.positions[mesh.triangles, Y].max(axis=1) > ON_THE_TILE * plot.size[Y]).any():
            positions = np.zeros_like(mesh.positions)  # the tile's corners would count towards its size
            used = np.unique(mesh.triangles[stands])
            positions[used] = np.maximum(mesh.positions[used], (-np.inf, 0, -np.inf))
            meshes.append(replace(mesh, positions=positions, triangles=mesh.triangles[stands]))
    standing = Shape(tuple(meshes), plot.corrections)
    return standing.moved(-base_centre(standing.bounds)).noted("taken off its tile")


def on_its_lawn(standing: Shape, plot: Shape, cell: float) -> Shape:
    """If its tile was a lawn, it keeps as much of that as it covers."""
    turf = mean_material(sliced(plot, Y, plot.size[Y] - standing.size[Y] + BED_HEIGHT * cell, -1), UP)
    if not is_green(to_srgb(np.array(turf.color[:3]))):
        return standing
    (west, _, south), (east, _, north) = standing.bounds
    return standing.joined(box((west, 0, south), (east, BED_HEIGHT * cell, north), turf)).noted("given a bed")


def in_a_kerbed_bed(tree: Shape, cell: float) -> Shape:
    """It is no wider than the tree's crown."""
    radius = KERB_RADIUS * float(tree.size[[X, Z]].min())
    return tree.joined(plain.tree_bed(radius, 2 * BED_HEIGHT * cell, mean_material(tree, UP))).noted("given a bed")
