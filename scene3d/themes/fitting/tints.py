"""The `tint` of an entry: a colour that a model's own are multiplied by."""

from dataclasses import replace

import numpy as np

from scene3d.color import RGB, to_linear
from scene3d.themes.fitting.colors import vertex_colors
from scene3d.themes.fitting.shape import Shape, X, Y, Z

SAME_GROUND = 0.15  # linear


def tinted_all_over(shape: Shape, tint: RGB) -> Shape:
    meshes = []
    for mesh in shape.meshes:
        red, green, blue = (to_linear(tint) * mesh.material.color[:3]).tolist()
        meshes.append(replace(mesh, material=replace(mesh.material, color=(red, green, blue, mesh.material.color[3]))))
    return replace(shape, meshes=tuple(meshes))


def with_tinted_verges(road: Shape, tint: RGB) -> Shape:
    """Only what has the colour of the tile's corners. That has to match the floors, but water would turn grey."""
    positions = np.concatenate([mesh.positions for mesh in road.meshes])
    faces_up = np.concatenate([mesh.normals[:, Y] > 0.5 for mesh in road.meshes])
    colors = [vertex_colors(mesh)[:, :3] for mesh in road.meshes]
    verge = np.concatenate(colors)[(np.abs(positions[:, [X, Z]]).sum(axis=1) * faces_up).argmax()]
    meshes = []
    for mesh, own in zip(road.meshes, colors, strict=True):
        factors = np.ones((len(own), 4), np.float32)
        factors[np.abs(own - verge).max(axis=1) < SAME_GROUND, :3] = to_linear(tint)
        meshes.append(replace(mesh, colors=factors if mesh.colors is None else factors * mesh.colors))
    return replace(road, meshes=tuple(meshes))
