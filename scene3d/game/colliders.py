"""Boxes for ursina's raycast and mouse picking. A large level has them only where the camera is and looks."""

from itertools import product

import numpy as np
from panda3d.core import CollisionBox, CollisionNode, NodePath, Plane, Point2, Point3, Vec3
from ursina import application

from scene3d.level import Cell, Level, Region
from scene3d.placement import Layout, floor_boxes, wall_boxes
from scene3d.render.stage import Stage
from scene3d.themes import Theme

CHUNK = 16  # cells across
SMALL_LEVEL = 64 * 64  # cells; it is covered whole


class Colliders:
    """ursina takes a collision node's parent for the Entity that was hit, so the chunks hang from the World itself."""

    def __init__(self, world: NodePath, stage: Stage) -> None:
        self._world, self._stage = world, stage
        self._chunks: dict[Cell, NodePath] = {}
        self._covered: list[Region] = []

    def cover(self, *also: Region) -> None:
        """Keep the chunks that are needed now, or that these regions touch, and no others."""
        level, theme = self._stage.level, self._stage.theme
        regions = [level.region] if level.width * level.height <= SMALL_LEVEL else [*self._in_view(), *also]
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

    def _in_view(self) -> list[Region]:
        """What is drawn as models, and what is around the camera. From above, also what it and the mouse point at."""
        app, theme = application.base, self._stage.theme
        if not app.cam:
            return []
        eye = app.cam.get_pos(self._world)
        spots = [eye]
        if eye.y > theme.wall_height:
            spots += self._ground_under(Point2(0, 0))
            if app.mouseWatcherNode and app.mouseWatcherNode.has_mouse():
                spots += self._ground_under(app.mouseWatcherNode.get_mouse())
        layout, sight = Layout(self._stage.level, theme), round(theme.look.sight)
        return [self._stage.modelled, *(Region.around(layout.to_cell(x, z), sight) for x, _, z in spots)]

    def _ground_under(self, on_screen: Point2) -> list[Point3]:
        camera, near, far, spot = application.base.cam, Point3(), Point3(), Point3()
        camera.node().get_lens().extrude(on_screen, near, far)
        ends = (self._world.get_relative_point(camera, end) for end in (near, far))
        return [spot] if Plane(Vec3(0, 1, 0), Point3(0)).intersects_line(spot, *ends) else []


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
