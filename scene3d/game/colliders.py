"""Boxes for ursina's raycast and mouse picking, kept only around the camera."""

from itertools import product

import numpy as np
from panda3d.core import CollisionBox, CollisionNode, NodePath, Point3

from scene3d.level import Cell, Level, Region
from scene3d.placement import floor_boxes, wall_boxes
from scene3d.themes import Theme

CHUNK = 16  # cells across


class Colliders:
    """ursina takes a collision node's parent for the Entity that was hit, so the chunks hang from the World itself."""

    def __init__(self, world: NodePath) -> None:
        self._world = world
        self._chunks: dict[Cell, NodePath] = {}
        self._covered: list[Region] = []

    def cover(self, level: Level, theme: Theme, regions: list[Region]) -> None:
        """Keep the chunks that these regions touch, and no others."""
        spans = [_chunks_of(region.clipped(level.region)) for region in regions]
        if spans == self._covered:
            return
        self._covered = spans
        wanted = {
            chunk for top, left, bottom, right in spans for chunk in product(range(top, bottom), range(left, right))
        }
        for chunk in self._chunks.keys() - wanted:
            self._chunks.pop(chunk).remove_node()
        for chunk in wanted - self._chunks.keys():
            self._chunks[chunk] = self._world.attach_new_node(_boxes_of(level, theme, chunk))

    def forget(self, changed: Cell | None = None) -> None:
        """Drop all chunks, or those that one cell bears on."""
        stale = None if changed is None else _chunks_of(Region.around(changed, 1))
        for chunk in [chunk for chunk in self._chunks if stale is None or stale.contains(Region.around(chunk))]:
            self._chunks.pop(chunk).remove_node()
        self._covered = []


def _chunks_of(region: Region) -> Region:
    if 0 in region.shape:
        return Region(0, 0, 0, 0)
    return Region(region.top // CHUNK, region.left // CHUNK, -(-region.bottom // CHUNK), -(-region.right // CHUNK))


def _boxes_of(level: Level, theme: Theme, chunk: Cell) -> CollisionNode:
    region = Region(*np.multiply(Region.around(chunk), CHUNK).tolist())
    node = CollisionNode("level")
    node.set_from_collide_mask(0)
    for boxes, low, high in (wall_boxes, 0.0, theme.wall_height), (floor_boxes, -theme.cell_size, 0.0):
        for west, south, east, north in boxes(level, theme, region).tolist():
            node.add_solid(CollisionBox(Point3(west, low, south), Point3(east, high, north)))
    return node
