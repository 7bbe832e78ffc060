"""Collision shapes for Godot, which turns a mesh whose name ends in -colonly into an unseen static body."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from scene3d.gltf.container import INDICES, Container, Json
from scene3d.level import Level, Tile
from scene3d.placement import blocking_boxes, floor_boxes, wall_boxes
from scene3d.placement.furnishing import furniture_solids
from scene3d.themes.theme import Theme

Height = float | NDArray[np.float64]  # of all boxes, or of each

_CORNERS = np.array(list(product((False, True), repeat=3)))  # whether each takes the high x, y and z
_FACES = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
_TRIANGLES = _FACES[:, [0, 1, 2, 0, 2, 3]].ravel()


def collision_nodes(level: Level, theme: Theme, container: Container) -> list[Json]:
    """The walls, the ground, the furniture, and a fence of boxes on the empty cells and around the level."""
    no_walls = Level(np.where(level.tiles == Tile.EMPTY, np.uint8(Tile.EMPTY), np.uint8(Tile.FLOOR)))
    furniture = furniture_solids(level, theme, level.region)
    solids: dict[str, tuple[NDArray[np.float64], Height, Height]] = {
        "walls-colonly": (wall_boxes(level, theme, level.region), 0.0, theme.wall_height),
        "ground-colonly": (floor_boxes(level, theme, level.region), -theme.cell_size / 2, 0.0),
        "edge-colonly": (blocking_boxes(no_walls, theme, level.region.grown(1)), 0.0, theme.wall_height),
        "furniture-colonly": (furniture[..., ::2].reshape(-1, 4), furniture[:, 0, 1], furniture[:, 1, 1]),
    }
    return [
        {"name": name, "mesh": container.add("meshes", {"name": name, "primitives": [_primitive(*solid, container)]})}
        for name, solid in solids.items()
        if len(solid[0])
    ]


def _primitive(boxes: NDArray[np.float64], bottom: Height, top: Height, container: Container) -> Json:
    west, south, east, north = boxes.T
    low = np.stack(np.broadcast_arrays(west, bottom, -north), axis=1).astype(np.float32)
    high = np.stack(np.broadcast_arrays(east, top, -south), axis=1).astype(np.float32)
    positions = np.where(_CORNERS, high[:, None], low[:, None]).reshape(-1, 3)
    corners = (np.arange(0, len(positions), 8)[:, None] + _TRIANGLES).astype(np.uint32).reshape(-1, 1)
    return {"attributes": {"POSITION": container.accessor(positions)}, "indices": container.accessor(corners, INDICES)}
