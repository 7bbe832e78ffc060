"""Small kits made of boxes, and ways to look at what is built from them.

A box is (low corner, high corner) in glTF's space, where a panel's front is +Z.
"""

from itertools import product

import numpy as np
from PIL import Image
from support.models import obj

import scene3d

CUBE = [((-0.5, 0, -0.5), (0.5, 1, 0.5))]
PANEL = [((-2, 0, -0.25), (2, 3, 0.25))]
TRIMMED_PANEL = [*PANEL, ((-2, 0, -0.45), (2, 0.4, 0.45)), ((-2, 2.6, -0.45), (2, 3, 0.45))]
DOORWAY = [((-2, 0, -0.25), (-0.8, 3, 0.25)), ((0.8, 0, -0.25), (2, 3, 0.25)), ((-0.8, 2.2, -0.25), (0.8, 3, 0.25))]
FENCE = [((x, 0, -0.1), (x + 0.3, 3, 0.1)) for x in (-2, -0.8, 0.5, 1.7)] + [((-2, 2, -0.05), (2, 2.3, 0.05))]
TILE = [((-2, -0.2, -2), (2, 0.1, 2))]
TORCH = [((-0.1, -0.4, 0), (0.1, -0.2, 0.4)), ((-0.1, -0.2, 0.3), (0.1, 0.5, 0.5))]

_FACES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
_TRIANGLES = np.concatenate([_FACES[:, [0, 1, 2]], _FACES[:, [0, 2, 3]]])


def write_model(path, boxes, *, unit=1.0, pivot=(0, 0, 0), z_up=False, quarters=0):
    points = np.concatenate([list(product(*zip(*box, strict=True))) for box in boxes], dtype=float)
    for _ in range(quarters):
        points = points[:, [2, 1, 0]] * (1, 1, -1)
    if z_up:
        points = points[:, [0, 2, 1]] * (1, -1, 1)
    faces = np.concatenate([_TRIANGLES + 8 * index for index in range(len(boxes))])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(obj(points * unit + pivot, faces))
    return path


def write_picture(path, size=(8, 8), color="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, color).save(path)
    return path


def write_kit(folder, models, toml=None):
    for name, boxes in models.items():
        write_model(folder / f"{name}.obj", boxes)
    if toml:
        folder.mkdir(exist_ok=True)
        (folder / "theme.toml").write_text(toml)
    return folder


def names(theme, role):
    return {prefab.name for prefab in theme.of_role(role)}


def named(theme, name):
    return next(prefab for prefab in theme.prefabs if prefab.name == name)


def instances(level, theme, region=None, role=None):
    """Each placed prefab as a row that can be compared."""
    return {
        (batch.role, batch.prefab.name, *cell, *position, yaw)
        for batch in scene3d.place(level, theme, region)
        if role in (None, batch.role)
        for cell, position, yaw in zip(batch.cells.tolist(), batch.positions.tolist(), batch.yaw.tolist(), strict=True)
    }


def world_triangles(level, theme, roles=("wall", "core")):
    """(n, 3, 3) in world space."""
    return triangles_of(batch for batch in scene3d.place(level, theme) if batch.role in roles)


def triangles_of(batches):
    found = []
    for batch in batches:
        x, y, z = np.concatenate([mesh.positions[mesh.triangles] for mesh in batch.prefab.meshes]).transpose(2, 0, 1)
        for position, yaw in zip(batch.positions, np.radians(batch.yaw), strict=True):
            turned = [x * np.cos(yaw) + z * np.sin(yaw), y, z * np.cos(yaw) - x * np.sin(yaw)]
            found.append(np.stack(turned, axis=-1) + position)
    return np.concatenate(found)


def distances(triangles, origin, direction):
    """Along a ray, in order, to every triangle that faces it."""
    a, edge, other = triangles[:, 0], triangles[:, 2] - triangles[:, 0], triangles[:, 1] - triangles[:, 0]
    across, start = np.cross(direction, other), origin - a
    facing, lifted = (edge * across).sum(axis=1), np.cross(start, edge)
    with np.errstate(all="ignore"):
        u, v, t = (
            (start * across).sum(axis=1) / facing,
            lifted @ direction / facing,
            (other * lifted).sum(axis=1) / facing,
        )
        return np.sort(t[(facing > 1e-12) & (u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0)])
