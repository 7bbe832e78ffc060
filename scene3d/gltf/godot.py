"""Collision shapes for Godot, which turns a mesh whose name ends in -colonly into an unseen static body."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from scene3d.gltf.container import INDICES, Container, Json
from scene3d.level import Level, Tile
from scene3d.placement import blocking_boxes, floor_boxes, wall_boxes
from scene3d.placement.furnishing import furniture_solids
from scene3d.placement.heights import Stairway, stairways
from scene3d.themes.fitting.storeys import RAIL_HEIGHT, STEEPEST
from scene3d.themes.theme import Theme

Height = float | NDArray[np.float64]  # of all boxes, or of each
Corners = NDArray[np.float32]  # (..., 8, 3) of boxes, in glTF's space

RAMP_FOOT = 0.02  # cells that a ramp reaches into the floor

_CORNERS = np.array(list(product((False, True), repeat=3)))  # whether each takes the high x, y and z
_FACES = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
_TRIANGLES = _FACES[:, [0, 1, 2, 0, 2, 3]].ravel()


def collision_nodes(level: Level, theme: Theme, container: Container) -> list[Json]:
    """The walls, the ground, the furniture, the stairs, and a fence on the empty cells and around the level."""
    no_walls = Level(np.where(level.tiles == Tile.EMPTY, np.uint8(Tile.EMPTY), np.uint8(Tile.FLOOR)))
    furniture, links = furniture_solids(level, theme, level.region), level.links
    depth = theme.storey_height - theme.wall_height if links.below else theme.cell_size / 2
    flights = [stairway for stairway in stairways(level, theme, level.region) if stairway.flight.storey == links.number]
    solids = {
        "walls": _corners(wall_boxes(level, theme, level.region), 0.0, theme.wall_height),
        "ground": _corners(floor_boxes(level, theme, level.region), -depth, 0.0),
        "edge": _corners(blocking_boxes(no_walls, theme, level.region.grown(1)), 0.0, theme.wall_height),
        "furniture": _corners(furniture[..., ::2].reshape(-1, 4), furniture[:, 0, 1], furniture[:, 1, 1]),
        "stairs": np.array([_ramp(stairway, theme) for stairway in flights]),
        "railings": np.array([box for stairway in flights for box in _railings(stairway, theme)]),
    }
    suffix = f"_{links.number}-colonly" if links.above or links.below else "-colonly"
    meshes = [
        {"name": name + suffix, "primitives": [_primitive(it, container)]} for name, it in solids.items() if len(it)
    ]
    return [{"name": mesh["name"], "mesh": container.add("meshes", mesh)} for mesh in meshes]


def _ramp(stairway: Stairway, theme: Theme) -> Corners:
    """A box whose top slopes down to the floor. Godot takes over 45 degrees for a wall, so it may begin early."""
    run = min(max(stairway.run, stairway.rise / STEEPEST), stairway.length + theme.cell_size / 2)
    [corners] = _corners(stairway.footprint_from(stairway.length - run), -theme.cell_size * RAMP_FOOT, stairway.rise)
    is_low_end = np.array([stairway.along(x, -z) < stairway.length - run / 2 for x, _, z in corners.tolist()])
    is_top = _CORNERS[:, 1]
    corners[is_low_end & is_top, 1] = 0
    return corners


def _railings(stairway: Stairway, theme: Theme) -> Corners:
    top = stairway.rise + RAIL_HEIGHT * theme.eye_height
    return np.concatenate([_corners(stairway.side_rails, 0.0, top), _corners(stairway.end_rail, stairway.rise, top)])


def _corners(boxes: NDArray[np.float64], bottom: Height, top: Height) -> Corners:
    west, south, east, north = boxes.T
    low = np.stack(np.broadcast_arrays(west, bottom, -north), axis=1).astype(np.float32)
    high = np.stack(np.broadcast_arrays(east, top, -south), axis=1).astype(np.float32)
    return np.where(_CORNERS, high[:, None], low[:, None])


def _primitive(boxes: Corners, container: Container) -> Json:
    positions = boxes.reshape(-1, 3)
    indices = (np.arange(0, len(positions), len(_CORNERS))[:, None] + _TRIANGLES).astype(np.uint32).reshape(-1, 1)
    return {"attributes": {"POSITION": container.accessor(positions)}, "indices": container.accessor(indices, INDICES)}
